#include "base/drawing.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

struct figure *drawing_add_figure(struct drawing *drawing, enum figure_kind kind, unsigned rows,
                                  unsigned columns, size_t count)
{
    drawing->figures = array_grow(drawing->figures, drawing->count, sizeof *drawing->figures);
    struct figure *figure = &drawing->figures[drawing->count++];
    *figure = (struct figure){.kind = kind, .rows = rows, .columns = columns, .count = count};
    figure->grids = xcalloc(count, sizeof *figure->grids);
    for (size_t i = 0; i < count; i++)
        figure->grids[i].cells = xcalloc((size_t)rows * columns, sizeof(struct cell));
    return figure;
}

void cell_add_note(struct cell *cell, const char *noun, unsigned number)
{
    const size_t used = strlen(cell->note);
    if (used == 0)
        snprintf(cell->note, sizeof cell->note, "%s %u", noun, number);
    else
        snprintf(cell->note + used, sizeof cell->note - used, ",%u", number);
}

void drawing_free(struct drawing *drawing)
{
    for (size_t i = 0; i < drawing->count; i++) {
        struct figure *figure = &drawing->figures[i];
        for (size_t j = 0; j < figure->count; j++)
            free(figure->grids[j].cells);
        free(figure->grids);
        buf_free(&figure->title);
    }
    free(drawing->figures);
    *drawing = (struct drawing){0};
}

/* Drawings as text for a terminal. */

enum { BOX_WIDTH = 13, GAP = 2 };

static void print_rule(const struct figure *figure, unsigned row, struct style style,
                       struct buf *out)
{
    static const char *const joints[3][3] = {{"┌", "┬", "┐"}, {"├", "┼", "┤"}, {"└", "┴", "┘"}};
    const char *const *line = joints[(row > 0) + (row == figure->rows)];
    buf_add_string(out, "    ");
    for (unsigned column = 0; column <= figure->columns; column++) {
        const bool last = column == figure->columns;
        buf_add_string(out, style.unicode ? line[(column > 0) + last] : "+");
        if (!last)
            buf_repeat(out, style.unicode ? "─" : "-", BOX_WIDTH);
    }
    buf_add_char(out, '\n');
}

static void print_texts(const struct cell *row, unsigned columns, bool notes, struct style style,
                        struct buf *out)
{
    const char *wall = style.unicode ? "│" : "|";
    for (const struct cell *cell = row; cell < row + columns; cell++) {
        const char *text = notes ? cell->note : cell->text;
        const int left = MAX(0, BOX_WIDTH - (int)strlen(text)) / 2;
        const enum tint tint = cell->role == ROLE_CHOSEN ? TINT_GOOD : TINT_NONE;
        buf_add_string(out, wall);
        style_printf(style, cell->faulty ? TINT_BAD : tint, out, "%*s%-*s", left, "",
                     BOX_WIDTH - left, text);
    }
    buf_printf(out, "%s\n", wall);
}

static void print_boxes(const struct figure *figure, const struct cell *cells, struct style style,
                        struct buf *out)
{
    for (unsigned column = 0; column < figure->columns; column++)
        buf_printf(out, "%*u", column == 0 ? BOX_WIDTH - 1 : BOX_WIDTH + 1, column + 1);
    buf_add_char(out, '\n');
    for (unsigned row = 0; row < figure->rows; row++, cells += figure->columns) {
        print_rule(figure, row, style, out);
        buf_printf(out, "%3u ", row + 1);
        print_texts(cells, figure->columns, false, style, out);
        buf_add_string(out, "    ");
        print_texts(cells, figure->columns, true, style, out);
    }
    print_rule(figure, figure->rows, style, out);
    buf_add_char(out, '\n');
}

static enum tint light_tint(const struct grid *grid, const struct cell *cell)
{
    if (cell->faulty)
        return grid->faulty ? TINT_BAD : TINT_STRONG;
    return cell->role == ROLE_CHOSEN ? TINT_NOTE : TINT_FAINT;
}

/* Two block characters make a light that is about square. */
static void print_light(const struct grid *grid, unsigned light, struct style style,
                        struct buf *out)
{
    const struct cell *cell = &grid->cells[light];
    const enum tint tint = light_tint(grid, cell);
    if (cell->role == ROLE_CHOSEN)
        style_printf(style, tint, out, "%s", style.unicode ? "██" : "#");
    else
        style_printf(style, tint, out, "%s", style.unicode ? "· " : ".");
}

static size_t lights_width(const struct figure *figure, struct style style)
{
    return (size_t)figure->columns * (style.unicode ? 2 : 1) + GAP;
}

/* Prints the grids from START up to END side by side. */
static void print_band(const struct figure *figure, size_t start, size_t end, struct style style,
                       struct buf *out)
{
    buf_repeat(out, " ", GAP);
    for (size_t i = start; i < end; i++)
        buf_printf(out, "%-*zu", (int)lights_width(figure, style), figure->grids[i].number);
    style_end_line(out);
    for (unsigned row = 0; row < figure->rows; row++) {
        for (size_t i = start; i < end; i++) {
            buf_repeat(out, " ", GAP);
            for (unsigned column = 0; column < figure->columns; column++)
                print_light(&figure->grids[i], row * figure->columns + column, style, out);
        }
        style_end_line(out);
    }
    buf_add_char(out, '\n');
}

static void print_lights(const struct figure *figure, struct style style, struct buf *out)
{
    /* Bands of fives are easy to count along. */
    const size_t fit = MAX(1, PAGE_WIDTH / lights_width(figure, style));
    const size_t band = fit > 5 ? fit - fit % 5 : fit;
    for (size_t start = 0; start < figure->count; start += band)
        print_band(figure, start, MIN(figure->count, start + band), style, out);
}

void drawing_print(const struct drawing *drawing, struct style style, struct buf *out)
{
    for (size_t i = 0; i < drawing->count; i++) {
        const struct figure *figure = &drawing->figures[i];
        if (figure->title.len > 0)
            buf_printf(out, "%s:\n\n", buf_string(&figure->title));
        if (figure->kind == FIGURE_LIGHTS)
            print_lights(figure, style, out);
        else
            for (size_t j = 0; j < figure->count; j++)
                print_boxes(figure, figure->grids[j].cells, style, out);
    }
}
