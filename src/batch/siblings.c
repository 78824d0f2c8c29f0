#include "batch/siblings.h"

#include "files/path.h"
#include "files/walker.h"

#include <stdlib.h>

enum { CUSTOMS = 3 };

/* Any of the first pairs with any of the second, but with its own before the others. */
static const char *const customary_names[][CUSTOMS] = {
    [INPUT_SIDE] = {"in", "input", "test_in"},
    [ANSWER_SIDE] = {"out", "output", "test_out"},
};

/* Which customary name of SIDE it is, or CUSTOMS. */
static size_t custom_of(struct span name, enum side side)
{
    size_t custom = 0;
    while (custom < CUSTOMS && !span_equal_nocase(name, customary_names[side][custom]))
        custom++;
    return custom;
}

static enum side opposite(enum side side)
{
    return side == INPUT_SIDE ? ANSWER_SIDE : INPUT_SIDE;
}

void parent_free(struct parent *parent)
{
    listing_free(&parent->listing);
    swap_index_free(&parent->index);
    parent->tree = NULL;
}

static bool list_parent(struct parent *parent, const struct tree *tree, const char *path,
                        struct diag *diag)
{
    const struct listing *listing = &parent->listing;
    if (parent->tree == tree && strcmp(listing->path, path) == 0)
        return true;
    parent_free(parent);
    if (!tree_list(tree, path, &parent->listing, diag)) {
        diag_prefix(diag, "cannot look for its answers in %s: ", path_or_dot(path));
        return false;
    }
    for (const struct entry *entry = listing->entries;
         entry != END_OF(listing->entries, listing->count); entry++)
        if (entry_is_folder(entry) && !name_is_clutter(listing_name(listing, entry)))
            swap_index_add(&parent->index, listing, entry, 0);
    swap_index_sort(&parent->index);
    parent->tree = tree;
    return true;
}

static void add(struct siblings *siblings, const struct listing *listing, const struct entry *entry,
                bool customary)
{
    siblings->items = array_grow(siblings->items, siblings->count, sizeof *siblings->items);
    siblings->items[siblings->count++] =
        (struct sibling){path_join(listing->path, listing_name(listing, entry).data), customary,
                         entry->type != ENTRY_FOLDER};
}

static void add_customary(struct siblings *siblings, const struct listing *listing, size_t custom,
                          enum side wanted)
{
    for (size_t i = 0; i < CUSTOMS; i++) {
        const struct entry *entry =
            listing_find(listing, span_of(customary_names[wanted][(custom + i) % CUSTOMS]));
        /* A dead link is one too: its listing fails, and so the lost answers are noticed. */
        if (entry && (entry_is_folder(entry) || entry->type == ENTRY_BROKEN))
            add(siblings, listing, entry, true);
    }
}

static uint64_t rank_of(struct span name, const struct partner *partner, enum side wanted)
{
    return wanted == ANSWER_SIDE ? swap_between(name, partner->name, FOLDER_NAME).rank
                                 : swap_between(partner->name, name, FOLDER_NAME).rank;
}

static void add_swapped(struct siblings *siblings, const struct parent *parent, struct span name,
                        enum side wanted)
{
    const bool customary = custom_of(name, opposite(wanted)) < CUSTOMS;
    const struct swap_index found = swap_index_find(&parent->index, name, FOLDER_NAME);
    for (uint64_t rank = 0, next; rank != UINT64_MAX; rank = next) {
        next = UINT64_MAX;
        for (size_t i = 0; i < found.count; i++) {
            const struct partner *partner = &found.partners[i];
            const uint64_t own = rank_of(name, partner, wanted);
            if (own == rank && !(customary && custom_of(partner->name, wanted) < CUSTOMS))
                add(siblings, &parent->listing, partner->entry, false);
            next = own > rank && own < next ? own : next;
        }
    }
}

static bool find_beside(struct siblings *siblings, struct parent *parent, struct listed_file folder,
                        enum side wanted, struct diag *diag)
{
    const struct span name = span_of(path_name(folder.path));
    const bool is_top = folder.tree->top && strcmp(folder.path, folder.tree->top) == 0;
    if (is_top || !swap_has_word(name, FOLDER_NAME, opposite(wanted)))
        return true;
    char *above = path_folder(folder.path);
    const bool ok = list_parent(parent, folder.tree, above, diag);
    const size_t custom = custom_of(name, opposite(wanted));
    if (ok && custom < CUSTOMS)
        add_customary(siblings, &parent->listing, custom, wanted);
    if (ok)
        add_swapped(siblings, parent, name, wanted);
    if (custom < CUSTOMS && siblings->count == 0)
        siblings->missing = path_join(above, customary_names[wanted][custom]);
    free(above);
    return ok;
}

/* PATH, ending in the folder's own name: `.` in a folder called in/ becomes `./../in`. */
static char *spell_out(const struct tree *tree, const char *path, struct diag *diag)
{
    char *given = xstrndup(path, span_trim_end(span_of(path), "/").len);
    const struct span name = span_of(path_name(given));
    if (name.len > strlen("..") || !span_only_has(name, "."))
        return given;
    free(given);
    char *real = tree_real_path(tree, path, diag);
    if (!real || tree->top)
        return real;
    char *above = path_join(path, "..");
    char *spelt = path_join(above, path_name(real));
    free(above);
    free(real);
    return spelt;
}

bool siblings_find(struct siblings *siblings, struct parent *parent, const struct tree *tree,
                   const char *path, enum side wanted, struct diag *diag)
{
    *siblings = (struct siblings){0};
    char *spelt = spell_out(tree, path, diag);
    const bool ok = spelt && find_beside(siblings, parent, (struct listed_file){tree, spelt, false},
                                         wanted, diag);
    free(spelt);
    return ok;
}

void siblings_free(struct siblings *siblings)
{
    for (size_t i = 0; i < siblings->count; i++)
        free(siblings->items[i].path);
    free(siblings->items);
    free(siblings->missing);
    *siblings = (struct siblings){0};
}
