#include "text/separator.h"

char separator_find(struct span text, uint64_t (*rate)(char separator, void *context),
                    void *context)
{
    char chosen = '\0';
    uint64_t best = 0;
    for (const char *separator = "|\t;,"; *separator; separator++) {
        if (!memchr(text.data, *separator, text.len))
            continue;
        const uint64_t rating = rate(*separator, context);
        if (rating > best) {
            best = rating;
            chosen = *separator;
        }
    }
    return chosen;
}
