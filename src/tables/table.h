/* A table file of either kind, loaded and checked. */
#pragma once

#include "tables/glyphs.h"
#include "tables/payouts.h"

/* TABLE_ANY also counts the kinds. */
enum table_kind { TABLE_PAYOUTS, TABLE_GLYPHS, TABLE_ANY };

struct table {
    enum table_kind kind;
    char *name; /* as the user named it */
    char *path;
    char *description;
    bool shipped;
    struct buf source; /* the file's bytes */
    union {
        struct payouts payouts;
        struct glyphs glyphs;
    };
};

/* "payouts" or "glyphs": the key in the file, the folder, the option and the setting. */
const char *table_kind_name(enum table_kind kind);

/* The table that applies when the user names none. */
const char *table_default_name(enum table_kind kind);

/* Fills in the kind, description and values of TABLE from BYTES. */
bool table_parse(struct span bytes, enum table_kind wanted, struct table *table, struct diag *diag);

/* Loads the file at PATH. On failure returns NULL, and DIAG says where and why. */
struct table *table_load(const char *path, const char *name, enum table_kind wanted,
                         struct diag *diag);

void table_free(struct table *table);
