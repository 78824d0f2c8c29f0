/* The files that make test data a problem package for Kattis, DOMjudge and Hydro. */
#pragma once

#include "base/digest.h"
#include "solvers/solver.h"
#include "suite/typeset.h"

enum template_kind { TEMPLATE_STATEMENT, TEMPLATE_VALIDATOR, TEMPLATE_SOLUTION, TEMPLATE_KINDS };

/* A zeroed one is empty, as it is for a puzzle that has no templates. */
struct problem_templates {
    char *paths[TEMPLATE_KINDS];
    struct buf texts[TEMPLATE_KINDS];
};

/* Reads the templates of SOLVER that are nearest to PLACE. Free them even after a failure. */
bool problem_read_templates(struct problem_templates *templates, const struct solver *solver,
                            struct listed_file place, const struct sink *sink, struct diag *diag);

void problem_free_templates(struct problem_templates *templates);

struct problem {
    const struct problem_templates *templates;
    const struct table *table;
    const struct puzzle *first_sample;
    const struct sample *samples;
    size_t sample_count;
    struct digest data; /* of all the cases */

    /* Receives each file, with its path in the package. */
    bool (*write)(const char *path, struct span bytes, const void *context, struct diag *diag);
    const void *context;
};

/* Writes every file of the package other than its cases. */
bool problem_write(const struct problem *problem, struct diag *diag);

/* Whether Kattis accepts a package in a folder called NAME. */
bool problem_name_is_valid(struct span name);

/*
 * If the folder with the real path FOLDER is among the data of a package whose statement or
 * programs ninegrid wrote, returns the package's path as a new string. Otherwise returns NULL.
 */
char *problem_containing(const char *folder);
