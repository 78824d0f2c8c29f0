/*
 * Records laid out for a person at a terminal, as a table that fits the window:
 *
 *       case        status  answer  expected
 *       tests/1.in  pass    17888   17888
 *     ! tests/2.in  fail    113     81
 *         sum: expected 81, but the 3 readings add up to 113
 */
#pragma once

#include "base/style.h"
#include "report/reports.h"

/* Start with it zeroed. */
struct layout {
    const struct sheet *sheet;
    struct layout_column *columns;
    struct strings cells; /* escaped */
    enum row_outcome *outcomes;
    size_t rows;
    bool failures_first;
};

/* Keeps a copy of RECORD. All must be of one sheet. */
void layout_add(struct layout *layout, const struct record *record);

/* Adds the table to OUT, within WIDTH columns. */
void layout_print(struct layout *layout, struct style style, size_t width, struct buf *out);

void layout_free(struct layout *layout);

/* The width of the terminal on FD. */
size_t layout_window(int fd);
