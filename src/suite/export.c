#include "suite/export.h"

#include "archive/read.h"
#include "base/diag.h"
#include "files/path.h"
#include "grade/case.h"
#include "report/progress.h"
#include "solvers/complete.h"
#include "suite/rules.h"
#include "tables/catalog.h"

#include <stdio.h>
#include <stdlib.h>

/* The first half of an export: reading the cases, and deciding what becomes of each. */

/* A case that was found. */
struct export_row {
    char *path;
    const struct export_set *set; /* NULL if it is not exported */
    size_t index;                 /* in SET */
    char *detail;
    bool left_out; /* for a fault, which a duplicate is not */
};

/* Starts zeroed. */
struct gathering {
    struct export_set sets[MAX_SOLVERS];
    struct export_row *rows;
    size_t row_count;
    struct export_totals totals;
};

bool gathering_run(struct gathering *gathering, struct batch batch, struct diag *diag);

void gathering_free(struct gathering *gathering);

/* The second half of an export: the files of each puzzle. */

struct export_writer {
    struct destination destination;
    const struct export_layout *layout;
    bool subfolders; /* one for each puzzle */
    const struct sink *sink;
};

/* Adds to the destination the cases of SET, which is settled, and all that goes with them. */
bool export_write_set(const struct export_writer *writer, const struct export_set *set,
                      struct diag *diag);

/* Adds the path that case INDEX of SET will have. */
void export_add_path(const struct export_writer *writer, const struct export_set *set, size_t index,
                     struct buf *path);

/* The longest start of PATH that is a folder already, as a new string. */
static char *existing_folder(const char *path)
{
    char *folder = xstrdup(path);
    for (size_t length = strlen(folder); length > 0 && !path_is_folder(folder);) {
        do
            length--;
        while (length > 0 && folder[length - 1] != '/');
        folder[length] = '\0';
    }
    return folder;
}

const char *source_around(const char *path, char *const sources[], size_t count)
{
    struct diag ignored;
    char *folder = existing_folder(path);
    char *real = tree_real_path(&disk, path_or_dot(folder), &ignored);
    const char *around = NULL;
    for (size_t i = 0; real && !around && i < count; i++) {
        char *source =
            path_is_folder(sources[i]) ? tree_real_path(&disk, sources[i], &ignored) : NULL;
        around = source && path_is_within(real, source) ? sources[i] : NULL;
        free(source);
    }
    free(real);
    free(folder);
    return around;
}

/* In new/../tests, the place is not known until new has been made. */
static bool climbs_out_of_nothing(const char *path, const char *existing)
{
    bool climbs = false;
    for (struct span rest = span_of(path + strlen(existing)), name; span_split(&rest, '/', &name);)
        climbs |= span_equal(name, span_of(".."));
    return climbs;
}

bool destination_open(struct destination *destination, const char *path, char *const sources[],
                      size_t count, struct diag *diag)
{
    const bool zipped = span_ends_with_nocase(span_of(path), ".zip");
    *destination = (struct destination){.path = path, .zipped = zipped};
    const char *source = source_around(path, sources, count);
    char *existing = existing_folder(path);
    if (!zipped && archive_has_name(span_of(path)) && !path_is_folder(path))
        diag_set(diag, NOWHERE, "export writes a folder or a .zip, and no other archive");
    else if (climbs_out_of_nothing(path, existing))
        diag_set(diag, NOWHERE, "it goes up from a folder that does not exist");
    else if (source)
        diag_set(diag, NOWHERE, "it would be inside %s, and export never changes its source",
                 source);
    else if ((destination->above = settings_without_options(zipped ? NULL : existing, diag)))
        destination->out =
            zipped ? outfolder_open_zip(path, diag) : outfolder_open(path, NULL, diag);
    free(existing);
    return destination->out || diag_in(diag, path);
}

void destination_close(struct destination *destination)
{
    outfolder_close(destination->out);
    settings_release(destination->above);
}

bool export_set_admit(struct export_set *set, const char *path, struct dir_settings *settings,
                      struct diag *diag)
{
    if (common_rules_admit(&set->common, set->solver, settings)) {
        common_rules_add(&set->common, set->solver, settings);
        set->first_path = set->first_path ? set->first_path : xstrdup(path);
        return true;
    }
    struct buf text = {0};
    rules_describe(set->solver, rules_for(settings, set->solver), &text);
    buf_printf(&text, ", but %s has ", set->first_path);
    rules_describe(set->solver, &set->common.rules, &text);
    diag_set(diag, NOWHERE,
             "mixed rules: it has %s, and no program can pass both; export them apart, or choose "
             "the rules with an option",
             text.data);
    buf_free(&text);
    return diag_in(diag, path);
}

size_t export_set_add(struct export_set *set, const struct puzzle *puzzle, const char *source)
{
    struct buf input = {0};
    set->solver->print(puzzle, FORM_AS_SOLVED, &input);
    const struct fingerprint fingerprint = fingerprint_of(buf_span(&input));
    const struct original *original = distinct_add(&set->distinct, &fingerprint, "");
    if (original) {
        buf_free(&input);
        return original->index;
    }
    struct buf answer = {0};
    set->solver->solve(puzzle, &answer);
    set->cases = array_grow(set->cases, set->count, sizeof *set->cases);
    set->cases[set->count] = (struct export_case){
        .input = input.data, .answer = answer.data, .source = source ? xstrdup(source) : NULL};
    return set->count++;
}

/* The cases' own rules, made to hold against ABOVE as far as settings can do that. */
static struct rules rules_below(const struct export_set *set, const struct rules *above)
{
    struct rules rules = set->common.rules;
    rules.option_chosen |= rules.option != above->option;
    if (!set->solver->table_in_case) {
        rules.table_named |= above->table_named || !rules.table->shipped;
    } else if (!rules.table_named) {
        /* No setting can take a name away. */
        rules.table = above->table;
        rules.table_named = above->table_named;
    }
    return rules;
}

/* The puzzle that BOOK makes of COPY, if that is the one that was written; else NULL. */
static struct puzzle *read_back(const struct export_case *copy, const struct dir_settings *book)
{
    struct buf text = {0};
    struct buf scratch = {0};
    struct parsed_case reading;
    case_read(span_of(copy->input), book, &scratch, &reading);
    if (reading.puzzle)
        reading.solver->print(reading.puzzle, FORM_AS_SOLVED, &text);
    if (strcmp(buf_string(&text), copy->input) != 0) {
        free(reading.puzzle);
        reading.puzzle = NULL;
    }
    buf_free(&scratch);
    buf_free(&text);
    return reading.puzzle;
}

static bool refuse_table(const struct export_set *set, const struct export_case *copy,
                         struct diag *diag)
{
    const char *key = set->solver->table_type->key;
    if (set->rules.table_named)
        return diag_fail_in(diag, copy->source,
                            "settings above the destination would replace its %s with %s; export "
                            "to another place, or choose the %s with an option",
                            key, table_handle(set->rules.table), key);
    return diag_fail_in(diag, copy->source,
                        "mixed rules: it cannot be read without its table of %s, which other cases "
                        "do not share; export them apart",
                        key);
}

/* Reads every case as `grade --strict` will, and counts it in COVERAGE unless that is NULL. */
static bool check_cases(const struct export_set *set, struct dir_settings book,
                        struct coverage *coverage, struct diag *diag)
{
    book.solver = set->solver;
    book.rules[solver_index(set->solver)] = set->rules;
    book.strict = book.rules[solver_index(set->solver)].strict = true;
    for (size_t i = 0; i < set->count; i++) {
        struct puzzle *puzzle = read_back(&set->cases[i], &book);
        if (!puzzle)
            return refuse_table(set, &set->cases[i], diag);
        if (coverage)
            coverage_add(coverage, puzzle);
        free(puzzle);
    }
    return true;
}

static void add_generated(const struct puzzle *puzzle, const char *fills, void *context)
{
    struct export_set *set = context;
    const size_t index = export_set_add(set, puzzle, NULL);
    set->cases[index].fills = xasprintf("generated for %s", fills);
}

bool export_set_settle(struct export_set *set, const struct dir_settings *above, bool complete,
                       struct diag *diag)
{
    set->rules = rules_below(set, rules_for(above, set->solver));
    struct coverage *coverage = complete ? coverage_new(set->solver) : NULL;
    const bool ok = check_cases(set, *above, coverage, diag);
    if (ok && complete)
        coverage_complete(coverage, &set->rules, add_generated, set);
    coverage_free(coverage);
    return ok;
}

void export_set_free(struct export_set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        free(set->cases[i].input);
        free(set->cases[i].answer);
        free(set->cases[i].source);
        free(set->cases[i].fills);
    }
    free(set->cases);
    free(set->first_path);
    distinct_free(&set->distinct);
    common_rules_free(&set->common);
}

/* Some judges stop silently at a gap or at a padded number. */
static void add_flat_stem(const struct export_set *set, size_t index, struct buf *out)
{
    (void)set;
    buf_add_number(out, index + 1);
}

/* Cases are run in the order of their names, so the numbers are padded. */
static void add_kattis_stem(const struct export_set *set, size_t index, struct buf *out)
{
    const int width = snprintf(NULL, 0, "%zu", set->count);
    buf_printf(out, "data/%s/%0*zu", set->cases[index].is_sample ? "sample" : "secret", width,
               index + 1);
}

/* Only keys that every such judge knows: to some, any other is an error. */
static void describe_for_kattis(const struct solver *solver, struct buf *out)
{
    enum { USUAL_MEMORY_MIB = 256 };
    buf_printf(out, "name: %s\nlimits:\n  memory: %u\nvalidator_flags: case_sensitive\n",
               solver->name,
               solver->memory_limit_mib ? solver->memory_limit_mib : USUAL_MEMORY_MIB);
}

const struct export_layout export_layouts[] = {
    {.name = "flat", .answer_extension = ".out", .add_stem = add_flat_stem},
    {.name = "kattis",
     .answer_extension = ".ans",
     .has_samples = true,
     .add_stem = add_kattis_stem,
     .problem_file = "problem.yaml",
     .describe = describe_for_kattis},
    {0},
};

struct run {
    struct gathering *gathering;
    const struct batch *batch;
    struct progress progress;
    bool told_of_weights;
};

/*
 * The end of PATH that says what kind of case it is: from the name of the folder that was given,
 * or that holds the file that was. So ~/sample/problem/tests is not all samples.
 */
static struct span telling_part(const struct batch *batch, const char *path)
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
    return span_between(start, path_name(path));
}

static bool is_sample(const struct batch *batch, const char *path)
{
    bool found = false;
    for (struct span rest = telling_part(batch, path), name; span_split(&rest, '/', &name);)
        found |= span_equal_nocase(name, "sample") || span_equal_nocase(name, "samples");
    return found;
}

static void leave_out(struct export_row *row, const struct case_result *grade)
{
    const char *breach = grade->puzzle ? puzzle_unwarned_fault(grade->puzzle) : NULL;
    row->left_out = true;
    row->detail = xasprintf("left out: %s", breach ? breach : grade->detail.data);
}

static void keep(struct run *run, struct export_set *set, struct export_row *row,
                 const struct case_result *grade)
{
    struct export_totals *totals = &run->gathering->totals;
    const size_t earlier = set->count;
    row->index = export_set_add(set, grade->puzzle, row->path);
    set->cases[row->index].is_sample |= is_sample(run->batch, row->path);
    if (row->index < earlier) {
        row->detail = xasprintf("duplicate of %s", set->cases[row->index].source);
        totals->duplicates++;
        return;
    }
    row->set = set;
    if (status_is_failure(grade->status)) {
        row->detail = xasprintf("answer changed: %s", grade->detail.data);
        totals->changed++;
    }
}

static void tell_of_weights(struct run *run, const struct found_file *find)
{
    if (find->settings->weight != 1 && !run->told_of_weights) {
        sink_warn(run->batch->sink, find->file.path,
                  "its weight is not exported; in the copy, all cases count the same");
        run->told_of_weights = true;
    }
}

static bool take_row(const struct found_file *find, struct case_result *grade, void *context,
                     struct diag *diag)
{
    struct run *run = context;
    struct gathering *gathering = run->gathering;
    gathering->rows = array_grow(gathering->rows, gathering->row_count, sizeof *gathering->rows);
    struct export_row *row = &gathering->rows[gathering->row_count++];
    *row = (struct export_row){.path = xstrdup(find->file.path)};
    struct export_set *set =
        grade->puzzle ? &gathering->sets[solver_index(grade->puzzle->solver)] : NULL;
    if (set && !export_set_admit(set, row->path, find->settings, diag))
        return false;
    if (set && puzzle_is_within_statement(grade->puzzle))
        keep(run, set, row, grade);
    else
        leave_out(row, grade);
    gathering->totals.left_out += row->left_out;
    tell_of_weights(run, find);
    progress_show(&run->progress, "read %zu cases", gathering->row_count);
    return true;
}

bool gathering_run(struct gathering *gathering, struct batch batch, struct diag *diag)
{
    for (size_t i = 0; solvers[i]; i++)
        gathering->sets[i].solver = solvers[i];
    struct run run = {gathering, &batch, .progress = progress_start(batch.sink)};
    struct summary summary = {0};
    batch.take_row = take_row;
    batch.context = &run;
    batch.keep_puzzles = true;
    const bool ok = batch_run(&batch, &summary, diag);
    progress_end(batch.sink);
    summary_free(&summary);
    return ok;
}

void gathering_free(struct gathering *gathering)
{
    for (size_t i = 0; solvers[i]; i++)
        export_set_free(&gathering->sets[i]);
    for (size_t i = 0; i < gathering->row_count; i++) {
        free(gathering->rows[i].path);
        free(gathering->rows[i].detail);
    }
    free(gathering->rows);
}

#define CASE_EXTENSION ".in"

/* Adds the folder of SET within the destination, which is none unless there are several. */
static void add_folder(const struct export_writer *writer, const struct export_set *set,
                       struct buf *path)
{
    if (writer->subfolders)
        buf_printf(path, "%s/", set->solver->name);
}

static bool write_file(const struct export_writer *writer, const struct export_set *set,
                       const char *name, struct span bytes, struct diag *diag)
{
    struct buf path = {0};
    add_folder(writer, set, &path);
    buf_add_string(&path, name);
    const bool ok = outfolder_add(writer->destination.out, path.data, bytes, diag);
    buf_free(&path);
    return ok;
}

static bool write_case(const struct export_writer *writer, const struct export_set *set,
                       size_t index, struct diag *diag)
{
    const struct export_layout *layout = writer->layout;
    struct buf name = {0};
    layout->add_stem(set, index, &name);
    const size_t stem = name.len;
    buf_add_string(&name, CASE_EXTENSION);
    bool ok = write_file(writer, set, name.data, span_of(set->cases[index].input), diag);
    buf_set_len(&name, stem);
    buf_add_string(&name, layout->answer_extension);
    ok = ok && write_file(writer, set, name.data, span_of(set->cases[index].answer), diag);
    buf_free(&name);
    return ok;
}

static bool write_problem(const struct export_writer *writer, const struct export_set *set,
                          struct diag *diag)
{
    const struct export_layout *layout = writer->layout;
    if (!layout->problem_file)
        return true;
    struct buf text = {0};
    layout->describe(set->solver, &text);
    const bool ok = write_file(writer, set, layout->problem_file, buf_span(&text), diag);
    buf_free(&text);
    return ok;
}

static bool write_settings(const struct export_writer *writer, const struct export_set *set,
                           struct diag *diag)
{
    struct carried carried =
        carried_plan(set->solver, &set->rules, writer->destination.above->solver);
    const bool ok =
        (!carried.table_name ||
         write_file(writer, set, carried.table_name, buf_span(&set->rules.table->source), diag)) &&
        (carried.settings.len == 0 ||
         write_file(writer, set, SETTINGS_FILE, buf_span(&carried.settings), diag));
    carried_free(&carried);
    return ok;
}

static void tell_of_lost_settings(const struct export_writer *writer, const struct export_set *set)
{
    if (!set->rules.table_named && !set->rules.option_chosen)
        return;
    struct buf rules = {0};
    rules_describe(set->solver, &set->rules, &rules);
    sink_notice(writer->sink, writer->destination.path,
                "its %s cases are for %s; an archive has no settings, so say that again to grade, "
                "audit or judge it",
                set->solver->name, rules.data);
    buf_free(&rules);
}

bool export_write_set(const struct export_writer *writer, const struct export_set *set,
                      struct diag *diag)
{
    if (writer->destination.zipped)
        tell_of_lost_settings(writer, set);
    bool ok = write_problem(writer, set, diag) &&
              (writer->destination.zipped || write_settings(writer, set, diag));
    for (size_t i = 0; ok && i < set->count; i++)
        ok = write_case(writer, set, i, diag);
    return ok;
}

void export_add_path(const struct export_writer *writer, const struct export_set *set, size_t index,
                     struct buf *path)
{
    buf_add(path, span_trim_end(span_of(writer->destination.path), "/"));
    buf_add_char(path, '/');
    add_folder(writer, set, path);
    writer->layout->add_stem(set, index, path);
    buf_add_string(path, CASE_EXTENSION);
}

static const struct column columns[] = {
    {"case", FIT_PATH},
    {"exported", FIT_PATH},
    {"detail", FIT_WRAP},
};

const struct sheet export_sheet = SHEET("export", columns);

struct export_run {
    const struct export *export;
    struct export_writer writer;
    struct gathering gathering;
    size_t puzzles; /* that have cases to write */
};

static void choose_samples(const struct export *export, struct export_set *set)
{
    size_t samples = 0;
    for (size_t i = 0; i < set->count; i++)
        samples += set->cases[i].is_sample;
    set->cases[0].is_sample |= samples == 0;
    if (samples == set->count || set->count == 1)
        sink_warn(export->batch.sink, export->destination,
                  "every %s case is a sample, and the judge will want secret ones too",
                  set->solver->name);
}

static bool settle(struct export_run *run, struct export_set *set, struct diag *diag)
{
    struct export_totals *totals = &run->gathering.totals;
    const size_t found = set->count;
    if (set->common.settings &&
        !export_set_settle(set, run->writer.destination.above, run->export->complete, diag))
        return false;
    if (set->count > 0 && run->export->layout->has_samples)
        choose_samples(run->export, set);
    totals->exported += set->count;
    totals->generated += set->count - found;
    run->puzzles += set->count > 0;
    return true;
}

static bool write_destination(struct export_run *run, struct diag *diag)
{
    struct export_set *sets = run->gathering.sets;
    bool ok = true;
    for (size_t i = 0; ok && solvers[i]; i++)
        ok = settle(run, &sets[i], diag);
    run->writer.subfolders = run->puzzles > 1;
    for (size_t i = 0; ok && solvers[i]; i++)
        ok = sets[i].count == 0 || export_write_set(&run->writer, &sets[i], diag);
    return ok && (run->puzzles == 0 || outfolder_commit(run->writer.destination.out, NULL, diag));
}

static bool report_row(const struct export_run *run, struct reports *reports, struct export_row row,
                       struct diag *diag)
{
    struct buf copy = {0};
    if (row.set)
        export_add_path(&run->writer, row.set, row.index, &copy);
    const struct field fields[] = {field_string(row.path ? row.path : ""),
                                   field_text(buf_span(&copy)),
                                   field_string(row.detail ? row.detail : "")};
    const struct record record = {&export_sheet, fields,
                                  .outcome = row.left_out ? ROW_BAD : ROW_NEUTRAL};
    const bool ok = reports_row(reports, &record, diag);
    buf_free(&copy);
    return ok;
}

static bool report_generated(const struct export_run *run, struct reports *reports,
                             const struct export_set *set, struct diag *diag)
{
    for (size_t i = 0; i < set->count; i++) {
        const struct export_row row = {.set = set, .index = i, .detail = set->cases[i].fills};
        if (row.detail && !report_row(run, reports, row, diag))
            return false;
    }
    return true;
}

static bool report_rows(const struct export_run *run, struct reports *reports, struct diag *diag)
{
    const struct gathering *gathering = &run->gathering;
    bool ok = true;
    for (size_t i = 0; ok && i < gathering->row_count; i++)
        ok = report_row(run, reports, gathering->rows[i], diag);
    for (size_t i = 0; ok && solvers[i]; i++)
        ok = report_generated(run, reports, &gathering->sets[i], diag);
    return ok;
}

bool export_run(const struct export *export, struct reports *reports, struct export_totals *totals,
                struct diag *diag)
{
    const struct batch *batch = &export->batch;
    struct export_run run = {export, .writer = {.layout = export->layout, .sink = batch->sink}};
    const bool ok = destination_open(&run.writer.destination, export->destination, batch->paths,
                                     batch->path_count, diag) &&
                    gathering_run(&run.gathering, *batch, diag) && write_destination(&run, diag) &&
                    report_rows(&run, reports, diag);
    *totals = run.gathering.totals;
    gathering_free(&run.gathering);
    destination_close(&run.writer.destination);
    return ok;
}
