#include "batch/naming.h"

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

const char *const case_folders[FOLDER_PAIRS] = {"in", "input", "test_in"};
const char *const answer_folders[FOLDER_PAIRS] = {"out", "output", "test_out"};

/* ".txt", "1.txt" or "_1.txt". */
static bool is_numbered_text(struct span stem)
{
    if (!span_ends_with(stem, ".txt"))
        return false;
    stem.len -= strlen(".txt");
    return stem.len == 0 || span_is_digits(span_skip(stem, strchr("_-", stem.data[0]) ? 1 : 0));
}

static bool has_mark(enum naming_kind kind, struct span name, const char *mark, struct span *stem)
{
    if (kind == BY_PREFIX ? !span_starts_with(name, mark) : !span_ends_with(name, mark))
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
    if (span_equal_nocase(name, "a.out") || (span_ends_with(name, ".a") && !is_digit(name.data[0])))
        return false;
    struct span stem;
    for (const struct naming *naming = namings; naming < namings + NAMINGS; naming++)
        for (const char *const *mark = naming->answer_marks; *mark && **mark; mark++)
            if (has_mark(naming->kind, name, *mark, &stem))
                return true;
    return false;
}

bool name_may_be_a_case(struct span name)
{
    struct span stem;
    for (const struct naming *naming = namings; naming < namings + NAMINGS; naming++)
        if (naming->kind != BY_FOLDER && naming_fits(naming, name, &stem))
            return !name_is_readme(name);
    return false;
}

bool name_is_readme(struct span name)
{
    return span_equal_nocase(name, "readme") ||
           (span_starts_with(name, "readme.") && !name_is_like_a_case(name));
}

const char *name_is_clutter(struct span name)
{
    if (name.data[0] == '.')
        return "hidden";
    if (span_equal_nocase(name, "__MACOSX") || span_equal_nocase(name, "Thumbs.db") ||
        span_equal_nocase(name, "desktop.ini"))
        return "left by an operating system";
    if (span_ends_with(name, "~") || span_ends_with(name, ".bak") ||
        span_ends_with(name, ".orig") || span_ends_with(name, ".swp") ||
        (name.data[0] == '#' && span_ends_with(name, "#")))
        return "an editor's backup";
    return NULL;
}
