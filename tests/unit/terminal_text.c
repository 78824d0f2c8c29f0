/* Other people's text on a terminal. */
#include "unit.h"

#include "text/utf8.h"

TEST(padding_counts_columns)
{
    static const char *const rows[][2] = {
        {"ana", "ana   "},   {"张三", "张三  "},       {"e\u0301a", "e\u0301a    "},
        {"\xFF", "\\xff  "}, {"欧阳娜娜", "欧阳娜娜"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct buf out = {0};
        utf8_add_padded(&out, rows[i][0], 6);
        assert_buf_equal(&out, rows[i][1]);
    }
}

TEST(no_character_can_turn_the_text_around)
{
    static const uint32_t turning[] = {0x061C, 0x200E, 0x200F, 0x202A, 0x202B, 0x202C,
                                       0x202D, 0x202E, 0x2066, 0x2067, 0x2068, 0x2069};
    for (size_t i = 0; i < COUNT_OF(turning); i++) {
        struct buf raw = {0};
        struct buf out = {0};
        utf8_add(&raw, turning[i]);
        utf8_add_escaped(&out, buf_span(&raw), NEWLINES_KEPT);
        assert_int_equal(out.len, 4 * raw.len);
        assert_true(span_only_has(buf_span(&out), "\\x0123456789abcdef"));
        buf_free(&out);
        buf_free(&raw);
    }
}

TEST(words_that_are_written_from_the_right_stay_whole)
{
    struct buf out = {0};
    utf8_add_escaped(&out, span_of("\u05D3\u05DF \u0639\u0644\u064A"), NEWLINES_ESCAPED);
    assert_buf_equal(&out, "\u05D3\u05DF \u0639\u0644\u064A");
}

RUN_TESTS(cmocka_unit_test(padding_counts_columns),
          cmocka_unit_test(no_character_can_turn_the_text_around),
          cmocka_unit_test(words_that_are_written_from_the_right_stay_whole))
