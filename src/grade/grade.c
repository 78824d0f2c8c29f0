#include "grade/grade.h"

#include "cases/names.h"
#include "files/output.h"
#include "files/path.h"
#include "grade/answer.h"
#include "grade/case.h"
#include "grade/move.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <sys/param.h>

/* The state of one file while it is graded. */

struct grading {
    struct grade_worker *worker;
    const struct found_file *found;
    const struct dir_settings *settings; /* those of FOUND, or its old rules */
    const char *shared_with;
    struct grading_mode mode;
    struct case_result result;
};

static struct buf *next_detail(struct grading *grading)
{
    struct buf *detail = &grading->worker->detail;
    buf_add_string(detail, detail->len > 0 ? "; " : "");
    return detail;
}

/* Ends the grading of a file that is skipped or faulty. */
static void give_up(struct grading *grading, enum file_outcome outcome, const char *reason)
{
    grading->result.outcome = outcome;
    grading->result.status = STATUS_ERROR;
    buf_add_string(next_detail(grading), reason);
}

static void set_error(struct grading *grading, const struct diag *diag)
{
    grading->result.status = STATUS_ERROR;
    if (grading->worker->detail.len == 0)
        grading->result.fault = (struct case_fault){diag->at, .file = grading->found->file.path};
    diag_describe(diag, next_detail(grading));
}

/* Under --strict, the warning makes the row an error. */
static void add_warning(struct grading *grading, const struct diag *warning)
{
    if (grading->result.outcome != OUTCOME_ROW)
        return;
    if (grading->found->settings->strict) {
        set_error(grading, warning);
        return;
    }
    buf_add_string(next_detail(grading), "warning: ");
    diag_describe(warning, &grading->worker->detail);
    grading->result.warned = true;
}

/* Marks the case as passed, with the solver's answer as the expected one. */
static void set_pass(struct grading *grading)
{
    grading->result.status = STATUS_PASS;
    grading->result.fault = (struct case_fault){0};
    buf_clear(&grading->worker->detail);
    buf_clear(&grading->worker->expected);
    buf_add(&grading->worker->expected, buf_span(&grading->worker->answer));
}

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

/* The answer file: comparing it, creating it and replacing it */

static void fail_in_answer_file(struct grading *grading, const struct diag *diag)
{
    const bool is_first = grading->worker->detail.len == 0;
    set_error(grading, diag);
    if (is_first)
        grading->result.fault = (struct case_fault){diag->at, grading->found->answer.path, true};
    buf_printf(&grading->worker->detail, " (in the answer file %s)",
               path_name(grading->found->answer.path));
}

/* Reads the answer file into the worker, or makes the row an error. */
static bool read_answer_file(struct grading *grading)
{
    struct diag diag;
    if (!tree_read(grading->found->answer, CASE_MAX_MIB, &grading->worker->answers, &diag)) {
        fail_in_answer_file(grading, &diag);
        return false;
    }
    grading->result.answer_file = buf_span(&grading->worker->answers.bytes);
    return true;
}

/* Compares the solver's answer with the answer file. Returns false if the file is unreadable. */
static bool compare_with_file(struct grading *grading)
{
    struct grade_worker *worker = grading->worker;
    if (!read_answer_file(grading))
        return false;
    const struct span bytes = grading->result.answer_file;
    struct diag diag;
    if (span_equal(bytes, buf_span(&worker->answer))) {
        set_pass(grading);
    } else if (!answer_read(bytes, grading->result.puzzle->solver, &worker->scratch,
                            &worker->expected, &diag)) {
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

static void note_write(struct grading *grading, bool written, const struct diag *diag)
{
    set_pass(grading);
    grading->result.wrote_answer = written;
    if (!written)
        give_up(grading, OUTCOME_WRITE_FAILED, diag->text);
}

/* Fails the case if its answer would be right only because of a table that it is not drawn in. */
static bool refuse_to_write(struct grading *grading)
{
    struct grade_worker *worker = grading->worker;
    const struct puzzle *puzzle = grading->result.puzzle;
    const struct span answer = buf_span(&worker->answer);
    struct diag why;
    const bool agrees = case_agrees_with_itself(puzzle, answer, &worker->scratch, &why);
    if (agrees && !move_loses_number(puzzle, buf_span(&worker->expected), answer))
        return false;
    if (agrees)
        diag_set(&why, NOWHERE,
                 "the case may be drawn in other %s ('ninegrid swap' redraws it); if it is not, "
                 "delete its answer first",
                 puzzle->solver->table_type->key);
    buf_printf(next_detail(grading), "the answer is not written, because %s", why.text);
    grading->result.status = STATUS_FAIL;
    grading->result.needs_swap = true;
    return true;
}

static void create_answer_file(struct grading *grading)
{
    const char *path = grading->found->answer.path;
    struct diag diag;
    if (!*path) {
        if (grading->result.status == STATUS_SOLVED)
            buf_add_string(&grading->worker->detail,
                           "warning: no answer file goes with this name; rename it to end in .in");
        return;
    }
    if (refuse_to_write(grading))
        return;
    const bool written = file_create_with_folders(path, buf_span(&grading->worker->answer), &diag);
    /* If the same case was named twice, the first time has written its answer already. */
    if (!written && path_exists(path))
        compare_with_file(grading);
    else
        note_write(grading, written, &diag);
}

/* A case can look like a long answer, so this first checks that the file is not a case. */
static bool holds_only_an_answer(struct grading *grading)
{
    struct grade_worker *worker = grading->worker;
    struct parsed_case parsed;
    case_read(grading->result.answer_file, grading->found->settings, &parsed);
    free(parsed.puzzle);
    return !parsed.recognised && answer_is_bare(grading->result.answer_file,
                                                grading->result.puzzle->solver, &worker->scratch);
}

static void replace_answer_file(struct grading *grading)
{
    struct diag diag;
    if (refuse_to_write(grading))
        return;
    if (holds_only_an_answer(grading))
        note_write(
            grading,
            file_replace(grading->found->answer.path, buf_span(&grading->worker->answer), &diag),
            &diag);
    else
        buf_add_string(&grading->worker->detail,
                       "; not replaced, because it contains more than an answer");
}

/* Compares the solver's answer with the answer file, and writes that file if WRITE allows it. */
static void check_answer_file(struct grading *grading, enum write_answers write)
{
    const enum status status = grading->result.status;
    if (grading->found->has_answer) {
        if (compare_with_file(grading) && grading->result.status != STATUS_PASS &&
            write == WRITE_ALL)
            replace_answer_file(grading);
        return;
    }
    /* A new file would only contradict a pasted answer that is wrong. */
    if (write != WRITE_NONE && !status_is_failure(status))
        create_answer_file(grading);
}

/* How much of an unknown file is read to decide whether it is a case or an answer. */
enum { ENOUGH_TO_TELL = 64 * 1024 };

static bool starts_like_an_answer(struct grade_worker *worker, struct listed_file file)
{
    struct diag ignored;
    return tree_peek(file, ENOUGH_TO_TELL, &worker->answers, &ignored) &&
           answer_is_recognised(buf_span(&worker->answers.bytes), &worker->scratch);
}

/* For a file that could not be read whole. If not even its start can be, its name decides. */
static bool may_start_like_a_case(struct grading *grading)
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

static void note_lone_answer(struct grading *grading)
{
    static const char no_case[] =
        "an answer file with no case; add its case, state the naming with --pair, or leave it out "
        "with --exclude";
    const struct found_file *found = grading->found;
    const bool is_strict =
        grading->mode.require_cases || grading->mode.require_answers || found->settings->strict;
    const enum file_outcome if_unsure = is_strict ? OUTCOME_ROW : OUTCOME_LONE_ANSWER;
    /* A case that has only numbers also looks like an answer. */
    const bool is_case = found->kind == FOUND_POSSIBLE_ANSWER && may_start_like_a_case(grading);
    if (is_case && (found->settings->options->pair || found->settings->pair_from))
        give_up(grading, OUTCOME_SKIPPED, found->reason);
    else if (is_case)
        give_up(grading, if_unsure,
                "it looks like a case, but is not named like one; end its name with .in");
    else if (found->kind == FOUND_LONE_ANSWER || found->is_placed_like_answer)
        give_up(grading, OUTCOME_ROW, no_case);
    else
        give_up(grading, if_unsure,
                "it has only numbers, so it may be an answer file with no case");
}

/* Skips a file that is not a case, unless it looks like an answer. */
static void skip(struct grading *grading, const char *reason)
{
    if (!grading->mode.raw && starts_like_an_answer(grading->worker, grading->found->file))
        note_lone_answer(grading);
    else
        give_up(grading, OUTCOME_SKIPPED, reason);
}

/* Whether the file's name or its answer file makes it a case, whatever it contains. */
static bool must_be_a_case(struct grading *grading)
{
    const struct found_file *found = grading->found;
    return found->kind == FOUND_CASE ||
           (found->has_answer && starts_like_an_answer(grading->worker, found->answer));
}

static void check_it_has_its_own_answer(struct grading *grading)
{
    if (grading->result.status == STATUS_SOLVED &&
        (grading->mode.require_answers || grading->mode.raw))
        give_up(grading, OUTCOME_ROW, "it has no answer file");
    if (grading->shared_with) {
        struct diag warning;
        diag_set(&warning, NOWHERE,
                 "%s its answer file %s with the case %s, so that file is not written",
                 grading->found->has_answer ? "it shares" : "it would share",
                 path_name(grading->found->answer.path), grading->shared_with);
        add_warning(grading, &warning);
    }
}

/* Compares the solver's answer with the output that a pasted example contains. */
static void compare_with_pasted(struct grading *grading, const struct parsed_case *parsed)
{
    struct grade_worker *worker = grading->worker;
    struct diag diag;
    if (parsed->output.data.len == 0) {
        diag_set(&diag, text_end_position(&parsed->output),
                 "the output label has no output after it");
        set_error(grading, &diag);
    } else if (answer_read_text(parsed->output, parsed->solver, &worker->expected, &diag)) {
        compare_answers(grading);
    } else {
        buf_clear(&worker->expected);
        set_error(grading, &diag);
    }
}

/* Makes the row an error, because SOURCE has an answer that is not the answer file's. */
static void note_conflict(struct grading *grading, const char *source, struct span other)
{
    struct buf values = {0};
    for (struct span value; span_split(&other, '\n', &value);)
        buf_printf(&values, "%s%.*s", values.len > 0 ? " " : "", (int)value.len, value.data);
    buf_printf(next_detail(grading), "%s gives another answer (%s) than %s; remove or correct one",
               source, excerpt(buf_span(&values)).text, grading->found->answer.path);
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

/* The answer file comes first, but a pasted output or another file must not contradict it. */
static void check_other_answers(struct grading *grading, const struct parsed_case *parsed)
{
    if (grading->result.status == STATUS_ERROR)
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
            set_error(grading, &diag);
            continue;
        }
        const struct span bytes = buf_span(&reader.bytes);
        buf_clear(&other);
        const bool is_readable =
            answer_read(bytes, parsed->solver, &grading->worker->scratch, &other, &diag);
        check_second_answer(grading, path.data, bytes, is_readable, &other);
    }
    buf_free(&other);
    file_reader_free(&reader);
}

static void grade_puzzle(struct grading *grading, const struct parsed_case *parsed)
{
    struct grade_worker *worker = grading->worker;
    struct puzzle *puzzle = grading->result.puzzle = parsed->puzzle;
    grading->result.table = puzzle->table;
    /* A case that is being moved ends up using the new table. */
    const struct rules *rules = rules_for(grading->found->settings, puzzle->solver);
    grading->result.table_used =
        grading->mode.old_rules ? rules->table : puzzle_table(puzzle, rules);
    grading->result.has_pasted_output = parsed->has_output;
    grading->result.status = STATUS_SOLVED;
    puzzle->solver->solve(puzzle, &worker->answer);
    if (parsed->has_output && !grading->found->has_answer)
        compare_with_pasted(grading, parsed);
    struct diag warning;
    const bool agrees =
        case_agrees_with_itself(puzzle, buf_span(&worker->answer), &worker->scratch, &warning);
    check_answer_file(grading, grading->shared_with ? WRITE_NONE : grading->mode.write);
    grading->result.needs_swap |= !agrees;
    if (!agrees && grading->result.status == STATUS_PASS)
        add_warning(grading, &warning);
    if (grading->found->has_answer && (parsed->has_output || grading->found->other_answers.len > 0))
        check_other_answers(grading, parsed);
    check_it_has_its_own_answer(grading);
    if (puzzle->warned) {
        puzzle_warning(puzzle, &warning);
        add_warning(grading, &warning);
    }
}

/* Whether a case that is malformed was only made for other rules. */
static bool can_be_redrawn(const struct grading *grading, const struct solver *solver)
{
    if (!solver->redraw || grading->result.examples > 1 ||
        !rules_may_have_changed(grading->found->settings, solver))
        return false;
    const struct dir_settings old = settings_as_made(grading->found->settings);
    return case_is_readable(grading->result.input, &old);
}

static void grade_parsed(struct grading *grading, const struct parsed_case *parsed)
{
    grading->result.examples = MAX(1, grading->worker->file.examples.count);
    /* One answer file cannot serve several examples. */
    if (grading->result.examples > 1)
        grading->mode.write = WRITE_NONE;
    grading->result.solver = parsed->solver;
    if (parsed->puzzle) {
        grade_puzzle(grading, parsed);
    } else {
        grading->result.needs_swap = parsed->solver && can_be_redrawn(grading, parsed->solver);
        set_error(grading, &parsed->diag);
    }
}

static void grade_case(struct grading *grading)
{
    static const char *const unrecognised = "no solver recognises its content";
    struct grade_worker *worker = grading->worker;
    struct parsed_case parsed;
    if (!tree_read(grading->found->file, CASE_MAX_MIB, &worker->cases, &parsed.diag)) {
        if (must_be_a_case(grading) || may_start_like_a_case(grading))
            set_error(grading, &parsed.diag);
        else
            give_up(grading, OUTCOME_SKIPPED, unrecognised);
        return;
    }
    grading->result.input = buf_span(&worker->cases.bytes);
    case_file_open(&worker->file, grading->result.input, grading->settings, &parsed);
    if (!parsed.recognised && !must_be_a_case(grading)) {
        free(parsed.puzzle);
        skip(grading, unrecognised);
    } else if (worker->file.examples.count > 1 && grading->found->has_answer) {
        free(parsed.puzzle);
        diag_set(&parsed.diag,
                 text_position(&worker->file.text, worker->file.examples.items[1].input.data),
                 "found a second example, but the answer file can answer only one");
        set_error(grading, &parsed.diag);
    } else {
        grade_parsed(grading, &parsed);
    }
}

/* With no solver to recognise its content, a file is a case by its name alone. */
static bool is_a_raw_case(const struct found_file *found)
{
    const struct span name = span_of(path_name(found->file.path));
    if (found->kind == FOUND_CASE)
        return true;
    return found->has_answer
               ? name_has_data_extension(name) && *path_extension(name.data)
               : name_is_test_data(name) && name_has_word(name, FILE_NAME, INPUT_SIDE);
}

static void grade_raw_case(struct grading *grading)
{
    struct grade_worker *worker = grading->worker;
    struct diag diag;
    grading->result.status = STATUS_SOLVED;
    if (!is_a_raw_case(grading->found))
        give_up(grading, OUTCOME_SKIPPED, "not named like a case that has an answer file");
    else if (!tree_read(grading->found->file, CASE_MAX_MIB, &worker->cases, &diag))
        set_error(grading, &diag);
    else if (grading->found->has_answer && read_answer_file(grading))
        grading->result.status = STATUS_PASS;
    if (grading->result.status == STATUS_PASS) {
        grading->result.input = buf_span(&worker->cases.bytes);
        buf_add(&worker->answer, grading->result.answer_file);
    }
    check_it_has_its_own_answer(grading);
}

static void grade_by_kind(struct grading *grading)
{
    const struct found_file *found = grading->found;
    switch (found->kind) {
    case FOUND_CASE:
    case FOUND_POSSIBLE_CASE:
        (grading->mode.raw ? grade_raw_case : grade_case)(grading);
        return;
    case FOUND_POSSIBLE_ANSWER:
        skip(grading, found->reason);
        return;
    case FOUND_LONE_ANSWER:
        note_lone_answer(grading);
        return;
    case FOUND_ARCHIVE:
        give_up(grading, grading->mode.require_answers ? OUTCOME_ROW : OUTCOME_SKIPPED,
                found->reason);
        return;
    case FOUND_SKIPPED:
        give_up(grading, OUTCOME_SKIPPED, found->reason);
        return;
    case FOUND_FAULT:
        give_up(grading, OUTCOME_ROW, found->reason);
        return;
    }
}

static struct grading start_grading(struct grade_worker *worker, const struct found_file *found,
                                    struct grading_mode mode)
{
    const struct span nothing = span_of("");
    buf_clear(&worker->answer);
    buf_clear(&worker->expected);
    buf_clear(&worker->detail);
    mode.write = mode.write == WRITE_BY_CALLER ? WRITE_NONE : mode.write;
    if (mode.old_rules)
        worker->old_settings = settings_as_made(found->settings);
    return (struct grading){worker, found, mode.old_rules ? &worker->old_settings : found->settings,
                            .mode = mode,
                            .result = {.outcome = OUTCOME_ROW,
                                       .examples = 1,
                                       .table = "",
                                       .input = nothing,
                                       .answer_file = nothing,
                                       .file = &worker->file}};
}

static struct case_result finish_grading(struct grading *grading)
{
    grading->result.answer = buf_span(&grading->worker->answer);
    grading->result.expected = buf_span(&grading->worker->expected);
    grading->result.detail = buf_span(&grading->worker->detail);
    return grading->result;
}

struct case_result grade_file(struct grade_worker *worker, const struct found_file *found,
                              const char *shared_with, struct grading_mode mode)
{
    struct grading grading = start_grading(worker, found, mode);
    grading.shared_with = mode.write == WRITE_BY_CALLER ? NULL : shared_with;
    grading.result.shared_with = shared_with;
    grade_by_kind(&grading);
    return finish_grading(&grading);
}

struct case_result grade_example(struct grade_worker *worker, const struct found_file *found,
                                 size_t index, struct grading_mode mode)
{
    struct grading grading = start_grading(worker, found, mode);
    struct parsed_case parsed;
    grading.result.input = worker->file.bytes;
    grading.result.example = index;
    case_file_parse(&worker->file, index, grading.settings, &parsed);
    grade_parsed(&grading, &parsed);
    return finish_grading(&grading);
}

void grade_worker_free(struct grade_worker *worker)
{
    file_reader_free(&worker->cases);
    file_reader_free(&worker->answers);
    case_file_free(&worker->file);
    buf_free(&worker->scratch);
    buf_free(&worker->answer);
    buf_free(&worker->expected);
    buf_free(&worker->detail);
}
