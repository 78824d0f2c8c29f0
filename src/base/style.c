#include "base/style.h"

#include <inttypes.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

bool style_is_terminal(int fd)
{
    const char *term = getenv("TERM");
    return isatty(fd) && !(term && strcmp(term, "dumb") == 0);
}

/* The program itself stays in the C locale, so that its output is the same everywhere. */
static bool locale_is_utf8(void)
{
    const locale_t locale = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    if (!locale)
        return false;
    const bool utf8 = strcmp(nl_langinfo_l(CODESET, locale), "UTF-8") == 0;
    freelocale(locale);
    return utf8;
}

struct style style_for(int fd)
{
    if (!style_is_terminal(fd))
        return (struct style){0};
    const char *no_colour = getenv("NO_COLOR");
    return (struct style){.colour = !no_colour || !*no_colour, .unicode = locale_is_utf8()};
}

void style_printf(struct style style, enum tint tint, struct buf *out, const char *format, ...)
{
    static const char *const codes[] = {[TINT_STRONG] = "1",
                                        [TINT_FAINT] = "2",
                                        [TINT_GOOD] = "32",
                                        [TINT_BAD] = "31",
                                        [TINT_NOTE] = "36"};
    const bool tinted = style.colour && tint != TINT_NONE;
    if (tinted)
        buf_printf(out, "\033[%sm", codes[tint]);
    va_list args;
    va_start(args, format);
    buf_vprintf(out, format, args);
    va_end(args);
    if (tinted)
        buf_add_string(out, "\033[m");
}

void style_add_bar(struct style style, uint64_t part, uint64_t whole, size_t width, struct buf *out)
{
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    if (part == 0)
        return;
    const uint64_t steps = style.unicode ? COUNT_OF(eighths) : 1;
    const uint64_t length = (part * width * steps + whole - 1) / whole;
    struct buf bar = {0};
    buf_repeat(&bar, style.unicode ? "█" : "#", length / steps);
    buf_add_string(&bar, eighths[length % steps]);
    style_printf(style, TINT_NOTE, out, "%s", buf_string(&bar));
    buf_free(&bar);
}

void style_end_line(struct buf *out)
{
    buf_set_len(out, span_trim_end(buf_span(out), " ").len);
    buf_add_char(out, '\n');
}

void style_add_decimal(struct buf *out, uint64_t numerator, uint64_t denominator, int places)
{
    uint64_t scale = 1;
    for (int i = 0; i < places; i++)
        scale *= 10;
    const uint64_t part = (2 * (numerator % denominator) * scale + denominator) / (2 * denominator);
    buf_printf(out, "%" PRIu64 ".%0*" PRIu64, numerator / denominator + part / scale, places,
               part % scale);
}
