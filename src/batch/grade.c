#include "batch/grade.h"

#include "batch/answer.h"
#include "batch/case.h"
#include "files/outfile.h"
#include "files/path.h"
#include "solvers/registry.h"

#include <stdlib.h>

/* One case on its way through a grader. */
struct task {
    struct grader *grader;
    const struct find *find;
    struct grade grade;
};

static void give_up(struct task *task, enum fate fate, const char *reason)
{
    task->grade.fate = fate;
    task->grade.status = STATUS_ERROR;
    buf_add_string(&task->grader->detail, reason);
}

static void set_error(struct task *task, const struct diag *diag)
{
    task->grade.status = STATUS_ERROR;
    diag_describe(diag, &task->grader->detail);
}

static void set_answer_error(struct task *task, const struct diag *diag)
{
    set_error(task, diag);
    buf_printf(&task->grader->detail, " (in the answer file %s)",
               path_name(task->find->answer.path));
}

static void set_pass(struct task *task)
{
    task->grade.status = STATUS_PASS;
    buf_clear(&task->grader->detail);
    buf_clear(&task->grader->expected);
    buf_add(&task->grader->expected, buf_span(&task->grader->answer));
}

/* Returns whether a file that does not pass may be replaced. */
static bool compare(struct task *task)
{
    struct grader *grader = task->grader;
    const struct puzzle *puzzle = task->grade.puzzle;
    const struct span right = buf_span(&grader->answer);
    struct diag diag;
    if (!file_reader_read(&grader->answers, task->find->answer, CASE_MAX_MIB, &diag)) {
        set_answer_error(task, &diag);
        return false;
    }
    const struct span bytes = buf_span(&grader->answers.bytes);
    if (span_equal(bytes, right)) {
        set_pass(task);
        return true;
    }
    if (!answer_read(bytes, puzzle->solver, &grader->scratch, &grader->expected, &diag)) {
        buf_clear(&grader->expected);
        set_answer_error(task, &diag);
        /* A binary file may not be an answer at all. */
        return !memchr(bytes.data, '\0', bytes.len);
    }
    if (task->find->settings->rulebook.strict &&
        !bytes_are_exact(bytes, buf_span(&grader->expected), &diag)) {
        set_answer_error(task, &diag);
    } else if (span_equal(buf_span(&grader->expected), right)) {
        set_pass(task);
    } else {
        task->grade.status = STATUS_FAIL;
        answer_describe_difference(puzzle, right, buf_span(&grader->expected), "expected",
                                   &grader->detail);
    }
    return true;
}

static void note_write(struct task *task, bool written, const struct diag *diag)
{
    set_pass(task);
    task->grade.wrote_answer = written;
    if (!written)
        give_up(task, FATE_WRITE_FAILED, diag->text);
}

static void create_answer(struct task *task)
{
    const char *path = task->find->answer.path;
    char *folder = path_folder(path);
    struct diag diag;
    const bool written = (path_is_folder(folder) || folder_create(folder, &diag)) &&
                         file_create(path, buf_span(&task->grader->answer), &diag);
    free(folder);
    /* The same case may have been reached twice. */
    if (!written && path_exists(path))
        compare(task);
    else
        note_write(task, written, &diag);
}

static void check_answer(struct task *task, enum write_answers write)
{
    const struct find *find = task->find;
    struct diag diag;
    if (!find->has_answer) {
        task->grade.status = STATUS_SOLVED;
        if (write != WRITE_NONE && *find->answer.path)
            create_answer(task);
        else if (write != WRITE_NONE)
            buf_add_string(&task->grader->detail,
                           "warning: no answer file goes with this name; rename it to end in .in");
    } else if (compare(task) && task->grade.status != STATUS_PASS && write == WRITE_ALL) {
        note_write(task, file_replace(find->answer.path, buf_span(&task->grader->answer), &diag),
                   &diag);
    }
}

static void add_warning(struct task *task)
{
    struct buf *detail = &task->grader->detail;
    buf_add_string(detail, detail->len > 0 ? "; warning: " : "warning: ");
    struct diag warning;
    puzzle_warning(task->grade.puzzle, &warning);
    diag_describe(&warning, detail);
    task->grade.warned = true;
}

/* Whether a file that is too large to read starts like a case. */
static bool starts_like_a_case(struct task *task)
{
    enum { ENOUGH = 64 * 1024 };
    struct grader *grader = task->grader;
    if (!file_peek(task->find->file.path, ENOUGH, &grader->cases.bytes))
        return true;
    struct reading reading;
    case_read(buf_span(&grader->cases.bytes), &task->find->settings->rulebook, &grader->scratch,
              &reading);
    free(reading.puzzle);
    return reading.recognised;
}

/* Whether a file that is no case seems to be an answer, in a layout that we cannot pair. */
static bool is_stray_answer(struct grader *grader, const char *path)
{
    const struct span name = span_of(path);
    if (!span_contains(name, "out") && !span_contains(name, "ans") &&
        !span_contains(name, "expected"))
        return false;
    struct diag ignored;
    bool found = false;
    for (size_t i = 0; solvers[i] && !found; i++)
        found = answer_read(buf_span(&grader->cases.bytes), solvers[i], &grader->scratch,
                            &grader->expected, &ignored);
    buf_clear(&grader->expected);
    return found;
}

static void note_lone_answer(struct task *task)
{
    give_up(task, task->find->settings->rulebook.strict ? FATE_ROW : FATE_LONE_ANSWER,
            "an answer file with no case");
}

static void grade_case(struct task *task, enum write_answers write)
{
    static const char *const unrecognised = "no solver recognises its content";
    struct grader *grader = task->grader;
    const bool certain = task->find->kind == FIND_CASE;
    struct reading reading;
    struct diag diag;
    if (!file_reader_read(&grader->cases, task->find->file, CASE_MAX_MIB, &diag)) {
        if (certain || starts_like_a_case(task))
            set_error(task, &diag);
        else
            give_up(task, FATE_SKIPPED, unrecognised);
        return;
    }
    case_read(buf_span(&grader->cases.bytes), &task->find->settings->rulebook, &grader->scratch,
              &reading);
    if (!certain && !reading.recognised) {
        if (is_stray_answer(grader, task->find->file.path))
            note_lone_answer(task);
        else
            give_up(task, FATE_SKIPPED, unrecognised);
        return;
    }
    task->grade.solver = reading.solver ? reading.solver->name : "";
    if (!reading.puzzle) {
        set_error(task, &reading.diag);
        return;
    }
    task->grade.puzzle = reading.puzzle;
    task->grade.table = reading.puzzle->table;
    reading.puzzle->solver->solve(reading.puzzle, &grader->answer);
    check_answer(task, write);
    if (reading.puzzle->warned && task->grade.fate == FATE_ROW)
        add_warning(task);
}

struct grade grade_find(struct grader *grader, const struct find *find, enum write_answers write)
{
    struct task task = {grader, find, {.fate = FATE_ROW, .solver = "", .table = ""}};
    buf_clear(&grader->answer);
    buf_clear(&grader->expected);
    buf_clear(&grader->detail);
    if (find->kind == FIND_LONE_ANSWER)
        note_lone_answer(&task);
    else if (find->kind == FIND_SKIPPED || find->kind == FIND_FAULT)
        give_up(&task, find->kind == FIND_FAULT ? FATE_ROW : FATE_SKIPPED, find->reason);
    else
        grade_case(&task, write);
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
