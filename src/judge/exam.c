#include "judge/exam.h"

#include "base/message.h"
#include "base/path.h"

#include <stdlib.h>

struct reader {
    struct exam *exam;
    struct view *view;
    struct buf folders[2]; /* of the last case and of its answer, which are hidden already */
};

struct paper *exam_paper(const struct exam *exam, const struct solver *solver)
{
    for (size_t i = 0; i < exam->count; i++)
        if (exam->papers[i].solver == solver)
            return &exam->papers[i];
    return NULL;
}

static void hide(struct view *view, struct listed_file file, struct buf *last_folder)
{
    if (!file.regular)
        view_hide(view, file.path);
    const struct span folder = span_between(file.path, path_name(file.path));
    if (last_folder->data && span_equal(folder, buf_span(last_folder)))
        return;
    buf_clear(last_folder);
    buf_add(last_folder, folder);
    view_hide(view, path_or_dot(buf_string(last_folder)));
}

static bool add_question(const struct find *find, struct grade *grade, void *context)
{
    struct reader *reader = context;
    struct exam *exam = reader->exam;
    if (!grade->puzzle)
        return true;
    const struct solver *solver = grade->puzzle->solver;
    struct paper *paper = exam_paper(exam, solver);
    if (!paper) {
        exam->papers = array_grow(exam->papers, exam->count, sizeof *exam->papers);
        paper = &exam->papers[exam->count++];
        *paper = (struct paper){.solver = solver};
    }
    paper->questions = array_grow(paper->questions, paper->count, sizeof *paper->questions);
    struct question *question = &paper->questions[paper->count++];
    *question = (struct question){.path = xstrdup(find->file.path),
                                  .puzzle = grade->puzzle,
                                  .answer = xstrndup(grade->answer.data, grade->answer.len)};
    grade->puzzle = NULL;
    /* The table's name goes with the folder's settings, which will not last. */
    question->puzzle->table = "";
    solver->print(question->puzzle, FORM_AS_SOLVED, &question->input);
    hide(reader->view, find->file, &reader->folders[0]);
    if (find->has_answer)
        hide(reader->view, find->answer, &reader->folders[1]);
    return true;
}

bool exam_read(struct exam *exam, struct batch batch, struct view *view)
{
    struct reader reader = {.exam = exam, .view = view};
    struct summary summary = {0};
    *exam = (struct exam){0};
    for (size_t i = 0; i < batch.path_count; i++)
        view_hide(view, batch.paths[i]);
    batch.take_row = add_question;
    batch.context = &reader;
    batch.keep_puzzles = true;
    bool ok = batch_run(&batch, &summary);
    if (ok && summary_failures(&summary) > 0) {
        summary_print(&summary);
        say("no program was run, since bad test data must cost nobody marks; mend the cases first");
        ok = false;
    }
    summary_free(&summary);
    for (size_t i = 0; i < COUNT_OF(reader.folders); i++)
        buf_free(&reader.folders[i]);
    return ok;
}

void exam_free(struct exam *exam)
{
    for (struct paper *paper = exam->papers; paper != exam->papers + exam->count; paper++) {
        for (size_t i = 0; i < paper->count; i++) {
            free(paper->questions[i].path);
            free(paper->questions[i].puzzle);
            free(paper->questions[i].answer);
            buf_free(&paper->questions[i].input);
        }
        free(paper->questions);
    }
    free(exam->papers);
}
