/*
 * An export has four steps: open the destination, collect all the cases, write them, and report.
 * Nothing is written until every case has been read, because the file names and the settings of the
 * copy depend on all of them.
 */
#include "suite/export.h"

#include "archive/read.h"
#include "archive/write.h"
#include "base/parallel.h"
#include "cases/secret.h"
#include "files/listing.h"
#include "files/outfolder.h"
#include "files/path.h"
#include "grade/answer.h"
#include "grade/case.h"
#include "grade/move.h"
#include "solvers/complete.h"
#include "suite/distinct.h"
#include "suite/other_tables.h"
#include "suite/problem.h"
#include "suite/record.h"
#include "suite/rules.h"
#include "tables/catalog.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

struct exported_case {
    char *input;
    char *answer;
    const char *source; /* the path that it came from; NULL if it was generated */
    char *purpose;      /* for a generated case, the gaps that it fills */
    bool is_sample;
    bool is_secret; /* one of its copies was in a secret folder */
};

/* The distinct cases of one puzzle. */
struct export_set {
    const struct solver *solver;
    struct common_rules common;
    const char *first_path; /* of the case that decided the rules */
    struct table_sizes sizes;
    struct other_tables other_tables;
    struct problem_templates templates;
    struct set seen;
    struct exported_case *cases;
    size_t count;
    struct rules rules; /* that will apply in the copy; set by finish_set */
};

/* A row of the report. */
struct export_row {
    char *path;
    const struct export_set *set; /* NULL if the case is not exported */
    size_t index;                 /* in SET */
    char *detail;
    bool is_faulty; /* which a duplicate is not */
};

struct exporter {
    const struct export_job *job;
    struct outfolder *folder; /* one of these two is the destination */
    struct zip_writer *zip;
    struct dir_settings *inherited; /* from the folders above the destination; none for a zip */
    struct export_set sets[MAX_SOLVERS];
    size_t sets_with_cases; /* if there are several, each gets a subfolder */
    struct export_row *rows;
    size_t row_count;
    struct export_totals totals;
    bool warned_of_weights;
    struct buf last_folder; /* of the last case that is not a link */
    bool last_folder_is_secret;
};

/* Opening the destination */

const char *source_containing(const char *path, char *const sources[], size_t count)
{
    struct diag ignored;
    char *folder = nearest_existing_folder(path);
    char *real = tree_real_path(&disk, path_or_dot(folder), &ignored);
    const char *found = NULL;
    for (size_t i = 0; real && !found && i < count; i++) {
        char *source =
            path_is_folder(sources[i]) ? tree_real_path(&disk, sources[i], &ignored) : NULL;
        found = source && path_is_within(real, source) ? sources[i] : NULL;
        free(source);
    }
    free(real);
    free(folder);
    return found;
}

/* Where a path such as new/../tests leads cannot be checked until new/ has been created. */
static bool leaves_a_missing_folder(const char *path)
{
    char *existing = nearest_existing_folder(path);
    bool found = false;
    for (struct span rest = span_of(path + strlen(existing)), name; span_split(&rest, '/', &name);)
        found |= span_equal(name, span_of(".."));
    free(existing);
    return found;
}

static bool check_empty(const char *folder, struct diag *diag)
{
    struct listing listing;
    const bool listed = tree_list(&disk, folder, &listing, diag);
    const size_t count = listing.count;
    listing_free(&listing);
    return listed &&
           (count == 0 ||
            diag_fail(diag, NOWHERE, "the folder is not empty; name a new or an empty one"));
}

static bool open_destination(struct exporter *exporter, struct diag *diag)
{
    const struct batch *batch = &exporter->job->batch;
    const char *path = exporter->job->destination;
    const bool zipped = span_ends_with_nocase(span_of(path), ".zip");
    if (!zipped && archive_has_name(span_of(path)) && !path_is_folder(path))
        return diag_fail(diag, NOWHERE, "export writes a folder or a .zip, and no other archive");
    if (leaves_a_missing_folder(path))
        return diag_fail(diag, NOWHERE, "its path goes through a folder that does not exist");
    const char *source = source_containing(path, batch->paths, batch->path_count);
    if (source)
        return diag_fail(diag, NOWHERE,
                         "it would be inside %s, and export never changes its source", source);

    exporter->inherited = settings_for_new_folder(NULL, zipped ? NULL : path, diag);
    if (!exporter->inherited)
        return false;
    if (zipped)
        exporter->zip = zip_writer_open(path, diag);
    else if (!path_is_folder(path) || check_empty(path, diag))
        exporter->folder = outfolder_open(path, diag);
    return exporter->zip || exporter->folder;
}

/* Collecting the cases */

/* Records the rules of the case at PATH. Fails if no program could pass it and the earlier ones. */
static bool add_rules(struct export_set *set, const char *path, const struct puzzle *puzzle,
                      struct dir_settings *settings, struct diag *diag)
{
    const struct rules rules = puzzle_rules(puzzle, rules_for(settings, set->solver));
    if (common_rules_fit(&set->common, set->solver, &rules)) {
        common_rules_add(&set->common, set->solver, &rules, settings);
        set->first_path = set->first_path ? set->first_path : path;
        return true;
    }
    struct buf text = {0};
    rules_describe(set->solver, &rules, &text);
    buf_printf(&text, ", but %s has ", set->first_path);
    rules_describe(set->solver, &set->common.rules, &text);
    diag_set(diag, NOWHERE,
             "mixed rules: it has %s, and no program can pass both; export them separately, or "
             "choose the rules with an option",
             text.data);
    buf_free(&text);
    return diag_in(diag, path);
}

/* Adds PUZZLE to SET, unless it is there already, and returns its index. */
static size_t add_case(struct export_set *set, const struct puzzle *puzzle, const char *source)
{
    struct buf input = {0};
    set->solver->print(puzzle, FORM_AS_SOLVED, &input);
    const struct fingerprint fingerprint = fingerprint_of(buf_span(&input));
    const struct first_case *first = distinct_add(&set->seen, &fingerprint, "");
    if (first) {
        buf_free(&input);
        return first->index;
    }
    struct buf answer = {0};
    set->solver->solve(puzzle, &answer);
    set->cases = array_grow(set->cases, set->count, sizeof *set->cases);
    set->cases[set->count] =
        (struct exported_case){.input = input.data, .answer = answer.data, .source = source};
    return set->count++;
}

/*
 * Whether the case at PATH is in a folder called sample or samples. Folders above the one that the
 * user named do not count, so the cases in ~/sample/problem/tests are not all samples.
 */
static bool is_sample(const struct batch *batch, const char *path)
{
    const char *end = path_name(path);
    for (size_t i = 0; i < batch->path_count; i++) {
        const struct span given = span_trim_end(span_of(batch->paths[i]), "/");
        if (strncmp(path, given.data, given.len) == 0 && path[given.len] == '/' &&
            path + given.len < end)
            end = path + given.len + 1;
    }
    const char *start = end > path ? end - 1 : path;
    while (start > path && start[-1] != '/')
        start--;

    bool found = false;
    for (struct span rest = span_between(start, path_name(path)), name;
         span_split(&rest, '/', &name);)
        found |= span_equal_nocase(name, "sample") || span_equal_nocase(name, "samples");
    return found;
}

/* Files that are not links are as secret as their folder, which takes long to resolve. */
static bool is_secret(struct exporter *exporter, struct listed_file file)
{
    if (!file.regular)
        return file_is_secret(file);
    const struct span folder = span_between(file.path, path_name(file.path));
    if (!exporter->last_folder.data || !span_equal(folder, buf_span(&exporter->last_folder))) {
        buf_clear(&exporter->last_folder);
        buf_add(&exporter->last_folder, folder);
        exporter->last_folder_is_secret = file_is_secret(file);
    }
    return exporter->last_folder_is_secret;
}

static void keep_case(struct exporter *exporter, struct export_set *set, struct export_row *row,
                      const struct found_file *found, const struct case_result *result)
{
    const struct case_move *move = result->inspection;
    const size_t earlier = set->count;
    row->index = add_case(set, move->puzzle, row->path);
    struct exported_case *copy = &set->cases[row->index];
    if (exporter->job->layout == EXPORT_KATTIS) {
        const bool secret = is_secret(exporter, found->file);
        copy->is_secret |= secret;
        copy->is_sample |= !secret && is_sample(&exporter->job->batch, row->path);
    }
    const bool is_wrong = move->verdict == MOVE_WRONG_ANSWER;
    if (row->index < earlier) {
        row->detail =
            xasprintf("duplicate of %s%s%s", copy->source,
                      is_wrong ? "; its answer is wrong: " : "", buf_string(&move->detail));
        exporter->totals.duplicates++;
        return;
    }
    row->set = set;
    struct buf change = {0};
    if (move_has_answer(found, result) && result->expected.len == 0)
        buf_add(&change, result->detail);
    else if (move_has_answer(found, result) && !span_equal(result->expected, span_of(copy->answer)))
        answer_describe_difference(move->puzzle, span_of(copy->answer), result->expected,
                                   "expected", &change);
    if (change.len > 0) {
        row->detail = xasprintf("answer changed: %s", change.data);
        exporter->totals.changed++;
    }
    buf_free(&change);
}

/* Returns why a case cannot be exported, or NULL. */
static const char *reason_to_leave_out(const struct case_result *result)
{
    const struct case_move *move = result->inspection;
    if (!move->puzzle)
        return buf_string(&move->detail);
    if (result->puzzle->warned)
        return result->detail.data;
    if (move->puzzle->warned)
        return move->puzzle->warning.text;
    return puzzle_unwarned_fault(move->puzzle);
}

/* Adds a case that is within the statement to the set of its puzzle. */
static bool add_to_set(struct exporter *exporter, struct export_row *row,
                       const struct found_file *found, const struct case_result *result,
                       struct diag *diag)
{
    const struct case_move *move = result->inspection;
    struct export_set *set = &exporter->sets[solver_index(result->solver)];
    /* The templates may be in an archive, which is open only while its cases are read. */
    const struct export_job *job = exporter->job;
    if (job->layout == EXPORT_KATTIS && !set->first_path &&
        !problem_read_templates(&set->templates, set->solver,
                                rules_for(found->settings, set->solver)->place, job->batch.sink,
                                diag))
        return false;
    if (!add_rules(set, row->path, move->puzzle, found->settings, diag))
        return false;
    table_sizes_add(&set->sizes, move->puzzle, rules_for(found->settings, set->solver));
    if (set->sizes.mixed)
        return diag_fail_in(diag, row->path,
                            "mixed rules: its %s have another size than those of %s; export them "
                            "separately, or choose the %s with an option",
                            set->solver->table_type->key, set->first_path,
                            set->solver->table_type->key);
    const bool is_wrong = move->verdict == MOVE_WRONG_ANSWER;
    exporter->totals.wrong += is_wrong;
    if (exporter->job->replace_answers || !is_wrong) {
        keep_case(exporter, set, row, found, result);
    } else {
        row->is_faulty = true;
        row->detail = xasprintf("wrong answer: %s", buf_string(&move->detail));
    }
    if (!exporter->job->replace_answers && result->expected.len > 0)
        other_tables_try(&set->other_tables, result->puzzle, found->settings, result->expected,
                         !is_wrong);
    return true;
}

static void *plan_case(const struct found_file *found, const struct case_result *result,
                       void *context)
{
    (void)context;
    struct case_move *move = xmalloc(sizeof *move);
    move_plan(found, result, (struct move_policy){0}, move);
    return move;
}

static void release_plan(void *move)
{
    move_free(move);
    free(move);
}

static bool collect_case(const struct found_file *found, struct case_result *result, void *context,
                         struct diag *diag)
{
    struct exporter *exporter = context;
    exporter->rows = array_grow(exporter->rows, exporter->row_count, sizeof *exporter->rows);
    struct export_row *row = &exporter->rows[exporter->row_count++];
    *row = (struct export_row){.path = xstrdup(result->name)};

    const char *reason = reason_to_leave_out(result);
    if (reason) {
        row->is_faulty = true;
        row->detail = xasprintf("left out: %s", reason);
        exporter->totals.left_out++;
    } else if (!add_to_set(exporter, row, found, result, diag)) {
        return false;
    }

    if (found->settings->weight != 1 && !exporter->warned_of_weights) {
        sink_warn(exporter->job->batch.sink, row->path,
                  "its weight is not exported; in the copy, all cases count the same");
        exporter->warned_of_weights = true;
    }
    return true;
}

static bool collect_cases(struct exporter *exporter, struct diag *diag)
{
    struct batch batch = exporter->job->batch;
    struct summary summary = {0};
    batch.mode.old_rules = true;
    batch.inspect = plan_case;
    batch.release = release_plan;
    batch.take_row = collect_case;
    batch.context = exporter;
    batch.keep_puzzles = true;
    const bool ok = batch_run(&batch, &summary, diag);
    summary_free(&summary);
    return ok;
}

/* Deciding the rules of the copy, and filling its gaps */

static struct rules rules_of_copy(const struct export_set *set, const struct rules *inherited)
{
    struct rules rules = set->common.rules;
    /* A settings file can name another table, but it cannot go back to naming none. */
    if (set->solver->table_in_case && !rules.table_named) {
        rules.table = inherited->table;
        rules.table_named = inherited->table_named;
    }
    return rules;
}

/* Reads COPY under SETTINGS. Returns NULL unless that gives the same puzzle that was written. */
static struct puzzle *read_back(const struct exported_case *copy,
                                const struct dir_settings *settings)
{
    struct buf text = {0};
    struct parsed_case parsed;
    case_read(span_of(copy->input), settings, &parsed);
    if (parsed.puzzle)
        parsed.solver->print(parsed.puzzle, FORM_AS_SOLVED, &text);
    if (strcmp(buf_string(&text), copy->input) != 0) {
        free(parsed.puzzle);
        parsed.puzzle = NULL;
    }
    buf_free(&text);
    return parsed.puzzle;
}

static bool fail_read_back(const struct export_set *set, const struct exported_case *copy,
                           struct diag *diag)
{
    const char *key = set->solver->table_type->key;
    return diag_fail_in(diag, copy->source,
                        "settings above the destination would replace its %s with %s; export to "
                        "another place, or choose the %s with an option",
                        key, table_argument(set->rules.table), key);
}

/* Returns the settings under which `grade --strict` will read the copy of SET. */
static struct dir_settings settings_of_copy(const struct exporter *exporter,
                                            const struct export_set *set)
{
    struct dir_settings settings = settings_copy(exporter->inherited);
    struct rules *rules = &settings.rules[solver_index(set->solver)];
    *rules = set->rules;
    settings.solver = set->solver;
    settings.strict = rules->strict = true;
    return settings;
}

/* The cases of one puzzle, and the settings that they will have in the copy. */
struct copy_check {
    const struct export_set *set;
    struct dir_settings settings;
    struct coverage *coverage; /* counts the cases, unless it is NULL */
};

static bool check_case(uint64_t index, const void *context, struct diag *diag)
{
    const struct copy_check *check = context;
    const struct exported_case *copy = &check->set->cases[index];
    struct puzzle *puzzle = read_back(copy, &check->settings);
    if (!puzzle)
        return fail_read_back(check->set, copy, diag);
    if (check->coverage)
        coverage_add(check->coverage, puzzle);
    free(puzzle);
    return true;
}

static void add_generated(const struct puzzle *puzzle, const char *gaps, void *context)
{
    struct export_set *set = context;
    const size_t index = add_case(set, puzzle, NULL);
    set->cases[index].purpose = xasprintf("generated for %s", gaps);
}

/* Adds a sample that differs from every case in SET. */
static void generate_sample(struct export_set *set, const struct rules *rules)
{
    enum { SEEDS_FOR_A_GOOD_SAMPLE = 100 };
    const struct solver *solver = set->solver;
    const size_t count = set->count;
    for (uint64_t attempt = 0; set->count == count; attempt++) {
        const uint64_t index = attempt < SEEDS_FOR_A_GOOD_SAMPLE ? solver->sample_index : attempt;
        struct puzzle *puzzle = solver->generate(rules, DEFAULT_SEED + attempt, index);
        add_case(set, puzzle, NULL);
        free(puzzle);
    }
    set->cases[count].is_sample = true;
    set->cases[count].purpose = xstrdup("generated as the sample, because every case is secret");
}

static void add_a_sample(struct export_set *set, const struct rules *rules)
{
    for (size_t i = 0; i < set->count; i++) {
        if (set->cases[i].source && !set->cases[i].is_secret) {
            set->cases[i].is_sample = true;
            return;
        }
    }
    generate_sample(set, rules);
}

static size_t count_samples(const struct export_set *set)
{
    size_t samples = 0;
    for (size_t i = 0; i < set->count; i++)
        samples += set->cases[i].is_sample;
    return samples;
}

/* A Kattis package needs at least one sample, and at least one secret case. */
static void choose_samples(const struct export_job *job, struct export_set *set,
                           const struct rules *rules)
{
    if (count_samples(set) == 0)
        add_a_sample(set, rules);
    if (count_samples(set) == set->count)
        sink_warn(job->batch.sink, job->destination,
                  "every %s case is a sample, and the judge also needs secret cases; add some, or "
                  "give --complete",
                  set->solver->name);
}

static bool finish_set(struct exporter *exporter, struct export_set *set, struct diag *diag)
{
    const struct export_job *job = exporter->job;
    const size_t found = set->count;
    set->rules = rules_of_copy(set, rules_for(exporter->inherited, set->solver));
    struct coverage *coverage = job->complete ? coverage_new(set->solver) : NULL;
    const struct copy_check check = {set, settings_of_copy(exporter, set), coverage};
    /* Coverage is not thread-safe. */
    const size_t jobs = coverage ? 1 : job->batch.jobs;
    const bool ok = parallel_for(set->count, jobs, check_case, &check, diag);
    const struct rules sized = table_sizes_fit(&set->sizes, set->rules);
    if (ok && coverage)
        coverage_complete(coverage, &sized, add_generated, set);
    coverage_free(coverage);

    if (ok && set->count > 0 && job->layout == EXPORT_KATTIS)
        choose_samples(job, set, &sized);
    exporter->totals.exported += set->count;
    exporter->totals.generated += set->count - found;
    exporter->sets_with_cases += set->count > 0;
    return ok;
}

/* Writing the files */

/* Returns a new string: the path of the file NAME of SET, within the destination. */
static char *path_in_copy(const struct exporter *exporter, const struct export_set *set,
                          const char *name)
{
    return path_join(exporter->sets_with_cases > 1 ? set->solver->name : "", name);
}

static const char *answer_extension(enum export_layout layout)
{
    return layout == EXPORT_FLAT ? ".out" : ".ans";
}

/* The name of a case or an answer file, for use within one expression. */
struct numbered_name {
    char text[64];
};

/*
 * Judges that take a flat folder can stop silently at a padded number. Kattis runs the cases in the
 * order of their names, so there the numbers must be padded.
 */
static struct numbered_name name_of_case(enum export_layout layout, const struct export_set *set,
                                         size_t index, bool answer)
{
    struct numbered_name name;
    const char *const extension = answer ? answer_extension(layout) : ".in";
    if (layout == EXPORT_FLAT) {
        snprintf(name.text, sizeof name.text, "%zu%s", index + 1, extension);
        return name;
    }
    const char *const group = set->cases[index].is_sample ? "sample" : "secret";
    const int width = snprintf(NULL, 0, "%zu", set->count);
    snprintf(name.text, sizeof name.text, "data/%s/%0*zu%s", group, width, index + 1, extension);
    return name;
}

static bool write_file(const struct exporter *exporter, const struct export_set *set,
                       const char *name, struct span bytes, struct diag *diag)
{
    char *path = path_in_copy(exporter, set, name);
    const bool ok = exporter->zip ? zip_writer_add(exporter->zip, path, bytes, diag)
                                  : outfolder_add(exporter->folder, path, bytes, diag);
    free(path);
    return ok;
}

/* Where the files of one package go. */
struct package_place {
    const struct exporter *exporter;
    const struct export_set *set;
};

static bool write_package_file(const char *path, struct span bytes, const void *context,
                               struct diag *diag)
{
    const struct package_place *place = context;
    return write_file(place->exporter, place->set, path, bytes, diag);
}

static bool write_problem(const struct exporter *exporter, const struct export_set *set,
                          struct diag *diag)
{
    const struct dir_settings settings = settings_of_copy(exporter, set);
    struct sample *samples = xcalloc(count_samples(set), sizeof *samples);
    struct puzzle *first_sample = NULL;
    struct digester data = digest_start();
    size_t count = 0;
    for (const struct exported_case *copy = set->cases; copy < set->cases + set->count; copy++) {
        digest_add(&data, span_of(copy->input));
        digest_add(&data, span_of(copy->answer));
        if (!copy->is_sample)
            continue;
        if (count == 0)
            first_sample = read_back(copy, &settings);
        samples[count++] = (struct sample){copy->input, copy->answer};
    }
    assert(first_sample);
    const struct problem problem = {
        .templates = &set->templates,
        .table = set->rules.table,
        .first_sample = first_sample,
        .samples = samples,
        .sample_count = count,
        .data = digest_finish(&data),
        .write = write_package_file,
        .context = &(struct package_place){exporter, set},
    };
    const bool ok = problem_write(&problem, diag);
    free(first_sample);
    free(samples);
    return ok;
}

/* With several puzzles, each package is in a subfolder that has its puzzle's name. */
static void check_package_name(const struct exporter *exporter)
{
    const struct export_job *job = exporter->job;
    if (job->layout != EXPORT_KATTIS || exporter->sets_with_cases > 1)
        return;
    struct diag ignored;
    char *real = tree_real_path(&disk, job->destination, &ignored);
    struct span name = span_of(path_name(real ? real : job->destination));
    if (exporter->zip)
        name.len -= strlen(path_extension(name.data));
    if (!problem_name_is_valid(name))
        sink_warn(job->batch.sink, job->destination,
                  "Kattis refuses this name, because it allows only a to z and 0 to 9; rename the "
                  "package before you upload it there");
    free(real);
}

static bool write_rule_files(const struct exporter *exporter, const struct export_set *set,
                             struct diag *diag)
{
    const char *const extension = answer_extension(exporter->job->layout);
    char *folder = path_join(exporter->job->destination,
                             exporter->sets_with_cases > 1 ? set->solver->name : "");
    struct folder_record record;
    struct buf lock = {0};
    bool ok = record_open(&record, folder, exporter->inherited, diag) &&
              record_new_cases(&record, set->solver, set->rules, extension, diag);
    if (ok && record.text.len > 0)
        ok = write_file(exporter, set, SETTINGS_FILE, buf_span(&record.text), diag);
    lock_write(record.entries, &lock);
    if (ok && lock.len > 0)
        ok = write_file(exporter, set, LOCK_FILE, buf_span(&lock), diag);
    buf_free(&lock);
    record_free(&record);
    free(folder);
    return ok;
}

/* Some judges allow nothing but cases in a zip, so it gets no settings file. */
static void note_unrecorded_rules(const struct export_job *job, const struct export_set *set)
{
    const struct solver *solver = set->solver;
    const bool has_default_option =
        !solver->option || set->rules.option == solver->option->default_value;
    if (has_default_option && (solver->table_in_case || catalog_equals_default(set->rules.table)))
        return;
    struct buf rules = {0};
    rules_describe(set->solver, &set->rules, &rules);
    const char *const remedy =
        set->rules.table->in_statement
            ? "save them with 'ninegrid tables --format yaml', and name that file"
            : "give that option again";
    sink_notice(
        job->batch.sink, job->destination,
        "its %s cases are for %s; the zip has no settings file, so %s to grade, audit or judge it",
        set->solver->name, rules.data, remedy);
    buf_free(&rules);
}

static bool write_case(uint64_t index, const void *context, struct diag *diag)
{
    const struct package_place *place = context;
    const enum export_layout layout = place->exporter->job->layout;
    const struct exported_case *copy = &place->set->cases[index];
    return write_package_file(name_of_case(layout, place->set, index, false).text,
                              span_of(copy->input), place, diag) &&
           write_package_file(name_of_case(layout, place->set, index, true).text,
                              span_of(copy->answer), place, diag);
}

static bool write_set(const struct exporter *exporter, const struct export_set *set,
                      struct diag *diag)
{
    const struct export_job *job = exporter->job;
    if (exporter->zip)
        note_unrecorded_rules(job, set);
    if (job->layout == EXPORT_KATTIS && !write_problem(exporter, set, diag))
        return false;
    if (!exporter->zip && !write_rule_files(exporter, set, diag))
        return false;
    /* One worker writes the entries of a zip in order. */
    const size_t jobs = exporter->zip ? 1 : job->batch.jobs;
    return parallel_for(set->count, jobs, write_case, &(struct package_place){exporter, set}, diag);
}

static bool write_destination(struct exporter *exporter, struct diag *diag)
{
    struct export_set *sets = exporter->sets;
    if (exporter->totals.wrong > 0 && !exporter->job->replace_answers) {
        for (size_t i = 0; solvers[i]; i++)
            other_tables_describe(&sets[i].other_tables, &exporter->totals.advice);
        return true;
    }
    for (size_t i = 0; solvers[i]; i++)
        if (sets[i].common.settings && !finish_set(exporter, &sets[i], diag))
            return false;
    if (exporter->sets_with_cases == 0)
        return true;
    if (exporter->sets_with_cases > 1 && exporter->zip)
        sink_warn(exporter->job->batch.sink, exporter->job->destination,
                  "it has a folder for each puzzle, so DOMjudge and other judges will refuse it; "
                  "export one puzzle at a time");
    for (size_t i = 0; solvers[i]; i++)
        if (sets[i].count > 0 && !write_set(exporter, &sets[i], diag))
            return false;
    const bool ok = exporter->zip ? zip_writer_commit(exporter->zip, diag)
                                  : outfolder_commit(exporter->folder, diag);
    if (ok)
        check_package_name(exporter);
    return ok;
}

/* Reporting */

static const struct column columns[] = {
    {"case", FIT_PATH},
    {"exported", FIT_PATH},
    {"detail", FIT_WRAP},
};

const struct sheet export_sheet = SHEET("export", columns);

static bool report_row(const struct exporter *exporter, struct reports *reports,
                       const struct export_row *row, struct diag *diag)
{
    const struct export_job *job = exporter->job;
    struct buf copy = {0};
    if (row->set && exporter->totals.exported > 0) {
        char *path = path_in_copy(exporter, row->set,
                                  name_of_case(job->layout, row->set, row->index, false).text);
        buf_add(&copy, span_trim_end(span_of(job->destination), "/"));
        buf_printf(&copy, "/%s", path);
        free(path);
    }
    const char *const source = row->path ? row->path : "";
    const struct field fields[] = {
        field_string(source),
        field_text(buf_span(&copy)),
        field_string(row->detail ? row->detail : ""),
    };
    const struct record record = {&export_sheet, fields,
                                  .outcome = row->is_faulty ? ROW_BAD : ROW_NEUTRAL};
    const bool ok = reports_row(reports, &record, diag);
    buf_free(&copy);
    return ok;
}

static bool report_rows(const struct exporter *exporter, struct reports *reports, struct diag *diag)
{
    for (size_t i = 0; i < exporter->row_count; i++)
        if (!report_row(exporter, reports, &exporter->rows[i], diag))
            return false;
    for (size_t i = 0; solvers[i]; i++) {
        const struct export_set *set = &exporter->sets[i];
        for (size_t j = 0; j < set->count; j++) {
            const struct export_row row = {.set = set, .index = j, .detail = set->cases[j].purpose};
            if (row.detail && !report_row(exporter, reports, &row, diag))
                return false;
        }
    }
    return true;
}

static void exporter_free(struct exporter *exporter)
{
    for (size_t i = 0; solvers[i]; i++) {
        struct export_set *set = &exporter->sets[i];
        for (size_t j = 0; j < set->count; j++) {
            free(set->cases[j].input);
            free(set->cases[j].answer);
            free(set->cases[j].purpose);
        }
        free(set->cases);
        problem_free_templates(&set->templates);
        table_free(set->sizes.first);
        other_tables_free(&set->other_tables);
        set_free(&set->seen);
        common_rules_free(&set->common);
    }
    for (size_t i = 0; i < exporter->row_count; i++) {
        free(exporter->rows[i].path);
        free(exporter->rows[i].detail);
    }
    free(exporter->rows);
    buf_free(&exporter->last_folder);
    settings_release(exporter->inherited);
    outfolder_close(exporter->folder);
    zip_writer_close(exporter->zip);
}

static bool export(struct exporter *exporter, struct reports *reports, struct diag *diag)
{
    if (!open_destination(exporter, diag))
        return diag_in(diag, exporter->job->destination);
    if (!collect_cases(exporter, diag) || !write_destination(exporter, diag))
        return false;
    return report_rows(exporter, reports, diag);
}

bool export_run(const struct export_job *job, struct reports *reports, struct export_totals *totals,
                struct diag *diag)
{
    struct exporter exporter = {.job = job};
    for (size_t i = 0; solvers[i]; i++)
        exporter.sets[i].solver = solvers[i];
    const bool ok = export(&exporter, reports, diag);
    *totals = exporter.totals;
    exporter_free(&exporter);
    return ok;
}
