/* The toggle sum against plain enumeration and Horner's rule, on random displays. */
#include "unit.h"

#include "solvers/toggle/display.h"

enum { MAX_POSITIONS = 4 };

/* Ten glyphs and then the display, as strings of 0 and 1. */
struct sample {
    unsigned width;
    unsigned height;
    unsigned toggles;
    unsigned length;
    char cells[DIGITS + MAX_POSITIONS][GLYPH_MAX_LIGHTS];
};

/* Every cell is one picture with a few faults, so that many are near to each other. */
static void draw_sample(struct random *random, struct sample *sample)
{
    const unsigned lights = sample->width * sample->height;
    char picture[GLYPH_MAX_LIGHTS];
    for (unsigned light = 0; light < lights; light++)
        picture[light] = random_below(random, 2) ? '1' : '0';
    for (unsigned cell = 0; cell < DIGITS + sample->length; cell++) {
        memcpy(sample->cells[cell], picture, lights);
        for (unsigned faults = random_below(random, 3); faults > 0; faults--)
            sample->cells[cell][random_below(random, lights)] ^= 1;
    }
}

static void write_display(const struct sample *sample, struct buf *out)
{
    for (size_t y = 0; y < sample->height; y++) {
        for (unsigned i = 0; i < sample->length; i++)
            buf_add(out,
                    (struct span){sample->cells[DIGITS + i] + y * sample->width, sample->width});
        buf_add_char(out, '\n');
    }
}

static bool reads_as(const struct sample *sample, unsigned number)
{
    for (unsigned position = sample->length; position-- > 0; number /= 10) {
        unsigned differences = 0;
        for (unsigned light = 0; light < sample->width * sample->height; light++)
            differences +=
                sample->cells[DIGITS + position][light] != sample->cells[number % 10][light];
        if (differences > sample->toggles)
            return false;
    }
    return number == 0;
}

static void enumerate(const struct sample *sample, struct buf *out)
{
    unsigned end = 1;
    for (unsigned i = 0; i < sample->length; i++)
        end *= 10;
    unsigned sum = 0;
    bool any = false;
    for (unsigned number = 0; number < end; number++) {
        if (reads_as(sample, number)) {
            sum += number;
            any = true;
        }
    }
    if (any)
        buf_printf(out, "%u\n", sum);
    else
        buf_add_string(out, "Invalid\n");
}

static void check_sample(const struct sample *sample)
{
    struct glyphs glyphs = {.width = sample->width, .height = sample->height};
    const struct table table = {.type = &glyphs_type, .values = &glyphs};
    for (unsigned digit = 0; digit < DIGITS; digit++)
        for (unsigned light = 0; light < sample->width * sample->height; light++)
            if (sample->cells[digit][light] == '1')
                glyph_toggle(&glyphs.digits[digit], light);
    struct dir_settings rules = rules_with(NULL, "codevita");
    rules_in(&rules, &toggle_solver)->table = &table;
    rules_in(&rules, &toggle_solver)->option = sample->toggles;
    struct buf text = {0};
    struct buf wanted = {0};
    struct buf answer = {0};
    struct diag diag;
    write_display(sample, &text);
    enumerate(sample, &wanted);
    if (!solve_bytes(buf_span(&text), &rules, &answer, &diag))
        fail_msg("%s: %s", text.data, diag.text);
    assert_buf_equal(&answer, wanted.data);
    buf_free(&wanted);
    buf_free(&text);
}

TEST(the_sum_is_that_of_every_reading_for_any_size_and_toggles)
{
    struct random random = {2};
    for (unsigned i = 0; i < 600; i++) {
        struct sample sample = {.width = 3, .height = 3, .toggles = random_below(&random, 4)};
        sample.length = 1 + random_below(&random, MAX_POSITIONS);
        if (i % 2) {
            sample.width = 1 + random_below(&random, GLYPH_MAX_SIDE);
            sample.height = 1 + random_below(&random, GLYPH_MAX_SIDE);
        }
        if (sample.width * sample.height < 4)
            continue;
        draw_sample(&random, &sample);
        check_sample(&sample);
    }
}

static void horner(const digit_set *candidates, size_t length, mpz_t sum)
{
    mpz_t count;
    mpz_init_set_ui(count, 1);
    for (size_t i = 0; i < length; i++) {
        unsigned long choices = 0;
        unsigned long total = 0;
        for (unsigned long digit = 0; digit < DIGITS; digit++) {
            choices += candidates[i] >> digit & 1;
            total += digit * (candidates[i] >> digit & 1);
        }
        mpz_mul_ui(sum, sum, 10 * choices);
        mpz_addmul_ui(sum, count, total);
        mpz_mul_ui(count, count, choices);
    }
    mpz_clear(count);
}

TEST(long_sums_agree_with_horners_rule)
{
    enum { LONGEST = 3000 };
    struct random random = {3};
    digit_set candidates[LONGEST];
    for (int round = 0; round < 200; round++) {
        const size_t length = 1 + random_below(&random, round % 10 ? 60 : LONGEST);
        for (size_t i = 0; i < length; i++)
            candidates[i] = (digit_set)(round == 0 ? 1 << 9 : 1 + random_below(&random, 1023));
        mpz_t sum;
        mpz_t wanted;
        mpz_inits(sum, wanted, NULL);
        readings_sum(candidates, length, sum);
        horner(candidates, length, wanted);
        assert_int_equal(mpz_cmp(sum, wanted), 0);
        mpz_clears(sum, wanted, NULL);
    }
}

RUN_TESTS(cmocka_unit_test(the_sum_is_that_of_every_reading_for_any_size_and_toggles),
          cmocka_unit_test(long_sums_agree_with_horners_rule))
