/* What the class page and the feedback pages have in common. */
#pragma once

#include "judge/marks/marks.h"
#include "report/html/page.h"

/* Adds the name, and the id unless the name contains it. */
void parts_add_author(struct buf *out, const struct submission *author);

enum tone parts_verdict_tone(enum verdict verdict, bool accepted);
void parts_add_badge(struct buf *out, enum verdict verdict, bool accepted);
void parts_add_verdict(struct buf *out, const struct result *result);

/* Adds what each verdict means. With AS_LETTERS, each is shown by its first letter. */
void parts_add_verdict_key(struct buf *out, bool as_letters);

/* Adds HINT as a paragraph, unless it is empty. */
void parts_add_hint(struct buf *out, const char *hint);

/* Adds the case, the answer and the output of RESULT, which must be an example of its mark. */
void parts_add_example(struct buf *out, const struct result *result, const char *output_title);
