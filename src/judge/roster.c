#include "judge/roster.h"

#include "base/message.h"
#include "base/path.h"
#include "judge/authors.h"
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

static void assign_paper(struct program *program, const struct exam *exam)
{
    /* The folders that the user named count only when they must: a course may have any name. */
    const struct solver *solver =
        program->named || exam->count == 1 ? program->named : solver_in_path(program->path);
    program->paper = solver ? exam_paper(exam, solver) : exam->count == 1 ? exam->papers : NULL;
    if (solver && !program->paper) {
        program->language = NULL;
        program->excuse = "it is for a puzzle that has no cases here";
    }
}

/* All that one author handed in. */
struct work {
    const struct program *items;
    size_t count;
};

static void keep(const struct program *item, const struct paper *paper, struct roster *kept)
{
    kept->programs = array_grow(kept->programs, kept->count, sizeof *kept->programs);
    struct program *copy = &kept->programs[kept->count++];
    *copy = *item;
    copy->author = xstrdup(item->author);
    copy->path = xstrdup(item->path);
    copy->paper = paper;
}

/* Keeps the programs for PAPER or, failing that, a file that was meant as one. */
static bool keep_for_paper(struct work work, const struct paper *paper, struct roster *kept)
{
    const struct program *last = NULL;
    const struct program *attempt = NULL;
    size_t programs = 0;
    for (const struct program *item = work.items; item < work.items + work.count; item++) {
        if (item->paper != paper)
            continue;
        attempt = !attempt && item->excuse ? item : attempt;
        /* The same path may have been reached twice. */
        if (item->language && !(last && strcmp(item->path, last->path) == 0)) {
            keep(item, paper, kept);
            last = item;
            programs++;
        }
    }
    if (programs > 1)
        say("warning: %s has %zu programs for %s, and each gets a row", work.items->author,
            programs, paper->solver->name);
    if (programs == 0 && attempt)
        keep(attempt, paper, kept);
    return programs > 0;
}

/* A program for no one puzzle is a helper if its author is COMPLETE; else marks hang on it. */
static bool check_leftovers(struct work work, bool complete, bool verbose)
{
    bool ok = true;
    for (const struct program *item = work.items; item < work.items + work.count; item++) {
        if (item->language && !item->paper) {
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

static bool keep_author(struct work work, const struct exam *exam, bool verbose,
                        struct roster *kept)
{
    const size_t before = kept->count;
    const struct paper *missed = NULL;
    for (size_t i = 0; i < exam->count; i++)
        if (!keep_for_paper(work, &exam->papers[i], kept))
            missed = &exam->papers[i];
    if (!check_leftovers(work, !missed, verbose))
        return false;
    if (kept->count == before)
        keep(&work.items[work.count - 1], exam->count == 1 ? exam->papers : NULL, kept);
    else if (missed && exam->count > 1)
        say("warning: %s has no program for %s", work.items->author, missed->solver->name);
    return true;
}

bool roster_settle(struct roster *roster, const struct exam *exam, size_t shard, size_t shards,
                   bool verbose)
{
    struct program *const items = roster->programs;
    qsort(items, roster->count, sizeof *items, by_author);
    for (size_t i = 0; i < roster->count; i++)
        assign_paper(&items[i], exam);
    struct roster kept = {0};
    bool ok = true;
    for (size_t first = 0, end = 0, authors = 0; first < roster->count; first = end, authors++) {
        while (end < roster->count && strcmp(items[end].author, items[first].author) == 0)
            end++;
        if (authors % shards == shard)
            ok &= keep_author((struct work){items + first, end - first}, exam, verbose, &kept);
    }
    roster_free(roster);
    *roster = kept;
    return ok;
}

void roster_free(struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++) {
        free(roster->programs[i].author);
        free(roster->programs[i].path);
    }
    free(roster->programs);
    *roster = (struct roster){0};
}
