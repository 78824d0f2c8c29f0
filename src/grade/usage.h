/* Keeping track of the tables that a batch uses, so that none is used by surprise. */
#pragma once

#include "base/set.h"
#include "grade/grade.h"

/* Start with it zeroed. Only its functions may look inside. */
struct table_usage {
    struct set files;        /* the real paths of the tables that any settings name */
    struct set noticed;      /* the notices below, to give each once */
    struct strings subjects; /* for each notice, the file that it is about */
    struct strings notices;

    /* Most rows have the same settings as the one before, and need no work. */
    struct dir_settings *settings;
    const struct table *last_table[MAX_SOLVERS];
    bool lock_compared[MAX_SOLVERS];
};

/* Notes the tables of a file that was found, and of its RESULT, which must have its table. */
void usage_add(struct table_usage *usage, const struct found_file *found,
               const struct case_result *result);

/* Notes how the rules of SOLVER for the last file differ from its lock, if they do. */
void usage_compare_lock(struct table_usage *usage, const struct solver *solver);

/* Whether the file with this real path is a table that is in use. */
bool usage_has_file(const struct table_usage *usage, const char *real_path);

/* Sends the notices to SINK. */
void usage_report(const struct table_usage *usage, const struct sink *sink);

void usage_free(struct table_usage *usage);

/* Tells SINK where TABLE is from, unless it is shipped. */
void usage_announce(const struct table *table, const struct sink *sink);
