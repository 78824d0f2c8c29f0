#include "solvers/toggle/display.h"

#include "solvers/toggle/toggle.h"

struct display *display_new(const struct glyphs *glyphs, unsigned toggles, size_t length,
                            const char *table)
{
    struct display *display =
        xmalloc(sizeof *display + length * (sizeof *display->cells + sizeof *display->candidates));
    puzzle_init(&display->puzzle, &toggle_solver, table);
    display->glyphs = *glyphs;
    display->written = *glyphs;
    display->toggles = toggles;
    display->length = length;
    display->candidates = (digit_set *)(display->cells + length);
    memset(display->cells, 0, length * sizeof *display->cells);
    return display;
}

/* Nearly every case has few lights and at most one toggle: x & (x - 1) is x less one bit. */
static digit_set candidates_without_counting(const struct glyphs *glyphs, uint64_t cell,
                                             unsigned toggles)
{
    unsigned set = 0;
    for (unsigned digit = DIGITS; digit-- > 0;) {
        const uint64_t difference = cell ^ glyphs->digits[digit].bits[0];
        set = 2 * set + ((difference & (difference - toggles)) == 0);
    }
    return (digit_set)set;
}

digit_set candidates_for(const struct glyphs *glyphs, const struct glyph *cell, unsigned toggles)
{
    if (toggles <= 1 && glyphs_lights(glyphs) <= 64)
        return candidates_without_counting(glyphs, cell->bits[0], toggles);
    unsigned set = 0;
    for (unsigned digit = 0; digit < DIGITS; digit++)
        set |= (unsigned)(glyph_distance(cell, &glyphs->digits[digit]) <= toggles) << digit;
    return (digit_set)set;
}

void display_read(struct display *display)
{
    for (size_t i = 0; i < display->length; i++)
        display->candidates[i] =
            candidates_for(&display->glyphs, &display->cells[i], display->toggles);
}

size_t display_first_unreadable(const struct display *display)
{
    size_t position = 0;
    while (position < display->length && display->candidates[position] != 0)
        position++;
    return position;
}

unsigned digit_set_count(digit_set set)
{
    /* Unless the compiler may assume an instruction for this, a table is several times faster. */
    static const uint8_t bits[32] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
                                     1, 2, 2, 3, 2, 3, 3, 4, 2, 3, 3, 4, 3, 4, 4, 5};
    return bits[set % 32] + (unsigned)bits[set / 32];
}

unsigned digit_set_sum(digit_set set)
{
    unsigned sum = 0;
    for (unsigned rest = set; rest; rest &= rest - 1)
        sum += (unsigned)__builtin_ctz(rest);
    return sum;
}
