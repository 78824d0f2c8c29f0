#include "judge/roster.h"

#include "base/message.h"
#include "base/path.h"
#include "judge/authors.h"
#include "solvers/registry.h"

#include <stdlib.h>

static void program_free(struct program *program)
{
    free(program->author);
    free(program->path);
    free(program->excuse);
}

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

static bool assign_paper(struct program *program, const struct exam *exam)
{
    program->paper = exam->count == 1 ? exam->papers : NULL;
    if (!program->language)
        return true;
    /* The folders that the user named count only when they must: a course may be called anything.
     */
    const struct solver *solver =
        program->named || program->paper ? program->named : solver_in_path(program->path);
    if (solver && !exam_paper(exam, solver)) {
        program->language = NULL;
        program->excuse = xasprintf("it is for %s, and no case is", solver->name);
        return true;
    }
    program->paper = solver ? exam_paper(exam, solver) : program->paper;
    if (!program->paper)
        say_about(program->path,
                  "the cases are of more than one puzzle, so this path must have %s in it",
                  solver_names().text);
    return program->paper != NULL;
}

/* Moves to SETTLED the programs among one author's COUNT ITEMS, or else one item that says why. */
static void keep_author(struct program *items, size_t count, bool verbose, struct roster *settled)
{
    const size_t before = settled->count;
    struct program *stand_in = items;
    for (struct program *item = items; item < items + count; item++) {
        if (!stand_in->excuse && item->excuse)
            stand_in = item;
        if (verbose && item->excuse)
            say_about(item->path, "skipped: %s", item->excuse);
        /* The same path may have been reached twice. */
        if (item->language &&
            (settled->count == before ||
             strcmp(item->path, settled->programs[settled->count - 1].path) != 0)) {
            settled->programs[settled->count++] = *item;
            *item = (struct program){0};
        }
    }
    if (settled->count > before)
        return;
    struct program *absent = &settled->programs[settled->count++];
    *absent = *stand_in;
    absent->excuse = stand_in->excuse ? xasprintf("no program: found %s, but %s",
                                                  path_name(absent->path), stand_in->excuse)
                                      : xstrdup("no program: the folder is empty");
    *stand_in = (struct program){.excuse = stand_in->excuse};
}

bool roster_settle(struct roster *roster, const struct exam *exam, size_t shard, size_t shards,
                   bool verbose)
{
    qsort(roster->programs, roster->count, sizeof *roster->programs, by_author);
    bool ok = true;
    for (size_t i = 0; i < roster->count; i++)
        ok &= assign_paper(&roster->programs[i], exam);

    struct roster settled = {.programs = xcalloc(roster->count, sizeof *settled.programs)};
    for (size_t first = 0, end = 0, authors = 0; first < roster->count; first = end, authors++) {
        while (end < roster->count &&
               strcmp(roster->programs[end].author, roster->programs[first].author) == 0)
            end++;
        if (authors % shards == shard)
            keep_author(&roster->programs[first], end - first, verbose, &settled);
    }
    roster_free(roster);
    *roster = settled;
    return ok;
}

void roster_free(struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++)
        program_free(&roster->programs[i]);
    free(roster->programs);
    *roster = (struct roster){0};
}
