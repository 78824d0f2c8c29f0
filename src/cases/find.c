/*
 * The search goes through the arguments in order, and down each folder in natural order. On
 * entering a folder it applies the folder's settings and pairs its files: by the naming that the
 * user has stated if there is one, and otherwise by pair.c. Then it visits every file that is not
 * an answer, with the kind that its name suggests. grade/classify.c explains the kinds.
 *
 * A file that is an argument is visited from its folder in the same way, so it has the same answer
 * and the same settings either way.
 */
#include "cases/find.h"

#include "cases/leftovers.h"
#include "cases/pair.h"
#include "files/output.h"
#include "files/path.h"
#include "files/walk.h"
#include "tables/catalog.h"

#include <assert.h>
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
    *reason = "not named like a case";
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

    /* Each level keeps its own listing for finding siblings, so a subfolder cannot displace it. */
    struct parent_dir *parent;
    struct parent_dir as_parent;

    /* If the user has stated the naming, these are used instead of FOLDER. */
    const char *pair;
    const char *pair_path; /* this folder, whose first PAIR_BASE bytes PAIR is relative to */
    size_t pair_base;

    struct leftovers leftovers;
    bool has_leftovers; /* they are worked out when the first is met */
};

struct finder {
    const struct case_search *search;
    struct diag *diag;
    size_t argument;            /* the index of the current one */
    struct exclusions excluded; /* below the current argument */
    struct buf answer_paths;
    struct parent_dir parent; /* of an argument */
    struct set arguments;     /* the identities of those that are folders or archives */

    /* The identities of the arguments' answer files. These are found only if they are needed. */
    struct set answers;
    enum { ANSWERS_UNKNOWN, ANSWERS_BEING_FOUND, ANSWERS_KNOWN } answers_state;

    /* The folder of the last file argument, kept because a shell pattern can name thousands. */
    struct case_dir named_dir;
};

/* Identifying the arguments and their answers */

/* What tells one file from all others, in any tree. */
struct file_key {
    uint64_t numbers[3];
};

static bool key_of(struct listed_file file, struct file_key *key)
{
    struct identity identity;
    if (!tree_identify(file.tree, file.path, &identity))
        return false;
    *key = (struct file_key){{(uintptr_t)file.tree, identity.device, identity.inode}};
    return true;
}

static void add_file(struct set *files, struct listed_file file)
{
    struct file_key key;
    if (key_of(file, &key))
        set_add(files, (struct span){(const char *)&key, sizeof key}, 0, NULL);
}

static bool has_file(const struct set *files, struct listed_file file)
{
    struct file_key key;
    return key_of(file, &key) && set_find(files, (struct span){(const char *)&key, sizeof key});
}

static bool add_answers(const struct found_file *found, void *context, struct diag *diag)
{
    (void)diag;
    if (found->has_answer)
        add_file(context, found->answer);
    for (struct span rest = found->other_answers, path; span_split(&rest, '\0', &path);)
        add_file(context, (struct listed_file){found->answer.tree, path.data, false});
    return true;
}

static bool run_finder(struct finder *finder);

/* Whether FILE is the answer file of an argument, or of a case in one. */
static bool answers_an_argument(struct finder *finder, struct listed_file file)
{
    if (finder->answers_state == ANSWERS_BEING_FOUND)
        return true;
    if (finder->answers_state == ANSWERS_UNKNOWN) {
        /* An excluded case takes its answer with it, so nothing is excluded here. */
        const struct case_search *outer = finder->search;
        const struct case_search search = {outer->arguments, outer->count, outer->base,
                                           .visit = add_answers, .context = &finder->answers};
        /* A failure can be ignored, because the real search will stop at the same place. */
        struct diag ignored;
        run_finder(&(struct finder){&search, &ignored, .answers_state = ANSWERS_BEING_FOUND});
        finder->answers_state = ANSWERS_KNOWN;
    }
    return has_file(&finder->answers, file);
}

/* Visiting a file */

static bool visit(struct finder *finder, struct found_file found)
{
    /* What looks like an answer with no case can be one that a case reaches through a link. */
    const bool seems_lone = found.kind == FOUND_LONE_ANSWER || found.is_placed_like_answer;
    if (seems_lone && answers_an_argument(finder, found.file))
        return true;
    if (!found.answer.path)
        found.answer = (struct listed_file){found.file.tree, "", false};
    found.reason = found.reason ? found.reason : "";
    found.settings = found.settings ? found.settings : finder->search->base;
    found.argument = finder->argument;
    return finder->search->visit(&found, finder->search->context, finder->diag);
}

static bool visit_other(struct finder *finder, enum found_kind kind, struct listed_file file,
                        const char *reason, struct dir_settings *settings)
{
    return visit(finder,
                 (struct found_file){kind, .file = file, .reason = reason, .settings = settings});
}

/* Files that may be answers with no case */

/* Replaces OTHER with the path of the file that the stated naming pairs with NAME. */
static enum pair_role stated_role(const struct case_dir *dir, const char *name, struct buf *other)
{
    char *path = path_join(dir->pair_path, name);
    buf_clear(other);
    const enum pair_role role = pair_pattern_match(dir->pair, path, dir->pair_base, other);
    free(path);
    return role;
}

static bool has_answer(const struct case_dir *dir, const struct entry *entry, struct buf *scratch)
{
    if (!dir->pair)
        return pair_in(&dir->folder.dirs[OWN_DIR], entry)->answer > 0;
    const char *const name = listing_name(&dir->walk.listing, entry).data;
    return stated_role(dir, name, scratch) == PAIR_CASE && tree_has(dir->walk.tree, scratch->data);
}

static void find_leftovers(const struct finder *finder, struct case_dir *dir)
{
    const struct listing *listing = &dir->walk.listing;
    struct buf scratch = {0};
    for (size_t i = 0; i < listing->count; i++) {
        const struct entry *entry = &listing->entries[i];
        const struct span name = listing_name(listing, entry);
        if (entry_is_folder(entry))
            continue;
        char *path = path_join(listing->path, name.data);
        if (has_answer(dir, entry, &scratch) || is_excluded(&finder->excluded, path))
            leftovers_add_answered(&dir->leftovers, name);
        else if (name_may_be_a_case(name))
            leftovers_add_unanswered(&dir->leftovers, name);
        free(path);
    }
    buf_free(&scratch);
}

static struct leftovers *leftovers_of(const struct finder *finder, struct case_dir *dir)
{
    if (!dir->has_leftovers)
        find_leftovers(finder, dir);
    dir->has_leftovers = true;
    return &dir->leftovers;
}

/* Whether NAME, which pairs with nothing, is where somebody would put an answer. */
static bool is_placed_like_answer(const struct finder *finder, struct case_dir *dir,
                                  struct span name)
{
    if (name_has_word(name, FILE_NAME, ANSWER_SIDE))
        return true;
    const struct span folder = span_of(path_name(dir->walk.real_path));
    if (name_is_test_data(name) && name_has_word(folder, FOLDER_NAME, ANSWER_SIDE))
        return true;
    return leftover_has_unanswered_case(leftovers_of(finder, dir), name, name_may_be_a_case(name));
}

static bool visit_possible_answer(struct finder *finder, const struct case_dir *dir,
                                  struct listed_file file, const char *reason, bool is_placed)
{
    return visit(finder, (struct found_file){FOUND_POSSIBLE_ANSWER, .file = file, .reason = reason,
                                             .is_placed_like_answer = is_placed,
                                             .settings = dir->settings});
}

/* For a file that matches neither side of the stated naming. */
static bool visit_unmatched(struct finder *finder, struct case_dir *dir, struct listed_file file)
{
    static const char reason[] = "it does not match the --pair pattern";
    const struct span name = span_of(path_name(file.path));
    /* With 1.ans and 1.out beside 1.in, stating the naming is how the user chooses one. */
    if (leftover_has_answered_case(leftovers_of(finder, dir), name))
        return visit_other(finder, FOUND_SKIPPED, file, reason, dir->settings);
    if (name_is_like_an_answer(name))
        return visit_other(finder, FOUND_LONE_ANSWER, file, reason, dir->settings);
    return visit_possible_answer(finder, dir, file, reason,
                                 is_placed_like_answer(finder, dir, name));
}

/* Cases */

static bool visit_case(struct finder *finder, enum found_kind kind, struct case_dir *dir,
                       struct listed_file file, const struct entry *entry)
{
    struct buf *paths = &finder->answer_paths;
    struct found_file found = {kind, has_answer(dir, entry, paths), .file = file,
                               .answer.tree = file.tree, .settings = dir->settings};
    if (kind == FOUND_POSSIBLE_CASE && !found.has_answer)
        found.is_placed_like_answer =
            is_placed_like_answer(finder, dir, span_of(path_name(file.path)));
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
static bool visit_stated(struct finder *finder, struct case_dir *dir, struct listed_file file,
                         bool named)
{
    struct buf *other = &finder->answer_paths;
    const char *const name = path_name(file.path);
    const enum pair_role role = stated_role(dir, name, other);
    const bool has_other = role != PAIR_NEITHER && tree_has(file.tree, other->data);
    if (!named && (name_is_readme(span_of(name)) || catalog_is_yaml(name)))
        return visit_other(finder, FOUND_SKIPPED, file, "not a case", dir->settings);
    if (!named && role == PAIR_NEITHER)
        return visit_unmatched(finder, dir, file);
    if (!named && role == PAIR_ANSWER)
        return has_other || visit_possible_answer(finder, dir, file, no_case, true);
    struct found_file found = {FOUND_CASE, .file = file, .settings = dir->settings};
    found.has_answer =
        role == PAIR_CASE && has_other && !is_excluded(&finder->excluded, other->data);
    if (found.has_answer || (role == PAIR_CASE && !has_other && finder->search->names_answers))
        found.answer = (struct listed_file){file.tree, other->data, false};
    return visit(finder, found);
}

/* Opening a folder */

/* Finds the pairs of DIR, which has its listing and its settings. BASE is for --pair. */
static bool pair_case_dir(struct finder *finder, struct case_dir *dir, size_t base,
                          struct diag *why)
{
    dir->folder = (struct paired_dir){dir->walk.tree, finder->excluded, .parent = dir->parent};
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
    listing_free(&dir->as_parent.listing);
    leftovers_free(&dir->leftovers);
    settings_release(dir->settings);
    walk_leave(&dir->walk);
    *dir = (struct case_dir){0};
}

/* Walking the folders */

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
    if (archive_has_name(item->name) && !has_answer(dir, item->entry, &finder->answer_paths))
        return has_file(&finder->arguments, item->file) ||
               visit_other(finder, FOUND_ARCHIVE, item->file,
                           "an archive is graded only if it is given as an argument",
                           dir->settings);
    if (dir->pair)
        return visit_stated(finder, dir, item->file, false);
    const enum found_kind kind = classify_file(&dir->folder, item, &reason);
    if (kind == FOUND_POSSIBLE_ANSWER)
        return visit_possible_answer(finder, dir, item->file, reason,
                                     is_placed_like_answer(finder, dir, item->name));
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

/* If only in/ was named, this still finds the answers in out/ that have no case. */
static bool search_answer_dirs(struct finder *finder, const struct case_dir *dir)
{
    const struct tree *tree = dir->folder.tree;
    bool ok = true;
    for (size_t i = OWN_DIR + 1; i < dir->folder.count; i++) {
        const struct listing *listing = &dir->folder.dirs[i].listing;
        const bool is_searched =
            has_file(&finder->arguments, (struct listed_file){tree, listing->path, false});
        for (size_t j = 0; ok && !is_searched && j < listing->count; j++) {
            const struct pair *pair = &dir->folder.dirs[i].pairs[j];
            const struct span name = listing_name(listing, &listing->entries[j]);
            if (pair->is_answer || pair->is_spare_answer || entry_is_folder(&listing->entries[j]))
                continue;
            char *path = path_join(listing->path, name.data);
            ok = ignore_reason_for(name) || is_excluded(&finder->excluded, path) ||
                 visit_possible_answer(finder, dir, (struct listed_file){tree, path, false},
                                       no_case, true);
            free(path);
        }
    }
    return ok;
}

/* Returns how many folders of cases use the answer folders beside FOLDER. */
static size_t count_answer_users(struct listed_file folder, struct parent_dir *parent)
{
    struct strings users = folder_answer_users(folder, parent);
    const size_t count = users.count;
    strings_free(&users);
    return count;
}

/* Visits what is in DIR, which has just been entered as FILE. */
static bool search_entered(struct finder *finder, struct case_dir *dir, struct listed_file file,
                           const struct case_dir *outer)
{
    const char *skip_reason = outer ? classify_folder(&dir->walk) : NULL;
    if (skip_reason)
        return visit_other(finder, FOUND_SKIPPED, file, skip_reason, NULL);
    dir->settings = settings_of(finder, &dir->walk, outer);
    if (!dir->settings)
        return false;
    struct diag why;
    if (!pair_case_dir(finder, dir, strlen(finder->excluded.base), &why))
        return visit_other(finder, FOUND_FAULT, file, why.text, NULL);
    for (struct walk_entry item; walk_next(&dir->walk, &item);)
        if (!search_entry(finder, dir, &item))
            return false;
    if (outer || count_answer_users(file, dir->parent) > 1)
        return true;
    return search_answer_dirs(finder, dir);
}

static bool search_folder(struct finder *finder, struct listed_file file, struct case_dir *outer)
{
    if (!outer)
        finder->excluded.base = file.path;
    struct case_dir dir = {.parent = outer ? &outer->as_parent : &finder->parent};
    struct diag why;
    enum walk_status status =
        walk_enter(&dir.walk, outer ? &outer->walk : NULL, file.tree, file.path, &why);
    /* A linked folder is graded again if it has other answers: p2/in can link to p1/in. */
    if (status == FOLDER_ELSEWHERE && count_answer_users(file, dir.parent) > 0)
        status = walk_enter_again(&dir.walk, &why);
    bool ok;
    if (status == FOLDER_ENTERED)
        ok = search_entered(finder, &dir, file, outer);
    else if (status == FOLDER_ELSEWHERE)
        ok = visit_other(finder, FOUND_SKIPPED, file, why.text, NULL);
    else
        ok = visit_other(finder, FOUND_FAULT, file, why.text, NULL);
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

/* Visits the cases in DIR, and in the folders that share its answers. */
static void search_neighbours(struct finder *finder, struct case_dir *dir,
                              struct listed_file folder)
{
    for (struct walk_entry item; walk_next(&dir->walk, &item);) {
        if (entry_is_folder(item.entry))
            continue;
        if (dir->pair || has_answer(dir, item.entry, &finder->answer_paths))
            search_entry(finder, dir, &item);
    }
    search_neighbour_folders(finder, folder);
}

static bool enter_named_dir(struct finder *finder, struct listed_file folder, struct diag *why)
{
    struct case_dir *dir = &finder->named_dir;
    if (walk_enter(&dir->walk, NULL, folder.tree, folder.path, why) != FOLDER_ENTERED) {
        diag_prefix(why, "cannot look for its answer in %s: ", path_or_dot(folder.path));
        return false;
    }
    dir->parent = &finder->parent;
    dir->settings = settings_of(finder, &dir->walk, NULL);
    return dir->settings && pair_case_dir(finder, dir, SIZE_MAX, why);
}

/* If it fails, WHY is set only if the fault is the folder's. Bad settings stop the search. */
static bool open_named_dir(struct finder *finder, struct listed_file folder, struct diag *why)
{
    struct case_dir *dir = &finder->named_dir;
    if (dir->settings && dir->walk.tree == folder.tree &&
        strcmp(dir->walk.listing.path, folder.path) == 0)
        return true;
    close_case_dir(dir);
    why->text[0] = '\0';
    if (!enter_named_dir(finder, folder, why)) {
        close_case_dir(dir);
        return false;
    }
    if (finder->search->neighbours)
        search_neighbours(finder, dir, folder);
    return true;
}

/* Whether the file NAME in the open folder is named as the answer of some case. */
static bool is_an_answer(struct finder *finder, const struct case_dir *dir, const char *name)
{
    if (dir->pair)
        return stated_role(dir, name, &finder->answer_paths) == PAIR_ANSWER;
    const struct entry *entry = listing_find(&dir->walk.listing, span_of(name));
    assert(dir->folder.dirs);
    const struct pair *pair = entry ? pair_in(&dir->folder.dirs[OWN_DIR], entry) : NULL;
    return pair && (pair->is_answer || pair->is_spare_answer);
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
    /* A shell pattern for all of a folder names the files that are not cases too. */
    const char *const name = path_name(file.path);
    if (strcmp(name, SETTINGS_FILE) == 0 || strcmp(name, LOCK_FILE) == 0)
        return true;
    if (catalog_is_yaml(name))
        return visit_other(finder, FOUND_SKIPPED, file, "not a case", dir->settings);
    if (is_an_answer(finder, dir, name) && answers_an_argument(finder, file))
        return true;
    if (dir->pair)
        return visit_stated(finder, dir, file, true);
    const struct entry *entry = listing_find(&dir->walk.listing, span_of(name));
    if (!entry)
        return visit_other(finder, FOUND_CASE, file, "", dir->settings);
    folder_pair(&dir->folder, entry, true);
    file.regular = entry->type == ENTRY_FILE;
    return visit_case(finder, FOUND_CASE, dir, file, entry);
}

static bool run_finder(struct finder *finder)
{
    const struct case_search *search = finder->search;
    for (size_t i = 0; i < search->count; i++) {
        const struct argument *argument = &search->arguments[i];
        if (argument->is_folder)
            add_file(&finder->arguments, argument->file);
        if (argument->archive && strcmp(argument->file.path, argument->archive->top) == 0)
            add_file(&finder->arguments, disk_file(argument->archive->top));
    }
    bool ok = true;
    for (; ok && finder->argument < search->count; finder->argument++) {
        const struct argument *argument = &search->arguments[finder->argument];
        if (argument->is_folder && search->neighbours)
            search_neighbour_folders(finder, argument->file);
        ok = argument->is_folder ? search_folder(finder, argument->file, NULL)
                                 : search_named_file(finder, argument->file);
    }
    close_case_dir(&finder->named_dir);
    listing_free(&finder->parent.listing);
    buf_free(&finder->answer_paths);
    set_free(&finder->arguments);
    set_free(&finder->answers);
    return ok;
}

bool find_cases(const struct case_search *search, struct diag *diag)
{
    return run_finder(
        &(struct finder){search, diag, .excluded = {search->excluded, .matched = search->matched}});
}
