/*
 * Visiting each folder once takes no record of the folders visited, so memory does not grow with
 * them. A walk remembers only its starts: the real paths of its first folder and of each link that
 * it has followed. All that lies below a start, apart from ignored names, is reached from there.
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

/* The folder that keeps the starts: the first in its tree. */
static struct walk_dir *first_level(struct walk_dir *dir)
{
    while (dir->outer && dir->outer->tree == dir->tree)
        dir = dir->outer;
    return dir;
}

static bool is_a_start(struct walk_dir *dir, const char *real_path)
{
    return set_find(&first_level(dir)->starts, span_of(real_path)) != NULL;
}

static bool lies_below_a_start(struct walk_dir *dir)
{
    char *path = xstrdup(dir->real_path);
    bool found = is_a_start(dir, path);
    for (char *slash; !found && (slash = strrchr(path, '/')) && slash[1];) {
        if (ignore_reason_for(span_of(slash + 1)))
            break;
        slash[slash == path] = '\0';
        found = is_a_start(dir, path);
    }
    free(path);
    return found;
}

static bool makes_a_loop(const struct walk_dir *dir)
{
    for (const struct walk_dir *outer = dir->outer; outer && outer->tree == dir->tree;
         outer = outer->outer)
        if (path_is_within(outer->real_path, dir->real_path))
            return true;
    return false;
}

static enum walk_status elsewhere(const struct walk_dir *dir, struct diag *diag)
{
    diag_set(diag, NOWHERE, "the same folder as %s, which is visited once", dir->real_path);
    return FOLDER_ELSEWHERE;
}

static enum walk_status list(struct walk_dir *dir, struct diag *diag)
{
    return tree_list(dir->tree, dir->path.data, &dir->listing, diag) ? FOLDER_ENTERED
                                                                     : FOLDER_FAULTY;
}

static enum walk_status enter_start(struct walk_dir *dir, struct diag *diag)
{
    dir->real_path = tree_real_path(dir->tree, dir->path.data, diag);
    if (!dir->real_path)
        return FOLDER_FAULTY;
    if (makes_a_loop(dir)) {
        diag_set(diag, NOWHERE, "this link leads to a folder that contains it");
        return FOLDER_FAULTY;
    }
    if (lies_below_a_start(dir) || (dir->outer && dir->outer->again))
        return elsewhere(dir, diag);
    set_add(&first_level(dir)->starts, span_of(dir->real_path), 0, NULL);
    return list(dir, diag);
}

static const struct entry *last_step(const struct walk_dir *dir)
{
    assert(dir->next > 0);
    return &dir->listing.entries[dir->next - 1];
}

enum walk_status walk_enter(struct walk_dir *dir, struct walk_dir *outer, const struct tree *tree,
                            const char *path, struct diag *diag)
{
    *dir = (struct walk_dir){.tree = tree, .outer = outer, .depth = outer ? outer->depth + 1 : 0};
    buf_add_string(&dir->path, path);
    if (dir->depth > MAX_FOLDER_DEPTH) {
        diag_set(diag, NOWHERE, "folders are nested deeper than the limit of %d", MAX_FOLDER_DEPTH);
        return FOLDER_FAULTY;
    }
    if (!outer || outer->tree != tree)
        return enter_start(dir, diag);
    dir->linked = last_step(outer)->type == ENTRY_LINKED_FOLDER;
    if (dir->linked)
        return enter_start(dir, diag);
    dir->real_path = path_join(outer->real_path, path_name(path));
    return outer->again || is_a_start(dir, dir->real_path) ? elsewhere(dir, diag) : list(dir, diag);
}

enum walk_status walk_enter_again(struct walk_dir *dir, struct diag *diag)
{
    assert(dir->real_path && !dir->listing.path);
    if (dir->outer->again)
        return elsewhere(dir, diag);
    dir->again = true;
    return list(dir, diag);
}

bool walk_next(struct walk_dir *dir, struct walk_entry *entry)
{
    const struct listing *listing = &dir->listing;
    if (dir->next == listing->count)
        return false;
    dir->next++;
    entry->entry = last_step(dir);
    entry->name = listing_name(listing, entry->entry);
    entry->ignore_reason = ignore_reason_for(entry->name);
    buf_set_len(&dir->path, strlen(listing->path));
    path_push(&dir->path, entry->name.data);
    entry->file = (struct listed_file){dir->tree, dir->path.data, entry->entry->type == ENTRY_FILE};
    return true;
}

void walk_leave(struct walk_dir *dir)
{
    set_free(&dir->starts);
    listing_free(&dir->listing);
    free(dir->real_path);
    buf_free(&dir->path);
}
