#include "batch/audit_case.h"

#include <assert.h>
#include <stdlib.h>

struct notes {
    struct fingerprint fingerprint;
    struct check_set shown; /* empty for a case that is outside the statement */
    bool case_is_exact;
    bool answer_is_exact;
};

/* TEXT has the case as it is solved, and is then working space. */
static bool case_is_exact(const struct grade *grade, struct buf *text)
{
    if (span_equal(grade->input, buf_span(text)))
        return true;
    buf_clear(text);
    grade->puzzle->solver->print(grade->puzzle, FORM_AS_WRITTEN, text);
    return span_equal(grade->input, buf_span(text));
}

void audit_inspect_case(const struct puzzle_audit *part, const struct grade *grade,
                        struct buf *notes)
{
    const struct puzzle *puzzle = grade->puzzle;
    struct buf scratch = {0};
    puzzle->solver->print(puzzle, FORM_AS_SOLVED, &scratch);
    struct notes found = {.fingerprint = fingerprint_of(buf_span(&scratch))};
    found.case_is_exact = case_is_exact(grade, &scratch);
    found.answer_is_exact =
        grade->status == STATUS_ERROR || span_equal(grade->answer_file, grade->expected);
    if (puzzle_is_within_statement(puzzle))
        found.shown =
            checks_shown(&part->checks, (struct specimen){puzzle, grade->answer, &scratch});
    buf_add(notes, (struct span){(const char *)&found, sizeof found});
    buf_free(&scratch);
}

static struct rule_group *group_for(struct puzzle_audit *part, struct settings *settings)
{
    size_t i = 0;
    while (i < part->group_count &&
           !common_rules_admit(&part->groups[i].common, part->solver, settings))
        i++;
    if (i == part->group_count) {
        part->groups = array_grow(part->groups, part->group_count++, sizeof *part->groups);
        part->groups[i] = (struct rule_group){.coverage = coverage_new(part->solver)};
    }
    common_rules_add(&part->groups[i].common, part->solver, settings);
    return &part->groups[i];
}

static void count_answer(struct puzzle_audit *part, const struct find *find,
                         const struct grade *grade)
{
    if (grade->status == STATUS_SOLVED)
        finding_add(&part->findings[FAULT_NO_ANSWER], find->file.path, "");
    if (grade->status == STATUS_FAIL)
        finding_add(&part->findings[FAULT_WRONG_ANSWER], find->file.path, grade->detail.data);
    if (grade->status == STATUS_FAIL || grade->status == STATUS_PASS)
        rivals_try(&part->rivals, grade->puzzle, &find->settings->rulebook, grade->expected,
                   grade->status == STATUS_PASS);
}

static void count_breach(struct finding *finding, const char *path, const struct grade *grade)
{
    const char *breach = puzzle_unwarned_fault(grade->puzzle);
    if (grade->warned)
        finding_add(finding, path, grade->detail.data);
    else if (breach)
        finding_add(finding, path, breach);
}

static void count_spelling(struct puzzle_audit *part, const char *path, const struct notes *notes)
{
    if (!notes->case_is_exact || !notes->answer_is_exact)
        finding_add(&part->findings[FAULT_NOT_EXACT], path,
                    notes->case_is_exact ? "its answer file" : "");
    const struct original *original = distinct_add(&part->distinct, &notes->fingerprint, path);
    if (original) {
        char *reason = xasprintf("the same as %s", original->path);
        finding_add(&part->findings[FAULT_DUPLICATE], path, reason);
        free(reason);
    }
}

static void count_puzzle(struct puzzle_audit *part, struct rule_group *group,
                         const struct find *find, const struct grade *grade)
{
    struct notes notes;
    assert(grade->notes.len == sizeof notes);
    memcpy(&notes, grade->notes.data, sizeof notes);
    count_answer(part, find, grade);
    count_breach(&part->findings[FAULT_OUTSIDE_STATEMENT], find->file.path, grade);
    count_spelling(part, find->file.path, &notes);
    group->sound += puzzle_is_within_statement(grade->puzzle);
    coverage_add_shown(group->coverage, grade->puzzle, grade->answer, &notes.shown);
}

void audit_count_case(struct puzzle_audit *part, const struct find *find, const struct grade *grade)
{
    part->cases++;
    if (grade->status == STATUS_ERROR)
        finding_add(&part->findings[FAULT_MALFORMED], find->file.path, grade->detail.data);
    if (!part->solver)
        return;
    struct rule_group *group = group_for(part, find->settings);
    finding_add(&group->cases, find->file.path, "");
    if (grade->puzzle)
        count_puzzle(part, group, find, grade);
}
