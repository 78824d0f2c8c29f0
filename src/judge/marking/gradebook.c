/*
 * A program whose path names no puzzle is tried on each, and keeps only its better mark. So until
 * an author's standing is settled, its marks are those of its trials, in the same order.
 */
#include "judge/marking/gradebook.h"

#include "judge/class/authors.h"
#include "judge/marking/hints.h"

#include <assert.h>
#include <stdlib.h>

const struct testset *gradebook_testset_for(const struct gradebook *book, const char *path,
                                            const struct solver *named, bool *unknown)
{
    const struct testsets *testsets = book->testsets;
    *unknown = false;
    if (testsets->count == 1 && (!named || !testsets->items->solver))
        return testsets->items;
    /* The folders that the user named count only when they must: a course may have any name. */
    const struct solver *solver = named ? named : solver_in_path(path);
    *unknown = !solver;
    return solver ? testsets_find(testsets, solver) : NULL;
}

static void plan_trial(struct gradebook *book, struct standing *standing, struct trial trial)
{
    book->trials = array_grow(book->trials, book->trial_count, sizeof *book->trials);
    book->trials[book->trial_count++] = trial;
    standing->marks = array_grow(standing->marks, standing->count, sizeof *standing->marks);
    standing->marks[standing->count++] = (struct mark){standing->submission, trial.program->path,
                                                       trial.program, .testset = trial.testset};
}

static void plan_program(struct gradebook *book, struct standing *standing,
                         const struct program *program)
{
    bool unknown;
    const struct testset *testset =
        gradebook_testset_for(book, program->path, program->named, &unknown);
    for (size_t i = 0; i < book->testsets->count; i++)
        if (unknown || testset == &book->testsets->items[i])
            plan_trial(book, standing, (struct trial){program, &book->testsets->items[i]});
}

void gradebook_plan(struct gradebook *book, const struct submissions *class, size_t shard,
                    size_t shards)
{
    book->standings = xcalloc(class->count, sizeof *book->standings);
    for (size_t i = shard; i < class->count; i += shards) {
        struct standing *standing = &book->standings[book->count++];
        standing->submission = &class->items[i];
        for (size_t j = 0; j < class->items[i].program_count; j++)
            plan_program(book, standing, &class->items[i].programs[j]);
    }
}

/* The first mark of STANDING that waits for its results, or NULL. */
static struct mark *waiting_mark(const struct standing *standing)
{
    for (size_t i = 0; i < standing->count; i++)
        if (!standing->marks[i].results)
            return &standing->marks[i];
    return NULL;
}

void gradebook_add(struct gradebook *book, const struct trial *trial, struct result results[])
{
    struct mark *mark = NULL;
    for (size_t i = book->settled; !mark && i < book->count; i++)
        mark = waiting_mark(&book->standings[i]);
    assert(mark && mark->program == trial->program && mark->testset == trial->testset);
    hints_add(trial, results);
    mark_score(mark, results, book);
}

/* How many of the author's other programs are marked on TESTSET, or do best there. */
static size_t count_others(const struct standing *standing, const struct mark *mark)
{
    size_t count = 0;
    for (size_t i = 0; i < standing->count; i++) {
        const struct mark *other = &standing->marks[i];
        const bool has_twin = (i > 0 && other[-1].program == other->program) ||
                              (i + 1 < standing->count && other[1].program == other->program);
        count += other->results && other->program != mark->program &&
                 other->testset == mark->testset &&
                 (other->passed > 0 || !has_twin || other < mark);
    }
    return count;
}

/* With nothing to choose between them, a program is for the puzzle that its author lacks. */
static bool is_better(const struct standing *standing, const struct mark *a, const struct mark *b)
{
    if (a->score != b->score)
        return a->score > b->score;
    if (a->passed != b->passed)
        return a->passed > b->passed;
    return count_others(standing, a) < count_others(standing, b);
}

static void keep_better_marks(struct standing *standing)
{
    struct mark *const end = standing->marks + standing->count;
    struct mark *best = standing->marks;
    for (struct mark *mark = best + 1; mark < end; mark++) {
        const bool same = mark->program == best->program;
        const bool better = !same || is_better(standing, mark, best);
        if (same)
            mark_free(better ? best : mark);
        best = better ? mark : best;
    }
    standing->count = 0;
    for (const struct mark *mark = standing->marks; mark < end; mark++)
        if (mark->results)
            standing->marks[standing->count++] = *mark;
}

const struct standing *gradebook_settle(struct gradebook *book)
{
    struct standing *standing = &book->standings[book->settled];
    if (book->settled == book->count || waiting_mark(standing))
        return NULL;
    if (standing->count > 0)
        keep_better_marks(standing);
    standing_complete(standing, book);
    book->settled++;
    return standing;
}

bool gradebook_accepts(const struct gradebook *book, const struct result *result)
{
    return result->verdict == VERDICT_AC || (result->verdict == VERDICT_PE && !book->strict);
}

void gradebook_free(struct gradebook *book)
{
    for (size_t i = 0; i < book->count; i++) {
        for (size_t j = 0; j < book->standings[i].count; j++)
            mark_free(&book->standings[i].marks[j]);
        free(book->standings[i].marks);
        free(book->standings[i].best);
        buf_free(&book->standings[i].note);
    }
    free(book->standings);
    free(book->trials);
}
