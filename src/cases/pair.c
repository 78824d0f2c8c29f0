#include "cases/pair.h"

#include "files/path.h"
#include "files/walk.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>

static char *key_of(struct span name, enum name_kind kind)
{
    struct buf key = {0};
    swap_add_key(name, kind, &key);
    return key.data;
}

/* LISTING must outlive INDEX. */
static void swap_index_add(struct swap_index *index, const struct listing *listing,
                           const struct entry *entry, size_t place)
{
    const struct span name = listing_name(listing, entry);
    index->partners = array_grow(index->partners, index->count, sizeof *index->partners);
    index->partners[index->count++] = (struct partner){
        key_of(name, entry_is_folder(entry) ? FOLDER_NAME : FILE_NAME), name, place, entry};
}

static int by_key(const void *a, const void *b)
{
    return strcmp(((const struct partner *)a)->key, ((const struct partner *)b)->key);
}

static int by_key_place_and_name(const void *a, const void *b)
{
    const struct partner *first = a;
    const struct partner *second = b;
    const int order = by_key(a, b);
    if (order != 0 || first->place == second->place)
        return order != 0 ? order : strcmp(first->name.data, second->name.data);
    return first->place < second->place ? -1 : 1;
}

static void swap_index_sort(struct swap_index *index)
{
    if (index->count > 0)
        qsort(index->partners, index->count, sizeof *index->partners, by_key_place_and_name);
}

/* Returns the part of INDEX that has the key of NAME, sorted by folder and then by name. */
static struct swap_index swap_index_find(const struct swap_index *index, struct span name,
                                         enum name_kind kind)
{
    if (index->count == 0)
        return *index;
    const struct partner wanted = {.key = key_of(name, kind)};
    struct partner *first = bsearch(&wanted, index->partners, index->count, sizeof wanted, by_key);
    while (first && first > index->partners && by_key(first - 1, &wanted) == 0)
        first--;
    size_t count = 0;
    while (first && first + count < index->partners + index->count &&
           by_key(first + count, &wanted) == 0)
        count++;
    free(wanted.key);
    return (struct swap_index){first, count};
}

static void swap_index_free(struct swap_index *index)
{
    for (size_t i = 0; i < index->count; i++)
        free(index->partners[i].key);
    free(index->partners);
    *index = (struct swap_index){0};
}

enum { CUSTOMS = 3 };

/* The standard folder names. Each input name prefers the answer name at the same position. */
static const char *const customary_names[][CUSTOMS] = {
    [INPUT_SIDE] = {"in", "input", "test_in"},
    [ANSWER_SIDE] = {"out", "output", "test_out"},
};

/* Returns the position of NAME among the standard names of SIDE, or STANDARD_NAMES. */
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
        (struct sibling){path_join(listing->path, listing_name(listing, entry).data), customary};
}

static void add_customary(struct siblings *siblings, const struct listing *listing, size_t custom,
                          enum side wanted)
{
    for (size_t i = 0; i < CUSTOMS; i++) {
        const struct entry *entry =
            listing_find(listing, span_of(customary_names[wanted][(custom + i) % CUSTOMS]));
        /* A dead link is included so that listing it fails, and the missing answers are noticed. */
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

/* Returns PATH rewritten to end in the folder's own name: `.` inside in/ becomes `./../in`. */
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

/*
 * Pairing has three rounds, and a case keeps the first answer that it gets:
 *
 *     1. the patterns, here and in a standard sibling folder    1.in, 1.ans      in/a, out/a
 *     2. the patterns, in any other sibling folder              inputs/a, outputs/a
 *     3. replacing words, in any of those folders               grid.in.1, grid.out.1
 *
 * The later rounds rely on common English words, so they never take a file that is itself a case.
 */

/* Whether a file called NAME can have an answer by NAMING. Sets STEM to the part they share. */
static bool pairing_allows(const struct pairing *pairing, const struct naming *naming,
                           struct span name, struct span *stem, struct buf *scratch)
{
    if (!naming_fits(naming, name, stem))
        return false;
    if (naming->kind != BY_EXTENSION)
        return true;
    /* Beside 1.in and 1.out, a 1.txt is somebody's notes. */
    buf_clear(scratch);
    naming_add_answer(naming, *stem, ".in", scratch);
    return !listing_find(pairing->places[OWN_PLACE].listing, buf_span(scratch));
}

/* A case whose answer is being looked for. */
struct seeker {
    struct pairing *pairing;
    const struct entry *entry;
    struct span name;
    struct pair *pair;
};

static struct seeker seeker_for(struct pairing *pairing, const struct entry *entry)
{
    const struct place *own = &pairing->places[OWN_PLACE];
    return (struct seeker){pairing, entry, listing_name(own->listing, entry),
                           place_pair(own, entry)};
}

/* Records ANSWER for the case. Returns whether it is the first one, which is the one used. */
static bool offer(const struct seeker *seeker, size_t place, const struct entry *answer, bool sure)
{
    assert(place < MAX_PLACES);
    const struct place *at = &seeker->pairing->places[place];
    struct pair *other = place_pair(at, answer);
    if (seeker->pair->answer) {
        other->is_spare_answer = true;
        return false;
    }

    seeker->pair->answer = (uint32_t)listing_number(at->listing, answer) + 1;
    seeker->pair->answer_place = (uint16_t)place;
    other->is_answer = true;
    other->doubtful = seeker->pair->doubtful = !sure && !name_is_test_data(seeker->name);
    return true;
}

static bool may_be_taken(const struct place *place, const struct entry *entry)
{
    return !entry_is_folder(entry) && !place_pair(place, entry)->answer &&
           !span_ends_with_nocase(listing_name(place->listing, entry), ".in");
}

static void try_place(const struct seeker *seeker, size_t way, struct span stem, size_t place,
                      struct buf *scratch)
{
    const struct naming *naming = &namings[way];
    struct place *at = &seeker->pairing->places[place];
    for (size_t mark = 0; naming->answer_marks[mark]; mark++) {
        buf_clear(scratch);
        naming_add_answer(naming, stem, naming->answer_marks[mark], scratch);
        const struct entry *answer = listing_find(at->listing, buf_span(scratch));
        if (!answer || (!at->customary && !may_be_taken(at, answer)))
            continue;
        /* With both a.in and A.in there, A.out is not the answer of a.in. */
        if (seeker->entry->has_twin && naming->kind != BY_PREFIX &&
            span_common_prefix(listing_name(at->listing, answer), stem) < stem.len)
            continue;
        at->habits[way][mark] +=
            offer(seeker, place, answer, at->customary || naming->kind != BY_FOLDER);
    }
}

static void try_patterns(const struct seeker *seeker, bool customary, struct buf *scratch)
{
    const struct pairing *pairing = seeker->pairing;
    struct span stem;
    for (size_t way = 0; way < NAMINGS && !seeker->pair->answer; way++) {
        if (!pairing_allows(pairing, &namings[way], seeker->name, &stem, scratch))
            continue;
        for (size_t place = namings[way].kind == BY_FOLDER; place < pairing->count; place++)
            if (pairing->places[place].customary == customary)
                try_place(seeker, way, stem, place, scratch);
    }
}

static uint64_t pairing_rank_of(const struct seeker *seeker, const struct partner *partner)
{
    const struct swap swap = swap_between(seeker->name, partner->name, FILE_NAME);
    if (swap.rank == UINT64_MAX || (seeker->entry->has_twin && !swap.same_letters) ||
        !may_be_taken(&seeker->pairing->places[partner->place], partner->entry))
        return UINT64_MAX;
    return 2 * swap.rank + !swap.same_letters;
}

static void try_swaps(const struct seeker *seeker, const struct swap_index *index)
{
    const struct swap_index found = swap_index_find(index, seeker->name, FILE_NAME);
    const struct partner *best = NULL;
    for (size_t i = 0; i < found.count; i++)
        if (pairing_rank_of(seeker, &found.partners[i]) <
            (best ? pairing_rank_of(seeker, best) : UINT64_MAX))
            best = &found.partners[i];
    if (!best)
        return;
    offer(seeker, best->place, best->entry, false);
    if (!seeker->pair->doubtful)
        swap_count(&seeker->pairing->places[best->place].swaps, seeker->name, best->name);
}

static struct swap_index index_answers(const struct pairing *pairing)
{
    struct swap_index index = {0};
    for (size_t place = 0; place < pairing->count; place++) {
        const struct listing *listing = pairing->places[place].listing;
        for (size_t i = 0; i < listing->count; i++)
            if (swap_has_word(listing_name(listing, &listing->entries[i]), FILE_NAME, ANSWER_SIDE))
                swap_index_add(&index, listing, &listing->entries[i], place);
    }
    swap_index_sort(&index);
    return index;
}

static bool is_seeking(const struct seeker *seeker)
{
    return !seeker->pair->answer && !seeker->pair->is_answer && !entry_is_folder(seeker->entry) &&
           !name_is_clutter(seeker->name) && !name_is_readme(seeker->name);
}

static void round_of_patterns(struct pairing *pairing, bool customary)
{
    const struct listing *own = pairing->places[OWN_PLACE].listing;
    struct buf scratch = {0};
    for (size_t i = 0; i < own->count; i++) {
        const struct seeker seeker = seeker_for(pairing, &own->entries[i]);
        if (is_seeking(&seeker))
            try_patterns(&seeker, customary, &scratch);
    }
    buf_free(&scratch);
}

static void round_of_swaps(struct pairing *pairing)
{
    const struct listing *own = pairing->places[OWN_PLACE].listing;
    struct swap_index index = {0};
    bool indexed = false;
    for (size_t i = 0; i < own->count; i++) {
        const struct seeker seeker = seeker_for(pairing, &own->entries[i]);
        if (!is_seeking(&seeker) || !swap_has_word(seeker.name, FILE_NAME, INPUT_SIDE))
            continue;
        /* Most folders have no such file, so the index is built only when one is found. */
        if (!indexed)
            index = index_answers(pairing);
        indexed = true;
        try_swaps(&seeker, &index);
    }
    swap_index_free(&index);
}

/* Pairs every file except ignored files and READMEs. */
static void pairing_pair_all(struct pairing *pairing)
{
    round_of_patterns(pairing, true);
    if (!pairing->places[pairing->count - 1].customary)
        round_of_patterns(pairing, false);
    round_of_swaps(pairing);
}

void pairing_pair(struct pairing *pairing, const struct entry *entry)
{
    const struct seeker seeker = seeker_for(pairing, entry);
    struct buf scratch = {0};
    try_patterns(&seeker, true, &scratch);
    buf_free(&scratch);
}

static struct place place_for(const struct listing *listing, bool customary)
{
    return (struct place){.listing = listing,
                          .pairs = xcalloc(listing->count, sizeof(struct pair)),
                          .customary = customary};
}

static bool add_answer_folders(struct folder *folder, struct diag *diag)
{
    struct pairing *pairing = &folder->pairing;
    for (size_t i = 0; i < folder->siblings.count && pairing->count < MAX_PLACES; i++) {
        const struct sibling *sibling = &folder->siblings.items[i];
        const bool listed =
            tree_list(folder->tree, sibling->path, &folder->sibling_listings[i], diag);
        pairing->places[pairing->count++] =
            place_for(&folder->sibling_listings[i], sibling->customary);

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

/* Copies which files are answers. FROM and TO are two listings of the same folder. */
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

/* Marks the files in FOLDER that are answers to the cases in SIBLING. */
static void mark_answers_of(struct folder *folder, const struct sibling *sibling,
                            struct parent *parent)
{
    const struct place *own = &folder->pairing.places[OWN_PLACE];
    struct listing listing;
    struct folder cases = {0};
    struct diag ignored;
    /* If SIBLING cannot be listed, it gets an error row of its own, and nothing is marked here. */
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

/* Returns the folders whose cases can have their answers in the folder at PATH. */
static struct siblings case_folders(const struct folder *folder, struct parent *parent,
                                    const char *path)
{
    struct siblings siblings;
    struct diag ignored;
    siblings_find(&siblings, parent, folder->tree, path, INPUT_SIDE, &ignored);
    return siblings;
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
    for (size_t i = 0; i < folder->siblings.count; i++) {
        struct siblings users = case_folders(folder, parent, folder->siblings.items[i].path);
        folder->shares_a_folder |= users.count > 1;
        siblings_free(&users);
    }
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

/* A possible name for a new answer file. The naming that most of the folder's pairs use wins. */

struct proposal {
    bool exists;
    const struct naming *naming; /* NULL if the name is made by replacing words */
    struct span stem;
    size_t place;
    size_t mark;
    uint32_t habit;
};

/*
 * A folder that only has a similar name, such as check-out/, is not used unless it is empty or
 * already holds an answer.
 */
static size_t usual_place(const struct folder *folder)
{
    const struct siblings *siblings = &folder->siblings;
    const bool beside = siblings->count == 0 ? siblings->missing != NULL
                                             : siblings->items[0].customary ||
                                                   folder->sibling_listings[0].count == 0;
    return beside ? OWN_PLACE + 1 : OWN_PLACE;
}

static void consider(struct proposal *best, struct proposal other)
{
    if (!best->exists || other.habit > best->habit)
        *best = other;
}

static void consider_patterns(const struct folder *folder, struct span name, struct proposal *best)
{
    const struct pairing *pairing = &folder->pairing;
    struct buf scratch = {0};
    for (size_t way = 0; way < NAMINGS; way++) {
        const struct naming *naming = &namings[way];
        struct span stem;
        if (!pairing_allows(pairing, naming, name, &stem, &scratch))
            continue;
        if (naming->kind != BY_FOLDER || usual_place(folder) != OWN_PLACE)
            consider(best,
                     (struct proposal){true, naming, stem, usual_place(folder), naming->usual, 0});
        for (size_t place = 0; place < pairing->count; place++) {
            const uint32_t *habits = pairing->places[place].habits[way];
            for (size_t mark = 0; mark < MAX_ANSWER_NAMES; mark++)
                if (habits[mark] > 0)
                    consider(best,
                             (struct proposal){true, naming, stem, place, mark, habits[mark]});
        }
    }
    buf_free(&scratch);
}

static void consider_swaps(const struct folder *folder, struct proposal *best)
{
    consider(best, (struct proposal){.exists = true, .place = usual_place(folder)});
    for (size_t place = 0; place < folder->pairing.count; place++)
        consider(best, (struct proposal){.exists = true,
                                         .place = place,
                                         .habit = folder->pairing.places[place].swaps.pairs});
}

/* Follows the letter case of the case's name, so that CASE1.IN gets CASE1.OUT. */
static void add_by_pattern(const struct proposal *proposal, struct span name, struct buf *out)
{
    const char *case_mark =
        proposal->naming->kind == BY_PREFIX ? name.data : span_end(proposal->stem);
    bool capitals = *proposal->naming->mark != '\0';
    for (size_t i = 0; proposal->naming->mark[i]; i++)
        capitals &= !islower((unsigned char)case_mark[i]);
    char *mark = xstrdup(proposal->naming->answer_marks[proposal->mark]);
    for (char *c = mark; capitals && *c; c++)
        *c = (char)toupper((unsigned char)*c);
    naming_add_answer(proposal->naming, proposal->stem, mark, out);
    free(mark);
}

void proposal_add_path(const struct folder *folder, struct span name, struct buf *out)
{
    struct proposal best = {0};
    consider_patterns(folder, name, &best);
    if (swap_has_word(name, FILE_NAME, INPUT_SIDE))
        consider_swaps(folder, &best);
    if (!best.exists)
        return;
    const struct place *place =
        best.place < folder->pairing.count ? &folder->pairing.places[best.place] : NULL;
    buf_add_string(out, place ? place->listing->path : folder->siblings.missing);
    path_push(out, "");
    if (best.naming)
        add_by_pattern(&best, name, out);
    else
        swap_add_answer(place ? &place->swaps : &(struct swap_habits){0}, name, out);
}
