#include "judge/marks/rows.h"

#include "files/path.h"
#include "judge/class/layouts.h"
#include "judge/marks/marks.h"
#include "report/terminal.h"
#include "solvers/solver.h"
#include "text/utf8.h"

#include <assert.h>
#include <stdlib.h>
#include <unistd.h>

/* A total as the record that pages and JUnit are made from. */

/* RECORD points into the rest, and into the total. It must not move. */
struct author_store {
    struct author_record record;
    struct best_score best[MAX_SOLVERS];
    struct program_record *programs;
    struct run_record *runs;
};

/* NULL for a CE, which has no case. */
static const struct test_case *case_of(const struct mark *mark, const struct result *result)
{
    if (result->verdict == VERDICT_CE)
        return NULL;
    assert(mark->set);
    return &mark->set->cases[result - mark->results];
}

static struct run_record run_of(const struct mark *mark, const struct result *result,
                                const struct gradebook *book)
{
    const struct test_case *test = case_of(mark, result);
    return (struct run_record){
        .path = test ? test->path : "",
        .secret = test && test->secret,
        .weight = test ? test->weight : 0,
        .verdict = result->verdict,
        .accepted = gradebook_accepts(book, result),
        .cpu_ms = result->cpu_ms,
        .detail = buf_span(&result->detail),
        .hint = buf_span(&result->hint),
    };
}

static struct failure_record failure_of(const struct mark *mark, const struct result *result,
                                        const struct run_record runs[])
{
    if (!result)
        return (struct failure_record){0};
    struct failure_record failure = {
        .run = &runs[result - mark->results],
        .output = buf_span(&result->output),
        .output_cut = result->output_cut,
        .errors = buf_span(&result->errors),
    };
    const struct test_case *test = case_of(mark, result);
    if (test) {
        failure.puzzle = test->puzzle;
        failure.input = buf_span(&test->input);
        failure.answer = buf_span(&test->answer);
    }
    return failure;
}

/* Fills in RUNS too. */
static struct program_record program_of(const struct mark *mark, const struct gradebook *book,
                                        struct run_record runs[])
{
    for (size_t i = 0; i < mark->count; i++)
        runs[i] = run_of(mark, &mark->results[i], book);
    return (struct program_record){
        .path = mark->path,
        .missing = !mark->program,
        .solver = mark->set ? mark->set->name : "",
        .passed = mark->passed,
        .cases = mark->set ? mark->set->count : 0,
        .score = mark->score,
        .runs = runs,
        .run_count = mark->count,
        .first = failure_of(mark, mark->first_failure, runs),
        .smallest = failure_of(mark, mark->smallest_failure, runs),
    };
}

static void fill_programs(struct author_store *author_store, const struct author_total *total,
                          const struct gradebook *book)
{
    size_t runs = 0;
    for (size_t i = 0; i < total->count; i++)
        runs += total->marks[i].count;
    author_store->runs = xcalloc(runs, sizeof *author_store->runs);
    author_store->programs = xcalloc(total->count, sizeof *author_store->programs);
    struct run_record *next = author_store->runs;
    for (size_t i = 0; i < total->count; next += total->marks[i++].count)
        author_store->programs[i] = program_of(&total->marks[i], book, next);
}

static void author_store_fill(struct author_store *author_store, const struct author_total *total,
                              const struct gradebook *book)
{
    fill_programs(author_store, total, book);
    for (size_t i = 0; i < book->sets->count; i++)
        author_store->best[i] = (struct best_score){book->sets->items[i].name, total->best[i]};
    author_store->record = (struct author_record){
        .name = total->submission->author,
        .id = total->submission->id,
        .late = total->submission->late,
        .score = total->score,
        .points = book->points,
        .note = buf_span(&total->note),
        .programs = author_store->programs,
        .program_count = total->count,
        .best = author_store->best,
        .puzzle_count = book->sets->count,
    };
}

static void author_store_free(struct author_store *author_store)
{
    free(author_store->programs);
    free(author_store->runs);
}

static const struct column verdict_columns[] = {
    {"author", FIT_CUT},      {"program", FIT_PATH},    {"case", FIT_PATH},
    {"verdict", FIT_OUTCOME}, {"cpu_ms", FIT_OPTIONAL}, {"memory_kib", FIT_OPTIONAL},
    {"detail", FIT_WRAP},
};

const struct sheet verdicts_sheet = SHEET("verdicts", verdict_columns);

static const struct column program_columns[] = {
    {"author", FIT_CUT},  {"program", FIT_PATH}, {"solver", FIT_OPTIONAL}, {"passed", FIT_WHOLE},
    {"cases", FIT_WHOLE}, {"score", FIT_WHOLE},  {"verdict", FIT_OUTCOME}, {"detail", FIT_WRAP},
};

const struct sheet programs_sheet = SHEET("programs", program_columns);

/* The puzzles' columns follow the registry, whichever cases were named first. */
static size_t column_of(const struct test_sets *sets, size_t index)
{
    size_t before = 0;
    for (size_t i = 0; i < sets->count; i++)
        before += i != index &&
                  solver_index(sets->items[i].solver) < solver_index(sets->items[index].solver);
    return before;
}

void marks_sheet_set(struct marks_sheet *marks, const struct test_sets *sets)
{
    struct column *next = marks->columns;
    *next++ = (struct column){"author", FIT_CUT};
    *next++ = (struct column){"id", FIT_WHOLE};
    *next++ = (struct column){"late", FIT_WHOLE};
    for (size_t i = 0; i < sets->count; i++)
        next[column_of(sets, i)] = (struct column){sets->items[i].name, FIT_WHOLE};
    next += sets->count;
    *next++ = (struct column){"score", FIT_WHOLE};
    *next++ = (struct column){"note", FIT_WRAP};
    marks->sheet = (struct sheet){"marks", marks->columns, (size_t)(next - marks->columns)};
}

static struct field field_score(uint64_t hundredths)
{
    return field_decimal(hundredths, 2);
}

/* Sends FIELDS with a last one that describes RESULT, which is NULL if nothing failed. */
static bool write_row(const struct sheet *sheet, struct field fields[], const struct result *result,
                      const struct gradebook *book, struct reports *reports, struct diag *diag)
{
    struct buf detail = {0};
    if (result)
        result_describe(result, &detail);
    fields[sheet->count - 1] = field_text(buf_span(&detail));
    const bool good = !result || gradebook_accepts(book, result);
    const bool ok = reports_row(
        reports, &(struct record){sheet, fields, .outcome = good ? ROW_GOOD : ROW_BAD}, diag);
    buf_free(&detail);
    return ok;
}

static bool write_result(const struct mark *mark, size_t index, const struct gradebook *book,
                         struct reports *reports, struct diag *diag)
{
    const struct result *result = &mark->results[index];
    const bool ran = result->verdict != VERDICT_CE;
    const struct field none = {0};
    struct field fields[COUNT_OF(verdict_columns)] = {
        field_string(mark->submission->author),
        field_string(mark->path),
        ran ? field_string(mark->set->cases[index].path) : none,
        field_string(verdict_name(result->verdict)),
        ran ? field_count(result->cpu_ms) : none,
        ran ? field_count(result->memory_kib) : none,
    };
    return write_row(&verdicts_sheet, fields, result, book, reports, diag);
}

static bool write_mark(const struct mark *mark, const struct gradebook *book,
                       struct reports *reports, struct diag *diag)
{
    for (size_t i = 0; i < mark->count; i++)
        if (!write_result(mark, i, book, reports, diag))
            return false;
    struct field fields[COUNT_OF(program_columns)] = {
        field_string(mark->submission->author),         field_string(mark->path),
        field_string(mark->set ? mark->set->name : ""), field_count(mark->passed),
        field_count(mark->set ? mark->set->count : 0),  field_score(mark->score),
        field_string(verdict_name(mark->verdict)),
    };
    return write_row(&programs_sheet, fields, mark->first_failure, book, reports, diag);
}

bool sheets_write(const struct author_total *total, const struct gradebook *book,
                  const struct marks_sheet *marks, struct reports *reports, struct diag *diag)
{
    for (size_t i = 0; i < total->count; i++)
        if (!write_mark(&total->marks[i], book, reports, diag))
            return false;
    struct field fields[COUNT_OF(marks->columns)];
    struct field *next = fields;
    *next++ = field_string(total->submission->author);
    *next++ = field_string(total->submission->id);
    *next++ = field_string(total->submission->late ? "yes" : "");
    for (size_t i = 0; i < book->sets->count; i++)
        next[column_of(book->sets, i)] = field_score(total->best[i]);
    next += book->sets->count;
    *next++ = field_score(total->score);
    *next = field_text(buf_span(&total->note));
    const enum row_outcome outcome = total->score == book->points ? ROW_GOOD : ROW_BAD;
    struct author_store author_store;
    author_store_fill(&author_store, total, book);
    const struct record record = {&marks->sheet, fields, outcome, .author = &author_store.record};
    const bool ok = reports_row(reports, &record, diag);
    author_store_free(&author_store);
    return ok;
}

/* What is said of a gradebook in words: to the teacher at the end of a run, and to each student. */

size_t gradebook_count_marks(const struct gradebook *book, size_t *accepted)
{
    size_t count = *accepted = 0;
    for (size_t i = 0; i < book->count; i++)
        for (size_t j = 0; j < book->totals[i].count; j++, count++)
            *accepted += !book->totals[i].marks[j].first_failure;
    return count;
}

static void add_score_row(const struct mark *mark, struct layout *layout)
{
    static const struct column columns[] = {
        {"author", FIT_CUT},  {"solver", FIT_OPTIONAL}, {"passed", FIT_WHOLE},
        {"score", FIT_WHOLE}, {"verdict", FIT_OUTCOME}, {"program", FIT_CUT},
    };
    static const struct sheet sheet = SHEET("scores", columns);
    const struct submission_label author = submission_label(mark->submission);
    struct buf passed = {0};
    buf_printf(&passed, "%zu/%zu", mark->passed, mark->set ? mark->set->count : 0);
    const struct field fields[] = {
        field_string(author.text),
        field_string(mark->set ? mark->set->name : ""),
        field_text(buf_span(&passed)),
        field_decimal(mark->score, 2),
        field_string(verdict_name(mark->verdict)),
        field_string(mark->program ? path_name(mark->path) : "(none)"),
    };
    layout_add(layout, &(struct record){&sheet, fields,
                                        .outcome = mark->first_failure ? ROW_BAD : ROW_GOOD});
    buf_free(&passed);
}

static const struct test_case *first_failed_case(const struct mark *mark)
{
    return mark->verdict == VERDICT_CE ? NULL
                                       : &mark->set->cases[mark->first_failure - mark->results];
}

static void add_failure(const struct mark *mark, struct buf *out)
{
    const struct test_case *test = first_failed_case(mark);
    struct buf line = {0};
    buf_printf(&line, "%s: %s%s%s: ", mark->path, verdict_name(mark->verdict), test ? " on " : "",
               test ? test->path : "");
    result_describe(mark->first_failure, &line);
    utf8_add_escaped(out, buf_span(&line), NEWLINES_ESCAPED);
    buf_add_char(out, '\n');
    buf_free(&line);
}

void gradebook_summarise(const struct gradebook *book, const struct submissions *class,
                         bool name_all, struct buf *out)
{
    struct layout layout = {0};
    for (size_t i = 0; i < book->count; i++) {
        for (size_t j = 0; j < book->totals[i].count; j++) {
            const struct mark *mark = &book->totals[i].marks[j];
            add_score_row(mark, &layout);
            if (name_all && mark->first_failure)
                add_failure(mark, out);
        }
    }
    if (book->count > 0 && isatty(STDERR_FILENO))
        layout_print(&layout, style_for(STDERR_FILENO), layout_window(STDERR_FILENO), out);
    layout_free(&layout);
    if (class->layout) {
        buf_add_count(out, class->count, "author");
        buf_printf(out, " in %s\n", class->layout->name);
    }
    size_t accepted;
    const size_t count = gradebook_count_marks(book, &accepted);
    buf_add_count(out, count, "program");
    buf_printf(out, ": %zu accepted, %zu not\n", accepted, count - accepted);
}

static void comment_on(const struct mark *mark, struct buf *out)
{
    const struct test_case *test = first_failed_case(mark);
    const struct buf *hint = &mark->first_failure->hint;
    buf_add_string(out, verdict_name(mark->verdict));
    if (test && test->secret) {
        buf_printf(out, " on a secret case%s%s", hint->len > 0 ? "; hint: " : "", buf_string(hint));
        return;
    }
    buf_printf(out, "%s%s: ", test ? " on " : "", test ? path_name(test->path) : "");
    result_describe(mark->first_failure, out);
}

void author_total_comment(const struct author_total *total, const struct gradebook *book,
                          struct buf *out)
{
    struct buf text = {0};
    for (size_t i = 0; i < book->sets->count; i++) {
        const struct test_set *set = &book->sets->items[i];
        const struct mark *best = author_total_best(total, set);
        if (best && !best->first_failure)
            continue;
        buf_add_string(&text, text.len > 0 ? ". " : "");
        if (book->sets->count > 1)
            buf_printf(&text, "%s: ", set->name);
        if (best)
            comment_on(best, &text);
        else
            buf_add_string(&text, "no program");
    }
    utf8_add_escaped(out, buf_span(&text), NEWLINES_ESCAPED);
    buf_free(&text);
}
