#include "batch/classify.h"

#include "batch/answer.h"
#include "files/path.h"
#include "tables/catalog.h"

#include <stdlib.h>

/* Folders of a judge's package that hold no cases, and the file at its top that shows it is one. */
static const struct {
    const char *folder;
    const char *marker;
} wrong_on_purpose[] = {
    {"/data/invalid_input", "problem.yaml"},  {"/data/invalid_inputs", "problem.yaml"},
    {"/data/invalid_answer", "problem.yaml"}, {"/data/invalid_answers", "problem.yaml"},
    {"/data/invalid_output", "problem.yaml"}, {"/data/invalid_outputs", "problem.yaml"},
    {"/data/valid_output", "problem.yaml"},   {"/data/valid_outputs", "problem.yaml"},
    {"/files/tests", "problem.xml"},
};

enum find_kind classify_file(const struct folder *folder, const struct step *step,
                             const char **reason)
{
    const struct pair *pair = folder_pair(folder, step->entry);
    if (step->clutter) {
        *reason = step->clutter;
        return FIND_SKIPPED;
    }
    if (pair->answer)
        return pair->doubtful ? FIND_POSSIBLE_CASE : FIND_CASE;
    if (span_ends_with_nocase(step->name, ".in") && !folder->holds_answers)
        return FIND_CASE;
    *reason = "another answer file of its case comes first";
    if (pair->is_spare_answer)
        return FIND_SKIPPED;
    const bool may_be_a_case = name_may_be_a_case(step->name);
    if (name_is_like_an_answer(step->name) || (folder->holds_answers && may_be_a_case))
        return FIND_LONE_ANSWER;
    *reason = "not a regular file";
    if (step->entry->type == ENTRY_SPECIAL)
        return FIND_SKIPPED;
    *reason = archive_has_name(step->name) ? "an archive is graded only if it is named"
                                           : "not named like a case";
    return may_be_a_case ? FIND_POSSIBLE_CASE : FIND_POSSIBLE_ANSWER;
}

const char *classify_folder(const struct level *level)
{
    const struct span path = span_of(level->real_path);
    bool in_package = false;
    for (size_t i = 0; i < COUNT_OF(wrong_on_purpose) && !in_package; i++) {
        if (!span_ends_with_nocase(path, wrong_on_purpose[i].folder))
            continue;
        char *marker = xasprintf("%.*s/%s", (int)(path.len - strlen(wrong_on_purpose[i].folder)),
                                 path.data, wrong_on_purpose[i].marker);
        in_package = tree_has(level->tree, marker);
        free(marker);
    }
    if (in_package)
        return "in this package it holds data for testing the validators, not cases";
    return listing_find_exact(&level->listing, span_of("CACHEDIR.TAG")) ? "a cache" : NULL;
}

bool classify_is_wanted(const char *path, struct span head, const void *unused)
{
    (void)unused;
    const struct span name = span_of(path_name(path));
    if (head.len < ARCHIVE_HEAD || name_has_data_extension(name) || name_is_like_an_answer(name) ||
        catalog_is_yaml(path))
        return true;
    /* In or beside an in/, a file of any name pairs; but no picture or program is test data. */
    const struct span whole = span_of(path);
    struct buf scratch = {0};
    const bool wanted =
        answer_is_recognised(head, &scratch) ||
        (!memchr(head.data, '\0', head.len) && (swap_has_word(whole, FOLDER_NAME, INPUT_SIDE) ||
                                                swap_has_word(whole, FOLDER_NAME, ANSWER_SIDE)));
    buf_free(&scratch);
    return wanted;
}
