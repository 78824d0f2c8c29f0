/* Inventing the parts of a case: glyph sets, and cells that have a given property. */
#pragma once

#include "base/random.h"
#include "solvers/toggle/display.h"

enum glyph_family {
    FAMILY_DEFAULT,   /* the default table */
    FAMILY_SHUFFLED,  /* the same glyphs, for other digits */
    FAMILY_SCATTERED, /* random, with every light lit in some glyph and dark in another */
    FAMILY_CLUSTERED, /* each one toggle from another, so that there are many readings */
    FAMILY_STAR,      /* all within one toggle of the 8, for the most readings possible */
    FAMILIES,
};

struct inventor {
    struct random random;
    struct glyphs glyphs;
    unsigned toggles;
};

/* Sets the glyphs: a table that the user named, or else a set from FAMILY. */
void invent_glyphs(struct inventor *inventor, const struct rules *rules, enum glyph_family family);

/* Where a table has no cell with the property, these return the nearest readable thing. */

/* Some digit's glyph, with no fault or with some. */
struct glyph invent_faultless(struct inventor *inventor);
struct glyph invent_faulty(struct inventor *inventor);

/* A digit that can be read only by switching LIGHT to LIT. */
struct glyph invent_fault_at(struct inventor *inventor, unsigned light, bool lit);

/* A cell that can be read as 0 and, if possible, as something else, and is not a faultless 0. */
struct glyph invent_nearly_zero(struct inventor *inventor);

/* A cell that is one toggle too far from the nearest glyph. */
struct glyph invent_unreadable(struct inventor *inventor);

/* The cell with the most candidates, and then the highest. FIRST rules out a faultless 0. */
struct glyph invent_richest(struct inventor *inventor, bool first);
