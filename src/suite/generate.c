#include "suite/generate.h"

#include "cases/names.h"
#include "files/listing.h"
#include "files/outfolder.h"
#include "files/path.h"
#include "solvers/coverage.h"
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

static bool check_existing_files(const struct generate_job *job, const struct rule_files *files,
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
            (files->settings.len > 0 && span_equal_nocase(name, SETTINGS_FILE)) ||
            (files->table_name && span_equal_nocase(name, files->table_name)))
            ok = diag_fail_in(diag, job->folder,
                              "already has a %s, and generate overwrites nothing", name.data);
    }
    if (ok && has_cases && files->settings.len > 0)
        sink_warn(job->sink, job->folder,
                  "the new " SETTINGS_FILE " applies to what is here already");
    listing_free(&listing);
    return ok;
}

/* A folder that has its own settings keeps them, unless an option changes this puzzle's rules. */
static bool keeps_own_settings(const struct generate_job *job, const struct dir_settings *settings)
{
    char *path = path_join(job->folder, SETTINGS_FILE);
    const bool has_own = path_exists(path);
    free(path);
    const struct solver_overrides *chosen = &job->overrides->of[solver_index(job->solver)];
    return has_own && !chosen->table && !chosen->option.chosen &&
           (!settings->solver || settings->solver == job->solver);
}

/* If a folder above names a table, later changes to that table will not reach the COPY. */
static void warn_of_hidden_table(const struct generate_job *job, const char *copy)
{
    struct diag ignored;
    struct dir_settings *inherited = settings_for_new_folder(NULL, job->folder, &ignored);
    const struct rules *rules = inherited ? rules_for(inherited, job->solver) : NULL;
    if (rules && rules->table_named)
        sink_warn(job->sink, job->folder,
                  "the copy %s hides the table %s of a folder above; a change there will not "
                  "reach these cases",
                  copy, rules->table->name);
    settings_release(inherited);
}

/* Sets RULES to those that the folder will have, which its cases must be made for. */
static bool write_rule_files(const struct generate_job *job, const struct dir_settings *settings,
                             struct outfolder *out, struct rules *rules, struct diag *diag)
{
    *rules = *rules_for(settings, job->solver);
    struct rule_files files = {0};
    if (!keeps_own_settings(job, settings)) {
        /* The user's own table can have the default's name, which means another one elsewhere. */
        rules->table_named |= !rules->table->shipped;
        files = rule_files_plan(job->solver, rules, settings, ".out");
    }
    bool ok = check_existing_files(job, &files, diag);
    if (ok && files.table_name) {
        warn_of_hidden_table(job, files.table_name);
        ok = outfolder_add(out, files.table_name, buf_span(&rules->table->source), diag);
    }
    if (ok && files.settings.len > 0)
        ok = outfolder_add(out, SETTINGS_FILE, buf_span(&files.settings), diag);
    rule_files_free(&files);
    return ok;
}

static bool write_numbered(struct outfolder *out, uint64_t number, const char *extension,
                           struct span bytes, struct diag *diag)
{
    char name[32];
    snprintf(name, sizeof name, "%" PRIu64 "%s", number, extension);
    return outfolder_add(out, name, bytes, diag);
}

static void report_gaps(const struct generate_job *job, struct coverage *coverage,
                        const struct rules *rules)
{
    coverage_rule_out(coverage, rules);
    struct strings gaps = gaps_describe(coverage);
    if (gaps.count > 0)
        sink_notice(job->sink, job->folder,
                    "these cases leave gaps, which 'ninegrid audit' lists; for example, %s. The "
                    "whole suite has %zu cases",
                    gaps.items[0], job->solver->suite_size);
    strings_free(&gaps);
}

static bool write_cases(const struct generate_job *job, const struct rules *rules,
                        struct outfolder *out, struct diag *diag)
{
    const struct solver *solver = job->solver;
    const bool partial = job->count < solver->suite_size;
    struct coverage *coverage = coverage_new(solver);
    struct buf input = {0};
    bool ok = true;
    for (uint64_t index = 0; ok && index < job->count; index++) {
        struct puzzle *puzzle = solver->generate(rules, job->seed, index);
        buf_clear(&input);
        solver->print(puzzle, FORM_AS_SOLVED, &input);
        ok = write_numbered(out, index + 1, ".in", buf_span(&input), diag) &&
             write_numbered(out, index + 1, ".out", coverage_solve(coverage, puzzle).answer, diag);
        if (partial)
            coverage_add(coverage, puzzle);
        free(puzzle);
    }
    if (ok && partial)
        report_gaps(job, coverage, rules);
    buf_free(&input);
    coverage_free(coverage);
    return ok;
}

bool generate_run(const struct generate_job *job, struct diag *diag)
{
    /* Opening the folder creates those above it, so a path such as new/../tests then resolves. */
    struct outfolder *out = outfolder_open(job->folder, diag);
    struct dir_settings *settings =
        out ? settings_for_new_folder(job->overrides, job->folder, diag) : NULL;
    if (settings)
        catalog_warn_if_hidden(rules_for(settings, job->solver)->table->name, job->sink);
    struct rules rules;
    const bool ok = settings && write_rule_files(job, settings, out, &rules, diag) &&
                    write_cases(job, &rules, out, diag) && outfolder_commit(out, diag);
    settings_release(settings);
    outfolder_close(out);
    return ok;
}
