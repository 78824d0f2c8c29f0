/*
 * A move has two steps. First the case is read under the new rules, after being redrawn if it is
 * drawn in a table that no longer applies. Then its stored answer is tested: it must be right under
 * the old rules or the new, so that no move hides a failure.
 */
#include "grade/move.h"

#include <stdlib.h>

bool move_has_answer(const struct found_file *found, const struct case_result *result)
{
    return found->has_answer || result->has_pasted_output;
}

bool move_explains(const struct solver *solver, struct span before, struct span after)
{
    if (span_count(before, '\n') != solver->answer_line_count)
        return false;
    const struct span same = {before.data, span_common_prefix(before, after)};
    return span_count(same, '\n') >= solver->first_table_line;
}

static bool is_number(struct span answer)
{
    return answer.len > 0 && is_digit(answer.data[0]);
}

bool move_loses_number(const struct puzzle *puzzle, struct span before, struct span after)
{
    if (!puzzle->solver->redraw || puzzle->contains_table)
        return false;
    return is_number(before) && !is_number(after);
}

/* Whether ANSWER shows that a case is drawn in the table that gave it. */
static bool answer_fits(const struct case_result *result, struct span answer)
{
    if (span_equal(result->expected, result->answer))
        return span_equal(result->expected, answer);
    /* With no right answer to go by, all that can be said is that a case is meant to be readable.
     */
    return is_number(answer);
}

/* MOVE has the case as the new rules read it unchanged, if they can. */
static bool needs_redrawing(const struct case_result *result, const struct rules *rules,
                            struct move_policy policy, const struct case_move *move)
{
    const struct puzzle *old = result->puzzle;
    const struct solver *solver = old->solver;
    if (!solver->redraw)
        return false;
    const void *const drawn_in = solver->table_as_written(old);
    if (old->contains_table)
        return rules->table_named && !table_has_values(rules->table, drawn_in);
    if (!move->puzzle)
        return true;
    if (memcmp(solver->table_as_written(move->puzzle), drawn_in, solver->table_type->size) == 0)
        return false;
    const bool is_already_new = !span_equal(result->expected, result->answer) &&
                                span_equal(result->expected, buf_span(&move->answer));
    if (is_already_new)
        return false;
    const bool fits_old = answer_fits(result, result->answer);
    const bool fits_new = answer_fits(result, buf_span(&move->answer));
    return policy.in_place ? fits_old || !fits_new : fits_old && !fits_new;
}

static void take_puzzle(struct case_move *move, struct puzzle *puzzle)
{
    free(move->puzzle);
    move->puzzle = puzzle;
    buf_clear(&move->answer);
    if (puzzle)
        puzzle->solver->solve(puzzle, &move->answer);
}

/* The result is read back just as `grade` will read it. */
static bool redraw(const struct puzzle *old, const struct dir_settings *settings,
                   struct case_move *move, struct diag *diag)
{
    const struct solver *solver = old->solver;
    struct puzzle *drawn = solver->redraw(old, rules_for(settings, solver), diag);
    if (!drawn)
        return false;
    solver->print(drawn, FORM_AS_SOLVED, &move->redrawn);
    free(drawn);
    if (move->redrawn.len > (size_t)CASE_MAX_MIB * MIB)
        return diag_fail(diag, NOWHERE, "redrawn, it would be larger than the limit of %d MiB",
                         CASE_MAX_MIB);
    struct dir_settings lenient = settings_copy(settings);
    lenient.strict = false;
    struct parsed_case parsed;
    case_read(buf_span(&move->redrawn), &lenient, &parsed);
    take_puzzle(move, parsed.puzzle);
    return parsed.puzzle ||
           diag_fail(diag, NOWHERE, "redrawn, it could not be read: %s", parsed.diag.text);
}

static bool is_right_by_own_table(const struct case_result *result)
{
    const struct solver *solver = result->puzzle->solver;
    struct buf answer = {0};
    const bool right = solver->solve_as_written &&
                       solver->solve_as_written(result->puzzle, &answer) &&
                       span_equal(result->expected, buf_span(&answer));
    buf_free(&answer);
    return right;
}

static bool is_explained_by_an_edit(const struct dir_settings *settings,
                                    const struct case_result *result, struct span answer)
{
    const struct puzzle *puzzle = result->puzzle;
    const struct solver *solver = puzzle->solver;
    if (!settings_lack_a_lock(settings, solver) || puzzle->statement_table)
        return false;
    /* No edit to a table file changes what a case's own table gives. */
    if (puzzle->contains_table && !rules_for(settings, solver)->option_chosen)
        return false;
    return move_explains(solver, result->expected, answer) &&
           !move_loses_number(puzzle, result->expected, answer);
}

static bool has_acceptable_answer(const struct found_file *found, const struct case_result *result,
                                  struct move_policy policy, struct span new_answer)
{
    if (!move_has_answer(found, result))
        return true;
    if (result->has_conflict)
        return false;
    if (span_equal(result->expected, result->answer) || span_equal(result->expected, new_answer))
        return true;
    if (is_right_by_own_table(result))
        return true;
    return policy.accepts_edits && is_explained_by_an_edit(found->settings, result, new_answer);
}

void move_plan(const struct found_file *found, const struct case_result *result,
               struct move_policy policy, struct case_move *move)
{
    *move = (struct case_move){.verdict = MOVE_MALFORMED};
    if (!result->puzzle) {
        buf_add(&move->detail, result->detail);
        return;
    }
    struct parsed_case parsed;
    case_file_parse(result->file, result->example, found->settings, &parsed);
    take_puzzle(move, parsed.puzzle);
    const struct rules *rules = rules_for(found->settings, result->puzzle->solver);
    if (!move->puzzle && result->puzzle->statement_table)
        move->verdict = MOVE_CONTRADICTS;
    if (needs_redrawing(result, rules, policy, move) &&
        !redraw(result->puzzle, found->settings, move, &parsed.diag)) {
        move->verdict = MOVE_CANNOT_REDRAW;
        take_puzzle(move, NULL);
    }
    if (!move->puzzle) {
        diag_describe(&parsed.diag, &move->detail);
    } else if (has_acceptable_answer(found, result, policy, buf_span(&move->answer))) {
        move->verdict = MOVE_ACCEPTED;
    } else {
        move->verdict = MOVE_WRONG_ANSWER;
        buf_add(&move->detail, result->detail);
    }
}

void move_free(struct case_move *move)
{
    free(move->puzzle);
    buf_free(&move->detail);
    buf_free(&move->redrawn);
    buf_free(&move->answer);
}
