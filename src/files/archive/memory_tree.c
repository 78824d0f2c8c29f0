#include "files/archive/node.h"

#include "base/utf8.h"

#include <assert.h>
#include <stdlib.h>

/* Names that differ only in letter case share a hash, so very many would take very long. */
enum { MOST_TWINS = 1000, LONGEST_NAME = 1024 };

static struct tree_node *new_node(struct memory_tree *memory, struct member member)
{
    struct tree_node *node = xmalloc(sizeof *node + member.bytes.len);
    *node = (struct tree_node){.kind = member.kind,
                               .serial = memory->newest ? memory->newest->serial + 1 : 0,
                               .older = memory->newest,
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
    memory->root = new_node(memory, (struct member){.kind = MEMBER_FOLDER});
    return memory;
}

/* A hard link is the node that it names. If there is none, it is a link that leads nowhere. */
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
    const size_t place = contents->listing.count;
    if (!node->parent) {
        node->parent = folder;
        node->place = (uint32_t)place;
    }
    contents->nodes = array_grow(contents->nodes, place, sizeof *contents->nodes);
    contents->nodes[place] = node;
    const struct entry *entry = listing_add(&contents->listing, name, ENTRY_FILE);
    listing_index(&contents->listing);
    contents->twins += entry->has_twin;
    memory->size += name.len + 4 * sizeof *entry;
    return node;
}

/* The same file twice is harmless. Of two different ones, there is no telling which was meant. */
static void add_again(struct memory_tree *memory, struct tree_node *folder, struct span name,
                      struct member member)
{
    const struct listing *listing = &folder->contents->listing;
    const size_t place = listing_number(listing, listing_find_exact(listing, name));
    const struct tree_node *old = folder->contents->nodes[place];
    const struct tree_node *new = node_for(memory, member);
    if (old->kind == new->kind && span_equal(tree_node_bytes(old), tree_node_bytes(new)))
        return;
    struct tree_node *node = new_node(memory, (struct member){.kind = MEMBER_AMBIGUOUS});
    node->parent = folder;
    node->place = (uint32_t)place;
    folder->contents->nodes[place] = node;
}

/* Returns what is now called NAME in FOLDER. */
static struct tree_node *put(struct memory_tree *memory, struct tree_node *folder, struct span name,
                             struct member member, struct diag *diag)
{
    struct tree_node *old = tree_node_child(folder, name);
    const char *fault = name.len > LONGEST_NAME                ? "too long a name"
                        : folder->contents->twins > MOST_TWINS ? "too many names that differ only "
                                                                 "in letter case"
                        : old && (old->kind == MEMBER_FOLDER) != (member.kind == MEMBER_FOLDER)
                            ? "a file and a folder of one name"
                            : NULL;
    if (fault) {
        diag_set(diag, NOWHERE, "the archive has %s: '%s'", fault, excerpt(name).text);
        return NULL;
    }
    if (old && !old->contents)
        add_again(memory, folder, name, member);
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
        memory->newest = node->older;
        if (node->contents) {
            listing_free(&node->contents->listing);
            free(node->contents->nodes);
        }
        free(node->contents);
        free(node);
    }
    free(memory);
}
