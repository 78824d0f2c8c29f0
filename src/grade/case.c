#include "grade/case.h"

#include "text/margins.h"
#include "text/undecoded.h"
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
    describe_start(span_skip(exact, same), &text);
    buf_add_string(&text, ", found ");
    describe_start(span_skip(bytes, same), &text);
    diag_set(diag, position_in(bytes, same),
             "expected %s (--strict requires the statement's exact form)", buf_string(&text));
    buf_free(&text);
    return false;
}

static bool is_strict(const struct puzzle *puzzle, struct span bytes, struct diag *diag)
{
    if (puzzle->warned) {
        puzzle_warning(puzzle, diag);
        return false;
    }
    struct buf exact = {0};
    puzzle->solver->print(puzzle, FORM_AS_WRITTEN, &exact);
    const bool ok = bytes_are_exact(bytes, buf_span(&exact), diag);
    buf_free(&exact);
    return ok;
}

static void refuse_unrecognised(const struct text *text, struct diag *diag)
{
    struct span rest = span_only_has(text->data, " \t\n") ? text->all : text->data;
    for (struct span line; span_split(&rest, '\n', &line);) {
        if (!span_only_has(line, " \t")) {
            diag_set(diag, text_position(text, line.data), "expected a %s case, found '%s'",
                     solver_names().text, excerpt(line).text);
            return;
        }
    }
    diag_set(diag, (struct position){1, 1}, "the file is empty; expected a %s case",
             solver_names().text);
}

/* Whether the table of a STATEMENT, if it has one, can apply to its examples under RULES. */
static bool check_statement(const struct statement_table *statement, const struct rules *rules,
                            struct diag *diag)
{
    if (statement->result == TABLE_FAULTY)
        return diag_fail(diag, statement->diag.at, "%s", statement->diag.text);
    if (statement->result == TABLE_ABSENT || !rules->table_named)
        return true;
    return statement_agrees_with(statement, rules->table, diag);
}

/* Parses COMMON, which is in a file with this STATEMENT table, as a case of SOLVER. */
static struct puzzle *parse_under(const struct text *common, const struct solver *solver,
                                  const struct dir_settings *settings,
                                  const struct statement_table *statement, struct diag *diag)
{
    const struct rules *rules = rules_for(settings, solver);
    if (!check_statement(statement, rules, diag))
        return NULL;
    const struct table *table = statement->result == TABLE_FOUND ? statement->table : NULL;
    const struct rules own = rules_in_statement(rules, table);
    const struct text text = solver_view(solver, common);
    struct puzzle *puzzle = solver->parse(&text, &own, diag);
    if (puzzle)
        puzzle->statement_table = table;
    return puzzle;
}

/* TABLES has what the file states for each solver. */
static void parse(const struct text *common, const struct dir_settings *settings,
                  const struct statement_table tables[], struct parsed_case *parsed)
{
    enum match_strength strength = MATCH_NONE;
    const struct solver *detected = solver_recognise(common, &strength);
    const struct solver *solver = settings->solver ? settings->solver : detected;
    parsed->solver = solver;
    parsed->puzzle = NULL;
    parsed->recognised = strength == MATCH_STRONG;
    if (!solver) {
        refuse_unrecognised(common, &parsed->diag);
        return;
    }
    const struct statement_table *statement = &tables[solver_index(solver)];
    struct diag ignored;
    parsed->puzzle = parse_under(common, solver, settings, statement, &parsed->diag);
    if (!parsed->puzzle && settings->fallback)
        parsed->puzzle = parse_under(common, solver, settings->fallback, statement, &ignored);
    parsed->recognised |= parsed->puzzle != NULL;
}

/* Parses a block of data on its own, so that finding the place of an error in it costs little. */
static void parse_block(const struct text *text, const struct dir_settings *settings,
                        struct parsed_case *parsed)
{
    static const struct statement_table no_tables[MAX_SOLVERS];
    parse(&(struct text){text->data, text->data, .syntax = text->syntax}, settings, no_tables,
          parsed);
}

static void print_block(const struct text *text, const void *settings, struct buf *out)
{
    struct parsed_case parsed;
    parse_block(text, settings, &parsed);
    if (parsed.puzzle)
        parsed.solver->print(parsed.puzzle, FORM_AS_WRITTEN, out);
    free(parsed.puzzle);
}

static struct data_rating rate(const struct text *text, const void *settings)
{
    struct parsed_case parsed;
    parse_block(text, settings, &parsed);
    const struct solver *solver = parsed.solver ? parsed.solver : solvers[0];
    struct data_rating rating = {parsed.recognised ? LIKE_A_CASE : UNLIKE_A_CASE,
                                 .answer_values = solver->answer_line_count,
                                 .answer_syntax.words = solver->answer_words};
    if (parsed.puzzle)
        rating.likeness =
            solver->table_in_case && !parsed.puzzle->contains_table ? READABLE_CASE : WHOLE_CASE;
    free(parsed.puzzle);
    return rating;
}

void case_file_parse(const struct case_file *file, size_t index,
                     const struct dir_settings *settings, struct parsed_case *parsed)
{
    const struct example *example = &file->examples.items[index];
    const struct text input = {file->text.all, example->input, solver_common_syntax(),
                               example->line};
    parse(&input, settings, file->tables, parsed);
    parsed->has_output = example->output.data != NULL;
    parsed->output = (struct text){file->text.all, example->output, .known_line = example->line};
    if (example->fault)
        diag_set(&parsed->diag, text_position(&input, example->fault_at), "%s", example->fault);
    if (example->fault || (parsed->puzzle && settings->strict &&
                           !is_strict(parsed->puzzle, file->bytes, &parsed->diag))) {
        free(parsed->puzzle);
        parsed->puzzle = NULL;
    }
    if (!parsed->puzzle && file->is_undecoded)
        decode_advise(file->text.all, &parsed->diag);
}

/* A table that is part of each case is the solver's to read. */
static void find_tables(struct case_file *file)
{
    const bool is_bare = file->examples.items[0].input.len == file->text.all.len;
    for (size_t i = 0; solvers[i]; i++) {
        const struct table_type *type = solvers[i]->table_type;
        file->tables[i].result = TABLE_ABSENT;
        if (!is_bare && type->find && !solvers[i]->table_in_case)
            statement_find_table(&file->text, type, &file->tables[i]);
    }
}

/* Only a file's first data can make it a case, so a statement among the cases stays skipped. */
static void recognise_by_first_data(const struct case_file *file, struct parsed_case *parsed)
{
    const char *const first_data = file->examples.first_data;
    const char *const first_example = file->examples.items->input.data;
    if (!first_data || first_example == file->text.all.data)
        return;
    if (parsed->recognised && first_example == first_data)
        return;
    const struct text rest = {file->text.all,
                              .data = span_between(first_data, span_end(file->text.all))};
    enum match_strength strength = MATCH_NONE;
    solver_recognise(&rest, &strength);
    parsed->recognised = strength == MATCH_STRONG;
}

/* Whether TEXT would start with a case if its undecoded bytes were labels. */
static bool may_hide_a_case(struct span text)
{
    struct buf stripped = {0};
    undecoded_strip(text, &stripped);
    const struct text all = {buf_span(&stripped), .data = buf_span(&stripped)};
    const struct text data = text_with_syntax(&all, solver_common_syntax());
    enum match_strength strength = MATCH_NONE;
    solver_recognise(&data, &strength);
    buf_free(&stripped);
    return strength == MATCH_STRONG;
}

/* Makes the whole file one error if its undecoded bytes could change a result. */
static void check_undecoded(struct case_file *file, struct parsed_case *parsed)
{
    const struct data_syntax syntax = solver_common_syntax();
    if (!parsed->recognised)
        parsed->recognised = may_hide_a_case(file->text.all);
    if (undecoded_check_examples(&file->text, &file->examples, &syntax, &parsed->diag))
        return;
    free(parsed->puzzle);
    parsed->puzzle = NULL;
    file->examples.count = 1;
}

void case_file_open(struct case_file *file, struct span bytes, const struct dir_settings *settings,
                    struct parsed_case *parsed)
{
    parsed->puzzle = NULL;
    parsed->solver = settings->solver;
    parsed->recognised = parsed->has_output = false;
    file->bytes = bytes;
    file->examples.count = 0;
    if (!text_decode(bytes, settings_encoding(settings), &file->store, &file->text, &parsed->diag))
        return;
    /* Text that needed no change is ASCII, and testing every file again would cost time. */
    file->is_undecoded = file->text.all.data != bytes.data && !utf8_is_valid(file->text.all);
    text_blank_margins(&file->text, solver_common_syntax(), &file->store);
    const struct example_rules rules = {solver_common_syntax(), rate, print_block, settings};
    examples_find(&file->text, &rules, &file->examples);
    find_tables(file);
    case_file_parse(file, 0, settings, parsed);
    recognise_by_first_data(file, parsed);
    if (file->is_undecoded)
        check_undecoded(file, parsed);
}

void case_file_free(struct case_file *file)
{
    buf_free(&file->store);
    free(file->examples.items);
}

void case_read(struct span bytes, const struct dir_settings *settings, struct parsed_case *parsed)
{
    struct case_file file = {0};
    case_file_open(&file, bytes, settings, parsed);
    if (file.examples.count > 1) {
        diag_set(&parsed->diag, text_position(&file.text, file.examples.items[1].input.data),
                 "found a second example, but only one case can be used here");
        free(parsed->puzzle);
        parsed->puzzle = NULL;
    }
    parsed->has_output = false;
    case_file_free(&file);
}

bool case_is_readable(struct span bytes, const struct dir_settings *settings)
{
    struct parsed_case parsed;
    case_read(bytes, settings, &parsed);
    const bool readable = parsed.puzzle != NULL;
    free(parsed.puzzle);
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
    return diag_fail(
        diag, NOWHERE,
        "the table %s replaces the case's own %s, which give %s: a correct program that reads this "
        "file would be marked wrong ('ninegrid swap' redraws the case)",
        puzzle->table, solver->table_type->key,
        excerpt(span_trim_end(buf_span(scratch), "\n")).text);
}
