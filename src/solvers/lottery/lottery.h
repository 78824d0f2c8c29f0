/* The scratch lottery: PTA L1-072, which is Mini Cactpot. */
#pragma once

#include "solvers/solver.h"

extern const struct solver lottery_solver;

/* The parts of the solver that are in other files of this folder. solver.h describes them. */

enum match_strength lottery_recognise(const struct text *text);
struct puzzle *lottery_parse(const struct text *text, const struct rules *rules, struct diag *diag);
bool lottery_advise(const char *position, const struct table *table, struct style style,
                    struct advice *advice, struct diag *diag);

enum { LOTTERY_SUITE_SIZE = 37 };
struct puzzle *lottery_generate(const struct rules *rules, uint64_t seed, uint64_t index);

extern const struct mistake lottery_mistakes[];
extern const struct feature lottery_features[];
const char *lottery_unwarned_fault(const struct puzzle *puzzle);
