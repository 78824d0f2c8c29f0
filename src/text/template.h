/* Templates: text with placeholders such as {{width}}, and the facts that fill them in. */
#pragma once

#include "base/diag.h"

/* Named values. A zeroed list is empty. */
struct facts {
    struct strings names;
    struct strings values;
};

void facts_add(struct facts *facts, const char *name, const char *format, ...) PRINTF_LIKE(3);

void facts_free(struct facts *facts);

/* A run of a template's own text, or the value of one placeholder. */
struct template_piece {
    struct span text;
    bool is_value;
};

/*
 * Takes the next piece from REST, which is a part of the template ALL and is not empty. Fails if it
 * is a placeholder that is not closed, or is not one of FACTS.
 */
bool template_take(struct span *rest, struct span all, const struct facts *facts,
                   struct template_piece *piece, struct diag *diag);

/* Adds TEMPLATE with the values of FACTS as they are, so they must be safe in that kind of file. */
bool template_fill(struct span template, const struct facts *facts, struct buf *out,
                   struct diag *diag);
