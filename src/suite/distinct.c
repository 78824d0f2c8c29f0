#include "suite/distinct.h"

#include "base/alloc.h"

#include <md5.h>
#include <search.h>
#include <stdlib.h>

struct fingerprint fingerprint_of(struct span text)
{
    struct fingerprint fingerprint;
    MD5_CTX context;
    MD5Init(&context);
    MD5Update(&context, (const uint8_t *)text.data, text.len);
    MD5Final(fingerprint.bytes, &context);
    return fingerprint;
}

static int by_fingerprint(const void *a, const void *b)
{
    const struct original *first = a;
    const struct original *second = b;
    return memcmp(&first->fingerprint, &second->fingerprint, sizeof first->fingerprint);
}

const struct original *distinct_add(struct distinct *distinct,
                                    const struct fingerprint *fingerprint, const char *path)
{
    const size_t size = strlen(path) + 1;
    struct original *new = xmalloc(sizeof *new + size);
    *new = (struct original){*fingerprint, distinct->count};
    memcpy(new->path, path, size);
    struct original *const *found = tsearch(new, &distinct->tree, by_fingerprint);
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
