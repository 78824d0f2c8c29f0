/* Telling data from what people write around it: titles, labels, comments and Markdown fences. */
#pragma once

#include "base/span.h"

/* What only the reader of a text knows about its data. Zeroed, the data is numbers. */
struct dialect {
    /* Optional: whether LINE is data, however much it is like a title or a comment. */
    bool (*is_data)(struct span line);
    const char *const *words; /* optional: words that are data, ended by NULL */
};

/* The one of the dialect's words that WORD is, in any letter case; or NULL. */
const char *dialect_word(const struct dialect *dialect, struct span word);

/* Takes the next line from REST, passing over comments and fences. The line may be empty. */
bool lines_next(struct span *rest, const struct dialect *dialect, struct span *line);

/* TEXT from where its data starts: after its last title, or after an "Input:" before it. */
struct span lines_skip_titles(struct span text, const struct dialect *dialect);

/* Whether LINE has nothing but spaces and the empty cells of a spreadsheet. */
bool line_is_blank(struct span line);

bool line_is_fence(struct span line);
bool line_is_comment(struct span line, const struct dialect *dialect);
bool line_is_title(struct span line, const struct dialect *dialect);

/* Whether LINE has a word, and one that is no number, before any digit. */
bool line_opens_with_prose(struct span line);

/* Whether LINE is data beyond doubt: it has some, and nothing else. */
bool line_is_plain_data(struct span line, const struct dialect *dialect);
