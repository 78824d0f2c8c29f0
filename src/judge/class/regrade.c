/*
 * Judging one author again must give them the name, the id and the programs that they had in their
 * class. In a download, the name of their file or folder says whose it is. Elsewhere only the
 * content tells one author's folder from a class:
 *
 *     ana/main.c, ana/tables.c, ana/notes.pdf     one program, which names nobody: ana's
 *     class/ana.c, class/ben.pdf                  a program with a name: a class
 */
#include "judge/class/survey.h"

#include "files/path.h"
#include "judge/class/authors.h"
#include "judge/class/code.h"
#include "judge/class/gather.h"
#include "judge/class/roles.h"

#include <stdlib.h>

/* Deals the last part of PATH as if it were alone in its folder, and cuts it from PATH. */
static bool deal_last_part(struct survey *survey, const struct tree *tree, char *path,
                           bool is_folder, struct diag *diag)
{
    char *slash = strrchr(path, '/');
    *slash = '\0';
    const bool in_tree = !tree->top || strlen(path) >= strlen(tree->top);
    struct class_dir dir = class_dir_new(in_tree ? tree : &disk, path, survey->search);
    const struct download *ignored;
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

bool regrade_claim_from_above(struct survey *survey, struct listed_file file, bool is_folder,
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

static bool uses_a_neighbour(const struct handed_file *entry, const struct submission *probe)
{
    bool found = false;
    for (size_t i = 0; !found && !strchr(entry->name, '/') && i < probe->file_count; i++) {
        const struct handed_file *file = &probe->files[i];
        char *stem = xstrndup(file_stem(file).data, file_stem(file).len);
        found = file->role == FILE_HEADER ||
                (file->role == FILE_HELPER && !strchr(file->name, '/') &&
                 tokens_contain(code_tokens(entry->language, buf_span(&entry->bytes)), stem));
        free(stem);
    }
    return found;
}

static void read_signs(const struct handed_file *entry, const struct submission *probe,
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

bool regrade_is_one_authors(const struct class_dir *dir, struct span name,
                            const struct search *search)
{
    enum { MOST_ITEMS = 40 };
    if (dir->count == 0 || dir->count > MOST_ITEMS)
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
