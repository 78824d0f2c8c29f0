#include "batch/naming.h"

#include "batch/swap.h"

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

/* ".txt", "1.txt" or "_1.txt". */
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
    /* A compiler's output and a library are not answers that have lost their cases. */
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
           swap_has_word(extension, FILE_NAME, INPUT_SIDE);
}

bool name_is_test_data(struct span name)
{
    bool numbered = false;
    for (size_t i = 0; i < name.len; i++)
        numbered |= is_digit(name.data[i]);
    return name_has_data_extension(name) &&
           (numbered || swap_has_word(name, FILE_NAME, INPUT_SIDE));
}

bool name_may_be_a_case(struct span name)
{
    struct span stem;
    for (const struct naming *naming = namings; naming < namings + NAMINGS; naming++)
        if (naming->kind != BY_FOLDER && naming_fits(naming, name, &stem))
            return !name_is_readme(name);
    return name_has_data_extension(name) && swap_has_word(name, FILE_NAME, INPUT_SIDE);
}

bool name_is_readme(struct span name)
{
    return span_equal_nocase(name, "readme") ||
           (span_starts_with_nocase(name, "readme.") && !name_is_like_a_case(name));
}
