#include "text/lines.h"

#include "base/alloc.h"
#include "text/scan.h"
#include "text/utf8.h"
#include "text/words.h"

#include <strings.h>
#include <sys/param.h>

/*
 * Labels
 *
 * A label is a run of known words, with any decoration and a short number between them. It ends at
 * its colon, if it has one. The words need no spaces between them, because Chinese has none and a
 * copied page loses the space before a button: "Sample Input 1Copy".
 */

/* Every word in these lists follows a space, and is in lower case if it is ASCII. */
static const char *const vocabulary[] = {
    [LABEL_INPUT] = " input inputs in stdin 输入 輸入 入力 입력 входные Входные ВХОДНЫЕ"
                    " ввод Ввод ВВОД entrada",
    [LABEL_OUTPUT] =
        " output outputs out stdout answer ans expected result 输出 輸出 答案 结果 出力"
        " 출력 выходные Выходные ВЫХОДНЫЕ вывод Вывод ВЫВОД salida saída",
    [LABEL_EXAMPLE] = " sample samples example examples test case 样例 樣例 范例 範例 示例 例 测试"
                      " 예제 ejemplo exemplo",
    [LABEL_FILLER] = " standard correct the for of data your copy copied code to clipboard text"
                     " plaintext 结尾无空行 用 数据 标准 预期 期望 正确 复制 複製 代码 コピー 복사"
                     " данные ДАННЫЕ Скопировать de",
};

static const char *const decorations[] = {" ", "\t", "#", "*", "_", "`", "~",  "-",  "=", ">",
                                          "/", ".",  "(", ")", "[", "]", "【", "】", "–", "—"};

static struct span skip_decoration(struct span text)
{
    for (size_t i = 0; i < COUNT_OF(decorations);) {
        if (text.len == 0 || is_letter(text.data[0]) || is_digit(text.data[0]))
            break;
        if (span_starts_with_nocase(text, decorations[i])) {
            text = span_skip(text, strlen(decorations[i]));
            i = 0;
        } else {
            i++;
        }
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

/* Returns the length of the longest word in LIST that TEXT, which is not empty, starts with. */
static size_t longest_word_of(const char *list, struct span text)
{
    const char initial[] = {' ', to_lower(text.data[0]), '\0'};
    size_t longest = 0;
    for (const char *word = strstr(list, initial); word; word = strstr(word, initial)) {
        word++;
        const size_t length = strcspn(word, " ");
        if (length <= text.len && strncasecmp(text.data, word, length) == 0)
            longest = MAX(longest, length);
    }
    return longest;
}

/* Removes the longest known word that REST starts with. */
static enum label_kind take_word(struct span *rest)
{
    if (rest->len == 0 || !(is_letter(rest->data[0]) || is_wide(rest->data[0])))
        return LABEL_NONE;
    enum label_kind found = LABEL_NONE;
    size_t longest = 0;
    for (enum label_kind kind = LABEL_FILLER; kind <= LABEL_OUTPUT; kind++) {
        const size_t length = longest_word_of(vocabulary[kind], *rest);
        if (length > longest) {
            found = kind;
            longest = length;
        }
    }
    *rest = span_skip(*rest, longest);
    return found;
}

/*
 * Removes adjacent known words, unless they only begin a longer word, as "in" does "Invalid".
 * Returns a bit for each kind of word, and sets the KIND of the label if they decide it.
 */
static unsigned take_words(struct span *rest, enum label_kind *kind)
{
    struct span after = *rest;
    enum label_kind decided = *kind;
    unsigned kinds = 0;
    for (enum label_kind next; (next = take_word(&after)) != LABEL_NONE;) {
        kinds |= 1U << next;
        /* The first word that means input or output decides, as in "Output for Sample Input 1". */
        if (decided < LABEL_INPUT)
            decided = MAX(decided, next);
    }
    if (after.len > 0 && is_letter(after.data[0]))
        return 0;
    *rest = after;
    *kind = decided;
    return kinds;
}

/* In "Answer -52" the dash is a sign, and not decoration as in "Output-1". NUMBER is in TAIL. */
static bool has_sign_or_point(struct span number, struct span tail)
{
    if (number.len == 0 || number.data - tail.data < 2)
        return false;
    return number.data[-2] == ' ' && strchr("-.", number.data[-1]);
}

/* Sets the rest and the number of LABEL from TAIL, which is the text after its last word. */
static void read_tail(struct span tail, struct label *label)
{
    struct span after = tail;
    struct span number = take_number(&after);
    label->digits = number;
    if (has_sign_or_point(number, tail))
        number = span_between(number.data - 1, span_end(number));
    if (after.len == 0)
        label->number = number;
    if (after.len == 0 || after.data[0] == ':')
        tail = span_skip(after, after.len > 0);
    else
        tail = span_trim_start(tail, " \t*=>]");
    label->rest = span_trim_end(span_trim_start(tail, " \t*`"), " \t*`");
}

/* Reads the label that LINE starts with. */
static struct label label_read(struct span line)
{
    struct label label = {.rest = line, .number = {line.data, 0}};
    struct span tail = line;
    unsigned kinds = 0;
    struct span next = skip_decoration(line);
    for (unsigned found; (found = take_words(&next, &label.kind)); kinds |= found) {
        tail = next;
        take_number(&next);
        next = skip_decoration(span_trim_start(next, ":"));
    }
    if (kinds)
        read_tail(tail, &label);
    label.names_example = kinds & 1U << LABEL_EXAMPLE;
    /* In "Sample Output 1" and "Output #1" the number cannot be the answer. */
    const bool names_an_example = kinds & (1U << LABEL_EXAMPLE | 1U << LABEL_INPUT);
    if (names_an_example && label.number.len < 2)
        label.number.len = 0;
    if (memchr(tail.data, '#', tail.len))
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

/* A hyphen joins number words, as in "twenty-one". */
static bool is_separator(char c, const struct line_stats *before)
{
    if (c == '-')
        return before->data_words > 0;
    return strchr(" \t,;()[]\"", c) != NULL;
}

static struct line_stats stats_of(struct span line, const struct data_syntax *syntax)
{
    enum { ENOUGH = 256 };
    struct line_stats stats = {0};
    line.len = MIN(line.len, ENOUGH);
    while (line.len > 0) {
        const char c = line.data[0];
        if (is_digit(c)) {
            stats.digits++;
            line = span_skip(line, 1);
            continue;
        }
        const struct span word = word_at(line);
        const size_t letters = utf8_length(word);
        if (is_data_word(word, syntax)) {
            stats.data_words++;
        } else if (letters >= 2) { /* a single letter is more likely to be a mistyped digit */
            stats.opens_with_prose |= stats.digits == 0 && word.len >= 3;
            stats.prose += letters;
        } else if (!is_separator(c, &stats)) {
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

static bool line_is_fence(struct span line)
{
    line = span_trim_start(line, " \t");
    return span_starts_with(line, "```") || span_starts_with(line, "~~~");
}

bool line_is_comment(struct span line, const struct data_syntax *syntax)
{
    return span_starts_with_nocase(span_trim_start(line, " \t"), "#") &&
           !is_solver_data(line, syntax);
}

bool line_is_delimiter(struct span line)
{
    if (span_only_has(line, "#*-=% \t")) /* a horizontal rule, or a row of lights */
        return false;
    if (span_only_has(line, "()[]; \t")) /* separators between values */
        return false;
    return span_only_has(line, "#*-=% \t()[];/'\"{}<>!");
}

bool line_opens_with_prose(struct span line)
{
    return stats_of(line, &(struct data_syntax){0}).opens_with_prose;
}

bool line_is_plain_data(struct span line, const struct data_syntax *syntax)
{
    const struct line_stats stats = stats_of(line, syntax);
    if (stats.prose + stats.others > 0)
        return is_solver_data(line, syntax);
    return stats.digits + stats.data_words > 0;
}

/* Accepts `Q1` and `No. 3`, but not data whose first digit is mistyped as O, o, l or I. */
static bool starts_with_a_name(struct span line, const struct line_stats *stats,
                               const struct data_syntax *syntax)
{
    line = span_trim_end(span_trim_start(line, " \t"), " \t");
    const struct span word = word_at(line);
    if (span_only_has(word, "OolI") || is_data_word(word, syntax))
        return false;
    return stats->prose > 0 || !span_contains_nocase(line, " ");
}

static bool looks_like_title(struct span line, const struct data_syntax *syntax)
{
    if (span_only_has(line, "=-* \t"))
        return true;
    const struct line_stats stats = stats_of(line, syntax);
    if (stats.opens_with_prose || stats.prose > stats.digits)
        return true;
    return starts_with_a_name(line, &stats, syntax);
}

static bool line_is_title(struct span line, const struct data_syntax *syntax)
{
    return looks_like_title(line, syntax) && !is_solver_data(line, syntax);
}

/* Whether the # at HASH starts a comment after data. Among other marks, it can be data itself. */
static bool starts_comment(struct span line, const char *hash, const struct data_syntax *syntax)
{
    if (hash == line.data || !strchr(" \t", hash[-1]))
        return false;
    const struct span tail = span_between(hash, span_end(line));
    return line_is_comment(tail, syntax) && !span_only_has(tail, "#. \t,;");
}

static struct span without_comment(struct span line, const struct data_syntax *syntax)
{
    enum { MAX_TRIES = 100 };
    const char *hash = memchr(line.data, '#', line.len);
    for (size_t i = 0; hash && i < MAX_TRIES; i++) {
        if (starts_comment(line, hash, syntax))
            return span_between(line.data, hash);
        hash = memchr(hash + 1, '#', (size_t)(span_end(line) - hash - 1));
    }
    return line;
}

static bool is_comment_or_fence(struct span line, const struct data_syntax *syntax)
{
    if (line.len == 0 || is_digit(line.data[0])) /* the usual line, decided quickly */
        return false;
    return line_is_comment(line, syntax) || line_is_fence(line);
}

bool lines_next(struct span *rest, const struct data_syntax *syntax, struct span *line)
{
    for (struct span next; span_split(rest, '\n', &next);) {
        if (!is_comment_or_fence(next, syntax)) {
            *line = without_comment(next, syntax);
            return true;
        }
    }
    return false;
}

/* Classifying lines */

bool may_have_words(struct span text)
{
    /* Letters, backquotes and all that is not ASCII come after the @ sign. */
    if (span_max(text) >= '@')
        return true;
    /* These make horizontal rules. */
    for (const char *mark = "-=*"; *mark; mark++)
        if (memchr(text.data, *mark, text.len))
            return true;
    return false;
}

size_t count_words(struct span line)
{
    size_t count = 0;
    for (struct span word; scan_word(&line, &word);)
        count++;
    return count;
}

/* Whether TEXT, which follows data and starts with WORD, is a label or like "Explanation:". */
static bool is_label_after_data(struct span text, struct span word)
{
    const enum label_kind kind = label_read(text).kind;
    if (kind == LABEL_OUTPUT)
        return true;
    if (kind >= LABEL_EXAMPLE && memchr(text.data, ':', text.len))
        return true;
    return span_ends_with(word, ":") && line_opens_with_prose(word);
}

/* Returns LINE up to a label, or a word such as "Explanation:", that follows data on it. */
static struct span until_label(struct span line, const struct data_syntax *syntax)
{
    if (!may_have_words(line))
        return line;
    struct span rest = line;
    struct span word;
    size_t data_words = 0;
    while (scan_word(&rest, &word) && line_is_plain_data(word, syntax))
        data_words++;
    if (data_words == 0 || word.len == 0)
        return line;
    if (is_label_after_data(span_between(word.data, span_end(line)), word))
        return span_between(line.data, word.data);
    return line;
}

/* Returns LINE without the end of a comment or a string that closes after its text. */
static struct span until_delimiter(struct span line)
{
    static const char *const closers[] = {"*/", "\"\"\"", "'''", "-->"};
    const struct span trimmed = span_trim_end(line, " \t");
    for (size_t i = 0; i < COUNT_OF(closers); i++)
        if (span_ends_with(trimmed, closers[i]))
            return (struct span){line.data, trimmed.len - strlen(closers[i])};
    return line;
}

static enum line_kind kind_of_title(const struct text_line *line)
{
    if (line->label.kind >= LABEL_EXAMPLE)
        return line->label.kind == LABEL_OUTPUT ? LINE_OUTPUT_LABEL : LINE_LABEL;
    if (line_is_fence(line->text))
        return LINE_FENCE;
    return span_only_has(line->label.rest, "=-* \t") ? LINE_BUTTON : LINE_PROSE;
}

static bool is_remark(struct span text)
{
    return span_ends_with(span_trim_end(text, ":"), ")") &&
           span_starts_with(span_trim_start(text, "0123456789# "), "(");
}

bool label_is_alone(const struct label *label)
{
    return label->rest.len == 0 || is_remark(label->rest);
}

/* A comment is a label only if it says nothing else. Two or more # make a heading. */
static enum line_kind kind_of_comment(const struct text_line *line)
{
    if (line->label.kind < LABEL_EXAMPLE)
        return LINE_COMMENT;
    const bool is_heading = span_starts_with(span_trim_start(line->text, " \t"), "##");
    if (is_heading || label_is_alone(&line->label))
        return kind_of_title(line);
    return LINE_COMMENT;
}

bool line_take(struct span *rest, const struct data_syntax *syntax, struct text_line *line)
{
    const char *const end = span_end(*rest);
    struct span text;
    if (!span_split(rest, '\n', &text))
        return false;
    *line = (struct text_line){.kind = LINE_BLANK, .text = text};
    if (span_only_has(text, "# \t,;"))
        return true;
    line->label = label_read(text);
    line->is_comment = line_is_comment(text, syntax);
    if (line->is_comment) {
        line->kind = kind_of_comment(line);
        return true;
    }
    if (line_is_delimiter(text)) {
        line->kind = LINE_DELIMITER;
        return true;
    }
    if (line->label.kind >= LABEL_INPUT) {
        line->kind = kind_of_title(line);
        return true;
    }
    text = without_comment(text, syntax);
    line->text = until_label(until_delimiter(text), syntax);
    /* A label or a delimiter after the data is left in REST, and is taken as the next line. */
    if (line->text.len < text.len)
        *rest = span_between(span_end(line->text), end);
    if (line_is_fence(text) || line_is_title(line->text, syntax)) {
        line->kind = kind_of_title(line);
        return true;
    }
    line->kind = LINE_DATA;
    line->is_plain = line_is_plain_data(line->text, syntax);
    return true;
}

struct text_line line_take_content(struct span *rest, const struct data_syntax *syntax)
{
    for (struct text_line line; line_take(rest, syntax, &line);)
        if (line.kind >= LINE_LABEL)
            return line;
    return (struct text_line){LINE_BLANK, .text = *rest};
}

struct text_line line_first_content(struct span text, const struct data_syntax *syntax)
{
    return line_take_content(&text, syntax);
}

static bool has_many_numbers(struct span text, const struct data_syntax *syntax)
{
    enum { ENOUGH = 6 };
    if (count_words(text) < ENOUGH || stats_of(text, syntax).digits < ENOUGH)
        return false;
    return !line_is_title(text, syntax);
}

const char *line_inline_input(const struct text_line *line, const struct data_syntax *syntax)
{
    if (line->kind != LINE_LABEL || line->is_comment)
        return NULL;
    const struct span data = until_label(without_comment(line->label.rest, syntax), syntax);
    /* In "Input: 2" and "Test 1 2", the numbers are part of the label. */
    const bool may_be_input = line->label.kind == LABEL_INPUT && data.len > 2;
    if (may_be_input && line_is_plain_data(data, syntax))
        return data.data;
    return has_many_numbers(data, syntax) ? data.data : NULL;
}

struct text text_with_syntax(const struct text *text, struct data_syntax syntax)
{
    struct text view = {text->all, text->data, syntax, text->known_line};
    struct span rest = {text->data.data, may_have_words(text->data) ? text->data.len : 0};
    for (struct text_line line; line_take(&rest, &syntax, &line) && line.kind != LINE_DATA;) {
        const char *inline_input = line_inline_input(&line, &syntax);
        if (inline_input) {
            view.data = span_between(inline_input, span_end(text->data));
            break;
        }
        if (line.kind >= LINE_BUTTON && !line.is_comment)
            view.data = rest;
    }
    return view;
}

struct line_start text_line_start(const struct text *text, const char *at, struct line_start near)
{
    const char *const all = text->all.data;
    const char *const from = all + near.offset;
    const char *const line_end = memrchr(all, '\n', (size_t)(at - all));
    const size_t offset = line_end ? (size_t)(line_end + 1 - all) : 0;
    if (at < from)
        return (struct line_start){offset,
                                   near.lines_above - span_count(span_between(at, from), '\n')};
    return (struct line_start){offset, near.lines_above + span_count(span_between(from, at), '\n')};
}

struct position text_position(const struct text *text, const char *at)
{
    const size_t offset = (size_t)(at - text->all.data);
    const struct line_start from = text->known_line;
    if (offset < from.offset)
        return position_in(text->all, offset);
    struct position position = position_in(span_skip(text->all, from.offset), offset - from.offset);
    position.line += from.lines_above;
    return position;
}

struct position text_end_position(const struct text *text)
{
    const struct span above = span_between(text->all.data, span_end(text->data));
    return text_position(text, span_end(span_trim_end(above, " \t\n")));
}
