/* Printing a table: to keep, for a spreadsheet, or for a statement. */
#pragma once

#include "tables/table.h"

/* In CSV and Markdown, the description goes above the rows, after this. */
#define CAPTION_START "Table: "

struct table_format {
    const char *name;
    /* Adds TABLE in a form that reads back as the same. False if its type has no such form. */
    bool (*write)(const struct table *table, struct buf *out);
};

/* Ended by one without a name. */
extern const struct table_format table_formats[];
