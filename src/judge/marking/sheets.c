#include "judge/marking/sheets.h"

#include "judge/marking/author_store.h"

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
static size_t column_of(const struct testsets *testsets, size_t index)
{
    size_t before = 0;
    for (size_t i = 0; i < testsets->count; i++)
        before += i != index && solver_index(testsets->items[i].solver) <
                                    solver_index(testsets->items[index].solver);
    return before;
}

void marks_sheet_set(struct marks_sheet *marks, const struct testsets *testsets)
{
    struct column *next = marks->columns;
    *next++ = (struct column){"author", FIT_CUT};
    *next++ = (struct column){"id", FIT_WHOLE};
    *next++ = (struct column){"late", FIT_WHOLE};
    for (size_t i = 0; i < testsets->count; i++)
        next[column_of(testsets, i)] = (struct column){testsets->items[i].name, FIT_WHOLE};
    next += testsets->count;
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
        ran ? field_string(mark->testset->cases[index].path) : none,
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
        field_string(mark->submission->author),
        field_string(mark->path),
        field_string(mark->testset ? mark->testset->name : ""),
        field_count(mark->passed),
        field_count(mark->testset ? mark->testset->count : 0),
        field_score(mark->score),
        field_string(verdict_name(mark->verdict)),
    };
    return write_row(&programs_sheet, fields, mark->first_failure, book, reports, diag);
}

bool sheets_write(const struct standing *standing, const struct gradebook *book,
                  const struct marks_sheet *marks, struct reports *reports, struct diag *diag)
{
    for (size_t i = 0; i < standing->count; i++)
        if (!write_mark(&standing->marks[i], book, reports, diag))
            return false;
    struct field fields[COUNT_OF(marks->columns)];
    struct field *next = fields;
    *next++ = field_string(standing->submission->author);
    *next++ = field_string(standing->submission->id);
    *next++ = field_string(standing->submission->late ? "yes" : "");
    for (size_t i = 0; i < book->testsets->count; i++)
        next[column_of(book->testsets, i)] = field_score(standing->best[i]);
    next += book->testsets->count;
    *next++ = field_score(standing->score);
    *next = field_text(buf_span(&standing->note));
    const enum row_outcome outcome = standing->score == book->points ? ROW_GOOD : ROW_BAD;
    struct author_store author_store;
    author_store_fill(&author_store, standing, book);
    const struct record record = {&marks->sheet, fields, outcome, .author = &author_store.record};
    const bool ok = reports_row(reports, &record, diag);
    author_store_free(&author_store);
    return ok;
}
