#include "judge/class/names.h"

#include "archive/read.h"
#include "files/path.h"
#include "solvers/solver.h"

#include <ctype.h>
#include <stdlib.h>

static const char separators[] = " -_+.";

/* A folder keeps its dots, as in ana.silva/main.c. */
static struct span without_extension(const char *path)
{
    const char *extension = path_extension(path);
    return extension == path_name(path) ? span_of(path) : span_between(path, extension);
}

struct span name_as_meant(const char *name, const struct languages *languages)
{
    if (strcasecmp(path_extension(name), ".txt") != 0)
        return span_of(name);
    const struct span shorter = without_extension(name);
    char *meant = xstrndup(shorter.data, shorter.len);
    const bool is_source = languages_for_name(languages, meant) || name_is_header(meant, languages);
    free(meant);
    return is_source ? shorter : span_of(name);
}

bool name_is_header(const char *name, const struct languages *languages)
{
    for (size_t i = 0; i < languages->count; i++)
        for (size_t j = 0; j < languages->items[i].headers.count; j++)
            if (strcasecmp(path_extension(name), languages->items[i].headers.items[j]) == 0)
                return true;
    return false;
}

struct span name_stem(const char *name, const struct languages *languages)
{
    const struct span stem = without_extension(name);
    const bool is_double =
        span_ends_with_nocase(stem, ".tar") || name_as_meant(name, languages).len < strlen(name);
    const char *dot = is_double ? memrchr(stem.data, '.', stem.len) : NULL;
    return dot && dot > name ? span_between(name, dot) : stem;
}

bool stem_is_anonymous(struct span stem)
{
    return span_equal_nocase(stem, "main") || span_equal_nocase(stem, "solution") ||
           span_equal_nocase(stem, "src");
}

bool stem_names_an_author(struct span stem)
{
    return !span_only_has(stem, ".") && !solver_named(stem) && !stem_is_anonymous(stem);
}

struct span name_id(struct span name)
{
    enum { SHORTEST = 4 };
    size_t length = 0;
    while (length < name.len && is_digit(name.data[length]))
        length++;
    return (struct span){name.data, length >= SHORTEST ? length : 0};
}

const char *name_after_id(const char *name)
{
    const char *rest = name + name_id(span_of(name)).len;
    return rest > name ? rest + strspn(rest, separators) : name;
}

static size_t solver_name_length(const char *text)
{
    for (size_t i = 0; solvers[i]; i++)
        if (span_starts_with_nocase(span_of(text), solvers[i]->name))
            return strlen(solvers[i]->name);
    return 0;
}

char *name_without_puzzle(const char *name)
{
    struct buf kept = {0};
    for (const char *rest = name_after_id(name); *rest;) {
        const size_t length = solver_name_length(rest);
        if (length > 0)
            rest += length + strspn(rest + length, separators);
        else
            buf_add_char(&kept, *rest++);
    }
    char *result = xstrndup(buf_string(&kept), span_trim_end(buf_span(&kept), separators).len);
    buf_free(&kept);
    return result;
}

char *author_in_path(const char *path, bool is_folder, const struct languages *languages)
{
    struct span author = {0};
    for (struct span rest = span_of(path), part; span_split(&rest, '/', &part);) {
        char *name = xstrndup(part.data, part.len);
        if ((rest.len == 0 && !is_folder) || archive_has_name(part))
            part.len = name_stem(name, languages).len;
        if (stem_names_an_author(part))
            author = part;
        free(name);
    }
    return author.data ? xstrndup(author.data, author.len) : NULL;
}

/* Whether PART has NAME as a word: my_maze and MyMazeSolver have maze; amazed has not. */
static bool mentions(struct span part, const char *name)
{
    for (size_t at = 0, end = strlen(name); end <= part.len; at++, end++) {
        const bool starts =
            at == 0 || !is_letter(part.data[at - 1]) ||
            (islower((unsigned char)part.data[at - 1]) && !islower((unsigned char)part.data[at]));
        if (starts && span_starts_with_nocase(span_skip(part, at), name) &&
            (end == part.len || !islower((unsigned char)part.data[end])))
            return true;
    }
    return false;
}

static const struct solver *only_mention(struct span part)
{
    const struct solver *found = NULL;
    for (size_t i = 0; solvers[i]; i++) {
        if (mentions(part, solvers[i]->name)) {
            if (found)
                return NULL;
            found = solvers[i];
        }
    }
    return found;
}

const struct solver *solver_in_path(const char *path)
{
    const struct solver *named = NULL;
    const struct solver *mentioned = NULL;
    for (struct span rest = without_extension(path), part; span_split(&rest, '/', &part);) {
        const struct solver *name = solver_named(part);
        const struct solver *mention = only_mention(part);
        named = name ? name : named;
        mentioned = mention ? mention : mentioned;
    }
    return named ? named : mentioned;
}
