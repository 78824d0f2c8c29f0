/*
 * The one way down a tree: in natural order, to a bounded depth, and into each folder once,
 * however many links lead to it. The caller does the recursion, and so keeps its own state:
 *
 *     struct walk_dir dir;
 *     if (walk_enter(&dir, outer, tree, path, &diag) == FOLDER_ENTERED)
 *         for (struct walk_entry entry; walk_next(&dir, &entry);)
 *             if (!entry.ignore_reason && entry_is_folder(entry.entry))
 *                 ... the same for entry.file.path, with &dir as its outer ...
 *     walk_leave(&dir);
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

    /* Private to walk.c. */
    bool again;
    struct set starts;
    size_t next;
    struct buf path;
};

enum walk_status {
    FOLDER_ENTERED,
    FOLDER_ELSEWHERE, /* this walk has it under another name, before or after; DIAG says which */
    FOLDER_FAULTY,    /* unreadable, too deep, or a loop; DIAG says why */
};

/*
 * Starts on the folder at PATH. OUTER is the folder that it was found in, or NULL to begin a new
 * walk. TREE is that of OUTER, or else an archive's that lies there. Leave DIR either way.
 */
enum walk_status walk_enter(struct walk_dir *dir, struct walk_dir *outer, const struct tree *tree,
                            const char *path, struct diag *diag);

/* Enters a FOLDER_ELSEWHERE folder anyway, to read its files. Its subfolders are not entered. */
enum walk_status walk_enter_again(struct walk_dir *dir, struct diag *diag);

/* One entry of a folder. The path lasts until the next call of walk_next. */
struct walk_entry {
    const struct entry *entry;
    struct span name; /* NUL-terminated */
    struct listed_file file;
    const char *ignore_reason; /* why it is always skipped, or NULL */
};

/* False when there are no more. */
bool walk_next(struct walk_dir *dir, struct walk_entry *entry);

void walk_leave(struct walk_dir *dir);

/* Returns why a file or folder called NAME is always skipped, or NULL. */
const char *ignore_reason_for(struct span name);
