#include "batch/folder.h"

#include "files/path.h"

#include <assert.h>
#include <stdlib.h>

static struct place place_for(const struct listing *listing, bool customary)
{
    return (struct place){.listing = listing,
                          .pairs = xcalloc(listing->count, sizeof(struct pair)),
                          .customary = customary};
}

static bool add_answer_folders(struct folder *folder, struct diag *diag)
{
    struct pairing *pairing = &folder->pairing;
    for (size_t i = 0; i < folder->siblings.count && pairing->count < MOST_PLACES; i++) {
        const struct sibling *sibling = &folder->siblings.items[i];
        const bool listed =
            tree_list(folder->tree, sibling->path, &folder->sibling_listings[i], diag);
        pairing->places[pairing->count++] =
            place_for(&folder->sibling_listings[i], sibling->customary);
        folder->may_share |= sibling->linked;
        if (!listed) {
            diag_prefix(diag, "its answers in %s: ", sibling->path);
            return false;
        }
    }
    return true;
}

static bool list_places(struct folder *folder, const struct tree *tree,
                        const struct listing *listing, struct parent *parent, struct diag *diag)
{
    *folder = (struct folder){.tree = tree};
    if (!siblings_find(&folder->siblings, parent, tree, listing->path, ANSWER_SIDE, diag))
        return false;
    folder->sibling_listings = xcalloc(folder->siblings.count, sizeof(struct listing));
    folder->pairing.places = xcalloc(1 + folder->siblings.count, sizeof(struct place));
    folder->pairing.places[folder->pairing.count++] = place_for(listing, true);
    return add_answer_folders(folder, diag);
}

/* FROM and TO are two listings of one folder. */
static void copy_marks(const struct place *from, const struct place *to)
{
    for (size_t i = 0; i < from->listing->count; i++) {
        const struct pair *pair = &from->pairs[i];
        const struct entry *entry = listing_find_exact(
            to->listing, listing_name(from->listing, &from->listing->entries[i]));
        if (entry && pair->is_answer)
            *place_pair(to, entry) = *pair;
        else if (entry)
            place_pair(to, entry)->is_spare_answer |= pair->is_spare_answer;
    }
}

/* Marks the files here that answer the cases of SIBLING, unless another folder comes first. */
static void mark_answers_of(struct folder *folder, const struct sibling *sibling,
                            struct parent *parent)
{
    const struct place *own = &folder->pairing.places[OWN_PLACE];
    struct listing listing;
    struct folder cases = {0};
    struct diag ignored;
    /* That folder gets a row of its own if it cannot be listed, and these files are then lone. */
    if (tree_list(folder->tree, sibling->path, &listing, &ignored) &&
        list_places(&cases, folder->tree, &listing, parent, &ignored))
        pairing_pair_all(&cases.pairing);
    for (size_t i = OWN_PLACE + 1; i < cases.pairing.count; i++) {
        const struct place *place = &cases.pairing.places[i];
        if (tree_same_file(folder->tree, place->listing->path, own->listing->path))
            copy_marks(place, own);
    }
    folder->holds_answers |= sibling->customary;
    folder_close(&cases);
    listing_free(&listing);
}

/* The folders whose cases may have answers at PATH. If they are unknown, so are those answers. */
static struct siblings case_folders(const struct folder *folder, struct parent *parent,
                                    const char *path)
{
    struct siblings siblings;
    struct diag ignored;
    siblings_find(&siblings, parent, folder->tree, path, INPUT_SIDE, &ignored);
    return siblings;
}

/* Whether an answer in PLACE is a link, or seems to be a hard link to another there. */
static bool has_linked_answers(const struct place *place)
{
    const struct listing *listing = place->listing;
    const size_t mask = listing->index_size - 1;
    uint32_t *seen = xcalloc(listing->index_size, sizeof *seen);
    bool found = false;
    for (size_t i = 0; i < listing->count && !found; i++) {
        if (!place->pairs[i].is_answer)
            continue;
        const uint32_t bits = listing->entries[i].inode_bits;
        size_t slot = (bits * UINT64_C(0x9E3779B97F4A7C15) >> 32) & mask;
        while (seen[slot] != 0 && seen[slot] != bits)
            slot = (slot + 1) & mask;
        found = seen[slot] == bits || listing->entries[i].type == ENTRY_LINKED_FILE;
        seen[slot] = bits;
    }
    free(seen);
    return found;
}

static void look_for_sharing(struct folder *folder, struct parent *parent)
{
    folder->may_share |= folder->pairing.claimed_twice;
    for (size_t i = 0; i < folder->pairing.count; i++)
        folder->may_share |= has_linked_answers(&folder->pairing.places[i]);
    for (size_t i = 0; i < folder->siblings.count; i++) {
        struct siblings users = case_folders(folder, parent, folder->siblings.items[i].path);
        folder->shares_a_folder |= users.count > 1;
        siblings_free(&users);
    }
    folder->may_share |= folder->shares_a_folder;
}

bool folder_open(struct folder *folder, const struct tree *tree, const struct listing *listing,
                 struct parent *parent, struct diag *diag)
{
    if (!list_places(folder, tree, listing, parent, diag))
        return false;
    struct siblings cases = case_folders(folder, parent, listing->path);
    for (size_t i = 0; i < cases.count; i++)
        mark_answers_of(folder, &cases.items[i], parent);
    siblings_free(&cases);
    pairing_pair_all(&folder->pairing);
    look_for_sharing(folder, parent);
    return true;
}

void folder_close(struct folder *folder)
{
    for (size_t place = 0; place < folder->pairing.count; place++) {
        free(folder->pairing.places[place].pairs);
        if (place != OWN_PLACE)
            listing_free(&folder->sibling_listings[place - 1]);
    }
    free(folder->pairing.places);
    free(folder->sibling_listings);
    siblings_free(&folder->siblings);
    *folder = (struct folder){0};
}

struct listed_file folder_answer(const struct folder *folder, const struct entry *entry,
                                 struct buf *path)
{
    const struct pair *pair = folder_pair(folder, entry);
    assert(pair->answer > 0);
    const struct listing *listing = folder->pairing.places[pair->answer_place].listing;
    const struct entry *answer = &listing->entries[pair->answer - 1];
    buf_clear(path);
    buf_add_string(path, listing->path);
    path_push(path, listing_name(listing, answer).data);
    return (struct listed_file){folder->tree, path->data, answer->type == ENTRY_FILE};
}
