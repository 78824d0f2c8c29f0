/* A tree of files in memory. It is built one entry at a time, and is read-only after that. */
#pragma once

#include "files/tree.h"

/* One entry of an archive. */
struct member {
    enum member_kind {
        MEMBER_FILE,      /* BYTES is all of it */
        MEMBER_TOO_LARGE, /* BYTES is its start */
        MEMBER_UNWANTED,
        MEMBER_AMBIGUOUS, /* two different entries have this name */
        MEMBER_SPECIAL,
        MEMBER_LINK,      /* BYTES is where it leads */
        MEMBER_HARD_LINK, /* BYTES is the path of an earlier file */
        MEMBER_FOLDER,
    } kind;
    struct span bytes;
};

struct memory_tree;

/* Starts an empty tree whose path is TOP. FILE_MIB is the size limit to quote in messages. */
struct memory_tree *memory_tree_new(const char *top, size_t file_mib);

/* Copies MEMBER to PATH, which is relative to the top and has no empty, `.` or `..` part. */
bool memory_tree_add(struct memory_tree *memory, struct span path, struct member member,
                     struct diag *diag);

/* Returns roughly how much memory the tree uses. */
uint64_t memory_tree_size(const struct memory_tree *memory);

/*
 * Gives the tree a descriptor of its archive to own, from which a large member can be read later.
 */
void memory_tree_keep_source(struct memory_tree *memory, int fd);

/* Returns that descriptor, or -1. */
int memory_tree_source(const struct tree *tree);

struct tree *memory_tree_as_tree(struct memory_tree *memory);

void memory_tree_free(struct tree *tree);
