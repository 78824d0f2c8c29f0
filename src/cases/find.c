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
        return "it holds test data for the package's validators, not cases";
    return listing_find_exact(&walk->listing, span_of("CACHEDIR.TAG")) ? "a cache" : NULL;
}

/* A folder whose files are being visited. */
struct case_dir {
    struct paired_dir folder;
    struct dir_settings *settings;
    struct parent_dir as_parent;

    /* If the user has stated the naming: the pattern, and this folder's path split at its base. */
    const char *pair;
    char *pair_base;
    char *below_base;
};

struct finder {
    const struct case_search *search;
    struct diag *diag;
    size_t argument;            /* the index of the current one */
    struct exclusions excluded; /* below the current argument */
    struct buf answer_path;
    struct buf other_answers;
    struct parent_dir parent; /* the folder above the current argument */

    /* The folder of the last file argument, kept because a shell pattern can name thousands. */
    struct listing named_listing;
    struct case_dir named_dir;
};

static void case_dir_close(struct case_dir *dir)
{
    folder_close(&dir->folder);
    settings_release(dir->settings);
    listing_free(&dir->as_parent.listing);
    free(dir->pair_base);
    free(dir->below_base);
    *dir = (struct case_dir){0};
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

static struct found_file case_found(const struct finder *finder, enum found_kind kind,
                                    const struct case_dir *dir, struct listed_file file)
{
    return (struct found_file){kind,
                               .file = file,
                               .answer = {file.tree, buf_string(&finder->answer_path), false},
                               .other_answers = buf_span(&finder->other_answers),
                               .reason = "",
                               .settings = dir->settings,
                               .argument = finder->argument};
}

static bool visit_case(struct finder *finder, enum found_kind kind, struct case_dir *dir,
                       const struct walk_entry *item)
{
    struct paired_dir *folder = &dir->folder;
    const bool has_answer = folder_pair(folder, item->entry)->answer > 0;
    buf_clear(&finder->answer_path);
    buf_clear(&finder->other_answers);
    if (!has_answer && finder->search->names_answers)
        folder_name_new_answer(folder, item->entry, &finder->answer_path);
    folder_add_spare_answers(folder, item->entry, &finder->other_answers);
    struct found_file found = case_found(finder, kind, dir, item->file);
    found.has_answer = has_answer;
    if (has_answer)
        found.answer = folder_answer(folder, item->entry, &finder->answer_path);
    return finder->search->visit(&found, finder->search->context, finder->diag);
}

/* Naming that the user has stated */

/* Finds the pattern that applies in the folder at PATH. That of --pair is relative to ARGUMENT. */
static void find_stated_pair(struct case_dir *dir, const struct tree *tree, const char *path,
                             const char *argument)
{
    const struct dir_settings *from = dir->settings->pair_from;
    dir->pair = dir->settings->options->pair;
    if (dir->pair) {
        dir->pair_base = xstrdup(argument);
        dir->below_base = xstrdup(path + strlen(argument) + strspn(path + strlen(argument), "/"));
    }
    if (dir->pair || !from)
        return;
    struct diag ignored;
    char *settings_folder = path_folder(from->file);
    char *real_base = tree_real_path(tree, settings_folder, &ignored);
    char *real = tree_real_path(tree, path, &ignored);
    const char *below =
        real_base && real && path_is_within(real, real_base) ? real + strlen(real_base) : "";
    dir->pair = from->pair;
    dir->below_base = xstrdup(below + strspn(below, "/"));
    /* The base is shown as the user would write it if possible, and otherwise as it really is. */
    const struct span given = span_trim_end(span_of(path), "/");
    char *base = span_ends_with(given, dir->below_base)
                     ? xstrndup(path, given.len - strlen(dir->below_base))
                     : NULL;
    const bool is_shown =
        base && (!*dir->below_base || tree_same_file(tree, path_or_dot(base), real_base));
    dir->pair_base = xstrdup(is_shown ? base : real_base);
    free(base);
    free(real);
    free(real_base);
    free(settings_folder);
}

/* A NAMED file is a case even if it does not match the pattern. */
static bool visit_stated(struct finder *finder, const struct case_dir *dir, struct listed_file file,
                         bool named)
{
    char *below = path_join(dir->below_base, path_name(file.path));
    struct buf other = {0};
    const enum pair_role role = pair_pattern_match(dir->pair, below, &other);
    buf_clear(&finder->other_answers);
    buf_clear(&finder->answer_path);
    if (role != PAIR_NEITHER) {
        buf_add_string(&finder->answer_path, dir->pair_base);
        path_push(&finder->answer_path, other.data);
    }
    buf_free(&other);
    free(below);
    const bool has_other = role != PAIR_NEITHER && tree_has(file.tree, finder->answer_path.data);
    if (!named && (role == PAIR_NEITHER || name_is_readme(span_of(path_name(file.path))) ||
                   catalog_is_yaml(file.path)))
        return visit_other(finder, FOUND_SKIPPED, file, "it does not match the --pair pattern",
                           dir->settings);
    if (!named && role == PAIR_ANSWER)
        return has_other || visit_other(finder, FOUND_POSSIBLE_ANSWER, file,
                                        "it is not the answer file of any case", dir->settings);
    const bool has_answer =
        role == PAIR_CASE && has_other &&
        !(finder->search->excluded && is_excluded(&finder->excluded, finder->answer_path.data));
    if (!has_answer && (has_other || role != PAIR_CASE || !finder->search->names_answers))
        buf_clear(&finder->answer_path);
    struct found_file found = case_found(finder, FOUND_CASE, dir, file);
    found.has_answer = has_answer;
    return finder->search->visit(&found, finder->search->context, finder->diag);
}

/* Folders */

/* Finds the pairs of the folder in LISTING, whose settings are set. */
static bool open_case_dir(struct finder *finder, struct case_dir *dir, const struct tree *tree,
                          const struct listing *listing, struct parent_dir *parent,
                          const char *argument, struct diag *why)
{
    dir->folder =
        (struct paired_dir){tree, .excluded = finder->search->excluded ? &finder->excluded : NULL};
    find_stated_pair(dir, tree, listing->path, argument);
    return dir->pair || folder_open(&dir->folder, listing, parent, why);
}

static bool search_file(struct finder *finder, struct case_dir *dir, const struct walk_entry *item)
{
    if (span_starts_with_nocase(item->name, "ninegrid.y") && !item->ignore_reason)
        sink_warn(finder->search->sink, item->file.path,
                  "not read; folder settings go in " SETTINGS_FILE);
    if (dir->pair)
        return item->ignore_reason ? visit_other(finder, FOUND_SKIPPED, item->file,
                                                 item->ignore_reason, dir->settings)
                                   : visit_stated(finder, dir, item->file, false);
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
    walk->wanted = dir->pair ? NULL : needs_a_visit;
    walk->context = &dir->folder;
    bool ok = true;
    for (struct walk_entry item; ok && walk_next(walk, &item);) {
        if (strcmp(item.name.data, SETTINGS_FILE) == 0 ||
            span_starts_with_nocase(item.name, OUTFILE_TEMP_PREFIX))
            continue;
        if (finder->search->excluded && is_excluded(&finder->excluded, item.file.path))
            ok = visit_other(finder, FOUND_SKIPPED, item.file, "it matches --exclude",
                             dir->settings);
        else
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
    siblings_find(&siblings, parent, folder, ANSWER_SIDE, &ignored);
    const bool found = siblings.paths.count > 0;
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
        ok = (finder->search->excluded && is_excluded(&finder->excluded, path)) ||
             visit_other(finder, FOUND_POSSIBLE_ANSWER,
                         (struct listed_file){dir->folder.tree, path, false},
                         "it is not the answer file of any case", dir->settings);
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
    for (size_t i = OWN_DIR + 1; ok && !folder->shares_a_folder && i < folder->count; i++) {
        const struct answer_dir *answers = &folder->dirs[i];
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
    else if (status != FOLDER_FAULTY && !(dir.settings = settings_of(finder, &walk, outer_dir)))
        ok = false;
    else if (status == FOLDER_FAULTY || !open_case_dir(finder, &dir, file.tree, &walk.listing,
                                                       parent, finder->excluded.base, &why))
        ok = visit_other(finder, FOUND_FAULT, file, why.text, base);
    else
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

/*
 * Returns a new string: FOLDER without as many of its last names as the case pattern of PAIR has.
 */
static char *base_of_named_file(const char *folder, const char *pair)
{
    char *base = xstrdup(folder);
    for (const char *c = pair ? pair : "="; *c != '=' && *base; c++) {
        if (*c == '/' && (c != pair + 1 || *pair != '.')) {
            base[strlen(base) - 1] = '\0';
            base[path_name(base) - base] = '\0';
        }
    }
    return base;
}

/*
 * If it fails, WHY is set only if the fault is the folder's. A bad settings file stops the search.
 */
static bool open_named_dir(struct finder *finder, struct listed_file file, struct diag *why)
{
    struct case_dir *dir = &finder->named_dir;
    close_named_dir(finder);
    char *path = path_folder(file.path);
    char *base = base_of_named_file(path, finder->search->base->options->pair);
    why->text[0] = '\0';
    bool ok = tree_list(file.tree, path, &finder->named_listing, why);
    if (!ok)
        diag_prefix(why, "cannot look for its answer in %s: ", path_or_dot(path));
    ok = ok && (dir->settings = settings_in(finder->search->base, file.tree, path, finder->diag)) &&
         open_case_dir(finder, dir, file.tree, &finder->named_listing, &finder->parent, base, why);
    if (!ok)
        close_named_dir(finder);
    free(base);
    free(path);
    return ok;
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
    struct diag why;
    if (search->excluded && is_excluded(&finder->excluded, file.path))
        return visit_other(finder, FOUND_SKIPPED, file, "it matches --exclude", search->base);
    if (!is_in_named_dir(finder, file)) {
        if (!open_named_dir(finder, file, &why))
            return why.text[0] && visit_other(finder, FOUND_FAULT, file, why.text, search->base);
        if (search->neighbours && !named_dir->pair && !visit_neighbours(finder))
            return false;
    }
    if (named_dir->pair)
        return visit_stated(finder, named_dir, file, true);
    const struct entry *entry = listing_find(listing, span_of(path_name(file.path)));
    if (!entry)
        return visit_other(finder, FOUND_CASE, file, "", named_dir->settings);
    folder_pair_named(&named_dir->folder, entry);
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
        finder.excluded =
            (struct exclusions){search->excluded, argument->is_folder ? argument->file.path : ""};
        ok = argument->is_folder ? search_folder(&finder, argument->file, NULL, NULL)
                                 : search_named_file(&finder, argument->file);
    }
    close_named_dir(&finder);
    listing_free(&finder.parent.listing);
    buf_free(&finder.other_answers);
    buf_free(&finder.answer_path);
    return ok;
}
