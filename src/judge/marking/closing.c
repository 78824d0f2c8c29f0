/* What is said of a gradebook in words: to the teacher at the end of a run, and to each student. */
#include "judge/marking/sheets.h"

#include "base/utf8.h"
#include "files/path.h"
#include "judge/class/downloads.h"
#include "report/layout.h"

#include <unistd.h>

size_t gradebook_count_marks(const struct gradebook *book, size_t *accepted)
{
    size_t count = *accepted = 0;
    for (size_t i = 0; i < book->count; i++)
        for (size_t j = 0; j < book->standings[i].count; j++, count++)
            *accepted += !book->standings[i].marks[j].first_failure;
    return count;
}

static void add_score_row(const struct mark *mark, struct layout *layout)
{
    static const struct column columns[] = {
        {"author", FIT_CUT},  {"solver", FIT_OPTIONAL}, {"passed", FIT_WHOLE},
        {"score", FIT_WHOLE}, {"verdict", FIT_OUTCOME}, {"program", FIT_CUT},
    };
    static const struct sheet sheet = SHEET("scores", columns);
    const struct submission_label author = submission_label(mark->submission);
    struct buf passed = {0};
    buf_printf(&passed, "%zu/%zu", mark->passed, mark->testset ? mark->testset->count : 0);
    const struct field fields[] = {
        field_string(author.text),
        field_string(mark->testset ? mark->testset->name : ""),
        field_text(buf_span(&passed)),
        field_decimal(mark->score, 2),
        field_string(verdict_name(mark->verdict)),
        field_string(mark->program ? path_name(mark->path) : "(none)"),
    };
    layout_add(layout, &(struct record){&sheet, fields,
                                        .outcome = mark->first_failure ? ROW_BAD : ROW_GOOD});
    buf_free(&passed);
}

static const struct testcase *first_failed_case(const struct mark *mark)
{
    return mark->verdict == VERDICT_CE ? NULL
                                       : &mark->testset->cases[mark->first_failure - mark->results];
}

static void add_failure(const struct mark *mark, struct buf *out)
{
    const struct testcase *testcase = first_failed_case(mark);
    struct buf line = {0};
    buf_printf(&line, "%s: %s%s%s: ", mark->path, verdict_name(mark->verdict),
               testcase ? " on " : "", testcase ? testcase->path : "");
    result_describe(mark->first_failure, &line);
    utf8_add_escaped(out, buf_span(&line), NEWLINES_ESCAPED);
    buf_add_char(out, '\n');
    buf_free(&line);
}

void gradebook_summarise(const struct gradebook *book, const struct submissions *class,
                         bool name_all, struct buf *out)
{
    struct layout layout = {0};
    for (size_t i = 0; i < book->count; i++) {
        for (size_t j = 0; j < book->standings[i].count; j++) {
            const struct mark *mark = &book->standings[i].marks[j];
            add_score_row(mark, &layout);
            if (name_all && mark->first_failure)
                add_failure(mark, out);
        }
    }
    if (book->count > 0 && isatty(STDERR_FILENO))
        layout_print(&layout, style_for(STDERR_FILENO), layout_window(STDERR_FILENO), out);
    layout_free(&layout);
    if (class->download) {
        buf_add_count(out, class->count, "author");
        buf_printf(out, " in %s\n", class->download->name);
    }
    size_t accepted;
    const size_t count = gradebook_count_marks(book, &accepted);
    buf_add_count(out, count, "program");
    buf_printf(out, ": %zu accepted, %zu not\n", accepted, count - accepted);
}

static void comment_on(const struct mark *mark, struct buf *out)
{
    const struct testcase *testcase = first_failed_case(mark);
    const struct buf *hint = &mark->first_failure->hint;
    buf_add_string(out, verdict_name(mark->verdict));
    if (testcase && testcase->secret) {
        buf_printf(out, " on a secret case%s%s", hint->len > 0 ? "; hint: " : "", buf_string(hint));
        return;
    }
    buf_printf(out, "%s%s: ", testcase ? " on " : "", testcase ? path_name(testcase->path) : "");
    result_describe(mark->first_failure, out);
}

void standing_comment(const struct standing *standing, const struct gradebook *book,
                      struct buf *out)
{
    struct buf text = {0};
    for (size_t i = 0; i < book->testsets->count; i++) {
        const struct testset *testset = &book->testsets->items[i];
        const struct mark *best = standing_best(standing, testset);
        if (best && !best->first_failure)
            continue;
        buf_add_string(&text, text.len > 0 ? ". " : "");
        if (book->testsets->count > 1)
            buf_printf(&text, "%s: ", testset->name);
        if (best)
            comment_on(best, &text);
        else
            buf_add_string(&text, "no program");
    }
    utf8_add_escaped(out, buf_span(&text), NEWLINES_ESCAPED);
    buf_free(&text);
}
