/* One program on the cases of one puzzle: the unit of work that a schedule is given. */
#pragma once

#include "judge/class/program.h"
#include "judge/marking/testset.h"

struct trial {
    const struct program *program;
    const struct testset *testset;
};
