/* A tree that is held in memory: built an entry at a time, and only read after that. */
#pragma once

#include "files/tree.h"

/* What is known of one entry. */
struct member {
    enum member_kind {
        MEMBER_FILE,      /* BYTES is all of it */
        MEMBER_TOO_LARGE, /* BYTES is its start */
        MEMBER_UNWANTED,
        MEMBER_AMBIGUOUS, /* the name was given to two different things */
        MEMBER_SPECIAL,
        MEMBER_LINK,      /* BYTES is where it leads */
        MEMBER_HARD_LINK, /* BYTES is the path of an earlier file */
        MEMBER_FOLDER,
    } kind;
    struct span bytes;
};

struct memory_tree;

/* An empty folder whose path is TOP. Files above FILE_MIB will be added as too large. */
struct memory_tree *memory_tree_new(const char *top, size_t file_mib);

/* Copies MEMBER to PATH, which is below the top and has no empty, `.` or `..` part. */
bool memory_tree_add(struct memory_tree *memory, struct span path, struct member member,
                     struct diag *diag);

/* Roughly the bytes that it takes. */
uint64_t memory_tree_size(const struct memory_tree *memory);

struct tree *memory_tree_as_tree(struct memory_tree *memory);

void memory_tree_free(struct tree *tree);
