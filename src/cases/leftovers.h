/*
 * What the other names in a folder say about a file that is neither a case nor an answer by any
 * pattern. A number in seed.txt is nobody's answer, but one in 1.res is if 1.in has no other.
 */
#pragma once

#include "base/buf.h"
#include "base/set.h"

/* Start with it zeroed, and add the folder's files before asking about any. */
struct leftovers {
    struct set keys;
    struct buf scratch;
};

/* Adds a case that has an answer, or needs none because it is excluded. */
void leftovers_add_answered(struct leftovers *leftovers, struct span name);

/* Adds a file that may be a case, and has no answer. */
void leftovers_add_unanswered(struct leftovers *leftovers, struct span name);

/* Whether NAME differs only in its extension from that of a case that has an answer. */
bool leftover_has_answered_case(struct leftovers *leftovers, struct span name);

/* Whether a file with no answer has the number of NAME, which WAS_ADDED as such a file or not. */
bool leftover_has_unanswered_case(struct leftovers *leftovers, struct span name, bool was_added);

void leftovers_free(struct leftovers *leftovers);
