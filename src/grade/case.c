#include "grade/case.h"

#include "grade/answer.h"
#include "text/lines.h"
#include "text/utf8.h"

#include <stdlib.h>

/* Adds a description of the first character of REST, such as "a tab". */
static void describe_start(struct span rest, struct buf *out)
{
    static const struct {
        const char *bytes;
        const char *name;
    } names[] = {
        {"\n", "a line end"},   {"\r", "a carriage return"},     {" ", "a space"},
        {"\t", "a tab"},        {UTF8_BOM, "a byte order mark"}, {"\xFF\xFE", "UTF-16"},
        {"\xFE\xFF", "UTF-16"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (span_starts_with_nocase(rest, names[i].bytes)) {
            buf_add_string(out, names[i].name);
            return;
        }
    }
    if (rest.len == 0)
        buf_add_string(out, "the end of the file");
    else
        buf_printf(out, "'%s'", excerpt(utf8_first(rest)).text);
}

bool bytes_are_exact(struct span bytes, struct span exact, struct diag *diag)
{
    if (span_equal(bytes, exact))
        return true;
    const size_t same = span_common_prefix(bytes, exact);
    struct buf text = {0};
    describe_start(span_skip(bytes, same), &text);
    buf_add_string(&text, ", wanted ");
    describe_start(span_skip(exact, same), &text);
    diag_set(diag, position_in(bytes, same), "found %s in the statement's exact form (--strict)",
             buf_string(&text));
    buf_free(&text);
    return false;
}

static bool is_strict(const struct puzzle *puzzle, struct span bytes, struct buf *scratch,
                      struct diag *diag)
{
    if (puzzle->warned) {
        puzzle_warning(puzzle, diag);
        return false;
    }
    buf_clear(scratch);
    puzzle->solver->print(puzzle, FORM_AS_WRITTEN, scratch);
    return bytes_are_exact(bytes, buf_span(scratch), diag);
}

static void refuse_unrecognised(const struct text *text, struct diag *diag)
{
    struct span rest = span_only_has(text->data, " \t\n") ? text->all : text->data;
    for (struct span line; span_split(&rest, '\n', &line);) {
        if (!span_only_has(line, " \t")) {
            diag_set(diag, text_position(text, line.data), "found '%s', wanted a %s case",
                     excerpt(line).text, solver_names().text);
            return;
        }
    }
    diag_set(diag, (struct position){1, 1}, "the file is empty, wanted a %s case",
             solver_names().text);
}

static bool starts_with_a_comment(struct span text)
{
    return span_starts_with_nocase(span_trim_start(text, " \t"), "#");
}

/* Finds the output of a pasted example in REST, which is the text after the case. */
static bool find_output(const struct text *rest, struct parsed_case *parsed)
{
    if (rest->data.len == 0)
        return true;
    parsed->output = *rest;
    if (!answer_find_labelled(&parsed->output, parsed->solver, &parsed->diag))
        return false;
    /* A comment such as "# Output" with nothing below it is only a comment. */
    parsed->has_output = parsed->output.data.len > 0 || !starts_with_a_comment(rest->data);
    return true;
}

static void parse(const struct text *common, const struct dir_settings *settings,
                  struct parsed_case *parsed)
{
    enum match_strength strength = MATCH_NONE;
    const struct solver *detected = solver_recognise(common, &strength);
    parsed->solver = settings->solver ? settings->solver : detected;
    if (parsed->solver) {
        const struct text text = solver_view(parsed->solver, common);
        parsed->puzzle =
            parsed->solver->parse(&text, rules_for(settings, parsed->solver), &parsed->diag);
    } else {
        refuse_unrecognised(common, &parsed->diag);
    }
    parsed->recognised = strength == MATCH_STRONG || parsed->puzzle;
}

/* Tries the whole text as a case, since "# Output" can also be a comment above or inside it. */
static bool parses_whole(const struct text *whole, const struct dir_settings *settings,
                         struct parsed_case *parsed)
{
    const struct text text = solver_common_view(whole);
    struct parsed_case again = {0};
    parse(&text, settings, &again);
    if (again.puzzle)
        *parsed = again;
    return again.puzzle;
}

void case_read(struct span bytes, const struct dir_settings *settings, struct buf *scratch,
               struct parsed_case *parsed)
{
    parsed->puzzle = NULL;
    parsed->solver = settings->solver;
    parsed->recognised = false;
    parsed->has_output = false;
    struct text whole;
    if (!text_decode(bytes, scratch, &whole, &parsed->diag))
        return;
    struct text text = solver_common_view(&whole);
    struct span rest = example_split(&text);
    parse(&text, settings, parsed);
    if (!parsed->puzzle && starts_with_a_comment(rest) && parses_whole(&whole, settings, parsed))
        rest.len = 0;
    whole.data = rest;
    if (parsed->puzzle &&
        (!find_output(&whole, parsed) ||
         (settings->strict && !is_strict(parsed->puzzle, bytes, scratch, &parsed->diag)))) {
        free(parsed->puzzle);
        parsed->puzzle = NULL;
    }
}

bool case_is_readable(struct span bytes, const struct dir_settings *settings)
{
    struct buf scratch = {0};
    struct parsed_case parsed;
    case_read(bytes, settings, &scratch, &parsed);
    const bool readable = parsed.puzzle != NULL;
    free(parsed.puzzle);
    buf_free(&scratch);
    return readable;
}

bool case_agrees_with_itself(const struct puzzle *puzzle, struct span answer, struct buf *scratch,
                             struct diag *diag)
{
    const struct solver *solver = puzzle->solver;
    buf_clear(scratch);
    if (!solver->solve_as_written || !solver->solve_as_written(puzzle, scratch) ||
        span_equal(buf_span(scratch), answer))
        return true;
    return diag_fail(diag, NOWHERE,
                     "the table %s replaces the case's own %s, which give %s: a program that is "
                     "fed this file would be marked wrong ('ninegrid export' writes the table in)",
                     puzzle->table, solver->table_type->key,
                     excerpt(span_trim_end(buf_span(scratch), "\n")).text);
}

bool bytes_are_only_data(struct span bytes, const struct solver *solver)
{
    const struct data_syntax syntax = {solver->is_data, solver->answer_words};
    struct buf store = {0};
    struct text text;
    struct diag ignored;
    bool only_data = text_decode(bytes, &store, &text, &ignored);
    for (struct span line; only_data && span_split(&text.all, '\n', &line);)
        only_data = line_is_blank(line) || line_is_plain_data(line, &syntax);
    buf_free(&store);
    return only_data;
}
