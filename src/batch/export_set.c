#include "batch/export_set.h"

#include "batch/case.h"
#include "solvers/complete.h"

#include <stdlib.h>

bool export_set_admit(struct export_set *set, const char *path, struct settings *settings,
                      struct diag *diag)
{
    if (common_rules_admit(&set->common, set->solver, settings)) {
        common_rules_add(&set->common, set->solver, settings);
        set->first_path = set->first_path ? set->first_path : xstrdup(path);
        return true;
    }
    struct buf text = {0};
    rules_describe(set->solver, rules_for(&settings->rulebook, set->solver), &text);
    buf_printf(&text, ", but %s has ", set->first_path);
    rules_describe(set->solver, &set->common.rules, &text);
    diag_set(diag, NOWHERE,
             "mixed rules: it has %s, and no program can pass both; export them apart, or choose "
             "the rules with an option",
             text.data);
    buf_free(&text);
    return diag_in(diag, path);
}

size_t export_set_add(struct export_set *set, const struct puzzle *puzzle, const char *source)
{
    struct buf input = {0};
    set->solver->print(puzzle, FORM_AS_SOLVED, &input);
    const struct fingerprint fingerprint = fingerprint_of(buf_span(&input));
    const struct original *original = distinct_add(&set->distinct, &fingerprint, "");
    if (original) {
        buf_free(&input);
        return original->index;
    }
    struct buf answer = {0};
    set->solver->solve(puzzle, &answer);
    set->cases = array_grow(set->cases, set->count, sizeof *set->cases);
    set->cases[set->count] = (struct export_case){
        .input = input.data, .answer = answer.data, .source = source ? xstrdup(source) : NULL};
    return set->count++;
}

/* The cases' own rules, made to hold against ABOVE as far as settings can do that. */
static struct rules rules_below(const struct export_set *set, const struct rules *above)
{
    struct rules rules = set->common.rules;
    rules.option_chosen |= rules.option != above->option;
    if (!set->solver->table_in_case) {
        rules.table_named |= above->table_named || !rules.table->shipped;
    } else if (!rules.table_named) {
        /* No setting can take a name away. */
        rules.table = above->table;
        rules.table_named = above->table_named;
    }
    return rules;
}

/* The puzzle that BOOK makes of COPY, if that is the one that was written; else NULL. */
static struct puzzle *read_back(const struct export_case *copy, const struct rulebook *book)
{
    struct buf text = {0};
    struct buf scratch = {0};
    struct reading reading;
    case_read(span_of(copy->input), book, &scratch, &reading);
    if (reading.puzzle)
        reading.solver->print(reading.puzzle, FORM_AS_SOLVED, &text);
    if (strcmp(buf_string(&text), copy->input) != 0) {
        free(reading.puzzle);
        reading.puzzle = NULL;
    }
    buf_free(&scratch);
    buf_free(&text);
    return reading.puzzle;
}

static bool refuse_table(const struct export_set *set, const struct export_case *copy,
                         struct diag *diag)
{
    const char *key = set->solver->table_type->key;
    if (set->rules.table_named)
        return diag_fail_in(diag, copy->source,
                            "settings above the destination would replace its %s with %s; export "
                            "to another place, or choose the %s with an option",
                            key, table_handle(set->rules.table), key);
    return diag_fail_in(diag, copy->source,
                        "mixed rules: it cannot be read without its table of %s, which other cases "
                        "do not share; export them apart",
                        key);
}

/* Reads every case as `grade --strict` will, and counts it in COVERAGE unless that is NULL. */
static bool check_cases(const struct export_set *set, struct rulebook book,
                        struct coverage *coverage, struct diag *diag)
{
    book.solver = set->solver;
    book.rules[solver_index(set->solver)] = set->rules;
    book.strict = book.rules[solver_index(set->solver)].strict = true;
    for (size_t i = 0; i < set->count; i++) {
        struct puzzle *puzzle = read_back(&set->cases[i], &book);
        if (!puzzle)
            return refuse_table(set, &set->cases[i], diag);
        if (coverage)
            coverage_add(coverage, puzzle);
        free(puzzle);
    }
    return true;
}

static void add_generated(const struct puzzle *puzzle, const char *fills, void *context)
{
    struct export_set *set = context;
    const size_t index = export_set_add(set, puzzle, NULL);
    set->cases[index].fills = xasprintf("generated for %s", fills);
}

bool export_set_settle(struct export_set *set, const struct rulebook *above, bool complete,
                       struct diag *diag)
{
    set->rules = rules_below(set, rules_for(above, set->solver));
    struct coverage *coverage = complete ? coverage_new(set->solver) : NULL;
    const bool ok = check_cases(set, *above, coverage, diag);
    if (ok && complete)
        coverage_complete(coverage, &set->rules, add_generated, set);
    coverage_free(coverage);
    return ok;
}

void export_set_free(struct export_set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        free(set->cases[i].input);
        free(set->cases[i].answer);
        free(set->cases[i].source);
        free(set->cases[i].fills);
    }
    free(set->cases);
    free(set->first_path);
    distinct_free(&set->distinct);
    common_rules_free(&set->common);
}
