/*
 * The report as a table on a terminal. Widths depend on the rows, so those are held back for a
 * moment: a short run gets one even table, and a long one still shows its rows as they come.
 */
#include "base/clock.h"
#include "report/layout.h"
#include "report/reports.h"

enum { MOST_ROWS_HELD = 2000, LONGEST_HOLD_MS = 2000 };

struct terminal {
    struct layout layout;
    uint64_t held_since_ms;
};

static bool print_held_rows(struct report *report, struct diag *diag)
{
    struct terminal *terminal = report->state;
    const int fd = fileno(report->output->file.stream);
    struct buf text = {0};
    layout_print(&terminal->layout, style_for(fd), layout_window(fd), &text);
    const bool ok = report_write(report, &text, diag);
    buf_free(&text);
    return ok;
}

static bool add_row(struct report *report, const struct record *record, struct diag *diag)
{
    struct terminal *terminal = report->state;
    if (terminal->layout.rows == 0)
        terminal->held_since_ms = clock_ms();
    layout_add(&terminal->layout, record);
    const bool due = terminal->layout.rows == MOST_ROWS_HELD ||
                     clock_ms() - terminal->held_since_ms > LONGEST_HOLD_MS;
    return !due || print_held_rows(report, diag);
}

static void release(void *state)
{
    struct terminal *terminal = state;
    layout_free(&terminal->layout);
}

const struct report_format terminal_format = {
    .state_size = sizeof(struct terminal),
    .row = add_row,
    .end = print_held_rows,
    .release = release,
};
