#include "judge/pages/people.h"

void add_author(struct buf *out, const struct author_record *author)
{
    markup(out, "<bdi>%s</bdi>", author->name);
    if (*author->id && !strstr(author->name, author->id))
        markup(out, " <small>%s</small>", author->id);
}

void add_linked_author(struct buf *out, const struct author_record *author, size_t number)
{
    if (number > 0)
        markup(out, "<a href=\"#p%zu\">", number);
    add_author(out, author);
    markup(out, number > 0 ? "</a>" : "");
}

enum tone verdict_tone(enum verdict verdict, bool accepted)
{
    return accepted ? TONE_GOOD : verdict == VERDICT_WA ? TONE_BAD : TONE_BROKEN;
}

void add_verdict(struct buf *out, enum verdict verdict, bool accepted)
{
    page_add_badge(out, verdict_tone(verdict, accepted), verdict_name(verdict));
}

const char *run_meaning(const struct program_record *program, const struct run_record *run)
{
    return program->missing ? "no program to judge" : verdict_meaning(run->verdict);
}

void add_hint(struct buf *out, const struct run_record *run)
{
    if (run->hint.len > 0)
        markup(out, "<p class=\"hint\"><b>Hint</b> %.*s</p>", SPAN_ARGUMENTS(run->hint));
}
