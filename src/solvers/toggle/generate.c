/*
 * Generating displays. The first half makes glyph sets, and cells that have a given property. The
 * second half has a recipe for each case of the suite; cases after those are random.
 */
#include "base/random.h"
#include "solvers/toggle/display.h"
#include "solvers/toggle/toggle.h"

#include <sys/param.h>

enum glyph_family {
    FAMILY_DEFAULT,   /* the default table */
    FAMILY_SHUFFLED,  /* the same glyphs, for other digits */
    FAMILY_SCATTERED, /* random, with every light lit in some glyph and dark in another */
    FAMILY_CLUSTERED, /* each one toggle from another, so that there are many readings */
    FAMILY_STAR,      /* all within one toggle of the 8, for the most readings possible */
    FAMILIES,
};

struct generator {
    struct random random;
    struct glyphs glyphs;
    unsigned toggles;
};

/* If a table has no cell with the wanted property, a readable cell is used instead. */

enum { STATEMENT_LIGHTS = STATEMENT_SIDE * STATEMENT_SIDE, MAX_ATTEMPTS = 2000 };

static void draw_family(struct generator *generator, enum glyph_family family)
{
    struct random *random = &generator->random;
    struct glyph *digits = generator->glyphs.digits;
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
    return !glyphs_find_duplicate(glyphs, &earlier, &later) &&
           (family != FAMILY_SCATTERED || varying == (1U << STATEMENT_LIGHTS) - 1);
}

/* Sets the glyphs: a table that the user named, or else a set from FAMILY. */
static void make_glyphs(struct generator *generator, const struct rules *rules,
                        enum glyph_family family)
{
    const struct glyphs *table = glyphs_of(rules->table);
    generator->glyphs = *table;
    if (rules->table_named || family == FAMILY_DEFAULT)
        return;
    if (family == FAMILY_SHUFFLED) {
        unsigned order[DIGITS];
        random_order(&generator->random, order, DIGITS);
        for (size_t digit = 0; digit < DIGITS; digit++)
            generator->glyphs.digits[digit] = table->digits[order[digit]];
        return;
    }
    do
        draw_family(generator, family);
    while (!suits_family(&generator->glyphs, family));
}

/* Toggles COUNT different lights of CELL, or all of them, but never the light SPARED. */
static struct glyph damage(struct generator *generator, struct glyph cell, unsigned count,
                           unsigned spared)
{
    const unsigned lights = glyphs_lights(&generator->glyphs);
    unsigned order[GLYPH_MAX_LIGHTS];
    random_order(&generator->random, order, lights);
    for (unsigned i = 0; i < lights && count > 0; i++) {
        if (order[i] != spared) {
            glyph_toggle(&cell, order[i]);
            count--;
        }
    }
    return cell;
}

/* Returns CELL with from one fault to as many as there are toggles. With no toggles it has none. */
static struct glyph with_faults(struct generator *generator, struct glyph cell)
{
    const unsigned count = 1 + random_below(&generator->random, generator->toggles);
    return damage(generator, cell, MIN(count, generator->toggles), GLYPH_MAX_LIGHTS);
}

static digit_set readings_of(const struct generator *generator, const struct glyph *cell)
{
    return candidates_for(&generator->glyphs, cell, generator->toggles);
}

static bool is_faultless_zero(const struct generator *generator, const struct glyph *cell)
{
    return glyph_equal(cell, &generator->glyphs.digits[0]);
}

/* Returns the glyph of a random digit. */
static struct glyph make_faultless(struct generator *generator)
{
    return generator->glyphs.digits[random_below(&generator->random, DIGITS)];
}

static struct glyph make_faulty(struct generator *generator)
{
    return with_faults(generator, make_faultless(generator));
}

/* A digit that can be read only by switching LIGHT to LIT. */
static struct glyph make_fault_at(struct generator *generator, unsigned light, bool lit)
{
    unsigned order[DIGITS];
    random_order(&generator->random, order, DIGITS);
    for (size_t i = 0; i < DIGITS && generator->toggles > 0; i++) {
        struct glyph cell = generator->glyphs.digits[order[i]];
        if (glyph_is_lit(&cell, light) == lit) {
            glyph_toggle(&cell, light);
            return damage(generator, cell, generator->toggles - 1, light);
        }
    }
    return make_faultless(generator);
}

/* A cell that can be read as 0 and, if possible, as something else, and is not a faultless 0. */
static struct glyph make_nearly_zero(struct generator *generator)
{
    struct glyph cell = generator->glyphs.digits[1];
    for (unsigned i = 0; i < MAX_ATTEMPTS && generator->toggles > 0; i++) {
        cell = with_faults(generator, generator->glyphs.digits[0]);
        if (digit_set_count(readings_of(generator, &cell)) > 1)
            break;
    }
    return cell;
}

/* A cell that is one toggle too far from the nearest glyph. */
static struct glyph make_unreadable(struct generator *generator)
{
    for (unsigned i = 0; i < MAX_ATTEMPTS; i++) {
        const struct glyph cell =
            damage(generator, make_faultless(generator), generator->toggles + 1, GLYPH_MAX_LIGHTS);
        if (readings_of(generator, &cell) == 0)
            return cell;
    }
    return generator->glyphs.digits[1];
}

/*
 * Returns the cell with the most and highest candidates. If it is FIRST, it is not a faultless 0.
 */
static struct glyph make_most_ambiguous(struct generator *generator, bool first)
{
    /*
     * Try every glyph and every single fault, which is exhaustive for one toggle; then random
     * faults.
     */
    const unsigned lights = glyphs_lights(&generator->glyphs);
    const unsigned systematic = DIGITS * (lights + 1);
    struct glyph best = generator->glyphs.digits[1];
    unsigned most = 0;
    for (unsigned i = 0; i < systematic + MAX_ATTEMPTS; i++) {
        struct glyph cell =
            i < systematic ? generator->glyphs.digits[i % DIGITS] : make_faulty(generator);
        if (i / DIGITS < lights)
            glyph_toggle(&cell, i / DIGITS);
        const digit_set set = readings_of(generator, &cell);
        /*
         * The number of candidates multiplies the earlier positions, so it matters less in the
         * first.
         */
        const unsigned score = 2 * digit_set_sum(set) + (first ? 1 : 100) * digit_set_count(set);
        if (score > most && !(first && is_faultless_zero(generator, &cell))) {
            most = score;
            best = cell;
        }
    }
    return best;
}

/* The recipes */

enum aim {
    FAULTLESS,
    FAULTY,
    MIXED,
    LEADING_ZERO,
    LIGHTS,     /* each light in group ARGUMENT is switched both on and off */
    UNREADABLE, /* at position ARGUMENT */
    BITS,       /* an odd sum, whose highest bit is ARGUMENT */
    LARGEST,
};

enum { LIGHT_GROUPS = 11 }; /* enough that even the largest glyph fits in a legal display */

static const struct recipe {
    enum aim aim;
    enum glyph_family family;
    unsigned length; /* 0 where the aim decides */
    unsigned argument;
} suite[] = {
    {FAULTLESS, FAMILY_SCATTERED, 1, 0},
    {FAULTY, FAMILY_DEFAULT, 1, 0},
    {FAULTLESS, FAMILY_DEFAULT, 2, 0},
    {FAULTY, FAMILY_SHUFFLED, 3, 0},
    {LARGEST, FAMILY_CLUSTERED, 4, 0},
    {LEADING_ZERO, FAMILY_DEFAULT, 2, 0},
    {LEADING_ZERO, FAMILY_CLUSTERED, 5, 0},
    {LIGHTS, FAMILY_SCATTERED, 0, 0},
    {LIGHTS, FAMILY_SCATTERED, 0, 1},
    {LIGHTS, FAMILY_SCATTERED, 0, 2},
    {LIGHTS, FAMILY_SCATTERED, 0, 3},
    {LIGHTS, FAMILY_SCATTERED, 0, 4},
    {LIGHTS, FAMILY_SCATTERED, 0, 5},
    {LIGHTS, FAMILY_SCATTERED, 0, 6},
    {LIGHTS, FAMILY_SCATTERED, 0, 7},
    {LIGHTS, FAMILY_SCATTERED, 0, 8},
    {LIGHTS, FAMILY_SCATTERED, 0, 9},
    {LIGHTS, FAMILY_SCATTERED, 0, 10},
    {UNREADABLE, FAMILY_DEFAULT, 1, 0},
    {UNREADABLE, FAMILY_CLUSTERED, 6, 0},
    {UNREADABLE, FAMILY_CLUSTERED, 7, 3},
    {UNREADABLE, FAMILY_SHUFFLED, 4, 3},
    {BITS, FAMILY_SCATTERED, 0, 24},
    {BITS, FAMILY_SCATTERED, 0, 31},
    {BITS, FAMILY_SCATTERED, 0, 32},
    {BITS, FAMILY_SCATTERED, 0, 53},
    {BITS, FAMILY_SCATTERED, 0, 63},
    {BITS, FAMILY_SCATTERED, 0, 64},
    {BITS, FAMILY_SCATTERED, 0, 127},
    {BITS, FAMILY_SCATTERED, 0, 128},
    {MIXED, FAMILY_SHUFFLED, 20, 0},
    {MIXED, FAMILY_CLUSTERED, 35, 0},
    {FAULTY, FAMILY_SCATTERED, STATEMENT_LENGTH, 0},
    {MIXED, FAMILY_DEFAULT, STATEMENT_LENGTH, 0},
    {UNREADABLE, FAMILY_STAR, STATEMENT_LENGTH, STATEMENT_LENGTH - 1},
    {LARGEST, FAMILY_STAR, STATEMENT_LENGTH, 0},
};

_Static_assert(COUNT_OF(suite) == TOGGLE_SUITE_SIZE, "every case of the suite has a recipe");

struct draft {
    struct glyph cells[STATEMENT_LENGTH];
    unsigned length;
};

/* Adds a readable cell. The first is never a 0, so that the number does not start with one. */
static void add_cell(struct generator *generator, enum aim aim, struct draft *draft)
{
    struct glyph *cell = &draft->cells[draft->length++];
    do {
        const bool faulty =
            aim == FAULTY || (aim != FAULTLESS && random_below(&generator->random, 2));
        *cell = faulty ? make_faulty(generator) : make_faultless(generator);
    } while (draft->length == 1 &&
             (glyph_equal(cell, &generator->glyphs.digits[0]) ||
              candidates_for(&generator->glyphs, cell, generator->toggles) <= 1));
}

static void add_light_faults(struct generator *generator, unsigned group, struct draft *draft)
{
    const unsigned lights = glyphs_lights(&generator->glyphs);
    add_cell(generator, FAULTLESS, draft);
    for (unsigned light = group % lights; light < lights; light += LIGHT_GROUPS) {
        draft->cells[draft->length++] = make_fault_at(generator, light, true);
        draft->cells[draft->length++] = make_fault_at(generator, light, false);
    }
}

/* Adds cells until the sum reaches bit TOP. Returns whether it is odd and has no higher bit. */
static bool grow_to_bit(struct generator *generator, unsigned top, struct draft *draft)
{
    enum { TRIES = 20 };
    digit_set candidates[STATEMENT_LENGTH];
    mpz_t sum;
    mpz_init(sum);
    while (mpz_sizeinbase(sum, 2) <= top && draft->length < STATEMENT_LENGTH) {
        const unsigned last = draft->length;
        /* An even number of candidates anywhere tends to make the sum even. */
        for (unsigned i = 0; i < TRIES && (i == 0 || digit_set_count(candidates[last]) % 2 == 0);
             i++) {
            draft->length = last;
            add_cell(generator, MIXED, draft);
            candidates[last] =
                candidates_for(&generator->glyphs, &draft->cells[last], generator->toggles);
        }
        readings_sum(candidates, draft->length, sum);
    }
    const bool hit = mpz_sizeinbase(sum, 2) == top + 1 && mpz_odd_p(sum);
    mpz_clear(sum);
    return hit;
}

static void follow_recipe(const struct recipe *recipe, struct generator *generator,
                          struct draft *draft)
{
    enum { TRIES = 500 };
    while (draft->length < recipe->length)
        add_cell(generator, recipe->aim, draft);
    if (recipe->aim == LEADING_ZERO) {
        draft->cells[0] = make_nearly_zero(generator);
        draft->cells[1] =
            generator->glyphs.digits[1 + random_below(&generator->random, DIGITS - 1)];
    } else if (recipe->aim == LIGHTS) {
        add_light_faults(generator, recipe->argument, draft);
    } else if (recipe->aim == UNREADABLE) {
        draft->cells[recipe->argument] = make_unreadable(generator);
    } else if (recipe->aim == BITS) {
        for (unsigned i = 1; !grow_to_bit(generator, recipe->argument, draft) && i < TRIES; i++)
            draft->length = 0;
    } else if (recipe->aim == LARGEST) {
        const struct glyph best = make_most_ambiguous(generator, false);
        draft->cells[0] = make_most_ambiguous(generator, true);
        for (unsigned i = 1; i < draft->length; i++)
            draft->cells[i] = best;
    }
}

static struct recipe random_recipe(struct random *random)
{
    struct recipe recipe = {.aim = random_below(random, 10) == 0 ? UNREADABLE : MIXED};
    recipe.family = random_below(random, FAMILIES);
    recipe.length = 1 + random_below(random, STATEMENT_LENGTH);
    recipe.argument = random_below(random, recipe.length);
    return recipe;
}

struct puzzle *toggle_generate(const struct rules *rules, uint64_t seed, uint64_t index)
{
    struct generator generator = {.random = random_stream(seed, index), .toggles = rules->option};
    const struct recipe recipe =
        index < COUNT_OF(suite) ? suite[index] : random_recipe(&generator.random);
    struct draft draft = {.length = 0};
    make_glyphs(&generator, rules, recipe.family);
    follow_recipe(&recipe, &generator, &draft);

    struct display *display =
        display_new(&generator.glyphs, rules->option, draft.length, rules->table->name);
    memcpy(display->cells, draft.cells, draft.length * sizeof *draft.cells);
    display_read(display);
    return &display->puzzle;
}
