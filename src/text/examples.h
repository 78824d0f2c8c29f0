/*
 * Finding the examples in a text, which may be one bare case or a whole problem statement:
 *
 *     Problem 1: a title      prose, tables and source code, which are ignored
 *     Sample Input 1          an input label
 *     1 2 3                   the input
 *     Copy                    the text of buttons, and horizontal rules, which are dropped
 *     Sample Output 1         an output label
 *     6                       the output, which ends at a closing fence, a heading or prose
 *     Explanation
 */
#pragma once

#include "base/buf.h"
#include "text/output.h"

enum { MAX_EXAMPLES = 1000 };

/* What the solvers make of some data. */
struct data_rating {
    enum {
        UNLIKE_A_CASE,
        LIKE_A_CASE,   /* though malformed, or only a part of one */
        READABLE_CASE, /* but it lacks the table that such a case has, so it may be a figure */
        WHOLE_CASE,
    } likeness;
    size_t answer_values; /* how many a complete answer has */
    struct data_syntax answer_syntax;
};

struct example_rules {
    struct data_syntax syntax;
    struct data_rating (*rate)(const struct text *text, const void *context);
    /* Optional: adds the one form that every way to write this case has, unless it is malformed. */
    void (*print)(const struct text *text, const void *context, struct buf *out);
    const void *context;
};

struct example {
    struct span input;
    struct span output; /* DATA is NULL if it has no output label */
    const char *fault;  /* NULL; or why INPUT is not an example, though it must not be ignored */
    const char *fault_at;
    bool may_repeat;        /* it has a fault, unless another example has the same case */
    struct line_start line; /* where INPUT starts, so that its errors are located quickly */
};

/* Start with it zeroed. It can be used again; free ITEMS at the end. */
struct examples {
    struct example *items;
    size_t count;
    const char *first_data; /* where the first block starts, whatever it is; or NULL */
};

/* Finds at least one example. With no labels, it is all that follows the titles. */
void examples_find(const struct text *text, const struct example_rules *rules,
                   struct examples *examples);

/* Returns the first label in REST that is alone on its line and has data below it, or NULL. */
const char *example_find_another(struct span rest, const struct data_syntax *syntax);
