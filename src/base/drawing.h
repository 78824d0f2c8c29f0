/*
 * Pictures of a case, as grids of cells that have a text and a role. A solver draws once; the
 * terminal (drawing_print) and the web pages each render the drawing in their own way.
 */
#pragma once

#include "base/style.h"

enum role {
    ROLE_PLAIN,  /* of a light: dark */
    ROLE_CHOSEN, /* of a light: lit */
};

struct cell {
    char text[16]; /* both in ASCII; lights drawn as strokes have "_", "|" or " " */
    char note[16];
    enum role role;
    bool faulty; /* the place to look at; among lights, it is red only if its grid is faulty */
};

struct grid {
    size_t number; /* shown above a grid of lights */
    char note[24]; /* shown below it, on a web page */
    bool faulty;
    struct cell *cells; /* in reading order */
};

enum figure_kind {
    FIGURE_BOXES,  /* cells hold text; rows and columns are numbered from 1 */
    FIGURE_LIGHTS, /* cells are small squares; the grids stand side by side */
};

/* Some grids of one size. */
struct figure {
    enum figure_kind kind;
    struct buf title;   /* may be empty */
    const char *legend; /* what a faulty cell is; may be NULL */
    unsigned rows;
    unsigned columns;
    struct grid *grids;
    size_t count;
};

/* Zeroed, it is empty. */
struct drawing {
    struct figure *figures;
    size_t count;
};

/* Adds a figure of COUNT blank grids. The pointer is valid until the next one is added. */
struct figure *drawing_add_figure(struct drawing *drawing, enum figure_kind kind, unsigned rows,
                                  unsigned columns, size_t count);

/* Makes the note of CELL "scratch 1", and on a second call "scratch 1,3". */
void cell_add_note(struct cell *cell, const char *noun, unsigned number);

/* Adds DRAWING as text that fits 80 columns, with an empty line after each figure. */
void drawing_print(const struct drawing *drawing, struct style style, struct buf *out);

void drawing_free(struct drawing *drawing);
