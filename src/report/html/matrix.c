#include "report/html/matrix.h"

#include "files/path.h"
#include "report/html/people.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

/* A browser takes too long over more cells than this; the hardest cases get the columns. */
enum { MOST_CELLS = 25000, MOST_COLUMNS = 100 };

struct matrix_cell {
    uint8_t verdict;
    bool accepted;
};

struct matrix_row {
    struct buf start;          /* the cells before the verdicts */
    struct matrix_cell *cells; /* NULL if it did not run */
    const char *excuse;        /* then, why not */
};

struct matrix {
    char *solver;
    size_t first_case; /* among the rates */
    size_t case_count; /* 0 until a program has run */
    struct matrix_row *rows;
    size_t row_count;
};

static struct matrix *matrix_of(struct matrices *matrices, const char *solver)
{
    for (size_t i = 0; i < matrices->count; i++)
        if (strcmp(matrices->items[i].solver, solver) == 0)
            return &matrices->items[i];
    matrices->items = array_grow(matrices->items, matrices->count, sizeof *matrices->items);
    matrices->items[matrices->count] = (struct matrix){.solver = xstrdup(solver)};
    return &matrices->items[matrices->count++];
}

static bool has_another_program(const struct author_record *author,
                                const struct program_record *program)
{
    for (size_t i = 0; i < author->program_count; i++)
        if (&author->programs[i] != program &&
            strcmp(author->programs[i].solver, program->solver) == 0)
            return true;
    return false;
}

static void start_row(struct buf *out, const struct author_record *author,
                      const struct program_record *program, size_t number)
{
    markup(out, "<tr data-kind=\"%s\"><th>", verdict_name(program_verdict(program)));
    add_linked_author(out, author, number);
    if (has_another_program(author, program))
        markup(out, " <small>%s</small>", path_name(program->path));
    markup(out, "</th><td class=\"n\">%zu</td>", program->passed);
}

void matrices_count(struct matrices *matrices, const struct author_record *author,
                    const struct program_record *program, size_t number)
{
    struct matrix *matrix = matrix_of(matrices, program->solver);
    matrix->rows = array_grow(matrix->rows, matrix->row_count, sizeof *matrix->rows);
    struct matrix_row *row = &matrix->rows[matrix->row_count++];
    *row = (struct matrix_row){.excuse = run_meaning(program, program->runs)};
    start_row(&row->start, author, program, number);
    if (!program_ran(program))
        return;
    if (matrix->case_count == 0) {
        matrix->first_case = rates_add_cases(&matrices->rates, program);
        matrix->case_count = program->run_count;
    }
    assert(program->run_count == matrix->case_count);
    rates_count(&matrices->rates, matrix->first_case, program);
    row->cells = xcalloc(matrix->case_count, sizeof *row->cells);
    for (size_t i = 0; i < matrix->case_count; i++)
        row->cells[i] =
            (struct matrix_cell){(uint8_t)program->runs[i].verdict, program->runs[i].accepted};
}

/* For each case of MATRIX, whether it is among its COUNT hardest. The caller frees the array. */
static bool *pick_columns(const struct matrix *matrix, const struct rates *rates, size_t count)
{
    bool *picked = xcalloc(matrix->case_count, sizeof *picked);
    for (const struct rate **rate = rates->hardest_first; count > 0; rate++) {
        const size_t index = (size_t)(*rate - rates->items);
        if (index >= matrix->first_case && index < matrix->first_case + matrix->case_count) {
            picked[index - matrix->first_case] = true;
            count--;
        }
    }
    return picked;
}

/* The letter tells the verdict, and page.css colours the cell by its class. */
static void add_cell(struct buf *out, struct matrix_cell cell, size_t span)
{
    markup(out, "<td");
    if (span > 1)
        markup(out, " colspan=\"%zu\"", span);
    if (cell.verdict == VERDICT_AC)
        markup(out, ">✓</td>");
    else
        markup(out, " class=\"%s\">%.*s</td>",
               tone_class(verdict_tone(cell.verdict, cell.accepted)), 1,
               verdict_name(cell.verdict));
}

/* Neighbours with one verdict share a cell, since cells are what a browser spends its time on. */
static void add_cells(struct buf *out, const struct matrix_cell cells[], const bool picked[],
                      size_t count)
{
    const struct matrix_cell *last = NULL;
    size_t span = 0;
    for (size_t i = 0; i < count; i++) {
        if (!picked[i])
            continue;
        if (last && last->verdict != cells[i].verdict) {
            add_cell(out, *last, span);
            span = 0;
        }
        last = &cells[i];
        span++;
    }
    if (last)
        add_cell(out, *last, span);
}

static void add_rows(struct buf *out, const struct matrix *matrix, const bool picked[],
                     size_t columns)
{
    for (const struct matrix_row *row = matrix->rows; row < matrix->rows + matrix->row_count;
         row++) {
        buf_add(out, buf_span(&row->start));
        if (row->cells)
            add_cells(out, row->cells, picked, matrix->case_count);
        else
            markup(out, "<td class=\"broken\" colspan=\"%zu\">%s</td>", columns, row->excuse);
        markup(out, "</tr>\n");
    }
}

static void add_matrix(struct buf *out, const struct matrix *matrix, const struct rates *rates,
                       size_t most_cells)
{
    const size_t room = MAX(1, most_cells / matrix->row_count);
    const size_t columns = MIN(matrix->case_count, MIN(room, MOST_COLUMNS));
    bool *picked = pick_columns(matrix, rates, columns);
    if (columns < matrix->case_count)
        markup(out, "<p class=\"notice\">These are the %zu hardest of %s.</p>", columns,
               counted(matrix->case_count, "case").text);
    markup(out,
           "<div class=\"box\" role=\"region\" tabindex=\"0\" aria-label=\"Verdicts for %s\">"
           "<table class=\"matrix\"><thead><tr><th>Author</th><th class=\"n\">Passed</th>",
           matrix->solver);
    for (size_t i = 0; i < matrix->case_count; i++)
        if (picked[i])
            markup(out, "<th title=\"%s\">%zu</th>", rates->items[matrix->first_case + i].path,
                   i + 1);
    markup(out, "</tr></thead><tbody>\n");
    add_rows(out, matrix, picked, columns);
    page_end_table(out);
    free(picked);
}

static void add_key(struct buf *out)
{
    markup(out, "<p class=\"key\"><span><b>✓</b> accepted</span>");
    for (enum verdict verdict = VERDICT_PE; verdict > VERDICT_CE; verdict--)
        markup(out, " <span><b>%.*s</b> %s</span>", 1, verdict_name(verdict),
               verdict_meaning(verdict));
    markup(out, "</p>\n");
}

void matrices_add_section(struct buf *out, const struct matrices *matrices)
{
    size_t shown = 0;
    for (size_t i = 0; i < matrices->count; i++)
        shown += matrices->items[i].case_count > 0;
    if (shown == 0)
        return;
    markup(out, "<section id=\"verdicts\"><h2>Authors by cases</h2>");
    add_key(out);
    for (size_t i = 0; i < matrices->count; i++) {
        if (matrices->items[i].case_count == 0)
            continue;
        if (shown > 1)
            markup(out, "<h3>%s</h3>", matrices->items[i].solver);
        add_matrix(out, &matrices->items[i], &matrices->rates, MOST_CELLS / shown);
    }
    markup(out, "</section>\n");
}

void matrices_free(struct matrices *matrices)
{
    for (size_t i = 0; i < matrices->count; i++) {
        struct matrix *matrix = &matrices->items[i];
        for (size_t row = 0; row < matrix->row_count; row++) {
            buf_free(&matrix->rows[row].start);
            free(matrix->rows[row].cells);
        }
        free(matrix->rows);
        free(matrix->solver);
    }
    free(matrices->items);
    rates_free(&matrices->rates);
}
