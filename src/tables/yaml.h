/* YAML files as a checked tree: one document, no aliases, bounded in size and depth. */
#pragma once

#include "base/diag.h"

enum { YAML_MAX_MIB = 1, YAML_MAX_DEPTH = 32 };

enum node_kind { NODE_SCALAR, NODE_LIST, NODE_MAP };

struct node {
    enum node_kind kind;
    struct position at;
    struct position end; /* of a scalar: just after it */
    char *text;          /* of a scalar; "" for the others */
    bool is_block;       /* a scalar written with `|` */
    struct node *items;  /* of a list; of a map, keys and values in turn */
    size_t count;
};

/* Builds the tree of BYTES; an empty file is an empty map. Free ROOT even after a failure. */
bool yaml_parse(struct span bytes, struct node *root, struct diag *diag);

/* Adds an item to PARENT. The pointer is valid until the next one is added. */
struct node *node_add(struct node *parent, enum node_kind kind, struct position at,
                      struct span text);

void node_free(struct node *node);

/* Fills DIAG with the position of NODE and "expected WANTED, found NODE". */
void node_unexpected(const struct node *node, const char *wanted, struct diag *diag);

/* Like node_unexpected, and evaluates to false. */
#define node_fail(...) (node_unexpected(__VA_ARGS__), false)

/* The functions below read what all our files have: known keys, numbers and text. */

/* The newest `format` that this release reads. */
enum { FILE_FORMAT = 1 };

/* Sets VALUES[i] to the value of KEYS[i] in MAP, or to NULL. Fails on a repeated or unknown key. */
bool fields_read(const struct node *map, const char *const keys[], size_t count,
                 const struct node *values[], struct diag *diag);

/* Describes a map whose keys are numbers. */
struct numbered_keys {
    const char *noun; /* what a key is called in messages */
    unsigned first;
    unsigned last;
    bool has_parent;    /* a number may be missing, because it is inherited */
    bool allows_ranges; /* a key may also be a range, such as 20-24, or `default` */
};

/*
 * Like fields_read, for a map that gives a value to each number. VALUES[0] is for the first. A
 * single number overrides a range, and a range overrides `default`.
 */
bool fields_read_numbered(const struct node *map, struct numbered_keys keys,
                          const struct node *values[], struct diag *diag);

/* The key of VALUE, which came from a map. */
const struct node *field_key(const struct node *value);

/* Fails if the `format` of ROOT is too new. Call this first: a later format can have other keys. */
bool fields_check_format(const struct node *root, struct diag *diag);

/* Reads a whole number up to MAX, which may be written 10,000, 10_000 or 10 000. */
bool field_number(const struct node *node, uint64_t max, uint64_t *number, struct diag *diag);

/* Checks that NODE is non-empty text. WANTED describes it for the error message. */
bool field_is_text(const struct node *node, const char *wanted, struct diag *diag);
