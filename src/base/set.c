#include "base/set.h"

#include "base/alloc.h"

#include <assert.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

static int by_bytes(const void *a, const void *b)
{
    return strcmp(a, b);
}

void path_set_add(struct path_set *set, const char *path)
{
    assert(!path_set_has(set, path));
    if (!tsearch(xstrdup(path), &set->root, by_bytes))
        out_of_memory();
}

bool path_set_has(const struct path_set *set, const char *path)
{
    return tfind(path, &set->root, by_bytes) != NULL;
}

void path_set_free(struct path_set *set)
{
    tdestroy(set->root, free);
    set->root = NULL;
}
