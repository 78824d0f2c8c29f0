/* Which of its puzzle's known mistakes a program has made. */
#pragma once

#include "judge/marks/verdict.h"

/* The known wrong programs that would print OUTPUT for PUZZLE. */
struct suspects mistakes_matching(const struct puzzle *puzzle, struct span output);

/* Gives a hint to each wrong answer that has none, and for which one mistake stands out. */
void mistakes_add_hints(const struct test_set *set, struct result results[]);
