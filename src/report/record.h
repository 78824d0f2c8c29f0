/*
 * Typed records: all that a command hands to its reports.
 *
 * A record is one row of a sheet. Its fields say what they are, so each format can spell them in
 * its own way: an id stays text in a workbook, and a score is a number.
 */
#pragma once

#include "base/buf.h"

struct column {
    const char *name;
    /* What a terminal may do to it when the window is too narrow. */
    enum fit {
        FIT_WHOLE,    /* nothing: a number, say */
        FIT_OUTCOME,  /* nothing, and it is coloured: a status or a verdict */
        FIT_CUT,      /* leave out the middle: a name, an answer */
        FIT_PATH,     /* leave out the start */
        FIT_OPTIONAL, /* leave out the column */
        FIT_WRAP,     /* go on in lines below the row; only for the last column */
    } fit;
};

/* A kind of row: a CSV file, or a workbook's sheet. Columns may change until the first row. */
struct sheet {
    const char *name;
    const struct column *columns;
    size_t count;
};

#define SHEET(name, columns)                                                                       \
    {                                                                                              \
        name, columns, COUNT_OF(columns)                                                           \
    }

/* Zeroed, it is empty. */
struct field {
    enum field_type { FIELD_EMPTY, FIELD_TEXT, FIELD_LINES, FIELD_NUMBER } type;
    int places; /* NUMBER counts units of this decimal place: 1250 with 2 places is 12.50 */
    union {
        struct span text;
        uint64_t number;
    };
};

enum row_outcome { ROW_NEUTRAL, ROW_GOOD, ROW_BAD };

/* Nothing in it need outlast the call that takes it. */
struct record {
    const struct sheet *sheet;
    const struct field *fields; /* one for each column */
    enum row_outcome outcome;

    /* What a row cannot hold, for pages and JUnit. At most one is set. */
    const struct case_record *graded;
    const struct author_record *author;
};

static inline struct field field_text(struct span text)
{
    return (struct field){FIELD_TEXT, .text = text};
}

static inline struct field field_string(const char *text)
{
    return field_text(span_of(text));
}

/* Values that each end a line. A cell has them with spaces between. */
static inline struct field field_lines(struct span lines)
{
    return (struct field){FIELD_LINES, .text = lines};
}

static inline struct field field_decimal(uint64_t units, int places)
{
    return (struct field){FIELD_NUMBER, places, .number = units};
}

static inline struct field field_count(uint64_t count)
{
    return field_decimal(count, 0);
}

/* The text of FIELD, not yet escaped. It may point into SCRATCH. */
struct span field_spell(const struct field *field, struct buf *scratch);
