/*
 * Pairing takes three rounds, and a case keeps the first answer that it gets:
 *
 *     1. the judges' patterns, here and in a customary sibling    1.in, 1.ans    in/a, out/a
 *     2. the same, in any other sibling                           inputs/a, outputs/a
 *     3. a swap of words, in any of them                          grid.in.1, grid.out.1
 *
 * The later rounds go by common English words, so they never take a file that is a case itself.
 */
#include "batch/pairing.h"

#include "batch/swap_index.h"
#include "files/walker.h"

#include <assert.h>

bool pairing_allows(const struct pairing *pairing, const struct naming *naming, struct span name,
                    struct span *stem, struct buf *scratch)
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

/* One case in search of its answer. */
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

/* Returns whether ANSWER is the first, and so the one that counts. */
static bool offer(const struct seeker *seeker, size_t place, const struct entry *answer, bool sure)
{
    assert(place < MOST_PLACES);
    const struct place *at = &seeker->pairing->places[place];
    struct pair *other = place_pair(at, answer);
    if (seeker->pair->answer) {
        other->is_spare_answer = true;
        return false;
    }
    seeker->pairing->claimed_twice |= other->is_answer;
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

static uint64_t rank_of(const struct seeker *seeker, const struct partner *partner)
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
        if (rank_of(seeker, &found.partners[i]) < (best ? rank_of(seeker, best) : UINT64_MAX))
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
        /* Most folders have no such file, and never pay for the index. */
        if (!indexed)
            index = index_answers(pairing);
        indexed = true;
        try_swaps(&seeker, &index);
    }
    swap_index_free(&index);
}

void pairing_pair_all(struct pairing *pairing)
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
