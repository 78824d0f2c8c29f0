#include "solvers/registry.h"

#include <assert.h>
#include <stdio.h>

size_t solver_count(void)
{
    size_t count = 0;
    while (solvers[count])
        count++;
    return count;
}

size_t solver_index(const struct solver *solver)
{
    size_t index = 0;
    for (; solvers[index] != solver; index++)
        assert(solvers[index]);
    return index;
}

struct table_types solver_table_types(const struct solver *solver)
{
    struct table_types types = {.wanted = solver ? solver->table_type : NULL};
    for (; solvers[types.count]; types.count++)
        types.all[types.count] = solvers[types.count]->table_type;
    return types;
}

const struct solver *solver_named(struct span name)
{
    for (size_t i = 0; solvers[i]; i++)
        if (span_equal_nocase(name, solvers[i]->name))
            return solvers[i];
    return NULL;
}

struct text solver_common_view(const struct text *text)
{
    struct text common = solver_view(solvers[0], text);
    for (size_t i = 1; solvers[i] && common.data.len < common.all.len; i++) {
        const struct text view = solver_view(solvers[i], text);
        if (view.data.len > common.data.len)
            common = view;
    }
    return common;
}

const struct solver *solver_recognise(const struct text *text, enum likeness *likeness)
{
    const struct solver *best = NULL;
    *likeness = LIKENESS_NONE;
    for (size_t i = 0; solvers[i] && *likeness != LIKENESS_STRONG; i++) {
        const struct text view = {text->all, text->data, {.is_data = solvers[i]->is_data}};
        const enum likeness found = solvers[i]->recognise(&view);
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
        buf_printf(&list, "%s%s", list_separator(i, solver_count(), " or "), solvers[i]->name);
    struct solver_names names;
    snprintf(names.text, sizeof names.text, "%s", buf_string(&list));
    buf_free(&list);
    return names;
}
