/* The commands that mend what an audit found, ready to be pasted into a shell. */
#include "cli/audit_report.h"

#include "base/utf8.h"
#include "batch/destination.h"
#include "files/path.h"

#include <stdlib.h>

/* Adds a space and WORD, quoted if need be. Only $'...' can spell what a terminal must not get. */
static void add_word(const char *word, struct buf *out)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "+,-./:@_";
    if (*word && span_only_has(span_of(word), plain)) {
        buf_printf(out, " %s", word);
        return;
    }
    struct buf text = {0};
    utf8_add_escaped(&text, span_of(word), NEWLINES_ESCAPED);
    const bool escapes = text.len != strlen(word);
    buf_clear(&text);
    for (const char *next = word; *next; next++) {
        if (*next == '\'' || (*next == '\\' && escapes))
            buf_add_string(&text, escapes ? "\\" : "'\\'");
        buf_add_char(&text, *next);
    }
    buf_add_string(out, escapes ? " $'" : " '");
    utf8_add_escaped(out, buf_span(&text), NEWLINES_ESCAPED);
    buf_add_char(out, '\'');
    buf_free(&text);
}

static void add_choices(const struct choices *choices, struct buf *out)
{
    if (choices->solver)
        buf_printf(out, " --solver %s", choices->solver->name);
    for (size_t i = 0; solvers[i]; i++) {
        const struct solver_choices *chosen = &choices->of[i];
        if (chosen->table) {
            buf_printf(out, " --%s", solvers[i]->table_type->key);
            add_word(chosen->table, out);
        }
        if (chosen->option.chosen)
            buf_printf(out, " --%s %u", solvers[i]->option->key, chosen->option.value);
    }
}

/* Ends a command with CHOICES and the paths in OPTIONS. */
static void add_subject(const struct choices *choices, const struct options *options,
                        struct buf *out)
{
    add_choices(choices, out);
    bool dashes = false;
    for (size_t i = 0; i < options->argument_count; i++)
        dashes |= options->arguments[i][0] == '-';
    buf_add_string(out, dashes ? " --" : "");
    for (size_t i = 0; i < options->argument_count; i++)
        add_word(options->arguments[i], out);
    buf_add_char(out, '\n');
}

/* Adds a name that is free, here or in the nearest folder above that is no part of the cases. */
static void add_destination(const struct options *options, const char *stem, struct buf *out)
{
    struct buf path = {0};
    while (!path_same_file(path_or_dot(buf_string(&path)), "/") &&
           source_around(buf_string(&path), options->arguments, options->argument_count))
        buf_add_string(&path, "../");
    buf_add_string(&path, stem);
    const size_t length = path.len;
    for (unsigned number = 2; path_exists(path.data); number++) {
        buf_set_len(&path, length);
        buf_printf(&path, "-%u", number);
    }
    add_word(path.data, out);
    buf_free(&path);
}

/* CHOICES, with the rules of most of the cases where those are mixed. */
static struct choices unmixed(const struct audit *audit, struct choices choices)
{
    for (size_t i = 0; solvers[i]; i++) {
        if (audit->puzzles[i].group_count < 2)
            continue;
        const struct rules *most = &audit->puzzles[i].groups->common.rules;
        if (!solvers[i]->table_in_case)
            choices.of[i].table = table_handle(most->table);
        choices.of[i].option = (struct chosen_number){solvers[i]->option != NULL, most->option};
    }
    return choices;
}

static void advise_rivals(const struct audit *audit, const struct options *options,
                          struct style style, struct buf *out)
{
    struct choices choices = options->choices;
    bool found = false;
    for (size_t i = 0; solvers[i]; i++) {
        const struct rival *rival = rivals_best(&audit->puzzles[i].rivals);
        if (rival)
            choices.of[i].table = rival->table->name;
        found |= rival != NULL;
    }
    if (found) {
        style_printf(style, TINT_STRONG, out, "\nIf the table that they fit is the right one:");
        buf_add_string(out, "\n  ninegrid audit");
        add_subject(&choices, options, out);
    }
}

void audit_advise(const struct audit *audit, const struct options *options, struct style style,
                  struct buf *out)
{
    if (audit_verdict(audit) == AUDIT_OK)
        return;
    bool gaps = false;
    bool sound = false;
    for (const struct puzzle_audit *part = audit->puzzles; part->solver; part++) {
        gaps |= audit_gaps(part) > 0;
        sound |= part->cases > 0 && part->groups->sound > 0;
    }
    advise_rivals(audit, options, style, out);
    if (!sound)
        return;
    style_printf(style, TINT_STRONG, out, "\nTo write a clean copy, with the solver's answers%s:",
                 gaps ? " and all that is missing" : "");
    buf_printf(out, "\n  ninegrid export%s -o", gaps ? " --complete" : "");
    add_destination(options, gaps ? "complete" : "clean", out);
    const struct choices choices = unmixed(audit, options->choices);
    add_subject(&choices, options, out);
}
