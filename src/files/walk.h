/*
 * The one way down a tree: in natural order, to a bounded depth, and into each folder once,
 * however many links lead to it. The caller does the recursion, and so keeps its own state:
 *
 *     struct walk_dir level;
 *     if (walk_enter(&level, outer, tree, path, &diag) == FOLDER_ENTERED)
 *         for (struct walk_entry step; walk_next(&level, &step);)
 *             if (!step.clutter && entry_is_folder(step.entry))
 *                 ... the same for step.file.path, with &level as its outer ...
 *     walk_leave(&level);
 */
#pragma once

#include "base/set.h"
#include "files/listing.h"
#include "files/tree.h"

/* A folder that is being walked. It must not move. */
struct walk_dir {
    const struct tree *tree;
    struct listing listing; /* its path is as it was reached */
    char *real_path;
    struct walk_dir *outer;
    unsigned depth;
    bool linked; /* it was reached through a link of its own */

    /* Optional, and set before the first step: which entries to stop at. */
    entry_test *wanted;
    const void *context;

    /* For walker.c. */
    bool again;
    struct set starts;
    uint32_t *order;
    size_t count;
    size_t next;
    struct buf path;
};

enum walk_status {
    FOLDER_ENTERED,
    FOLDER_ELSEWHERE, /* this walk has it under another name, before or after; DIAG says which */
    FOLDER_FAULTY,    /* unreadable, too deep, or a loop; DIAG says why */
};

/*
 * Starts on the folder at PATH. OUTER is the level whose last step it was, or NULL to begin a new
 * walk. TREE is that of OUTER, or else an archive's that lies there. Leave LEVEL either way.
 */
enum walk_status walk_enter(struct walk_dir *level, struct walk_dir *outer, const struct tree *tree,
                            const char *path, struct diag *diag);

/* Enters a folder that is elsewhere after all, for the sake of its files. None below it opens. */
enum walk_status walk_enter_again(struct walk_dir *level, struct diag *diag);

/* One entry of a folder. The path lasts until the next step at that level. */
struct walk_entry {
    const struct entry *entry;
    struct span name; /* NUL-terminated */
    struct listed_file file;
    const char *ignore_reason; /* why nobody means it to be read, or NULL */
};

/* False when there are no more. */
bool walk_next(struct walk_dir *level, struct walk_entry *step);

void walk_leave(struct walk_dir *level);

/* Why nobody means a file or folder called NAME to be read, or NULL. */
const char *ignore_reason_for(struct span name);
