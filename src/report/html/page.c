#include "report/html/page.h"

#include "files/path.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>
#include <time.h>

/* The pages' styles and script. The assembler embeds page.css and page.js in the program. */

extern const char page_styles[];
extern const char page_script[];

#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n"                                                               \
            ".global " #name "\n" #name ":\n"                                                      \
            ".incbin \"" SOURCE_DIR "/src/report/html/" file "\"\n"                                \
            ".byte 0\n"                                                                            \
            ".popsection")

EMBED(page_styles, "page.css");
EMBED(page_script, "page.js");

const char *tone_class(enum tone tone)
{
    static const char *const classes[] = {[TONE_GOOD] = "good",
                                          [TONE_BAD] = "bad",
                                          [TONE_BROKEN] = "broken",
                                          [TONE_NEUTRAL] = "neutral"};
    return classes[tone];
}

static void add_head(struct buf *out, const char *kind, const char *headline)
{
    /* The security policy is a second defence: even if escaping failed, nothing could be sent. */
    markup(out,
           "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
           "<meta name=\"generator\" content=\"" PACKAGE_NAME "\">\n"
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
           "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
           "style-src 'unsafe-inline'; script-src 'unsafe-inline'; form-action 'none'\">\n"
           "<title>%s · %s</title>\n<style>\n",
           headline, kind);
    buf_add_string(out, page_styles);
    markup(out, "</style>\n</head>\n");
}

static void add_subjects(struct buf *out, const struct reports *run)
{
    enum { MAX_NAMED = 3 };
    for (size_t i = 0; i < MIN(run->subject_count, MAX_NAMED); i++)
        markup(out, " <code>%s</code>", run->subjects[i]);
    if (run->subject_count > MAX_NAMED)
        markup(out, " and %s more", grouped(run->subject_count - MAX_NAMED).text);
}

/* SOURCE_DATE_EPOCH is the usual way to ask for output that can be reproduced. */
static void add_date(struct buf *out)
{
    const char *epoch = getenv("SOURCE_DATE_EPOCH");
    uint64_t seconds = 0;
    const bool is_fixed = epoch && span_to_number(span_of(epoch), UINT32_MAX, &seconds);
    const time_t now = is_fixed ? (time_t)seconds : time(NULL);
    struct tm parts;
    char date[sizeof "2026-12-25"];
    if ((is_fixed ? gmtime_r : localtime_r)(&now, &parts) &&
        strftime(date, sizeof date, "%F", &parts) > 0)
        markup(out, " <time>%s</time>", date);
}

void page_start(struct buf *out, const char *kind, const struct reports *run, enum tone tone,
                const char *headline)
{
    add_head(out, kind, headline);
    markup(out,
           "<body>\n<main>\n<p class=\"kind\"><svg viewBox=\"-.1 -.5 3 3\" aria-hidden=\"true\">"
           "<path d=\"M0 0h3M0 1h3M0 2h3\"/></svg><b>%s</b>",
           kind);
    if (run)
        add_subjects(out, run);
    add_date(out);
    markup(out, "</p>\n<h1 class=\"%s\">%s</h1>\n", tone_class(tone), headline);
}

void page_add_filters(struct buf *out, const char *wanted, const struct filter filters[],
                      size_t count)
{
    markup(out,
           "<div id=\"filters\" role=\"search\" hidden>"
           "<input type=\"search\" placeholder=\"%s\" aria-label=\"%s\">"
           "<div role=\"radiogroup\" aria-label=\"Show\">"
           "<label><input type=\"radio\" name=\"kind\" value=\"\" checked>all</label>",
           wanted, wanted);
    for (const struct filter *filter = filters; filter < filters + count; filter++)
        if (filter->count > 0)
            markup(out,
                   "<label><input type=\"radio\" name=\"kind\" value=\"%s\">%s <b>%s</b></label>",
                   filter->kind, filter->kind, grouped(filter->count).text);
    markup(out, "</div><output></output></div>\n");
}

void page_end(struct buf *out, bool with_script)
{
    markup(out, "</main>\n<footer>Written by " PACKAGE_STRING "</footer>\n");
    if (with_script) {
        markup(out, "<script>\n");
        buf_add_string(out, page_script);
        markup(out, "</script>\n");
    }
    markup(out, "</body>\n</html>\n");
}

void page_start_table(struct buf *out, const char *label, const char *headings)
{
    markup(out,
           "<div class=\"box\" role=\"region\" tabindex=\"0\" aria-label=\"%s\"><table><thead><tr>",
           label);
    for (struct span rest = span_of(headings), heading; span_split(&rest, '|', &heading);) {
        const bool extra = span_starts_with(heading, "?");
        const bool numbers = span_starts_with_nocase(span_skip(heading, extra), "#");
        const char *const alignment = numbers ? "n" : "";
        markup(out, "<th class=\"%s%s\">%.*s</th>", alignment, extra ? " extra" : "",
               SPAN_ARGUMENTS(span_skip(heading, (size_t)extra + numbers)));
    }
    markup(out, "</tr></thead><tbody>\n");
}

void page_end_table(struct buf *out)
{
    markup(out, "</tbody></table></div>\n");
}

void page_add_badge(struct buf *out, enum tone tone, const char *text)
{
    markup(out, "<span class=\"badge %s\">%s</span>", tone_class(tone), text);
}

void page_add_path(struct buf *out, const char *path)
{
    const struct span folder = span_between(path, path_name(path));
    markup(out, "<span class=\"path\">%.*s<b>%s</b></span>", SPAN_ARGUMENTS(folder),
           path_name(path));
}

void page_add_meter(struct buf *out, uint64_t part, uint64_t whole)
{
    markup(out, "<span class=\"meter\" style=\"--part:%u%%\"></span>",
           (unsigned)(100 * part / MAX(whole, 1)));
}

static struct phrase phrase_from(struct buf *text)
{
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%s", buf_string(text));
    buf_free(text);
    return phrase;
}

struct phrase grouped(size_t number)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%zu", number);
    struct buf text = {0};
    buf_add_grouped(&text, span_of(digits), ',');
    return phrase_from(&text);
}

struct phrase counted(size_t count, const char *noun)
{
    struct buf text = {0};
    buf_printf(&text, "%s %s%s", grouped(count).text, noun, count == 1 ? "" : "s");
    return phrase_from(&text);
}

struct phrase score_text(uint64_t hundredths)
{
    struct buf text = {0};
    buf_printf(&text, "%" PRIu64 ".%02" PRIu64, hundredths / 100, hundredths % 100);
    buf_set_len(&text, span_trim_end(span_trim_end(buf_span(&text), "0"), ".").len);
    return phrase_from(&text);
}
