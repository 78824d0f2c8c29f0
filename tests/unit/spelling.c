/* Any respelling of a case or an answer keeps its meaning, and no damage leads to a wrong one. */
#include "unit.h"

#include "grade/answer.h"
#include "solvers/lottery/lottery.h"
#include "solvers/toggle/toggle.h"
#include "text/utf8.h"
#include "text/words.h"

enum { ROUNDS = 4000 };

enum content { TICKET, DISPLAY, ANSWER };

#define PICK(random, ...)                                                                          \
    (((const char *const[]){                                                                       \
        __VA_ARGS__})[random_below(random, COUNT_OF(((const char *const[]){__VA_ARGS__})))])

static void respell_line(struct random *random, enum content content, unsigned style,
                         struct span line, struct buf *out)
{
    const char *gap = PICK(random, " ", "\t", "  ", "\u00A0", "\u3000", ", ", ";", "，");
    const bool bracketed = content == TICKET && line.len == 3 && random_below(random, 2);
    const bool spaced = content == DISPLAY && random_below(random, 3) == 0;
    const bool packed = content == TICKET && line.len == 5 && random_below(random, 3) == 0;
    uint64_t number = 0;
    buf_add_string(out, bracketed ? "(" : PICK(random, "", "", " "));
    if (content == ANSWER && style == 1 && span_to_number(line, WORDS_MAX, &number)) {
        words_write(number, out);
        line.len = 0;
    } else if (content == ANSWER && style == 3 && span_is_digits(line)) {
        buf_add_grouped(out, line, ',');
        line.len = 0;
    }
    for (const char *c = line.data; c < span_end(line); c++) {
        if (*c == ' ')
            buf_add_string(out, packed ? "" : gap);
        else if (style == 1 && content == TICKET && !packed)
            words_write((uint64_t)(*c - '0'), out);
        else if (style == 1 && content == DISPLAY)
            buf_add_char(out, *c == '1' ? '#' : '.');
        else
            utf8_add(out, (uint32_t)*c + (style == 2 ? 0xFF10 - '0' : 0));
        buf_add_string(out, spaced ? gap : "");
    }
    buf_add_string(out, bracketed ? ")" : PICK(random, "", "", " \t"));
}

static void encode(struct random *random, struct span text, struct buf *out)
{
    const unsigned encoding = random_below(random, 5);
    const char *const marks[] = {"\xFF\xFE", "\xFE\xFF", UTF8_BOM, "", ""};
    buf_add_string(out, marks[encoding]);
    if (encoding >= 2)
        buf_add(out, text);
    for (uint32_t code = 0; encoding < 2 && text.len > 0;) {
        text = span_skip(text, utf8_read(text, &code));
        buf_add_char(out, (char)(encoding == 0 ? code : code >> 8));
        buf_add_char(out, (char)(encoding == 0 ? code >> 8 : code));
    }
}

static void respell(struct random *random, enum content content, struct span clean, struct buf *out)
{
    struct buf text = {0};
    const unsigned style = random_below(random, 4);
    const bool fenced = random_below(random, 4) == 0;
    const bool one_line = content == TICKET && random_below(random, 5) == 0;
    buf_add_string(&text,
                   PICK(random, "", "", "Sample 1:\n", "输入样例：\r\n\r\n", "## Test 10\n"));
    buf_add_string(&text, fenced ? "```text\n" : "");
    for (struct span line; span_split(&clean, '\n', &line);) {
        respell_line(random, content, style, line, &text);
        if (one_line && clean.len > 0)
            buf_add_char(&text, ' ');
        else if (clean.len > 0 || fenced || random_below(random, 2))
            buf_add_string(&text, PICK(random, "\n", "\r\n", "\r", "\n\n", "\n# a note, 1 of 2\n"));
    }
    buf_add_string(&text, fenced ? "```" : "");
    buf_add_string(&text, PICK(random, "", "", "\x1A"));
    encode(random, buf_span(&text), out);
    buf_free(&text);
}

/* A random case in its exact form, and its answer. */
static const struct solver *make_case(unsigned round, struct buf *text, struct buf *answer)
{
    const struct dir_settings rules = rules_with(NULL, NULL);
    const struct solver *solver = round % 2 ? &toggle_solver : &lottery_solver;
    struct puzzle *puzzle =
        solver->generate(rules_for(&rules, solver), 5, solver->suite_size + round);
    solver->print(puzzle, FORM_AS_SOLVED, text);
    solver->solve(puzzle, answer);
    free(puzzle);
    return solver;
}

TEST(any_respelling_keeps_the_answer)
{
    const struct dir_settings rules = rules_with(NULL, NULL);
    struct random random = {6};
    for (unsigned round = 0; round < ROUNDS; round++) {
        struct buf clean = {0};
        struct buf answer = {0};
        struct buf bytes = {0};
        struct buf found = {0};
        struct diag diag;
        const struct solver *solver = make_case(round, &clean, &answer);
        respell(&random, solver == &lottery_solver ? TICKET : DISPLAY, buf_span(&clean), &bytes);
        if (!solve_bytes(buf_span(&bytes), &rules, &found, &diag))
            fail_msg("case %u, line %zu: %s\n%s", round, diag.at.line, diag.text, bytes.data);
        assert_buf_equal(&found, answer.data);

        buf_clear(&bytes);
        respell(&random, ANSWER, buf_span(&answer), &bytes);
        if (!answer_read(buf_span(&bytes), NULL, solver, &clean, &found, &diag))
            fail_msg("answer %u, line %zu: %s\n%s", round, diag.at.line, diag.text, bytes.data);
        assert_buf_equal(&found, answer.data);
        buf_free(&clean);
        buf_free(&answer);
        buf_free(&bytes);
    }
}

static void damage(struct random *random, struct span clean, struct buf *out)
{
    const size_t at = random_below(random, (unsigned)clean.len);
    const char *line_end = memchr(clean.data + at, '\n', clean.len - at);
    const unsigned kind = random_below(random, 6);
    const size_t lost[] = {0, 1, 1, clean.len - at, (size_t)(line_end - clean.data) + 1 - at, 0};
    buf_add(out, (struct span){clean.data, at});
    if (kind < 2)
        buf_add_char(out, (char)(random_below(random, 2) ? random_below(random, 256)
                                                         : '0' + random_below(random, 10)));
    if (kind == 5)
        buf_add(out, span_between(clean.data + at, line_end + 1));
    buf_add(out, span_skip(clean, at + lost[kind]));
}

/* The digits and lights of TEXT in order, which is all that a case says. */
static void add_digits(struct span text, struct buf *out)
{
    for (size_t i = 0; i < text.len; i++)
        if (is_digit(text.data[i]) || text.data[i] == '#' || text.data[i] == '.')
            buf_add_char(out, (char)(text.data[i] == '#'   ? '1'
                                     : text.data[i] == '.' ? '0'
                                                           : text.data[i]));
}

/* What is read from DAMAGED is either the CLEAN case, or exactly the case that the damage made. */
static void check_reading(const struct puzzle *puzzle, struct span clean, struct span damaged)
{
    struct buf exact = {0};
    struct buf read = {0};
    struct buf written = {0};
    puzzle->solver->print(puzzle, FORM_AS_WRITTEN, &exact);
    add_digits(buf_span(&exact), &read);
    add_digits(damaged, &written);
    if (!span_equal(buf_span(&exact), clean) && !span_equal(buf_span(&read), buf_span(&written)))
        fail_msg("%s\nwas read as\n%s", damaged.data, exact.data);
    buf_free(&exact);
    buf_free(&read);
    buf_free(&written);
}

TEST(any_damage_gives_an_error_or_a_right_answer)
{
    const struct dir_settings rules = rules_with(NULL, NULL);
    struct random random = {7};
    struct buf scratch = {0};
    unsigned refused = 0;
    for (unsigned round = 0; round < 5 * ROUNDS; round++) {
        struct buf clean = {0};
        struct buf bytes = {0};
        struct parsed_case reading;
        make_case(round, &clean, &scratch);
        damage(&random, buf_span(&clean), &bytes);
        case_read(buf_span(&bytes), &rules, &reading);
        if (reading.puzzle)
            check_reading(reading.puzzle, buf_span(&clean), buf_span(&bytes));
        else
            assert_true(reading.diag.at.line > 0);
        refused += !reading.puzzle;
        free(reading.puzzle);
        buf_free(&clean);
        buf_free(&bytes);
    }
    assert_in_range(refused, 4 * ROUNDS, 5 * ROUNDS - 100);
    buf_free(&scratch);
}

TEST(positions_point_into_the_users_file)
{
    static const struct {
        const char *text;
        size_t line;
        size_t column;
    } rows[] = {
        {UTF8_BOM "1 2 x", 1, 5},
        {"Sample\r\n\r\n# note\r1 2 3\n4 5 x", 5, 5},
        {"１\u3000２\u3000３\n４，５，ｘ", 2, 5},
        {"```\n" EXAMPLE_GLYPHS "\n0 0 1\n0 0 2\n0 0 1\n```", 7, 5},
    };
    const struct dir_settings rules = rules_with(NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct buf answer = {0};
        struct diag diag;
        assert_false(solve_bytes(span_of(rows[i].text), &rules, &answer, &diag));
        assert_int_equal(diag.at.line, rows[i].line);
        assert_int_equal(diag.at.column, rows[i].column);
    }
}

RUN_TESTS(cmocka_unit_test(any_respelling_keeps_the_answer),
          cmocka_unit_test(any_damage_gives_an_error_or_a_right_answer),
          cmocka_unit_test(positions_point_into_the_users_file))
