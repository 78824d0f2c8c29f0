/* The cases of one puzzle, on their way out. */
#pragma once

#include "batch/common_rules.h"
#include "batch/distinct.h"

struct export_case {
    char *input;
    char *answer;
    char *source; /* the path that it came from; NULL if it was generated */
    char *fills;  /* for a generated one, what it is there for */
    bool is_sample;
};

/* Starts zeroed, but for SOLVER. */
struct export_set {
    const struct solver *solver;
    struct common_rules common;
    char *first_path; /* of the case that set the rules */
    struct distinct distinct;
    struct export_case *cases;
    size_t count;
    struct rules rules; /* that will apply to the copies; known once the set is settled */
};

/* Notes the rules of the case at PATH. Fails if no program could pass it with the earlier ones. */
bool export_set_admit(struct export_set *set, const char *path, struct settings *settings,
                      struct diag *diag);

/* Adds PUZZLE, unless it is there already, and returns its index. */
size_t export_set_add(struct export_set *set, const struct puzzle *puzzle, const char *source);

/*
 * Works out the rules of a copy in a place where ABOVE applies, and checks that every case reads
 * the same under them. If COMPLETE is set, then fills the gaps.
 */
bool export_set_settle(struct export_set *set, const struct rulebook *above, bool complete,
                       struct diag *diag);

void export_set_free(struct export_set *set);
