#include "judge/marks/suspects.h"

#include "grade/answer.h"

bool suspect_output(struct suspect suspect, const struct puzzle *puzzle, struct buf *out)
{
    buf_clear(out);
    return puzzle->solver->mistakes[suspect.mistake].output(puzzle, suspect.variant, out);
}

struct suspects suspects_matching(const struct puzzle *puzzle, struct span output)
{
    const struct mistake *mistakes = puzzle->solver->mistakes;
    struct suspects found = {0};
    struct buf wrong = {0};
    for (struct suspect s = {0}; mistakes[s.mistake].hint; s.mistake++) {
        for (s.variant = 0; s.variant < mistakes[s.mistake].variants; s.variant++) {
            if (suspect_output(s, puzzle, &wrong) && answer_same_values(buf_span(&wrong), output)) {
                found.items = array_grow(found.items, found.count, sizeof *found.items);
                found.items[found.count++] = s;
            }
        }
    }
    buf_free(&wrong);
    return found;
}
