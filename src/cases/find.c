#include "cases/find.h"

#include "cases/pair.h"
#include "files/output.h"
#include "files/path.h"
#include "grade/answer.h"
#include "tables/catalog.h"

#include <stdlib.h>

/* Folders of deliberately invalid data in a judge's package, and the file that marks a package. */
static const struct {
    const char *folder;
    const char *marker;
} wrong_on_purpose[] = {
    {"/data/invalid_input", "problem.yaml"},  {"/data/invalid_inputs", "problem.yaml"},
    {"/data/invalid_answer", "problem.yaml"}, {"/data/invalid_answers", "problem.yaml"},
    {"/data/invalid_output", "problem.yaml"}, {"/data/invalid_outputs", "problem.yaml"},
    {"/data/valid_output", "problem.yaml"},   {"/data/valid_outputs", "problem.yaml"},
    {"/files/tests", "problem.xml"},
};

/* Classifies a file by its name and its folder. Sets REASON if the file could be skipped. */
static enum found_kind classify_file(const struct folder *folder, const struct walk_entry *step,
                                     const char **reason)
{
    const struct pair *pair = folder_pair(folder, step->entry);
    if (step->clutter) {
        *reason = step->clutter;
        return FOUND_SKIPPED;
    }
    if (pair->answer)
        return pair->doubtful ? FOUND_POSSIBLE_CASE : FOUND_CASE;
    if (span_ends_with_nocase(step->name, ".in") && !folder->holds_answers)
        return FOUND_CASE;
    *reason = "another answer file of its case comes first";
    if (pair->is_spare_answer)
        return FOUND_SKIPPED;
    const bool may_be_a_case = name_may_be_a_case(step->name);
    if (name_is_like_an_answer(step->name) || (folder->holds_answers && may_be_a_case))
        return FOUND_LONE_ANSWER;
    *reason = "not a regular file";
    if (step->entry->type == ENTRY_SPECIAL)
        return FOUND_SKIPPED;
    *reason = archive_has_name(step->name) ? "an archive is graded only if it is named"
                                           : "not named like a case";
    return may_be_a_case ? FOUND_POSSIBLE_CASE : FOUND_POSSIBLE_ANSWER;
}

/* Returns why the folder that was just entered should be skipped, or NULL. */
static const char *classify_folder(const struct walk_dir *level)
{
    const struct span path = span_of(level->real_path);
    bool in_package = false;
    for (size_t i = 0; i < COUNT_OF(wrong_on_purpose) && !in_package; i++) {
        if (!span_ends_with_nocase(path, wrong_on_purpose[i].folder))
            continue;
        char *marker = xasprintf("%.*s/%s", (int)(path.len - strlen(wrong_on_purpose[i].folder)),
                                 path.data, wrong_on_purpose[i].marker);
        in_package = tree_has(level->tree, marker);
        free(marker);
    }
    if (in_package)
        return "in this package it holds data for testing the validators, not cases";
    return listing_find_exact(&level->listing, span_of("CACHEDIR.TAG")) ? "a cache" : NULL;
}

bool classify_is_wanted(const char *path, struct span head, const void *unused)
{
    (void)unused;
    const struct span name = span_of(path_name(path));
    if (head.len < ARCHIVE_HEAD || name_has_data_extension(name) || name_is_like_an_answer(name) ||
        catalog_is_yaml(path))
        return true;
    /* In in/ or out/ a file of any name can be test data, unless it is binary. */
    const struct span whole = span_of(path);
    struct buf scratch = {0};
    const bool wanted =
        answer_is_recognised(head, &scratch) ||
        (!memchr(head.data, '\0', head.len) && (swap_has_word(whole, FOLDER_NAME, INPUT_SIDE) ||
                                                swap_has_word(whole, FOLDER_NAME, ANSWER_SIDE)));
    buf_free(&scratch);
    return wanted;
}

/* A folder whose files are being visited. */
struct site {
    struct folder folder;
    struct dir_settings *settings;
    struct parent as_parent;
};

struct finder {
    const struct case_search *search;
    struct diag *diag;
    struct buf answer_path;
    struct parent parent; /* the folder above the current argument */

    /* The folder of the last file argument, kept because a shell pattern can name thousands. */
    struct listing around_listing;
    struct site around;
};

static void site_close(struct site *site)
{
    folder_close(&site->folder);
    settings_release(site->settings);
    site->settings = NULL;
    parent_free(&site->as_parent);
}

static bool report(const struct finder *finder, enum found_kind kind, struct listed_file file,
                   const char *reason, struct dir_settings *settings)
{
    const struct found_file find = {.kind = kind,
                                    .file = file,
                                    .answer = {file.tree, "", false},
                                    .reason = reason,
                                    .settings = settings};
    return finder->search->visit(&find, finder->search->context, finder->diag);
}

static bool report_case(struct finder *finder, enum found_kind kind, const struct site *site,
                        const struct walk_entry *step)
{
    const struct folder *folder = &site->folder;
    struct found_file find = {.kind = kind,
                              .has_answer = folder_pair(folder, step->entry)->answer > 0,

                              .file = step->file,
                              .reason = "",
                              .settings = site->settings};
    buf_clear(&finder->answer_path);
    if (!find.has_answer && finder->search->names_answers)
        proposal_add_path(folder, step->name, &finder->answer_path);
    find.answer = find.has_answer
                      ? folder_answer(folder, step->entry, &finder->answer_path)
                      : (struct listed_file){folder->tree, buf_string(&finder->answer_path), false};
    return finder->search->visit(&find, finder->search->context, finder->diag);
}

static bool search_file(struct finder *finder, const struct site *site,
                        const struct walk_entry *step)
{
    if (span_starts_with_nocase(step->name, "ninegrid.y") && !step->clutter)
        sink_warn(finder->search->sink, step->file.path,
                  "not read; folder settings go in " SETTINGS_FILE);
    const char *reason = "";
    const enum found_kind kind = classify_file(&site->folder, step, &reason);
    return kind == FOUND_CASE || kind == FOUND_POSSIBLE_CASE
               ? report_case(finder, kind, site, step)
               : report(finder, kind, step->file, reason, site->settings);
}

static bool search_folder(struct finder *finder, struct listed_file file, struct walk_dir *outer,
                          struct site *outer_site);

static bool needs_a_visit(const struct entry *entry, const void *folder)
{
    const struct pair *pair = folder_pair(folder, entry);
    return !pair->is_answer || entry_is_folder(entry);
}

static bool search_entries(struct finder *finder, struct walk_dir *level, struct site *site)
{
    level->wanted = needs_a_visit;
    level->context = &site->folder;
    bool ok = true;
    for (struct walk_entry step; ok && walk_next(level, &step);) {
        if (strcmp(step.name.data, SETTINGS_FILE) == 0 ||
            span_starts_with_nocase(step.name, OUTFILE_TEMP_PREFIX))
            continue;
        ok = entry_is_folder(step.entry) && !step.clutter
                 ? search_folder(finder, step.file, level, site)
                 : search_file(finder, site, &step);
    }
    return ok;
}

static struct dir_settings *settings_of(const struct finder *finder, const struct walk_dir *level,
                                        const struct site *outer)
{
    const struct listing *listing = &level->listing;
    if (!outer || level->linked)
        return settings_in(finder->search->base, level->tree, listing->path, finder->diag);
    return listing_find(listing, span_of(SETTINGS_FILE))
               ? settings_enter(outer->settings, level->tree, listing->path, finder->diag)
               : settings_share(outer->settings);
}

/*
 * A linked folder is graded again if it has other answers: p2/in can link to p1/in, beside p2/out.
 */
static bool has_answers_beside_it(struct listed_file folder, struct parent *parent)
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
    const struct place *place = context;
    const struct pair *pair = place_pair(place, entry);
    return !pair->is_answer && !pair->is_spare_answer && !entry_is_folder(entry) &&
           !name_is_clutter(listing_name(place->listing, entry));
}

static bool report_unpaired(const struct finder *finder, const struct site *site,
                            const struct place *place)
{
    const struct listing *listing = place->listing;
    size_t count = 0;
    uint32_t *order = listing_sort(listing, is_unpaired, place, &count);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        char *path =
            path_join(listing->path, listing_name(listing, &listing->entries[order[i]]).data);
        ok = report(finder, FOUND_POSSIBLE_ANSWER,
                    (struct listed_file){site->folder.tree, path, false},
                    "no case has it for its answer", site->settings);
        free(path);
    }
    free(order);
    return ok;
}

/* If only in/ was named, this still finds the answers in out/ that have no case. */
static bool search_beside(const struct finder *finder, const struct site *site)
{
    const struct folder *folder = &site->folder;
    bool ok = true;
    for (size_t i = OWN_PLACE + 1; ok && !folder->shares_a_folder && i < folder->pairing.count;
         i++) {
        const struct place *place = &folder->pairing.places[i];
        ok = is_an_argument(finder->search, folder->tree, place->listing->path) ||
             report_unpaired(finder, site, place);
    }
    return ok;
}

static bool search_folder(struct finder *finder, struct listed_file file, struct walk_dir *outer,
                          struct site *outer_site)
{
    struct parent *parent = outer ? &outer_site->as_parent : &finder->parent;
    struct dir_settings *base = finder->search->base;
    struct walk_dir level;
    struct site site = {0};
    struct diag why;
    enum walk_status entering = walk_enter(&level, outer, file.tree, file.path, &why);
    if (entering == FOLDER_ELSEWHERE && has_answers_beside_it(file, parent))
        entering = walk_enter_again(&level, &why);
    const char *excuse = entering == FOLDER_ELSEWHERE          ? why.text
                         : entering == FOLDER_ENTERED && outer ? classify_folder(&level)
                                                               : NULL;
    bool ok = false;
    if (excuse)
        ok = report(finder, FOUND_SKIPPED, file, excuse, base);
    else if (entering == FOLDER_FAULTY ||
             !folder_open(&site.folder, file.tree, &level.listing, parent, &why))
        ok = report(finder, FOUND_FAULT, file, why.text, base);
    else if ((site.settings = settings_of(finder, &level, outer_site)))
        ok = search_entries(finder, &level, &site) && (outer || search_beside(finder, &site));
    site_close(&site);
    walk_leave(&level);
    return ok;
}

static void forget_around(struct finder *finder)
{
    site_close(&finder->around);
    listing_free(&finder->around_listing);
}

static bool is_around(const struct finder *finder, struct listed_file file)
{
    return finder->around.settings && finder->around.folder.tree == file.tree &&
           span_equal(span_between(file.path, path_name(file.path)),
                      span_of(finder->around_listing.path));
}

static bool pair_around(struct finder *finder, struct listed_file file, struct diag *why)
{
    forget_around(finder);
    char *path = path_folder(file.path);
    const bool listed = tree_list(file.tree, path, &finder->around_listing, why);
    if (!listed)
        diag_prefix(why, "cannot look for its answer in %s: ", path_or_dot(path));
    free(path);
    return listed && folder_open(&finder->around.folder, file.tree, &finder->around_listing,
                                 &finder->parent, why);
}

static bool report_neighbours(struct finder *finder)
{
    const struct listing *listing = &finder->around_listing;
    bool ok = true;
    for (size_t i = 0; ok && i < listing->count; i++) {
        const struct entry *entry = &listing->entries[i];
        const struct span name = listing_name(listing, entry);
        char *path = path_join(listing->path, name.data);
        const struct walk_entry step = {
            entry, name, {finder->around.folder.tree, path, false}, NULL};
        if (folder_pair(&finder->around.folder, entry)->answer)
            ok = report_case(finder, FOUND_CASE, &finder->around, &step);
        free(path);
    }
    return ok;
}

static bool search_named_file(struct finder *finder, struct listed_file file)
{
    const struct case_search *search = finder->search;
    const struct listing *listing = &finder->around_listing;
    struct site *around = &finder->around;
    if (!is_around(finder, file)) {
        struct diag why;
        if (!pair_around(finder, file, &why))
            return report(finder, FOUND_FAULT, file, why.text, search->base);
        around->settings = settings_in(search->base, file.tree, listing->path, finder->diag);
        if (!around->settings || (search->neighbours && !report_neighbours(finder)))
            return false;
    }
    const struct entry *entry = listing_find(listing, span_of(path_name(file.path)));
    if (!entry)
        return report(finder, FOUND_CASE, file, "", around->settings);
    pairing_pair(&around->folder.pairing, entry);
    file.regular = entry->type == ENTRY_FILE;
    return report_case(finder, FOUND_CASE, around,
                       &(struct walk_entry){entry, listing_name(listing, entry), file, NULL});
}

bool find_cases(const struct case_search *search, struct diag *diag)
{
    struct finder finder = {.search = search, .diag = diag};
    bool ok = true;
    for (size_t i = 0; ok && i < search->count; i++) {
        const struct argument *argument = &search->arguments[i];
        ok = argument->is_folder ? search_folder(&finder, argument->file, NULL, NULL)
                                 : search_named_file(&finder, argument->file);
    }
    forget_around(&finder);
    parent_free(&finder.parent);
    buf_free(&finder.answer_path);
    return ok;
}
