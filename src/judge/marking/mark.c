#include "judge/marking/gradebook.h"

#include <gmp.h>
#include <stdlib.h>

/* POINTS times PART / WHOLE, rounded half up. The product may not fit into 64 bits. */
static uint64_t share_of(uint64_t points, uint64_t part, uint64_t whole)
{
    mpz_t share;
    mpz_init_set_ui(share, 2 * points);
    mpz_mul_ui(share, share, part);
    mpz_add_ui(share, share, whole);
    mpz_fdiv_q_ui(share, share, 2 * whole);
    const uint64_t rounded = mpz_get_ui(share);
    mpz_clear(share);
    return rounded;
}

static bool is_easier_to_show(const struct testcase *a, const struct testcase *b)
{
    if (a->secret != b->secret)
        return b->secret;
    return a->input.len != b->input.len ? a->input.len < b->input.len
                                        : a->answer.len < b->answer.len;
}

static void note_failure(struct mark *mark, size_t index)
{
    const struct result *result = &mark->results[index];
    if (!mark->first_failure) {
        mark->first_failure = mark->smallest_failure = result;
        mark->verdict = result->verdict;
    } else if (is_easier_to_show(&mark->testset->cases[index],
                                 &mark->testset->cases[mark->smallest_failure - mark->results])) {
        mark->smallest_failure = result;
    }
}

void mark_score(struct mark *mark, struct result results[], const struct gradebook *book)
{
    mark->results = results;
    mark->count = results->verdict == VERDICT_CE ? 1 : mark->testset->count;
    mark->verdict = VERDICT_AC;
    uint64_t weight = 0;
    for (size_t i = 0; i < mark->count; i++) {
        if (gradebook_accepts(book, &results[i])) {
            mark->passed++;
            weight += mark->testset->cases[i].weight;
        } else {
            note_failure(mark, i);
        }
    }
    mark->score = weight > 0 ? share_of(book->points, weight, mark->testset->weight) : 0;
    for (size_t i = 0; i < mark->count; i++)
        if (&results[i] != mark->first_failure && &results[i] != mark->smallest_failure)
            result_lighten(&results[i]);
}

void mark_free(struct mark *mark)
{
    for (size_t i = 0; mark->results && i < mark->count; i++)
        result_free(&mark->results[i]);
    free(mark->results);
    mark->results = NULL;
}
