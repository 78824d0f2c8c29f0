/* A display, and the digits that each of its positions can be read as. */
#pragma once

#include "solvers/solver.h"
#include "solvers/toggle/glyphs.h"

enum {
    STATEMENT_SIDE = 3,    /* of a glyph in a case's own rows */
    STATEMENT_LENGTH = 50, /* the most digits that the statement allows */
    MAX_LENGTH = 1000000,
};

#define UNREADABLE_WORD "Invalid"

/* One bit for each digit. */
typedef uint16_t digit_set;

struct display {
    struct puzzle puzzle;
    struct glyphs glyphs;  /* the ones that apply */
    struct glyphs written; /* the case's own rows, which a named table replaces; else the same */
    unsigned toggles;
    size_t length;
    digit_set *candidates; /* for each position */
    struct glyph cells[];
};

/* A display of LENGTH dark cells. Light them, then call display_read. */
struct display *display_new(const struct glyphs *glyphs, unsigned toggles, size_t length,
                            const char *table);

static inline const struct display *as_display(const struct puzzle *puzzle)
{
    return (const struct display *)puzzle;
}

/* The digits whose glyphs differ from CELL in at most TOGGLES lights. */
digit_set candidates_for(const struct glyphs *glyphs, const struct glyph *cell, unsigned toggles);

/* Works out the candidates of every position. */
void display_read(struct display *display);

/* The first position with no candidate; the length if there is none. */
size_t display_first_unreadable(const struct display *display);

static inline bool display_is_unreadable(const struct display *display)
{
    return display_first_unreadable(display) < display->length;
}

unsigned digit_set_count(digit_set set);
unsigned digit_set_sum(digit_set set);
