/* Printing a table as YAML, as CSV for a spreadsheet, or as Markdown for a statement. */
#pragma once

#include "tables/table.h"

/* In CSV and Markdown, the description goes above the rows, after this. */
#define CAPTION_START "Table: "

struct table_format {
    const char *name;
    /* Adds TABLE in a form that reads back as the same table. */
    void (*write)(const struct table *table, struct buf *out);
};

/* The last element has a NULL name. */
extern const struct table_format table_formats[];

/* Adds which entries of NOW differ from those of BEFORE: "sum 15 (180, now 200)". */
void table_describe_changes(const struct table *before, const struct table *now, struct buf *out);

/* Adds TEXT as a YAML string, in quotes only if it needs them. */
void yaml_add_string(struct span text, struct buf *out);

/* Adds TEXT as a YAML string in double quotes. */
void yaml_add_quoted(struct span text, struct buf *out);
