#include "solvers/toggle/invent.h"

#include <sys/param.h>

enum { STATEMENT_LIGHTS = STATEMENT_SIDE * STATEMENT_SIDE, TRIES = 2000 };

static void draw_family(struct inventor *inventor, enum glyph_family family)
{
    struct random *random = &inventor->random;
    struct glyph *digits = inventor->glyphs.digits;
    unsigned lights[STATEMENT_LIGHTS];
    unsigned order[DIGITS];
    random_order(random, lights, STATEMENT_LIGHTS);
    random_order(random, order, DIGITS);
    const struct glyph centre = {{random_below(random, 1U << STATEMENT_LIGHTS)}};
    for (unsigned i = 0; i < DIGITS; i++) {
        if (family == FAMILY_SCATTERED) {
            digits[i] = (struct glyph){{random_below(random, 1U << STATEMENT_LIGHTS)}};
        } else if (family == FAMILY_CLUSTERED) {
            digits[order[i]] = i > 0 ? digits[order[random_below(random, i)]] : centre;
            glyph_toggle(&digits[order[i]], random_below(random, STATEMENT_LIGHTS));
        } else {
            digits[i] = centre;
            if (i != 8)
                glyph_toggle(&digits[i], lights[MIN(i, STATEMENT_LIGHTS - 1)]);
        }
    }
}

static bool suits_family(const struct glyphs *glyphs, enum glyph_family family)
{
    uint64_t varying = 0;
    for (unsigned digit = 1; digit < DIGITS; digit++)
        varying |= glyphs->digits[digit].bits[0] ^ glyphs->digits[0].bits[0];
    unsigned earlier = 0;
    unsigned later = 0;
    return !glyphs_find_twins(glyphs, &earlier, &later) &&
           (family != FAMILY_SCATTERED || varying == (1U << STATEMENT_LIGHTS) - 1);
}

void invent_glyphs(struct inventor *inventor, const struct rules *rules, enum glyph_family family)
{
    const struct glyphs *table = glyphs_of(rules->table);
    inventor->glyphs = *table;
    if (rules->table_named || family == FAMILY_DEFAULT)
        return;
    if (family == FAMILY_SHUFFLED) {
        unsigned order[DIGITS];
        random_order(&inventor->random, order, DIGITS);
        for (size_t digit = 0; digit < DIGITS; digit++)
            inventor->glyphs.digits[digit] = table->digits[order[digit]];
        return;
    }
    do
        draw_family(inventor, family);
    while (!suits_family(&inventor->glyphs, family));
}

/* Toggles COUNT different lights of CELL, or all that there are, but never SPARED. */
static struct glyph damage(struct inventor *inventor, struct glyph cell, unsigned count,
                           unsigned spared)
{
    const unsigned lights = glyphs_lights(&inventor->glyphs);
    unsigned order[GLYPH_MAX_LIGHTS];
    random_order(&inventor->random, order, lights);
    for (unsigned i = 0; i < lights && count > 0; i++) {
        if (order[i] != spared) {
            glyph_toggle(&cell, order[i]);
            count--;
        }
    }
    return cell;
}

/* CELL with as many faults as can be put right, or fewer, but at least one if that can. */
static struct glyph with_faults(struct inventor *inventor, struct glyph cell)
{
    const unsigned count = 1 + random_below(&inventor->random, inventor->toggles);
    return damage(inventor, cell, MIN(count, inventor->toggles), GLYPH_MAX_LIGHTS);
}

static digit_set readings_of(const struct inventor *inventor, const struct glyph *cell)
{
    return candidates_for(&inventor->glyphs, cell, inventor->toggles);
}

static bool is_faultless_zero(const struct inventor *inventor, const struct glyph *cell)
{
    return glyph_equal(cell, &inventor->glyphs.digits[0]);
}

struct glyph invent_faultless(struct inventor *inventor)
{
    return inventor->glyphs.digits[random_below(&inventor->random, DIGITS)];
}

struct glyph invent_faulty(struct inventor *inventor)
{
    return with_faults(inventor, invent_faultless(inventor));
}

struct glyph invent_fault_at(struct inventor *inventor, unsigned light, bool lit)
{
    unsigned order[DIGITS];
    random_order(&inventor->random, order, DIGITS);
    for (size_t i = 0; i < DIGITS && inventor->toggles > 0; i++) {
        struct glyph cell = inventor->glyphs.digits[order[i]];
        if (glyph_is_lit(&cell, light) == lit) {
            glyph_toggle(&cell, light);
            return damage(inventor, cell, inventor->toggles - 1, light);
        }
    }
    return invent_faultless(inventor);
}

struct glyph invent_nearly_zero(struct inventor *inventor)
{
    struct glyph cell = inventor->glyphs.digits[1];
    for (unsigned i = 0; i < TRIES && inventor->toggles > 0; i++) {
        cell = with_faults(inventor, inventor->glyphs.digits[0]);
        if (digit_set_count(readings_of(inventor, &cell)) > 1)
            break;
    }
    return cell;
}

struct glyph invent_unreadable(struct inventor *inventor)
{
    for (unsigned i = 0; i < TRIES; i++) {
        const struct glyph cell =
            damage(inventor, invent_faultless(inventor), inventor->toggles + 1, GLYPH_MAX_LIGHTS);
        if (readings_of(inventor, &cell) == 0)
            return cell;
    }
    return inventor->glyphs.digits[1];
}

struct glyph invent_richest(struct inventor *inventor, bool first)
{
    /* Every glyph and every single fault, which is all for one toggle; then random faults. */
    const unsigned lights = glyphs_lights(&inventor->glyphs);
    const unsigned systematic = DIGITS * (lights + 1);
    struct glyph richest = inventor->glyphs.digits[1];
    unsigned most = 0;
    for (unsigned i = 0; i < systematic + TRIES; i++) {
        struct glyph cell =
            i < systematic ? inventor->glyphs.digits[i % DIGITS] : invent_faulty(inventor);
        if (i / DIGITS < lights)
            glyph_toggle(&cell, i / DIGITS);
        const digit_set set = readings_of(inventor, &cell);
        /* A candidate multiplies all the positions before it, and the first has none. */
        const unsigned wealth = 2 * digit_set_sum(set) + (first ? 1 : 100) * digit_set_count(set);
        if (wealth > most && !(first && is_faultless_zero(inventor, &cell))) {
            most = wealth;
            richest = cell;
        }
    }
    return richest;
}
