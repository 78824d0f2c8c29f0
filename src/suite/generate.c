#include "suite/generate.h"

#include "cases/names.h"
#include "files/listing.h"
#include "files/output.h"
#include "files/path.h"
#include "solvers/coverage.h"
#include "suite/rules.h"
#include "tables/catalog.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

/* Whether NAME would be taken for one of the cases to come, or for its answer. */
static bool is_in_the_way(const struct suite *suite, struct span name)
{
    const struct span stem = {name.data, strcspn(name.data, ".")};
    const struct span extension = span_skip(name, stem.len);
    uint64_t number = 0;
    return name.data[0] != '0' && span_to_number(stem, suite->count, &number) &&
           (span_equal_nocase(extension, ".in") || span_equal_nocase(extension, ".out") ||
            span_equal_nocase(extension, ".ans"));
}

static bool check_room(const struct suite *suite, const struct carried *carried, struct diag *diag)
{
    struct listing listing;
    bool ok = tree_list(&disk, suite->folder, &listing, diag) || diag_in(diag, suite->folder);
    bool shared = false;
    for (size_t i = 0; ok && i < listing.count; i++) {
        const struct span name = listing_name(&listing, &listing.entries[i]);
        shared |= name_may_be_a_case(name);
        if (is_in_the_way(suite, name) ||
            (carried->settings.len > 0 && span_equal_nocase(name, SETTINGS_FILE)) ||
            (carried->table_name && span_equal_nocase(name, carried->table_name)))
            ok = diag_fail_in(diag, suite->folder,
                              "already has a %s, and generate overwrites nothing", name.data);
    }
    if (ok && shared && carried->settings.len > 0)
        sink_warn(suite->sink, suite->folder,
                  "the new " SETTINGS_FILE " applies to what is here already");
    listing_free(&listing);
    return ok;
}

static bool create(const char *path, struct span bytes, struct diag *diag)
{
    if (file_create(path, bytes, diag))
        return true;
    diag_prefix(diag, "cannot write it: ");
    return diag_in(diag, path);
}

/* A file that is of no use without another. */
struct half {
    const char *name;
    struct span bytes;
};

/* Writes both or neither; a signal waits for the pair. Even a crash cannot leave just SECOND. */
static bool create_pair(const char *folder, struct half first, struct half second,
                        struct diag *diag)
{
    char *first_path = path_join(folder, first.name);
    char *second_path = path_join(folder, second.name);
    cleanup_lock();
    const bool begun = create(first_path, first.bytes, diag);
    const bool ok = begun && create(second_path, second.bytes, diag);
    if (begun && !ok)
        unlink(first_path);
    cleanup_unlock();
    free(second_path);
    free(first_path);
    return ok;
}

static bool write_case(const struct suite *suite, uint64_t number, struct solved_case specimen,
                       struct diag *diag)
{
    struct buf input = {0};
    suite->solver->print(specimen.puzzle, FORM_AS_SOLVED, &input);
    char *input_name = xasprintf("%" PRIu64 ".in", number);
    char *answer_name = xasprintf("%" PRIu64 ".out", number);
    const bool ok = create_pair(suite->folder, (struct half){answer_name, specimen.answer},
                                (struct half){input_name, buf_span(&input)}, diag);
    free(answer_name);
    free(input_name);
    buf_free(&input);
    return ok;
}

static void tell_of_gaps(const struct suite *suite, struct coverage *coverage,
                         const struct rules *rules)
{
    coverage_rule_out(coverage, rules);
    struct strings gaps = gaps_describe(coverage);
    if (gaps.count > 0)
        sink_notice(suite->sink, suite->folder,
                    "these cases leave gaps, which 'ninegrid audit' lists; for one, %s. The whole "
                    "suite has %zu cases",
                    gaps.items[0], suite->solver->suite_size);
    strings_free(&gaps);
}

static bool write_cases(const struct suite *suite, const struct rules *rules, struct diag *diag)
{
    struct coverage *coverage = coverage_new(suite->solver);
    const bool partial = suite->count < suite->solver->suite_size;
    bool ok = true;
    for (uint64_t index = 0; ok && index < suite->count; index++) {
        struct puzzle *puzzle = suite->solver->generate(rules, suite->seed, index);
        ok = write_case(suite, index + 1, coverage_solve(coverage, puzzle), diag);
        if (partial)
            coverage_add(coverage, puzzle);
        free(puzzle);
    }
    if (ok && partial)
        tell_of_gaps(suite, coverage, rules);
    coverage_free(coverage);
    return ok;
}

/* Says so if settings above the folder name a table, whose changes will not reach the copy. */
static void tell_of_hidden_table(const struct suite *suite, const char *copy)
{
    struct diag ignored;
    struct dir_settings *above = settings_without_options(suite->folder, &ignored);
    const struct rules *rules = above ? rules_for(above, suite->solver) : NULL;
    if (rules && rules->table_named)
        sink_warn(suite->sink, suite->folder,
                  "the copy %s hides the table %s of a folder above; a change there will not "
                  "reach these cases",
                  copy, rules->table->name);
    settings_release(above);
}

static bool write_carried(const struct suite *suite, const struct carried *carried,
                          const struct table *table, struct diag *diag)
{
    const struct half settings = {SETTINGS_FILE, buf_span(&carried->settings)};
    if (carried->table_name) {
        tell_of_hidden_table(suite, carried->table_name);
        const struct half copy = {carried->table_name, buf_span(&table->source)};
        return create_pair(suite->folder, copy, settings, diag);
    }
    char *path = path_join(suite->folder, settings.name);
    const bool ok = settings.bytes.len == 0 || create(path, settings.bytes, diag);
    free(path);
    return ok;
}

/* A folder that has its own settings, and gets no options that matter, keeps them as they are. */
static bool keeps_own_settings(const struct suite *suite, const struct dir_settings *book)
{
    const struct solver *solver = suite->solver;
    char *path = path_join(suite->folder, SETTINGS_FILE);
    const bool has_own = path_exists(path);
    free(path);
    const struct solver_overrides *chosen = &suite->overrides->of[solver_index(solver)];
    return has_own && !chosen->table && !chosen->option.chosen &&
           (!book->solver || book->solver == solver);
}

static bool write_files(const struct suite *suite, const struct dir_settings *book,
                        struct diag *diag)
{
    struct rules rules = *rules_for(book, suite->solver);
    struct carried carried = {0};
    if (!keeps_own_settings(suite, book)) {
        /* Elsewhere the default's name may mean another table. */
        rules.table_named |= !rules.table->shipped;
        carried = carried_plan(suite->solver, &rules, book->solver);
    }
    const bool ok = check_room(suite, &carried, diag) &&
                    write_carried(suite, &carried, rules.table, diag) &&
                    write_cases(suite, &rules, diag);
    carried_free(&carried);
    return ok;
}

bool suite_write(const struct suite *suite, struct diag *diag)
{
    struct dir_settings *base = settings_from_options(suite->overrides, diag);
    struct dir_settings *settings = NULL;
    if (base && (folder_create(suite->folder, diag) || diag_in(diag, suite->folder)))
        settings = settings_in(base, &disk, suite->folder, diag);
    const bool ok = settings && write_files(suite, settings, diag);
    settings_release(settings);
    settings_release(base);
    return ok;
}
