/* Reading a memory tree. Paths and links are followed as on a disk, but end at the top. */
#include "files/archive/node.h"

#include "files/path.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

enum { MOST_LINKS = 40 };

struct tree_node *tree_node_child(const struct tree_node *folder, struct span name)
{
    const struct listing *listing = &folder->contents->listing;
    const struct entry *entry = listing_find_exact(listing, name);
    return entry ? folder->contents->nodes[listing_number(listing, entry)] : NULL;
}

static struct tree_node *follow(struct tree_node *node, struct span path, unsigned *links)
{
    if (span_starts_with_nocase(path, "/"))
        return NULL;
    for (struct span name; node && span_split(&path, '/', &name);) {
        if (!node->contents)
            return NULL;
        if (name.len <= 1 && span_only_has(name, "."))
            continue;
        node = span_equal(name, span_of("..")) ? node->parent : tree_node_child(node, name);
        if (node && node->kind == MEMBER_LINK)
            node =
                ++*links > MOST_LINKS ? NULL : follow(node->parent, tree_node_bytes(node), links);
    }
    return node;
}

struct tree_node *tree_node_follow(struct tree_node *folder, struct span path)
{
    unsigned links = 0;
    return follow(folder, path, &links);
}

static struct tree_node *find(const struct tree *tree, const char *path, struct diag *diag)
{
    struct tree_node *node = NULL;
    if (path_is_within(path, tree->top)) {
        const char *below = path + strlen(tree->top);
        node = tree_node_follow(((const struct memory_tree *)tree)->root,
                                span_of(below + strspn(below, "/")));
    }
    if (!node)
        diag_set(diag, NOWHERE, "it leads to nothing inside the archive");
    return node;
}

static enum entry_type type_of(const struct tree_node *node, bool linked)
{
    if (!node || node->kind == MEMBER_SPECIAL)
        return node ? ENTRY_SPECIAL : ENTRY_BROKEN;
    if (node->contents)
        return linked ? ENTRY_LINKED_FOLDER : ENTRY_FOLDER;
    return linked ? ENTRY_LINKED_FILE : ENTRY_FILE;
}

static bool memory_list(const struct tree *tree, struct listing *listing, struct diag *diag)
{
    struct tree_node *folder = find(tree, listing->path, diag);
    if (!folder || !folder->contents)
        return folder && diag_fail(diag, NOWHERE, "found a file, wanted a folder");
    const struct listing *names = &folder->contents->listing;
    for (size_t i = 0; i < names->count; i++) {
        const struct span name = listing_name(names, &names->entries[i]);
        const struct tree_node *node = folder->contents->nodes[i];
        const bool linked = node->kind == MEMBER_LINK;
        const enum entry_type type =
            type_of(linked ? tree_node_follow(folder, name) : node, linked);
        listing_add(listing, name, type)->inode_bits = node->serial;
    }
    return true;
}

/* Finds a file that has at least its start in memory. */
static const struct tree_node *find_kept(struct listed_file file, struct diag *diag)
{
    static const char *const faults[] = {
        [MEMBER_UNWANTED] = "it is not the kind of file that is read from an archive",
        [MEMBER_AMBIGUOUS] = "the archive has two different files of this name",
        [MEMBER_SPECIAL] = "found a pipe or a device, wanted a regular file",
        [MEMBER_FOLDER] = "found a folder, wanted a regular file",
    };
    const struct tree_node *node = find(file.tree, file.path, diag);
    if (!node || !faults[node->kind])
        return node;
    diag_set(diag, NOWHERE, "%s", faults[node->kind]);
    return NULL;
}

static bool memory_read(struct listed_file file, size_t limit_mib, struct file_reader *reader,
                        struct diag *diag)
{
    const struct tree_node *node = find_kept(file, diag);
    if (!node)
        return false;
    limit_mib = MIN(limit_mib, ((const struct memory_tree *)file.tree)->file_mib);
    if (node->kind == MEMBER_TOO_LARGE || node->length > limit_mib * MIB)
        return tree_fail_too_large(limit_mib, diag);
    buf_add(&reader->bytes, tree_node_bytes(node));
    return true;
}

static bool memory_peek(struct listed_file file, size_t count, struct file_reader *reader,
                        struct diag *diag)
{
    const struct tree_node *node = find_kept(file, diag);
    if (node)
        buf_add(&reader->bytes, (struct span){node->bytes, MIN(count, node->length)});
    return node != NULL;
}

static bool memory_has(const struct tree *tree, const char *path)
{
    char *above = path_folder(path);
    struct diag ignored;
    const struct tree_node *folder = find(tree, above, &ignored);
    free(above);
    return folder && folder->contents && tree_node_child(folder, span_of(path_name(path)));
}

static bool memory_identify(const struct tree *tree, const char *path, struct identity *identity)
{
    struct diag ignored;
    const struct tree_node *node = find(tree, path, &ignored);
    if (node)
        *identity = (struct identity){(uintptr_t)tree, node->serial, node->contents != NULL};
    return node != NULL;
}

static char *memory_real_path(const struct tree *tree, const char *path, struct diag *diag)
{
    const struct tree_node *node = find(tree, path, diag);
    if (!node)
        return NULL;
    const char **names = NULL;
    size_t count = 0;
    for (; node->parent; node = node->parent) {
        const struct listing *listing = &node->parent->contents->listing;
        assert(node->place < listing->count);
        names = array_grow(names, count, sizeof *names);
        names[count++] = listing_name(listing, &listing->entries[node->place]).data;
    }
    struct buf real = {0};
    buf_add_string(&real, tree->top);
    while (count > 0)
        path_push(&real, names[--count]);
    free(names);
    return real.data;
}

const struct tree memory_tree_functions = {
    .list = memory_list,
    .read = memory_read,
    .peek = memory_peek,
    .has = memory_has,
    .identify = memory_identify,
    .real_path = memory_real_path,
};
