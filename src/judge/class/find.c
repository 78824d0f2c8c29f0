#include "judge/class/find.h"

#include "files/path.h"
#include "judge/class/names.h"
#include "judge/class/roles.h"
#include "judge/class/submission.h"
#include "judge/languages/source.h"

#include <stdlib.h>

/*
 * Going down through the teacher's folders until each item is somebody's. A folder is looked
 * through if it names no author, or if it only wraps downloads:
 *
 *     course/monday.zip/...       course/SOLVER/ana.c
 *     course/friday/...           course/src/ben.c
 *
 * Wrappers are tried, and their claims are dropped again as soon as one is no download.
 */

enum { MAX_WRAPPERS = 4 };

/* How a folder was reached. */
struct approach {
    const char *root; /* the folders below this may name a puzzle */
    unsigned depth;
    bool alone; /* it is the only thing in each wrapper around it */
};

/* Keeps ARCHIVE, which may be NULL, open for as long as the claims. */
static void survey_keep_archive(struct survey *survey, struct tree *archive)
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
    struct archive_limits limits = survey->limits;
    struct tree *archive =
        item->is_folder
            ? NULL
            : archive_open((struct listed_file){outer->tree, path, false}, &limits, diag);
    struct class_dir dir = class_dir_new(archive ? archive : outer->tree, path, survey->search);
    approach.root = stem_names_an_author(item->stem) ? path : approach.root;
    approach.depth++;
    *found = false;
    const bool ok = !(archive || item->is_folder) || !class_dir_fill(&dir, survey->search, diag) ||
                    survey_downloads(survey, &dir, approach, found, diag) || !approach.alone;
    if (*found && archive) {
        survey->limits = limits;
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
        alike = claims->items[i].layout && claims->items[i].layout->fits_by_chance &&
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
    *found = wrappers > 0 && approach.depth < MAX_WRAPPERS;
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
        survey_wrapped(survey, dir, item, (struct approach){dir->path, MAX_WRAPPERS - 2, false},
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
    item->claimed = approach.depth <= MAX_WRAPPERS && class_dir_fill(&dir, survey->search, diag);
    const bool ok =
        !item->claimed || !is_first_visit(survey, &dir) || survey_dir(survey, &dir, approach, diag);
    class_dir_free(&dir);
    free(path);
    return ok;
}

static void note_dir(struct survey *survey, const struct class_dir *dir)
{
    for (size_t i = 0; i < dir->skipped.count; i++)
        sink_detail(survey->search->sink, dir->path, "skipped %s", dir->skipped.items[i]);
    /* Only the teacher's links: an author's could take a system file away from everyone. */
    for (size_t i = 0; dir->tree == &disk && i < dir->count; i++)
        if (dir->items[i].type == ENTRY_LINKED_FILE || dir->items[i].type == ENTRY_LINKED_FOLDER)
            strings_take(survey->places, path_join(dir->path, dir->items[i].name));
}

/* Beside a DOWNLOAD, only what may be a program is an author's: one that came by mail, say. */
static bool claim_the_rest(struct survey *survey, struct class_dir *dir, struct approach approach,
                           const struct class_layout *download, struct diag *diag)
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
                        download->is_handmade ? MESSAGE_WARNING : MESSAGE_DETAIL, dir->path,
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
    const struct class_layout *download;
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

/* Claims all that is in DIR if it is a download or wraps some, and says whether it was. */
static bool descend_claim_downloads(struct survey *survey, struct class_dir *dir, bool *found,
                                    struct diag *diag)
{
    return survey_downloads(survey, dir, (struct approach){dir->path, 0, true}, found, diag);
}

/* Claims each item of DIR for the author that it names. */
static bool descend_claim_plain(struct survey *survey, struct class_dir *dir, struct diag *diag)
{
    return claim_the_rest(survey, dir, (struct approach){dir->path, 0, true}, NULL, diag);
}

/*
 * Judging one author again must give them the name, the id and the programs that they had in their
 * class. In a download, the name of their file or folder says whose it is. Elsewhere only the
 * content tells one author's folder from a class:
 *
 *     ana/main.c, ana/tables.c, ana/notes.pdf     one program, which names nobody: ana's
 *     class/ana.c, class/ben.pdf                  a program with a name: a class
 */

/* Deals the last part of PATH as if it were alone in its folder, and cuts it from PATH. */
static bool deal_last_part(struct survey *survey, const struct tree *tree, char *path,
                           bool is_folder, struct diag *diag)
{
    char *slash = strrchr(path, '/');
    *slash = '\0';
    const bool in_tree = !tree->top || strlen(path) >= strlen(tree->top);
    struct class_dir dir = class_dir_new(in_tree ? tree : &disk, path, survey->search);
    const struct class_layout *ignored;
    is_folder &= !archive_has_name(span_of(slash + 1));
    class_dir_add(&dir, slash + 1, is_folder ? ENTRY_FOLDER : ENTRY_FILE, survey->search);
    const bool ok = downloads_deal(&dir, &survey->claims, &ignored, diag);
    class_dir_free(&dir);
    return ok;
}

/* Links in the last part are not followed, as it is the name that matters. */
static char *absolute_path(struct listed_file file)
{
    struct diag ignored;
    const bool dots = span_only_has(span_of(path_name(file.path)), ".");
    if (file.tree->top)
        return path_join(file.path[0] == '/' ? "" : ".", file.path);
    char *folder = dots ? xstrdup(file.path) : path_folder(file.path);
    char *real = tree_real_path(file.tree, path_or_dot(folder), &ignored);
    char *path = real && dots ? xstrdup(real) : path_join(real ? real : ".", path_name(file.path));
    free(real);
    free(folder);
    return path;
}

/* Claims FILE if it, or a folder above it, is named as one student's in some download. */
static bool regrade_claim_from_above(struct survey *survey, struct listed_file file, bool is_folder,
                                     struct diag *diag)
{
    const size_t before = survey->claims.count;
    char *path = absolute_path(file);
    bool ok = true;
    size_t levels = 0;
    while (ok && survey->claims.count == before && strchr(path, '/'))
        ok = deal_last_part(survey, file.tree, path, levels++ > 0 || is_folder, diag);
    for (size_t i = before; i < survey->claims.count; i++) {
        struct claim *claim = &survey->claims.items[i];
        claim->tree = file.tree;
        claim->type = is_folder ? ENTRY_FOLDER : ENTRY_FILE;
        claim_set(&claim->path, span_of(file.path));
        claim->root = path_folder(file.path);
        if (levels > 1)
            claim_set(&claim->name, span_of(path_name(file.path)));
    }
    free(path);
    return ok;
}

/* What the programs in a folder say about it. */
struct signs {
    size_t nameless;
    struct span author; /* that the others would have in a class */
    bool several_authors;
    bool like_a_project; /* a named one is in src/, or uses a file that lies beside it */
};

static bool uses_a_neighbour(const struct submitted_file *entry, const struct submission *probe)
{
    bool found = false;
    for (size_t i = 0; !found && !strchr(entry->name, '/') && i < probe->file_count; i++) {
        const struct submitted_file *file = &probe->files[i];
        char *stem = xstrndup(file_stem(file).data, file_stem(file).len);
        found = file->role == FILE_HEADER ||
                (file->role == FILE_HELPER && !strchr(file->name, '/') &&
                 tokens_contain(code_tokens(entry->language, buf_span(&entry->bytes)), stem));
        free(stem);
    }
    return found;
}

static void read_signs(const struct submitted_file *entry, const struct submission *probe,
                       struct signs *signs)
{
    struct span rest = span_between(entry->name, span_end(file_stem(entry)));
    struct span part;
    bool in_src = false;
    for (; span_split(&rest, '/', &part); in_src |= stem_is_anonymous(part)) {
        if (archive_has_name(part))
            part.len = strcspn(part.data, ".");
        if (!stem_names_an_author(part))
            continue;
        signs->several_authors |= signs->author.data && !span_equal(signs->author, part);
        signs->like_a_project |= in_src || uses_a_neighbour(entry, probe);
        signs->author = part;
        return;
    }
    signs->nameless++;
}

/* Whether the folder of DIR looks like one program's, and not like a class. NAME is its own. */
static bool regrade_is_one_authors(const struct class_dir *dir, struct span name,
                                   const struct class_search *search)
{
    enum { MAX_ITEMS = 40 };
    if (dir->count == 0 || dir->count > MAX_ITEMS)
        return false;
    struct claim whole = {.tree = dir->tree, .path = xstrdup(dir->path), .type = ENTRY_FOLDER};
    whole.root = whole.name = whole.path + strlen(whole.path);
    struct submission probe = {0};
    struct signs signs = {0};
    gather(&probe, &whole, 1, search->languages);
    for (size_t i = 0; i < probe.file_count; i++)
        if (probe.files[i].role == FILE_PROGRAM)
            read_signs(&probe.files[i], &probe, &signs);
    const bool numbered = name_id(name).len > DIGITS_IN_A_YEAR && name_id(signs.author).len == 0;
    const bool one = signs.author.data ? !signs.several_authors && !signs.nameless &&
                                             (signs.like_a_project || numbered)
                                       : signs.nameless > 0;
    submission_free(&probe);
    free(whole.path);
    return one;
}

/*
 * A path is tried as each of these in turn:
 *
 *     a download, maybe wrapped    week3/submissions.zip/ana_1001_9001_main.c
 *     one author's part of one     "Ana_11_assignsubmission_file"
 *     one author's folder          class/ana, with main.c in it
 *     a plain class                class/ana.c, class/ben/..., class/SOLVER/cy.zip
 *
 * Nothing is read here but listings and the systems' own files, and what a student hands in is
 * never taken for a download once another student has been seen beside it.
 */

/* Claims all of FILE, for an author who is named later. */
static void claim_whole(struct survey *survey, struct listed_file file, bool is_folder)
{
    char *folder = path_folder(file.path);
    struct class_dir dir = class_dir_new(file.tree, folder, survey->search);
    class_dir_add(&dir, path_name(file.path), is_folder ? ENTRY_FOLDER : ENTRY_FILE,
                  survey->search);
    struct claim *claim = claim_item(&dir, dir.items, &survey->claims);
    claim->root = xstrdup(is_folder ? file.path : folder);
    if (is_folder)
        claim_set(&claim->name, span_of(""));
    class_dir_free(&dir);
    free(folder);
}

static bool survey_plain(struct survey *survey, struct class_dir *dir,
                         const struct argument *argument, struct diag *diag)
{
    const struct span name = class_dir_new(dir->tree, argument->file.path, survey->search).name;
    if (!regrade_is_one_authors(dir, name, survey->search))
        return descend_claim_plain(survey, dir, diag);
    claim_whole(survey, argument->file, true);
    return true;
}

/* An archive's single top folder is looked through. */
static bool survey_top(struct survey *survey, struct class_dir *dir,
                       const struct argument *argument, struct diag *diag)
{
    if (!argument->archive || strcmp(dir->path, argument->archive->top) != 0 || dir->count != 1 ||
        !dir->items->is_folder || !stem_names_an_author(dir->items->stem))
        return survey_plain(survey, dir, argument, diag);
    char *path = path_join(dir->path, dir->items->name);
    struct class_dir top = class_dir_new(dir->tree, path, survey->search);
    const bool ok =
        class_dir_fill(&top, survey->search, diag) && survey_plain(survey, &top, argument, diag);
    class_dir_free(&top);
    free(path);
    return ok;
}

static bool survey_folder(struct survey *survey, const struct argument *argument, struct diag *diag)
{
    const struct listed_file folder = argument->file;
    const size_t before = survey->claims.count;
    struct class_dir dir = class_dir_new(folder.tree, folder.path, survey->search);
    char *real =
        *path_name(folder.path) == '.' ? tree_real_path(folder.tree, folder.path, diag) : NULL;
    dir.name = real ? span_of(path_name(real)) : dir.name;
    bool found = false;
    const bool ok =
        class_dir_fill(&dir, survey->search, diag) &&
        descend_claim_downloads(survey, &dir, &found, diag) &&
        (found || regrade_claim_from_above(survey, folder, true, diag)) &&
        (found || survey->claims.count > before || survey_top(survey, &dir, argument, diag));
    class_dir_free(&dir);
    free(real);
    return ok;
}

static bool survey_file(struct survey *survey, struct listed_file file, struct diag *diag)
{
    const size_t before = survey->claims.count;
    if (!regrade_claim_from_above(survey, file, false, diag))
        return false;
    if (survey->claims.count == before)
        claim_whole(survey, file, false);
    return true;
}

/* By the PATH that the user gave; if that is just main.c or ".", by where it leads. */
static void name_author(struct claim *claim, struct listed_file given, bool is_folder,
                        const struct languages *languages)
{
    struct diag ignored;
    const struct span stem = name_stem(path_name(claim->path), languages);
    char *real = stem_is_anonymous(stem) || is_folder
                     ? tree_real_path(given.tree, given.path, &ignored)
                     : NULL;
    claim->author = author_in_path(given.path, is_folder, languages);
    if (!claim->author && real)
        claim->author = author_in_path(real, is_folder, languages);
    if (!claim->author)
        claim_set(&claim->author, stem);
    claim_set(&claim->id, name_id(span_of(claim->author)));
    free(real);
}

bool survey_path(struct survey *survey, const char *path, struct diag *diag)
{
    const struct languages *languages = survey->search->languages;
    const size_t before = survey->claims.count;
    if (!survey->limits.wanted)
        survey->limits = (struct archive_limits){ARCHIVE_LIMITS_PER_RUN, .wanted = gather_wants,
                                                 .context = languages};
    const size_t length = span_trim_end(span_of(path), "/").len;
    char *trimmed = xstrndup(path, length > 0 ? length : strlen(path));
    struct argument argument;
    const bool ok = argument_open(&argument, trimmed, &survey->limits, diag) &&
                    (argument.is_folder ? survey_folder(survey, &argument, diag)
                                        : survey_file(survey, argument.file, diag));
    for (size_t i = before; ok && i < survey->claims.count; i++)
        if (!survey->claims.items[i].author)
            name_author(&survey->claims.items[i], argument.file, argument.is_folder, languages);
    strings_add(survey->places, argument.archive ? argument.archive->top : path);
    survey_keep_archive(survey, argument.archive);
    argument.archive = NULL;
    argument_close(&argument);
    free(trimmed);
    return ok;
}

void survey_free(struct survey *survey)
{
    claims_cut(&survey->claims, 0);
    while (survey->archive_count > 0)
        archive_close(survey->archives[--survey->archive_count]);
    free(survey->archives);
    strings_free(&survey->visited);
}
