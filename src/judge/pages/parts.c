#include "judge/pages/parts.h"

#include "report/html/failure.h"
#include "report/markup.h"

#include <string.h>

void parts_add_author(struct buf *out, const struct submission *author)
{
    markup(out, "<bdi>%s</bdi>", author->author);
    if (*author->id && !strstr(author->author, author->id))
        markup(out, " <small>%s</small>", author->id);
}

enum tone parts_verdict_tone(enum verdict verdict, bool accepted)
{
    if (accepted)
        return TONE_GOOD;
    return verdict == VERDICT_WA ? TONE_BAD : TONE_BROKEN;
}

void parts_add_badge(struct buf *out, enum verdict verdict, bool accepted)
{
    page_add_badge(out, parts_verdict_tone(verdict, accepted), verdict_name(verdict));
}

void parts_add_verdict(struct buf *out, const struct result *result)
{
    parts_add_badge(out, result->verdict, result->accepted);
}

void parts_add_verdict_key(struct buf *out, bool as_letters)
{
    markup(out, "<p class=\"key\"><span><b>%s</b> accepted</span>", as_letters ? "✓" : "AC");
    for (enum verdict verdict = VERDICT_AC; verdict-- > (as_letters ? VERDICT_TLE : VERDICT_CE);)
        markup(out, " <span><b>%.*s</b> %s</span>",
               as_letters ? 1 : (int)strlen(verdict_name(verdict)), verdict_name(verdict),
               verdict_meaning(verdict));
    markup(out, "</p>\n");
}

void parts_add_hint(struct buf *out, const char *hint)
{
    if (*hint)
        markup(out, "<p class=\"hint\"><b>Hint</b> %s</p>", hint);
}

void parts_add_example(struct buf *out, const struct result *result, const char *output_title)
{
    const struct test_case *test = result->test;
    struct failure_view view = {.errors = buf_span(&result->errors),
                                .errors_title = test ? "Standard error" : "Compiler messages"};
    if (test) {
        view.puzzle = test->puzzle;
        view.answers =
            (struct comparison){test->puzzle ? test->puzzle->solver : NULL, buf_span(&test->answer),
                                buf_span(&result->output), output_title, result->output_cut};
        view.input = buf_span(&test->input);
    }
    failure_view_add(out, &view);
}
