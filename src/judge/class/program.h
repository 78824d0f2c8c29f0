/* A program: a file with an entry point, and those of its author's files that go with it. */
#pragma once

#include "judge/class/languages.h"

struct source {
    char *name;        /* relative, without dots for folders, and unique in its program */
    struct span bytes; /* without a byte order mark, and never UTF-16 */
    bool linked;       /* it is given to the compiler; any other is only put beside the rest */
};

struct program {
    const char *path; /* of the entry point, for reports */
    const struct language *language;
    const struct solver *named; /* the puzzle that it says it is for, if any */
    struct source *sources;     /* the entry point first */
    size_t count;
};
