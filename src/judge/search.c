/* Finding what a class has handed in. */
#include "judge/roster.h"

#include "base/message.h"
#include "base/path.h"
#include "batch/argument.h"
#include "batch/listing.h"
#include "batch/naming.h"
#include "judge/authors.h"

#include <stdlib.h>

struct finder {
    struct roster *roster;
    const struct search *search;
    size_t root_length; /* of the part of each path that the user gave */
};

static struct program *add(const struct finder *finder, char *author, const char *path)
{
    struct roster *roster = finder->roster;
    roster->programs = array_grow(roster->programs, roster->count, sizeof *roster->programs);
    struct program *program = &roster->programs[roster->count++];
    *program = (struct program){.author = author, .path = xstrdup(path)};
    view_hide(finder->search->view, path);
    return program;
}

static bool is_report(const struct batch *batch, const char *path)
{
    for (size_t i = 0; i < COUNT_OF(batch->reports); i++)
        if (batch->reports[i] &&
            outfile_replaces(&batch->reports[i]->file, (struct listed_file){.path = path}))
            return true;
    return false;
}

static bool add_file(const struct finder *finder, const char *path)
{
    const struct search *search = finder->search;
    const char *below = path + finder->root_length;
    const struct language *language = languages_recognise(search->languages, path);
    if (language && !batch_spares(search->batch, (struct listed_file){.path = path}, "a program"))
        return false;
    /* An earlier report or the class's README is nobody's work. */
    if (!language && (is_report(search->batch, path) || name_is_readme(span_of(below))))
        return true;
    char *author = author_below(below, false);
    struct program *program = add(finder, author ? author : author_above(path), path);
    program->language = language;
    program->named = solver_in_path(below);
    if (!language)
        program->excuse = xstrdup("it is not an executable, or in a known language");
    return true;
}

static bool any_entry(const struct entry *entry)
{
    (void)entry;
    return true;
}

static bool add_folder(const struct finder *finder, const struct ancestor *folder, unsigned depth);

static bool add_entry(const struct finder *finder, const struct ancestor *folder, unsigned depth,
                      const char *name, const struct entry *entry)
{
    char *path = path_join(folder->path, name);
    bool ok = true;
    if (!entry_is_folder(entry)) {
        ok = add_file(finder, path);
    } else {
        char *author = author_below(path + finder->root_length, true);
        if (author)
            add(finder, author, path);
        if (depth < MAX_FOLDER_DEPTH &&
            (entry->type == ENTRY_FOLDER || !link_makes_a_loop(path, folder)))
            ok = add_folder(finder, &(struct ancestor){path, folder}, depth + 1);
    }
    free(path);
    return ok;
}

static bool add_folder(const struct finder *finder, const struct ancestor *folder, unsigned depth)
{
    struct listing listing;
    bool ok = listing_read(&listing, folder->path);
    if (!ok)
        say_about(folder->path, "%m");
    size_t count = 0;
    uint32_t *order = listing_sort(&listing, any_entry, &count);
    for (size_t i = 0; ok && i < count; i++) {
        const struct entry *entry = &listing.entries[order[i]];
        const struct span name = listing_name(&listing, entry);
        const char *clutter = name_is_clutter(name);
        if (!clutter)
            ok = add_entry(finder, folder, depth, name.data, entry);
        else if (finder->search->batch->verbose)
            say_about(folder->path, "skipped %s: %s", name.data, clutter);
    }
    free(order);
    listing_free(&listing);
    return ok;
}

static bool add_argument(struct finder *finder, const char *path)
{
    if (!argument_is_usable(path))
        return false;
    if (!path_is_folder(path)) {
        finder->root_length = (size_t)(path_name(path) - path);
        return batch_spares(finder->search->batch, (struct listed_file){.path = path},
                            "a program") &&
               add_file(finder, path);
    }
    view_hide(finder->search->view, path);
    finder->root_length = strlen(path) + !span_ends_with(span_of(path), "/");
    return add_folder(finder, &(struct ancestor){path, NULL}, 0);
}

bool roster_find(struct roster *roster, const struct search *search)
{
    struct finder finder = {.roster = roster, .search = search};
    *roster = (struct roster){0};
    for (size_t i = 0; i < search->paths->count; i++)
        if (!add_argument(&finder, search->paths->items[i]))
            return false;
    if (roster->count == 0)
        say("found no programs in %s", search->paths->items[0]);
    return roster->count > 0;
}
