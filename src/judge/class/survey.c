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
#include "judge/class/survey.h"

#include "files/path.h"
#include "judge/class/authors.h"
#include "judge/class/gather.h"

#include <stdlib.h>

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
    if (!survey->allowance.wanted)
        survey->allowance =
            (struct allowance){ALLOWANCE_FOR_A_RUN, .wanted = gather_wants, .context = languages};
    const size_t length = span_trim_end(span_of(path), "/").len;
    char *trimmed = xstrndup(path, length > 0 ? length : strlen(path));
    struct argument argument;
    const bool ok = argument_open(&argument, trimmed, &survey->allowance, diag) &&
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
