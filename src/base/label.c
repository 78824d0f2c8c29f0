/*
 * A label is a run of known words, with any decoration and a short number between them. It ends
 * at its colon, if it has one. Words may touch, since Chinese has no spaces and a copied page loses
 * the one before a button: "Sample Input 1Copy".
 */
#include "base/label.h"

#include "base/alloc.h"

/* Each list has a space after each word. */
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

/* Takes decoration from REST, and with it a number that is short enough to count examples. */
static struct span take_number(struct span *rest)
{
    enum { MOST_DIGITS = 4 };
    *rest = skip_decoration(*rest);
    struct span number = {rest->data, 0};
    while (number.len < rest->len && number.len < MOST_DIGITS && is_digit(rest->data[number.len]))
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

/* Takes the longest known word that REST starts with. */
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

/* The first word to name a part decides, as in "Output for Sample Input 1". */
static enum label_kind joined(enum label_kind first, enum label_kind second)
{
    return first > LABEL_OTHER || second == LABEL_NONE ? first : second;
}

/* Takes words that touch. Takes nothing if they are only the start of another: "Invalid". */
static enum label_kind take_words(struct span *rest)
{
    struct span after = *rest;
    enum label_kind kind = LABEL_NONE;
    for (enum label_kind next; (next = take_word(&after)) != LABEL_NONE;)
        kind = joined(kind, next);
    if (after.len > 0 && is_letter(after.data[0]))
        return LABEL_NONE;
    *rest = after;
    return kind;
}

/* Finds what is left of the line for LABEL, whose last word is followed by TAIL. */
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
        label.kind = joined(label.kind, kind);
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
