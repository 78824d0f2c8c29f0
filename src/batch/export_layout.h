/* How judges want their test data laid out. */
#pragma once

#include "batch/export_set.h"

struct export_layout {
    const char *name;
    const char *answer_extension;
    bool has_samples;

    /* Adds the path of case INDEX of SET, but for its extension. */
    void (*add_stem)(const struct export_set *set, size_t index, struct buf *out);

    /* Optional: a file that describes the problem, and a function that adds its text. */
    const char *problem_file;
    void (*describe)(const struct solver *solver, struct buf *out);
};

/* The first is the default. Ended by one without a name. */
extern const struct export_layout export_layouts[];
