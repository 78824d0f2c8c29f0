#include "judge/class/authors.h"

#include "files/path.h"
#include "solvers/registry.h"

#include <ctype.h>

/* A folder keeps its dots, as in ana.silva/lottery.c. */
static struct span without_extension(const char *path)
{
    const char *extension = path_extension(path);
    return extension == path_name(path) ? span_of(path) : span_between(path, extension);
}

static bool may_be_an_author(struct span part)
{
    return !span_only_has(part, ".") && !solver_named(part);
}

char *author_below(const char *path, bool is_folder)
{
    struct span rest = is_folder ? span_of(path) : without_extension(path);
    for (struct span part; span_split(&rest, '/', &part);)
        if (may_be_an_author(part))
            return xstrndup(part.data, part.len);
    return NULL;
}

char *author_above(const char *path)
{
    struct span author = without_extension(path_name(path));
    for (struct span rest = without_extension(path), part; span_split(&rest, '/', &part);)
        if (may_be_an_author(part))
            author = part;
    return xstrndup(author.data, author.len);
}

/* Whether PART has NAME as a word: my_toggle and MyToggleChallenge do, and toggler does not. */
static bool mentions(struct span part, const char *name)
{
    for (size_t at = 0, end = strlen(name); end <= part.len; at++, end++) {
        const bool starts =
            at == 0 || !is_letter(part.data[at - 1]) ||
            (islower((unsigned char)part.data[at - 1]) && !islower((unsigned char)part.data[at]));
        if (starts && span_starts_with(span_skip(part, at), name) &&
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
