/*
 * YAML lets a value run over several lines, so a slip is often noticed too late:
 *
 *     12:108      with no space this is not a key, but the start of some text,
 *     13: 72      and libyaml finds fault with this colon
 */
#include "tables/slips.h"

#include "base/utf8.h"

static struct span after_key(struct span line)
{
    while (line.len > 0 && (is_letter(*line.data) || is_digit(*line.data) || *line.data == '-'))
        line = span_skip(line, 1);
    return line;
}

/* What LINE has, from an editor or a web page, that is not YAML and is hard to see; or NULL. */
static const char *pasted_fault(struct span line)
{
    static const char *const odd_spaces[] = {"\u00A0", "\u3000"};
    line = span_trim_start(line, " ");
    if (span_starts_with_nocase(line, "```"))
        return "found a Markdown fence, wanted only the YAML inside it";
    if (span_starts_with_nocase(line, "\t"))
        return "found a tab, wanted spaces for indentation";
    line = after_key(line);
    if (span_starts_with_nocase(line, "\uFF1A"))
        return "found a full-width colon, wanted ': '";
    line = span_skip(line, span_starts_with_nocase(line, ":"));
    for (size_t i = 0; i < COUNT_OF(odd_spaces); i++)
        if (span_starts_with_nocase(line, odd_spaces[i]))
            return "found a no-break or full-width space, wanted a plain one";
    return NULL;
}

bool slips_blame_paste(struct span bytes, size_t last_line, struct diag *diag)
{
    struct span line;
    for (size_t number = 1; number <= last_line && span_split(&bytes, '\n', &line); number++) {
        const char *fault = pasted_fault(line);
        if (fault) {
            diag_set(diag, (struct position){number, 0}, "%s", fault);
            return true;
        }
    }
    return false;
}

bool slips_lacks_space(struct span text)
{
    const struct span after = after_key(text);
    const struct span rest = span_trim_start(after, " ");
    return after.len < text.len && rest.len > 1 && rest.data[0] == ':' &&
           !strchr(" \t/", rest.data[1]);
}

/* A line that is neither empty nor a comment. */
struct entry {
    size_t number; /* 0 if there is no such line */
    size_t indent;
    struct span text;
};

enum { LOOKED_AT = 3 };

/* Fills ENTRIES with the one at line LAST and those above it, the nearest first. */
static void find_entries(struct span bytes, size_t last, struct entry entries[LOOKED_AT])
{
    struct span line;
    for (size_t number = 1; number <= last && span_split(&bytes, '\n', &line); number++) {
        const struct span text = span_trim_start(span_trim_end(line, " \t"), " ");
        if (text.len == 0 || text.data[0] == '#')
            continue;
        memmove(entries + 1, entries, (LOOKED_AT - 1) * sizeof *entries);
        entries[0] = (struct entry){number, (size_t)(text.data - line.data), text};
    }
}

static bool opens_a_map(const struct entry *entry)
{
    return span_ends_with_nocase(entry->text, ":") || span_contains_nocase(entry->text, ": #");
}

static bool has_value(const struct entry *entry)
{
    return span_contains_nocase(entry->text, ": ") && !opens_a_map(entry);
}

/* Whether ENTRY starts like a key, but has no colon that YAML would take for one. */
static bool is_mistyped(const struct entry *entry)
{
    return entry->number > 0 && after_key(entry->text).len < entry->text.len &&
           entry->text.data[0] != '-' && !opens_a_map(entry) && !has_value(entry);
}

static bool blame(const struct entry *entry, const char *wanted, struct diag *diag)
{
    diag_set(diag, (struct position){entry->number, entry->indent + 1}, "found '%s', wanted %s",
             excerpt(entry->text).text, wanted);
    return true;
}

static bool blame_colon(const struct entry *entry, struct diag *diag)
{
    return blame(entry,
                 slips_lacks_space(entry->text) ? "a space after the colon"
                                                : "a key, a colon, a space and a value",
                 diag);
}

bool slips_blame_typing(struct span bytes, size_t line, struct diag *diag)
{
    struct entry entries[LOOKED_AT] = {0};
    find_entries(bytes, line, entries);
    const struct entry *here = &entries[0];
    const struct entry *above = &entries[1];
    const struct entry *third = &entries[2];
    if (here->number != line)
        return false;
    if (is_mistyped(here))
        return blame_colon(here, diag);
    if (is_mistyped(above) && above->indent <= here->indent)
        return blame_colon(above, diag);
    if (!has_value(above) || here->indent == above->indent)
        return has_value(here) &&
               span_contains_nocase(span_trim_start(after_key(here->text), ":"), ": ") &&
               blame(here, "quotes around a value that has a colon", diag);
    const bool above_is_odd = has_value(third) ? third->indent == here->indent
                                               : opens_a_map(third) && above->indent > here->indent;
    return blame(above_is_odd ? above : here, "it indented like the lines around it", diag);
}
