/* A display, and the digits that each of its positions can be read as. */
#pragma once

#include "solvers/solver.h"
#include "solvers/toggle/glyphs.h"

#include <gmp.h>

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
    struct glyphs glyphs; /* the ones that apply */
    struct glyphs
        written; /* the case's own glyph rows, which differ only if a named table replaces them */
    unsigned toggles;
    size_t length;
    digit_set *candidates; /* for each position */
    struct glyph cells[];
};

/* Returns a display of LENGTH dark cells. Set their lights, and then call display_read. */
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

/* Warns if DISPLAY is too long for the statement or starts with 0. */
void display_check_statement(struct display *display);

/* The first position with no candidate; the length if there is none. */
size_t display_first_unreadable(const struct display *display);

static inline bool display_is_unreadable(const struct display *display)
{
    return display_first_unreadable(display) < display->length;
}

unsigned digit_set_count(digit_set set);
unsigned digit_set_sum(digit_set set);

/* A reading is a number made of one candidate from each position. These count and add them. */

/* CANDIDATES has a set for each of LENGTH positions. Both results are 0 if one is empty. */
void readings_count(const digit_set *candidates, size_t length, mpz_t count);
void readings_sum(const digit_set *candidates, size_t length, mpz_t sum);

/* Adds the line of output for these candidates: the sum, or "Invalid". */
void readings_add_answer(const digit_set *candidates, size_t length, struct buf *out);

/* Adds "12 readings", or "about 1.2 x 10^50 readings" for a very large count. */
void readings_describe_count(const digit_set *candidates, size_t length, struct buf *out);

/* Adds NUMBER in decimal. */
void add_big_number(const mpz_t number, struct buf *out);
