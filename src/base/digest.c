#include "base/digest.h"

#include <endian.h>

struct digester digest_start(void)
{
    struct digester digester;
    SHA256Init(&digester.context);
    return digester;
}

void digest_add(struct digester *digester, struct span part)
{
    digest_add_number(digester, part.len);
    SHA256Update(&digester->context, (const uint8_t *)part.data, part.len);
}

void digest_add_number(struct digester *digester, uint64_t number)
{
    const uint64_t portable = htole64(number);
    SHA256Update(&digester->context, (const uint8_t *)&portable, sizeof portable);
}

struct digest digest_finish(struct digester *digester)
{
    struct digest digest;
    SHA256Final(digest.bytes, &digester->context);
    return digest;
}

void digest_print(const struct digest *digest, struct buf *out)
{
    for (size_t i = 0; i < sizeof digest->bytes; i++)
        buf_printf(out, "%02x", digest->bytes[i]);
}
