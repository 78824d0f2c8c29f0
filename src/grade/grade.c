#include "grade/grade.h"

#include "cases/names.h"
#include "files/output.h"
#include "files/path.h"
#include "grade/answer.h"
#include "grade/case.h"

#include <stdlib.h>

/* The state of one file while it is graded. */

struct task {
    struct grade_worker *grader;
    const struct found_file *find;
    const char *partner;
    struct grading_mode mode;
    struct case_result grade;
};

static struct buf *next_detail(struct task *task)
{
    struct buf *detail = &task->grader->detail;
    buf_add_string(detail, detail->len > 0 ? "; " : "");
    return detail;
}

/* Ends the grading of a file that is skipped or faulty. */
static void task_give_up(struct task *task, enum file_outcome outcome, const char *reason)
{
    task->grade.outcome = outcome;
    task->grade.status = STATUS_ERROR;
    buf_add_string(next_detail(task), reason);
}

static void task_fail(struct task *task, const struct diag *diag)
{
    task->grade.status = STATUS_ERROR;
    diag_describe(diag, next_detail(task));
}

/* Under --strict, the warning makes the row an error. */
static void task_warn(struct task *task, const struct diag *warning)
{
    if (task->grade.outcome != OUTCOME_ROW)
        return;
    if (task->find->settings->strict) {
        task_fail(task, warning);
        return;
    }
    buf_add_string(next_detail(task), "warning: ");
    diag_describe(warning, &task->grader->detail);
    task->grade.warned = true;
}

/* Marks the case as passed, with the solver's answer as the expected one. */
static void task_pass(struct task *task)
{
    task->grade.status = STATUS_PASS;
    buf_clear(&task->grader->detail);
    buf_clear(&task->grader->expected);
    buf_add(&task->grader->expected, buf_span(&task->grader->answer));
}

/* Compares the solver's answer with the expected one, both of which are in the worker. */
static void task_compare(struct task *task)
{
    struct grade_worker *grader = task->grader;
    const struct span right = buf_span(&grader->answer);
    const struct span expected = buf_span(&grader->expected);
    task->grade.status = span_equal(expected, right) ? STATUS_PASS : STATUS_FAIL;
    if (task->grade.status == STATUS_FAIL)
        answer_describe_difference(task->grade.puzzle, right, expected, "expected",
                                   &grader->detail);
}

/* The answer file: comparing it, creating it and replacing it */

static void fail_in_answer_file(struct task *task, const struct diag *diag)
{
    task_fail(task, diag);
    buf_printf(&task->grader->detail, " (in the answer file %s)",
               path_name(task->find->answer.path));
}

/* Reads the answer file into the worker, or makes the row an error. */
static bool task_read_answer_file(struct task *task)
{
    struct diag diag;
    if (!tree_read(task->find->answer, CASE_MAX_MIB, &task->grader->answers, &diag)) {
        fail_in_answer_file(task, &diag);
        return false;
    }
    task->grade.answer_file = buf_span(&task->grader->answers.bytes);
    return true;
}

/* Compares the solver's answer with the answer file. Returns false if the file is unreadable. */
static bool compare(struct task *task)
{
    struct grade_worker *grader = task->grader;
    if (!task_read_answer_file(task))
        return false;
    const struct span bytes = task->grade.answer_file;
    struct diag diag;
    if (span_equal(bytes, buf_span(&grader->answer))) {
        task_pass(task);
    } else if (!answer_read(bytes, task->grade.puzzle->solver, &grader->scratch, &grader->expected,
                            &diag)) {
        buf_clear(&grader->expected);
        fail_in_answer_file(task, &diag);
    } else if (task->find->settings->strict &&
               !bytes_are_exact(bytes, buf_span(&grader->expected), &diag)) {
        fail_in_answer_file(task, &diag);
    } else {
        task_compare(task);
    }
    return true;
}

static void note_write(struct task *task, bool written, const struct diag *diag)
{
    task_pass(task);
    task->grade.wrote_answer = written;
    if (!written)
        task_give_up(task, OUTCOME_WRITE_FAILED, diag->text);
}

static void create(struct task *task)
{
    const char *path = task->find->answer.path;
    struct diag diag;
    if (!*path) {
        if (task->grade.status == STATUS_SOLVED)
            buf_add_string(&task->grader->detail,
                           "warning: no answer file goes with this name; rename it to end in .in");
        return;
    }
    const bool written = file_create_with_folders(path, buf_span(&task->grader->answer), &diag);
    /* If the same case was named twice, the first time has written its answer already. */
    if (!written && path_exists(path))
        compare(task);
    else
        note_write(task, written, &diag);
}

/* A case can look like a long answer, so this first checks that the file is not a case. */
static bool holds_only_an_answer(struct task *task)
{
    struct grade_worker *grader = task->grader;
    struct parsed_case reading;
    case_read(task->grade.answer_file, task->find->settings, &grader->scratch, &reading);
    free(reading.puzzle);
    return !reading.recognised &&
           answer_is_bare(task->grade.answer_file, task->grade.puzzle->solver, &grader->scratch);
}

static void replace(struct task *task)
{
    struct diag diag;
    if (holds_only_an_answer(task))
        note_write(task,
                   file_replace(task->find->answer.path, buf_span(&task->grader->answer), &diag),
                   &diag);
    else
        buf_add_string(&task->grader->detail, "; not replaced, since it is not just an answer");
}

/* Compares the solver's answer with the answer file, and writes that file if WRITE allows it. */
static void task_check_answer_file(struct task *task, enum write_answers write)
{
    const enum status status = task->grade.status;
    if (task->find->has_answer) {
        if (compare(task) && task->grade.status != STATUS_PASS && write == WRITE_ALL)
            replace(task);
        return;
    }
    /* A new file would override a pasted answer that differs, so that needs WRITE_ALL too. */
    if (status == STATUS_FAIL ? write == WRITE_ALL : status != STATUS_ERROR && write != WRITE_NONE)
        create(task);
}

/* How much of an unknown file is read to decide whether it is a case or an answer. */
enum { ENOUGH_TO_TELL = 64 * 1024 };

static bool starts_like_an_answer(struct grade_worker *grader, struct listed_file file)
{
    struct diag ignored;
    return tree_peek(file, ENOUGH_TO_TELL, &grader->answers, &ignored) &&
           answer_is_recognised(buf_span(&grader->answers.bytes), &grader->scratch);
}

/* For a file that could not be read whole. If not even its start can be, its name decides. */
static bool may_start_like_a_case(struct task *task)
{
    struct grade_worker *grader = task->grader;
    struct diag ignored;
    if (!tree_peek(task->find->file, ENOUGH_TO_TELL, &grader->cases, &ignored))
        return name_has_data_extension(span_of(path_name(task->find->file.path)));
    struct parsed_case reading;
    case_read(buf_span(&grader->cases.bytes), task->find->settings, &grader->scratch, &reading);
    free(reading.puzzle);
    return reading.recognised;
}

static void note_lone_answer(struct task *task)
{
    const bool is_error = task->mode.require_cases || task->find->settings->strict;
    /* A case that has only numbers also looks like an answer. */
    task_give_up(task, is_error ? OUTCOME_ROW : OUTCOME_LONE_ANSWER,
                 task->find->kind == FOUND_POSSIBLE_ANSWER && may_start_like_a_case(task)
                     ? "it looks like a case, but is not named like one; end its name with .in"
                     : "an answer file with no case");
}

/* Skips a file that is not a case, with a warning if it looks like an answer. */
static void skip(struct task *task, const char *reason)
{
    if (!task->mode.raw && starts_like_an_answer(task->grader, task->find->file))
        note_lone_answer(task);
    else
        task_give_up(task, OUTCOME_SKIPPED, reason);
}

/* Whether the file's name or its answer file makes it a case, whatever it contains. */
static bool must_be_a_case(struct task *task)
{
    const struct found_file *find = task->find;
    return find->kind == FOUND_CASE ||
           (find->has_answer && starts_like_an_answer(task->grader, find->answer));
}

static void check_it_has_its_own_answer(struct task *task)
{
    if (task->grade.status == STATUS_SOLVED && (task->mode.require_answers || task->mode.raw))
        task_give_up(task, OUTCOME_ROW, "it has no answer file");
    if (task->partner) {
        struct diag warning;
        diag_set(&warning, NOWHERE,
                 "%s its answer file %s with the case %s, so that file is not written",
                 task->find->has_answer ? "it shares" : "it would share",
                 path_name(task->find->answer.path), task->partner);
        task_warn(task, &warning);
    }
}

/* Compares the solver's answer with the output that a pasted example contains. */
static void compare_with_pasted(struct task *task, const struct parsed_case *reading)
{
    struct grade_worker *grader = task->grader;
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

static void grade_puzzle(struct task *task, const struct parsed_case *reading)
{
    struct grade_worker *grader = task->grader;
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
        !agrees && task->find->settings->strict && task->mode.write != WRITE_NONE;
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
    struct grade_worker *grader = task->grader;
    struct parsed_case reading;
    if (!tree_read(task->find->file, CASE_MAX_MIB, &grader->cases, &reading.diag)) {
        if (must_be_a_case(task) || may_start_like_a_case(task))
            task_fail(task, &reading.diag);
        else
            task_give_up(task, OUTCOME_SKIPPED, unrecognised);
        return;
    }
    task->grade.input = buf_span(&grader->cases.bytes);
    case_read(task->grade.input, task->find->settings, &grader->scratch, &reading);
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
static bool is_a_raw_case(const struct found_file *find)
{
    const struct span name = span_of(path_name(find->file.path));
    if (find->kind == FOUND_CASE)
        return true;
    return find->has_answer ? name_has_data_extension(name) && *path_extension(name.data)
                            : name_is_test_data(name) && swap_has_word(name, FILE_NAME, INPUT_SIDE);
}

static void grade_raw_case(struct task *task)
{
    struct grade_worker *grader = task->grader;
    struct diag diag;
    task->grade.status = STATUS_SOLVED;
    if (!is_a_raw_case(task->find))
        task_give_up(task, OUTCOME_SKIPPED, "not named like a case that has an answer file");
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
    const struct found_file *find = task->find;
    switch (find->kind) {
    case FOUND_CASE:
    case FOUND_POSSIBLE_CASE:
        (task->mode.raw ? grade_raw_case : grade_case)(task);
        return;
    case FOUND_POSSIBLE_ANSWER:
        skip(task, find->reason);
        return;
    case FOUND_LONE_ANSWER:
        note_lone_answer(task);
        return;
    case FOUND_SKIPPED:
    case FOUND_FAULT:
        task_give_up(task, find->kind == FOUND_FAULT ? OUTCOME_ROW : OUTCOME_SKIPPED, find->reason);
        return;
    }
}

struct case_result grade_file(struct grade_worker *grader, const struct found_file *find,
                              const char *partner, struct grading_mode mode)
{
    const struct span nothing = span_of("");
    struct task task = {grader,
                        find,
                        partner,
                        mode,
                        {.outcome = OUTCOME_ROW,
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

void grade_worker_free(struct grade_worker *grader)
{
    file_reader_free(&grader->cases);
    file_reader_free(&grader->answers);
    buf_free(&grader->scratch);
    buf_free(&grader->answer);
    buf_free(&grader->expected);
    buf_free(&grader->detail);
}
