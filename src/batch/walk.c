/* No folder is held open while those below it are searched, so depth costs no file descriptors. */
#include "batch/walk.h"

#include "base/message.h"
#include "batch/folder.h"
#include "files/outfile.h"
#include "files/path.h"
#include "tables/catalog.h"

#include <stdlib.h>

struct walker {
    struct settings *base;
    walk_visitor *visit;
    void *context;
    struct buf path;
    struct buf answer_path;

    /* The folder of the last file argument: a shell pattern names thousands in a row. */
    struct folder around;
    struct settings *around_settings;
};

/* A folder that is being searched. */
struct level {
    struct ancestor ancestor;
    unsigned depth;
    struct settings *settings;
    struct folder folder;
};

static bool report(struct walker *walker, enum find_kind kind, const char *path, const char *reason,
                   struct settings *settings)
{
    const struct find find = {
        .kind = kind, .file.path = path, .answer.path = "", .reason = reason, .settings = settings};
    return walker->visit(&find, walker->context);
}

static bool report_case(struct walker *walker, enum find_kind kind, const char *path,
                        const struct folder *folder, const struct entry *entry,
                        struct settings *settings)
{
    buf_clear(&walker->answer_path);
    folder_add_answer_path(folder, entry, &walker->answer_path);
    const struct find find = {
        .kind = kind,
        .file = {path, entry->type == ENTRY_FILE},
        .answer = {buf_string(&walker->answer_path),
                   entry->answer && entry->answer->type == ENTRY_FILE},
        .has_answer = entry->answer != NULL,
        .reason = "",
        .settings = settings,
    };
    return walker->visit(&find, walker->context);
}

static enum find_kind classify(const struct folder *folder, const struct entry *entry,
                               struct span name, const char **reason)
{
    const bool may_be_a_case = !entry->answer && name_may_be_a_case(name);
    if (entry->answer || (span_ends_with(name, ".in") && !folder->holds_answers))
        return FIND_CASE;
    *reason = "another answer file of its case comes first";
    if (entry->is_spare_answer)
        return FIND_SKIPPED;
    if (name_is_like_an_answer(name) || (folder->holds_answers && may_be_a_case))
        return FIND_LONE_ANSWER;
    *reason = entry->type == ENTRY_SPECIAL ? "not a regular file" : "not named like a case";
    return may_be_a_case && entry->type != ENTRY_SPECIAL ? FIND_POSSIBLE_CASE : FIND_SKIPPED;
}

bool link_makes_a_loop(const char *path, const struct ancestor *ancestors)
{
    char *target = realpath(path, NULL);
    bool loop = false;
    for (; target && ancestors && !loop; ancestors = ancestors->parent) {
        char *real = realpath(ancestors->path, NULL);
        loop = real && path_is_within(real, target);
        free(real);
    }
    free(target);
    return loop;
}

static bool walk_folder(struct walker *walker, const char *path, const struct level *outer,
                        bool linked);

static bool walk_entry(struct walker *walker, const struct level *level, const struct entry *entry)
{
    const struct span name = listing_name(&level->folder.places[OWN_PLACE], entry);
    if (strcmp(name.data, SETTINGS_FILE) == 0 || span_starts_with(name, OUTFILE_TEMP_PREFIX))
        return true;
    buf_clear(&walker->path);
    buf_add_string(&walker->path, level->ancestor.path);
    path_push(&walker->path, name.data);
    const char *path = buf_string(&walker->path);

    const char *reason = name_is_clutter(name);
    if (!reason && entry_is_folder(entry))
        return walk_folder(walker, path, level, entry->type == ENTRY_LINKED_FOLDER);
    if (span_starts_with(name, "ninegrid.y") && !reason)
        say_about(path, "warning: not read; folder settings go in " SETTINGS_FILE);
    const enum find_kind kind =
        reason ? FIND_SKIPPED : classify(&level->folder, entry, name, &reason);
    if (kind == FIND_CASE || kind == FIND_POSSIBLE_CASE)
        return report_case(walker, kind, path, &level->folder, entry, level->settings);
    return report(walker, kind, path, reason, level->settings);
}

static bool needs_a_visit(const struct entry *entry)
{
    return !entry->is_answer || entry_is_folder(entry);
}

static bool walk_entries(struct walker *walker, struct level *level, const struct level *outer,
                         bool linked)
{
    const struct listing *listing = &level->folder.places[OWN_PLACE];
    level->ancestor = (struct ancestor){listing->path, outer ? &outer->ancestor : NULL};
    struct diag fault;
    if (!outer || linked)
        level->settings = settings_at(walker->base, listing->path, &fault);
    else if (listing_find(listing, span_of(SETTINGS_FILE)))
        level->settings = settings_enter(outer->settings, listing->path, &fault);
    else
        level->settings = settings_share(outer->settings);

    size_t count = 0;
    uint32_t *order = listing_sort(listing, needs_a_visit, &count);
    bool ok = level->settings != NULL;
    if (!ok)
        say_failure(&fault);
    for (size_t i = 0; ok && i < count; i++)
        ok = walk_entry(walker, level, &listing->entries[order[i]]);
    free(order);
    settings_release(level->settings);
    return ok;
}

static bool walk_folder(struct walker *walker, const char *path, const struct level *outer,
                        bool linked)
{
    struct level level = {.depth = outer ? outer->depth + 1 : 0};
    struct diag diag;
    bool opened = false;
    if (level.depth > MAX_FOLDER_DEPTH)
        diag_set(&diag, NOWHERE, "folders are nested deeper than the limit of %d",
                 MAX_FOLDER_DEPTH);
    else if (linked && link_makes_a_loop(path, &outer->ancestor))
        diag_set(&diag, NOWHERE, "a loop: this link leads to a folder that it is in");
    else
        opened = folder_open(&level.folder, path, &diag);
    const bool ok = opened ? walk_entries(walker, &level, outer, linked)
                           : report(walker, FIND_FAULT, path, diag.text, walker->base);
    folder_close(&level.folder);
    return ok;
}

static void forget_around(struct walker *walker)
{
    folder_close(&walker->around);
    settings_release(walker->around_settings);
    walker->around_settings = NULL;
}

static bool walk_file(struct walker *walker, const char *path)
{
    const struct listing *listing = &walker->around.places[OWN_PLACE];
    const char *name = path_name(path);
    if (!walker->around_settings || !span_equal(span_between(path, name), span_of(listing->path))) {
        forget_around(walker);
        char *folder = path_folder(path);
        struct diag diag;
        const bool opened = folder_open(&walker->around, folder, &diag);
        free(folder);
        if (!opened)
            return report(walker, FIND_FAULT, path, diag.text, walker->base);
        if (!(walker->around_settings = settings_at(walker->base, listing->path, &diag))) {
            say_failure(&diag);
            return false;
        }
    }
    struct entry *entry = listing_find(listing, span_of(name));
    if (!entry)
        return report(walker, FIND_CASE, path, "", walker->around_settings);
    folder_pair(&walker->around, entry);
    return report_case(walker, FIND_CASE, path, &walker->around, entry, walker->around_settings);
}

bool walk(char *const paths[], size_t count, struct settings *base, walk_visitor *visit,
          void *context)
{
    struct walker walker = {.base = base, .visit = visit, .context = context};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = path_is_folder(paths[i]) ? walk_folder(&walker, paths[i], NULL, false)
                                      : walk_file(&walker, paths[i]);
    forget_around(&walker);
    buf_free(&walker.path);
    buf_free(&walker.answer_path);
    return ok;
}
