/* What one author's marks add up to, and what a person should look at. */
#include "judge/marking/gradebook.h"

#include "files/path.h"
#include "judge/class/authors.h"

#include <assert.h>
#include <stdlib.h>

static const char no_cases[] = "it is for a puzzle that has no cases here";

const struct mark *standing_best(const struct standing *standing, const struct testset *testset)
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

static size_t count_programs(const struct standing *standing, const struct testset *testset)
{
    size_t count = 0;
    for (size_t i = 0; i < standing->count; i++)
        count += standing->marks[i].program && standing->marks[i].testset == testset;
    return count;
}

static const char *excuse_of(const struct handed_file *file)
{
    return file->excuse                 ? file->excuse
           : file->role == FILE_PROGRAM ? no_cases
                                        : "it only helps another";
}

/* Stands FILE, or with NULL the whole submission, in for a program for TESTSET. */
static void add_missing(struct standing *standing, const struct handed_file *file,
                        const struct testset *testset, const struct gradebook *book)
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

/* The file that was likeliest meant as the program for TESTSET or, with NULL, for any. */
static const struct handed_file *find_attempt(const struct submission *submission,
                                              const struct testset *testset,
                                              const struct gradebook *book)
{
    static const int likelihoods[] = {[FILE_UNREADABLE] = 4,
                                      [FILE_PROGRAM] = 3,
                                      [FILE_HELPER] = 2,
                                      [FILE_OTHER] = 1,
                                      [FILE_HEADER] = 1};
    const struct handed_file *best = NULL;
    for (size_t i = 0; i < submission->file_count; i++) {
        const struct handed_file *file = &submission->files[i];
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
static void add_all_missing(struct standing *standing, const struct gradebook *book)
{
    const struct testsets *testsets = book->testsets;
    for (size_t i = 0; testsets->count > 1 && i < testsets->count; i++) {
        const struct testset *testset = &testsets->items[i];
        const struct handed_file *attempt = count_programs(standing, testset) == 0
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
static struct buf *next_note(struct standing *standing)
{
    buf_add_string(&standing->note, standing->note.len > 0 ? "; " : "");
    return &standing->note;
}

static void note_programs(struct standing *standing, const struct testset *testset,
                          const struct gradebook *book)
{
    const size_t count = count_programs(standing, testset);
    const struct submission_label author = submission_label(standing->submission);
    char *puzzle = book->testsets->count > 1 ? xasprintf(" for %s", testset->name) : xstrdup("");
    if (count == 0) {
        buf_printf(next_note(standing), "no program for %s", testset->name);
        if (book->testsets->count > 1)
            sink_warn(book->sink, NULL, "%s has no program%s", author.text, puzzle);
    } else if (standing_best(standing, testset)->verdict == VERDICT_CE) {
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

static void note_files(struct standing *standing, const struct gradebook *book)
{
    const struct submission *submission = standing->submission;
    bool noted = false;
    for (size_t i = 0; i < submission->file_count; i++) {
        const struct handed_file *file = &submission->files[i];
        bool unknown;
        if (file->role == FILE_UNREADABLE && !noted) {
            buf_printf(next_note(standing), "%s: %s", path_name(file->path), file->excuse);
            sink_warn(book->sink, file->path, "skipped: %s", file->excuse);
            noted = true;
        } else if (file->excuse || (file->role == FILE_PROGRAM &&
                                    !gradebook_testset_for(book, file->path,
                                                           solver_in_path(file->name), &unknown) &&
                                    !unknown)) {
            sink_detail(book->sink, file->path, "skipped: %s", excuse_of(file));
        }
    }
    for (size_t i = 0; i < submission->notes.count; i++) {
        buf_add_string(next_note(standing), submission->notes.items[i]);
        sink_warn(book->sink, submission->path, "%s", submission->notes.items[i]);
    }
}

void standing_complete(struct standing *standing, const struct gradebook *book)
{
    const struct testsets *testsets = book->testsets;
    const enum submission_state state = standing->submission->state;
    add_all_missing(standing, book);
    if (state != SUBMISSION_READY)
        buf_add_string(&standing->note, state == SUBMISSION_EMPTY ? "nothing handed in"
                                                                  : "no program among the files");
    standing->best = xcalloc(testsets->count, sizeof *standing->best);
    uint64_t total = 0;
    for (size_t i = 0; i < testsets->count; i++) {
        const struct mark *best = standing_best(standing, &testsets->items[i]);
        total += standing->best[i] = best ? best->score : 0;
        if (state == SUBMISSION_READY)
            note_programs(standing, &testsets->items[i], book);
    }
    assert(testsets->count > 0);
    standing->score = (2 * total + testsets->count) / (2 * testsets->count);
    note_files(standing, book);
}
