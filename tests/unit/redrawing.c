/* Redrawing between random fonts, checked against a reference that compares strings. */
#include "unit.h"

#include "base/random.h"
#include "solvers/toggle/display.h"
#include "solvers/toggle/toggle.h"

#include <assert.h>

enum { LENGTH = 4, MAX_SIDE = 7, MAX_LIGHTS = MAX_SIDE * MAX_SIDE, ENUMERABLE = 12 };

/* A printed case: ten glyphs and then the display, each as a string of 0 and 1. */
struct picture {
    unsigned lights;
    char cells[DIGITS + LENGTH][MAX_LIGHTS + 1];
};

static struct picture picture_of(const struct puzzle *puzzle)
{
    struct buf text = {0};
    toggle_solver.print(puzzle, FORM_AS_SOLVED, &text);
    const size_t height = span_count(buf_span(&text), '\n') / 2;
    const size_t width = strcspn(text.data, "\n") / DIGITS;
    assert(width > 0 && height > 0);
    struct picture picture = {.lights = (unsigned)(width * height)};
    struct span rest = buf_span(&text);
    struct span row;
    for (size_t y = 0; span_split(&rest, '\n', &row); y++)
        for (size_t x = 0; x < row.len; x++)
            picture.cells[x / width + (y < height ? 0 : DIGITS)][y % height * width + x % width] =
                row.data[x];
    buf_free(&text);
    return picture;
}

static unsigned distance(const char *a, const char *b)
{
    unsigned count = 0;
    for (; *a; a++, b++)
        count += *a != *b;
    return count;
}

static unsigned nearest(const struct picture *picture, const char *cell)
{
    unsigned best = 0;
    for (unsigned digit = 1; digit < DIGITS; digit++)
        if (distance(cell, picture->cells[digit]) < distance(cell, picture->cells[best]))
            best = digit;
    return best;
}

static bool is_readable(const struct picture *picture, const char *cell, unsigned toggles)
{
    return distance(cell, picture->cells[nearest(picture, cell)]) <= toggles;
}

/* Tries every pattern. FAULTS, unless it is 0, must be its distance from DIGIT. */
static bool has_unreadable_pattern(const struct picture *picture, unsigned toggles, unsigned digit,
                                   unsigned faults)
{
    char cell[MAX_LIGHTS + 1] = "";
    for (unsigned bits = 0; bits < 1U << picture->lights; bits++) {
        for (unsigned light = 0; light < picture->lights; light++)
            cell[light] = bits >> light & 1 ? '1' : '0';
        if (!is_readable(picture, cell, toggles) &&
            (faults == 0 || distance(cell, picture->cells[digit]) == faults))
            return true;
    }
    return false;
}

static struct glyphs random_font(struct random *random)
{
    struct glyphs font = {
        2 + random_below(random, MAX_SIDE - 1), 2 + random_below(random, MAX_SIDE - 1), {{{0}}}};
    unsigned earlier = 0;
    unsigned later = 0;
    /* Each glyph is a few lights from an earlier one, so that positions are often ambiguous. */
    do {
        for (unsigned digit = 1; digit < DIGITS; digit++) {
            font.digits[digit] = font.digits[random_below(random, digit)];
            for (unsigned changes = 1 + random_below(random, 5); changes > 0; changes--)
                glyph_toggle(&font.digits[digit], random_below(random, glyphs_lights(&font)));
        }
    } while (glyphs_find_duplicate(&font, &earlier, &later));
    return font;
}

static void check_position(const struct picture *old, const struct picture *new, size_t position,
                           unsigned toggles)
{
    const char *before = old->cells[DIGITS + position];
    const char *after = new->cells[DIGITS + position];
    const unsigned digit = nearest(old, before);
    const unsigned faults = distance(before, old->cells[digit]);
    assert_int_equal(is_readable(new, after, toggles), faults <= toggles);
    if (faults <= toggles || new->lights > 3 * ENUMERABLE ||
        (new->lights <= ENUMERABLE &&has_unreadable_pattern(new, toggles, digit, faults)))
        assert_int_equal(distance(after, new->cells[digit]), faults);
}

TEST(each_position_keeps_its_digit_and_its_faults)
{
    size_t refused = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        struct random random = {seed};
        const struct glyphs old_font = random_font(&random);
        struct glyphs new_font = random_font(&random);
        const struct table table = {
            .type = &glyphs_type, .values = &new_font, .name = (char[]){"new"}};
        const struct rules rules = {&table, true, .option = random_below(&random, 4)};
        struct display *old = display_new(&old_font, rules.option, LENGTH, "old");
        for (size_t i = 0; i < LENGTH; i++) {
            old->cells[i] = old_font.digits[random_below(&random, DIGITS)];
            for (unsigned faults = random_below(&random, rules.option + 3); faults > 0; faults--)
                glyph_toggle(&old->cells[i], random_below(&random, glyphs_lights(&old_font)));
        }
        display_read(old);
        const struct picture before = picture_of(&old->puzzle);

        struct diag diag;
        struct puzzle *once = toggle_solver.redraw(&old->puzzle, &rules, &diag);
        struct puzzle *twice = once ? toggle_solver.redraw(once, &rules, &diag) : NULL;
        if (once) {
            const struct picture after = picture_of(once);
            const struct picture again = picture_of(twice);
            for (size_t i = 0; i < LENGTH; i++)
                check_position(&before, &after, i, rules.option);
            assert_memory_equal(after.cells, again.cells, sizeof after.cells);
        } else {
            struct puzzle *clean = toggle_solver.from_number(span_of("1234"), &table, &diag);
            const struct picture font = picture_of(clean);
            assert_true(display_is_unreadable(old) && font.lights <= ENUMERABLE);
            assert_false(has_unreadable_pattern(&font, rules.option, 0, 0));
            refused++;
            free(clean);
        }
        free(twice);
        free(once);
        free(old);
    }
    assert_in_range(refused, 1, 1000);
}

RUN_TESTS(cmocka_unit_test(each_position_keeps_its_digit_and_its_faults))
