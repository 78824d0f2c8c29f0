/* Glyph tables: the lights that draw each digit. */
#pragma once

#include "tables/yaml.h"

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

/* Reads and checks the value of a table's `glyphs` key. */
bool glyphs_read(const struct node *map, struct glyphs *glyphs, struct diag *diag);

/* Finds the first digit, LATER, that is drawn just as an EARLIER one is. */
bool glyphs_find_twins(const struct glyphs *glyphs, unsigned *earlier, unsigned *later);

/* The number of lights in which A and B differ. */
unsigned glyph_distance(const struct glyph *a, const struct glyph *b);

static inline unsigned glyphs_lights(const struct glyphs *glyphs)
{
    return glyphs->width * glyphs->height;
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
