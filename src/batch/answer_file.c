/* The answer file of a case that has been solved: comparing it, creating it, replacing it. */
#include "batch/task.h"

#include "batch/answer.h"
#include "batch/case.h"
#include "files/outfile.h"
#include "files/path.h"

#include <stdlib.h>

static void fail_in_answer_file(struct task *task, const struct diag *diag)
{
    task_fail(task, diag);
    buf_printf(&task->grader->detail, " (in the answer file %s)",
               path_name(task->find->answer.path));
}

bool task_read_answer_file(struct task *task)
{
    struct diag diag;
    if (!tree_read(task->find->answer, CASE_MAX_MIB, &task->grader->answers, &diag)) {
        fail_in_answer_file(task, &diag);
        return false;
    }
    task->grade.answer_file = buf_span(&task->grader->answers.bytes);
    return true;
}

/* False if the file cannot be read at all. */
static bool compare(struct task *task)
{
    struct grader *grader = task->grader;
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
    } else if (task->find->settings->rulebook.strict &&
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
        task_give_up(task, FATE_WRITE_FAILED, diag->text);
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
    /* The same case may have been reached twice. */
    if (!written && path_exists(path))
        compare(task);
    else
        note_write(task, written, &diag);
}

/* A case of nothing but numbers reads as a long answer, so that is asked first. */
static bool holds_only_an_answer(struct task *task)
{
    struct grader *grader = task->grader;
    struct reading reading;
    case_read(task->grade.answer_file, &task->find->settings->rulebook, &grader->scratch, &reading);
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

void task_check_answer_file(struct task *task, enum write_answers write)
{
    const enum status status = task->grade.status;
    if (task->find->has_answer) {
        if (compare(task) && task->grade.status != STATUS_PASS && write == WRITE_ALL)
            replace(task);
        return;
    }
    /* A new file would overrule a pasted answer that differs, which is to replace it. */
    if (status == STATUS_FAIL ? write == WRITE_ALL : status != STATUS_ERROR && write != WRITE_NONE)
        create(task);
}
