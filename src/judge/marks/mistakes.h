/* Which of its puzzle's known mistakes a program has made. */
#pragma once

#include "judge/marks/verdict.h"

/* Gives a hint to each wrong answer that has none, and for which one mistake stands out. */
void mistakes_add_hints(const struct test_set *set, struct result results[]);
