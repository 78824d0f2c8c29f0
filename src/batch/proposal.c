/* As most of the folder's pairs are named; failing that, by the first pattern that fits. */
#include "batch/proposal.h"

#include "files/path.h"

#include <ctype.h>
#include <stdlib.h>

struct proposal {
    bool exists;
    const struct naming *naming; /* NULL for a swap of words */
    struct span stem;
    size_t place;
    size_t mark;
    uint32_t habit;
};

/* A folder that only has a word in common, such as check-out/, is used once it holds an answer. */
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
            for (size_t mark = 0; mark < MOST_ANSWER_NAMES; mark++)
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

/* CASE1.IN gets CASE1.OUT. */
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
