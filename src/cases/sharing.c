/*
 * Each case is listed with the identities of its two files, and the list is sorted by answer. Two
 * names for the same case do not count as sharing, because a package's secret/ often has links to
 * both files of a sample.
 */
#include "cases/sharing.h"

#include "base/digest.h"
#include "cases/pair.h"
#include "files/path.h"

#include <stdlib.h>

struct file_id {
    uint64_t device;
    uint64_t inode;
};

struct answer_use {
    struct file_id answer;
    struct file_id input;
    char *path;
    const char *other_case; /* the path of another case with the same answer file, or NULL */
};

struct sharing {
    struct answer_use *uses;
    size_t count;
};

/* A file that does not exist yet is identified by a digest of its path. */
static struct file_id id_of(struct listed_file file, bool exists)
{
    struct identity identity;
    if (exists && tree_identify(file.tree, file.path, &identity))
        return (struct file_id){identity.device, identity.inode};
    struct file_id id;
    struct digester digester = digest_start();
    digest_add(&digester, span_of(file.path));
    const struct digest digest = digest_finish(&digester);
    memcpy(&id, &digest, sizeof id);
    return id;
}

static bool add_use(const struct found_file *found, void *context, struct diag *diag)
{
    (void)diag;
    struct sharing *sharing = context;
    if (!*found->answer.path)
        return true;
    sharing->uses = array_grow(sharing->uses, sharing->count, sizeof *sharing->uses);
    sharing->uses[sharing->count++] =
        (struct answer_use){id_of(found->answer, found->has_answer), id_of(found->file, true),
                            xstrdup(found->file.path), NULL};
    return true;
}

static int compare_ids(const struct file_id *a, const struct file_id *b)
{
    return memcmp(a, b, sizeof *a);
}

static int by_path(const void *a, const void *b)
{
    return strcmp(((const struct answer_use *)a)->path, ((const struct answer_use *)b)->path);
}

static int by_answer(const void *a, const void *b)
{
    const int order = compare_ids(&((const struct answer_use *)a)->answer,
                                  &((const struct answer_use *)b)->answer);
    return order != 0 ? order : by_path(a, b);
}

/* Links each of USES, which all have the same answer file, to a different case among them. */
static void link_cases(struct answer_use *uses, size_t count)
{
    size_t other = 0;
    while (other < count && compare_ids(&uses[other].input, &uses->input) == 0)
        other++;
    for (size_t i = 0; other < count && i < count; i++)
        uses[i].other_case = uses[compare_ids(&uses[i].input, &uses->input) == 0 ? other : 0].path;
}

/* Also searches other folders of cases that use the same folder of answers as ARGUMENT. */
static void search_sibling_folders(const struct argument *argument, struct case_search search)
{
    const struct tree *tree = argument->file.tree;
    char *path =
        argument->is_folder ? xstrdup(argument->file.path) : path_folder(argument->file.path);
    struct parent_dir parent = {0};
    struct siblings answers;
    struct diag ignored;
    siblings_find(&answers, &parent, (struct listed_file){tree, path, false}, ANSWER_SIDE,
                  &ignored);
    for (size_t i = 0; i < answers.paths.count; i++) {
        struct siblings cases;
        siblings_find(&cases, &parent, (struct listed_file){tree, answers.paths.items[i], false},
                      INPUT_SIDE, &ignored);
        for (size_t j = 0; cases.paths.count > 1 && j < cases.paths.count; j++) {
            search.arguments =
                &(struct argument){.file = {tree, cases.paths.items[j], false}, .is_folder = true};
            search.count = 1;
            find_cases(&search, &ignored);
        }
        siblings_free(&cases);
    }
    siblings_free(&answers);
    listing_free(&parent.listing);
    free(path);
}

/* Whether two arguments are files in one folder, as the thousands from a shell pattern are. */
static bool in_same_folder(const struct argument *a, const struct argument *b)
{
    return !a->is_folder && !b->is_folder &&
           span_equal(span_between(a->file.path, path_name(a->file.path)),
                      span_between(b->file.path, path_name(b->file.path)));
}

struct sharing *sharing_find(struct case_search search)
{
    struct sharing *sharing = xcalloc(1, sizeof *sharing);
    search.sink = NULL;
    search.excluded = NULL;
    search.neighbours = true;
    search.visit = add_use;
    search.context = sharing;
    /* A failure can be ignored here, because the real search will stop at the same place. */
    struct diag ignored;
    find_cases(&search, &ignored);
    for (size_t i = 0; i < search.count; i++)
        if (i == 0 || !in_same_folder(&search.arguments[i - 1], &search.arguments[i]))
            search_sibling_folders(&search.arguments[i], search);
    struct answer_use *uses = sharing->uses;
    if (!uses)
        return sharing;
    qsort(uses, sharing->count, sizeof *uses, by_answer);
    for (size_t first = 0, end = 0; first < sharing->count; first = end) {
        while (end < sharing->count && compare_ids(&uses[end].answer, &uses[first].answer) == 0)
            end++;
        link_cases(uses + first, end - first);
    }
    qsort(uses, sharing->count, sizeof *uses, by_path);
    return sharing;
}

static int compare_path_with_use(const void *path, const void *use)
{
    return strcmp(path, ((const struct answer_use *)use)->path);
}

const char *sharing_other_case(const struct sharing *sharing, const char *path)
{
    if (!sharing || !sharing->uses)
        return NULL;
    const struct answer_use *use =
        bsearch(path, sharing->uses, sharing->count, sizeof *use, compare_path_with_use);
    return use ? use->other_case : NULL;
}

void sharing_free(struct sharing *sharing)
{
    if (!sharing)
        return;
    for (size_t i = 0; i < sharing->count; i++)
        free(sharing->uses[i].path);
    free(sharing->uses);
    free(sharing);
}
