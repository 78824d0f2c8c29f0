/* What the page of a class and the page of one author both say about authors and programs. */
#pragma once

#include "report/html/page.h"
#include "report/judged.h"

/* Adds the name, and the id if that says anything more. */
void add_author(struct buf *out, const struct author_record *author);

/* The same, as a link to the card of program NUMBER, unless that is 0. */
void add_linked_author(struct buf *out, const struct author_record *author, size_t number);

/* Whether it is ACCEPTED matters for PE. */
enum tone verdict_tone(enum verdict verdict, bool accepted);
void add_verdict(struct buf *out, enum verdict verdict, bool accepted);

/* What the verdict of RUN means, in a few words. */
const char *run_meaning(const struct program_record *program, const struct run_record *run);

/* Adds the hint of RUN as a paragraph, if it has one. */
void add_hint(struct buf *out, const struct run_record *run);
