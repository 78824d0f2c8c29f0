#include "judge/cases.h"

#include "archive/read.h"
#include "files/path.h"
#include "solvers/solver.h"
#include "text/decode.h"

#include <stdlib.h>

enum { DEFAULT_TIME_MS = 1000, DEFAULT_MEMORY_MIB = 256 };

struct reader {
    struct test_sets *testsets;
    struct mounts *mounts;
    struct buf folders[2]; /* of the last case and of its answer, which are hidden already */
    struct dir_settings *first_settings[MAX_SOLVERS];
};

struct test_set *test_sets_find(const struct test_sets *testsets, const struct solver *solver)
{
    for (size_t i = 0; i < testsets->count; i++)
        if (testsets->items[i].solver == solver)
            return &testsets->items[i];
    return NULL;
}

static struct test_set *add_testset(struct test_sets *testsets, const struct solver *solver)
{
    testsets->items = array_grow(testsets->items, testsets->count, sizeof *testsets->items);
    struct test_set *testset = &testsets->items[testsets->count++];
    *testset = (struct test_set){
        .solver = solver,
        .name = solver ? solver->name : "none",
        .time_limit_ms = solver && solver->time_limit_ms ? solver->time_limit_ms : DEFAULT_TIME_MS,
        .memory_limit_mib =
            solver && solver->memory_limit_mib ? solver->memory_limit_mib : DEFAULT_MEMORY_MIB,
    };
    return testset;
}

static void hide(struct mounts *mounts, struct listed_file file, struct buf *last_folder)
{
    if (!file.regular && !file.tree->top)
        mounts_hide(mounts, file.path);
    const struct span folder =
        file.tree->top ? span_of(file.tree->top) : span_between(file.path, path_name(file.path));
    if (last_folder->data && span_equal(folder, buf_span(last_folder)))
        return;
    buf_clear(last_folder);
    buf_add(last_folder, folder);
    mounts_hide(mounts, path_or_dot(buf_string(last_folder)));
}

static bool lies_in_secret(const char *path)
{
    struct span rest = span_between(path, path_name(path));
    for (struct span folder; span_split(&rest, '/', &folder);)
        if (span_equal_nocase(folder, "secret") ||
            (span_starts_with_nocase(folder, "secret.") && archive_has_name(folder)))
            return true;
    return false;
}

/* The user may be in that folder, or have reached it by a link. */
static bool is_secret(struct listed_file file)
{
    struct diag ignored;
    char *real = tree_real_path(file.tree, file.path, &ignored);
    const bool secret = lies_in_secret(file.path) || (real && lies_in_secret(real));
    free(real);
    return secret;
}

static bool check_rules(struct reader *reader, const struct test_set *testset,
                        const struct found_file *find, struct diag *diag)
{
    const struct solver *solver = testset->solver;
    struct dir_settings **first = &reader->first_settings[solver_index(solver)];
    if (!*first)
        *first = settings_share(find->settings);
    return rules_agree(solver, rules_for(*first, solver), rules_for(find->settings, solver)) ||
           diag_fail_in(diag, find->file.path,
                        "this case and %s are under different %s, so no program can pass both; "
                        "judge them apart",
                        testset->cases->path,
                        solver->table_in_case && solver->option ? solver->option->key
                                                                : solver->table_type->key);
}

static bool add_testcase(const struct found_file *find, struct case_result *grade, void *context,
                         struct diag *diag)
{
    struct reader *reader = context;
    if (status_is_failure(grade->status))
        return true;
    const struct solver *solver = grade->puzzle ? grade->puzzle->solver : NULL;
    struct test_set *testset = test_sets_find(reader->testsets, solver);
    testset = testset ? testset : add_testset(reader->testsets, solver);
    testset->cases = array_grow(testset->cases, testset->count, sizeof *testset->cases);
    struct test_case *testcase = &testset->cases[testset->count++];
    *testcase = (struct test_case){.path = xstrdup(find->file.path),
                                   .puzzle = grade->puzzle,
                                   .weight = find->settings->weight,
                                   .secret = is_secret(find->file)};
    grade->puzzle = NULL;
    testset->weight += testcase->weight;
    decode_wide(grade->answer, &testcase->answer);
    hide(reader->mounts, find->file, &reader->folders[0]);
    if (find->has_answer)
        hide(reader->mounts, find->answer, &reader->folders[1]);
    if (!solver) {
        buf_add(&testcase->input, grade->input);
        return true;
    }
    /* The table's name goes with the folder's settings, which will not last. */
    testcase->puzzle->table = testcase->table = xstrdup(testcase->puzzle->table);
    solver->print(testcase->puzzle, FORM_AS_SOLVED, &testcase->input);
    return check_rules(reader, testset, find, diag);
}

static void warn_of_breaches(const struct test_set *testset, const struct sink *sink)
{
    const struct test_case *first = NULL;
    size_t count = 0;
    for (size_t i = 0; testset->solver && i < testset->count; i++)
        if (puzzle_unwarned_fault(testset->cases[i].puzzle) && count++ == 0)
            first = &testset->cases[i];
    if (first)
        sink_warn(sink, first->path,
                  "this case %s, which the statement rules out, so a right program may fail it "
                  "(%zu of the %zu cases %s)",
                  puzzle_unwarned_fault(first->puzzle), count, testset->count,
                  count == 1 ? "does" : "do");
}

/* As when a student's program is tried on the samples alone. */
static void weigh_alike(struct test_set *testset, const struct sink *sink)
{
    sink_warn(sink, testset->cases->path, "every case has weight 0, so each counts for 1");
    for (size_t i = 0; i < testset->count; i++)
        testset->cases[i].weight = 1;
    testset->weight = testset->count;
}

bool test_sets_read(struct test_sets *testsets, struct batch batch, struct mounts *mounts,
                    struct summary *summary, struct diag *diag)
{
    struct reader reader = {.testsets = testsets, .mounts = mounts};
    *testsets = (struct test_sets){0};
    for (size_t i = 0; i < batch.path_count; i++)
        mounts_hide(mounts, batch.paths[i]);
    batch.take_row = add_testcase;
    batch.context = &reader;
    batch.keep_puzzles = true;
    const bool ok = batch_run(&batch, summary, diag) &&
                    (summary_failures(summary) == 0 ||
                     diag_fail(diag, NOWHERE,
                               "no program was run, since bad test data must cost nobody marks; "
                               "mend the cases first"));
    for (size_t i = 0; ok && i < testsets->count; i++) {
        warn_of_breaches(&testsets->items[i], batch.sink);
        if (testsets->items[i].weight == 0)
            weigh_alike(&testsets->items[i], batch.sink);
    }
    for (size_t i = 0; i < COUNT_OF(reader.folders); i++)
        buf_free(&reader.folders[i]);
    for (size_t i = 0; i < MAX_SOLVERS; i++)
        settings_release(reader.first_settings[i]);
    return ok;
}

void test_sets_free(struct test_sets *testsets)
{
    for (struct test_set *testset = testsets->items;
         testset != END_OF(testsets->items, testsets->count); testset++) {
        for (size_t i = 0; i < testset->count; i++) {
            free(testset->cases[i].path);
            free(testset->cases[i].puzzle);
            free(testset->cases[i].table);
            buf_free(&testset->cases[i].answer);
            buf_free(&testset->cases[i].input);
        }
        free(testset->cases);
    }
    free(testsets->items);
}
