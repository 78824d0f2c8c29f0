#include "batch/export_layout.h"

#include <stdio.h>

/* Some judges stop silently at a gap or at a padded number. */
static void add_flat_stem(const struct export_set *set, size_t index, struct buf *out)
{
    (void)set;
    buf_add_number(out, index + 1);
}

/* Cases are run in the order of their names, so the numbers are padded. */
static void add_kattis_stem(const struct export_set *set, size_t index, struct buf *out)
{
    const int width = snprintf(NULL, 0, "%zu", set->count);
    buf_printf(out, "data/%s/%0*zu", set->cases[index].is_sample ? "sample" : "secret", width,
               index + 1);
}

/* Only keys that every such judge knows: to some, any other is an error. */
static void describe_for_kattis(const struct solver *solver, struct buf *out)
{
    enum { USUAL_MEMORY_MIB = 256 };
    buf_printf(out, "name: %s\nlimits:\n  memory: %u\nvalidator_flags: case_sensitive\n",
               solver->name,
               solver->memory_limit_mib ? solver->memory_limit_mib : USUAL_MEMORY_MIB);
}

const struct export_layout export_layouts[] = {
    {.name = "flat", .answer_extension = ".out", .add_stem = add_flat_stem},
    {.name = "kattis",
     .answer_extension = ".ans",
     .has_samples = true,
     .add_stem = add_kattis_stem,
     .problem_file = "problem.yaml",
     .describe = describe_for_kattis},
    {0},
};
