#include "report/html/matrix.h"

#include "report/html/people.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

/* A browser takes too long over more cells than this; the hardest cases get the columns. */
enum { MOST_CELLS = 25000, MOST_COLUMNS = 100 };

static struct matrix *matrix_of(struct matrices *matrices, const struct program_record *program)
{
    for (size_t i = 0; i < matrices->count; i++)
        if (strcmp(matrices->items[i].solver, program->solver) == 0)
            return &matrices->items[i];
    matrices->items = array_grow(matrices->items, matrices->count, sizeof *matrices->items);
    struct matrix *matrix = &matrices->items[matrices->count++];
    *matrix = (struct matrix){.solver = xstrdup(program->solver),
                              .cases = xcalloc(program->run_count, sizeof *matrix->cases),
                              .case_count = program->run_count};
    for (size_t i = 0; i < program->run_count; i++)
        matrix->cases[i] = (struct case_rate){xstrdup(program->runs[i].path), .number = i + 1};
    return matrix;
}

static void start_row(struct buf *out, const struct author_record *author,
                      const struct program_record *program, size_t number)
{
    markup(out, "<tr data-kind=\"%s\"><th>", verdict_name(program_verdict(program)));
    add_linked_author(out, author, number);
    markup(out, "</th><td class=\"n\">%zu</td>", program->passed);
}

void matrices_count(struct matrices *matrices, const struct author_record *author,
                    const struct program_record *program, size_t number)
{
    struct matrix *matrix = matrix_of(matrices, program);
    assert(program->run_count == matrix->case_count);
    matrix->rows = array_grow(matrix->rows, matrix->row_count, sizeof *matrix->rows);
    struct matrix_row *row = &matrix->rows[matrix->row_count++];
    *row = (struct matrix_row){.cells = xcalloc(matrix->case_count, sizeof *row->cells)};
    start_row(&row->start, author, program, number);
    for (size_t i = 0; i < matrix->case_count; i++) {
        const struct run_record *run = &program->runs[i];
        row->cells[i] = (struct matrix_cell){(uint8_t)run->verdict, run->accepted};
        matrix->cases[i].passed += run->accepted;
        matrix->cases[i].runs++;
    }
}

static int compare_rates(const struct case_rate *a, const struct case_rate *b)
{
    return (a->passed * b->runs > b->passed * a->runs) -
           (a->passed * b->runs < b->passed * a->runs);
}

static int hardest_first(const void *first, const void *second)
{
    const struct case_rate *a = *(struct case_rate *const *)first;
    const struct case_rate *b = *(struct case_rate *const *)second;
    const int order = compare_rates(a, b);
    return order != 0 ? order : (a->number > b->number) - (a->number < b->number);
}

const struct case_rate *matrices_rank(struct matrices *matrices)
{
    const struct case_rate *hardest = NULL;
    for (struct matrix *matrix = matrices->items; matrix != matrices->items + matrices->count;
         matrix++) {
        matrix->hardest_first = xcalloc(matrix->case_count, sizeof *matrix->hardest_first);
        for (size_t i = 0; i < matrix->case_count; i++)
            matrix->hardest_first[i] = &matrix->cases[i];
        qsort(matrix->hardest_first, matrix->case_count, sizeof *matrix->hardest_first,
              hardest_first);
        if (!hardest || compare_rates(matrix->hardest_first[0], hardest) < 0)
            hardest = matrix->hardest_first[0];
    }
    return hardest;
}

static void add_pass_rate(struct buf *out, const struct case_rate *rate)
{
    markup(out, "<tr><td class=\"n\">%zu</td><td>", rate->number);
    page_add_path(out, rate->path);
    markup(out, "</td><td class=\"n extra\">%zu of %zu</td><td class=\"n\">%zu%%", rate->passed,
           rate->runs, 100 * rate->passed / rate->runs);
    page_add_meter(out, rate->passed, rate->runs);
    markup(out, "</td></tr>\n");
}

void matrices_add_pass_rates(struct buf *out, const struct matrices *matrices)
{
    size_t left_out = 0;
    markup(out, "<section id=\"cases\"><h2>Cases, the hardest first</h2>");
    page_start_table(out, "Pass rates", "#No.|Case|?#Programs|#Passed");
    for (const struct matrix *matrix = matrices->items; matrix != matrices->items + matrices->count;
         matrix++) {
        const size_t listed = MIN(matrix->case_count, MOST_LISTED / matrices->count);
        for (size_t i = 0; i < listed; i++)
            add_pass_rate(out, matrix->hardest_first[i]);
        left_out += matrix->case_count - listed;
    }
    page_end_table(out);
    if (left_out > 0)
        markup(out, "<p class=\"notice\">This page leaves out %s, the easiest.</p>",
               counted(left_out, "case").text);
    markup(out, "</section>\n");
}

/* Whether the case at INDEX is among the COUNT hardest. */
static bool has_a_column(const struct matrix *matrix, size_t index, size_t count)
{
    const struct case_rate *rate = &matrix->cases[index];
    return hardest_first(&rate, &matrix->hardest_first[count - 1]) <= 0;
}

/* The letter tells the verdict, and page.css colours the cell by its class. */
static void add_cell(struct buf *out, struct matrix_cell cell)
{
    if (cell.verdict == VERDICT_AC)
        markup(out, "<td>·</td>");
    else
        markup(out, "<td class=\"%s\">%.*s</td>",
               tone_class(verdict_tone(cell.verdict, cell.accepted)), 1,
               verdict_name(cell.verdict));
}

static void add_matrix(struct buf *out, const struct matrix *matrix, size_t columns)
{
    markup(out,
           "<div class=\"box\" role=\"region\" tabindex=\"0\" aria-label=\"Verdicts for %s\">"
           "<table class=\"matrix\"><thead><tr><th>Author</th><th class=\"n\">Passed</th>",
           matrix->solver);
    for (size_t i = 0; i < matrix->case_count; i++)
        if (has_a_column(matrix, i, columns))
            markup(out, "<th title=\"%s\">%zu</th>", matrix->cases[i].path, i + 1);
    markup(out, "</tr></thead><tbody>\n");
    for (const struct matrix_row *row = matrix->rows; row < matrix->rows + matrix->row_count;
         row++) {
        buf_add(out, buf_span(&row->start));
        for (size_t i = 0; i < matrix->case_count; i++)
            if (has_a_column(matrix, i, columns))
                add_cell(out, row->cells[i]);
        markup(out, "</tr>\n");
    }
    page_end_table(out);
}

static void add_key(struct buf *out)
{
    markup(out, "<p class=\"key\"><span><b>·</b> accepted</span>");
    for (enum verdict verdict = VERDICT_PE; verdict > VERDICT_CE; verdict--)
        markup(out, " <span><b>%.*s</b> %s</span>", 1, verdict_name(verdict),
               verdict_meaning(verdict));
    markup(out, "</p>\n");
}

void matrices_add_verdicts(struct buf *out, const struct matrices *matrices)
{
    markup(out, "<section id=\"verdicts\"><h2>Authors by cases</h2>");
    add_key(out);
    for (const struct matrix *matrix = matrices->items; matrix != matrices->items + matrices->count;
         matrix++) {
        const size_t room = MAX(1, MOST_CELLS / matrices->count / matrix->row_count);
        const size_t columns = MIN(matrix->case_count, MIN(room, MOST_COLUMNS));
        if (matrices->count > 1)
            markup(out, "<h3>%s</h3>", matrix->solver);
        if (columns < matrix->case_count)
            markup(out, "<p class=\"notice\">These are the %zu hardest of %s.</p>", columns,
                   counted(matrix->case_count, "case").text);
        add_matrix(out, matrix, columns);
    }
    markup(out, "</section>\n");
}

void matrices_free(struct matrices *matrices)
{
    for (struct matrix *matrix = matrices->items; matrix != matrices->items + matrices->count;
         matrix++) {
        for (size_t i = 0; i < matrix->case_count; i++)
            free(matrix->cases[i].path);
        for (size_t i = 0; i < matrix->row_count; i++) {
            buf_free(&matrix->rows[i].start);
            free(matrix->rows[i].cells);
        }
        free(matrix->rows);
        free(matrix->hardest_first);
        free(matrix->cases);
        free(matrix->solver);
    }
    free(matrices->items);
}
