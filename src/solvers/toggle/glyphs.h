/* Glyph tables: the lights that draw each digit. */
#pragma once

#include "tables/table.h"

#include <assert.h>

enum {
    DIGITS = 10,
    GLYPH_MAX_SIDE = 16,
    GLYPH_MAX_LIGHTS = GLYPH_MAX_SIDE * GLYPH_MAX_SIDE,
    GLYPH_WORDS = GLYPH_MAX_LIGHTS / 64,
};

/* One bit for each light, numbered in reading order. Unused bits are 0. */
struct glyph {
    uint64_t bits[GLYPH_WORDS];
};

struct glyphs {
    unsigned width;
    unsigned height;
    struct glyph digits[DIGITS];
};

extern const struct table_type glyphs_type;

static inline const struct glyphs *glyphs_of(const struct table *table)
{
    assert(table->type == &glyphs_type);
    return table->values;
}

/* The digit whose glyph is most like CELL; of several, the lowest. */
unsigned glyphs_nearest(const struct glyphs *glyphs, const struct glyph *cell);

/* Finds the first digit, LATER, that is drawn just as an EARLIER one is. */
bool glyphs_find_duplicate(const struct glyphs *glyphs, unsigned *earlier, unsigned *later);

/* Whether GLYPHS could be those of seven segments, which leave the top corners dark. */
bool glyphs_have_segments(const struct glyphs *glyphs);

/* The number of lights in which A and B differ. */
unsigned glyph_distance(const struct glyph *a, const struct glyph *b);

static inline unsigned glyphs_lights(const struct glyphs *glyphs)
{
    return glyphs->width * glyphs->height;
}

static inline bool glyphs_are_3x3(const struct glyphs *glyphs)
{
    return glyphs->width == 3 && glyphs->height == 3;
}

static inline bool glyph_is_lit(const struct glyph *glyph, unsigned light)
{
    return glyph->bits[light / 64] >> light % 64 & 1;
}

static inline void glyph_toggle(struct glyph *glyph, unsigned light)
{
    glyph->bits[light / 64] ^= UINT64_C(1) << light % 64;
}

static inline bool glyph_equal(const struct glyph *a, const struct glyph *b)
{
    return a->bits[0] == b->bits[0] && memcmp(a->bits, b->bits, sizeof a->bits) == 0;
}
