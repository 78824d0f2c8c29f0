#include "cases/find.h"

#include "cases/pair.h"
#include "files/output.h"
#include "files/path.h"
#include "files/walk.h"
#include "tables/catalog.h"

#include <fnmatch.h>
#include <stdlib.h>

static const char no_case[] = "it is not the answer file of any case";

/* Classifies a file by its name and its folder. Sets REASON if the file could be skipped. */
static enum found_kind classify_file(const struct paired_dir *folder, const struct walk_entry *item,
                                     const char **reason)
{
    const struct pair *pair = pair_in(&folder->dirs[OWN_DIR], item->entry);
    if (pair->answer)
        return pair->doubtful ? FOUND_POSSIBLE_CASE : FOUND_CASE;
    if (span_ends_with_nocase(item->name, ".in") && !folder->holds_answers)
        return FOUND_CASE;
    *reason = "its case has another answer file that takes precedence";
    if (pair->is_spare_answer)
        return FOUND_SKIPPED;
    const bool may_be_a_case = name_may_be_a_case(item->name);
    if (name_is_like_an_answer(item->name) || (folder->holds_answers && may_be_a_case))
        return FOUND_LONE_ANSWER;
    *reason = "not a regular file";
    if (item->entry->type == ENTRY_SPECIAL)
        return FOUND_SKIPPED;
    *reason = archive_has_name(item->name)
                  ? "an archive is graded only if it is given as an argument"
                  : "not named like a case";
    return may_be_a_case ? FOUND_POSSIBLE_CASE : FOUND_POSSIBLE_ANSWER;
}

/* Whether the folder matches GLOB, two levels below the file MARKER of a judge's package. */
static bool is_in_package(const struct walk_dir *walk, const char *glob, const char *marker)
{
    if (fnmatch(glob, walk->real_path, FNM_CASEFOLD | FNM_EXTMATCH) != 0)
        return false;
    char *path = xasprintf("%s/../../%s", walk->real_path, marker);
    const bool found = tree_has(walk->tree, path);
    free(path);
    return found;
}

/* Returns why the folder that was just entered should be skipped, or NULL. */
static const char *classify_folder(const struct walk_dir *walk)
{
    if (is_in_package(walk, "*/data/@(invalid_input|invalid_answer|?(in)valid_output)?(s)",
                      "problem.yaml") ||
        is_in_package(walk, "*/files/tests", "problem.xml"))
        return "it holds test data for the package's validators, not cases";
    return listing_find_exact(&walk->listing, span_of("CACHEDIR.TAG")) ? "a cache" : NULL;
}

/* A folder whose files are being visited. */
struct case_dir {
    struct walk_dir walk;
    struct dir_settings *settings;
    struct paired_dir folder;

    /* If the user has stated the naming, these are used instead of FOLDER. */
    const char *pair;
    const char *pair_path; /* this folder, whose first PAIR_BASE bytes PAIR is relative to */
    size_t pair_base;
};

struct finder {
    const struct case_search *search;
    struct diag *diag;
    size_t argument;            /* the index of the current one */
    struct exclusions excluded; /* below the current argument */
    struct buf answer_paths;
    struct parent_dir parent;

    /* The folder of the last file argument, kept because a shell pattern can name thousands. */
    struct case_dir named_dir;
};

static bool visit(const struct finder *finder, struct found_file found)
{
    if (!found.answer.path)
        found.answer = (struct listed_file){found.file.tree, "", false};
    found.reason = found.reason ? found.reason : "";
    found.settings = found.settings ? found.settings : finder->search->base;
    found.argument = finder->argument;
    return finder->search->visit(&found, finder->search->context, finder->diag);
}

static bool visit_other(const struct finder *finder, enum found_kind kind, struct listed_file file,
                        const char *reason, struct dir_settings *settings)
{
    return visit(finder,
                 (struct found_file){kind, .file = file, .reason = reason, .settings = settings});
}

static bool visit_case(struct finder *finder, enum found_kind kind, struct case_dir *dir,
                       struct listed_file file, const struct entry *entry)
{
    struct buf *paths = &finder->answer_paths;
    struct found_file found = {kind, pair_in(&dir->folder.dirs[OWN_DIR], entry)->answer > 0, file,
                               .answer.tree = file.tree, .settings = dir->settings};
    buf_clear(paths);
    if (found.has_answer) {
        found.answer.regular = folder_add_answers(&dir->folder, entry, paths);
        found.other_answers = span_skip(buf_span(paths), strlen(paths->data) + 1);
    } else if (finder->search->names_answers) {
        folder_name_new_answer(&dir->folder, entry, paths);
    }
    found.answer.path = buf_string(paths);
    return visit(finder, found);
}

/* For a naming that the user has stated. A NAMED file is a case even if it does not match. */
static bool visit_stated(struct finder *finder, const struct case_dir *dir, struct listed_file file,
                         bool named)
{
    struct buf *other = &finder->answer_paths;
    char *path = path_join(dir->pair_path, path_name(file.path));
    buf_clear(other);
    const enum pair_role role = pair_pattern_match(dir->pair, path, dir->pair_base, other);
    free(path);
    const bool has_other = role != PAIR_NEITHER && tree_has(file.tree, other->data);
    if (!named && (role == PAIR_NEITHER || name_is_readme(span_of(path_name(file.path))) ||
                   catalog_is_yaml(file.path)))
        return visit_other(finder, FOUND_SKIPPED, file, "it does not match the --pair pattern",
                           dir->settings);
    if (!named && role == PAIR_ANSWER)
        return has_other ||
               visit_other(finder, FOUND_POSSIBLE_ANSWER, file, no_case, dir->settings);
    struct found_file found = {FOUND_CASE, .file = file, .settings = dir->settings};
    found.has_answer =
        role == PAIR_CASE && has_other && !is_excluded(&finder->excluded, other->data);
    if (found.has_answer || (role == PAIR_CASE && !has_other && finder->search->names_answers))
        found.answer = (struct listed_file){file.tree, other->data, false};
    return visit(finder, found);
}

/* Folders */

/* Finds the pairs of DIR, which has its listing and its settings. BASE is for --pair. */
static bool pair_case_dir(struct finder *finder, struct case_dir *dir, size_t base,
                          struct diag *why)
{
    dir->folder = (struct paired_dir){dir->walk.tree, finder->excluded, .parent = &finder->parent};
    dir->pair = dir->settings->options->pair;
    dir->pair_path = dir->walk.listing.path;
    dir->pair_base = base;
    if (!dir->pair && dir->settings->pair_from) {
        char *top = path_folder(dir->settings->pair_from->file);
        dir->pair = dir->settings->pair_from->pair;
        /* A settings file above the argument is known only by its real path. */
        if (*top && path_is_within(dir->walk.real_path, top))
            dir->pair_path = dir->walk.real_path;
        dir->pair_base =
            strlen(span_starts_with(span_of(dir->pair_path), top) ? top : dir->pair_path);
        free(top);
    }
    return dir->pair || folder_open(&dir->folder, &dir->walk.listing, why);
}

static void close_case_dir(struct case_dir *dir)
{
    folder_close(&dir->folder);
    settings_release(dir->settings);
    walk_leave(&dir->walk);
    *dir = (struct case_dir){0};
}

static bool search_folder(struct finder *finder, struct listed_file file, struct case_dir *outer);

static bool search_entry(struct finder *finder, struct case_dir *dir, const struct walk_entry *item)
{
    const bool is_answer =
        !dir->pair && pair_in(&dir->folder.dirs[OWN_DIR], item->entry)->is_answer;
    if ((is_answer && !entry_is_folder(item->entry)) ||
        strcmp(item->name.data, SETTINGS_FILE) == 0 || strcmp(item->name.data, LOCK_FILE) == 0 ||
        span_starts_with_nocase(item->name, OUTFILE_TEMP_PREFIX))
        return true;
    const char *reason = is_excluded(&finder->excluded, item->file.path) ? "it matches --exclude"
                                                                         : item->ignore_reason;
    if (reason)
        return visit_other(finder, FOUND_SKIPPED, item->file, reason, dir->settings);
    if (entry_is_folder(item->entry))
        return search_folder(finder, item->file, dir);
    if (span_starts_with_nocase(item->name, "ninegrid.y"))
        sink_warn(finder->search->sink, item->file.path,
                  "not read; folder settings go in " SETTINGS_FILE);
    if (dir->pair)
        return visit_stated(finder, dir, item->file, false);
    const enum found_kind kind = classify_file(&dir->folder, item, &reason);
    return kind == FOUND_CASE || kind == FOUND_POSSIBLE_CASE
               ? visit_case(finder, kind, dir, item->file, item->entry)
               : visit_other(finder, kind, item->file, reason, dir->settings);
}

static struct dir_settings *settings_of(const struct finder *finder, const struct walk_dir *walk,
                                        const struct case_dir *outer)
{
    const struct listing *listing = &walk->listing;
    if (!outer || walk->linked)
        return settings_in(finder->search->base, walk->tree, listing->path, finder->diag);
    return settings_enter(outer->settings, walk->tree, listing, walk->real_path, finder->diag);
}

static bool is_an_argument(const struct case_search *search, const struct tree *tree,
                           const char *path)
{
    for (size_t i = 0; i < search->count; i++)
        if (search->arguments[i].is_folder && search->arguments[i].file.tree == tree &&
            tree_same_file(tree, search->arguments[i].file.path, path))
            return true;
    return false;
}

/* If only in/ was named, this still finds the answers in out/ that have no case. */
static bool search_answer_dirs(const struct finder *finder, const struct case_dir *dir)
{
    const struct tree *tree = dir->folder.tree;
    bool ok = true;
    for (size_t i = OWN_DIR + 1; i < dir->folder.count; i++) {
        const struct listing *listing = &dir->folder.dirs[i].listing;
        const bool is_searched = is_an_argument(finder->search, tree, listing->path);
        for (size_t j = 0; ok && !is_searched && j < listing->count; j++) {
            const struct pair *pair = &dir->folder.dirs[i].pairs[j];
            const struct span name = listing_name(listing, &listing->entries[j]);
            if (pair->is_answer || pair->is_spare_answer || entry_is_folder(&listing->entries[j]))
                continue;
            char *path = path_join(listing->path, name.data);
            ok = ignore_reason_for(name) || is_excluded(&finder->excluded, path) ||
                 visit_other(finder, FOUND_POSSIBLE_ANSWER, (struct listed_file){tree, path, false},
                             no_case, dir->settings);
            free(path);
        }
    }
    return ok;
}

static bool search_folder(struct finder *finder, struct listed_file file, struct case_dir *outer)
{
    struct case_dir dir = {0};
    struct diag why;
    finder->excluded.base = outer ? finder->excluded.base : file.path;
    enum walk_status status =
        walk_enter(&dir.walk, outer ? &outer->walk : NULL, file.tree, file.path, &why);
    struct strings users = {0};
    if (!outer || status == FOLDER_ELSEWHERE)
        users = folder_answer_users(file, &finder->parent);
    /* A linked folder is graded again if it has other answers: p2/in can link to p1/in. */
    if (status == FOLDER_ELSEWHERE && users.count > 0)
        status = walk_enter_again(&dir.walk, &why);
    const char *skip_reason = status == FOLDER_ELSEWHERE          ? why.text
                              : status == FOLDER_ENTERED && outer ? classify_folder(&dir.walk)
                                                                  : NULL;
    const bool is_entered = status == FOLDER_ENTERED && !skip_reason;
    bool ok = !is_entered || (dir.settings = settings_of(finder, &dir.walk, outer));
    if (ok && is_entered && pair_case_dir(finder, &dir, strlen(finder->excluded.base), &why)) {
        for (struct walk_entry item; ok && walk_next(&dir.walk, &item);)
            ok = search_entry(finder, &dir, &item);
        if (ok && !outer && users.count <= 1)
            ok = search_answer_dirs(finder, &dir);
    } else if (ok) {
        ok = skip_reason ? visit_other(finder, FOUND_SKIPPED, file, skip_reason, NULL)
                         : visit_other(finder, FOUND_FAULT, file, why.text, NULL);
    }
    strings_free(&users);
    close_case_dir(&dir);
    return ok;
}

/* Searches the folders that use the same folder of answers as FOLDER. They may be unreadable. */
static void search_neighbour_folders(struct finder *finder, struct listed_file folder)
{
    struct strings users = folder_answer_users(folder, &finder->parent);
    for (size_t i = 0; users.count > 1 && i < users.count; i++)
        search_folder(finder, (struct listed_file){folder.tree, users.items[i], false}, NULL);
    strings_free(&users);
}

/* Files that are named as arguments */

/* If it fails, WHY is set only if the fault is the folder's. Bad settings stop the search. */
static bool open_named_dir(struct finder *finder, struct listed_file folder, struct diag *why)
{
    struct case_dir *dir = &finder->named_dir;
    if (dir->settings && dir->walk.tree == folder.tree &&
        strcmp(dir->walk.listing.path, folder.path) == 0)
        return true;
    close_case_dir(dir);
    why->text[0] = '\0';
    bool ok = walk_enter(&dir->walk, NULL, folder.tree, folder.path, why) == FOLDER_ENTERED;
    if (!ok)
        diag_prefix(why, "cannot look for its answer in %s: ", path_or_dot(folder.path));
    ok = ok && (dir->settings = settings_of(finder, &dir->walk, NULL)) &&
         pair_case_dir(finder, dir, SIZE_MAX, why);
    if (!ok)
        close_case_dir(dir);
    if (!ok || !finder->search->neighbours)
        return ok;
    for (struct walk_entry item; walk_next(&dir->walk, &item);)
        if (dir->pair ? !entry_is_folder(item.entry)
                      : pair_in(&dir->folder.dirs[OWN_DIR], item.entry)->answer > 0)
            search_entry(finder, dir, &item);
    search_neighbour_folders(finder, folder);
    return true;
}

static bool search_named_file(struct finder *finder, struct listed_file file)
{
    struct case_dir *dir = &finder->named_dir;
    struct diag why;
    finder->excluded.base = "";
    if (is_excluded(&finder->excluded, file.path))
        return visit_other(finder, FOUND_SKIPPED, file, "it matches --exclude", NULL);
    char *folder = path_folder(file.path);
    const bool is_open =
        open_named_dir(finder, (struct listed_file){file.tree, folder, false}, &why);
    free(folder);
    if (!is_open)
        return why.text[0] && visit_other(finder, FOUND_FAULT, file, why.text, NULL);
    if (dir->pair)
        return visit_stated(finder, dir, file, true);
    const struct entry *entry = listing_find(&dir->walk.listing, span_of(path_name(file.path)));
    if (!entry)
        return visit_other(finder, FOUND_CASE, file, "", dir->settings);
    folder_pair(&dir->folder, entry, true);
    file.regular = entry->type == ENTRY_FILE;
    return visit_case(finder, FOUND_CASE, dir, file, entry);
}

bool find_cases(const struct case_search *search, struct diag *diag)
{
    struct finder finder = {search, diag, .excluded.globs = search->excluded};
    bool ok = true;
    for (; ok && finder.argument < search->count; finder.argument++) {
        const struct argument *argument = &search->arguments[finder.argument];
        if (argument->is_folder && search->neighbours)
            search_neighbour_folders(&finder, argument->file);
        ok = argument->is_folder ? search_folder(&finder, argument->file, NULL)
                                 : search_named_file(&finder, argument->file);
    }
    close_case_dir(&finder.named_dir);
    listing_free(&finder.parent.listing);
    buf_free(&finder.answer_paths);
    return ok;
}
