/*
 * The parts that all the web pages share. A page is a single file that loads nothing else. It is
 * complete without its script, which only adds filtering and sorting; page.js describes the markup
 * that it expects.
 */
#pragma once

#include "report/markup.h"
#include "report/reports.h"

/* A page lists at most this many cases, and stops drawing them once it has this many bytes. */
enum { MAX_LISTED = 2000, DRAWING_BUDGET = 5000000 };

/* How a result is shown. Each tone has a colour, and also a symbol for colour-blind readers. */
enum tone { TONE_GOOD, TONE_BAD, TONE_BROKEN, TONE_NEUTRAL };

/* Its class in page.css. */
const char *tone_class(enum tone tone);

/* Starts a page, up to and including its HEADLINE. KIND names the page, and RUN may be NULL. */
void page_start(struct buf *out, const char *kind, const struct reports *run, enum tone tone,
                const char *headline);

/* One of the buttons that filter a page. It shows the items whose data-kind has KIND. */
struct filter {
    const char *kind;
    size_t count;
};

/* Adds the search box, and the FILTERS whose count is not 0. Without the script they are hidden. */
void page_add_filters(struct buf *out, const char *wanted, const struct filter filters[],
                      size_t count);

void page_end(struct buf *out, bool with_script);

/*
 * Starts a table in a scrolling box. HEADINGS are like "Case|#Passed|?#Runs", where # marks a
 * column of numbers and ? marks one that is hidden on a phone. The cells of such columns need the
 * CSS classes `n` and `extra`.
 */
void page_start_table(struct buf *out, const char *label, const char *headings);
void page_end_table(struct buf *out);

void page_add_badge(struct buf *out, enum tone tone, const char *text);

/* Adds PATH, with its folder in a fainter style than its name. */
void page_add_path(struct buf *out, const char *path);

/* Adds a bar that is PART / WHOLE full. */
void page_add_meter(struct buf *out, uint64_t part, uint64_t whole);

/* A short text, for use within one expression: grouped(12345).text is "12,345". */
struct phrase {
    char text[64];
};

struct phrase grouped(size_t number);

/* "1 case", or "12,345 cases". */
struct phrase counted(size_t count, const char *noun);

/* A score in hundredths, without needless zeros: "75", "12.5". */
struct phrase score_text(uint64_t hundredths);
