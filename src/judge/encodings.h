/* The encoding of a class's file names, sources and roster, and when it must be stated. */
#pragma once

#include "judge/cases.h"

/*
 * Unless --encoding was given, states the encoding that the settings have for PROGRAMS and for
 * ROSTER, which may be NULL. Fails if they have two.
 */
bool class_state_encoding(const struct strings *programs, const char *roster, struct diag *diag);

/* Fails if undecoded bytes in a file of CLASS could change a mark on SETS. */
bool class_check_decoded(const struct submissions *class, const struct test_sets *sets,
                         struct diag *diag);
