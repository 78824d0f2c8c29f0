/*
 * What every page is made of. A page is one file that loads nothing, and is whole without its
 * script, which only adds filtering and sorting; page.js says what it looks for.
 */
#pragma once

#include "report/markup.h"
#include "report/reports.h"

/* Near the start of every page. */
#define PAGE_SIGNATURE "<meta name=\"generator\" content=\"" PACKAGE_NAME "\">"

/* A page lists at most this many cases, and stops drawing them when it has grown this large. */
enum { MAX_LISTED = 2000, DRAWING_BUDGET = 5000000 };

/* How a result is shown. Each has a colour, and a sign for those who cannot see that. */
enum tone { TONE_GOOD, TONE_BAD, TONE_BROKEN, TONE_NEUTRAL };

/* Its class in page.css. */
const char *tone_class(enum tone tone);

/* Starts a page, up to its HEADLINE. KIND is what the page is, and RUN may be NULL. */
void page_start(struct buf *out, const char *kind, const struct reports *run, enum tone tone,
                const char *headline);

/* One of the buttons that filter a page. It shows the items whose data-kind has KIND. */
struct filter {
    const char *kind;
    size_t count;
};

/* Adds the search box, and the FILTERS that count anything. Without the script it is hidden. */
void page_add_filters(struct buf *out, const char *wanted, const struct filter filters[],
                      size_t count);

void page_end(struct buf *out, bool with_script);

/*
 * Starts a table in a box that scrolls. HEADINGS are like "Case|#Passed|?#Runs": a # is for
 * numbers, and a ? for a column that a phone leaves out. Their cells must have the classes n and
 * extra.
 */
void page_start_table(struct buf *out, const char *label, const char *headings);
void page_end_table(struct buf *out);

void page_add_badge(struct buf *out, enum tone tone, const char *text);

/* Adds PATH with its folder in the background. */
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
