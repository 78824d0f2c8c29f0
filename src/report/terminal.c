/* Showing a report as a table on a terminal: choosing the widths, then printing the rows. */
#include "report/terminal.h"

#include "base/clock.h"
#include "report/reports.h"
#include "text/utf8.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/param.h>

enum { COLUMN_GAP = 2 };

struct layout_column {
    size_t wanted; /* the width of its widest cell or its name */
    size_t width;  /* 0 if it is left out, or if it wraps and goes below the row */
    bool numeric;
};

/*
 * Every column starts at the width that it wants. While the table is too wide, it is narrowed in
 * this order: the middle of long answers, spare columns, the start of long paths, optional columns,
 * and then more of the answers and paths. Any room left over goes back to the columns that were
 * narrowed. A column that wraps stays in the row only if there is still enough room for it.
 */

/* Sentences that are wrapped in a narrower column are hard to read. */
enum { NARROWEST_PROSE = 40 };

#define KIND(fit) (1U << (fit))

struct column_widths {
    const struct sheet *sheet;
    const struct layout_column *columns;
    size_t *widths;
    size_t room;
};

static size_t used(const struct column_widths *plan)
{
    size_t total = 0;
    for (size_t i = 0; i < plan->sheet->count; i++)
        if (plan->widths[i] > 0)
            total += plan->widths[i] + (total > 0 ? COLUMN_GAP : 0);
    return total;
}

/* Narrows the widest columns of these KINDS until the table fits, but not below LEAST. */
static void narrow(const struct column_widths *plan, unsigned kinds, size_t least)
{
    while (used(plan) > plan->room) {
        size_t *widest = &least;
        for (size_t i = 0; i < plan->sheet->count; i++)
            if (KIND(plan->sheet->columns[i].fit) & kinds && plan->widths[i] > *widest)
                widest = &plan->widths[i];
        if (widest == &least)
            return;
        --*widest;
    }
}

static void leave_out(const struct column_widths *plan, enum fit fit)
{
    for (size_t i = plan->sheet->count; i-- > 0 && used(plan) > plan->room;)
        if (plan->sheet->columns[i].fit == fit)
            plan->widths[i] = 0;
}

static void widen(const struct column_widths *plan, unsigned kinds)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = 0; i < plan->sheet->count && used(plan) < plan->room; i++) {
            if (KIND(plan->sheet->columns[i].fit) & kinds && plan->widths[i] > 0 &&
                plan->widths[i] < plan->columns[i].wanted) {
                plan->widths[i]++;
                grew = true;
            }
        }
    }
}

static void place_prose(const struct column_widths *plan)
{
    const size_t last = plan->sheet->count - 1;
    const size_t wanted = plan->columns[last].wanted;
    const size_t start = used(plan) + COLUMN_GAP;
    if (plan->sheet->columns[last].fit == FIT_WRAP &&
        start + MIN(wanted, NARROWEST_PROSE) <= plan->room)
        plan->widths[last] = plan->room - start;
}

/* Sets the width of each of the COLUMNS of SHEET, to fit in ROOM. */
static void choose_widths(const struct sheet *sheet, struct layout_column columns[], size_t room)
{
    const struct column_widths plan = {sheet, columns, xcalloc(sheet->count, sizeof(size_t)), room};
    for (size_t i = 0; i < sheet->count; i++)
        if (sheet->columns[i].fit != FIT_WRAP)
            plan.widths[i] = MIN(columns[i].wanted, room);
    narrow(&plan, KIND(FIT_CUT) | KIND(FIT_SPARE), 12);
    leave_out(&plan, FIT_SPARE);
    narrow(&plan, KIND(FIT_PATH), 24);
    leave_out(&plan, FIT_OPTIONAL);
    narrow(&plan, KIND(FIT_CUT), 8);
    narrow(&plan, KIND(FIT_CUT) | KIND(FIT_PATH), 4);
    widen(&plan, KIND(FIT_PATH));
    widen(&plan, KIND(FIT_CUT) | KIND(FIT_SPARE));
    place_prose(&plan);
    for (size_t i = 0; i < sheet->count; i++)
        columns[i].width = plan.widths[i];
    free(plan.widths);
}

/* The room for a failure's mark, and the indentation of text that goes below its row. */
enum { MARGIN = 2, PROSE_INDENT = 4 };

/* What is needed to print a table. */
struct printer {
    const struct layout *layout;
    struct style style;
    size_t width;
    struct buf *out;
};

static void start(struct layout *layout, const struct sheet *sheet)
{
    layout->sheet = sheet;
    layout->columns = xcalloc(sheet->count, sizeof *layout->columns);
    for (size_t i = 0; i < sheet->count; i++)
        layout->columns[i].wanted = utf8_width(span_of(sheet->columns[i].name));
}

void layout_add(struct layout *layout, const struct record *record)
{
    if (!layout->sheet)
        start(layout, record->sheet);
    assert(layout->sheet == record->sheet);
    struct buf scratch = {0};
    for (size_t i = 0; i < layout->sheet->count; i++) {
        struct layout_column *column = &layout->columns[i];
        struct buf cell = {0};
        const bool replaced = record->for_terminal && i + 1 == layout->sheet->count;
        utf8_add_escaped(&cell,
                         replaced ? span_of(record->for_terminal)
                                  : field_format(&record->fields[i], &scratch),
                         NEWLINES_ESCAPED);
        column->wanted = MAX(column->wanted, utf8_width(buf_span(&cell)));
        column->numeric |= record->fields[i].type == FIELD_NUMBER;
        strings_take(&layout->cells, cell.data ? cell.data : xstrdup(""));
    }
    buf_free(&scratch);
    layout->outcomes = array_grow(layout->outcomes, layout->rows, sizeof *layout->outcomes);
    layout->outcomes[layout->rows++] = record->outcome;
}

/* Returns the longest start of TEXT that fits in WIDTH columns. */
static struct span head(struct span text, size_t width)
{
    struct span rest = text;
    while (rest.len > 0 && utf8_width(utf8_first(rest)) <= width) {
        width -= utf8_width(utf8_first(rest));
        rest = span_skip(rest, utf8_first(rest).len);
    }
    return span_between(text.data, rest.data);
}

/* Returns the longest end of TEXT that fits in WIDTH columns. */
static struct span tail(struct span text, size_t width)
{
    for (size_t left = utf8_width(text); left > width; text = span_skip(text, utf8_first(text).len))
        left -= utf8_width(utf8_first(text));
    return text;
}

static void add_cell(const struct printer *printer, size_t index, struct span text, enum tint tint)
{
    const struct layout_column *column = &printer->layout->columns[index];
    const char *dots = "";
    struct span end = span_of("");
    if (utf8_width(text) > column->width) {
        dots = printer->style.unicode ? "…" : "..";
        const size_t room = column->width - utf8_width(span_of(dots));
        end = tail(text, printer->layout->sheet->columns[index].fit == FIT_PATH ? room : room / 2);
        text = head(text, room - utf8_width(end));
    }
    const size_t spare =
        column->width - utf8_width(text) - utf8_width(span_of(dots)) - utf8_width(end);
    buf_repeat(printer->out, " ", column->numeric ? spare : 0);
    style_printf(printer->style, tint, printer->out, "%.*s%s%s", (int)text.len, text.data, dots,
                 end.data);
    buf_repeat(printer->out, " ", (column->numeric ? 0 : spare) + COLUMN_GAP);
}

/* Adds TEXT, wrapped, with each line after the first indented by INDENT. */
static void add_prose(const struct printer *printer, struct span text, size_t indent)
{
    for (;;) {
        struct span line = head(text, printer->width - indent);
        const char *space = line.len < text.len ? memrchr(line.data, ' ', line.len + 1) : NULL;
        if (space)
            line = span_between(line.data, space);
        buf_add(printer->out, line);
        text = span_skip(text, line.len + (space != NULL));
        if (text.len == 0)
            return;
        style_end_line(printer->out);
        buf_repeat(printer->out, " ", indent);
    }
}

static void add_last_cell(const struct printer *printer, struct span text, size_t width)
{
    if (width == 0 && text.len > 0) {
        style_end_line(printer->out);
        buf_repeat(printer->out, " ", PROSE_INDENT);
    }
    add_prose(printer, text, width > 0 ? printer->width - width : PROSE_INDENT);
}

static void add_header(const struct printer *printer)
{
    const struct layout *layout = printer->layout;
    buf_repeat(printer->out, " ", MARGIN);
    for (size_t i = 0; i < layout->sheet->count; i++)
        if (layout->columns[i].width > 0)
            add_cell(printer, i, span_of(layout->sheet->columns[i].name), TINT_STRONG);
    style_end_line(printer->out);
}

static void add_row(const struct printer *printer, char *const cells[], enum row_outcome outcome)
{
    static const enum tint tints[] = {[ROW_GOOD] = TINT_GOOD, [ROW_BAD] = TINT_BAD};
    const struct layout *layout = printer->layout;
    if (outcome == ROW_BAD)
        style_printf(printer->style, TINT_BAD, printer->out, printer->style.unicode ? "✗" : "!");
    buf_repeat(printer->out, " ", MARGIN - (outcome == ROW_BAD));
    for (size_t i = 0; i < layout->sheet->count; i++) {
        const struct column *column = &layout->sheet->columns[i];
        const bool tinted = column->fit == FIT_OUTCOME || (i == 0 && outcome == ROW_BAD);
        if (column->fit == FIT_WRAP)
            add_last_cell(printer, span_of(cells[i]), layout->columns[i].width);
        else if (layout->columns[i].width > 0)
            add_cell(printer, i, span_of(cells[i]), tinted ? tints[outcome] : TINT_NONE);
    }
    style_end_line(printer->out);
}

void layout_print(struct layout *layout, struct style style, size_t width, struct buf *out)
{
    enum { NARROWEST = 20 };
    if (layout->rows == 0)
        return;
    const struct printer printer = {layout, style, MAX(width, NARROWEST), out};
    choose_widths(layout->sheet, layout->columns, printer.width - MARGIN);
    add_header(&printer);
    for (int early = 1; early >= 0; early--)
        for (size_t row = 0; row < layout->rows; row++)
            if ((layout->failures_first && layout->outcomes[row] == ROW_BAD) == early)
                add_row(&printer, &layout->cells.items[row * layout->sheet->count],
                        layout->outcomes[row]);
}

void layout_free(struct layout *layout)
{
    strings_free(&layout->cells);
    free(layout->outcomes);
    free(layout->columns);
}

size_t layout_window(int fd)
{
    struct winsize window;
    if (ioctl(fd, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
        return window.ws_col;
    const char *columns = getenv("COLUMNS");
    uint64_t width = 0;
    return columns && span_to_number(span_of(columns), UINT16_MAX, &width) && width > 0 ? width
                                                                                        : 80;
}

/*
 * The widths depend on every row, and the failures come first, so nothing is printed until the end.
 */

struct terminal {
    struct layout layout;
    size_t passes; /* rows that passed with nothing to remark on */
};

enum { MAX_PASSES_SHOWN = 10 };

static bool keep_row(struct report *report, const struct record *record, struct diag *diag)
{
    (void)diag;
    struct terminal *terminal = report->state;
    if (report->run->order == ROWS_PASSES_HIDDEN && record->outcome == ROW_GOOD)
        return true;
    const bool can_fold = report->run->order == ROWS_PASSES_FOLDED && record->outcome == ROW_GOOD &&
                          record->fields[record->sheet->count - 1].text.len == 0;
    if (!can_fold || ++terminal->passes <= MAX_PASSES_SHOWN)
        layout_add(&terminal->layout, record);
    return true;
}

static bool print_table(struct report *report, struct diag *diag)
{
    struct terminal *terminal = report->state;
    const int fd = fileno(report->output->file.stream);
    struct buf text = {0};
    terminal->layout.failures_first = report->run->order != ROWS_AS_SENT;
    layout_print(&terminal->layout, style_for(fd), layout_window(fd), &text);
    if (terminal->passes > MAX_PASSES_SHOWN)
        buf_printf(&text, "  ... %zu more passed; -v shows all\n",
                   terminal->passes - MAX_PASSES_SHOWN);
    const bool ok = report_write(report, &text, diag);
    buf_free(&text);
    return ok;
}

static void release(void *state)
{
    struct terminal *terminal = state;
    layout_free(&terminal->layout);
}

const struct report_format terminal_format = {
    .state_size = sizeof(struct terminal),
    .row = keep_row,
    .end = print_table,
    .release = release,
};
