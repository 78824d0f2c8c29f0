#include "judge/marks/marks.h"

#include "files/path.h"
#include "judge/class/names.h"
#include "judge/class/roles.h"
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

const char *mark_cause(const struct mark *mark, const struct result *result)
{
    if (!mark->program)
        return "no program to judge";
    return result_cause(result);
}

/* Keeps only the output that pages show, and a digest by which they can group programs. */
static void drop_outputs(struct mark *mark)
{
    struct digester digester = digest_start();
    for (struct result *result = mark->results; result < mark->results + mark->count; result++) {
        if (result->verdict == VERDICT_WA && result->hint.len == 0) {
            digest_add(&digester, span_of(result->test->path));
            digest_add(&digester, buf_span(&result->output));
        }
        bool is_example = feedback_shows(&mark->feedback, result);
        for (size_t i = 0; i < mark->example_count; i++)
            is_example |= result == mark->examples[i];
        if (!is_example)
            result_drop_output(result);
    }
    mark->wrong_output = digest_finish(&digester);
}

void mark_score(struct mark *mark, const struct gradebook *book)
{
    if (mark->program)
        hints_add(mark->program, mark->set, mark->results);
    mark->verdict = VERDICT_AC;
    uint64_t weight = 0;
    for (struct result *result = mark->results; result < mark->results + mark->count; result++) {
        result->accepted =
            result->verdict == VERDICT_AC || (result->verdict == VERDICT_PE && !book->strict);
        if (result->accepted) {
            mark->passed++;
            weight += result->test->weight;
        } else if (!mark->first_failure) {
            mark->first_failure = result;
            mark->verdict = result->verdict;
        }
    }
    mark->example_count = causes_choose_examples(mark->results, mark->count, mark->examples);
    mark->score = mark->set && weight > 0 ? share_of(book->points, weight, mark->set->weight) : 0;
    mark->feedback = feedback_make(mark->program, mark->set, mark->results);
    drop_outputs(mark);
}

static void mark_free(struct mark *mark)
{
    for (size_t i = 0; mark->results && i < mark->count; i++)
        result_free(&mark->results[i]);
    feedback_free(&mark->feedback);
    free(mark->results);
    mark->results = NULL;
}

/* What one author's marks add up to, and what a person should look at. */

static const char no_cases[] = "it is for a puzzle that has no cases here";

/* Between equal scores, a program that compiled is the better one. */
static bool outscores(const struct mark *mark, const struct mark *other)
{
    if (mark->score != other->score)
        return mark->score > other->score;
    return other->verdict == VERDICT_CE && mark->verdict != VERDICT_CE;
}

const struct mark *author_total_best(const struct author_total *total, const struct test_set *set)
{
    const struct mark *best = NULL;
    for (size_t i = 0; i < total->count; i++) {
        const struct mark *mark = &total->marks[i];
        if (mark->set != set)
            continue;
        if (!best || outscores(mark, best))
            best = mark;
    }
    return best;
}

static size_t count_programs(const struct author_total *total, const struct test_set *set)
{
    size_t count = 0;
    for (size_t i = 0; i < total->count; i++)
        count += total->marks[i].program && total->marks[i].set == set;
    return count;
}

static const char *skip_reason_of(const struct submitted_file *file)
{
    if (file->skip_reason)
        return file->skip_reason;
    if (file->role == FILE_PROGRAM)
        return no_cases;
    if (span_trim_end(buf_span(&file->bytes), " \t\r\n").len == 0)
        return "it is empty";
    if (file->language && !file_has_entry(file))
        return "it has no entry point, so nothing in it would run";
    return "it is only a helper file";
}

/* Stands FILE, or with NULL the whole submission, in for a program for SET. */
static void add_missing(struct author_total *total, const struct submitted_file *file,
                        const struct test_set *set, const struct gradebook *book)
{
    total->marks = xrealloc(total->marks, (total->count + 1) * sizeof *total->marks);
    struct mark *mark = &total->marks[total->count++];
    *mark =
        (struct mark){total->submission, file ? file->path : total->submission->path, .set = set};
    char *reason = file ? xasprintf("no program: found %s, but %s", path_name(file->path),
                                    skip_reason_of(file))
                        : xstrdup("no program: nothing was handed in");
    mark->results = xmalloc(sizeof *mark->results);
    mark->results[mark->count++] = result_rejected(span_of(reason), span_of(""));
    mark_score(mark, book);
    free(reason);
}

/*
 * The cases for the puzzle that a file at PATH is for, where it has NAMED one or not; NULL if there
 * are none. UNKNOWN is set if that is because nothing says which.
 */
static const struct test_set *set_for(const struct gradebook *book, const char *path,
                                      const struct solver *named, bool *unknown)
{
    const struct test_sets *sets = book->sets;
    assert(sets->items);
    *unknown = false;
    if (sets->count == 1 && (!named || !sets->items->solver))
        return sets->items;
    /* The folders that the user named count only when they must: a course may have any name. */
    const struct solver *solver = named ? named : solver_in_path(path);
    *unknown = !solver;
    return solver ? test_sets_find(sets, solver) : NULL;
}

/* The file that was likeliest meant as the program for SET or, with NULL, for any. */
static const struct submitted_file *find_attempt(const struct submission *submission,
                                                 const struct test_set *set,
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
            !set || set_for(book, file->path, solver_in_path(file->name), &unknown) == set;
        if (fits && (!best || likelihoods[file->role] > likelihoods[best->role]))
            best = file;
    }
    return best;
}

static int by_set(const void *a, const void *b)
{
    const struct mark *first = a;
    const struct mark *second = b;
    if (first->set != second->set)
        return first->set < second->set ? -1 : 1;
    return (first->program > second->program) - (first->program < second->program);
}

/* Nobody is left out of the report, and no file that names a puzzle fails in silence. */
static void add_all_missing(struct author_total *total, const struct gradebook *book)
{
    const struct test_sets *sets = book->sets;
    for (size_t i = 0; sets->count > 1 && i < sets->count; i++) {
        const struct test_set *set = &sets->items[i];
        const struct submitted_file *attempt =
            count_programs(total, set) == 0 ? find_attempt(total->submission, set, book) : NULL;
        if (attempt)
            add_missing(total, attempt, set, book);
    }
    if (total->count == 0)
        add_missing(total, find_attempt(total->submission, NULL, book),
                    sets->count == 1 ? sets->items : NULL, book);
    qsort(total->marks, total->count, sizeof *total->marks, by_set);
}

/* Where the next remark in the note goes. */
static struct buf *next_note(struct author_total *total)
{
    buf_add_string(&total->note, total->note.len > 0 ? "; " : "");
    return &total->note;
}

static void note_programs(struct author_total *total, const struct test_set *set,
                          const struct gradebook *book)
{
    const size_t count = count_programs(total, set);
    const struct submission_label author = submission_label(total->submission);
    char *puzzle = book->sets->count > 1 ? xasprintf(" for %s", set->name) : xstrdup("");
    if (count == 0) {
        buf_printf(next_note(total), "no program for %s", set->name);
        if (book->sets->count > 1)
            sink_warn(book->sink, NULL, "%s has no program%s", author.text, puzzle);
    } else if (author_total_best(total, set)->verdict == VERDICT_CE) {
        buf_printf(next_note(total), "did not compile%s", puzzle);
    }
    if (count > 1) {
        buf_printf(next_note(total), "several programs%s: the best of %zu counts", puzzle, count);
        sink_warn(book->sink, NULL, "%s has %zu programs%s, and each gets a row", author.text,
                  count, puzzle);
    }
    free(puzzle);
}

static void note_files(struct author_total *total, const struct gradebook *book)
{
    const struct submission *submission = total->submission;
    bool noted = false;
    for (size_t i = 0; i < submission->file_count; i++) {
        const struct submitted_file *file = &submission->files[i];
        bool unknown;
        if (file->role == FILE_UNREADABLE && !noted) {
            buf_printf(next_note(total), "%s: %s", path_name(file->path), file->skip_reason);
            sink_warn(book->sink, file->path, "skipped: %s", file->skip_reason);
            noted = true;
        } else if (file->skip_reason ||
                   (file->role == FILE_PROGRAM &&
                    !set_for(book, file->path, solver_in_path(file->name), &unknown) && !unknown)) {
            sink_detail(book->sink, file->path, "skipped: %s", skip_reason_of(file));
        }
    }
    for (size_t i = 0; i < submission->notes.count; i++) {
        buf_add_string(next_note(total), submission->notes.items[i]);
        sink_warn(book->sink, submission->path, "%s", submission->notes.items[i]);
    }
}

static void note_near_limit(struct author_total *total, const struct gradebook *book)
{
    size_t count = 0;
    for (const struct mark *mark = total->marks; mark < total->marks + total->count; mark++)
        for (size_t i = 0; i < mark->count; i++)
            count += mark->results[i].near_limit;
    if (count == 0)
        return;
    buf_add_count(next_note(total), count, "run");
    buf_add_string(&total->note, " ended within 20% of the time limit");
    sink_warn(book->sink, NULL,
              "%s came within 20%% of the time limit, so judging again may give another mark",
              submission_label(total->submission).text);
}

/* A program whose path names no puzzle is tried on each, and keeps only its better mark. */
static void plan_program(struct gradebook *book, struct author_total *total,
                         const struct program *program)
{
    bool unknown;
    const struct test_set *set = set_for(book, program->path, program->named, &unknown);
    for (size_t i = 0; i < book->sets->count; i++) {
        if (!unknown && set != &book->sets->items[i])
            continue;
        total->marks = array_grow(total->marks, total->count, sizeof *total->marks);
        total->marks[total->count++] =
            (struct mark){total->submission, program->path, program, .set = &book->sets->items[i]};
    }
}

void gradebook_plan(struct gradebook *book, size_t shard, size_t shards)
{
    const struct submissions *class = book->class;
    book->totals = xcalloc(class->count, sizeof *book->totals);
    for (size_t i = shard; i < class->count; i += shards) {
        struct author_total *total = &book->totals[book->count++];
        total->submission = &class->items[i];
        for (size_t j = 0; j < class->items[i].program_count; j++)
            plan_program(book, total, &class->items[i].programs[j]);
    }
}

/* How many of the author's other programs are marked on SET, or do best there. */
static size_t count_others(const struct author_total *total, const struct mark *mark)
{
    size_t count = 0;
    for (size_t i = 0; i < total->count; i++) {
        const struct mark *other = &total->marks[i];
        const bool tried_on_several = (i > 0 && other[-1].program == other->program) ||
                                      (i + 1 < total->count && other[1].program == other->program);
        if (!other->results || other->program == mark->program || other->set != mark->set)
            continue;
        if (other->passed > 0 || !tried_on_several || other < mark)
            count++;
    }
    return count;
}

/* With nothing to choose between them, a program is for the puzzle that its author lacks. */
static bool is_better(const struct author_total *total, const struct mark *a, const struct mark *b)
{
    if (a->score != b->score)
        return a->score > b->score;
    if (a->passed != b->passed)
        return a->passed > b->passed;
    return count_others(total, a) < count_others(total, b);
}

static void keep_better_marks(struct author_total *total)
{
    struct mark *const end = total->marks + total->count;
    struct mark *best = total->marks;
    for (struct mark *mark = best + 1; mark < end; mark++) {
        const bool same = mark->program == best->program;
        const bool better = !same || is_better(total, mark, best);
        if (same)
            mark_free(better ? best : mark);
        best = better ? mark : best;
    }
    total->count = 0;
    for (const struct mark *mark = total->marks; mark < end; mark++)
        if (mark->results)
            total->marks[total->count++] = *mark;
}

void author_total_complete(struct author_total *total, const struct gradebook *book)
{
    const struct test_sets *sets = book->sets;
    const enum submission_state state = total->submission->state;
    if (total->count > 0)
        keep_better_marks(total);
    add_all_missing(total, book);
    if (state != SUBMISSION_READY)
        buf_add_string(&total->note, submission_lack(total->submission));
    total->best = xcalloc(sets->count, sizeof *total->best);
    uint64_t sum = 0;
    for (size_t i = 0; i < sets->count; i++) {
        const struct mark *best = author_total_best(total, &sets->items[i]);
        sum += total->best[i] = best ? best->score : 0;
        if (state == SUBMISSION_READY)
            note_programs(total, &sets->items[i], book);
    }
    assert(sets->count > 0);
    total->score = (2 * sum + sets->count) / (2 * sets->count);
    note_files(total, book);
    note_near_limit(total, book);
}

void gradebook_free(struct gradebook *book)
{
    for (size_t i = 0; i < book->count; i++) {
        for (size_t j = 0; j < book->totals[i].count; j++)
            mark_free(&book->totals[i].marks[j]);
        free(book->totals[i].marks);
        free(book->totals[i].best);
        buf_free(&book->totals[i].note);
    }
    free(book->totals);
    strings_free(&book->absentees);
}
