/* A table file, loaded and checked. What its values mean is known only to the table's type. */
#pragma once

#include "base/style.h"
#include "files/tree.h"
#include "tables/yaml.h"
#include "text/decode.h"

struct table;

/* A kind of table. Each belongs to one solver. */
struct table_type {
    const char *key; /* in the table's file; also the name of its folder, option and setting */
    const char *default_name;
    const char *help; /* for the option */
    size_t size;      /* of the values */

    /* Checks what the file has under KEY, and fills in VALUES, which start zeroed. */
    bool (*read)(const struct node *node, void *values, struct diag *diag);

    /* Adds a picture of what the table means. */
    void (*show)(const struct table *table, struct style style, struct buf *out);

    /* The rest are optional. Without them, a table can only be printed as its own file. */

    /* Adds A and B side by side. */
    void (*compare)(const struct table *a, const struct table *b, struct style style,
                    struct buf *out);

    /* Adds YAML that READ takes back: a comment, KEY and the values. */
    void (*write)(const void *values, struct buf *out);

    /* Adds a header and rows, all as long, with cells_printf. No cell may need quotes in CSV. */
    void (*tabulate)(const void *values, struct node *rows);

    /*
     * These three go together, for a file that is not YAML; ROWS are the cells of its TEXT.
     * RECOGNISE gives the percentage of such a table that it finds there.
     */
    const char *other_forms; /* what they read, for a message */
    unsigned (*recognise)(const struct text *text, const struct node *rows);
    bool (*convert)(const struct text *text, const struct node *rows, void *values,
                    struct diag *diag);
};

enum { MAX_TABLE_TYPES = 8 };

/* The types that there are, so that a table of the wrong one can be named as such. */
struct table_types {
    const struct table_type *all[MAX_TABLE_TYPES];
    size_t count;
    const struct table_type *wanted; /* NULL if any will do */
    bool converting;                 /* a file that is not YAML will do, too */
};

struct table {
    const struct table_type *type;
    void *values;
    char *name; /* as the user named it */
    char *path;
    char *description;
    bool shipped;
    struct buf source; /* the file's bytes */
};

/* Fills in the type, description and values of TABLE from BYTES. It may have a path. */
bool table_parse(struct span bytes, struct table_types types, struct table *table,
                 struct diag *diag);

/* Loads FILE, or returns NULL. */
struct table *table_load(struct listed_file file, const char *name, struct table_types types,
                         struct diag *diag);

/* Whether A and B have the same type and values, whatever they are called. */
bool table_equal(const struct table *a, const struct table *b);

void table_free(struct table *table);
