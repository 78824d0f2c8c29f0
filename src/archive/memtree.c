#include "archive/memtree.h"

#include "files/listing.h"
#include "files/path.h"
#include "text/utf8.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

struct tree_node {
    enum member_kind kind; /* never MEMBER_HARD_LINK, which becomes a second name for a node */
    uint32_t serial;
    uint32_t index; /* its number in the listing of its parent */
    struct tree_node *parent;
    struct tree_node *previous; /* links all the nodes, so that freeing needs no recursion */
    struct contents {
        struct listing listing; /* used only to look up names */
        struct tree_node **nodes;
        size_t case_variants;
    } * contents; /* NULL unless it is a folder */
    size_t length;
    char bytes[];
};

struct memory_tree {
    struct tree tree;
    struct tree_node *root;
    struct tree_node *newest;
    size_t file_mib;
    uint64_t size;
    int source;
    char top[];
};

static struct span tree_node_bytes(const struct tree_node *node)
{
    return (struct span){node->bytes, node->length};
}

/* Paths and links are followed as on a disk, but they cannot go above the top folder. */

enum { MAX_LINKS = 40 };

/* Returns the node called NAME in FOLDER, or NULL. */
static struct tree_node *tree_node_child(const struct tree_node *folder, struct span name)
{
    const struct listing *listing = &folder->contents->listing;
    const struct entry *entry = listing_find_exact(listing, name);
    return entry ? folder->contents->nodes[listing_number(listing, entry)] : NULL;
}

static struct tree_node *follow(struct tree_node *node, struct span path, unsigned *links)
{
    if (span_starts_with(path, "/"))
        return NULL;
    for (struct span name; node && span_split(&path, '/', &name);) {
        if (!node->contents)
            return NULL;
        if (name.len <= 1 && span_only_has(name, "."))
            continue;
        node = span_equal(name, span_of("..")) ? node->parent : tree_node_child(node, name);
        if (node && node->kind == MEMBER_LINK)
            node = ++*links > MAX_LINKS ? NULL : follow(node->parent, tree_node_bytes(node), links);
    }
    return node;
}

/* Returns where PATH leads from FOLDER, or NULL if that is not in the tree. */
static struct tree_node *tree_node_follow(struct tree_node *folder, struct span path)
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
        diag_set(diag, NOWHERE, "the link's target is not in the archive");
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
        return folder && diag_fail(diag, NOWHERE, "expected a folder, found a file");
    const struct listing *names = &folder->contents->listing;
    for (size_t i = 0; i < names->count; i++) {
        const struct span name = listing_name(names, &names->entries[i]);
        const struct tree_node *node = folder->contents->nodes[i];
        const bool linked = node->kind == MEMBER_LINK;
        const enum entry_type type =
            type_of(linked ? tree_node_follow(folder, name) : node, linked);
        listing_add(listing, name, type);
    }
    return true;
}

/* Finds a file of which at least the start was kept in memory. */
static const struct tree_node *find_kept(struct listed_file file, struct diag *diag)
{
    static const char *const faults[] = {
        [MEMBER_UNWANTED] = "this kind of file is not read from archives",
        [MEMBER_AMBIGUOUS] = "the archive has two different files of this name",
        [MEMBER_SPECIAL] = "expected a regular file, found a pipe or a device",
        [MEMBER_FOLDER] = "expected a regular file, found a folder",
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
        assert(node->index < listing->count);
        names = array_grow(names, count, sizeof *names);
        names[count++] = listing_name(listing, &listing->entries[node->index]).data;
    }
    struct buf real = {0};
    buf_add_string(&real, tree->top);
    while (count > 0)
        path_push(&real, names[--count]);
    free(names);
    return real.data;
}

static const struct tree memory_tree_functions = {
    .list = memory_list,
    .read = memory_read,
    .peek = memory_peek,
    .has = memory_has,
    .identify = memory_identify,
    .real_path = memory_real_path,
};

/* Names that differ only in letter case have the same hash, so too many would be very slow. */
enum { MAX_CASE_VARIANTS = 1000, MAX_NAME_LENGTH = 1024 };

static struct tree_node *new_node(struct memory_tree *memory, struct member member)
{
    struct tree_node *node = xmalloc(sizeof *node + member.bytes.len);
    *node = (struct tree_node){.kind = member.kind,
                               .serial = memory->newest ? memory->newest->serial + 1 : 0,
                               .previous = memory->newest,
                               .length = member.bytes.len};
    if (member.bytes.len > 0)
        memcpy(node->bytes, member.bytes.data, member.bytes.len);
    memory->size += sizeof *node + member.bytes.len;
    if (member.kind == MEMBER_FOLDER) {
        node->contents = xcalloc(1, sizeof *node->contents);
        memory->size += 4 * sizeof *node->contents;
    }
    return memory->newest = node;
}

struct memory_tree *memory_tree_new(const char *top, size_t file_mib)
{
    const size_t top_size = strlen(top) + 1;
    struct memory_tree *memory = xcalloc(1, sizeof *memory + top_size);
    memory->tree = memory_tree_functions;
    memory->tree.top = memcpy(memory->top, top, top_size);
    memory->file_mib = file_mib;
    memory->source = -1;
    memory->root = new_node(memory, (struct member){.kind = MEMBER_FOLDER});
    return memory;
}

/* A hard link shares the node of its target. If the target is missing, it becomes a dead link. */
static struct tree_node *node_for(struct memory_tree *memory, struct member member)
{
    if (member.kind != MEMBER_HARD_LINK)
        return new_node(memory, member);
    struct tree_node *node = tree_node_follow(memory->root, member.bytes);
    return node && !node->contents ? node
                                   : new_node(memory, (struct member){MEMBER_LINK, span_of("/")});
}

static struct tree_node *add_child(struct memory_tree *memory, struct tree_node *folder,
                                   struct span name, struct tree_node *node)
{
    struct contents *contents = folder->contents;
    const size_t index = contents->listing.count;
    if (!node->parent) {
        node->parent = folder;
        node->index = (uint32_t)index;
    }
    contents->nodes = array_grow(contents->nodes, index, sizeof *contents->nodes);
    contents->nodes[index] = node;
    const struct entry *entry = listing_add(&contents->listing, name, ENTRY_FILE);
    listing_index(&contents->listing);
    contents->case_variants += entry->has_case_variant;
    memory->size += name.len + 4 * sizeof *entry;
    return node;
}

/* Handles a repeated name. An identical file is harmless; a different one makes it ambiguous. */
static void add_duplicate(struct memory_tree *memory, struct tree_node *folder, struct span name,
                          struct member member)
{
    const struct listing *listing = &folder->contents->listing;
    const size_t index = listing_number(listing, listing_find_exact(listing, name));
    const struct tree_node *old = folder->contents->nodes[index];
    const struct tree_node *new = node_for(memory, member);
    if (old->kind == new->kind && span_equal(tree_node_bytes(old), tree_node_bytes(new)))
        return;
    struct tree_node *node = new_node(memory, (struct member){.kind = MEMBER_AMBIGUOUS});
    node->parent = folder;
    node->index = (uint32_t)index;
    folder->contents->nodes[index] = node;
}

/* Returns why NAME cannot be added to FOLDER, or NULL. OLD is what has that name now, if anything.
 */
static const char *fault_of_name(const struct tree_node *folder, struct span name,
                                 const struct tree_node *old, bool is_folder)
{
    if (name.len > MAX_NAME_LENGTH)
        return "a name that is too long";
    if (folder->contents->case_variants > MAX_CASE_VARIANTS)
        return "too many names that differ only in letter case";
    if (old && (old->kind == MEMBER_FOLDER) != is_folder)
        return "a file and a folder of one name";
    return NULL;
}

/* Adds MEMBER to FOLDER, and returns the node that is now called NAME there. */
static struct tree_node *put(struct memory_tree *memory, struct tree_node *folder, struct span name,
                             struct member member, struct diag *diag)
{
    struct tree_node *old = tree_node_child(folder, name);
    const char *fault = fault_of_name(folder, name, old, member.kind == MEMBER_FOLDER);
    if (fault) {
        diag_set(diag, NOWHERE, "the archive has %s: '%s'", fault, excerpt(name).text);
        return NULL;
    }
    if (old && !old->contents)
        add_duplicate(memory, folder, name, member);
    return old ? old : add_child(memory, folder, name, node_for(memory, member));
}

bool memory_tree_add(struct memory_tree *memory, struct span path, struct member member,
                     struct diag *diag)
{
    struct tree_node *node = memory->root;
    for (struct span name; node && span_split(&path, '/', &name);) {
        assert(name.len > 0 && node->contents);
        node = put(memory, node, name,
                   path.len > 0 ? (struct member){.kind = MEMBER_FOLDER} : member, diag);
    }
    return node != NULL;
}

void memory_tree_keep_source(struct memory_tree *memory, int fd)
{
    memory->source = fd;
}

int memory_tree_source(const struct tree *tree)
{
    return ((const struct memory_tree *)tree)->source;
}

uint64_t memory_tree_size(const struct memory_tree *memory)
{
    return memory->size;
}

struct tree *memory_tree_as_tree(struct memory_tree *memory)
{
    return &memory->tree;
}

void memory_tree_free(struct tree *tree)
{
    struct memory_tree *memory = (struct memory_tree *)tree;
    for (struct tree_node *node; (node = memory->newest);) {
        memory->newest = node->previous;
        if (node->contents) {
            listing_free(&node->contents->listing);
            free(node->contents->nodes);
        }
        free(node->contents);
        free(node);
    }
    if (memory->source >= 0)
        close(memory->source);
    free(memory);
}
