#include "batch/distinct.h"

#include <search.h>
#include <stdlib.h>

struct digest distinct_digest(struct span text)
{
    struct digester digester = digest_start();
    digest_add(&digester, text);
    return digest_finish(&digester);
}

static int by_digest(const void *a, const void *b)
{
    const struct original *first = a;
    const struct original *second = b;
    return memcmp(&first->digest, &second->digest, sizeof first->digest);
}

const struct original *distinct_add(struct distinct *distinct, const struct digest *digest,
                                    const char *path)
{
    const size_t size = strlen(path) + 1;
    struct original *new = xmalloc(sizeof *new + size);
    *new = (struct original){*digest, distinct->count};
    memcpy(new->path, path, size);
    struct original *const *found = tsearch(new, &distinct->tree, by_digest);
    if (!found)
        out_of_memory();
    if (*found == new) {
        distinct->count++;
        return NULL;
    }
    free(new);
    return *found;
}

void distinct_free(struct distinct *distinct)
{
    tdestroy(distinct->tree, free);
}
