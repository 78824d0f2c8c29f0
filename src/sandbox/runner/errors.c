#include "sandbox/runner/errors.h"

#include <sys/param.h>

enum { HALF = ERRORS_KEPT / 2 };

static size_t place_of(size_t offset)
{
    return offset < HALF ? offset : HALF + offset % HALF;
}

void errors_add(struct errors *errors, const char *bytes, size_t size)
{
    /* A NUL would hide all that follows it. */
    for (size_t i = 0; i < size; i++)
        errors->bytes[place_of(errors->total++)] = (char)(bytes[i] ? bytes[i] : ' ');
}

void errors_copy(const struct errors *errors, char text[ERRORS_KEPT + 1])
{
    const size_t length = MIN(errors->total, ERRORS_KEPT);
    const size_t missing = errors->total - length;
    for (size_t i = 0; i < length; i++)
        text[i] = errors->bytes[place_of(i < HALF ? i : i + missing)];
    text[length] = '\0';
    if (missing > 0)
        text[HALF - 1] = '\n';
}
