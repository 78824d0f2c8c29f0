/* A drawing keeps its answer under any margin, and no damage to a row is misread in silence. */
#include "unit.h"

#include <stdio.h>
#include <sys/param.h>

enum { ROUNDS = 20000, MAX_ROWS = 7, ROW_SIZE = 64 };

static const char *const font[3] = {
    " _     _  _     _  _  _  _  _ ",
    "| |  | _| _||_||_ |_   ||_||_|",
    "|_|  ||_  _|  | _||_|  ||_| _|",
};

struct sketch {
    char rows[MAX_ROWS][ROW_SIZE];
    size_t count;
};

static char light_at(const char *row, size_t x)
{
    return (char)(x < strlen(row) ? row[x] : ' ');
}

static unsigned distance(const char *const display[3], size_t position, const char *const glyphs[3],
                         size_t digit)
{
    unsigned count = 0;
    for (size_t i = 0; i < 9; i++)
        count += (light_at(display[i / 3], 3 * position + i % 3) == ' ') !=
                 (light_at(glyphs[i / 3], 3 * digit + i % 3) == ' ');
    return count;
}

static size_t digits_in(const char *row)
{
    return (span_trim_end(span_of(row), " ").len + 2) / 3;
}

/* By Horner's rule. False if the display has no reading. */
static bool plain_sum(const char *const display[3], const char *const glyphs[3], uint64_t *sum)
{
    const size_t length =
        MAX(digits_in(display[0]), MAX(digits_in(display[1]), digits_in(display[2])));
    uint64_t readings = 1;
    *sum = 0;
    for (size_t position = 0; position < length; position++) {
        uint64_t count = 0;
        uint64_t total = 0;
        for (size_t digit = 0; digit < 10; digit++) {
            count += distance(display, position, glyphs, digit) <= 1;
            total += distance(display, position, glyphs, digit) <= 1 ? digit : 0;
        }
        *sum = 10 * count * *sum + readings * total;
        readings *= count;
    }
    return readings > 0;
}

static bool strokes_are_in_place(const char *row)
{
    for (size_t x = 0; row[x]; x++)
        if (row[x] == (x % 3 == 1 ? '|' : '_'))
            return false;
    return true;
}

/* Adds the answer if SKETCH is well formed as it stands, or but for its display's empty top row. */
static bool plain_answer(const struct sketch *sketch, struct buf *out)
{
    const size_t first = sketch->count >= 5 ? 3 : 0;
    const size_t height = sketch->count - first;
    if (height != 2 && height != 3)
        return false;
    const char *const own[] = {sketch->rows[0], sketch->rows[1], sketch->rows[2]};
    const char *const display[] = {height == 3 ? sketch->rows[first] : "",
                                   sketch->rows[sketch->count - 2],
                                   sketch->rows[sketch->count - 1]};
    for (size_t y = 0; y < sketch->count; y++)
        if (!strokes_are_in_place(sketch->rows[y]) ||
            (y < first && digits_in(sketch->rows[y]) != 10))
            return false;
    uint64_t sum = 0;
    const bool readable = plain_sum(display, first > 0 ? own : font, &sum);
    buf_clear(out);
    if (readable)
        buf_printf(out, "%llu\n", (unsigned long long)sum);
    else
        buf_add_string(out, "Invalid\n");
    return readable || height == 3;
}

static struct sketch random_sketch(struct random *random)
{
    struct sketch sketch = {.count = random_below(random, 2) ? 6 : 3};
    const size_t length = 1 + random_below(random, 8);
    for (size_t y = 0; y < 3 && sketch.count == 6; y++)
        snprintf(sketch.rows[y], ROW_SIZE, "%s", font[y]);
    for (size_t position = 0; position < length; position++) {
        const size_t digit = position == 0 ? 1 + random_below(random, 9) : random_below(random, 10);
        for (size_t y = 0; y < 3; y++)
            memcpy(sketch.rows[sketch.count - 3 + y] + 3 * position, font[y] + 3 * digit, 3);
    }
    return sketch;
}

static void damage(struct random *random, struct sketch *sketch)
{
    const size_t y = random_below(random, (unsigned)sketch->count);
    char *row = sketch->rows[y];
    const size_t indent = 1 + random_below(random, 4);
    switch (random_below(random, 4)) {
    case 0:
        memmove(sketch->rows + y, sketch->rows + y + 1, (--sketch->count - y) * ROW_SIZE);
        break;
    case 1:
        memmove(sketch->rows + y + 1, sketch->rows + y, (sketch->count++ - y) * ROW_SIZE);
        break;
    case 2:
        memmove(row + indent, row, strlen(row) + 1);
        memset(row, ' ', indent);
        break;
    default:
        row[random_below(random, (unsigned)strlen(row))] = '\0';
    }
}

static void print(const struct sketch *sketch, const char *margin, bool trimmed, struct buf *out)
{
    buf_clear(out);
    for (size_t y = 0; y < sketch->count; y++) {
        buf_printf(out, "%s%s", margin, sketch->rows[y]);
        buf_set_len(out, trimmed ? span_trim_end(buf_span(out), " ").len : out->len);
        buf_add_char(out, '\n');
    }
}

/* Puts the answer to TEXT in OUT. False if there is an error or a warning instead. */
static bool answer_in_silence(const struct buf *text, struct buf *out)
{
    const struct dir_settings rules = rules_with(NULL, NULL);
    struct parsed_case reading;
    case_read(buf_span(text), &rules, &reading);
    const bool silent = reading.puzzle && !reading.puzzle->warned;
    buf_clear(out);
    if (silent)
        reading.solver->solve(reading.puzzle, out);
    free(reading.puzzle);
    return silent;
}

TEST(a_shared_margin_is_indentation)
{
    static const char *const margins[] = {"", " ", "  ", "   ", "    ", "       ", "\t"};
    struct random random = {8};
    struct buf text = {0};
    struct buf right = {0};
    struct buf found = {0};
    for (unsigned round = 0; round < ROUNDS; round++) {
        const struct sketch sketch = random_sketch(&random);
        assert_true(plain_answer(&sketch, &right));
        print(&sketch, margins[round % COUNT_OF(margins)], round % 2, &text);
        if (!answer_in_silence(&text, &found) ||
            strcmp(buf_string(&found), buf_string(&right)) != 0)
            fail_msg("\n%sgave %s, not %s", text.data, buf_string(&found), right.data);
    }
    buf_free(&text);
    buf_free(&right);
    buf_free(&found);
}

TEST(a_damaged_row_gives_a_message_unless_it_leaves_a_case)
{
    struct random random = {9};
    struct buf text = {0};
    struct buf right = {0};
    struct buf found = {0};
    unsigned messages = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        struct sketch sketch = random_sketch(&random);
        plain_answer(&sketch, &right);
        damage(&random, &sketch);
        print(&sketch, "", round % 2, &text);
        if (!answer_in_silence(&text, &found))
            messages++;
        else if (strcmp(buf_string(&found), buf_string(&right)) != 0 &&
                 !(plain_answer(&sketch, &right) &&
                   strcmp(buf_string(&found), buf_string(&right)) == 0))
            fail_msg("\n%swas read as %s", text.data, found.data);
    }
    assert_in_range(messages, ROUNDS / 2, ROUNDS - 1000);
    buf_free(&text);
    buf_free(&right);
    buf_free(&found);
}

RUN_TESTS(cmocka_unit_test(a_shared_margin_is_indentation),
          cmocka_unit_test(a_damaged_row_gives_a_message_unless_it_leaves_a_case))
