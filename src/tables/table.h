/* A table file, loaded and checked. What its values mean is known only to the table's type. */
#pragma once

#include "base/drawing.h"
#include "base/style.h"
#include "files/tree.h"
#include "tables/yaml.h"
#include "text/decode.h"

struct table;

enum table_search {
    TABLE_ABSENT,
    TABLE_FOUND,
    TABLE_FAULTY, /* the text has what is clearly meant as a table, but it cannot be used */
};

/* A kind of table. Each kind belongs to one solver. */
struct table_type {
    const char *key; /* in the table's file; also the name of its folder, option and setting */
    const char *default_name;
    const char *help; /* for the option */
    size_t size;      /* of the values */

    /* Optional, for tables that come in several sizes. */
    bool (*same_size)(const void *values, const void *other_values);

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

    /* Optional: finds a table and its LINE in TEXT, which is not YAML and may be a statement. */
    enum table_search (*find)(const struct text *text, void *values, size_t *line,
                              struct diag *diag);
    const char *other_forms; /* describes what FIND looks for, for a message */
};

enum { MAX_TABLE_TYPES = 8 };

/* All the types are listed so that a message can say which wrong type a table has. */
struct table_types {
    const struct table_type *all[MAX_TABLE_TYPES];
    size_t count;
    const struct table_type *wanted; /* NULL if any will do */
    bool converting;                 /* also accept a file that is not YAML */

    /* If a lock can stand in for the table, the values in that lock. Otherwise NULL. */
    const struct table *locked;
    const struct table *child; /* the table whose parent is being loaded, or NULL */
};

struct table {
    const struct table_type *type;
    void *values;
    char *name; /* as the user named it */
    char *path;
    char *description;
    bool shipped;
    bool in_statement; /* it has no file, and nothing can name it; see statement.h */
    bool in_lock;      /* PATH is a lock, which has the values */
    bool extends_lock; /* a table that it extends is missing, so it has the lock's values instead */
    bool by_current_folder;        /* its name would not lead to it from another current folder */
    bool hides_shipped;            /* it was found by a name that a shipped table has too */
    struct strings hiding_parents; /* the names of the tables that it extends and that do so */
    struct strings files;          /* the real paths of its file and of those that it extends */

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

/* Returns a table of TYPE that has no file. Its values are a copy of VALUES, or zeroed if NULL. */
struct table *table_new(const struct table_type *type, const char *name, const char *path,
                        const void *values);

/* Whether TABLE has VALUES, which are of its type. */
bool table_has_values(const struct table *table, const void *values);

/* Whether A and B have the same type and values, whatever they are called. */
bool table_equal(const struct table *a, const struct table *b);

void table_free(struct table *table);
