/* Making displays: a suite with a recipe for each case, and random ones after it. */
#include "solvers/toggle/toggle.h"

#include "solvers/toggle/invent.h"
#include "solvers/toggle/readings.h"

enum aim {
    FAULTLESS,
    FAULTY,
    MIXED,
    LEADING_ZERO,
    LIGHTS,     /* the ARGUMENT-th share of the lights, each switched both on and off */
    UNREADABLE, /* at position ARGUMENT */
    BITS,       /* an odd sum, whose highest bit is ARGUMENT */
    LARGEST,
};

enum { LIGHT_SHARES = 11 }; /* enough for the largest glyph in legal displays */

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
static void add_cell(struct inventor *inventor, enum aim aim, struct draft *draft)
{
    struct glyph *cell = &draft->cells[draft->length++];
    do {
        const bool faulty =
            aim == FAULTY || (aim != FAULTLESS && random_below(&inventor->random, 2));
        *cell = faulty ? invent_faulty(inventor) : invent_faultless(inventor);
    } while (draft->length == 1 &&
             (glyph_equal(cell, &inventor->glyphs.digits[0]) ||
              candidates_for(&inventor->glyphs, cell, inventor->toggles) <= 1));
}

static void add_light_faults(struct inventor *inventor, unsigned share, struct draft *draft)
{
    const unsigned lights = glyphs_lights(&inventor->glyphs);
    add_cell(inventor, FAULTLESS, draft);
    for (unsigned light = share % lights; light < lights; light += LIGHT_SHARES) {
        draft->cells[draft->length++] = invent_fault_at(inventor, light, true);
        draft->cells[draft->length++] = invent_fault_at(inventor, light, false);
    }
}

/* Adds cells until the sum reaches bit TOP, and says whether it is odd and goes no higher. */
static bool grow_to_bit(struct inventor *inventor, unsigned top, struct draft *draft)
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
            add_cell(inventor, MIXED, draft);
            candidates[last] =
                candidates_for(&inventor->glyphs, &draft->cells[last], inventor->toggles);
        }
        readings_sum(candidates, draft->length, sum);
    }
    const bool hit = mpz_sizeinbase(sum, 2) == top + 1 && mpz_odd_p(sum);
    mpz_clear(sum);
    return hit;
}

static void follow(const struct recipe *recipe, struct inventor *inventor, struct draft *draft)
{
    enum { TRIES = 500 };
    while (draft->length < recipe->length)
        add_cell(inventor, recipe->aim, draft);
    if (recipe->aim == LEADING_ZERO) {
        draft->cells[0] = invent_nearly_zero(inventor);
        draft->cells[1] = inventor->glyphs.digits[1 + random_below(&inventor->random, DIGITS - 1)];
    } else if (recipe->aim == LIGHTS) {
        add_light_faults(inventor, recipe->argument, draft);
    } else if (recipe->aim == UNREADABLE) {
        draft->cells[recipe->argument] = invent_unreadable(inventor);
    } else if (recipe->aim == BITS) {
        for (unsigned i = 1; !grow_to_bit(inventor, recipe->argument, draft) && i < TRIES; i++)
            draft->length = 0;
    } else if (recipe->aim == LARGEST) {
        const struct glyph richest = invent_richest(inventor, false);
        draft->cells[0] = invent_richest(inventor, true);
        for (unsigned i = 1; i < draft->length; i++)
            draft->cells[i] = richest;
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
    struct inventor inventor = {.random = random_stream(seed, index), .toggles = rules->option};
    const struct recipe recipe =
        index < COUNT_OF(suite) ? suite[index] : random_recipe(&inventor.random);
    struct draft draft = {.length = 0};
    invent_glyphs(&inventor, rules, recipe.family);
    follow(&recipe, &inventor, &draft);

    struct display *display =
        display_new(&inventor.glyphs, rules->option, draft.length, rules->table->name);
    memcpy(display->cells, draft.cells, draft.length * sizeof *draft.cells);
    display_read(display);
    return &display->puzzle;
}
