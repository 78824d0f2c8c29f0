#include "judge/marking/gradebook.h"

#include "base/message.h"
#include "base/utf8.h"
#include "files/path.h"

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

static size_t case_count(const struct program *program)
{
    return program->testset ? program->testset->count : 0;
}

static const char *solver_name(const struct program *program)
{
    return program->testset ? program->testset->solver->name : "";
}

static struct field score_of(const struct gradebook *book, const struct mark *mark)
{
    const size_t cases = MAX(case_count(mark->program), 1);
    return field_decimal((2 * mark->passed * book->points + cases) / (2 * cases), 2);
}

static bool accepts(const struct gradebook *book, enum verdict verdict)
{
    return verdict == VERDICT_AC || (verdict == VERDICT_PE && !book->strict);
}

static bool write_row(const struct gradebook *book, const struct sheet *sheet,
                      const struct field fields[], enum verdict verdict)
{
    const struct record record = {sheet, fields,
                                  .outcome = accepts(book, verdict) ? ROW_GOOD : ROW_BAD};
    struct diag diag;
    if (reports_row(book->reports, &record, &diag))
        return true;
    say_failure(&diag);
    return false;
}

static bool write_result(const struct gradebook *book, const struct program *program, size_t index,
                         const struct result *result)
{
    const bool ran = result->verdict != VERDICT_CE;
    const struct field none = {0};
    const struct field fields[] = {
        field_string(program->author),
        field_string(program->path),
        ran ? field_string(program->testset->cases[index].path) : none,
        field_string(verdict_name(result->verdict)),
        ran ? field_count(result->cpu_ms) : none,
        ran ? field_count(result->memory_kib) : none,
        field_text(buf_span(&result->detail)),
    };
    return write_row(book, &verdicts_sheet, fields, result->verdict);
}

static bool write_mark(const struct gradebook *book, const struct mark *mark, struct span detail)
{
    const struct field fields[] = {
        field_string(mark->program->author),       field_string(mark->program->path),
        field_string(solver_name(mark->program)),  field_count(mark->passed),
        field_count(case_count(mark->program)),    score_of(book, mark),
        field_string(verdict_name(mark->verdict)), field_text(detail),
    };
    return write_row(book, &programs_sheet, fields, mark->verdict);
}

bool gradebook_add(struct gradebook *book, const struct program *program,
                   const struct result results[])
{
    const size_t count = results->verdict == VERDICT_CE ? 1 : case_count(program);
    const struct result *first_failure = NULL;
    struct mark mark = {.program = program};
    for (size_t i = 0; i < count; i++) {
        if (!write_result(book, program, i, &results[i]))
            return false;
        if (accepts(book, results[i].verdict))
            mark.passed++;
        else if (!first_failure)
            first_failure = &results[i];
    }
    mark.verdict = first_failure ? first_failure->verdict : VERDICT_AC;
    book->accepted += !first_failure;
    book->entries = array_grow(book->entries, book->count, sizeof *book->entries);
    book->entries[book->count++] = mark;
    return write_mark(book, &mark, first_failure ? buf_span(&first_failure->detail) : span_of(""));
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
        const struct field score = score_of(book, mark);
        buf_printf(out, "%8s  ", field_spell(&score, &cell).data);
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
