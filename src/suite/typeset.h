/* Making a problem's statement in LaTeX, HTML and Markdown from one template. */
#pragma once

#include "tables/table.h"
#include "text/template.h"

enum statement_format { STATEMENT_LATEX, STATEMENT_HTML, STATEMENT_MARKDOWN, STATEMENT_FORMATS };

struct sample {
    const char *input;
    const char *answer;
};

/* What a template is filled in with. */
struct statement_content {
    const struct facts *facts;
    const struct table *table;
    const struct sample *samples;
    size_t sample_count;
};

/* Adds the statement to OUT, and the plain text of its title to TITLE. TEMPLATE is UTF-8. */
bool typeset(struct span template, const struct statement_content *content,
             enum statement_format format, struct buf *title, struct buf *out, struct diag *diag);
