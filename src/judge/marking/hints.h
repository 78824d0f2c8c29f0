/*
 * Hints: which known mistake a program has made. One wrong output can fit several by chance, so
 * they are weighed against all the program's results.
 */
#pragma once

#include "judge/marking/verdict.h"

struct suspects hints_suspect(const struct puzzle *puzzle, struct span output);

/* Adds a hint to the detail of each wrong answer that has one. RESULTS go with TESTSET's cases. */
void hints_add(const struct testset *testset, struct result results[]);
