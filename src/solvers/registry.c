#include "solvers/registry.h"

#include "solvers/lottery/lottery.h"
#include "solvers/toggle/toggle.h"

#include <stdio.h>

const struct solver *const solvers[] = {
    &lottery_solver,
    &toggle_solver,
    NULL,
};

const struct solver *solver_named(struct span name)
{
    for (size_t i = 0; solvers[i]; i++)
        if (span_equal_nocase(name, solvers[i]->name))
            return solvers[i];
    return NULL;
}

const struct solver *solver_recognise(const struct text *text, enum likeness *likeness)
{
    const struct solver *best = NULL;
    *likeness = LIKENESS_NONE;
    for (size_t i = 0; solvers[i] && *likeness != LIKENESS_STRONG; i++) {
        const enum likeness found = solvers[i]->recognise(text);
        if (found != LIKENESS_NONE && found >= *likeness) {
            best = solvers[i];
            *likeness = found;
        }
    }
    return best;
}

struct solver_names solver_names(void)
{
    struct buf list = {0};
    for (size_t i = 0; solvers[i]; i++)
        buf_printf(&list, "%s%s", list_separator(i, COUNT_OF(solvers) - 1, " or "),
                   solvers[i]->name);
    struct solver_names names;
    snprintf(names.text, sizeof names.text, "%s", buf_string(&list));
    buf_free(&list);
    return names;
}
