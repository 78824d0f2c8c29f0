#include "suite/rewrite.h"

#include "files/path.h"
#include "grade/answer.h"

#include <stdlib.h>

void rewrite_refuse(struct rewrite *rewrite, enum obstacle obstacle, const char *format, ...)
{
    rewrite->obstacle = obstacle;
    buf_clear(&rewrite->detail);
    va_list args;
    va_start(args, format);
    buf_vprintf(&rewrite->detail, format, args);
    va_end(args);
}

/* Whether BYTES, a case or an answer of SOLVER, have no title, comment, label or other text. */
static bool bytes_are_only_data(struct span bytes, const char *encoding,
                                const struct solver *solver)
{
    const struct data_syntax syntax = {solver->is_data, solver->answer_words};
    struct buf store = {0};
    struct text text;
    struct diag ignored;
    bool only_data = text_decode(bytes, encoding, &store, &text, &ignored);
    for (struct span line; only_data && span_split(&text.all, '\n', &line);) {
        struct span rest = line;
        struct span data = span_of("");
        lines_next(&rest, &syntax, &data);
        only_data = span_only_has(line, " \t,;") ||
                    (data.len == line.len && line_is_plain_data(line, &syntax));
    }
    buf_free(&store);
    return only_data;
}

/* Plans to put TEXT in the file at PATH, which now has the bytes OLD. */
static void replace_file(struct rewrite *rewrite, const char *path, struct span old,
                         struct span text)
{
    if (!bytes_are_only_data(old, rewrite->encoding, rewrite->move.puzzle->solver)) {
        rewrite_refuse(rewrite, OBSTACLE_TEXT,
                       "rewriting %s would destroy a title, a comment or pasted text",
                       path_name(path));
        return;
    }
    rewrite->files = array_grow(rewrite->files, rewrite->count, sizeof *rewrite->files);
    struct new_file *file = &rewrite->files[rewrite->count++];
    *file = (struct new_file){.path = xstrdup(path)};
    text_encode_like(text, old, rewrite->encoding, &file->bytes);
    if (file->bytes.len > (size_t)CASE_MAX_MIB * MIB)
        rewrite_refuse(rewrite, OBSTACLE_CANNOT_REDRAW,
                       "%s would be larger than the limit of %d MiB", path_name(path),
                       CASE_MAX_MIB);
}

/* A further answer file at PATH is rewritten too, if it has the same answer as the first. */
static void replace_other_answer(struct rewrite *rewrite, const char *path, struct span expected)
{
    struct buf bytes = {0};
    struct buf scratch = {0};
    struct buf values = {0};
    struct diag ignored;
    const bool is_readable = file_read(disk_file(path), CASE_MAX_MIB, &bytes, &ignored) &&
                             answer_read(buf_span(&bytes), rewrite->encoding,
                                         rewrite->move.puzzle->solver, &scratch, &values, &ignored);
    if (is_readable && span_equal(buf_span(&values), expected))
        replace_file(rewrite, path, buf_span(&bytes), buf_span(&rewrite->move.answer));
    else
        rewrite_refuse(rewrite, OBSTACLE_MALFORMED,
                       "its second answer file, %s, does not agree with the first", path);
    buf_free(&values);
    buf_free(&scratch);
    buf_free(&bytes);
}

static void replace_answers(struct rewrite *rewrite, const struct found_file *found,
                            const struct case_result *result)
{
    if (result->has_pasted_output) {
        rewrite_refuse(rewrite, OBSTACLE_TEXT,
                       "its answer changes, but the case has a pasted output");
        return;
    }
    if (result->shared_with) {
        rewrite_refuse(rewrite, OBSTACLE_SHARED_ANSWER, "it shares its answer file with %s",
                       result->shared_with);
        return;
    }
    replace_file(rewrite, found->answer.path, result->answer_file, buf_span(&rewrite->move.answer));
    for (struct span rest = found->other_answers, path; span_split(&rest, '\0', &path);)
        replace_other_answer(rewrite, path.data, result->expected);
}

static void plan_files(struct rewrite *rewrite, const struct found_file *found,
                       const struct case_result *result)
{
    const struct case_move *move = &rewrite->move;
    if (move->redrawn.len > 0 && result->examples > 1)
        rewrite_refuse(rewrite, OBSTACLE_TEXT, "redrawing it would destroy the other examples");
    else if (move->redrawn.len > 0)
        replace_file(rewrite, found->file.path, result->input, buf_span(&move->redrawn));
    if (rewrite->obstacle)
        return;
    rewrite->replaces_own_table = move->redrawn.len > 0 && result->puzzle->contains_table;
    if (!move_has_answer(found, result))
        buf_add_string(&rewrite->detail, "it has no answer file");
    else if (!span_equal(result->expected, buf_span(&move->answer)))
        replace_answers(rewrite, found, result);
}

struct rewrite *rewrite_plan(const struct found_file *found, const struct case_result *result,
                             struct move_policy policy)
{
    struct rewrite *rewrite = xcalloc(1, sizeof *rewrite);
    if (result->status == STATUS_ERROR) {
        rewrite_refuse(rewrite, OBSTACLE_MALFORMED, "%s", result->detail.data);
        return rewrite;
    }
    rewrite->encoding = settings_encoding(found->settings);
    move_plan(found, result, policy, &rewrite->move);
    const char *const why = buf_string(&rewrite->move.detail);
    switch (rewrite->move.verdict) {
    case MOVE_ACCEPTED:
        plan_files(rewrite, found, result);
        break;
    case MOVE_WRONG_ANSWER:
        rewrite_refuse(rewrite, OBSTACLE_WRONG_ANSWER,
                       "its answer is wrong under both the old rules and the new: %s", why);
        break;
    case MOVE_MALFORMED:
        rewrite_refuse(rewrite, OBSTACLE_MALFORMED, "it cannot be read under the new rules: %s",
                       why);
        break;
    case MOVE_CONTRADICTS:
        rewrite_refuse(rewrite, OBSTACLE_STATEMENT_TABLE, "%s", why);
        break;
    case MOVE_CANNOT_REDRAW:
        rewrite_refuse(rewrite, OBSTACLE_CANNOT_REDRAW, "%s", why);
        break;
    }
    return rewrite;
}

void rewrite_free(struct rewrite *rewrite)
{
    for (size_t i = 0; i < rewrite->count; i++) {
        free(rewrite->files[i].path);
        buf_free(&rewrite->files[i].bytes);
    }
    free(rewrite->files);
    free(rewrite->write_failure);
    move_free(&rewrite->move);
    buf_free(&rewrite->detail);
    free(rewrite);
}
