#include "judge/class/programs.h"

#include "base/message.h"
#include "files/path.h"
#include "judge/class/authors.h"
#include "solvers/registry.h"

#include <stdlib.h>

static int natural_order(const char *a, const char *b)
{
    struct buf keys[2] = {{0}};
    path_add_sort_key(&keys[0], a);
    path_add_sort_key(&keys[1], b);
    const int order = strcmp(keys[0].data, keys[1].data);
    buf_free(&keys[0]);
    buf_free(&keys[1]);
    return order != 0 ? order : strcmp(a, b);
}

static int by_author(const void *a, const void *b)
{
    const struct program *first = a;
    const struct program *second = b;
    const int order = natural_order(first->author, second->author);
    return order != 0 ? order : natural_order(first->path, second->path);
}

static void assign_testset(struct program *program, const struct testsets *testsets)
{
    /* The folders that the user named count only when they must: a course may have any name. */
    const struct solver *solver =
        program->named || testsets->count == 1 ? program->named : solver_in_path(program->path);
    program->testset = solver                 ? testsets_find(testsets, solver)
                       : testsets->count == 1 ? testsets->items
                                              : NULL;
    if (solver && !program->testset) {
        program->language = NULL;
        program->excuse = "it is for a puzzle that has no cases here";
    }
}

/* All that one author handed in. */
struct work {
    const struct program *items;
    size_t count;
};

static void keep(const struct program *item, const struct testset *testset, struct programs *kept)
{
    kept->items = array_grow(kept->items, kept->count, sizeof *kept->items);
    struct program *copy = &kept->items[kept->count++];
    *copy = *item;
    copy->author = xstrdup(item->author);
    copy->path = xstrdup(item->path);
    copy->testset = testset;
}

/* Keeps the programs for TESTSET or, failing that, a file that was meant as one. */
static bool keep_for_testset(struct work work, const struct testset *testset, struct programs *kept)
{
    const struct program *last = NULL;
    const struct program *attempt = NULL;
    size_t programs = 0;
    for (const struct program *item = work.items; item < work.items + work.count; item++) {
        if (item->testset != testset)
            continue;
        attempt = !attempt && item->excuse ? item : attempt;
        /* The same path may have been reached twice. */
        if (item->language && !(last && strcmp(item->path, last->path) == 0)) {
            keep(item, testset, kept);
            last = item;
            programs++;
        }
    }
    if (programs > 1)
        say("warning: %s has %zu programs for %s, and each gets a row", work.items->author,
            programs, testset->solver->name);
    if (programs == 0 && attempt)
        keep(attempt, testset, kept);
    return programs > 0;
}

/* A program for no one puzzle is a helper if its author is COMPLETE; else marks hang on it. */
static bool check_leftovers(struct work work, bool complete, bool verbose)
{
    bool ok = true;
    for (const struct program *item = work.items; item < work.items + work.count; item++) {
        if (item->language && !item->testset) {
            say_about(
                item->path,
                "%sthe cases are of more than one puzzle, so this path must name just one: %s",
                complete ? "warning: skipped: " : "", solver_names().text);
            ok = complete;
        } else if (item->excuse && verbose) {
            say_about(item->path, "skipped: %s", item->excuse);
        }
    }
    return ok;
}

static bool keep_author(struct work work, const struct testsets *testsets, bool verbose,
                        struct programs *kept)
{
    const size_t before = kept->count;
    const struct testset *missed = NULL;
    for (size_t i = 0; i < testsets->count; i++)
        if (!keep_for_testset(work, &testsets->items[i], kept))
            missed = &testsets->items[i];
    if (!check_leftovers(work, !missed, verbose))
        return false;
    if (kept->count == before)
        keep(&work.items[work.count - 1], testsets->count == 1 ? testsets->items : NULL, kept);
    else if (missed && testsets->count > 1)
        say("warning: %s has no program for %s", work.items->author, missed->solver->name);
    return true;
}

bool programs_settle(struct programs *programs, const struct testsets *testsets, size_t shard,
                     size_t shards, bool verbose)
{
    struct program *const items = programs->items;
    qsort(items, programs->count, sizeof *items, by_author);
    for (size_t i = 0; i < programs->count; i++)
        assign_testset(&items[i], testsets);
    struct programs kept = {0};
    bool ok = true;
    for (size_t first = 0, end = 0, authors = 0; first < programs->count; first = end, authors++) {
        while (end < programs->count && strcmp(items[end].author, items[first].author) == 0)
            end++;
        if (authors % shards == shard)
            ok &= keep_author((struct work){items + first, end - first}, testsets, verbose, &kept);
    }
    programs_free(programs);
    *programs = kept;
    return ok;
}

void programs_free(struct programs *programs)
{
    for (size_t i = 0; i < programs->count; i++) {
        free(programs->items[i].author);
        free(programs->items[i].path);
    }
    free(programs->items);
    *programs = (struct programs){0};
}
