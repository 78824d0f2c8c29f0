/*
 * Redrawing a display in other glyphs, which may have another size.
 *
 * Each position becomes its nearest digit in the new glyphs, with as many faulty lights as before.
 * The faults are chosen at random, seeded by the position itself, and then adjusted by a search so
 * that the position keeps its character: a digit stays nearest to its own glyph where it can, and a
 * position that matched no digit still matches none.
 */
#include "base/random.h"
#include "solvers/toggle/display.h"
#include "solvers/toggle/toggle.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <sys/param.h>

/* Enough to try every choice in a glyph of up to 16 lights. Larger glyphs have room to spare. */
enum { MAX_SEARCH_STEPS = 100000 };

/* The search for the faulty lights of one position. */
struct fault_search {
    const struct glyphs *glyphs;
    unsigned digit;
    unsigned order[GLYPH_MAX_LIGHTS]; /* in which the lights are tried */
    struct glyph cell;                /* the result */
    unsigned steps;
};

/* Whether toggling FAULTS more lights could leave the cell at least GAP from every other digit. */
static bool can_reach_gap(const struct fault_search *search, unsigned faults, unsigned gap)
{
    for (unsigned other = 0; other < DIGITS; other++)
        if (other != search->digit &&
            glyph_distance(&search->cell, &search->glyphs->digits[other]) + faults < gap)
            return false;
    return true;
}

/* Toggles FAULTS lights, from place FROM in the order. After a failure the cell is unchanged. */
static bool place_faults(struct fault_search *search, unsigned from, unsigned faults, unsigned gap)
{
    if (!can_reach_gap(search, faults, gap))
        return false;
    for (unsigned i = from; faults > 0 && i + faults <= glyphs_lights(search->glyphs) &&
                            search->steps++ < MAX_SEARCH_STEPS;
         i++) {
        glyph_toggle(&search->cell, search->order[i]);
        if (place_faults(search, i + 1, faults - 1, gap))
            return true;
        glyph_toggle(&search->cell, search->order[i]);
    }
    return faults == 0;
}

/* Looks for a cell that is FAULTS lights from the digit, and at least GAP from every other. */
static bool find_cell(struct fault_search *search, unsigned faults, unsigned gap)
{
    search->cell = search->glyphs->digits[search->digit];
    search->steps = 0;
    return place_faults(search, 0, faults, gap);
}

/* Looks for a cell that also matches a second digit, by making the faults point towards it. */
static bool find_ambiguous_cell(struct fault_search *search, unsigned faults, unsigned toggles)
{
    const struct glyph *digits = search->glyphs->digits;
    for (unsigned i = 1; i < DIGITS; i++) {
        const struct glyph *other = &digits[(search->digit + i) % DIGITS];
        unsigned left = faults;
        search->cell = digits[search->digit];
        for (const unsigned *light = search->order;
             left > 0 && light < search->order + glyphs_lights(search->glyphs); light++) {
            if (glyph_is_lit(&search->cell, *light) != glyph_is_lit(other, *light)) {
                glyph_toggle(&search->cell, *light);
                left--;
            }
        }
        if (left == 0 && glyph_distance(&search->cell, other) <= toggles &&
            can_reach_gap(search, 0, faults))
            return true;
    }
    return false;
}

static void redraw_readable(struct fault_search *search, unsigned faults, unsigned toggles,
                            bool ambiguous)
{
    faults = MIN(faults, glyphs_lights(search->glyphs));
    if (ambiguous && find_ambiguous_cell(search, faults, toggles))
        return;
    if (find_cell(search, faults, faults + 1))
        return;
    if (find_cell(search, faults, faults))
        return;
    if (find_cell(search, faults, 1))
        return;
    find_cell(search, faults, 0);
}

/* Matching no digit matters more than the number of FAULTS, so the nearest others are tried too. */
static bool redraw_unreadable(struct fault_search *search, unsigned faults, unsigned toggles)
{
    if (find_cell(search, faults, faults))
        return true;
    for (unsigned change = 0; change <= MAX(faults, glyphs_lights(search->glyphs)); change++) {
        if (change < faults - toggles && find_cell(search, faults - change, toggles + 1))
            return true;
        if (change > 0 && find_cell(search, faults + change, toggles + 1))
            return true;
    }
    return false;
}

static bool redraw_position(const struct display *old, size_t position, struct display *display)
{
    const struct glyph *cell = &old->cells[position];
    const unsigned digit = glyphs_nearest(&old->written, cell);
    const unsigned faults = glyph_distance(cell, &old->written.digits[digit]);
    display->cells[position] = display->glyphs.digits[digit];
    if (faults == 0)
        return true;
    struct fault_search search = {.glyphs = &display->glyphs, .digit = digit};
    struct random random = random_stream(cell->bits[0], position);
    random_order(&random, search.order, glyphs_lights(search.glyphs));
    const unsigned matches = digit_set_count(candidates_for(&old->written, cell, display->toggles));
    if (matches > 0)
        redraw_readable(&search, faults, display->toggles, matches > 1);
    else if (!redraw_unreadable(&search, faults, display->toggles))
        return false;
    display->cells[position] = search.cell;
    return true;
}

struct puzzle *toggle_redraw(const struct puzzle *puzzle, const struct rules *rules,
                             struct diag *diag)
{
    const struct display *old = as_display(puzzle);
    struct display *display =
        display_new(glyphs_of(rules->table), rules->option, old->length, rules->table->name);
    const bool same_glyphs = memcmp(&old->written, &display->glyphs, sizeof display->glyphs) == 0;
    for (size_t i = 0; i < old->length; i++) {
        display->cells[i] = old->cells[i];
        if (!same_glyphs && !redraw_position(old, i, display)) {
            diag_set(diag, NOWHERE,
                     "position %zu matches no digit, and no such position can be drawn in %s with "
                     "toggles %u",
                     i + 1, rules->table->name, rules->option);
            free(display);
            return NULL;
        }
    }
    display_read(display);
    display_check_statement(display);
    return &display->puzzle;
}

struct puzzle *toggle_from_number(struct span number, const struct table *table, struct diag *diag)
{
    if (!span_is_digits(number)) {
        diag_set(diag, NOWHERE, "cannot draw '%s': expected only the digits 0 to 9",
                 excerpt(number).text);
        return NULL;
    }
    const struct glyphs *glyphs = glyphs_of(table);
    struct display *display =
        display_new(glyphs, toggle_solver.option->default_value, number.len, table->name);
    for (size_t i = 0; i < number.len; i++)
        display->cells[i] = glyphs->digits[number.data[i] - '0'];
    display_read(display);
    display_check_statement(display);
    return &display->puzzle;
}
