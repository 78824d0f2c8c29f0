#include "judge/marking/gradebook.h"

#include "base/message.h"
#include "base/utf8.h"
#include "files/path.h"

#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

static size_t case_count(const struct program *program)
{
    return program->testset ? program->testset->count : 0;
}

static const char *solver_name(const struct program *program)
{
    return program->testset ? program->testset->solver->name : "";
}

static void add_score(const struct gradebook *book, const struct mark *mark, struct buf *out)
{
    style_add_decimal(out, mark->passed * book->points, 100 * MAX(case_count(mark->program), 1), 2);
}

static bool write_result(struct csv *report, const struct program *program, size_t index,
                         const struct result *result)
{
    const bool ran = result->verdict != VERDICT_CE;
    csv_add_string(report, program->author);
    csv_add_string(report, program->path);
    csv_add_string(report, ran ? program->testset->cases[index].path : "");
    csv_add_string(report, verdict_name(result->verdict));
    const uint64_t figures[] = {result->cpu_ms, result->memory_kib};
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (ran)
            csv_add_number(report, figures[i]);
        else
            csv_add_string(report, "");
    }
    csv_add(report, buf_span(&result->detail));
    return csv_end_row(report);
}

static bool write_mark(const struct gradebook *book, const struct mark *mark, struct span detail)
{
    struct buf score = {0};
    add_score(book, mark, &score);
    csv_add_string(book->marks, mark->program->author);
    csv_add_string(book->marks, mark->program->path);
    csv_add_string(book->marks, solver_name(mark->program));
    csv_add_number(book->marks, mark->passed);
    csv_add_number(book->marks, case_count(mark->program));
    csv_add(book->marks, buf_span(&score));
    csv_add_string(book->marks, verdict_name(mark->verdict));
    csv_add(book->marks, detail);
    buf_free(&score);
    return csv_end_row(book->marks);
}

bool gradebook_add(struct gradebook *book, const struct program *program,
                   const struct result results[])
{
    const size_t count = results->verdict == VERDICT_CE ? 1 : case_count(program);
    const struct result *first_failure = NULL;
    struct mark mark = {.program = program};
    for (size_t i = 0; i < count; i++) {
        if (!write_result(book->report, program, i, &results[i]))
            return false;
        if (results[i].verdict == VERDICT_AC || (results[i].verdict == VERDICT_PE && !book->strict))
            mark.passed++;
        else if (!first_failure)
            first_failure = &results[i];
    }
    mark.verdict = first_failure ? first_failure->verdict : VERDICT_AC;
    book->accepted += !first_failure;
    book->entries = array_grow(book->entries, book->count, sizeof *book->entries);
    book->entries[book->count++] = mark;
    return !book->marks ||
           write_mark(book, &mark, first_failure ? buf_span(&first_failure->detail) : span_of(""));
}

static void add_table(const struct gradebook *book, struct buf *out)
{
    const struct style style = style_for(STDERR_FILENO);
    size_t author_width = strlen("author");
    for (size_t i = 0; i < book->count; i++)
        author_width = MAX(author_width, utf8_length(span_of(book->entries[i].program->author)));
    style_printf(style, TINT_STRONG, out, "%-*s  %-8s %11s %8s  verdict  program",
                 (int)author_width, "author", "solver", "passed", "score");
    buf_add_char(out, '\n');
    struct buf cell = {0};
    for (const struct mark *mark = book->entries; mark < book->entries + book->count; mark++) {
        utf8_add_padded(out, mark->program->author, author_width);
        buf_clear(&cell);
        buf_printf(&cell, "%zu/%zu", mark->passed, case_count(mark->program));
        buf_printf(out, "  %-8s %11s ", solver_name(mark->program), buf_string(&cell));
        buf_clear(&cell);
        add_score(book, mark, &cell);
        buf_printf(out, "%8s  ", buf_string(&cell));
        style_printf(style, mark->verdict == VERDICT_AC ? TINT_GOOD : TINT_BAD, out, "%-9s",
                     verdict_name(mark->verdict));
        utf8_add_padded(out, mark->program->language ? path_name(mark->program->path) : "(none)",
                        0);
        buf_add_char(out, '\n');
    }
    buf_free(&cell);
}

void gradebook_print(const struct gradebook *book)
{
    struct buf out = {0};
    if (book->count > 0 && isatty(STDERR_FILENO))
        add_table(book, &out);
    buf_add_count(&out, book->count, "program");
    buf_printf(&out, ": %zu accepted, %zu not\n", book->accepted, book->count - book->accepted);
    say_verbatim(&out);
    buf_free(&out);
}

void gradebook_free(struct gradebook *book)
{
    free(book->entries);
}
