/*
 * The reports of a run. A command adds each report that it was asked for, sends every record to
 * all of them, and finishes them together. If anything fails, older reports stay as they were.
 *
 *     reports_add(&reports, &csv_format, "report.csv", &cases, diag);
 *     reports_add(&reports, &junit_format, "report.xml", NULL, diag);
 *     reports_row(&reports, &record, diag);
 *     reports_finish(&reports, diag);
 *     reports_close(&reports);
 */
#pragma once

#include "base/buf.h"
#include "base/diag.h"
#include "files/outfolder.h"
#include "files/output.h"

struct column {
    const char *name;
    /* How the column can be shortened when a terminal is too narrow. */
    enum fit {
        FIT_WHOLE,    /* never shortened, as for a number */
        FIT_OUTCOME,  /* never shortened, and coloured: a status or a verdict */
        FIT_CUT,      /* leave out the middle: a name, an answer */
        FIT_PATH,     /* leave out the start */
        FIT_OPTIONAL, /* leave out the column */
        FIT_SPARE,    /* leave it out before any path is shortened; until then, like FIT_CUT */
        FIT_WRAP,     /* continue below the row; only for the last column */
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

/* A cell. Its type lets a workbook keep an id as text, and a score as a number. */
struct field {
    enum field_type { FIELD_EMPTY, FIELD_TEXT, FIELD_LINES, FIELD_NUMBER } type;
    int places; /* NUMBER counts units of this decimal place: 1250 with 2 places is 12.50 */
    union {
        struct span text;
        uint64_t number;
    };
};

enum row_outcome { ROW_NEUTRAL, ROW_GOOD, ROW_BAD };

/* One program on one case, as a test. */
struct run_record {
    const char *suite;
    const char *name;
    uint64_t time_ms;
    const char *message;
};

/* One row of a sheet. A report copies whatever it needs to keep after the call. */
struct record {
    const struct sheet *sheet;
    const struct field *fields; /* one for each column */
    enum row_outcome outcome;

    /* More detail, for the page of `grade` and for JUnit. At most one of these is set. */
    const struct case_record *graded;
    const struct run_record *run;

    const char *for_terminal; /* optional: what a terminal shows in the last column instead */
};

static inline struct field field_text(struct span text)
{
    return (struct field){FIELD_TEXT, .text = text};
}

static inline struct field field_string(const char *text)
{
    return field_text(span_of(text));
}

/* LINES has one value on each line. The cell shows them separated by spaces. */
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
struct span field_format(const struct field *field, struct buf *scratch);

/* The command sets the members above OUTPUTS, and leaves the rest zeroed. It must not move. */
struct reports {
    const struct sink *sink;
    const struct sheet *const *sheets; /* all of the run's, for a workbook; ended by NULL */
    char *const *subjects;             /* the paths that it is about, for a page's title */
    size_t subject_count;
    const struct summary *summary; /* of its cases, for the page of `grade` */
    const struct gradebook *book;  /* for the pages of `judge` */
    enum row_order {
        ROWS_AS_SENT,
        ROWS_FAILURES_FIRST,
        ROWS_PASSES_FOLDED, /* failures first, and only the first few rows that simply passed */
        ROWS_PASSES_HIDDEN, /* failures first, and no good rows */
    } order;                /* of a table on a terminal */

    struct outputs outputs;
    struct report *first;
};

/* One report that is being written. */
struct report {
    const struct report_format *format;
    const struct reports *run;
    const struct sheet *sheet; /* the only one that it takes, or NULL */
    struct output *output;     /* it has one of these two */
    struct outfolder *folder;
    bool on_terminal;
    void *state;
    struct report *next;
};

/*
 * A way to write records. A report's STATE is STATE_SIZE bytes, zeroed at the start. Any function
 * may be NULL. BEGIN writes nothing, so that a job that fails at once prints nothing.
 */
struct report_format {
    size_t state_size;
    bool (*begin)(struct report *report, struct diag *diag);
    bool (*row)(struct report *report, const struct record *record, struct diag *diag);
    bool (*end)(struct report *report, struct diag *diag);
    void (*release)(void *state);
};

/* These write the rows of one sheet. */
extern const struct report_format csv_format, excel_format, terminal_format;

/* These receive the records of every sheet, and pick what they need. */
extern const struct report_format grade_page_format, class_page_format, junit_format, xlsx_format;

/* This one writes a folder. */
extern const struct report_format feedback_format;

/* Starts a report of SHEET, or of all that FORMAT can use. A NULL PATH is standard output. */
bool reports_add(struct reports *reports, const struct report_format *format, const char *path,
                 const struct sheet *sheet, struct diag *diag);

/* Starts a report that is a folder of pages, after all the others have been added. */
bool reports_add_folder(struct reports *reports, const struct report_format *format,
                        const char *path, struct diag *diag);

/* Whether the main report is a table on a terminal, which a summary need not repeat. */
bool reports_show_a_table(const struct reports *reports);

bool reports_row(struct reports *reports, const struct record *record, struct diag *diag);

/* Completes every report, and only then puts them in place. */
bool reports_finish(struct reports *reports, struct diag *diag);

/* Frees REPORTS. Unless they were finished, they leave no trace. */
void reports_close(struct reports *reports);

/* For formats: writes TEXT to the report's file, and then clears TEXT. */
bool report_write(struct report *report, struct buf *text, struct diag *diag);
