/*
 * The labels that statements and judges' pages put on the parts of an example:
 *
 *     Sample Output 1      **Input:** 1 2 3      outputCopy      ### 输出样例 #1      ```out
 */
#pragma once

#include "base/span.h"

enum label_kind {
    LABEL_NONE,
    LABEL_OTHER, /* it names neither part: "Example 2", or the text of a Copy button */
    LABEL_INPUT,
    LABEL_OUTPUT,
};

struct label {
    enum label_kind kind;
    struct span rest;   /* what shares the line with it */
    struct span number; /* in "Output 52", which may count the example or be its data; or empty */
};

/* Reads the label that LINE starts with. */
struct label label_read(struct span line);
