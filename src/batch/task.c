#include "batch/task.h"

#include "batch/answer.h"

static struct buf *next_detail(struct task *task)
{
    struct buf *detail = &task->grader->detail;
    buf_add_string(detail, detail->len > 0 ? "; " : "");
    return detail;
}

void task_give_up(struct task *task, enum fate fate, const char *reason)
{
    task->grade.fate = fate;
    task->grade.status = STATUS_ERROR;
    buf_add_string(next_detail(task), reason);
}

void task_fail(struct task *task, const struct diag *diag)
{
    task->grade.status = STATUS_ERROR;
    diag_describe(diag, next_detail(task));
}

void task_warn(struct task *task, const struct diag *warning)
{
    if (task->grade.fate != FATE_ROW)
        return;
    if (task->find->settings->rulebook.strict) {
        task_fail(task, warning);
        return;
    }
    buf_add_string(next_detail(task), "warning: ");
    diag_describe(warning, &task->grader->detail);
    task->grade.warned = true;
}

void task_pass(struct task *task)
{
    task->grade.status = STATUS_PASS;
    buf_clear(&task->grader->detail);
    buf_clear(&task->grader->expected);
    buf_add(&task->grader->expected, buf_span(&task->grader->answer));
}

void task_compare(struct task *task)
{
    struct grader *grader = task->grader;
    const struct span right = buf_span(&grader->answer);
    const struct span expected = buf_span(&grader->expected);
    task->grade.status = span_equal(expected, right) ? STATUS_PASS : STATUS_FAIL;
    if (task->grade.status == STATUS_FAIL)
        answer_describe_difference(task->grade.puzzle, right, expected, "expected",
                                   &grader->detail);
}
