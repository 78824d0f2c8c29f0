#include "base/drawing.h"

#include <stdio.h>
#include <stdlib.h>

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
