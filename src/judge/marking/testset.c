#include "judge/marking/testset.h"

#include "base/message.h"
#include "files/path.h"

#include <stdlib.h>

struct reader {
    struct testsets *testsets;
    struct mounts *mounts;
    struct buf folders[2]; /* of the last case and of its answer, which are hidden already */
};

struct testset *testsets_find(const struct testsets *testsets, const struct solver *solver)
{
    for (size_t i = 0; i < testsets->count; i++)
        if (testsets->items[i].solver == solver)
            return &testsets->items[i];
    return NULL;
}

static void hide(struct mounts *mounts, struct listed_file file, struct buf *last_folder)
{
    if (!file.regular)
        mounts_hide(mounts, file.path);
    const struct span folder = span_between(file.path, path_name(file.path));
    if (last_folder->data && span_equal(folder, buf_span(last_folder)))
        return;
    buf_clear(last_folder);
    buf_add(last_folder, folder);
    mounts_hide(mounts, path_or_dot(buf_string(last_folder)));
}

static bool add_testcase(const struct find *find, struct grade *grade, void *context,
                         struct diag *diag)
{
    (void)diag;
    struct reader *reader = context;
    struct testsets *testsets = reader->testsets;
    if (!grade->puzzle)
        return true;
    const struct solver *solver = grade->puzzle->solver;
    struct testset *testset = testsets_find(testsets, solver);
    if (!testset) {
        testsets->items = array_grow(testsets->items, testsets->count, sizeof *testsets->items);
        testset = &testsets->items[testsets->count++];
        *testset = (struct testset){.solver = solver};
    }
    testset->cases = array_grow(testset->cases, testset->count, sizeof *testset->cases);
    struct testcase *testcase = &testset->cases[testset->count++];
    *testcase = (struct testcase){.path = xstrdup(find->file.path),
                                  .puzzle = grade->puzzle,
                                  .answer = xstrndup(grade->answer.data, grade->answer.len)};
    grade->puzzle = NULL;
    /* The table's name goes with the folder's settings, which will not last. */
    testcase->puzzle->table = "";
    solver->print(testcase->puzzle, FORM_AS_SOLVED, &testcase->input);
    hide(reader->mounts, find->file, &reader->folders[0]);
    if (find->has_answer)
        hide(reader->mounts, find->answer, &reader->folders[1]);
    return true;
}

bool testsets_read(struct testsets *testsets, struct batch batch, struct mounts *mounts)
{
    struct reader reader = {.testsets = testsets, .mounts = mounts};
    struct summary summary = {.name_all = batch.verbose};
    *testsets = (struct testsets){0};
    for (size_t i = 0; i < batch.path_count; i++)
        mounts_hide(mounts, batch.paths[i]);
    batch.take_row = add_testcase;
    batch.context = &reader;
    batch.keep_puzzles = true;
    struct diag diag;
    bool ok = batch_run(&batch, &summary, &diag);
    if (!ok)
        say_failure(&diag);
    if (ok && summary_failures(&summary) > 0) {
        struct buf text = {0};
        summary_describe(&summary, &text);
        say_verbatim(&text);
        buf_free(&text);
        say("no program was run, since bad test data must cost nobody marks; mend the cases first");
        ok = false;
    }
    summary_free(&summary);
    for (size_t i = 0; i < COUNT_OF(reader.folders); i++)
        buf_free(&reader.folders[i]);
    return ok;
}

void testsets_free(struct testsets *testsets)
{
    for (struct testset *testset = testsets->items; testset != testsets->items + testsets->count;
         testset++) {
        for (size_t i = 0; i < testset->count; i++) {
            free(testset->cases[i].path);
            free(testset->cases[i].puzzle);
            free(testset->cases[i].answer);
            buf_free(&testset->cases[i].input);
        }
        free(testset->cases);
    }
    free(testsets->items);
}
