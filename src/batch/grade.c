#include "batch/task.h"

#include "batch/answer.h"
#include "batch/case.h"
#include "batch/naming.h"
#include "batch/swap.h"
#include "files/path.h"

#include <stdlib.h>

/* How much is read of a file that may be anything, to see what it is. */
enum { ENOUGH_TO_TELL = 64 * 1024 };

static bool starts_like_an_answer(struct grader *grader, struct listed_file file)
{
    struct diag ignored;
    return tree_peek(file, ENOUGH_TO_TELL, &grader->answers, &ignored) &&
           answer_is_recognised(buf_span(&grader->answers.bytes), &grader->scratch);
}

/* For a file that failed to read. If it cannot even be looked at, its name decides. */
static bool may_start_like_a_case(struct task *task)
{
    struct grader *grader = task->grader;
    struct diag ignored;
    if (!tree_peek(task->find->file, ENOUGH_TO_TELL, &grader->cases, &ignored))
        return name_has_data_extension(span_of(path_name(task->find->file.path)));
    struct reading reading;
    case_read(buf_span(&grader->cases.bytes), &task->find->settings->rulebook, &grader->scratch,
              &reading);
    free(reading.puzzle);
    return reading.recognised;
}

static void note_lone_answer(struct task *task)
{
    const bool is_error = task->mode.require_cases || task->find->settings->rulebook.strict;
    /* A case of nothing but numbers reads as an answer too. */
    task_give_up(task, is_error ? FATE_ROW : FATE_LONE_ANSWER,
                 task->find->kind == FIND_POSSIBLE_ANSWER && may_start_like_a_case(task)
                     ? "it looks like a case, but is not named like one; end its name with .in"
                     : "an answer file with no case");
}

/* For a file that is no case. */
static void skip(struct task *task, const char *reason)
{
    if (!task->mode.raw && starts_like_an_answer(task->grader, task->find->file))
        note_lone_answer(task);
    else
        task_give_up(task, FATE_SKIPPED, reason);
}

/* Whether it is a case, however little it looks like one. */
static bool must_be_a_case(struct task *task)
{
    const struct find *find = task->find;
    return find->kind == FIND_CASE ||
           (find->has_answer && starts_like_an_answer(task->grader, find->answer));
}

static void check_it_has_its_own_answer(struct task *task)
{
    if (task->grade.status == STATUS_SOLVED && (task->mode.require_answers || task->mode.raw))
        task_give_up(task, FATE_ROW, "it has no answer file");
    if (task->partner) {
        struct diag warning;
        diag_set(&warning, NOWHERE, "%s its answer file %s with the case %s%s",
                 task->find->has_answer ? "it shares" : "it would share",
                 path_name(task->find->answer.path), task->partner,
                 task->mode.write != WRITE_NONE ? ", so that file is not written" : "");
        task_warn(task, &warning);
    }
}

/* A pasted example has its answer with it. */
static void compare_with_pasted(struct task *task, const struct reading *reading)
{
    struct grader *grader = task->grader;
    struct diag diag;
    if (reading->output.data.len == 0) {
        diag_set(&diag, text_end_position(&reading->output),
                 "found the label of an output, wanted the output after it");
        task_fail(task, &diag);
    } else if (answer_read_text(&reading->output, reading->solver, &grader->expected, &diag)) {
        task_compare(task);
    } else {
        buf_clear(&grader->expected);
        task_fail(task, &diag);
    }
}

static void grade_puzzle(struct task *task, const struct reading *reading)
{
    struct grader *grader = task->grader;
    struct puzzle *puzzle = task->grade.puzzle = reading->puzzle;
    task->grade.table = puzzle->table;
    task->grade.status = STATUS_SOLVED;
    puzzle->solver->solve(puzzle, &grader->answer);
    if (reading->has_output && !task->find->has_answer)
        compare_with_pasted(task, reading);
    struct diag warning;
    const bool agrees =
        case_agrees_with_itself(puzzle, buf_span(&grader->answer), &grader->scratch, &warning);
    const bool write_barred =
        !agrees && task->find->settings->rulebook.strict && task->mode.write != WRITE_NONE;
    task_check_answer_file(task, task->partner || write_barred ? WRITE_NONE : task->mode.write);
    if (!agrees && (task->grade.status == STATUS_PASS || write_barred))
        task_warn(task, &warning);
    check_it_has_its_own_answer(task);
    if (puzzle->warned) {
        puzzle_warning(puzzle, &warning);
        task_warn(task, &warning);
    }
}

static void grade_case(struct task *task)
{
    static const char *const unrecognised = "no solver recognises its content";
    struct grader *grader = task->grader;
    struct reading reading;
    if (!tree_read(task->find->file, CASE_MAX_MIB, &grader->cases, &reading.diag)) {
        if (must_be_a_case(task) || may_start_like_a_case(task))
            task_fail(task, &reading.diag);
        else
            task_give_up(task, FATE_SKIPPED, unrecognised);
        return;
    }
    task->grade.input = buf_span(&grader->cases.bytes);
    case_read(task->grade.input, &task->find->settings->rulebook, &grader->scratch, &reading);
    if (!reading.recognised && !must_be_a_case(task)) {
        skip(task, unrecognised);
        return;
    }
    task->grade.solver = reading.solver ? reading.solver->name : "";
    if (reading.puzzle) {
        grade_puzzle(task, &reading);
    } else {
        task->grade.fault = reading.diag.at;
        task_fail(task, &reading.diag);
    }
}

/* With no solver to recognise its content, a file is a case by its name alone. */
static bool is_a_raw_case(const struct find *find)
{
    const struct span name = span_of(path_name(find->file.path));
    if (find->kind == FIND_CASE)
        return true;
    return find->has_answer ? name_has_data_extension(name) && *path_extension(name.data)
                            : name_is_test_data(name) && swap_has_word(name, FILE_NAME, INPUT_SIDE);
}

static void grade_raw_case(struct task *task)
{
    struct grader *grader = task->grader;
    struct diag diag;
    task->grade.status = STATUS_SOLVED;
    if (!is_a_raw_case(task->find))
        task_give_up(task, FATE_SKIPPED, "not named like a case that has an answer file");
    else if (!tree_read(task->find->file, CASE_MAX_MIB, &grader->cases, &diag))
        task_fail(task, &diag);
    else if (task->find->has_answer && task_read_answer_file(task))
        task->grade.status = STATUS_PASS;
    if (task->grade.status == STATUS_PASS) {
        task->grade.input = buf_span(&grader->cases.bytes);
        buf_add(&grader->answer, task->grade.answer_file);
    }
    check_it_has_its_own_answer(task);
}

static void grade_by_kind(struct task *task)
{
    const struct find *find = task->find;
    switch (find->kind) {
    case FIND_CASE:
    case FIND_POSSIBLE_CASE:
        (task->mode.raw ? grade_raw_case : grade_case)(task);
        return;
    case FIND_POSSIBLE_ANSWER:
        skip(task, find->reason);
        return;
    case FIND_LONE_ANSWER:
        note_lone_answer(task);
        return;
    case FIND_SKIPPED:
    case FIND_FAULT:
        task_give_up(task, find->kind == FIND_FAULT ? FATE_ROW : FATE_SKIPPED, find->reason);
        return;
    }
}

struct grade grade_find(struct grader *grader, const struct find *find, const char *partner,
                        struct grading_mode mode)
{
    const struct span nothing = span_of("");
    struct task task = {grader,
                        find,
                        partner,
                        mode,
                        {.fate = FATE_ROW,
                         .solver = "",
                         .table = "",
                         .input = nothing,
                         .answer_file = nothing,
                         .notes = nothing}};
    buf_clear(&grader->answer);
    buf_clear(&grader->expected);
    buf_clear(&grader->detail);
    grade_by_kind(&task);
    task.grade.answer = buf_span(&grader->answer);
    task.grade.expected = buf_span(&grader->expected);
    task.grade.detail = buf_span(&grader->detail);
    return task.grade;
}

void grader_free(struct grader *grader)
{
    file_reader_free(&grader->cases);
    file_reader_free(&grader->answers);
    buf_free(&grader->scratch);
    buf_free(&grader->answer);
    buf_free(&grader->expected);
    buf_free(&grader->detail);
}
