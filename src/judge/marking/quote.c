/*
 * A compiler's first error is the real one. A program's is its last, unless it ended with an
 * uncaught exception, which each language reports in its own way:
 *
 *     Traceback (most recent call last):           the next line that is not indented
 *     Exception in thread "main" java.lang...      that line
 *     terminate called after throwing ... 'TYPE'   that type, and the "what():" line below
 */
#include "judge/marking/quote.h"

#include "base/utf8.h"
#include "judge/sandbox/launch.h"

#include <sys/param.h>

enum end { FIRST, LAST };

/* The line at that END of MESSAGES that has SIGN. Indented ones are source or stack frames. */
static struct span line_with(struct span messages, const char *sign, enum end end)
{
    struct span found = {messages.data, 0};
    for (struct span line; span_split(&messages, '\n', &line);) {
        line = span_trim_end(line, " \t\r");
        if (line.len > 0 && !strchr(" \t", line.data[0]) && span_contains_nocase(line, sign) &&
            (found.len == 0 || end == LAST))
            found = line;
    }
    return found;
}

static struct span likeliest_line(struct span messages, enum end end)
{
    static const char *const signs[] = {
        "undefined reference", "multiple definition", "error:", "exception", "error", ""};
    struct span line = {messages.data, 0};
    for (size_t i = 0; i < COUNT_OF(signs) && line.len == 0; i++)
        line = line_with(messages, signs[i], end);
    return line;
}

static void add_line(struct span line, struct buf *out)
{
    enum { LONGEST = 200 };
    if (span_starts_with_nocase(line, PROGRAM_FOLDER "/"))
        line = span_skip(line, strlen(PROGRAM_FOLDER "/"));
    size_t length = MIN(line.len, LONGEST);
    while (length < line.len && length > 0 && (line.data[length] & 0xC0) == 0x80)
        length--;
    buf_add_string(out, length > 0 ? ": " : "");
    utf8_add_escaped(out, (struct span){line.data, length}, NEWLINES_ESCAPED);
}

void quote_compiler(struct span messages, struct buf *out)
{
    add_line(likeliest_line(messages, FIRST), out);
}

/* What follows the last SIGN in MESSAGES; NULL for its data if there is none. */
static struct span after_last(struct span messages, const char *sign)
{
    struct span rest = {0};
    for (const char *found; (found = memmem(messages.data, messages.len, sign, strlen(sign)));)
        rest = messages = span_between(found + strlen(sign), span_end(messages));
    return rest;
}

static struct span first_line(struct span text)
{
    return line_with(text, "", FIRST);
}

void quote_program(struct span messages, struct buf *out)
{
    const struct span python = after_last(messages, "Traceback (most recent call last):");
    const struct span java = after_last(messages, "Exception in thread \"main\" ");
    const struct span thrown =
        after_last(messages, "terminate called after throwing an instance of ");
    if (!python.data && !java.data && !thrown.data) {
        add_line(likeliest_line(messages, LAST), out);
        return;
    }
    add_line(first_line(python.data ? python : java.data ? java : thrown), out);
    const struct span what = thrown.data ? after_last(thrown, "what():  ") : thrown;
    if (what.data)
        add_line(first_line(what), out);
}
