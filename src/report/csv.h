/* CSV reports, streamed a row at a time. Functions that fail have said why. */
#pragma once

#include "files/outfile.h"

enum csv_format { CSV_PLAIN, CSV_EXCEL };

struct csv {
    struct outfile file;
    const char *name; /* for messages */
    enum csv_format format;
    const char *header; /* until it is written: a job that fails at once prints nothing */
    struct buf row;
    size_t cells;
};

/* Starts a report at PATH, or on standard output if that is NULL. CSV must not move. */
bool csv_open(struct csv *csv, const char *path, enum csv_format format, const char *header);

/* Each of these adds one cell to the row. */
void csv_add(struct csv *csv, struct span text);
void csv_add_string(struct csv *csv, const char *text);
void csv_add_number(struct csv *csv, uint64_t number);

bool csv_end_row(struct csv *csv);

/* Fails if the report would take the place of FILE, which is WHAT: "a case", say. */
bool csv_spares(const struct csv *csv, struct listed_file file, const char *what);

/* Whether the file at PATH starts with HEADER, as an earlier report would. */
bool csv_has_header(const char *path, const char *header);

/* A report is flushed, then committed; flush all of a job's reports before committing any. */
bool csv_flush(struct csv *csv);
bool csv_commit(struct csv *csv);

/* Frees CSV, which may also be zeroed. Unless it was committed, an older report stays. */
void csv_close(struct csv *csv);

/* Adds TEXT as one cell: escaped, defused and quoted as needed. */
void csv_format_cell(struct span text, enum csv_format format, struct buf *out);
