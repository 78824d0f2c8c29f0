#include "cases/names.h"

#include <ctype.h>
#include <sys/param.h>

enum { MAX_ANSWER_MARKS = 5 };

/* The ways to name a case, and the names that its answer can then have. */
static const struct naming {
    enum naming_kind {
        BY_SUFFIX,    /* X.in has X.out */
        BY_PREFIX,    /* in1.txt has out1.txt */
        BY_FOLDER,    /* in/X has out/X */
        BY_BARE_NAME, /* 01 has 01.a */
        BY_EXTENSION, /* X.txt has X.out, unless there is an X.in */
    } kind;
    unsigned usual; /* an index in ANSWER_MARKS */
    const char *mark;
    const char *answer_marks[MAX_ANSWER_MARKS + 1];
} namings[] = {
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

enum { NAMINGS = COUNT_OF(namings) };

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

/* Adds WORD in the letter case of MODEL: Input gives Output, and .IN gives .OUT. */
static void add_in_case_of(struct span model, const char *word, struct buf *out)
{
    const size_t start = out->len + (word[0] == '.');
    buf_add_string(out, word);
    model = span_skip(model, model.len > 0 && model.data[0] == '.');
    for (size_t i = start; model.len > 0 && i < out->len; i++)
        if (isupper((unsigned char)model.data[i == start ? 0 : model.len - 1]))
            out->data[i] = (char)toupper((unsigned char)out->data[i]);
}

void names_by_pattern(struct span name, candidate_visitor *visit, void *context)
{
    struct buf out = {0};
    struct span stem;
    bool go_on = true;
    for (unsigned rank = 0; go_on && rank < NAMINGS; rank++) {
        const struct naming *naming = &namings[rank];
        if (!has_mark(naming->kind, name, naming->mark, &stem))
            continue;
        const size_t start = naming->kind == BY_PREFIX ? 0 : stem.len;
        const size_t end = stem.len - start;
        for (unsigned i = 0; go_on && naming->answer_marks[i]; i++) {
            buf_clear(&out);
            buf_add(&out, (struct span){name.data, start});
            add_in_case_of((struct span){name.data + start, name.len - stem.len},
                           naming->answer_marks[i], &out);
            buf_add(&out, span_skip(name, name.len - end));
            go_on = visit(&(struct candidate){buf_span(&out), rank, rank * MAX_ANSWER_MARKS + i,
                                              .is_usual = i == naming->usual,
                                              .in_other_folder = naming->kind == BY_FOLDER,
                                              .is_weak = naming->kind == BY_EXTENSION,
                                              .same_start = start, .same_end = end},
                          context);
        }
    }
    buf_free(&out);
}

bool name_is_like_a_case(struct span name)
{
    struct span stem;
    for (const struct naming *naming = namings; naming < namings + NAMINGS; naming++)
        if ((naming->kind == BY_SUFFIX || naming->kind == BY_PREFIX) &&
            has_mark(naming->kind, name, naming->mark, &stem))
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
        if (naming->kind != BY_FOLDER && has_mark(naming->kind, name, naming->mark, &stem))
            return !name_is_readme(name);
    return name_has_data_extension(name) && name_has_word(name, FILE_NAME, INPUT_SIDE);
}

bool name_is_readme(struct span name)
{
    return span_equal_nocase(name, "readme") ||
           (span_starts_with_nocase(name, "readme.") && !name_is_like_a_case(name));
}

/* In order of preference. The one-letter words pair only with each other, as in I.1 and O.1. */
static const char *const words[][8] = {
    [INPUT_SIDE] = {"in", "inp", "input", "i"},
    [ANSWER_SIDE] = {"out", "output", "ans", "answer", "expected", "ok", "o"},
};

/* The answer word that goes with each input word in a new name. */
static const char *const usual_words[] = {"out", "out", "output", "o"};

struct name_word {
    struct span text;
    enum side side;
    unsigned number; /* its index in `words` */
};

static bool look_up(struct span text, struct name_word *word)
{
    for (word->side = INPUT_SIDE; word->side <= ANSWER_SIDE; word->side++)
        for (word->number = 0; words[word->side][word->number]; word->number++)
            if (span_equal_nocase(text, words[word->side][word->number]))
                return true;
    return false;
}

/* Finds the first input or answer word of NAME from the byte FROM on. */
static bool find_word(struct span name, enum name_kind kind, const char *from,
                      struct name_word *word)
{
    for (const char *start = from, *stop; start < span_end(name);
         start = stop + (stop < span_end(name))) {
        for (stop = start; stop < span_end(name) && is_letter(*stop);)
            stop++;
        const struct span text = word->text = span_between(start, stop);
        const bool may_be_a_word =
            text.len > 1 || (text.len == 1 && kind == FILE_NAME && start == name.data &&
                             name.len > 1 && *stop == '.');
        const bool is_plural =
            kind == FOLDER_NAME && text.len > 2 && span_ends_with_nocase(text, "s");
        if (may_be_a_word && (look_up(text, word) ||
                              (is_plural && look_up((struct span){start, text.len - 1}, word))))
            return true;
    }
    return false;
}

bool name_has_word(struct span name, enum name_kind kind, enum side side)
{
    struct name_word word;
    for (const char *from = name.data; find_word(name, kind, from, &word);
         from = span_end(word.text))
        if (word.side == side)
            return true;
    return false;
}

struct word_replacer {
    struct span name;
    enum name_kind kind;
    enum side wanted;
    candidate_visitor *visit;
    void *context;
    struct buf out;
    unsigned visits;
    bool stopped;
};

/*
 * Visits each way to finish the name from FROM on. SO_FAR describes what is in the buffer, and
 * DEPTH words of it could be replaced. Some words can stay, as in a-in-b.in and a-in-b.ok.
 */
static void replace_words(struct word_replacer *replacer, const char *from, struct candidate so_far,
                          unsigned depth)
{
    enum { MAX_DEPTH = 3, CHOICES = COUNT_OF(words[0]) };
    struct buf *out = &replacer->out;
    struct name_word word;
    const bool more = find_word(replacer->name, replacer->kind, from, &word);
    buf_add(out, span_between(from, more ? word.text.data : span_end(replacer->name)));
    if (!more) {
        so_far.name = buf_span(out);
        so_far.rank = NAMINGS + replacer->visits++;
        so_far.form += NAMINGS * MAX_ANSWER_MARKS;
        if (so_far.same_end < replacer->name.len && !replacer->stopped)
            replacer->stopped = !replacer->visit(&so_far, replacer->context);
        return;
    }
    const size_t length = out->len;
    const bool replaceable = word.side != replacer->wanted && depth < MAX_DEPTH;
    const unsigned form = depth == 0 && replaceable ? word.number : so_far.form;
    for (unsigned i = 0; replaceable && words[replacer->wanted][i]; i++) {
        const char *const other = words[replacer->wanted][i];
        struct candidate next = so_far;
        next.form = form * CHOICES + i;
        next.is_usual &= word.side == INPUT_SIDE && strcmp(other, usual_words[word.number]) == 0;
        next.same_start = MIN(so_far.same_start, (size_t)(word.text.data - replacer->name.data));
        next.same_end = (size_t)(span_end(replacer->name) - span_end(word.text));
        for (int plural = 0; plural <= (replacer->kind == FOLDER_NAME) &&
                             (other[1] == '\0') == (word.text.len == 1);
             plural++) {
            add_in_case_of(word.text, other, out);
            buf_add_string(out, plural ? "s" : "");
            replace_words(replacer, span_end(word.text), next, depth + 1);
            buf_set_len(out, length);
        }
    }
    so_far.form = replaceable ? form * CHOICES + CHOICES - 1 : form;
    so_far.is_usual &= !replaceable;
    buf_add(out, word.text);
    replace_words(replacer, span_end(word.text), so_far, depth + replaceable);
}

void names_by_words(struct span name, enum name_kind kind, enum side wanted,
                    candidate_visitor *visit, void *context)
{
    struct word_replacer replacer = {name, kind, wanted, visit, .context = context};
    const struct candidate unchanged = {
        .by_words = true, .is_usual = true, .same_start = name.len, .same_end = name.len};
    replace_words(&replacer, name.data, unchanged, 0);
    buf_free(&replacer.out);
}
