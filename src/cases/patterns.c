#include "cases/patterns.h"

#include "files/path.h"

#include <fnmatch.h>
#include <locale.h>

/* One side of a pair: the text before and after its %. */
struct pattern {
    struct span before;
    struct span after;
};

static struct pattern pattern_of(struct span side)
{
    struct pattern pattern = {.after = side};
    while (span_starts_with(pattern.after, "./"))
        pattern.after = span_skip(pattern.after, strlen("./"));
    span_split(&pattern.after, '%', &pattern.before);
    return pattern;
}

/* Names can have = in them, so the sides are split at the last = between the two %. */
static const char *find_equals(const char *pair)
{
    const char *first = strchr(pair, '%');
    return span_count(span_of(pair), '%') == 2
               ? memrchr(first, '=', (size_t)(strrchr(pair, '%') - first))
               : NULL;
}

const char *pair_pattern_fault(const char *pair)
{
    const char *equals = find_equals(pair);
    if (!equals)
        return "CASE=ANSWER with one % on each side, such as 'cases/%=answers/%'";
    if (pair[0] == '/' || equals[1] == '/')
        return "relative paths on both sides";
    return span_equal(span_between(pair, equals), span_of(equals + 1)) ? "two sides that differ"
                                                                       : NULL;
}

static size_t count_slashes(struct pattern pattern)
{
    return span_count(pattern.before, '/') + span_count(pattern.after, '/');
}

/* If PATH matches FROM, adds the path that TO gives for it. */
static bool translate(struct pattern from, struct pattern to, const char *path, size_t base,
                      struct buf *out)
{
    const char *start = base == SIZE_MAX ? path_name(path) : path + base + strspn(path + base, "/");
    /* With no base, the pattern stands for as many of the last names as it has. */
    for (size_t n = base == SIZE_MAX ? count_slashes(from) : 0; n > 0 && start > path; n--)
        for (start--; start > path && start[-1] != '/';)
            start--;
    const struct span rest = span_of(start);
    const size_t fixed = from.before.len + from.after.len;
    if (rest.len <= fixed || !span_equal(from.before, (struct span){start, from.before.len}) ||
        !span_equal(from.after, span_skip(rest, rest.len - from.after.len)))
        return false;
    buf_add(out, span_between(path, start));
    buf_add(out, to.before);
    buf_add(out, (struct span){start + from.before.len, rest.len - fixed});
    buf_add(out, to.after);
    return true;
}

enum pair_role pair_pattern_match(const char *pair, const char *path, size_t base,
                                  struct buf *other)
{
    const char *equals = find_equals(pair);
    const struct pattern input = pattern_of(span_between(pair, equals));
    const struct pattern answer = pattern_of(span_of(equals + 1));
    base = count_slashes(input) > 0 ? base : SIZE_MAX;
    /* 1_expected.txt matches both %.txt and %_expected.txt. The longer pattern wins. */
    const bool answer_first =
        answer.before.len + answer.after.len > input.before.len + input.after.len;
    if (answer_first && translate(answer, input, path, base, other))
        return PAIR_ANSWER;
    if (translate(input, answer, path, base, other))
        return PAIR_CASE;
    return translate(answer, input, path, base, other) ? PAIR_ANSWER : PAIR_NEITHER;
}

static const char *without_dot_slash(const char *path)
{
    while (span_starts_with(span_of(path), "./"))
        path += strlen(".") + strspn(path + 1, "/");
    return path;
}

/* BELOW is the part of PATH below the base. */
static bool glob_matches(const char *glob, const char *path, const char *below)
{
    if (fnmatch(glob, below, FNM_LEADING_DIR) == 0)
        return true;
    if (strchr(glob, '/'))
        return fnmatch(glob, without_dot_slash(path), FNM_LEADING_DIR | FNM_PATHNAME) == 0;
    for (const char *slash = strchr(below, '/'); slash; slash = strchr(slash + 1, '/'))
        if (fnmatch(glob, slash + 1, FNM_LEADING_DIR | FNM_PATHNAME) == 0)
            return true;
    return false;
}

bool is_excluded(const struct exclusions *exclusions, const char *path)
{
    if (!exclusions->globs || exclusions->globs->count == 0)
        return false;
    /* An answer folder beside the base is not below it, and only its names can match. */
    const bool is_below = span_starts_with(span_of(path), exclusions->base);
    const char *below = is_below ? path + strlen(exclusions->base) : path_name(path);
    below += strspn(below, "/");

    /* In the C locale, ? and [...] would match one byte of a character. */
    static _Thread_local locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    const locale_t before = uselocale(utf8);
    bool excluded = false;
    for (size_t i = 0; i < exclusions->globs->count; i++) {
        if (!glob_matches(exclusions->globs->items[i], path, below))
            continue;
        excluded = true;
        if (exclusions->matched)
            exclusions->matched[i] = true;
    }
    uselocale(before);
    return excluded;
}
