/*
 * A prompt runs into the answer, and may hold numbers of its own. So both texts are cut into words
 * and numbers, and the answer's must come in their order among the output's:
 *
 *     Enter row 1: Enter row 2: You win:180.      has the answer 180, and prompts
 */
#include "judge/marking/hints.h"

#include <sys/param.h>

enum kind { KIND_OTHER, KIND_NUMBER, KIND_LETTERS, KIND_FOREIGN };

/* A sign or a decimal point counts only with a digit after it. */
static enum kind kind_at(struct span text, size_t at, char inner_mark)
{
    const char c = text.data[at];
    if (is_digit(c) || (c == inner_mark && at + 1 < text.len && is_digit(text.data[at + 1])))
        return KIND_NUMBER;
    return is_letter(c) ? KIND_LETTERS : (uint8_t)c >= 0x80 ? KIND_FOREIGN : KIND_OTHER;
}

/* Takes from REST its next word or number. */
static bool next_term(struct span *rest, struct span *term)
{
    while (rest->len > 0 && kind_at(*rest, 0, '-') == KIND_OTHER)
        *rest = span_skip(*rest, 1);
    *term = (struct span){rest->data, rest->len > 0};
    while (term->len < rest->len && kind_at(*rest, term->len, '.') == kind_at(*rest, 0, '-'))
        term->len++;
    *rest = span_skip(*rest, term->len);
    return term->len > 0;
}

/* A word that answers have is one answer too many, and no prompt. */
static bool is_prompt(struct span term, struct span answer, const struct solver *solver)
{
    enum { ENOUGH = 1024 };
    if (kind_at(term, 0, '-') == KIND_NUMBER)
        return false;
    for (const char *const *word = solver ? solver->answer_words : NULL; word && *word; word++)
        if (span_equal_nocase(term, *word))
            return false;
    answer.len = MIN(answer.len, ENOUGH);
    for (struct span value; next_term(&answer, &value);)
        if (span_equal(value, term))
            return false;
    return true;
}

bool habit_has_prompts(struct span answer, struct span output, const struct solver *solver)
{
    struct span rest = answer;
    struct span wanted;
    bool missing = next_term(&rest, &wanted);
    bool prompted = false;
    for (const char *sign = ">:?"; *sign; sign++)
        prompted |= span_count(output, *sign) > 0 && span_count(answer, *sign) == 0;
    if (!missing)
        return false;
    for (struct span term; next_term(&output, &term);) {
        if (missing && span_equal(term, wanted))
            missing = next_term(&rest, &wanted);
        else
            prompted = prompted || is_prompt(term, answer, solver);
    }
    return !missing && prompted;
}
