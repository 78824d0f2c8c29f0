#include "grade/compare.h"

#include "files/path.h"
#include "grade/answer.h"
#include "grade/move.h"
#include "text/utf8.h"

/* Whether the rules of SOLVER are not, or may not be, those that the answers were made with. */
static bool rules_may_have_changed(const struct dir_settings *settings, const struct solver *solver)
{
    const struct rules old = settings_old_rules(settings, solver);
    return !rules_equal(solver, &old, rules_for(settings, solver)) ||
           settings_lack_a_lock(settings, solver);
}

/* Compares the solver's answer with the expected one, both of which are in the worker. */
static void compare_answers(struct grading *grading)
{
    struct grade_worker *worker = grading->worker;
    const struct span right = buf_span(&worker->answer);
    const struct span expected = buf_span(&worker->expected);
    grading->result.status = span_equal(expected, right) ? STATUS_PASS : STATUS_FAIL;
    if (grading->result.status == STATUS_PASS)
        return;
    const struct puzzle *puzzle = grading->result.puzzle;
    const size_t values = span_count(expected, '\n');
    if (values < puzzle->solver->answer_line_count) {
        buf_printf(&worker->detail, "the %s has ",
                   grading->found->has_answer ? "answer file" : "pasted output");
        buf_add_count(&worker->detail, values, "value");
        buf_printf(&worker->detail, "; expected %zu", puzzle->solver->answer_line_count);
        return;
    }
    answer_describe_difference(puzzle, right, expected, "expected", &worker->detail);
    grading->result.needs_swap = !puzzle->statement_table &&
                                 move_explains(puzzle->solver, expected, right) &&
                                 rules_may_have_changed(grading->found->settings, puzzle->solver);
}

static void fail_in_answer_file(struct grading *grading, const struct diag *diag)
{
    const bool is_first = grading->worker->detail.len == 0;
    row_set_error(grading, diag);
    if (is_first) {
        grading->result.fault.file = grading->found->answer.path;
        grading->result.fault.in_answer = true;
    }
    buf_printf(&grading->worker->detail, " (in the answer file %s)",
               path_name(grading->found->answer.path));
}

bool compare_read_file(struct grading *grading)
{
    struct diag diag;
    if (!tree_read(grading->found->answer, CASE_MAX_MIB, &grading->worker->answers, &diag)) {
        fail_in_answer_file(grading, &diag);
        return false;
    }
    grading->result.answer_file = buf_span(&grading->worker->answers.bytes);
    return true;
}

bool compare_with_file(struct grading *grading)
{
    struct grade_worker *worker = grading->worker;
    if (!compare_read_file(grading))
        return false;
    const struct span bytes = grading->result.answer_file;
    struct diag diag;
    if (span_equal(bytes, buf_span(&worker->answer))) {
        row_set_pass(grading);
    } else if (!answer_read(bytes, settings_encoding(grading->found->settings),
                            grading->result.puzzle->solver, &worker->scratch, &worker->expected,
                            &diag)) {
        buf_clear(&worker->expected);
        fail_in_answer_file(grading, &diag);
    } else if (grading->found->settings->strict &&
               !bytes_are_exact(bytes, buf_span(&worker->expected), &diag)) {
        fail_in_answer_file(grading, &diag);
    } else {
        compare_answers(grading);
    }
    return true;
}

/* A statement can be long, and the number of an example does not lead an editor to it. */
static void locate_wrong_value(struct grading *grading, const struct parsed_case *parsed)
{
    const struct grade_worker *worker = grading->worker;
    grading->result.fault = (struct case_fault){
        .at = answer_locate_difference(parsed->output, parsed->solver, buf_span(&worker->answer),
                                       buf_span(&worker->expected)),
        .file = grading->found->file.path,
    };
}

void compare_with_pasted(struct grading *grading, const struct parsed_case *parsed)
{
    struct grade_worker *worker = grading->worker;
    struct diag diag;
    if (parsed->output.data.len == 0) {
        diag_set(&diag, text_end_position(&parsed->output),
                 "the output label has no output after it");
        row_set_error(grading, &diag);
    } else if (answer_read_text(parsed->output, parsed->solver, &worker->expected, &diag)) {
        compare_answers(grading);
        if (grading->result.status == STATUS_FAIL)
            locate_wrong_value(grading, parsed);
    } else {
        buf_clear(&worker->expected);
        row_set_error(grading, &diag);
    }
}

/* Makes the row an error, because SOURCE has an answer that is not the answer file's. */
static void note_conflict(struct grading *grading, const char *source, struct span other)
{
    struct buf values = {0};
    for (struct span value; span_split(&other, '\n', &value);)
        buf_printf(&values, "%s%.*s", values.len > 0 ? " " : "", (int)value.len, value.data);
    buf_printf(row_next_detail(grading),
               "%s gives another answer (%s) than %s; remove or correct one", source,
               excerpt(buf_span(&values)).text, grading->found->answer.path);
    grading->result.status = STATUS_ERROR;
    grading->result.has_conflict = true;
    buf_free(&values);
}

/* OTHER is the values in TEXT if that IS_READABLE. A log or a case is no answer. */
static void check_second_answer(struct grading *grading, const char *source, struct span text,
                                bool is_readable, const struct buf *other)
{
    const struct span answer = is_readable ? buf_span(other) : text;
    if (answer_is_plausible(answer, grading->result.solver) &&
        !span_equal(answer, buf_span(&grading->worker->expected)))
        note_conflict(grading, source, answer);
}

void compare_with_others(struct grading *grading, const struct parsed_case *parsed)
{
    const bool has_others = parsed->has_output || grading->found->other_answers.len > 0;
    if (!has_others || grading->result.status == STATUS_ERROR)
        return;
    struct file_reader reader = {0};
    struct buf other = {0};
    struct diag diag;
    if (parsed->has_output) {
        const bool is_readable = answer_read_text(parsed->output, parsed->solver, &other, &diag);
        check_second_answer(grading, "its pasted output", parsed->output.data, is_readable, &other);
    }
    for (struct span rest = grading->found->other_answers, path; span_split(&rest, '\0', &path);) {
        const struct listed_file file = {grading->found->answer.tree, path.data, false};
        if (!tree_read(file, CASE_MAX_MIB, &reader, &diag)) {
            diag_prefix(&diag, "its second answer file %s: ", path.data);
            row_set_error(grading, &diag);
            continue;
        }
        const struct span bytes = buf_span(&reader.bytes);
        buf_clear(&other);
        const bool is_readable =
            answer_read(bytes, settings_encoding(grading->found->settings), parsed->solver,
                        &grading->worker->scratch, &other, &diag);
        if (!is_readable && answer_may_be_undecoded(bytes, parsed->solver)) {
            diag_prefix(&diag, "its second answer file %s: ", path.data);
            row_set_error(grading, &diag);
            continue;
        }
        check_second_answer(grading, path.data, bytes, is_readable, &other);
    }
    buf_free(&other);
    file_reader_free(&reader);
}

bool compare_fits_old_rules(const struct grading *grading, const struct solver *solver)
{
    if (!solver->redraw || grading->result.examples > 1 ||
        !rules_may_have_changed(grading->found->settings, solver))
        return false;
    const struct dir_settings old = settings_as_made(grading->found->settings);
    return case_is_readable(grading->result.input, &old);
}
