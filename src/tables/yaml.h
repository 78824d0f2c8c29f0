/* YAML files as a checked tree: one document, no aliases, bounded in size and depth. */
#pragma once

#include "base/diag.h"

enum { YAML_MAX_MIB = 1, YAML_MAX_DEPTH = 32 };

enum node_kind { NODE_SCALAR, NODE_LIST, NODE_MAP };

struct node {
    enum node_kind kind;
    struct position at;
    char *text;         /* of a scalar; "" for the others */
    bool is_block;      /* a scalar written with `|` */
    struct node *items; /* of a list; of a map, keys and values in turn */
    size_t count;
};

/* Builds the tree of BYTES; an empty file is an empty map. Free ROOT even after a failure. */
bool yaml_parse(struct span bytes, struct node *root, struct diag *diag);

/* Adds an item to PARENT. The pointer is valid until the next one is added. */
struct node *node_add(struct node *parent, enum node_kind kind, struct position at,
                      struct span text);

void node_free(struct node *node);

/* Fills DIAG with the position of NODE and "found NODE, wanted WANTED". */
void node_unwanted(const struct node *node, const char *wanted, struct diag *diag);

/* The same, and false. */
#define node_fail(...) (node_unwanted(__VA_ARGS__), false)
