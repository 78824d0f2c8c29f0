/*
 * Boxes become a table, which a screen reader can follow. A grid of lights becomes an SVG with one
 * unit for each light. A page can have a million lights, so adjacent equal lights are drawn as one
 * stroke, such as "M0 1h3", which the dash pattern in page.css cuts into squares.
 */
#include "report/html/picture.h"

#include "report/markup.h"

static void add_box(struct buf *out, const struct cell *cell)
{
    const char *const role = cell->role == ROLE_CHOSEN ? "on" : "";
    markup(out, "<td class=\"%s%s\">%s<small>%s</small></td>", role, cell->faulty ? " fault" : "",
           cell->text, cell->note);
}

static void add_boxes(struct buf *out, const struct figure *figure, const struct grid *grid)
{
    markup(out, "<table class=\"boxes\"><tr><th></th>");
    for (unsigned column = 0; column < figure->columns; column++)
        markup(out, "<th>%u</th>", column + 1);
    for (unsigned row = 0; row < figure->rows; row++) {
        markup(out, "</tr><tr><th>%u</th>", row + 1);
        for (unsigned column = 0; column < figure->columns; column++)
            add_box(out, &grid->cells[row * figure->columns + column]);
    }
    markup(out, "</tr></table>");
}

static void add_runs(struct buf *out, const struct figure *figure, const struct grid *grid,
                     enum role role)
{
    markup(out, role == ROLE_CHOSEN ? "<path class=\"on\" d=\"" : "<path d=\"");
    for (unsigned row = 0; row < figure->rows; row++) {
        const struct cell *cells = &grid->cells[row * figure->columns];
        for (unsigned start = 0, end = 0; start < figure->columns; start = ++end) {
            while (end < figure->columns && cells[end].role == role)
                end++;
            if (end > start)
                markup(out, "M%u %uh%u", start, row, end - start);
        }
    }
    markup(out, "\"/>");
}

static void add_squares(struct buf *out, const struct figure *figure, const struct grid *grid)
{
    markup(out, "<svg viewBox=\"-.1 -.5 %u %u\">", figure->columns, figure->rows);
    add_runs(out, figure, grid, ROLE_PLAIN);
    add_runs(out, figure, grid, ROLE_CHOSEN);
    for (unsigned i = 0; i < figure->rows * figure->columns; i++)
        if (grid->cells[i].faulty)
            markup(out, "<circle cx=\"%u.4\" cy=\"%u\" r=\".56\"/>", i % figure->columns,
                   i / figure->columns);
    markup(out, "</svg>");
}

/* Draws CELL as its character would look in text, with its baseline at X, Y. */
static void add_stroke(struct buf *out, const struct cell *cell, unsigned x, unsigned y)
{
    const bool lit = cell->role == ROLE_CHOSEN;
    const char *class = lit ? "on" : "";
    if (cell->text[0] == '_')
        markup(out, "<path class=\"%s\" d=\"M%u %uh10\"/>", class, x - 5, y);
    else if (cell->text[0] == '|')
        markup(out, "<path class=\"%s\" d=\"M%u %um0-4v-10\"/>", class, x, y);
    else if (lit)
        markup(out, "<path class=\"on\" d=\"M%u %uh0\"/>", x, y);
    if (cell->faulty)
        markup(out, "<circle cx=\"%u\" cy=\"%u\" r=\"7\"/>", x, cell->text[0] == '|' ? y - 9 : y);
}

static void add_strokes(struct buf *out, const struct figure *figure, const struct grid *grid)
{
    enum { ACROSS = 9, DOWN = 18, MARGIN = 6 };
    markup(out, "<svg class=\"strokes\" viewBox=\"0 0 %u %u\">",
           (figure->columns - 1) * ACROSS + 2 * MARGIN, (figure->rows - 1) * DOWN + 2 * MARGIN);
    for (unsigned i = 0; i < figure->rows * figure->columns; i++)
        add_stroke(out, &grid->cells[i], MARGIN + i % figure->columns * ACROSS,
                   MARGIN + i / figure->columns * DOWN);
    markup(out, "</svg>");
}

static void add_lights(struct buf *out, const struct figure *figure, const struct grid *grid)
{
    markup(out, grid->faulty ? "<b class=\"fault\">" : "<b>");
    (grid->cells[0].text[0] ? add_strokes : add_squares)(out, figure, grid);
    markup(out, grid->note[0] ? "%zu<i>%s</i></b>" : "%zu</b>", grid->number, grid->note);
}

static bool has_marks(const struct figure *figure)
{
    for (size_t i = 0; i < figure->count; i++)
        for (unsigned cell = 0; cell < figure->rows * figure->columns; cell++)
            if (figure->grids[i].cells[cell].faulty)
                return true;
    return false;
}

static void add_figure(struct buf *out, const struct figure *figure)
{
    markup(out, "<figure>");
    if (figure->title.len > 0)
        markup(out, "<figcaption>%s</figcaption>", buf_string(&figure->title));
    if (figure->kind == FIGURE_LIGHTS)
        markup(out, "<div class=\"lights\" role=\"img\" aria-label=\"%s\" style=\"--columns:%u\">",
               buf_string(&figure->title), figure->columns);
    else
        markup(out, "<div>");
    for (size_t i = 0; i < figure->count; i++)
        (figure->kind == FIGURE_LIGHTS ? add_lights : add_boxes)(out, figure, &figure->grids[i]);
    markup(out, "</div>");
    if (figure->legend && has_marks(figure))
        markup(out, "<p class=\"legend\">%s</p>", figure->legend);
    markup(out, "</figure>");
}

void picture_add(struct buf *out, const struct drawing *drawing)
{
    for (size_t i = 0; i < drawing->count; i++)
        add_figure(out, &drawing->figures[i]);
}
