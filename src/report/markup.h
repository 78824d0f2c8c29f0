/*
 * Writing HTML and XML. Tags come only from templates in the source, and everything that is put
 * into one is escaped, so that other people's text cannot become markup.
 */
#pragma once

#include "base/buf.h"

/* The two arguments of %.*s. */
#define SPAN_ARGUMENTS(span) (int)(span).len, (span).data

/*
 * Adds TEMPLATE, which can contain %u, %zu, %%, and %s or %.*s for a line of text. The text is
 * escaped so that it is safe in an element or between double quotes. Bytes that cannot be shown
 * become \xNN, as in the CSV.
 */
void markup(struct buf *out, const char *template, ...) PRINTF_LIKE(2);

/* Adds TEXT with its line ends and tabs, for an element that keeps them. */
void markup_lines(struct buf *out, struct span text);

/* Adds TEXT with \xNN for what XML cannot hold, for a library that escapes the rest. */
void markup_make_legal(struct buf *out, struct span text);
