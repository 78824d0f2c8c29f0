/*
 * A text file that a spreadsheet saved, in any encoding and with any separator. It is written back
 * with every byte as it was, but for the cells that were set.
 */
#pragma once

#include "base/diag.h"
#include "text/decode.h"

struct spreadsheet_cell {
    char *text;   /* in UTF-8, without its quotes or the space around it */
    size_t start; /* its position in the spreadsheet's text */
    size_t end;
    char *replacement; /* NULL until it is set */
};

struct spreadsheet_row {
    struct spreadsheet_cell *cells;
    size_t count;   /* at least 1 */
    size_t written; /* how many of those the file has */
    size_t line;
};

struct spreadsheet {
    struct encoding
        encoding;    /* its name is NULL if TEXT is undecoded, and is the bytes as they are */
    struct buf text; /* the whole file, in UTF-8 */
    char separator;
    struct spreadsheet_row *rows; /* empty lines are left out */
    size_t count;
};

/* Reads BYTES, which are in the stated encoding if they are not UTF-8. Free SHEET either way. */
bool spreadsheet_read(struct spreadsheet *sheet, struct span bytes, struct diag *diag);

/* The text of a cell; "" if ROW ends before it. */
const char *spreadsheet_get(const struct spreadsheet_row *row, size_t column);

/* Sets a cell to TEXT, which is UTF-8. A short ROW grows to reach it. */
void spreadsheet_set(struct spreadsheet_row *row, size_t column, const char *text);

/* Adds TEXT, in UTF-8, with a question mark for each character that the file's encoding lacks. */
void spreadsheet_add_encodable(const struct spreadsheet *sheet, struct span text, struct buf *out);

/* Adds the file's bytes. A character that its encoding lacks becomes a question mark. */
void spreadsheet_write(const struct spreadsheet *sheet, struct buf *out);

void spreadsheet_free(struct spreadsheet *sheet);
