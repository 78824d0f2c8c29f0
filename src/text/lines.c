#include "text/lines.h"

#include "base/alloc.h"

#include "text/scan.h"
#include "text/utf8.h"
#include "text/words.h"

#include <sys/param.h>

/*
 * Labels
 *
 * A label is a run of known words, with any decoration and a short number between them. It ends at
 * its colon, if it has one. The words need no spaces between them, because Chinese has none and a
 * copied page loses the space before a button: "Sample Input 1Copy".
 */

/* Every word in these lists is followed by a space. */
static const char *const vocabulary[] = {
    [LABEL_INPUT] = "input inputs in stdin 输入 輸入 入力 입력 входные Входные ВХОДНЫЕ "
                    "ввод Ввод ВВОД entrada ",
    [LABEL_OUTPUT] =
        "output outputs out stdout answer ans expected result 输出 輸出 答案 结果 出力 "
        "출력 выходные Выходные ВЫХОДНЫЕ вывод Вывод ВЫВОД salida saída ",
    [LABEL_OTHER] = "sample samples example examples test case standard correct the for of data "
                    "your copy copied code to clipboard text plaintext 结尾无空行 "
                    "样例 樣例 范例 範例 示例 例 测试 用 数据 标准 预期 期望 正确 复制 複製 代码 "
                    "コピー 예제 복사 данные ДАННЫЕ Скопировать ejemplo exemplo de ",
};

static const char *const decorations[] = {" ", "\t", "#", "*", "_", "`", "~",  "-",  "=", ">",
                                          "/", ".",  "(", ")", "[", "]", "【", "】", "–", "—"};

static struct span skip_decoration(struct span text)
{
    for (size_t i = 0; i < COUNT_OF(decorations);) {
        const bool found = span_starts_with_nocase(text, decorations[i]);
        text = span_skip(text, found ? strlen(decorations[i]) : 0);
        i = found ? 0 : i + 1;
    }
    return text;
}

/* Removes decoration from the start of REST, along with a number that could number an example. */
static struct span take_number(struct span *rest)
{
    enum { MAX_DIGITS = 4 };
    *rest = skip_decoration(*rest);
    struct span number = {rest->data, 0};
    while (number.len < rest->len && number.len < MAX_DIGITS && is_digit(rest->data[number.len]))
        number.len++;
    *rest = skip_decoration(span_skip(*rest, number.len));
    return number;
}

static bool starts_with_word(struct span text, struct span word)
{
    for (size_t i = 0; i < word.len; i++)
        if (i == text.len || to_lower(text.data[i]) != word.data[i])
            return false;
    return true;
}

/* Removes the longest known word that REST starts with. */
static enum label_kind take_word(struct span *rest)
{
    enum label_kind found = LABEL_NONE;
    size_t longest = 0;
    for (enum label_kind kind = LABEL_OTHER; kind <= LABEL_OUTPUT; kind++) {
        for (struct span words = span_of(vocabulary[kind]), word; span_split(&words, ' ', &word);) {
            if (word.len > longest && starts_with_word(*rest, word)) {
                found = kind;
                longest = word.len;
            }
        }
    }
    *rest = span_skip(*rest, longest);
    return found;
}

/* The first word that means input or output decides, as in "Output for Sample Input 1". */
static enum label_kind combine_kinds(enum label_kind first, enum label_kind second)
{
    return first > LABEL_OTHER || second == LABEL_NONE ? first : second;
}

/* Removes adjacent known words, unless they only begin a longer word, as "in" does "Invalid". */
static enum label_kind take_words(struct span *rest)
{
    struct span after = *rest;
    enum label_kind kind = LABEL_NONE;
    for (enum label_kind next; (next = take_word(&after)) != LABEL_NONE;)
        kind = combine_kinds(kind, next);
    if (after.len > 0 && is_letter(after.data[0]))
        return LABEL_NONE;
    *rest = after;
    return kind;
}

/* Sets the rest and the number of LABEL from TAIL, which is the text after its last word. */
static void read_tail(struct span tail, struct label *label)
{
    struct span after = tail;
    const struct span number = take_number(&after);
    if (after.len == 0)
        label->number = number;
    if (after.len == 0 || after.data[0] == ':')
        tail = span_skip(after, after.len > 0);
    else
        tail = span_trim_start(tail, " \t*=>]");
    label->rest = span_trim_end(span_trim_start(tail, " \t*`"), " \t*`");
}

struct label label_read(struct span line)
{
    struct label label = {.rest = line, .number = {line.data, 0}};
    struct span tail = line;
    size_t words = 0;
    for (struct span next = skip_decoration(line);; words++) {
        const enum label_kind kind = take_words(&next);
        if (kind == LABEL_NONE)
            break;
        label.kind = combine_kinds(label.kind, kind);
        tail = next;
        take_number(&next);
        next = skip_decoration(span_trim_start(next, ":"));
    }
    if (words > 0)
        read_tail(tail, &label);
    if ((words > 1 && label.number.len < 2) || span_contains_nocase(tail, "#"))
        label.number.len = 0;
    return label;
}

/*
 * Titles
 *
 * A line is a title if it is above the data and is mostly words. Dropping a line of data would be
 * worse than refusing a title, so a line that could be data with a typo is kept:
 *
 *     Test 3     第1组     Q1     ======        titles
 *     1 2 x      l 2 3     seven    O12         data, to be read or refused at the right place
 */

/* Counts of the kinds of character in a line. */
struct line_stats {
    size_t prose; /* letters in words that are not data */
    size_t digits;
    size_t data_words;
    size_t others;         /* everything else except spaces and separators */
    bool opens_with_prose; /* it has a word before any digit */
};

static struct span word_at(struct span line)
{
    size_t length = 0;
    while (length < line.len && (is_letter(line.data[length]) || is_wide(line.data[length])))
        length++;
    return (struct span){line.data, length};
}

const char *syntax_word(const struct data_syntax *syntax, struct span word)
{
    for (const char *const *known = syntax->words; known && *known; known++)
        if (span_equal_nocase(word, *known))
            return *known;
    return NULL;
}

static bool is_data_word(struct span word, const struct data_syntax *syntax)
{
    return word.len > 0 && (words_include(word) || syntax_word(syntax, word));
}

static struct line_stats stats_of(struct span line, const struct data_syntax *syntax)
{
    enum { ENOUGH = 256 };
    struct line_stats stats = {0};
    line.len = MIN(line.len, ENOUGH);
    while (line.len > 0) {
        const struct span word = word_at(line);
        const size_t letters = utf8_length(word);
        const char c = line.data[0];
        if (is_data_word(word, syntax)) {
            stats.data_words++;
        } else if (letters >= 2) { /* a single letter is more likely to be a mistyped digit */
            stats.opens_with_prose |= stats.digits == 0 && word.len >= 3;
            stats.prose += letters;
        } else if (is_digit(c)) {
            stats.digits++;
        } else if (!strchr(" \t,;()[]\"", c) && !(c == '-' && stats.data_words > 0)) {
            stats.others++;
        }
        line = span_skip(line, MAX(word.len, 1));
    }
    return stats;
}

static bool is_solver_data(struct span line, const struct data_syntax *syntax)
{
    return syntax->is_data && syntax->is_data(line);
}

bool line_is_blank(struct span line)
{
    return span_only_has(line, " \t,;");
}

bool line_is_fence(struct span line)
{
    line = span_trim_start(line, " \t");
    return span_starts_with(line, "```") || span_starts_with(line, "~~~");
}

bool line_is_comment(struct span line, const struct data_syntax *syntax)
{
    return span_starts_with_nocase(span_trim_start(line, " \t"), "#") &&
           !is_solver_data(line, syntax);
}

bool line_opens_with_prose(struct span line)
{
    return stats_of(line, &(struct data_syntax){0}).opens_with_prose;
}

bool line_is_plain_data(struct span line, const struct data_syntax *syntax)
{
    const struct line_stats stats = stats_of(line, syntax);
    return stats.prose + stats.others == 0 ? stats.digits + stats.data_words > 0
                                           : is_solver_data(line, syntax);
}

/* Accepts `Q1` and `No. 3`, but not data whose first digit is mistyped as O, o, l or I. */
static bool starts_with_a_name(struct span line, const struct line_stats *stats,
                               const struct data_syntax *syntax)
{
    line = span_trim_end(span_trim_start(line, " \t"), " \t");
    const struct span word = word_at(line);
    return !span_only_has(word, "OolI") && !is_data_word(word, syntax) &&
           (stats->prose > 0 || !span_contains_nocase(line, " "));
}

static bool line_is_title(struct span line, const struct data_syntax *syntax)
{
    const struct line_stats stats = stats_of(line, syntax);
    return (span_only_has(line, "=-* \t") || stats.opens_with_prose || stats.prose > stats.digits ||
            starts_with_a_name(line, &stats, syntax)) &&
           !is_solver_data(line, syntax);
}

bool lines_next(struct span *rest, const struct data_syntax *syntax, struct span *line)
{
    while (span_split(rest, '\n', line))
        if (line->len == 0 || is_digit(line->data[0]) ||
            (!line_is_comment(*line, syntax) && !line_is_fence(*line)))
            return true;
    return false;
}

/* Returns the data that follows an input label on LINE, if any. In "Input: 2", 2 is not data. */
static struct span data_after_label(struct span line, const struct data_syntax *syntax)
{
    const struct label label = label_read(line);
    const bool shared =
        label.kind == LABEL_INPUT && label.rest.len > 2 && line_is_plain_data(label.rest, syntax);
    return (struct span){label.rest.data, shared ? label.rest.len : 0};
}

static bool is_only_digits(struct span line)
{
    for (size_t i = 0; i < line.len; i++)
        if (!is_digit(line.data[i]) && (i == 0 || line.data[i] != ' '))
            return false;
    return line.len > 0;
}

/* Returns TEXT from where its data starts: after the last title, or after a label such as "Input:".
 */
static struct span lines_skip_titles(struct span text, const struct data_syntax *syntax)
{
    enum { MAX_TITLES = 1000 }; /* a file with more is prose, and can be very long */
    struct span rest = text;
    struct span line;
    for (size_t titles = 0; titles < MAX_TITLES && lines_next(&rest, syntax, &line);) {
        if (is_only_digits(line))
            break;
        if (span_only_has(line, "# \t,;"))
            continue;
        const struct span shared = data_after_label(line, syntax);
        if (shared.len > 0)
            return span_between(shared.data, span_end(text));
        if (!line_is_title(line, syntax))
            break;
        text = rest;
        titles++;
    }
    return text;
}

/*
 * Pasted examples
 *
 * Web pages differ in everything except the order of the parts:
 *
 *     Sample Input 1      titles, which are skipped
 *     1 2 3               the input
 *     Copy                the text of buttons, and horizontal rules, which are dropped
 *     Sample Output 1     the output's label
 *     6                   the output
 *     Explanation         nothing is read after a heading or a closing fence, but a second
 *     1 + 2 + 3 = 6       example there is an error, so that it cannot go unchecked
 */

/*
 * A quick test that lets most files, which contain no letters at all, skip the search for labels.
 */
static bool may_have_words(struct span text)
{
    unsigned all = 0;
    for (size_t i = 0; i < text.len; i++)
        all |= (uint8_t)text.data[i];
    return all >= '@';
}

/* Returns LINE from its first word that is not plain data. */
static struct span after_data(struct span line, const struct data_syntax *syntax)
{
    for (struct span word; scan_word(&line, &word);)
        if (!line_is_plain_data(word, syntax))
            return span_between(word.data, span_end(line));
    return line;
}

/* A # comment is a label only if it says nothing else. Two or more # make a Markdown heading. */
static bool is_output_label(struct span line)
{
    const struct label label = label_read(line);
    line = span_trim_start(line, " \t");
    const bool comment = span_starts_with(line, "#") && !span_starts_with(line, "##");
    return label.kind == LABEL_OUTPUT && (label.rest.len == 0 || !comment);
}

/* Returns LINE from its output label, which can follow data. Empty if it has no such label. */
static struct span from_output_label(struct span line, const struct data_syntax *syntax)
{
    if (is_output_label(line))
        return line;
    const struct span rest = after_data(line, syntax);
    const bool found =
        !line_is_comment(line, syntax) && !span_starts_with(rest, "#") && is_output_label(rest);
    return (struct span){rest.data, found ? rest.len : 0};
}

/* Whether LINE is the text of a button or a horizontal rule, as pages have below a code block. */
static bool is_button_or_rule(struct span line, const struct data_syntax *syntax)
{
    const struct label label = label_read(line);
    return (label.kind == LABEL_OTHER || span_only_has(line, "=-* \t")) &&
           span_only_has(label.rest, "=-* \t") && line_is_title(line, syntax);
}

static void end_at(struct text *text, const char *end)
{
    text->all = span_between(text->all.data, end);
    text->data = span_between(text->data.data, end);
}

struct span example_split(struct text *text)
{
    const char *const end = span_end(text->data);
    const char *buttons = NULL; /* where the current run of such lines starts */
    struct span rest = {text->data.data, may_have_words(text->data) ? text->data.len : 0};
    for (struct span line; span_split(&rest, '\n', &line);) {
        const struct span label = from_output_label(line, &text->syntax);
        if (label.len > 0) {
            end_at(text, buttons && label.data == line.data ? buttons : label.data);
            return span_between(label.data, end);
        }
        if (line_is_blank(line) || line_is_fence(line))
            continue;
        if (!is_button_or_rule(line, &text->syntax))
            buttons = NULL;
        else if (!buttons)
            buttons = line.data;
    }
    end_at(text, buttons ? buttons : end);
    return span_between(end, end);
}

struct span example_from_label(const struct text *text)
{
    const char *start = span_end(text->all);
    struct span titles = span_between(text->all.data, text->data.data);
    for (struct span line; span_split(&titles, '\n', &line);)
        if (is_output_label(line))
            start = line.data;
    return span_between(start, span_end(text->all));
}

static size_t count_words(struct span line)
{
    size_t count = 0;
    for (struct span word; scan_word(&line, &word);)
        count++;
    return count;
}

/* Whether LINE ends an output. If the output is COMPLETE, so does any prose AFTER_BLANK. */
static bool ends_output(struct span line, const struct data_syntax *syntax, bool complete,
                        bool after_blank)
{
    if (line_is_comment(line, syntax))
        return complete;
    return line_is_fence(line) || line_is_title(line, syntax) ||
           (complete && after_blank && !line_is_plain_data(line, syntax));
}

/* Returns where the values on LINE end: before "Explanation:", a full stop or closing markup. */
static const char *end_of_values(struct span line, const struct data_syntax *syntax)
{
    struct span rest = after_data(line, syntax);
    struct span word;
    if (scan_word(&rest, &word) && span_ends_with(word, ":") && line_opens_with_prose(word))
        return word.data;
    const struct span bare = span_trim_end(line, " \t");
    const struct span values = span_trim_end(bare, "*`.");
    return span_end(values.len < bare.len ? values : line);
}

/* Returns the output that TEXT starts with. A complete one has VALUES values. */
static struct span output_at(struct span text, const struct data_syntax *syntax, size_t values)
{
    size_t seen = 0;
    bool after_blank = false;
    struct span rest = text;
    for (struct span line; span_split(&rest, '\n', &line); after_blank = line_is_blank(line)) {
        if (line_is_blank(line))
            continue;
        if (seen > 0 && ends_output(line, syntax, seen >= values, after_blank))
            return span_between(text.data, line.data);
        if (line_is_comment(line, syntax) || line_is_fence(line))
            continue;
        const char *const end = end_of_values(line, syntax);
        if (end < span_end(line))
            return span_between(text.data, end);
        seen += count_words(line);
    }
    return text;
}

/* Returns TEXT from its first line that is not blank, a button or a rule. */
static struct span skip_buttons(struct span text, const struct data_syntax *syntax)
{
    struct span rest = text;
    for (struct span line; lines_next(&rest, syntax, &line);)
        if (!line_is_blank(line) && !is_button_or_rule(line, syntax))
            return span_between(line.data, span_end(text));
    return rest;
}

static bool starts_with_data(struct span text, const struct data_syntax *syntax)
{
    struct span line;
    text = skip_buttons(text, syntax);
    return span_split(&text, '\n', &line) && !line_is_title(line, syntax);
}

/*
 * Fails if REST has a second example. An explanation can say "Output: 6" or repeat a grid, so only
 * data under a label, or several lines of data above an output label, count as one.
 */
static bool check_no_second_example(const struct text *text, struct span rest, struct diag *diag)
{
    enum { LINES_OF_A_CASE = 3 };
    const struct data_syntax *syntax = &text->syntax;
    size_t data_lines = 0;
    for (struct span line; span_split(&rest, '\n', &line);) {
        const struct label label = label_read(line);
        const bool opens_data = label.rest.len == 0 ? starts_with_data(rest, syntax)
                                                    : label.kind == LABEL_INPUT &&
                                                          line_is_plain_data(label.rest, syntax);
        if ((label.kind >= LABEL_INPUT && opens_data) ||
            (label.kind == LABEL_OUTPUT && data_lines >= LINES_OF_A_CASE))
            return diag_fail(diag, text_position(text, line.data),
                             "found a second example, wanted one case to a file");
        if (!line_is_blank(line) && !line_is_fence(line))
            data_lines = line_is_plain_data(line, syntax) ? data_lines + 1 : 0;
    }
    return true;
}

/* Returns where the output starts: on the line of LABEL, or in the text BELOW it. */
static const char *output_start(struct label label, struct span below,
                                const struct data_syntax *syntax)
{
    const struct span shared = label.rest.len > 0 ? label.rest : label.number;
    const bool is_value = label.rest.len > 0 && !line_is_title(label.rest, syntax);
    if (is_value || (shared.len > 0 && !starts_with_data(below, syntax)))
        return shared.data;
    return skip_buttons(below, syntax).data;
}

bool example_find_output(struct text *text, size_t values, struct diag *diag)
{
    const char *const end = span_end(text->data);
    struct span below = text->data;
    struct span line = below;
    span_split(&below, '\n', &line);
    const char *const start = output_start(label_read(line), below, &text->syntax);
    text->data = output_at(span_between(start, end), &text->syntax, values);
    return check_no_second_example(text, span_between(span_end(text->data), end), diag);
}

struct text text_with_syntax(const struct text *text, struct data_syntax syntax)
{
    return (struct text){text->all, lines_skip_titles(text->all, &syntax), syntax};
}

struct position text_position(const struct text *text, const char *at)
{
    return position_in(text->all, (size_t)(at - text->all.data));
}

struct position text_end_position(const struct text *text)
{
    return position_in(text->all, span_trim_end(text->all, " \t\n").len);
}
