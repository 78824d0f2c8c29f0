/*
 * A comment can quote a program's output or a compiler's message, so its form cannot show where
 * ninegrid's words end and a teacher's begin. Each comment therefore ends with a checksum of its
 * text, which no longer fits after any edit:
 *
 *     WA on 1.in: line 1: printed 0, expected 5 [ninegrid 1a2b3c]
 */
#include "judge/roster/comment.h"

#include "base/digest.h"

static void add_checksum(struct buf *text)
{
    struct digester digester = digest_start();
    digest_add(&digester, buf_span(text));
    const struct digest digest = digest_finish(&digester);
    buf_printf(text, " [" PACKAGE_NAME " %02x%02x%02x]", digest.bytes[0], digest.bytes[1],
               digest.bytes[2]);
}

static bool is_unedited(struct span comment)
{
    /* Moodle may have put it in a paragraph. */
    if (span_starts_with(comment, "<p>") && span_ends_with(comment, "</p>"))
        comment = (struct span){comment.data + strlen("<p>"), comment.len - strlen("<p></p>")};
    const size_t checksum_length = strlen(" [" PACKAGE_NAME " 1a2b3c]");
    if (comment.len <= checksum_length)
        return false;
    struct buf expected = {0};
    buf_add(&expected, (struct span){comment.data, comment.len - checksum_length});
    add_checksum(&expected);
    const bool same = span_equal(comment, buf_span(&expected));
    buf_free(&expected);
    return same;
}

/* Moodle stores a comment as HTML. */
static void add_as_html(const char *text, struct buf *out)
{
    for (; *text; text++) {
        if (*text == '<')
            buf_add_string(out, "&lt;");
        else if (*text == '>')
            buf_add_string(out, "&gt;");
        else if (*text == '&')
            buf_add_string(out, "&amp;");
        else
            buf_add_char(out, *text);
    }
}

bool comment_replace(const struct spreadsheet *sheet, struct spreadsheet_row *row, size_t column,
                     const char *comment)
{
    const char *old = spreadsheet_get(row, column);
    if (*old && !is_unedited(span_of(old)))
        return false;
    if (!*comment) {
        if (*old)
            spreadsheet_set(row, column, "");
        return true;
    }
    struct buf html = {0};
    struct buf text = {0};
    add_as_html(comment, &html);
    /* The checksum must cover the text as it will be read back. */
    spreadsheet_add_encodable(sheet, buf_span(&html), &text);
    add_checksum(&text);
    spreadsheet_set(row, column, buf_string(&text));
    buf_free(&text);
    buf_free(&html);
    return true;
}
