/*
 * Two names for the same case do not count as sharing, because a package's secret/ often has links
 * to both files of a sample.
 */
#include "cases/sharing.h"

#include "base/set.h"

#include <stdlib.h>

/* For each answer file: the path of its first case, and that of a second one if there is any. */
struct sharing {
    struct set first;
    struct set second;
};

/* Returns the key of the answer file of FOUND: its identity, or its path if it does not exist. */
static struct buf key_of(const struct found_file *found)
{
    struct buf key = {0};
    struct identity identity;
    if (found->has_answer && tree_identify(found->answer.tree, found->answer.path, &identity))
        buf_printf(&key, "%ju:%ju", (uintmax_t)identity.device, (uintmax_t)identity.inode);
    else
        buf_printf(&key, "=%s", found->answer.path);
    return key;
}

/* Returns the path that CASES has for KEY, which is PATH if it had none. */
static const char *first_path(struct set *cases, struct span key, const char *path)
{
    bool added = false;
    char *first = set_add(cases, key, strlen(path) + 1, &added);
    return added ? memcpy(first, path, strlen(path) + 1) : first;
}

static bool is_other_case(const char *path, struct listed_file file)
{
    return strcmp(path, file.path) != 0 && !tree_same_file(file.tree, path, file.path);
}

static bool add_case(const struct found_file *found, void *context, struct diag *diag)
{
    (void)diag;
    struct sharing *sharing = context;
    if (!*found->answer.path)
        return true;
    struct buf key = key_of(found);
    if (is_other_case(first_path(&sharing->first, buf_span(&key), found->file.path), found->file))
        first_path(&sharing->second, buf_span(&key), found->file.path);
    buf_free(&key);
    return true;
}

struct sharing *sharing_find(struct case_search search)
{
    struct sharing *sharing = xcalloc(1, sizeof *sharing);
    search.sink = NULL;
    search.excluded = NULL;
    search.neighbours = true;
    search.visit = add_case;
    search.context = sharing;
    /* A failure can be ignored here, because the real search will stop at the same place. */
    struct diag ignored;
    find_cases(&search, &ignored);
    return sharing;
}

const char *sharing_other_case(const struct sharing *sharing, const struct found_file *found)
{
    if (!sharing || sharing->second.count == 0)
        return NULL;
    struct buf key = key_of(found);
    const char *first = set_find(&sharing->first, buf_span(&key));
    const char *second = set_find(&sharing->second, buf_span(&key));
    buf_free(&key);
    return second && is_other_case(first, found->file) ? first : second;
}

void sharing_free(struct sharing *sharing)
{
    if (sharing) {
        set_free(&sharing->first);
        set_free(&sharing->second);
    }
    free(sharing);
}
