#include "judge/marks/marks.h"

#include "files/path.h"
#include "judge/class/names.h"
#include "judge/marks/hints.h"

#include <assert.h>
#include <gmp.h>
#include <stdlib.h>

/* POINTS times PART / WHOLE, rounded half up. The product may not fit into 64 bits. */
static uint64_t share_of(uint64_t points, uint64_t part, uint64_t whole)
{
    mpz_t share;
    mpz_init_set_ui(share, 2 * points);
    mpz_mul_ui(share, share, part);
    mpz_add_ui(share, share, whole);
    mpz_fdiv_q_ui(share, share, 2 * whole);
    const uint64_t rounded = mpz_get_ui(share);
    mpz_clear(share);
    return rounded;
}

static bool is_easier_to_show(const struct test_case *a, const struct test_case *b)
{
    if (a->secret != b->secret)
        return b->secret;
    return a->input.len != b->input.len ? a->input.len < b->input.len
                                        : a->answer.len < b->answer.len;
}

static void note_failure(struct mark *mark, size_t index)
{
    const struct result *result = &mark->results[index];
    if (!mark->first_failure) {
        mark->first_failure = mark->smallest_failure = result;
        mark->verdict = result->verdict;
    } else if (is_easier_to_show(&mark->testset->cases[index],
                                 &mark->testset->cases[mark->smallest_failure - mark->results])) {
        mark->smallest_failure = result;
    }
}

/* For gradebook.c: works out all that follows from the RESULTS of MARK. */
static void mark_score(struct mark *mark, struct result results[], const struct gradebook *book)
{
    mark->results = results;
    mark->count = results->verdict == VERDICT_CE ? 1 : mark->testset->count;
    mark->verdict = VERDICT_AC;
    uint64_t weight = 0;
    for (size_t i = 0; i < mark->count; i++) {
        if (gradebook_accepts(book, &results[i])) {
            mark->passed++;
            weight += mark->testset->cases[i].weight;
        } else {
            note_failure(mark, i);
        }
    }
    mark->score = weight > 0 ? share_of(book->points, weight, mark->testset->weight) : 0;
    for (size_t i = 0; i < mark->count; i++)
        if (&results[i] != mark->first_failure && &results[i] != mark->smallest_failure)
            result_lighten(&results[i]);
}

static void mark_free(struct mark *mark)
{
    for (size_t i = 0; mark->results && i < mark->count; i++)
        result_free(&mark->results[i]);
    free(mark->results);
    mark->results = NULL;
}

/* What one author's marks add up to, and what a person should look at. */

static const char no_cases[] = "it is for a puzzle that has no cases here";

const struct mark *author_total_best(const struct author_total *standing,
                                     const struct test_set *testset)
{
    const struct mark *best = NULL;
    for (size_t i = 0; i < standing->count; i++) {
        const struct mark *mark = &standing->marks[i];
        if (mark->testset == testset &&
            (!best || mark->score > best->score ||
             (mark->score == best->score && best->verdict == VERDICT_CE &&
              mark->verdict != VERDICT_CE)))
            best = mark;
    }
    return best;
}

static size_t count_programs(const struct author_total *standing, const struct test_set *testset)
{
    size_t count = 0;
    for (size_t i = 0; i < standing->count; i++)
        count += standing->marks[i].program && standing->marks[i].testset == testset;
    return count;
}

static const char *excuse_of(const struct submitted_file *file)
{
    return file->skip_reason            ? file->skip_reason
           : file->role == FILE_PROGRAM ? no_cases
                                        : "it only helps another";
}

/* Stands FILE, or with NULL the whole submission, in for a program for TESTSET. */
static void add_missing(struct author_total *standing, const struct submitted_file *file,
                        const struct test_set *testset, const struct gradebook *book)
{
    standing->marks = xrealloc(standing->marks, (standing->count + 1) * sizeof *standing->marks);
    struct mark *mark = &standing->marks[standing->count++];
    *mark = (struct mark){standing->submission, file ? file->path : standing->submission->path,
                          .testset = testset};
    char *reason =
        file ? xasprintf("no program: found %s, but %s", path_name(file->path), excuse_of(file))
             : xstrdup("no program: nothing was handed in");
    struct result *result = xmalloc(sizeof *result);
    *result = result_rejected(span_of(reason), span_of(""));
    mark_score(mark, result, book);
    free(reason);
}

/*
 * The cases for the puzzle that a file at PATH is for, where it has NAMED one or not; NULL if there
 * are none. UNKNOWN is set if that is because nothing says which.
 */
static const struct test_set *gradebook_testset_for(const struct gradebook *book, const char *path,
                                                    const struct solver *named, bool *unknown)
{
    const struct test_sets *testsets = book->testsets;
    *unknown = false;
    if (testsets->count == 1 && (!named || !testsets->items->solver))
        return testsets->items;
    /* The folders that the user named count only when they must: a course may have any name. */
    const struct solver *solver = named ? named : solver_in_path(path);
    *unknown = !solver;
    return solver ? test_sets_find(testsets, solver) : NULL;
}

/* The file that was likeliest meant as the program for TESTSET or, with NULL, for any. */
static const struct submitted_file *find_attempt(const struct submission *submission,
                                                 const struct test_set *testset,
                                                 const struct gradebook *book)
{
    static const int likelihoods[] = {[FILE_UNREADABLE] = 4,
                                      [FILE_PROGRAM] = 3,
                                      [FILE_HELPER] = 2,
                                      [FILE_OTHER] = 1,
                                      [FILE_HEADER] = 1};
    const struct submitted_file *best = NULL;
    for (size_t i = 0; i < submission->file_count; i++) {
        const struct submitted_file *file = &submission->files[i];
        bool unknown;
        const bool fits =
            !testset || gradebook_testset_for(book, file->path, solver_in_path(file->name),
                                              &unknown) == testset;
        if (fits && (!best || likelihoods[file->role] > likelihoods[best->role]))
            best = file;
    }
    return best;
}

static int by_testset(const void *a, const void *b)
{
    const struct mark *first = a;
    const struct mark *second = b;
    if (first->testset != second->testset)
        return first->testset < second->testset ? -1 : 1;
    return (first->program > second->program) - (first->program < second->program);
}

/* Nobody is left out of the report, and no file that names a puzzle fails in silence. */
static void add_all_missing(struct author_total *standing, const struct gradebook *book)
{
    const struct test_sets *testsets = book->testsets;
    for (size_t i = 0; testsets->count > 1 && i < testsets->count; i++) {
        const struct test_set *testset = &testsets->items[i];
        const struct submitted_file *attempt =
            count_programs(standing, testset) == 0
                ? find_attempt(standing->submission, testset, book)
                : NULL;
        if (attempt)
            add_missing(standing, attempt, testset, book);
    }
    if (standing->count == 0)
        add_missing(standing, find_attempt(standing->submission, NULL, book),
                    testsets->count == 1 ? testsets->items : NULL, book);
    qsort(standing->marks, standing->count, sizeof *standing->marks, by_testset);
}

/* Where the next remark in the note goes. */
static struct buf *next_note(struct author_total *standing)
{
    buf_add_string(&standing->note, standing->note.len > 0 ? "; " : "");
    return &standing->note;
}

static void note_programs(struct author_total *standing, const struct test_set *testset,
                          const struct gradebook *book)
{
    const size_t count = count_programs(standing, testset);
    const struct submission_label author = submission_label(standing->submission);
    char *puzzle = book->testsets->count > 1 ? xasprintf(" for %s", testset->name) : xstrdup("");
    if (count == 0) {
        buf_printf(next_note(standing), "no program for %s", testset->name);
        if (book->testsets->count > 1)
            sink_warn(book->sink, NULL, "%s has no program%s", author.text, puzzle);
    } else if (author_total_best(standing, testset)->verdict == VERDICT_CE) {
        buf_printf(next_note(standing), "did not compile%s", puzzle);
    }
    if (count > 1) {
        buf_printf(next_note(standing), "several programs%s: the best of %zu counts", puzzle,
                   count);
        sink_warn(book->sink, NULL, "%s has %zu programs%s, and each gets a row", author.text,
                  count, puzzle);
    }
    free(puzzle);
}

static void note_files(struct author_total *standing, const struct gradebook *book)
{
    const struct submission *submission = standing->submission;
    bool noted = false;
    for (size_t i = 0; i < submission->file_count; i++) {
        const struct submitted_file *file = &submission->files[i];
        bool unknown;
        if (file->role == FILE_UNREADABLE && !noted) {
            buf_printf(next_note(standing), "%s: %s", path_name(file->path), file->skip_reason);
            sink_warn(book->sink, file->path, "skipped: %s", file->skip_reason);
            noted = true;
        } else if (file->skip_reason ||
                   (file->role == FILE_PROGRAM &&
                    !gradebook_testset_for(book, file->path, solver_in_path(file->name),
                                           &unknown) &&
                    !unknown)) {
            sink_detail(book->sink, file->path, "skipped: %s", excuse_of(file));
        }
    }
    for (size_t i = 0; i < submission->notes.count; i++) {
        buf_add_string(next_note(standing), submission->notes.items[i]);
        sink_warn(book->sink, submission->path, "%s", submission->notes.items[i]);
    }
}

/* For gradebook.c: adds a mark for what is missing, and then the scores and the note. */
static void author_total_complete(struct author_total *standing, const struct gradebook *book)
{
    const struct test_sets *testsets = book->testsets;
    const enum submission_state state = standing->submission->state;
    add_all_missing(standing, book);
    if (state != SUBMISSION_READY)
        buf_add_string(&standing->note, state == SUBMISSION_EMPTY ? "nothing handed in"
                                                                  : "no program among the files");
    standing->best = xcalloc(testsets->count, sizeof *standing->best);
    uint64_t total = 0;
    for (size_t i = 0; i < testsets->count; i++) {
        const struct mark *best = author_total_best(standing, &testsets->items[i]);
        total += standing->best[i] = best ? best->score : 0;
        if (state == SUBMISSION_READY)
            note_programs(standing, &testsets->items[i], book);
    }
    assert(testsets->count > 0);
    standing->score = (2 * total + testsets->count) / (2 * testsets->count);
    note_files(standing, book);
}

/*
 * A program whose path names no puzzle is tried on each, and keeps only its better mark. So until
 * an author's standing is settled, its marks are those of its trials, in the same order.
 */

static void plan_trial(struct gradebook *book, struct author_total *standing, struct trial trial)
{
    book->trials = array_grow(book->trials, book->trial_count, sizeof *book->trials);
    book->trials[book->trial_count++] = trial;
    standing->marks = array_grow(standing->marks, standing->count, sizeof *standing->marks);
    standing->marks[standing->count++] = (struct mark){standing->submission, trial.program->path,
                                                       trial.program, .testset = trial.testset};
}

static void plan_program(struct gradebook *book, struct author_total *standing,
                         const struct program *program)
{
    bool unknown;
    const struct test_set *testset =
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
        struct author_total *standing = &book->standings[book->count++];
        standing->submission = &class->items[i];
        for (size_t j = 0; j < class->items[i].program_count; j++)
            plan_program(book, standing, &class->items[i].programs[j]);
    }
}

/* The first mark of STANDING that waits for its results, or NULL. */
static struct mark *waiting_mark(const struct author_total *standing)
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
static size_t count_others(const struct author_total *standing, const struct mark *mark)
{
    size_t count = 0;
    for (size_t i = 0; i < standing->count; i++) {
        const struct mark *other = &standing->marks[i];
        const bool has_case_variant =
            (i > 0 && other[-1].program == other->program) ||
            (i + 1 < standing->count && other[1].program == other->program);
        count += other->results && other->program != mark->program &&
                 other->testset == mark->testset &&
                 (other->passed > 0 || !has_case_variant || other < mark);
    }
    return count;
}

/* With nothing to choose between them, a program is for the puzzle that its author lacks. */
static bool is_better(const struct author_total *standing, const struct mark *a,
                      const struct mark *b)
{
    if (a->score != b->score)
        return a->score > b->score;
    if (a->passed != b->passed)
        return a->passed > b->passed;
    return count_others(standing, a) < count_others(standing, b);
}

static void keep_better_marks(struct author_total *standing)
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

const struct author_total *gradebook_settle(struct gradebook *book)
{
    struct author_total *standing = &book->standings[book->settled];
    if (book->settled == book->count || waiting_mark(standing))
        return NULL;
    if (standing->count > 0)
        keep_better_marks(standing);
    author_total_complete(standing, book);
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
