/*
 * Two names for the same case do not count as sharing, because a package's secret/ often has links
 * to both files of a sample.
 */
#include "cases/sharing.h"

/* Returns the key of the answer file of FOUND: its identity, or its path if it does not exist. */
static struct span key_of(const struct found_file *found, struct identity *identity)
{
    return found->has_answer && tree_identify(found->answer.tree, found->answer.path, identity)
               ? (struct span){(const char *)identity, offsetof(struct identity, is_folder)}
               : span_of(found->answer.path);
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
    struct identity identity;
    const struct span key = key_of(found, &identity);
    if (key.len > 0 &&
        is_other_case(first_path(&sharing->first, key, found->file.path), found->file))
        first_path(&sharing->second, key, found->file.path);
    return true;
}

struct sharing sharing_find(struct case_search search)
{
    struct sharing sharing = {0};
    search.sink = NULL;
    search.excluded = NULL;
    search.neighbours = true;
    search.visit = add_case;
    search.context = &sharing;
    /* A failure can be ignored here, because the real search will stop at the same place. */
    struct diag ignored;
    find_cases(&search, &ignored);
    return sharing;
}

const char *sharing_other_case(const struct sharing *sharing, const struct found_file *found)
{
    if (sharing->second.count == 0)
        return NULL;
    struct identity identity;
    const struct span key = key_of(found, &identity);
    const char *first = set_find(&sharing->first, key);
    const char *second = set_find(&sharing->second, key);
    return second && is_other_case(first, found->file) ? first : second;
}

void sharing_free(struct sharing *sharing)
{
    set_free(&sharing->first);
    set_free(&sharing->second);
}
