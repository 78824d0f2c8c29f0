/*
 * What is kept of standard error, however long it is: the start, where a compiler has its first
 * error, and the end, where a program has its last words.
 */
#pragma once

#include "sandbox/protocol.h"

/* Starts zeroed. */
struct errors {
    char bytes[ERRORS_KEPT]; /* the second half is a ring */
    size_t total;
};

void errors_add(struct errors *errors, const char *bytes, size_t size);

/* Writes them as a string. If the middle is missing, the part after it starts a new line. */
void errors_copy(const struct errors *errors, char text[ERRORS_KEPT + 1]);
