#include "suite/generate.h"

#include "base/parallel.h"
#include "cases/names.h"
#include "files/listing.h"
#include "files/outfolder.h"
#include "files/path.h"
#include "grade/usage.h"
#include "solvers/coverage.h"
#include "suite/record.h"
#include "suite/rules.h"
#include "tables/catalog.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Whether a file called NAME would be taken for one of the new cases, or for its answer. */
static bool is_a_generated_name(const struct generate_job *job, struct span name)
{
    const struct span stem = {name.data, strcspn(name.data, ".")};
    const struct span extension = span_skip(name, stem.len);
    uint64_t number = 0;
    return name.data[0] != '0' && span_to_number(stem, job->count, &number) &&
           (span_equal_nocase(extension, ".in") || span_equal_nocase(extension, ".out") ||
            span_equal_nocase(extension, ".ans"));
}

static bool check_existing_files(const struct generate_job *job, bool adds_settings,
                                 struct diag *diag)
{
    if (!path_is_folder(job->folder))
        return true;
    struct listing listing;
    bool ok = tree_list(&disk, job->folder, &listing, diag) || diag_in(diag, job->folder);
    bool has_cases = false;
    for (size_t i = 0; ok && i < listing.count; i++) {
        const struct span name = listing_name(&listing, &listing.entries[i]);
        has_cases |= name_may_be_a_case(name);
        if (is_a_generated_name(job, name) ||
            (adds_settings && span_equal_nocase(name, SETTINGS_FILE)))
            ok = diag_fail_in(diag, job->folder,
                              "already has a %s, and generate overwrites nothing", name.data);
    }
    if (ok && has_cases && adds_settings)
        sink_warn(job->sink, job->folder,
                  "the new " SETTINGS_FILE " applies to what is here already");
    listing_free(&listing);
    return ok;
}

/* A folder that has its own settings keeps them, unless an option changes this puzzle's rules. */
static bool keeps_own_settings(const struct generate_job *job, const struct folder_record *record)
{
    const struct dir_settings *settings = record->settings;
    if (!record_owns(record, settings) || !settings->file)
        return false;
    if (settings->solver && settings->solver != job->solver)
        return false;
    const struct rules *stated = &settings->stated[solver_index(job->solver)].rules;
    return stated->table && rules_equal(job->solver, stated, rules_for(settings, job->solver));
}

/* A lock that is there stays, so the new cases must be made with the rules that it has. */
static bool check_own_lock(const struct generate_job *job, const struct folder_record *record,
                           const struct rules *rules, struct diag *diag)
{
    const struct dir_settings *settings = record->settings;
    const struct rules old = settings_old_rules(settings, job->solver);
    if (!record_owns(record, settings->stated[solver_index(job->solver)].lock_from) ||
        rules_equal(job->solver, &old, rules))
        return true;
    return diag_fail_in(diag, job->folder,
                        "its " LOCK_FILE " has other rules, and generate overwrites nothing; run "
                        "'ninegrid swap' first, or name a new folder");
}

static bool write_record(const struct generate_job *job, struct folder_record *record,
                         const struct rules *rules, struct outfolder *out, struct diag *diag)
{
    const bool keeps_settings = keeps_own_settings(job, record);
    if (!record_new_cases(record, job->solver, *rules, ".out", diag))
        return false;
    const bool adds_settings = !keeps_settings && record->changes.count > 0;
    if (!check_existing_files(job, adds_settings, diag) ||
        !check_own_lock(job, record, rules, diag))
        return false;
    if (adds_settings && !outfolder_add(out, SETTINGS_FILE, buf_span(&record->text), diag))
        return false;
    struct buf lock = {0};
    char *path = path_join(job->folder, LOCK_FILE);
    if (!path_exists(path))
        lock_write(record->entries, &lock);
    const bool ok = lock.len == 0 || outfolder_add(out, LOCK_FILE, buf_span(&lock), diag);
    free(path);
    buf_free(&lock);
    return ok;
}

static bool write_numbered(struct outfolder *out, uint64_t number, const char *extension,
                           struct span bytes, struct diag *diag)
{
    char name[32];
    snprintf(name, sizeof name, "%" PRIu64 "%s", number, extension);
    return outfolder_add(out, name, bytes, diag);
}

/* Tells the user what a part of the whole suite does not cover. */
static void report_gaps(const struct generate_job *job, const struct rules *rules)
{
    struct coverage *coverage = coverage_new(job->solver);
    for (uint64_t index = 0; index < job->count; index++) {
        struct puzzle *puzzle = job->solver->generate(rules, job->seed, index);
        coverage_add(coverage, puzzle);
        free(puzzle);
    }
    coverage_rule_out(coverage, rules);
    struct strings gaps = gaps_describe(coverage);
    if (gaps.count > 0)
        sink_notice(job->sink, job->folder,
                    "these cases leave gaps, which 'ninegrid audit' lists; for example, %s. The "
                    "whole suite has %zu cases",
                    gaps.items[0], job->solver->suite_size);
    strings_free(&gaps);
    coverage_free(coverage);
}

struct new_suite {
    const struct generate_job *job;
    const struct rules *rules;
    struct outfolder *out;
};

static bool write_case(uint64_t index, const void *context, struct diag *diag)
{
    const struct new_suite *suite = context;
    const struct solver *solver = suite->job->solver;
    struct puzzle *puzzle = solver->generate(suite->rules, suite->job->seed, index);
    struct buf input = {0};
    struct buf answer = {0};
    solver->print(puzzle, FORM_AS_SOLVED, &input);
    solver->solve(puzzle, &answer);
    const bool ok = write_numbered(suite->out, index + 1, ".in", buf_span(&input), diag) &&
                    write_numbered(suite->out, index + 1, ".out", buf_span(&answer), diag);
    buf_free(&answer);
    buf_free(&input);
    free(puzzle);
    return ok;
}

static bool write_cases(const struct generate_job *job, const struct rules *rules,
                        struct outfolder *out, struct diag *diag)
{
    if (!parallel_for(job->count, 0, write_case, &(struct new_suite){job, rules, out}, diag))
        return false;
    if (job->count < job->solver->suite_size)
        report_gaps(job, rules);
    return true;
}

static bool write_folder(const struct generate_job *job, const struct dir_settings *settings,
                         struct outfolder *out, struct diag *diag)
{
    struct rules rules = *rules_for(settings, job->solver);
    /* Cases are drawn in the user's own table even if it has the default's name. */
    if (!rules.table->shipped && !catalog_equals_default(rules.table))
        rules.table_named = true;
    struct folder_record record;
    const bool ok = record_open(&record, job->folder, settings, diag) &&
                    write_record(job, &record, &rules, out, diag) &&
                    write_cases(job, &rules, out, diag) && outfolder_commit(out, diag);
    record_free(&record);
    if (ok)
        usage_announce(rules.table, job->sink);
    return ok;
}

bool generate_run(const struct generate_job *job, struct diag *diag)
{
    /* Opening the folder creates those above it, so a path such as new/../tests then resolves. */
    struct outfolder *out = outfolder_open(job->folder, diag);
    struct dir_settings *settings =
        out ? settings_for_new_folder(job->overrides, job->folder, diag) : NULL;
    const bool ok = settings && write_folder(job, settings, out, diag);
    settings_release(settings);
    outfolder_close(out);
    return ok;
}
