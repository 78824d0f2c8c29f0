/* Planning the new files of one case that is moved to other rules in place. */
#pragma once

#include "grade/move.h"

/* Why a case cannot be swapped. */
enum obstacle {
    OBSTACLE_NONE,
    OBSTACLE_MALFORMED,
    OBSTACLE_WRONG_ANSWER,
    OBSTACLE_CANNOT_REDRAW,
    OBSTACLE_STATEMENT_TABLE,
    OBSTACLE_TEXT, /* rewriting a file would destroy text in it */
    OBSTACLE_SHARED_ANSWER,
    OBSTACLE_OWN_RULES, /* these two depend on where it is, and are for the caller to find */
    OBSTACLE_OUTSIDE,
    OBSTACLES,
};

struct rewrite {
    const char *encoding; /* of the case's folder, or NULL */
    enum obstacle obstacle;
    struct buf detail;
    struct case_move move;
    bool replaces_own_table;

    /* The case and its answer files, as far as they change. */
    struct new_file {
        char *path;
        struct buf bytes;
    } * files;
    size_t count;
    struct diag *write_failure; /* for the caller: why one could not be staged, or NULL */
};

/* Its arguments are those of move_plan. */
struct rewrite *rewrite_plan(const struct found_file *found, const struct case_result *result,
                             struct move_policy policy);

/* Gives REWRITE an OBSTACLE, with this detail, in place of any that it had. */
void rewrite_refuse(struct rewrite *rewrite, enum obstacle obstacle, const char *format, ...)
    PRINTF_LIKE(3);

void rewrite_free(struct rewrite *rewrite);
