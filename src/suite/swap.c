/*
 * A swap is one batch inside one transaction.
 *
 *     1. The transaction begins, which keeps other swaps out and finishes an interrupted one.
 *     2. The batch grades each case under its old rules, and a worker plans and stages its files.
 *     3. The calling thread checks that the new rules reach the case, and reports it. The
 *        first case that is skipped turns the rest of the swap into a dry run.
 *     4. The settings and the locks are staged, and the transaction is committed.
 *
 * In the batch the options override every settings file. Afterwards they are only the settings of
 * the top folder, which a subfolder's own settings override. So a case can be swapped only if both
 * give it the same rules. A subfolder that chooses a rule has a lock of its own.
 */
#include "suite/swap.h"

#include "base/set.h"
#include "files/path.h"
#include "files/transaction.h"
#include "solvers/coverage.h"
#include "suite/other_tables.h"
#include "suite/problem.h"
#include "suite/record.h"
#include "suite/rules.h"
#include "tables/catalog.h"

#include <assert.h>
#include <stdlib.h>

struct swapper {
    const struct swap_job *job;
    const char *folder;
    char *real_folder;
    struct overrides options;
    struct move_policy policy;
    struct reports *reports;
    struct swap_totals *totals;
    struct transaction *files;

    struct dir_settings *settings; /* of the folder itself */
    struct folder_record record;
    bool has_cases[MAX_SOLVERS];
    struct dir_settings **subfolders; /* the settings of those that have any of their own */
    size_t subfolder_count;
    struct set subfolders_seen;
    struct set subfolders_named;
    struct buf last_folder; /* of the last case, which is in no problem package */
    struct set replaced_tables;
    struct other_tables other_tables[MAX_SOLVERS];
    struct coverage *coverage[MAX_SOLVERS]; /* NULL until a case of that puzzle is moved */
};

/* Which cases the new rules reach */

/* Whether SETTINGS, which may be NULL, are those of a subfolder. */
static bool is_subfolder(const struct swapper *swapper, const struct dir_settings *settings)
{
    if (!settings || !settings->real_folder || record_owns(&swapper->record, settings))
        return false;
    return path_is_within(settings->real_folder, swapper->real_folder);
}

/* Returns the subfolder's settings that name the table of STATED, or NULL. */
static const struct dir_settings *own_table_from(const struct swapper *swapper,
                                                 const struct stated_rules *stated)
{
    const bool is_own = stated->rules.table_named && is_subfolder(swapper, stated->table_from);
    return is_own ? stated->table_from : NULL;
}

/* Returns the subfolder's settings that keep an option from a case under SETTINGS, or NULL. */
static const struct dir_settings *overriding_settings(const struct swapper *swapper,
                                                      const struct dir_settings *settings,
                                                      const struct solver *solver)
{
    const struct stated_rules *stated = &settings->stated[solver_index(solver)];
    const struct rules *wanted = rules_for(settings, solver);
    const struct table *own = stated->rules.table;
    if (own_table_from(swapper, stated) && !(own && table_equal(own, wanted->table)))
        return stated->table_from;
    if (is_subfolder(swapper, stated->option_from) && stated->rules.option != wanted->option)
        return stated->option_from;
    const char *const pair = swapper->options.pair;
    if (pair && is_subfolder(swapper, settings->pair_from) &&
        strcmp(pair, settings->pair_from->pair) != 0)
        return settings->pair_from;
    if (is_subfolder(swapper, settings->encoding_from) &&
        strcasecmp(settings_encoding(settings), settings->encoding_from->encoding) != 0)
        return settings->encoding_from;
    return NULL;
}

static void refuse_own_rules(struct swapper *swapper, const struct dir_settings *subfolder,
                             struct rewrite *rewrite)
{
    rewrite_refuse(rewrite, OBSTACLE_OWN_RULES, "%s chooses that rule itself", subfolder->file);
    bool added = false;
    set_add(&swapper->subfolders_named, span_of(subfolder->real_folder), 0, &added);
    if (added)
        strings_add(&swapper->totals->own_rules, subfolder->folder);
}

/* A case in a linked folder keeps the rules of the place where it really is. */
static bool keeps_other_rules(struct swapper *swapper, const struct found_file *found,
                              const struct solver *solver)
{
    if (transaction_reaches(swapper->files, found->file.path))
        return false;
    const struct rules *stated = &found->settings->stated[solver_index(solver)].rules;
    return !stated->table || !rules_equal(solver, stated, rules_for(found->settings, solver));
}

/* Gives REWRITE an obstacle if its case is beyond the reach of this swap. */
static void check_reach(struct swapper *swapper, const struct found_file *found,
                        const struct solver *solver, struct rewrite *rewrite)
{
    const struct dir_settings *subfolder = overriding_settings(swapper, found->settings, solver);
    if (subfolder) {
        refuse_own_rules(swapper, subfolder, rewrite);
        return;
    }
    const char *outside = keeps_other_rules(swapper, found, solver) ? found->file.path : NULL;
    for (size_t i = 0; !outside && i < rewrite->count; i++)
        if (!transaction_reaches(swapper->files, rewrite->files[i].path))
            outside = rewrite->files[i].path;
    if (outside)
        rewrite_refuse(rewrite, OBSTACLE_OUTSIDE, "%s is really in a folder outside %s", outside,
                       swapper->folder);
}

/* A package's statement and programs have the rules written in them, and would become wrong. */
static bool check_not_in_package(struct swapper *swapper, const char *path, struct diag *diag)
{
    const struct span folder = span_between(path, path_name(path));
    if (span_equal(folder, buf_span(&swapper->last_folder)))
        return true;
    buf_clear(&swapper->last_folder);
    buf_add(&swapper->last_folder, folder);
    char *real = tree_real_path(&disk, buf_string(&swapper->last_folder), diag);
    char *package = real ? problem_containing(real) : NULL;
    free(real);
    if (!package)
        return true;
    swapper->totals->package = path_from_here(package);
    free(package);
    return diag_fail_in(diag, path_or_dot(swapper->totals->package),
                        "this is a problem package, whose statement and solution a swap would "
                        "make wrong; export it again instead");
}

/* Carrying out the plans, on the calling thread */

static const struct column columns[] = {
    {"case", FIT_PATH}, {"change", FIT_OUTCOME}, {"old", FIT_CUT},
    {"new", FIT_CUT},   {"detail", FIT_WRAP},
};

const struct sheet swap_sheet = SHEET("swap", columns);

static enum swap_change change_of(const struct rewrite *rewrite)
{
    if (rewrite->obstacle)
        return SWAP_SKIPPED;
    if (rewrite->move.redrawn.len > 0)
        return SWAP_REDRAWN;
    return rewrite->count > 0 ? SWAP_ANSWER : SWAP_UNCHANGED;
}

static bool report_rewrite(const struct swapper *swapper, const struct case_result *result,
                           const struct rewrite *rewrite, struct diag *diag)
{
    static const struct {
        const char *name;
        enum row_outcome outcome;
    } changes[SWAP_CHANGES] = {
        [SWAP_UNCHANGED] = {"unchanged", ROW_GOOD},
        [SWAP_ANSWER] = {"answer", ROW_NEUTRAL},
        [SWAP_REDRAWN] = {"redrawn", ROW_NEUTRAL},
        [SWAP_SKIPPED] = {"skipped", ROW_BAD},
    };
    const enum swap_change change = change_of(rewrite);
    const struct field fields[] = {
        field_string(result->name),
        field_string(changes[change].name),
        field_lines(result->status == STATUS_SOLVED ? result->answer : result->expected),
        field_lines(buf_span(&rewrite->move.answer)),
        field_text(buf_span(&rewrite->detail)),
    };
    const struct record record = {&swap_sheet, fields, .outcome = changes[change].outcome};
    return reports_row(swapper->reports, &record, diag);
}

/* Keeps SETTINGS and those above it, as far as they are from subfolders. */
static void note_subfolders(struct swapper *swapper, struct dir_settings *settings)
{
    for (; is_subfolder(swapper, settings); settings = settings->outer) {
        bool added = false;
        set_add(&swapper->subfolders_seen, span_of(settings->real_folder), 0, &added);
        if (!added)
            return;
        swapper->subfolders =
            array_grow(swapper->subfolders, swapper->subfolder_count, sizeof *swapper->subfolders);
        swapper->subfolders[swapper->subfolder_count++] = settings_share(settings);
    }
}

static void count_rewrite(struct swapper *swapper, const struct found_file *found,
                          const struct case_result *result, const struct rewrite *rewrite)
{
    struct swap_totals *totals = swapper->totals;
    totals->counts[change_of(rewrite)]++;
    totals->obstacles[rewrite->obstacle]++;
    if (rewrite->obstacle == OBSTACLE_WRONG_ANSWER && !swapper->policy.accepts_edits)
        totals->lacks_lock |= settings_lack_a_lock(found->settings, result->solver);
    const bool is_wrong = rewrite->obstacle == OBSTACLE_WRONG_ANSWER;
    if (is_wrong || result->status == STATUS_PASS)
        other_tables_try(&swapper->other_tables[solver_index(result->solver)], result->puzzle,
                         found->settings, result->expected, !is_wrong);
    if (rewrite->obstacle || !rewrite->replaces_own_table)
        return;
    const struct table_type *type = result->solver->table_type;
    const struct span values = {result->solver->table_as_written(result->puzzle), type->size};
    set_add(&swapper->replaced_tables, values, 0, NULL);
    totals->table_key = type->key;
    totals->tables_replaced = swapper->replaced_tables.count;
}

/* Once a puzzle's cases cover everything, the rest need not be looked at. */
static void note_coverage(struct swapper *swapper, const struct dir_settings *settings,
                          const struct puzzle *puzzle)
{
    struct coverage **coverage = &swapper->coverage[solver_index(puzzle->solver)];
    if (!*coverage) {
        *coverage = coverage_new(puzzle->solver);
        coverage_rule_out(*coverage, rules_for(settings, puzzle->solver));
    }
    if (coverage_gaps(*coverage) > 0 && puzzle_is_within_statement(puzzle))
        coverage_add(*coverage, puzzle);
}

static bool carry_out(const struct found_file *found, struct case_result *result, void *context,
                      struct diag *diag)
{
    struct swapper *swapper = context;
    struct rewrite *rewrite = result->inspection;
    if (!check_not_in_package(swapper, found->file.path, diag))
        return false;
    if (result->puzzle) {
        check_reach(swapper, found, result->solver, rewrite);
        swapper->has_cases[solver_index(result->solver)] = true;
        note_subfolders(swapper, found->settings);
    }
    count_rewrite(swapper, found, result, rewrite);
    if (rewrite->obstacle || (swapper->job->only_locks && rewrite->count > 0))
        transaction_abandon(swapper->files);
    if (!rewrite->obstacle && rewrite->write_failure) {
        *diag = *rewrite->write_failure;
        return false;
    }
    if (!rewrite->obstacle)
        note_coverage(swapper, found->settings, rewrite->move.puzzle);
    return report_rewrite(swapper, result, rewrite, diag);
}

static void *plan_case(const struct found_file *found, const struct case_result *result,
                       void *context)
{
    const struct swapper *swapper = context;
    struct rewrite *rewrite = rewrite_plan(found, result, swapper->policy);
    struct diag diag;
    bool ok = true;
    for (size_t i = 0; ok && !rewrite->obstacle && i < rewrite->count; i++) {
        const struct new_file *file = &rewrite->files[i];
        ok = transaction_add(swapper->files, file->path, buf_span(&file->bytes), &diag);
    }
    if (!ok)
        rewrite->write_failure = memcpy(xmalloc(sizeof diag), &diag, sizeof diag);
    return rewrite;
}

static void release_plan(void *rewrite)
{
    rewrite_free(rewrite);
}

static bool swap_cases(struct swapper *swapper, struct diag *diag)
{
    struct batch batch = swapper->job->batch;
    struct summary summary = {0};
    batch.overrides = &swapper->options;
    batch.mode.write = WRITE_BY_CALLER;
    batch.mode.old_rules = true;
    batch.inspect = plan_case;
    batch.release = release_plan;
    batch.take_row = carry_out;
    batch.context = swapper;
    batch.keep_puzzles = true;
    const bool ok = batch_run(&batch, &summary, diag);
    summary_free(&summary);
    return ok;
}

/* Recording the rules */

static bool has_option_for(const struct swapper *swapper, size_t index)
{
    return swapper->options.of[index].table || swapper->options.of[index].option.chosen;
}

/* Whether the folder of SETTINGS itself chooses or locks a rule of the solver INDEX. */
static bool has_own_rules(const struct dir_settings *settings, size_t index)
{
    const struct stated_rules *stated = &settings->stated[index];
    return stated->table_from == settings || stated->option_from == settings ||
           stated->lock_from == settings;
}

/* Stages the lock of FOLDER, unless it has these ENTRIES already. */
static bool write_lock(const struct swapper *swapper, const char *folder,
                       const struct lock_entry entries[], struct diag *diag)
{
    char *path = path_join(folder, LOCK_FILE);
    struct buf text = {0};
    struct buf old = {0};
    struct diag ignored;
    lock_write(entries, &text);
    file_read(disk_file(path), YAML_MAX_MIB, &old, &ignored);
    const bool is_new = text.len > 0 && !span_equal(buf_span(&text), buf_span(&old));
    const bool ok = !is_new || transaction_add(swapper->files, path, buf_span(&text), diag);
    buf_free(&old);
    buf_free(&text);
    free(path);
    return ok;
}

static bool write_subfolder_lock(const struct swapper *swapper, const struct dir_settings *settings,
                                 struct diag *diag)
{
    struct lock_entry entries[MAX_SOLVERS];
    memcpy(entries, settings->lock.of, sizeof entries);
    for (size_t i = 0; solvers[i]; i++) {
        const struct stated_rules *stated = &settings->stated[i];
        if (!has_own_rules(settings, i) || !stated->rules.table)
            continue;
        const struct rules *rules = &settings->rules[i];
        entries[i] =
            (struct lock_entry){rules->table, swapper->record.entries[i].name, rules->option};
        if (own_table_from(swapper, stated)) {
            entries[i].table = stated->rules.table;
            entries[i].name = stated->rules.table->name;
        }
        if (is_subfolder(swapper, stated->option_from))
            entries[i].option = stated->rules.option;
    }
    return write_lock(swapper, settings->folder, entries, diag);
}

/* Returns the naming to record, or NULL. One from above can be copied unless it has a folder. */
static const char *pair_to_record(const struct swapper *swapper)
{
    const struct dir_settings *from = swapper->settings->pair_from;
    if (swapper->options.pair)
        return swapper->options.pair;
    return from && !strchr(from->pair, '/') ? from->pair : NULL;
}

/* Rules that the folder inherits are recorded too, so that it can be copied on its own. */
static bool write_rules(struct swapper *swapper, struct diag *diag)
{
    struct folder_record *record = &swapper->record;
    const struct dir_settings *settings = swapper->settings;
    for (size_t i = 0; solvers[i]; i++) {
        const bool is_own = record_owns(record, settings) && has_own_rules(settings, i);
        if (!is_own && !swapper->has_cases[i] && !has_option_for(swapper, i))
            continue;
        if (!record_rules(record, solvers[i], &settings->rules[i], diag))
            return false;
    }
    const char *const pair = pair_to_record(swapper);
    if (pair && !record_setting(record, "pair", pair, diag))
        return false;
    const char *const encoding = settings_encoding(settings);
    if (encoding && !record_setting(record, "encoding", encoding, diag))
        return false;
    for (size_t i = 0; i < swapper->subfolder_count; i++)
        if (!write_subfolder_lock(swapper, swapper->subfolders[i], diag))
            return false;
    char *path = path_join(swapper->folder, SETTINGS_FILE);
    const bool ok = record->changes.count == 0 ||
                    transaction_add(swapper->files, path, buf_span(&record->text), diag);
    free(path);
    return ok && write_lock(swapper, swapper->folder, record->entries, diag);
}

static bool start(struct swapper *swapper, struct diag *diag)
{
    const struct swap_job *job = swapper->job;
    swapper->real_folder = tree_real_path(&disk, swapper->folder, diag);
    if (!swapper->real_folder)
        return diag_in(diag, swapper->folder);
    swapper->files = transaction_begin(swapper->folder, swapper->real_folder, job->dry_run,
                                       job->batch.sink, diag);
    if (!swapper->files)
        return false;
    swapper->options.swapping = job->dry_run ? NULL : swapper->real_folder;
    swapper->settings = settings_for_new_folder(&swapper->options, swapper->folder, diag);
    if (!swapper->settings)
        return false;
    for (size_t i = 0; solvers[i]; i++) {
        const struct table *table = swapper->settings->rules[i].table;
        if (swapper->options.of[i].table && !record_can_name(table))
            return diag_fail_in(
                diag, table->path,
                "the settings cannot refer to a temporary table; save it in a file");
        swapper->policy.accepts_edits &= !has_option_for(swapper, i);
    }
    return record_open(&swapper->record, swapper->folder, swapper->settings, diag);
}

static void swapper_free(struct swapper *swapper)
{
    transaction_close(swapper->files);
    for (size_t i = 0; i < swapper->subfolder_count; i++)
        settings_release(swapper->subfolders[i]);
    free(swapper->subfolders);
    set_free(&swapper->subfolders_seen);
    set_free(&swapper->subfolders_named);
    buf_free(&swapper->last_folder);
    set_free(&swapper->replaced_tables);
    for (size_t i = 0; solvers[i]; i++) {
        other_tables_free(&swapper->other_tables[i]);
        coverage_free(swapper->coverage[i]);
    }
    record_free(&swapper->record);
    settings_release(swapper->settings);
    free(swapper->real_folder);
}

static bool swap(struct swapper *swapper, struct diag *diag)
{
    if (!start(swapper, diag) || !swap_cases(swapper, diag))
        return false;
    if (!write_rules(swapper, diag) || !reports_finish(swapper->reports, diag))
        return false;
    for (size_t i = 0; solvers[i]; i++) {
        other_tables_describe(&swapper->other_tables[i], &swapper->totals->advice);
        swapper->totals->may_have_gaps |=
            swapper->coverage[i] && coverage_gaps(swapper->coverage[i]) > 0;
    }
    const struct strings *changes = &swapper->record.changes;
    if (swapper->job->only_locks && changes->count > 0)
        transaction_abandon(swapper->files);
    for (size_t i = 0; i < changes->count; i++)
        strings_add(&swapper->totals->recorded, changes->items[i]);
    const bool ok = transaction_commit(swapper->files, diag);
    swapper->totals->unfinished = transaction_is_unfinished(swapper->files);
    assert(!ok || !swapper->totals->unfinished);
    return ok;
}

bool swap_run(const struct swap_job *job, struct reports *reports, struct swap_totals *totals,
              struct diag *diag)
{
    *totals = (struct swap_totals){0};
    struct swapper swapper = {
        .job = job,
        .folder = job->batch.paths[0],
        .options = *job->batch.overrides,
        .policy = {.in_place = true, .accepts_edits = true},
        .reports = reports,
        .totals = totals,
    };
    const bool ok = swap(&swapper, diag);
    swapper_free(&swapper);
    return ok;
}

void swap_totals_free(struct swap_totals *totals)
{
    strings_free(&totals->recorded);
    strings_free(&totals->own_rules);
    buf_free(&totals->advice);
    free(totals->package);
}

bool swap_update_lock(char *folder, size_t jobs)
{
    static const struct overrides no_options;
    const struct swap_job job = {
        .batch = {&folder, 1, &no_options, .jobs = jobs},
        .only_locks = true,
    };
    struct reports none = {0};
    struct swap_totals totals;
    struct diag ignored;
    const bool done = swap_run(&job, &none, &totals, &ignored);
    const size_t in_the_way = totals.counts[SWAP_ANSWER] + totals.counts[SWAP_REDRAWN] +
                              totals.counts[SWAP_SKIPPED] + totals.recorded.count;
    reports_close(&none);
    swap_totals_free(&totals);
    return done && in_the_way == 0;
}
