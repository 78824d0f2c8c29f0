/* A table file, loaded and checked. What its values mean is known only to the table's type. */
#pragma once

#include "base/drawing.h"
#include "base/style.h"
#include "files/tree.h"
#include "tables/yaml.h"
#include "text/decode.h"

struct table;

/* A kind of table. Each kind belongs to one solver. */
struct table_type {
    const char *key; /* in the table's file; also the name of its folder, option and setting */
    const char *default_name;
    const char *help; /* for the option */
    size_t size;      /* of the values */

    size_t entries; /* how many keys a table has if it gives each value separately */

    /*
     * Checks the YAML under KEY, and fills in VALUES. They start as the parent's, or else zeroed.
     */
    bool (*read)(const struct node *node, bool has_parent, void *values, struct diag *diag);

    /* Adds a picture of what the table means. */
    void (*show)(const struct table *table, struct style style, struct buf *out);

    /* Optional: draws the values for a web page, which otherwise shows what TABULATE gives. */
    void (*draw)(const void *values, struct drawing *drawing);
    /* Adds A and B side by side. */
    void (*compare)(const struct table *a, const struct table *b, struct style style,
                    struct buf *out);

    /* Adds YAML that READ accepts: a comment, KEY and the values. */
    void (*write)(const void *values, struct buf *out);

    /* Adds a header and rows of equal length with cells_printf. No cell may need quotes in CSV. */
    void (*tabulate)(const void *values, struct node *rows);

    /*
     * These three are optional, and read a file that is not YAML. ROWS are the cells of its TEXT.
     * RECOGNISE returns the percentage of a complete table that it finds there.
     */
    const char *other_forms; /* describes the formats, for a message */
    unsigned (*recognise)(const struct text *text, const struct node *rows);
    bool (*convert)(const struct text *text, const struct node *rows, void *values,
                    struct diag *diag);
};

enum { MAX_TABLE_TYPES = 8 };

/* All the types are listed so that a message can say which wrong type a table has. */
struct table_types {
    const struct table_type *all[MAX_TABLE_TYPES];
    size_t count;
    const struct table_type *wanted; /* NULL if any will do */
    bool converting;                 /* also accept a file that is not YAML */

    /* Optional: the settings file that names the table. The tables/ beside it is searched too. */
    const struct listed_file *settings_file;
    const struct table *child; /* the table whose parent is being loaded, or NULL */
};

struct table {
    const struct table_type *type;
    void *values;
    char *name; /* as the user named it */
    char *path;
    char *description;
    bool shipped;
    struct buf source; /* YAML for a complete copy: the file's own bytes if it is complete */

    /* These two are valid only while it is being loaded. */
    const struct tree *tree;
    const struct table *child;
};

/*
 * Fills in the type, description and values of TABLE from BYTES. `extends` needs its path and tree
 * too.
 */
bool table_parse(struct span bytes, struct table_types types, struct table *table,
                 struct diag *diag);

/* Loads FILE, or returns NULL. */
struct table *table_load(struct listed_file file, const char *name, struct table_types types,
                         struct diag *diag);

/* Whether A and B have the same type and values, whatever they are called. */
bool table_equal(const struct table *a, const struct table *b);

void table_free(struct table *table);
