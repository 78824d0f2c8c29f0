/*
 * Whether a file is a case is decided in four places, each of which knows more than the last.
 * Stored folders depend on these rules.
 *
 * 1. cases/pair.c sees only the names in a folder. It gives each file its answer file, if a naming
 *    pattern finds one. A pair is doubtful if common words such as "input" are its only evidence.
 *
 * 2. cases/find.c adds the options and the arguments, and gives each file a kind:
 *
 *        FOUND_CASE              it is an argument, ends in .in, matches --pair or has a sure pair
 *        FOUND_POSSIBLE_CASE     its pair is doubtful, or it has a name such as X.txt and no pair
 *        FOUND_LONE_ANSWER       it is named like an answer, and no case has chosen it
 *        FOUND_POSSIBLE_ANSWER   it has any other name
 *
 * 3. grade/case.c reads the bytes. A file is recognised if its first data is clearly a case of some
 *    puzzle, even a malformed one. Later data does not count, so a statement that lies among the
 *    cases is not graded unless it is an argument.
 *
 * 4. This file combines the kind with the content. A FOUND_CASE is a case whatever it holds. A
 *    possible case is one if it is recognised, or if its answer file holds an answer. Any other
 * file is skipped, unless it holds an answer, which must not go unchecked in silence.
 *
 * With no solver (judge --solver none), content says nothing, and the names alone decide.
 */
#include "grade/classify.h"

#include "cases/names.h"
#include "files/path.h"
#include "grade/answer.h"

#include <stdlib.h>

/* How much of an unknown file is read to decide whether it is a case or an answer. */
enum { ENOUGH_TO_TELL = 64 * 1024 };

static bool starts_like_an_answer(struct grading *grading, struct listed_file file)
{
    struct grade_worker *worker = grading->worker;
    struct diag ignored;
    return tree_peek(file, ENOUGH_TO_TELL, &worker->answers, &ignored) &&
           answer_is_recognised(buf_span(&worker->answers.bytes),
                                settings_encoding(grading->found->settings), &worker->scratch);
}

bool classify_may_be_a_case(struct grading *grading)
{
    struct grade_worker *worker = grading->worker;
    struct diag ignored;
    if (!tree_peek(grading->found->file, ENOUGH_TO_TELL, &worker->cases, &ignored))
        return name_has_data_extension(span_of(path_name(grading->found->file.path)));
    struct parsed_case parsed;
    case_read(buf_span(&worker->cases.bytes), grading->found->settings, &parsed);
    free(parsed.puzzle);
    return parsed.recognised;
}

void classify_lone_answer(struct grading *grading)
{
    static const char no_case[] =
        "an answer file with no case; add its case, state the naming with --pair, or leave it out "
        "with --exclude";
    const struct found_file *found = grading->found;
    const bool is_strict =
        grading->mode.require_cases || grading->mode.require_answers || found->settings->strict;
    const enum file_outcome if_unsure = is_strict ? OUTCOME_ROW : OUTCOME_LONE_ANSWER;
    /* A case that has only numbers also looks like an answer. */
    const bool is_case = found->kind == FOUND_POSSIBLE_ANSWER && classify_may_be_a_case(grading);
    if (is_case && (found->settings->options->pair || found->settings->pair_from))
        row_give_up(grading, OUTCOME_SKIPPED, found->reason);
    else if (is_case)
        row_give_up(grading, if_unsure,
                    "it looks like a case, but is not named like one; end its name with .in");
    else if (found->kind == FOUND_LONE_ANSWER || found->is_placed_like_answer)
        row_give_up(grading, OUTCOME_ROW, no_case);
    else
        row_give_up(grading, if_unsure,
                    "it has only numbers, so it may be an answer file with no case");
}

void classify_other_file(struct grading *grading, const char *reason)
{
    if (!grading->mode.raw && starts_like_an_answer(grading, grading->found->file))
        classify_lone_answer(grading);
    else
        row_give_up(grading, OUTCOME_SKIPPED, reason);
}

bool classify_must_be_a_case(struct grading *grading)
{
    const struct found_file *found = grading->found;
    return found->kind == FOUND_CASE ||
           (found->has_answer && starts_like_an_answer(grading, found->answer));
}

bool classify_is_raw_case(const struct found_file *found)
{
    const struct span name = span_of(path_name(found->file.path));
    if (found->kind == FOUND_CASE)
        return true;
    if (found->has_answer)
        return name_has_data_extension(name) && *path_extension(name.data);
    return name_is_test_data(name) && name_has_word(name, FILE_NAME, INPUT_SIDE);
}
