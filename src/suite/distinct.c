#include "suite/distinct.h"

#include "base/digest.h"

struct fingerprint fingerprint_of(struct span text)
{
    struct digester digester = digest_start();
    digest_add(&digester, text);
    const struct digest digest = digest_finish(&digester);
    struct fingerprint fingerprint;
    memcpy(fingerprint.bytes, digest.bytes, sizeof fingerprint.bytes);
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
