#include "cases/patterns.h"

#include "files/path.h"

#include <fnmatch.h>
#include <stdlib.h>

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

static bool has_slash(struct pattern pattern)
{
    return span_count(pattern.before, '/') + span_count(pattern.after, '/') > 0;
}

static bool match(struct pattern pattern, struct span path, struct span *stem)
{
    const size_t fixed = pattern.before.len + pattern.after.len;
    if (path.len <= fixed)
        return false;
    *stem = (struct span){path.data + pattern.before.len, path.len - fixed};
    return span_equal(pattern.before, span_between(path.data, stem->data)) &&
           span_equal(pattern.after, span_between(span_end(*stem), span_end(path)));
}

/* If PATH matches FROM, adds the path that TO gives for it. */
static bool translate(struct pattern from, struct pattern to, bool in_any_folder, const char *path,
                      struct buf *out)
{
    /* In any folder, the pattern stands for as many of the last names as it has. */
    const char *start = in_any_folder ? path_name(path) : path;
    for (size_t slashes = span_count(from.before, '/') + span_count(from.after, '/');
         slashes > 0 && start > path; slashes--)
        for (start--; start > path && start[-1] != '/';)
            start--;
    struct span stem;
    if (!match(from, span_of(start), &stem))
        return false;
    buf_add(out, span_between(path, start));
    buf_add(out, to.before);
    buf_add(out, stem);
    buf_add(out, to.after);
    return true;
}

enum pair_role pair_pattern_match(const char *pair, const char *path, struct buf *other)
{
    const char *equals = find_equals(pair);
    const struct pattern input = pattern_of(span_between(pair, equals));
    const struct pattern answer = pattern_of(span_of(equals + 1));
    const bool in_any_folder = !has_slash(input);
    /* 1_expected.txt matches both %.txt and %_expected.txt. The longer pattern wins. */
    const bool answer_first =
        answer.before.len + answer.after.len > input.before.len + input.after.len;
    if (answer_first && translate(answer, input, in_any_folder, path, other))
        return PAIR_ANSWER;
    if (translate(input, answer, in_any_folder, path, other))
        return PAIR_CASE;
    return translate(answer, input, in_any_folder, path, other) ? PAIR_ANSWER : PAIR_NEITHER;
}

bool is_excluded(const struct exclusions *exclusions, const char *path)
{
    /* An answer folder beside the base is not below it, and only its names can match. */
    const bool is_below = span_starts_with(span_of(path), exclusions->base);
    const char *below = is_below ? path + strlen(exclusions->base) : path_name(path);
    char *start = xstrdup(below + strspn(below, "/"));
    bool excluded = false;
    for (char *end = strchr(start, '\0'); end && !excluded; end = strrchr(start, '/')) {
        *end = '\0';
        for (size_t i = 0; i < exclusions->globs->count; i++)
            excluded |= fnmatch(exclusions->globs->items[i], start, 0) == 0 ||
                        fnmatch(exclusions->globs->items[i], path_name(start), 0) == 0;
    }
    free(start);
    return excluded;
}
