#include "judge/marks/rows.h"

#include "files/path.h"
#include "judge/class/layouts.h"
#include "judge/marks/marks.h"
#include "report/terminal.h"
#include "solvers/solver.h"
#include "text/utf8.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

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

static const char *set_name(const struct mark *mark)
{
    return mark->set ? mark->set->name : "";
}

static bool write_result(const struct mark *mark, const struct result *result, const char *suite,
                         struct reports *reports, struct diag *diag)
{
    struct buf message = {0};
    if (result->verdict != VERDICT_AC)
        buf_printf(&message, "%s: ", verdict_name(result->verdict));
    const size_t prefix = message.len;
    result_describe(result, &message);
    const struct test_case *test = result->test;
    struct field path = {0};
    struct field time = {0};
    struct field memory = {0};
    if (test) {
        path = field_string(test->path);
        time = field_count(result->cpu_ms);
        memory = field_count(result->memory_kib);
    }
    const struct field fields[COUNT_OF(verdict_columns)] = {
        field_string(mark->submission->author),
        field_string(mark->path),
        path,
        field_string(verdict_name(result->verdict)),
        time,
        memory,
        field_text(span_skip(buf_span(&message), prefix)),
    };
    const struct run_record run = {suite, test ? test->path : "build", result->cpu_ms,
                                   buf_string(&message)};
    const struct record record = {&verdicts_sheet, fields, result->accepted ? ROW_GOOD : ROW_BAD,
                                  .run = &run};
    const bool ok = reports_row(reports, &record, diag);
    buf_free(&message);
    return ok;
}

static bool write_mark(const struct mark *mark, struct reports *reports, struct diag *diag)
{
    /* Team members share a path, and two authors can share a name, so a JUnit suite has both. */
    const struct submission *author = mark->submission;
    char *suite =
        xasprintf(*author->id ? "%s (%s): %s" : "%s%s: %s", author->author, author->id, mark->path);
    bool ok = true;
    for (size_t i = 0; ok && i < mark->count; i++)
        ok = write_result(mark, &mark->results[i], suite, reports, diag);
    free(suite);

    struct buf detail = {0};
    if (mark->first_failure)
        result_describe(mark->first_failure, &detail);
    const struct field fields[COUNT_OF(program_columns)] = {
        field_string(author->author),
        field_string(mark->path),
        field_string(set_name(mark)),
        field_count(mark->passed),
        field_count(mark->set ? mark->set->count : 0),
        field_score(mark->score),
        field_string(verdict_name(mark->verdict)),
        field_text(buf_span(&detail)),
    };
    const struct record record = {&programs_sheet, fields,
                                  .outcome = mark->first_failure ? ROW_BAD : ROW_GOOD};
    ok = ok && reports_row(reports, &record, diag);
    buf_free(&detail);
    return ok;
}

bool sheets_write(const struct author_total *total, const struct gradebook *book,
                  const struct marks_sheet *marks, struct reports *reports, struct diag *diag)
{
    for (size_t i = 0; i < total->count; i++)
        if (!write_mark(&total->marks[i], reports, diag))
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
    return reports_row(reports, &(struct record){&marks->sheet, fields, .outcome = outcome}, diag);
}

static const struct column found_columns[] = {
    {"author", FIT_CUT},   {"id", FIT_WHOLE},          {"late", FIT_WHOLE},
    {"program", FIT_PATH}, {"roster_line", FIT_WHOLE}, {"note", FIT_WRAP},
};

const struct sheet found_sheet = SHEET("found", found_columns);

static void describe_left_out(const struct submission *author, struct buf *out)
{
    if (author->state != SUBMISSION_READY)
        buf_add_string(out, submission_lack(author));
    for (size_t i = 0; i < author->file_count; i++)
        if (author->files[i].skip_reason)
            buf_printf(out, "%sskipped %s: %s", out->len > 0 ? "; " : "",
                       path_name(author->files[i].name), author->files[i].skip_reason);
    for (size_t i = 0; i < author->notes.count; i++)
        buf_printf(out, "%s%s", out->len > 0 ? "; " : "", author->notes.items[i]);
}

bool found_sheet_write(const struct submission *author, size_t roster_line, struct reports *reports,
                       struct diag *diag)
{
    struct buf note = {0};
    describe_left_out(author, &note);
    bool ok = true;
    for (size_t i = 0; ok && i < MAX(author->program_count, 1); i++) {
        const char *program = author->program_count > 0 ? author->programs[i].path : "";
        const struct field line = roster_line > 0 ? field_count(roster_line) : (struct field){0};
        const struct field fields[COUNT_OF(found_columns)] = {
            field_string(author->author),
            field_string(author->id),
            field_string(author->late ? "yes" : ""),
            field_string(program),
            line,
            field_text(buf_span(&note)),
        };
        ok = reports_row(reports, &(struct record){&found_sheet, .fields = fields}, diag);
    }
    buf_free(&note);
    return ok;
}

/* The summary for the teacher, and the comment for each student. */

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
        field_string(set_name(mark)),
        field_text(buf_span(&passed)),
        field_decimal(mark->score, 2),
        field_string(verdict_name(mark->verdict)),
        field_string(mark->program ? path_name(mark->path) : "(none)"),
    };
    layout_add(layout, &(struct record){&sheet, fields,
                                        .outcome = mark->first_failure ? ROW_BAD : ROW_GOOD});
    buf_free(&passed);
}

static void add_failure(const struct mark *mark, struct buf *out)
{
    const struct test_case *test = mark->first_failure->test;
    struct buf line = {0};
    buf_printf(&line, "%s: %s", mark->path, verdict_name(mark->verdict));
    if (test)
        buf_printf(&line, " on %s", test->path);
    buf_add_string(&line, ": ");
    result_describe(mark->first_failure, &line);
    utf8_add_escaped(out, buf_span(&line), NEWLINES_ESCAPED);
    buf_add_char(out, '\n');
    buf_free(&line);
}

const char *author_total_lateness(const struct author_total *total)
{
    if (!total->submission->late)
        return "";
    return total->note.len > 0 ? "late; " : "late";
}

void gradebook_list_notes(const struct gradebook *book, struct buf *out)
{
    for (const struct author_total *total = book->totals; total < book->totals + book->count;
         total++) {
        if (!total->submission->late && total->note.len == 0)
            continue;
        char *line = xasprintf("%s: %s%s", submission_label(total->submission).text,
                               author_total_lateness(total), buf_string(&total->note));
        utf8_add_escaped(out, span_of(line), NEWLINES_ESCAPED);
        buf_add_char(out, '\n');
        free(line);
    }
}

void gradebook_summarise(const struct gradebook *book, bool name_all, struct buf *out)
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
    size_t accepted;
    const size_t count = gradebook_count_marks(book, &accepted);
    buf_add_count(out, count, "program");
    buf_printf(out, ": %zu accepted, %zu not\n", accepted, count - accepted);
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
            buf_add(&text, buf_span(&best->feedback.comment));
        else
            buf_add_string(&text, "no program");
    }
    utf8_add_escaped(out, buf_span(&text), NEWLINES_ESCAPED);
    buf_free(&text);
}
