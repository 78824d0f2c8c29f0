/* The insides of a memory tree, for the two files that build it and read it. */
#pragma once

#include "files/archive/memory_tree.h"
#include "files/listing.h"

struct tree_node {
    enum member_kind kind; /* never a hard link: that is one node under two names */
    uint32_t serial;
    uint32_t place; /* its number in the listing of its parent */
    struct tree_node *parent;
    struct tree_node *older; /* a chain of them all, to free without recursion */
    struct contents {
        struct listing listing; /* for the names alone */
        struct tree_node **nodes;
        size_t twins;
    } * contents; /* of a folder */
    size_t length;
    char bytes[];
};

struct memory_tree {
    struct tree tree;
    struct tree_node *root;
    struct tree_node *newest;
    size_t file_mib;
    uint64_t size;
    char top[];
};

/* The functions of a tree whose top is not yet set. */
extern const struct tree memory_tree_functions;

/* What is called NAME in FOLDER, or NULL. */
struct tree_node *tree_node_child(const struct tree_node *folder, struct span name);

/* Where PATH leads from FOLDER, or NULL if that is nowhere in the tree. */
struct tree_node *tree_node_follow(struct tree_node *folder, struct span path);

static inline struct span tree_node_bytes(const struct tree_node *node)
{
    return (struct span){node->bytes, node->length};
}
