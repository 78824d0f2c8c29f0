#include "judge/authors.h"

#include "base/path.h"
#include "solvers/registry.h"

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

const struct solver *solver_in_path(const char *path)
{
    const struct solver *found = NULL;
    for (struct span rest = span_of(path), part; span_split(&rest, '/', &part);) {
        const struct solver *mentioned = NULL;
        size_t mentions = 0;
        for (size_t i = 0; solvers[i]; i++) {
            if (span_contains(part, solvers[i]->name)) {
                mentioned = solvers[i];
                mentions++;
            }
        }
        found = mentions == 1 ? mentioned : found;
    }
    return found;
}
