/*
 * Visiting each folder once takes no record of the folders visited, so memory does not grow with
 * them. A walk remembers only its starts: the real paths of its first folder and of each link that
 * it has followed. All that lies below a start, short of clutter, is reached from there.
 *
 *     tests/latest -> v2          below the start tests/, so left to tests/v2
 *     tests/old -> /archive/v1    a new start; a second link to it, or into it, is not followed
 */
#include "files/walk.h"

#include "files/path.h"

#include <assert.h>
#include <stdlib.h>

enum { MAX_FOLDER_DEPTH = 128 };

const char *ignore_reason_for(struct span name)
{
    if (name.data[0] == '.')
        return "hidden";
    if (span_equal_nocase(name, "__MACOSX") || span_equal_nocase(name, "Thumbs.db") ||
        span_equal_nocase(name, "desktop.ini"))
        return "left by an operating system";
    if (span_ends_with(name, "~") || span_ends_with_nocase(name, ".bak") ||
        span_ends_with_nocase(name, ".orig") || span_ends_with_nocase(name, ".swp") ||
        (name.data[0] == '#' && span_ends_with(name, "#")))
        return "an editor's backup";
    return NULL;
}

/* The level that keeps the starts: the first in its tree. */
static struct walk_dir *first_level(struct walk_dir *level)
{
    while (level->outer && level->outer->tree == level->tree)
        level = level->outer;
    return level;
}

static bool is_a_start(struct walk_dir *level, const char *real_path)
{
    return set_find(&first_level(level)->starts, span_of(real_path)) != NULL;
}

static bool lies_below_a_start(struct walk_dir *level)
{
    char *path = xstrdup(level->real_path);
    bool found = is_a_start(level, path);
    for (char *slash; !found && (slash = strrchr(path, '/')) && slash[1];) {
        if (ignore_reason_for(span_of(slash + 1)))
            break;
        slash[slash == path] = '\0';
        found = is_a_start(level, path);
    }
    free(path);
    return found;
}

static bool makes_a_loop(const struct walk_dir *level)
{
    for (const struct walk_dir *outer = level->outer; outer && outer->tree == level->tree;
         outer = outer->outer)
        if (path_is_within(outer->real_path, level->real_path))
            return true;
    return false;
}

static enum walk_status elsewhere(const struct walk_dir *level, struct diag *diag)
{
    diag_set(diag, NOWHERE, "the same folder as %s, which is visited once", level->real_path);
    return FOLDER_ELSEWHERE;
}

static enum walk_status list(struct walk_dir *level, struct diag *diag)
{
    return tree_list(level->tree, level->path.data, &level->listing, diag) ? FOLDER_ENTERED
                                                                           : FOLDER_FAULTY;
}

static enum walk_status enter_start(struct walk_dir *level, struct diag *diag)
{
    level->real_path = tree_real_path(level->tree, level->path.data, diag);
    if (!level->real_path)
        return FOLDER_FAULTY;
    if (makes_a_loop(level)) {
        diag_set(diag, NOWHERE, "a loop: this link leads to a folder that it is in");
        return FOLDER_FAULTY;
    }
    if (lies_below_a_start(level) || (level->outer && level->outer->again))
        return elsewhere(level, diag);
    set_add(&first_level(level)->starts, span_of(level->real_path), 0, NULL);
    return list(level, diag);
}

static const struct entry *last_step(const struct walk_dir *level)
{
    assert(level->next > 0);
    return &level->listing.entries[level->order[level->next - 1]];
}

enum walk_status walk_enter(struct walk_dir *level, struct walk_dir *outer, const struct tree *tree,
                            const char *path, struct diag *diag)
{
    *level = (struct walk_dir){.tree = tree, .outer = outer, .depth = outer ? outer->depth + 1 : 0};
    buf_add_string(&level->path, path);
    if (level->depth > MAX_FOLDER_DEPTH) {
        diag_set(diag, NOWHERE, "folders are nested deeper than the limit of %d", MAX_FOLDER_DEPTH);
        return FOLDER_FAULTY;
    }
    if (!outer || outer->tree != tree)
        return enter_start(level, diag);
    level->linked = last_step(outer)->type == ENTRY_LINKED_FOLDER;
    if (level->linked)
        return enter_start(level, diag);
    level->real_path = path_join(outer->real_path, path_name(path));
    return outer->again || is_a_start(level, level->real_path) ? elsewhere(level, diag)
                                                               : list(level, diag);
}

enum walk_status walk_enter_again(struct walk_dir *level, struct diag *diag)
{
    assert(level->real_path && !level->listing.path);
    if (level->outer->again)
        return elsewhere(level, diag);
    level->again = true;
    return list(level, diag);
}

bool walk_next(struct walk_dir *level, struct walk_entry *step)
{
    const struct listing *listing = &level->listing;
    if (!level->order)
        level->order = listing_sort(listing, level->wanted, level->context, &level->count);
    if (level->next == level->count)
        return false;
    level->next++;
    step->entry = last_step(level);
    step->name = listing_name(listing, step->entry);
    step->ignore_reason = ignore_reason_for(step->name);
    buf_set_len(&level->path, strlen(listing->path));
    path_push(&level->path, step->name.data);
    step->file =
        (struct listed_file){level->tree, level->path.data, step->entry->type == ENTRY_FILE};
    return true;
}

void walk_leave(struct walk_dir *level)
{
    set_free(&level->starts);
    listing_free(&level->listing);
    free(level->real_path);
    free(level->order);
    buf_free(&level->path);
}
