#include "cases/names.h"

#include <ctype.h>
#include <sys/param.h>

enum { MAX_ANSWER_MARKS = 5, MAX_REPLACED_WORDS = 3 };
enum { PATTERN_FORMS = PATTERN_RANKS * MAX_ANSWER_MARKS };

/* The ways to name a case, and the names that its answer can then have. */
static const struct naming {
    enum naming_kind kind;
    unsigned usual; /* an index in ANSWER_MARKS */
    const char *mark;
    const char *answer_marks[MAX_ANSWER_MARKS + 1];
} namings[PATTERN_RANKS] = {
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

static bool has_mark(enum naming_kind kind, struct span name, const char *mark)
{
    if (kind == BY_PREFIX)
        return span_starts_with_nocase(name, mark) &&
               is_numbered_text(span_skip(name, strlen(mark)));
    return span_ends_with_nocase(name, mark) &&
           (kind != BY_BARE_NAME || !memchr(name.data, '.', name.len - strlen(mark)));
}

/* Whether NAME is that of a case by any naming up to the kind WEAKEST, other than by its folder. */
static bool has_naming(struct span name, enum naming_kind weakest)
{
    for (const struct naming *naming = namings; naming < namings + PATTERN_RANKS; naming++)
        if (naming->kind <= weakest && naming->kind != BY_FOLDER &&
            has_mark(naming->kind, name, naming->mark))
            return true;
    return false;
}

bool name_is_like_a_case(struct span name)
{
    return has_naming(name, BY_PREFIX);
}

bool name_is_like_an_answer(struct span name)
{
    /* These are a compiler's output and a static library, not answers. */
    if (span_equal_nocase(name, "a.out") ||
        (span_ends_with_nocase(name, ".a") && !is_digit(name.data[0])))
        return false;
    for (const struct naming *naming = namings; naming < namings + PATTERN_RANKS; naming++)
        for (const char *const *mark = naming->answer_marks; *mark && **mark; mark++)
            if (has_mark(naming->kind, name, *mark))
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
    const bool numbered = strpbrk(name.data, "0123456789");
    return name_has_data_extension(name) &&
           (numbered || name_has_word(name, FILE_NAME, INPUT_SIDE));
}

bool name_may_be_a_case(struct span name)
{
    if (has_naming(name, BY_EXTENSION))
        return !name_is_readme(name);
    return name_has_data_extension(name) && name_has_word(name, FILE_NAME, INPUT_SIDE);
}

bool name_is_readme(struct span name)
{
    return span_equal_nocase(name, "readme") ||
           (span_starts_with_nocase(name, "readme.") && !name_is_like_a_case(name));
}

/* In order of preference. The one-letter words pair only with each other, as in I.1 and O.1. */
static const char *const words[][2][13] = {
    [FILE_NAME] = {{"in", "inp", "input", "i"},
                   {"out", "output", "ans", "answer", "expected", "ok", "o"}},
    [FOLDER_NAME] = {{"in", "ins", "inp", "inps", "input", "inputs"},
                     {"out", "outs", "output", "outputs", "ans", "anss", "answer", "answers",
                      "expected", "expecteds", "ok", "oks"}},
};

/* The answer word that goes with each input word in the name of a new file. */
static const char *const usual_words[] = {"out", "out", "output", "o"};

struct name_word {
    struct span text;
    unsigned number; /* its index in `words` */
};

/* Moves WORD to the next one in NAME that is in the list KNOWN. Start with it empty, at NAME. */
static bool next_word(struct span name, const char *const known[], struct name_word *word)
{
    for (const char *stop = span_end(word->text); stop < span_end(name); stop++) {
        const char *const start = stop;
        while (stop < span_end(name) && is_letter(*stop))
            stop++;
        word->text = span_between(start, stop);
        const bool is_initial = start == name.data && stop < span_end(name) && *stop == '.';
        for (word->number = 0; known[word->number]; word->number++)
            if (span_equal_nocase(word->text, known[word->number]) &&
                (word->text.len > 1 || is_initial))
                return true;
    }
    return false;
}

bool name_has_word(struct span name, enum name_kind kind, enum side side)
{
    return next_word(name, words[kind][side], &(struct name_word){.text = {name.data, 0}});
}

/* Candidates */

void candidate_start(struct candidate *candidate, struct span source)
{
    *candidate = (struct candidate){source, .name = candidate->name};
}

/* Makes the name a copy of its source, for `replace_part` to change from left to right. */
static void reset_name(struct candidate *candidate, enum naming_kind kind, unsigned rank,
                       unsigned form)
{
    buf_clear(&candidate->name);
    buf_add(&candidate->name, candidate->source);
    candidate->same_start = candidate->source.len;
    candidate->rank = rank;
    candidate->form = form;
    candidate->kind = kind;
}

/* Puts WORD in place of PART of the source, in its letter case: Input gives Output, .IN .OUT. */
static void replace_part(struct candidate *candidate, struct span part, const char *word)
{
    struct buf *name = &candidate->name;
    const struct span after = span_between(span_end(part), span_end(candidate->source));
    candidate->same_start =
        MIN(candidate->same_start, candidate->source.len - after.len - part.len);
    candidate->same_end = after.len;
    buf_set_len(name, name->len - after.len - part.len);
    const size_t start = name->len + (word[0] == '.');
    buf_add_string(name, word);
    part = span_skip(part, span_starts_with(part, "."));
    for (size_t i = start; part.len > 0 && i < name->len; i++)
        if (isupper((unsigned char)part.data[i == start ? 0 : part.len - 1]))
            name->data[i] = (char)toupper((unsigned char)name->data[i]);
    buf_add(name, after);
}

bool candidate_next(struct candidate *candidate, unsigned ranks)
{
    const struct span source = candidate->source;
    while (candidate->patterns_tried < MIN(ranks, PATTERN_RANKS) * MAX_ANSWER_MARKS) {
        const unsigned form = candidate->patterns_tried++;
        const struct naming *naming = &namings[form / MAX_ANSWER_MARKS];
        const char *const answer_mark = naming->answer_marks[form % MAX_ANSWER_MARKS];
        if (!answer_mark || !has_mark(naming->kind, source, naming->mark)) {
            candidate->patterns_tried = (form / MAX_ANSWER_MARKS + 1) * MAX_ANSWER_MARKS;
            continue;
        }
        const size_t length = strlen(naming->mark);
        const char *const mark =
            naming->kind == BY_PREFIX ? source.data : span_end(source) - length;
        reset_name(candidate, naming->kind, form / MAX_ANSWER_MARKS, form);
        replace_part(candidate, (struct span){mark, length}, answer_mark);
        candidate->is_usual = form % MAX_ANSWER_MARKS == naming->usual;
        return true;
    }
    return ranks > PATTERN_RANKS && candidate_next_by_words(candidate, FILE_NAME, ANSWER_SIDE) &&
           candidate->rank < ranks;
}

/*
 * Each word can become any of the other side, or stay as it is: a-in-b.in can have a-in-b.ok. The
 * ways to choose are counted like a number with one digit for each word. The last changes nothing.
 */
bool candidate_next_by_words(struct candidate *candidate, enum name_kind kind, enum side wanted)
{
    const char *const *const others = words[kind][wanted];
    unsigned choices = 1;
    while (others[choices - 1])
        choices++;
    struct name_word found[MAX_REPLACED_WORDS];
    size_t count = 0;
    unsigned ways = 1;
    for (struct name_word word = {.text = {candidate->source.data, 0}};
         count < COUNT_OF(found) && next_word(candidate->source, words[kind][!wanted], &word);
         ways *= choices)
        found[count++] = word;

    bool fits = false;
    while (!fits && candidate->words_tried < ways - 1) {
        const unsigned way = candidate->words_tried++;
        reset_name(candidate, BY_WORDS, PATTERN_RANKS + way,
                   PATTERN_FORMS + found->number * ways + way);
        fits = candidate->is_usual = true;
        for (unsigned i = 0, place = ways / choices; i < count; i++, place /= choices) {
            const char *const other = others[way / place % choices];
            candidate->is_usual &=
                kind == FILE_NAME && other && strcmp(other, usual_words[found[i].number]) == 0;
            fits &= !other || (other[1] == '\0') == (found[i].text.len == 1);
            if (other)
                replace_part(candidate, found[i].text, other);
        }
    }
    return fits;
}
