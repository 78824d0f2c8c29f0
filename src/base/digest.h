/* SHA-256 over a list of parts, to tell contents apart without keeping them. */
#pragma once

#include "base/buf.h"

#include <sha2.h>

struct digest {
    uint8_t bytes[SHA256_DIGEST_LENGTH];
};

struct digester {
    SHA2_CTX context;
};

struct digester digest_start(void);

/* Adds a part. Its length counts too, so that "ab", "c" differs from "a", "bc". */
void digest_add(struct digester *digester, struct span part);
void digest_add_number(struct digester *digester, uint64_t number);

struct digest digest_finish(struct digester *digester);

static inline struct span digest_span(const struct digest *digest)
{
    return (struct span){(const char *)digest->bytes, sizeof digest->bytes};
}

/* Adds DIGEST in hexadecimal. */
void digest_print(const struct digest *digest, struct buf *out);
