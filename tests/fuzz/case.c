/* Any bytes are refused, or are a case whose exact form has the same answer. */
#include "fuzz.h"

static void check_puzzle(const struct puzzle *puzzle, const struct dir_settings *rules)
{
    struct buf answer = {0};
    struct buf exact = {0};
    struct buf again = {0};
    struct diag diag;
    puzzle->solver->solve(puzzle, &answer);
    puzzle->solver->print(puzzle, FORM_AS_SOLVED, &exact);
    /* The exact form leaves out the statement, and so its table. */
    struct dir_settings own = *rules;
    *rules_in(&own, puzzle->solver) = puzzle_rules(puzzle, rules_for(rules, puzzle->solver));
    const bool solved = solve_bytes(buf_span(&exact), &own, &again, &diag);
    assert(solved && span_equal(buf_span(&answer), buf_span(&again)));
    puzzle->solver->explain(puzzle, (struct style){0}, &again);
    buf_free(&answer);
    buf_free(&exact);
    buf_free(&again);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    struct dir_settings variants[] = {rules_with(NULL, NULL), rules_with(NULL, "seven-segment"),
                                      rules_with(NULL, "pixel-5x7"), rules_with(NULL, NULL)};
    rules_in(&variants[2], &toggle_solver)->option = 3;
    variants[3] = made_strict(variants[3]);
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        struct parsed_case reading;
        case_read((struct span){data, size}, &variants[i], &reading);
        if (reading.puzzle)
            check_puzzle(reading.puzzle, &variants[i]);
        else
            check_refusal(&reading.diag);
        free(reading.puzzle);
    }
    return 0;
}
