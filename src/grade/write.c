#include "grade/write.h"

#include "files/output.h"
#include "files/path.h"
#include "grade/answer.h"
#include "grade/compare.h"
#include "grade/move.h"

#include <stdlib.h>

static void note_write(struct grading *grading, bool written, const struct diag *diag)
{
    row_set_pass(grading);
    grading->result.wrote_answer = written;
    if (!written)
        row_give_up(grading, OUTCOME_WRITE_FAILED, diag->text);
}

/* Fails the case if its answer would be right only because of a table that it is not drawn in. */
static bool refuse_to_write(struct grading *grading)
{
    struct grade_worker *worker = grading->worker;
    const struct puzzle *puzzle = grading->result.puzzle;
    const struct span answer = buf_span(&worker->answer);
    struct diag why;
    const bool agrees = case_agrees_with_itself(puzzle, answer, &worker->scratch, &why);
    if (agrees && !move_loses_number(puzzle, buf_span(&worker->expected), answer))
        return false;
    if (agrees)
        diag_set(&why, NOWHERE,
                 "the case may be drawn in other %s ('ninegrid swap' redraws it); if it is not, "
                 "delete its answer first",
                 puzzle->solver->table_type->key);
    buf_printf(row_next_detail(grading), "the answer is not written, because %s", why.text);
    grading->result.status = STATUS_FAIL;
    grading->result.needs_swap = true;
    return true;
}

void write_new_answer(struct grading *grading)
{
    const char *path = grading->found->answer.path;
    struct diag diag;
    if (!*path) {
        if (grading->result.status == STATUS_SOLVED)
            buf_add_string(&grading->worker->detail,
                           "warning: no answer file goes with this name; rename it to end in .in");
        return;
    }
    if (refuse_to_write(grading))
        return;
    const bool written = file_create_with_folders(path, buf_span(&grading->worker->answer), &diag);
    /* If the same case was named twice, the first time has written its answer already. */
    if (!written && path_exists(path))
        compare_with_file(grading);
    else
        note_write(grading, written, &diag);
}

/* A case can look like a long answer, so this first checks that the file is not a case. */
static bool holds_only_an_answer(struct grading *grading)
{
    struct grade_worker *worker = grading->worker;
    struct parsed_case parsed;
    case_read(grading->result.answer_file, grading->found->settings, &parsed);
    free(parsed.puzzle);
    return !parsed.recognised &&
           answer_is_bare(grading->result.answer_file, settings_encoding(grading->found->settings),
                          grading->result.puzzle->solver, &worker->scratch);
}

void write_over_answer(struct grading *grading)
{
    struct diag diag;
    if (refuse_to_write(grading))
        return;
    if (holds_only_an_answer(grading))
        note_write(
            grading,
            file_replace(grading->found->answer.path, buf_span(&grading->worker->answer), &diag),
            &diag);
    else
        buf_add_string(&grading->worker->detail,
                       "; not replaced, because it contains more than an answer");
}
