/*
 * Going down through the teacher's folders until each item is somebody's. A folder is looked
 * through if it names no author, or if it only wraps downloads:
 *
 *     course/monday.zip/...       course/SOLVER/ana.c
 *     course/friday/...           course/src/ben.c
 *
 * Wrappers are tried, and their claims are dropped again as soon as one is no download.
 */
#include "judge/class/survey.h"

#include "files/path.h"
#include "judge/class/authors.h"

#include <stdlib.h>

enum { MOST_WRAPPERS = 4 };

/* How a folder was reached. */
struct approach {
    const char *root; /* the folders below this may name a puzzle */
    unsigned depth;
    bool alone; /* it is the only thing in each wrapper around it */
};

void survey_keep_archive(struct survey *survey, struct tree *archive)
{
    survey->archives = array_grow(survey->archives, survey->archive_count, sizeof(struct tree *));
    survey->archives[survey->archive_count++] = archive;
}

/* Makes the names of the claims from FIRST on start at ROOT, and their slots this folder's own. */
static void anchor(struct survey *survey, size_t first, const struct class_dir *dir,
                   const char *root)
{
    const char *below = dir->path + strlen(root);
    for (size_t i = first; i < survey->claims.count; i++) {
        struct claim *claim = &survey->claims.items[i];
        char *name = path_join(below + strspn(below, "/"), claim->name);
        char *slot = claim->slot ? path_join(dir->path, claim->slot) : NULL;
        free(claim->name);
        free(claim->slot);
        claim->name = name;
        claim->slot = slot;
        claim->root = xstrdup(root);
    }
}

static bool survey_downloads(struct survey *survey, struct class_dir *dir, struct approach approach,
                             bool *found, struct diag *diag);

/* A failure to open ITEM is no error: it is then somebody's work, and they are told why. */
static bool survey_wrapped(struct survey *survey, const struct class_dir *outer,
                           const struct item *item, struct approach approach, bool *found,
                           struct diag *diag)
{
    char *path = path_join(outer->path, item->name);
    struct allowance allowance = survey->allowance;
    struct tree *archive =
        item->is_folder
            ? NULL
            : archive_open((struct listed_file){outer->tree, path, false}, &allowance, diag);
    struct class_dir dir = class_dir_new(archive ? archive : outer->tree, path, survey->search);
    approach.root = stem_names_an_author(item->stem) ? path : approach.root;
    approach.depth++;
    *found = false;
    const bool ok = !(archive || item->is_folder) || !class_dir_fill(&dir, survey->search, diag) ||
                    survey_downloads(survey, &dir, approach, found, diag) || !approach.alone;
    if (*found && archive) {
        survey->allowance = allowance;
        survey_keep_archive(survey, archive);
    } else {
        archive_close(archive);
    }
    class_dir_free(&dir);
    free(path);
    return ok;
}

/* As when every student has a folder, with a hw_300_2026_final.c in it. */
static bool is_one_name_all_over(const struct claims *claims, size_t first)
{
    bool alike = true;
    for (size_t i = first; alike && i < claims->count; i++)
        alike = claims->items[i].download && claims->items[i].download->fits_by_chance &&
                strcmp(claims->items[i].id, claims->items[first].id) == 0;
    return alike;
}

/* Looks through DIR, if all that is in it is downloads and documents. */
static bool survey_wrappers(struct survey *survey, const struct class_dir *dir,
                            struct approach approach, bool *found, struct diag *diag)
{
    size_t wrappers = 0;
    for (size_t i = 0; i < dir->count; i++) {
        if (dir->items[i].is_program)
            return true;
        wrappers += item_has_contents(&dir->items[i]);
    }
    const size_t before = survey->claims.count;
    approach.alone &= wrappers == 1;
    *found = wrappers > 0 && approach.depth < MOST_WRAPPERS;
    for (size_t i = 0; *found && i < dir->count; i++)
        if (item_has_contents(&dir->items[i]) &&
            !survey_wrapped(survey, dir, &dir->items[i], approach, found, diag))
            return false;
    *found &= wrappers == 1 || !is_one_name_all_over(&survey->claims, before);
    if (!*found)
        claims_cut(&survey->claims, before);
    return true;
}

/* Such as the zip that the files beside it came from. */
static bool is_another_download(struct survey *survey, const struct class_dir *dir,
                                const struct item *item)
{
    const size_t before = survey->claims.count;
    struct diag ignored;
    bool found = false;
    if (item_has_contents(item))
        survey_wrapped(survey, dir, item, (struct approach){dir->path, MOST_WRAPPERS - 2, false},
                       &found, &ignored);
    claims_cut(&survey->claims, before);
    return found;
}

static bool survey_dir(struct survey *survey, struct class_dir *dir, struct approach approach,
                       struct diag *diag);

static bool is_first_visit(struct survey *survey, const struct class_dir *dir)
{
    struct diag ignored;
    char *real = tree_real_path(dir->tree, dir->path, &ignored);
    bool first = real != NULL;
    for (size_t i = 0; first && i < survey->visited.count; i++)
        first = strcmp(survey->visited.items[i], real) != 0;
    if (real)
        strings_take(&survey->visited, real);
    return first;
}

/* Looks through ITEM, a folder that names no author. If it cannot be listed, it stays unclaimed. */
static bool survey_below(struct survey *survey, const struct class_dir *outer, struct item *item,
                         struct approach approach, struct diag *diag)
{
    char *path = path_join(outer->path, item->name);
    struct class_dir dir = class_dir_new(outer->tree, path, survey->search);
    approach.depth++;
    item->claimed = approach.depth <= MOST_WRAPPERS && class_dir_fill(&dir, survey->search, diag);
    const bool ok =
        !item->claimed || !is_first_visit(survey, &dir) || survey_dir(survey, &dir, approach, diag);
    class_dir_free(&dir);
    free(path);
    return ok;
}

static void note_dir(struct survey *survey, const struct class_dir *dir)
{
    for (size_t i = 0; i < dir->passed_over.count; i++)
        sink_detail(survey->search->sink, dir->path, "skipped %s", dir->passed_over.items[i]);
    /* Only the teacher's links: an author's could take a system file away from everyone. */
    for (size_t i = 0; dir->tree == &disk && i < dir->count; i++)
        if (dir->items[i].type == ENTRY_LINKED_FILE || dir->items[i].type == ENTRY_LINKED_FOLDER)
            strings_take(survey->places, path_join(dir->path, dir->items[i].name));
}

/* Beside a DOWNLOAD, only what may be a program is an author's: one that came by mail, say. */
static bool claim_the_rest(struct survey *survey, struct class_dir *dir, struct approach approach,
                           const struct download *download, struct diag *diag)
{
    note_dir(survey, dir);
    for (struct item *item = dir->items; item != END_OF(dir->items, dir->count); item++) {
        if (!item->claimed && item->is_folder && !stem_names_an_author(item->stem) &&
            !survey_below(survey, dir, item, approach, diag))
            return false;
        if (item->claimed)
            continue;
        if (download && (item->is_document || is_another_download(survey, dir, item))) {
            sink_printf(survey->search->sink,
                        download->is_handmade ? REMARK_WARNING : REMARK_DETAIL, dir->path,
                        "skipped %s: it is no student's in %s", item->name, download->name);
        } else {
            claim_by_name(dir, item, &survey->claims);
            anchor(survey, survey->claims.count - 1, dir, approach.root);
        }
    }
    return true;
}

/* Claims all that is in DIR if it is a download or wraps some. If not, it claims nothing. */
static bool survey_downloads(struct survey *survey, struct class_dir *dir, struct approach approach,
                             bool *found, struct diag *diag)
{
    const size_t before = survey->claims.count;
    const struct download *download;
    const bool ok = downloads_deal(dir, &survey->claims, &download, diag);
    /* Where each student has a folder, the numbers in one are those of exercises. */
    *found = ok && download && (approach.alone || !download->is_handmade);
    if (*found) {
        anchor(survey, before, dir, approach.root);
        return claim_the_rest(survey, dir, approach, download, diag);
    }
    claims_cut(&survey->claims, before);
    return ok && (download || survey_wrappers(survey, dir, approach, found, diag));
}

static bool survey_dir(struct survey *survey, struct class_dir *dir, struct approach approach,
                       struct diag *diag)
{
    bool found;
    return survey_downloads(survey, dir, approach, &found, diag) &&
           (found || claim_the_rest(survey, dir, approach, NULL, diag));
}

bool descend_claim_downloads(struct survey *survey, struct class_dir *dir, bool *found,
                             struct diag *diag)
{
    return survey_downloads(survey, dir, (struct approach){dir->path, 0, true}, found, diag);
}

bool descend_claim_plain(struct survey *survey, struct class_dir *dir, struct diag *diag)
{
    return claim_the_rest(survey, dir, (struct approach){dir->path, 0, true}, NULL, diag);
}
