#include "cases/names.h"

#include <ctype.h>

const struct naming namings[NAMINGS] = {
    {BY_SUFFIX, 1, ".in", {".ans", ".out", ".expected", ".sol"}},
    {BY_SUFFIX, 1, ".in.txt", {".ans.txt", ".out.txt"}},
    {BY_PREFIX, 0, "input", {"output", "out", "ans", "answer", "expected"}},
    {BY_PREFIX, 1, "in", {"output", "out", "ans", "answer", "expected"}},
    {BY_FOLDER, 0, "", {""}},
    {BY_BARE_NAME, 0, "", {".a"}},
    {BY_EXTENSION, 1, ".txt", {".ans", ".out", ".expected"}},
    {BY_EXTENSION, 1, ".case", {".ans", ".out", ".expected"}},
    {BY_EXTENSION, 1, ".dat", {".ans", ".out", ".expected"}},
};

/* Whether STEM is like ".txt", "1.txt" or "_1.txt". */
static bool is_numbered_text(struct span stem)
{
    if (!span_ends_with_nocase(stem, ".txt"))
        return false;
    stem.len -= strlen(".txt");
    return stem.len == 0 || span_is_digits(span_skip(stem, strchr("_-", stem.data[0]) ? 1 : 0));
}

static bool has_mark(enum naming_kind kind, struct span name, const char *mark, struct span *stem)
{
    if (kind == BY_PREFIX ? !span_starts_with_nocase(name, mark)
                          : !span_ends_with_nocase(name, mark))
        return false;
    const size_t length = strlen(mark);
    *stem = (struct span){name.data + (kind == BY_PREFIX ? length : 0), name.len - length};
    if (kind == BY_PREFIX)
        return is_numbered_text(*stem);
    return kind != BY_BARE_NAME || !memchr(stem->data, '.', stem->len);
}

bool naming_fits(const struct naming *naming, struct span name, struct span *stem)
{
    return has_mark(naming->kind, name, naming->mark, stem);
}

void naming_add_answer(const struct naming *naming, struct span stem, const char *mark,
                       struct buf *out)
{
    buf_add(out, naming->kind == BY_PREFIX ? span_of(mark) : stem);
    buf_add(out, naming->kind == BY_PREFIX ? stem : span_of(mark));
}

bool name_is_like_a_case(struct span name)
{
    struct span stem;
    for (const struct naming *naming = namings; naming < namings + NAMINGS; naming++)
        if ((naming->kind == BY_SUFFIX || naming->kind == BY_PREFIX) &&
            naming_fits(naming, name, &stem))
            return true;
    return false;
}

bool name_is_like_an_answer(struct span name)
{
    /* These are a compiler's output and a static library, not answers. */
    if (span_equal_nocase(name, "a.out") ||
        (span_ends_with_nocase(name, ".a") && !is_digit(name.data[0])))
        return false;
    struct span stem;
    for (const struct naming *naming = namings; naming < namings + NAMINGS; naming++)
        for (const char *const *mark = naming->answer_marks; *mark && **mark; mark++)
            if (has_mark(naming->kind, name, *mark, &stem))
                return true;
    return false;
}

bool name_has_data_extension(struct span name)
{
    const char *dot = memrchr(name.data, '.', name.len);
    if (!dot)
        return true;
    const struct span extension = span_between(dot + 1, span_end(name));
    return span_equal_nocase(extension, "txt") || span_equal_nocase(extension, "dat") ||
           span_equal_nocase(extension, "case") || span_is_digits(extension) ||
           name_has_word(extension, FILE_NAME, INPUT_SIDE);
}

bool name_is_test_data(struct span name)
{
    bool numbered = false;
    for (size_t i = 0; i < name.len; i++)
        numbered |= is_digit(name.data[i]);
    return name_has_data_extension(name) &&
           (numbered || name_has_word(name, FILE_NAME, INPUT_SIDE));
}

bool name_may_be_a_case(struct span name)
{
    struct span stem;
    for (const struct naming *naming = namings; naming < namings + NAMINGS; naming++)
        if (naming->kind != BY_FOLDER && naming_fits(naming, name, &stem))
            return !name_is_readme(name);
    return name_has_data_extension(name) && name_has_word(name, FILE_NAME, INPUT_SIDE);
}

bool name_is_readme(struct span name)
{
    return span_equal_nocase(name, "readme") ||
           (span_starts_with_nocase(name, "readme.") && !name_is_like_a_case(name));
}

/* In order of preference. The one-letter words pair only with each other, as in I.1 and O.1. */
static const char *const input_words[INPUT_WORDS] = {"in", "inp", "input", "i"};
static const char *const answer_words[ANSWER_WORDS] = {"out",      "output", "ans", "answer",
                                                       "expected", "ok",     "o"};
static const unsigned default_answer_words[INPUT_WORDS] = {0, 0, 1, ANSWER_WORDS - 1};

struct name_word {
    struct span before; /* the text since the previous word */
    struct span text;
    enum side side;
    unsigned number; /* its index in input_words or answer_words */
};

struct name_words {
    struct span name;
    enum name_kind kind;
    struct span rest;
};

static bool is_one_letter(const struct name_word *word)
{
    return word->text.len == 1;
}

static bool look_up(struct span text, struct name_word *word)
{
    for (unsigned i = 0; i < INPUT_WORDS + ANSWER_WORDS; i++) {
        word->side = i < INPUT_WORDS ? INPUT_SIDE : ANSWER_SIDE;
        word->number = i < INPUT_WORDS ? i : i - INPUT_WORDS;
        if (span_equal_nocase(text, (i < INPUT_WORDS ? input_words : answer_words)[word->number]))
            return true;
    }
    return false;
}

static bool is_word(const struct name_words *words, struct name_word *word)
{
    const struct span text = word->text;
    if (is_one_letter(word))
        return words->kind == FILE_NAME && text.data == words->name.data &&
               span_starts_with_nocase(span_skip(words->name, 1), ".") && look_up(text, word);
    return look_up(text, word) ||
           (words->kind == FOLDER_NAME && text.len > 2 && span_ends_with_nocase(text, "s") &&
            look_up((struct span){text.data, text.len - 1}, word));
}

/* Takes the next input or answer word. When there is none, REST is the text after the last one. */
static bool next_word(struct name_words *words, struct name_word *word)
{
    const char *end = span_end(words->rest);
    for (const char *start = words->rest.data, *stop; start < end; start = stop + (stop < end)) {
        for (stop = start; stop < end && is_letter(*stop);)
            stop++;
        word->text = span_between(start, stop);
        if (stop > start && is_word(words, word)) {
            word->before = span_between(words->rest.data, start);
            words->rest = span_between(stop, end);
            return true;
        }
    }
    return false;
}

static struct name_words words_of(struct span name, enum name_kind kind)
{
    return (struct name_words){name, kind, name};
}

bool name_has_word(struct span name, enum name_kind kind, enum side side)
{
    struct name_words words = words_of(name, kind);
    for (struct name_word word; next_word(&words, &word);)
        if (word.side == side)
            return true;
    return false;
}

static bool is_replaced(const struct name_word *from, const struct name_word *to)
{
    return from->side == INPUT_SIDE && to->side == ANSWER_SIDE &&
           is_one_letter(from) == is_one_letter(to);
}

struct word_match names_match(struct span input, struct span answer, enum name_kind kind)
{
    const struct word_match none = {UINT64_MAX, false};
    struct name_words from = words_of(input, kind);
    struct name_words to = words_of(answer, kind);
    struct word_match match = {0, true};
    bool replaced = false;
    for (struct name_word a, b; next_word(&from, &a) && next_word(&to, &b);) {
        if (!is_replaced(&a, &b) && (a.side != b.side || a.number != b.number))
            return none;
        replaced |= is_replaced(&a, &b);
        match.rank =
            (match.rank * (ANSWER_WORDS + 1) + (is_replaced(&a, &b) ? b.number : ANSWER_WORDS)) %
            UINT32_MAX;
        match.same_letters &= span_equal(a.before, b.before);
    }
    match.same_letters &= span_equal(from.rest, to.rest);
    return replaced ? match : none;
}

void count_word_changes(struct word_counts *usage, struct span input, struct span answer)
{
    struct name_words from = words_of(input, FILE_NAME);
    struct name_words to = words_of(answer, FILE_NAME);
    for (struct name_word a, b; next_word(&from, &a) && next_word(&to, &b);)
        if (is_replaced(&a, &b))
            usage->counts[a.number][b.number]++;
    usage->pairs++;
}

/*
 * Adds the answer word for WORD in the same letter case: Input becomes Output, and IN becomes OUT.
 */
static void add_answer_word(const struct word_counts *usage, const struct name_word *word,
                            struct buf *out)
{
    const uint32_t *counts = usage->counts[word->number];
    unsigned best = default_answer_words[word->number];
    for (unsigned i = 0; i < ANSWER_WORDS; i++)
        best = counts[i] > counts[best] ? i : best;
    for (const char *c = answer_words[best]; *c; c++) {
        const char model = word->text.data[c == answer_words[best] ? 0 : word->text.len - 1];
        buf_add_char(out, (char)(model == to_lower(model) ? *c : toupper((unsigned char)*c)));
    }
}

void name_add_answer(const struct word_counts *usage, struct span input, struct buf *out)
{
    struct name_words words = words_of(input, FILE_NAME);
    for (struct name_word word; next_word(&words, &word);) {
        buf_add(out, word.before);
        if (word.side == INPUT_SIDE)
            add_answer_word(usage, &word, out);
        else
            buf_add(out, word.text);
    }
    buf_add(out, words.rest);
}

void name_add_key(struct span name, enum name_kind kind, struct buf *out)
{
    const size_t start = out->len;
    struct name_words words = words_of(name, kind);
    for (struct name_word word; next_word(&words, &word);) {
        buf_add(out, word.before);
        buf_add_char(out, '/');
    }
    buf_add(out, words.rest);
    for (size_t i = start; i < out->len; i++)
        out->data[i] = to_lower(out->data[i]);
}
