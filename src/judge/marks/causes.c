#include "judge/marks/causes.h"

#include <string.h>

bool result_has_known_cause(const struct result *result)
{
    /* The hint for a slow run is about its case, so each would be a cause of its own. */
    return result->hint.len > 0 && result->verdict != VERDICT_TLE;
}

const char *result_cause(const struct result *result)
{
    return result_has_known_cause(result) ? result->hint.data : verdict_meaning(result->verdict);
}

static bool is_easier_to_show(const struct test_case *a, const struct test_case *b)
{
    if (a->secret != b->secret)
        return b->secret;
    if (a->input.len != b->input.len)
        return a->input.len < b->input.len;
    return a->answer.len < b->answer.len;
}

size_t causes_choose_examples(const struct result results[], size_t count,
                              const struct result *examples[MAX_EXAMPLES_SHOWN])
{
    size_t chosen = 0;
    for (const struct result *result = results; result < results + count; result++) {
        if (result->accepted)
            continue;
        size_t i = 0;
        while (i < chosen && strcmp(result_cause(examples[i]), result_cause(result)) != 0)
            i++;
        if (i == MAX_EXAMPLES_SHOWN)
            continue;
        if (i == chosen)
            examples[chosen++] = result;
        else if (is_easier_to_show(result->test, examples[i]->test))
            examples[i] = result;
    }
    return chosen;
}
