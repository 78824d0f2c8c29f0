#include "cases/find.h"

#include "cases/pair.h"
#include "files/output.h"
#include "files/path.h"
#include "tables/catalog.h"

#include <stdlib.h>

/* Folders of deliberately invalid data in a judge's package, and the file that marks a package. */
static const struct {
    const char *folder;
    const char *marker;
} invalid_data_folders[] = {
    {"/data/invalid_input", "problem.yaml"},  {"/data/invalid_inputs", "problem.yaml"},
    {"/data/invalid_answer", "problem.yaml"}, {"/data/invalid_answers", "problem.yaml"},
    {"/data/invalid_output", "problem.yaml"}, {"/data/invalid_outputs", "problem.yaml"},
    {"/data/valid_output", "problem.yaml"},   {"/data/valid_outputs", "problem.yaml"},
    {"/files/tests", "problem.xml"},
};

/* Classifies a file by its name and its folder. Sets REASON if the file could be skipped. */
static enum found_kind classify_file(const struct paired_dir *folder, const struct walk_entry *item,
                                     const char **reason)
{
    const struct pair *pair = folder_pair(folder, item->entry);
    if (item->ignore_reason) {
        *reason = item->ignore_reason;
        return FOUND_SKIPPED;
    }
    if (pair->answer)
        return pair->doubtful ? FOUND_POSSIBLE_CASE : FOUND_CASE;
    if (span_ends_with_nocase(item->name, ".in") && !folder->holds_answers)
        return FOUND_CASE;
    *reason = "another answer file of its case comes first";
    if (pair->is_spare_answer)
        return FOUND_SKIPPED;
    const bool may_be_a_case = name_may_be_a_case(item->name);
    if (name_is_like_an_answer(item->name) || (folder->holds_answers && may_be_a_case))
        return FOUND_LONE_ANSWER;
    *reason = "not a regular file";
    if (item->entry->type == ENTRY_SPECIAL)
        return FOUND_SKIPPED;
    *reason = archive_has_name(item->name) ? "an archive is graded only if it is named"
                                           : "not named like a case";
    return may_be_a_case ? FOUND_POSSIBLE_CASE : FOUND_POSSIBLE_ANSWER;
}

/* Returns why the folder that was just entered should be skipped, or NULL. */
static const char *classify_folder(const struct walk_dir *walk)
{
    const struct span path = span_of(walk->real_path);
    bool in_package = false;
    for (size_t i = 0; i < COUNT_OF(invalid_data_folders) && !in_package; i++) {
        if (!span_ends_with_nocase(path, invalid_data_folders[i].folder))
            continue;
        char *marker =
            xasprintf("%.*s/%s", (int)(path.len - strlen(invalid_data_folders[i].folder)),
                      path.data, invalid_data_folders[i].marker);
        in_package = tree_has(walk->tree, marker);
        free(marker);
    }
    if (in_package)
        return "in this package it holds data for testing the validators, not cases";
    return listing_find_exact(&walk->listing, span_of("CACHEDIR.TAG")) ? "a cache" : NULL;
}

/* A folder whose files are being visited. */
struct case_dir {
    struct paired_dir folder;
    struct dir_settings *settings;
    struct parent_dir as_parent;
};

struct finder {
    const struct case_search *search;
    struct diag *diag;
    size_t argument; /* the index of the current one */
    struct buf answer_path;
    struct parent_dir parent; /* the folder above the current argument */

    /* The folder of the last file argument, kept because a shell pattern can name thousands. */
    struct listing named_listing;
    struct case_dir named_dir;
};

static void case_dir_close(struct case_dir *dir)
{
    folder_close(&dir->folder);
    settings_release(dir->settings);
    dir->settings = NULL;
    parent_dir_free(&dir->as_parent);
}

static bool visit_other(const struct finder *finder, enum found_kind kind, struct listed_file file,
                        const char *reason, struct dir_settings *settings)
{
    const struct found_file found = {.kind = kind,
                                     .file = file,
                                     .answer = {file.tree, "", false},
                                     .reason = reason,
                                     .settings = settings,
                                     .argument = finder->argument};
    return finder->search->visit(&found, finder->search->context, finder->diag);
}

static bool visit_case(struct finder *finder, enum found_kind kind, const struct case_dir *dir,
                       const struct walk_entry *item)
{
    const struct paired_dir *folder = &dir->folder;
    struct found_file found = {.kind = kind,
                               .has_answer = folder_pair(folder, item->entry)->answer > 0,

                               .file = item->file,
                               .reason = "",
                               .settings = dir->settings,
                               .argument = finder->argument};
    buf_clear(&finder->answer_path);
    if (!found.has_answer && finder->search->names_answers)
        folder_name_new_answer(folder, item->name, &finder->answer_path);
    found.answer = found.has_answer ? folder_answer(folder, item->entry, &finder->answer_path)
                                    : (struct listed_file){folder->tree,
                                                           buf_string(&finder->answer_path), false};
    return finder->search->visit(&found, finder->search->context, finder->diag);
}

static bool search_file(struct finder *finder, const struct case_dir *dir,
                        const struct walk_entry *item)
{
    if (span_starts_with_nocase(item->name, "ninegrid.y") && !item->ignore_reason)
        sink_warn(finder->search->sink, item->file.path,
                  "not read; folder settings go in " SETTINGS_FILE);
    const char *reason = "";
    const enum found_kind kind = classify_file(&dir->folder, item, &reason);
    return kind == FOUND_CASE || kind == FOUND_POSSIBLE_CASE
               ? visit_case(finder, kind, dir, item)
               : visit_other(finder, kind, item->file, reason, dir->settings);
}

static bool search_folder(struct finder *finder, struct listed_file file, struct walk_dir *outer,
                          struct case_dir *outer_dir);

static bool needs_a_visit(const struct entry *entry, const void *folder)
{
    const struct pair *pair = folder_pair(folder, entry);
    return !pair->is_answer || entry_is_folder(entry);
}

static bool search_entries(struct finder *finder, struct walk_dir *walk, struct case_dir *dir)
{
    walk->wanted = needs_a_visit;
    walk->context = &dir->folder;
    bool ok = true;
    for (struct walk_entry item; ok && walk_next(walk, &item);) {
        if (strcmp(item.name.data, SETTINGS_FILE) == 0 ||
            span_starts_with_nocase(item.name, OUTFILE_TEMP_PREFIX))
            continue;
        ok = entry_is_folder(item.entry) && !item.ignore_reason
                 ? search_folder(finder, item.file, walk, dir)
                 : search_file(finder, dir, &item);
    }
    return ok;
}

static struct dir_settings *settings_of(const struct finder *finder, const struct walk_dir *walk,
                                        const struct case_dir *outer)
{
    const struct listing *listing = &walk->listing;
    if (!outer || walk->linked)
        return settings_in(finder->search->base, walk->tree, listing->path, finder->diag);
    return listing_find(listing, span_of(SETTINGS_FILE))
               ? settings_enter(outer->settings, walk->tree, listing->path, finder->diag)
               : settings_share(outer->settings);
}

/*
 * A linked folder is graded again if it has other answers: p2/in can link to p1/in, beside p2/out.
 */
static bool has_answers_beside_it(struct listed_file folder, struct parent_dir *parent)
{
    struct siblings siblings;
    struct diag ignored;
    siblings_find(&siblings, parent, folder.tree, folder.path, ANSWER_SIDE, &ignored);
    const bool found = siblings.count > 0;
    siblings_free(&siblings);
    return found;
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

static bool is_unpaired(const struct entry *entry, const void *context)
{
    const struct answer_dir *answers = context;
    const struct pair *pair = pair_in(answers, entry);
    return !pair->is_answer && !pair->is_spare_answer && !entry_is_folder(entry) &&
           !ignore_reason_for(listing_name(answers->listing, entry));
}

static bool visit_unpaired(const struct finder *finder, const struct case_dir *dir,
                           const struct answer_dir *answers)
{
    const struct listing *listing = answers->listing;
    size_t count = 0;
    uint32_t *order = listing_sort(listing, is_unpaired, answers, &count);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        char *path =
            path_join(listing->path, listing_name(listing, &listing->entries[order[i]]).data);
        ok = visit_other(finder, FOUND_POSSIBLE_ANSWER,
                         (struct listed_file){dir->folder.tree, path, false},
                         "no case has it for its answer", dir->settings);
        free(path);
    }
    free(order);
    return ok;
}

/* If only in/ was named, this still finds the answers in out/ that have no case. */
static bool search_answer_dirs(const struct finder *finder, const struct case_dir *dir)
{
    const struct paired_dir *folder = &dir->folder;
    bool ok = true;
    for (size_t i = OWN_DIR + 1; ok && !folder->shares_a_folder && i < folder->pairing.count; i++) {
        const struct answer_dir *answers = &folder->pairing.dirs[i];
        ok = is_an_argument(finder->search, folder->tree, answers->listing->path) ||
             visit_unpaired(finder, dir, answers);
    }
    return ok;
}

static bool search_folder(struct finder *finder, struct listed_file file, struct walk_dir *outer,
                          struct case_dir *outer_dir)
{
    struct parent_dir *parent = outer ? &outer_dir->as_parent : &finder->parent;
    struct dir_settings *base = finder->search->base;
    struct walk_dir walk;
    struct case_dir dir = {0};
    struct diag why;
    enum walk_status status = walk_enter(&walk, outer, file.tree, file.path, &why);
    if (status == FOLDER_ELSEWHERE && has_answers_beside_it(file, parent))
        status = walk_enter_again(&walk, &why);
    const char *skip_reason = status == FOLDER_ELSEWHERE          ? why.text
                              : status == FOLDER_ENTERED && outer ? classify_folder(&walk)
                                                                  : NULL;
    bool ok = false;
    if (skip_reason)
        ok = visit_other(finder, FOUND_SKIPPED, file, skip_reason, base);
    else if (status == FOLDER_FAULTY ||
             !folder_open(&dir.folder, file.tree, &walk.listing, parent, &why))
        ok = visit_other(finder, FOUND_FAULT, file, why.text, base);
    else if ((dir.settings = settings_of(finder, &walk, outer_dir)))
        ok = search_entries(finder, &walk, &dir) && (outer || search_answer_dirs(finder, &dir));
    case_dir_close(&dir);
    walk_leave(&walk);
    return ok;
}

static void close_named_dir(struct finder *finder)
{
    case_dir_close(&finder->named_dir);
    listing_free(&finder->named_listing);
}

static bool is_in_named_dir(const struct finder *finder, struct listed_file file)
{
    return finder->named_dir.settings && finder->named_dir.folder.tree == file.tree &&
           span_equal(span_between(file.path, path_name(file.path)),
                      span_of(finder->named_listing.path));
}

static bool open_named_dir(struct finder *finder, struct listed_file file, struct diag *why)
{
    close_named_dir(finder);
    char *path = path_folder(file.path);
    const bool listed = tree_list(file.tree, path, &finder->named_listing, why);
    if (!listed)
        diag_prefix(why, "cannot look for its answer in %s: ", path_or_dot(path));
    free(path);
    return listed && folder_open(&finder->named_dir.folder, file.tree, &finder->named_listing,
                                 &finder->parent, why);
}

static bool visit_neighbours(struct finder *finder)
{
    const struct listing *listing = &finder->named_listing;
    bool ok = true;
    for (size_t i = 0; ok && i < listing->count; i++) {
        const struct entry *entry = &listing->entries[i];
        const struct span name = listing_name(listing, entry);
        char *path = path_join(listing->path, name.data);
        const struct walk_entry item = {
            entry, name, {finder->named_dir.folder.tree, path, false}, NULL};
        if (folder_pair(&finder->named_dir.folder, entry)->answer)
            ok = visit_case(finder, FOUND_CASE, &finder->named_dir, &item);
        free(path);
    }
    return ok;
}

static bool search_named_file(struct finder *finder, struct listed_file file)
{
    const struct case_search *search = finder->search;
    const struct listing *listing = &finder->named_listing;
    struct case_dir *named_dir = &finder->named_dir;
    if (!is_in_named_dir(finder, file)) {
        struct diag why;
        if (!open_named_dir(finder, file, &why))
            return visit_other(finder, FOUND_FAULT, file, why.text, search->base);
        named_dir->settings = settings_in(search->base, file.tree, listing->path, finder->diag);
        if (!named_dir->settings || (search->neighbours && !visit_neighbours(finder)))
            return false;
    }
    const struct entry *entry = listing_find(listing, span_of(path_name(file.path)));
    if (!entry)
        return visit_other(finder, FOUND_CASE, file, "", named_dir->settings);
    pairing_pair(&named_dir->folder.pairing, entry);
    file.regular = entry->type == ENTRY_FILE;
    return visit_case(finder, FOUND_CASE, named_dir,
                      &(struct walk_entry){entry, listing_name(listing, entry), file, NULL});
}

bool find_cases(const struct case_search *search, struct diag *diag)
{
    struct finder finder = {.search = search, .diag = diag};
    bool ok = true;
    for (size_t i = 0; ok && i < search->count; i++) {
        const struct argument *argument = &search->arguments[i];
        finder.argument = i;
        ok = argument->is_folder ? search_folder(&finder, argument->file, NULL, NULL)
                                 : search_named_file(&finder, argument->file);
    }
    close_named_dir(&finder);
    parent_dir_free(&finder.parent);
    buf_free(&finder.answer_path);
    return ok;
}
