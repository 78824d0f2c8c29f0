/* Number words, natural order, CSV cells and rounding. */
#include "unit.h"

#include "files/path.h"
#include "report/csv.h"
#include "text/words.h"

TEST(numbers_are_spelt_in_english)
{
    static const struct {
        uint64_t number;
        const char *words;
    } rows[] = {
        {0, "zero"},
        {13, "thirteen"},
        {72, "seventy-two"},
        {180, "one hundred and eighty"},
        {1080, "one thousand and eighty"},
        {10000, "ten thousand"},
        {17888, "seventeen thousand eight hundred and eighty-eight"},
        {2000000000001, "two trillion and one"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct buf out = {0};
        words_write(rows[i].number, &out);
        assert_buf_equal(&out, rows[i].words);
    }
}

TEST(any_spelt_number_reads_back)
{
    struct random random = {1};
    for (int i = 0; i < 20000; i++) {
        const uint64_t number = random_next(&random) % (WORDS_MAX + 1) >> random_below(&random, 50);
        struct buf out = {0};
        uint64_t read = 0;
        words_write(number, &out);
        assert_int_equal(words_read(buf_span(&out), &read), out.len);
        assert_int_equal(read, number);
        buf_free(&out);
    }
}

TEST(names_sort_as_people_sort_them)
{
    static const char *const names[] = {"1", "02",   "9.in",  "10.in", "18446744073709551617",
                                        "a", "a1-2", "a1-10", "a2",    "b"};
    for (size_t i = 1; i < COUNT_OF(names); i++) {
        struct buf keys[2] = {{0}};
        path_add_sort_key(&keys[0], names[i - 1]);
        path_add_sort_key(&keys[1], names[i]);
        assert_true(strcmp(keys[0].data, keys[1].data) < 0);
        buf_free(&keys[0]);
        buf_free(&keys[1]);
    }
}

TEST(cells_stay_text)
{
    static const struct {
        const char *text;
        enum csv_dialect syntax;
        const char *cell;
    } rows[] = {
        {"a,b", CSV_PLAIN, "\"a,b\""},
        {"say \"x\"", CSV_PLAIN, "\"say \"\"x\"\"\""},
        {"two\nlines", CSV_PLAIN, "\"two\nlines\""},
        {"\r\t\033\177", CSV_PLAIN, "\\x0d\\x09\\x1b\\x7f"},
        {"caf\xE9 café", CSV_PLAIN, "caf\\xe9 café"},
        {"x;=1+1", CSV_PLAIN, "x;=1+1"},
        {"x;=1+1", CSV_EXCEL, "\"x;=1+1\""},
        {"=1+1", CSV_PLAIN, "'=1+1"},
        {"-1,2", CSV_PLAIN, "\"'-1,2\""},
        {"+x", CSV_PLAIN, "'+x"},
        {"＠x", CSV_PLAIN, "'＠x"},
        {"1234567890123456", CSV_PLAIN, "1234567890123456"},
        {"123456789012345", CSV_EXCEL, "123456789012345"},
        {"1234567890123456", CSV_EXCEL, "1_234_567_890_123_456"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct buf out = {0};
        csv_add_cell(span_of(rows[i].text), rows[i].syntax, &out);
        assert_buf_equal(&out, rows[i].cell);
    }
}

TEST(decimals_round_half_up)
{
    struct buf out = {0};
    style_add_decimal(&out, 1, 8, 2);
    assert_buf_equal(&out, "0.13");
    style_add_decimal(&out, 19999, 2000, 2);
    assert_buf_equal(&out, "10.00");
}

RUN_TESTS(cmocka_unit_test(numbers_are_spelt_in_english),
          cmocka_unit_test(any_spelt_number_reads_back),
          cmocka_unit_test(names_sort_as_people_sort_them), cmocka_unit_test(cells_stay_text),
          cmocka_unit_test(decimals_round_half_up))
