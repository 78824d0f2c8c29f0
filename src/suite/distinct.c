#include "suite/distinct.h"

#include <md5.h>

struct fingerprint fingerprint_of(struct span text)
{
    struct fingerprint fingerprint;
    MD5_CTX context;
    MD5Init(&context);
    MD5Update(&context, (const uint8_t *)text.data, text.len);
    MD5Final(fingerprint.bytes, &context);
    return fingerprint;
}

const struct first_case *distinct_add(struct set *seen, const struct fingerprint *fingerprint,
                                      const char *path)
{
    const struct span key = {(const char *)fingerprint->bytes, sizeof fingerprint->bytes};
    const size_t path_size = strlen(path) + 1;
    bool added;
    struct first_case *first = set_add(seen, key, sizeof *first + path_size, &added);
    if (!added)
        return first;
    first->index = seen->count - 1;
    memcpy(first->path, path, path_size);
    return NULL;
}
