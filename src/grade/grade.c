/*
 * Grading one file, on a worker. The search has already said what the file's name suggests, and
 * this takes it through up to four steps:
 *
 *     classify.c   if the name leaves a doubt, the content decides whether it is a case
 *     case.c       the bytes become one puzzle, or one for each example of a statement
 *     compare.c    the solver's answer is compared with every answer that is stored for it
 *     write.c      with --write-answers, an answer file is created or replaced
 *
 * The steps share a struct grading (row.h). A row starts as `solved` once it has a puzzle, becomes
 * `pass` or `fail` when an answer is compared, and can become `error` at any step. Its texts are in
 * the worker's buffers, which the next file reuses, so an ordinary case allocates only its puzzle.
 */
#include "grade/grade.h"

#include "files/path.h"
#include "grade/classify.h"
#include "grade/compare.h"
#include "grade/write.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

/* Compares the solver's answer with the answer file, and writes that file if the mode allows it. */
static void check_answer_file(struct grading *grading)
{
    const enum write_answers write = grading->shared_with ? WRITE_NONE : grading->mode.write;
    assert(write != WRITE_BY_CALLER);
    if (!grading->found->has_answer) {
        /* A new file would only contradict a pasted answer that is wrong. */
        if (write != WRITE_NONE && !status_is_failure(grading->result.status))
            write_new_answer(grading);
        return;
    }
    if (!compare_with_file(grading))
        return;
    if (write == WRITE_ALL && grading->result.status != STATUS_PASS)
        write_over_answer(grading);
}

/* A named table can replace the case's own, and so give an answer that no program would print. */
static void check_own_table(struct grading *grading)
{
    struct grade_worker *worker = grading->worker;
    struct diag warning;
    if (case_agrees_with_itself(grading->result.puzzle, buf_span(&worker->answer), &worker->scratch,
                                &warning))
        return;
    grading->result.needs_swap = true;
    if (grading->result.status == STATUS_PASS)
        row_add_warning(grading, &warning);
}

static void check_it_has_its_own_answer(struct grading *grading)
{
    if (grading->result.status == STATUS_SOLVED &&
        (grading->mode.require_answers || grading->mode.raw))
        row_give_up(grading, OUTCOME_ROW, "it has no answer file");
    if (grading->shared_with) {
        struct diag warning;
        diag_set(&warning, NOWHERE,
                 "%s its answer file %s with the case %s, so that file is not written",
                 grading->found->has_answer ? "it shares" : "it would share",
                 path_name(grading->found->answer.path), grading->shared_with);
        row_add_warning(grading, &warning);
    }
}

static void grade_puzzle(struct grading *grading, const struct parsed_case *parsed)
{
    struct grade_worker *worker = grading->worker;
    struct puzzle *puzzle = grading->result.puzzle = parsed->puzzle;
    grading->result.table = puzzle->table;
    /* A case that is being moved ends up using the new table. */
    const struct rules *rules = rules_for(grading->found->settings, puzzle->solver);
    grading->result.table_used =
        grading->mode.old_rules ? rules->table : puzzle_table(puzzle, rules);
    grading->result.has_pasted_output = parsed->has_output;
    grading->result.status = STATUS_SOLVED;
    puzzle->solver->solve(puzzle, &worker->answer);
    if (parsed->has_output && !grading->found->has_answer)
        compare_with_pasted(grading, parsed);
    check_answer_file(grading);
    check_own_table(grading);
    if (grading->found->has_answer)
        compare_with_others(grading, parsed);
    check_it_has_its_own_answer(grading);
    if (puzzle->warned) {
        struct diag warning;
        puzzle_warning(puzzle, &warning);
        row_add_warning(grading, &warning);
    }
}

static void grade_parsed(struct grading *grading, const struct parsed_case *parsed)
{
    grading->result.examples = MAX(1, grading->worker->file.examples.count);
    /* One answer file cannot serve several examples. */
    if (grading->result.examples > 1)
        grading->mode.write = WRITE_NONE;
    grading->result.solver = parsed->solver;
    if (parsed->puzzle) {
        grade_puzzle(grading, parsed);
    } else {
        grading->result.needs_swap =
            parsed->solver && compare_fits_old_rules(grading, parsed->solver);
        row_set_error(grading, &parsed->diag);
    }
}

static void grade_case(struct grading *grading)
{
    static const char *const unrecognised = "no solver recognises its content";
    struct grade_worker *worker = grading->worker;
    struct parsed_case parsed;
    if (!tree_read(grading->found->file, CASE_MAX_MIB, &worker->cases, &parsed.diag)) {
        if (classify_must_be_a_case(grading) || classify_may_be_a_case(grading))
            row_set_error(grading, &parsed.diag);
        else
            row_give_up(grading, OUTCOME_SKIPPED, unrecognised);
        return;
    }
    grading->result.input = buf_span(&worker->cases.bytes);
    case_file_open(&worker->file, grading->result.input, grading->settings, &parsed);
    if (!parsed.recognised && !classify_must_be_a_case(grading)) {
        free(parsed.puzzle);
        classify_other_file(grading, unrecognised);
    } else if (worker->file.examples.count > 1 && grading->found->has_answer) {
        free(parsed.puzzle);
        diag_set(&parsed.diag,
                 text_position(&worker->file.text, worker->file.examples.items[1].input.data),
                 "found a second example, but the answer file can answer only one");
        row_set_error(grading, &parsed.diag);
    } else {
        grade_parsed(grading, &parsed);
    }
}

static void grade_raw_case(struct grading *grading)
{
    struct grade_worker *worker = grading->worker;
    struct diag diag;
    grading->result.status = STATUS_SOLVED;
    if (!classify_is_raw_case(grading->found))
        row_give_up(grading, OUTCOME_SKIPPED, "not named like a case that has an answer file");
    else if (!tree_read(grading->found->file, CASE_MAX_MIB, &worker->cases, &diag))
        row_set_error(grading, &diag);
    else if (grading->found->has_answer && compare_read_file(grading))
        grading->result.status = STATUS_PASS;
    if (grading->result.status == STATUS_PASS) {
        grading->result.input = buf_span(&worker->cases.bytes);
        buf_add(&worker->answer, grading->result.answer_file);
    }
    check_it_has_its_own_answer(grading);
}

static void grade_by_kind(struct grading *grading)
{
    const struct found_file *found = grading->found;
    switch (found->kind) {
    case FOUND_CASE:
    case FOUND_POSSIBLE_CASE:
        if (grading->mode.raw)
            grade_raw_case(grading);
        else
            grade_case(grading);
        return;
    case FOUND_POSSIBLE_ANSWER:
        classify_other_file(grading, found->reason);
        return;
    case FOUND_LONE_ANSWER:
        classify_lone_answer(grading);
        return;
    case FOUND_ARCHIVE:
        row_give_up(grading, grading->mode.require_answers ? OUTCOME_ROW : OUTCOME_SKIPPED,
                    found->reason);
        return;
    case FOUND_SKIPPED:
        row_give_up(grading, OUTCOME_SKIPPED, found->reason);
        return;
    case FOUND_FAULT:
        row_give_up(grading, OUTCOME_ROW, found->reason);
        return;
    }
}

static struct grading start_grading(struct grade_worker *worker, const struct found_file *found,
                                    struct grading_mode mode)
{
    const struct span nothing = span_of("");
    buf_clear(&worker->answer);
    buf_clear(&worker->expected);
    buf_clear(&worker->detail);
    mode.write = mode.write == WRITE_BY_CALLER ? WRITE_NONE : mode.write;
    if (mode.old_rules)
        worker->old_settings = settings_as_made(found->settings);
    return (struct grading){worker, found, mode.old_rules ? &worker->old_settings : found->settings,
                            .mode = mode,
                            .result = {.outcome = OUTCOME_ROW,
                                       .examples = 1,
                                       .table = "",
                                       .input = nothing,
                                       .answer_file = nothing,
                                       .file = &worker->file}};
}

static struct case_result finish_grading(struct grading *grading)
{
    assert(grading->result.outcome == OUTCOME_ROW || grading->result.status == STATUS_ERROR);
    assert(grading->result.puzzle || grading->mode.raw || grading->result.status == STATUS_ERROR);
    grading->result.answer = buf_span(&grading->worker->answer);
    grading->result.expected = buf_span(&grading->worker->expected);
    grading->result.detail = buf_span(&grading->worker->detail);
    return grading->result;
}

struct case_result grade_file(struct grade_worker *worker, const struct found_file *found,
                              const char *shared_with, struct grading_mode mode)
{
    struct grading grading = start_grading(worker, found, mode);
    grading.shared_with = mode.write == WRITE_BY_CALLER ? NULL : shared_with;
    grading.result.shared_with = shared_with;
    grade_by_kind(&grading);
    return finish_grading(&grading);
}

struct case_result grade_example(struct grade_worker *worker, const struct found_file *found,
                                 size_t index, struct grading_mode mode)
{
    struct grading grading = start_grading(worker, found, mode);
    struct parsed_case parsed;
    grading.result.input = worker->file.bytes;
    grading.result.example = index;
    case_file_parse(&worker->file, index, grading.settings, &parsed);
    grade_parsed(&grading, &parsed);
    return finish_grading(&grading);
}

void grade_worker_free(struct grade_worker *worker)
{
    file_reader_free(&worker->cases);
    file_reader_free(&worker->answers);
    case_file_free(&worker->file);
    buf_free(&worker->scratch);
    buf_free(&worker->answer);
    buf_free(&worker->expected);
    buf_free(&worker->detail);
}
