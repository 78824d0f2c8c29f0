/*
 * Each case is inspected on a worker, which does the slow work that needs no other case. Its
 * results are then counted, in order, into the totals of its puzzle.
 */
#include "suite/audit.h"

#include "grade/case.h"

#include <stdlib.h>
#include <sys/param.h>

const struct fault_kind fault_kinds[FAULTS] = {
    [FAULT_MALFORMED] = {"malformed", "that cannot be read", false},
    [FAULT_WRONG_ANSWER] = {"wrong-answer", "with a wrong answer", false},
    [FAULT_OUTSIDE_STATEMENT] = {"outside-statement", "outside the statement", false},
    [FAULT_MIXED_RULES] = {"mixed-rules", "with rules that differ from most", false},
    [FAULT_NO_ANSWER] = {"no-answer", "with no answer", true},
    [FAULT_NOT_EXACT] = {"not-exact", "not in the statement's exact form", true},
    [FAULT_DUPLICATE] = {"duplicate", "the same as an earlier one", true},
};

static void finding_add(struct finding *finding, const char *path, const char *reason)
{
    enum { CASES_NAMED = 5 };
    finding->cases++;
    if (finding->paths.count < CASES_NAMED) {
        strings_add(&finding->paths, path);
        strings_add(&finding->reasons, reason);
    }
}

/* Adds the cases of OTHER. If REASON is not NULL, it replaces their own reasons. */
static void finding_add_all(struct finding *finding, const struct finding *other,
                            const char *reason)
{
    for (size_t i = 0; i < other->paths.count; i++)
        finding_add(finding, other->paths.items[i], reason ? reason : other->reasons.items[i]);
    finding->cases += other->cases - other->paths.count;
}

static void finding_free(struct finding *finding)
{
    strings_free(&finding->paths);
    strings_free(&finding->reasons);
    *finding = (struct finding){0};
}

/* Inspecting and counting the cases */

struct auditor {
    struct audit *audit;
    struct summary summary;
};

static struct puzzle_audit *part_for(struct audit *audit, const struct solver *solver)
{
    return &audit->puzzles[solver ? solver_index(solver) : audit->count - 1];
}

/* What a worker finds out about one case. */
struct case_facts {
    struct fingerprint fingerprint;
    struct check_set shown; /* empty for a case that is outside the statement */
    bool case_is_exact;
    bool answer_is_exact;
};

static void *inspect_case(const struct found_file *found, const struct case_result *result,
                          void *context)
{
    (void)found;
    const struct auditor *auditor = context;
    const struct puzzle *puzzle = result->puzzle;
    if (!puzzle)
        return NULL;

    struct buf text = {0};
    puzzle->solver->print(puzzle, FORM_AS_SOLVED, &text);
    struct case_facts facts = {.fingerprint = fingerprint_of(buf_span(&text))};
    /* The two forms are nearly always the same, so the second is printed only if it is needed. */
    if (!span_equal(result->input, buf_span(&text))) {
        buf_clear(&text);
        puzzle->solver->print(puzzle, FORM_AS_WRITTEN, &text);
    }
    facts.case_is_exact = span_equal(result->input, buf_span(&text));
    facts.answer_is_exact =
        result->status == STATUS_ERROR || span_equal(result->answer_file, result->expected);
    if (puzzle_is_within_statement(puzzle))
        facts.shown = checks_shown(&part_for(auditor->audit, puzzle->solver)->checks,
                                   (struct solved_case){puzzle, result->answer, &text});
    buf_free(&text);
    return memcpy(xmalloc(sizeof facts), &facts, sizeof facts);
}

static struct rule_group *group_for(struct puzzle_audit *part, const struct puzzle *puzzle,
                                    struct dir_settings *settings)
{
    const struct rules rules = puzzle_rules(puzzle, rules_for(settings, part->solver));
    size_t i = 0;
    while (i < part->group_count &&
           !common_rules_fit(&part->groups[i].common, part->solver, &rules))
        i++;
    if (i == part->group_count) {
        part->groups = array_grow(part->groups, part->group_count++, sizeof *part->groups);
        part->groups[i] = (struct rule_group){.coverage = coverage_new(part->solver)};
    }
    common_rules_add(&part->groups[i].common, part->solver, &rules, settings);
    return &part->groups[i];
}

static void count_faults(struct puzzle_audit *part, const struct found_file *found,
                         const struct case_result *result, const struct case_facts *facts)
{
    struct finding *findings = part->findings;
    const char *path = result->name;
    if (result->status == STATUS_SOLVED)
        finding_add(&findings[FAULT_NO_ANSWER], path, "");
    if (result->status == STATUS_FAIL || result->has_conflict)
        finding_add(&findings[FAULT_WRONG_ANSWER], path, result->detail.data);
    if (result->status == STATUS_FAIL || result->status == STATUS_PASS)
        other_tables_try(&part->other_tables, result->puzzle, found->settings, result->expected,
                         result->status == STATUS_PASS);

    const char *outside =
        result->puzzle->warned ? result->detail.data : puzzle_unwarned_fault(result->puzzle);
    if (outside)
        finding_add(&findings[FAULT_OUTSIDE_STATEMENT], path, outside);
    if (!facts->case_is_exact || !facts->answer_is_exact)
        finding_add(&findings[FAULT_NOT_EXACT], path,
                    facts->case_is_exact ? "its answer file" : "");

    const struct first_case *first = distinct_add(&part->seen, &facts->fingerprint, path);
    if (first) {
        char *reason = xasprintf("the same as %s", first->path);
        finding_add(&findings[FAULT_DUPLICATE], path, reason);
        free(reason);
    }
}

static bool count_case(const struct found_file *found, struct case_result *result, void *context,
                       struct diag *diag)
{
    (void)diag;
    struct auditor *auditor = context;
    struct puzzle_audit *part = part_for(auditor->audit, result->solver);
    part->cases++;
    if (result->status == STATUS_ERROR && !result->has_conflict)
        finding_add(&part->findings[FAULT_MALFORMED], result->name, result->detail.data);
    if (!part->solver)
        return true;

    struct rule_group *group = group_for(part, result->puzzle, found->settings);
    finding_add(&group->cases, result->name, "");
    if (result->puzzle) {
        const struct case_facts *facts = result->inspection;
        count_faults(part, found, result, facts);
        table_sizes_add(&part->sizes, result->puzzle, rules_for(found->settings, part->solver));
        group->valid += puzzle_is_within_statement(result->puzzle);
        coverage_add_shown(group->coverage, result->puzzle, result->answer, &facts->shown);
    }
    return true;
}

/* Puts the largest group first and finds its gaps. The cases of the others have mixed rules. */
static void finish_groups(struct puzzle_audit *part)
{
    struct rule_group *groups = part->groups;
    size_t largest = 0;
    for (size_t i = 1; i < part->group_count; i++)
        largest = groups[i].cases.cases > groups[largest].cases.cases ? i : largest;
    const struct rule_group most = groups[largest];
    memmove(groups + 1, groups, largest * sizeof *groups);
    groups[0] = most;
    const struct rules sized = table_sizes_fit(&part->sizes, most.common.rules);
    coverage_rule_out(most.coverage, &sized);
    for (size_t i = 1; i < part->group_count; i++) {
        struct buf rules = {0};
        rules_describe(part->solver, &groups[i].common.rules, &rules);
        finding_add_all(&part->findings[FAULT_MIXED_RULES], &groups[i].cases, rules.data);
        buf_free(&rules);
    }
}

/* If there is only one puzzle, an unrecognised file counts as a malformed case of that puzzle. */
static void assign_unknown_files(struct audit *audit)
{
    struct puzzle_audit *unknown = part_for(audit, NULL);
    struct puzzle_audit *only = NULL;
    for (struct puzzle_audit *part = audit->puzzles; part < unknown; part++) {
        if (part->cases > 0 && only)
            return;
        only = part->cases > 0 ? part : only;
    }
    if (only) {
        finding_add_all(&only->findings[FAULT_MALFORMED], &unknown->findings[FAULT_MALFORMED],
                        NULL);
        finding_free(&unknown->findings[FAULT_MALFORMED]);
        only->cases += unknown->cases;
        unknown->cases = 0;
    }
}

struct audit *audit_run(struct batch batch, bool strict, struct diag *diag)
{
    struct audit *audit = xcalloc(1, sizeof *audit);
    audit->count = solver_count() + 1;
    audit->strict = strict;
    for (size_t i = 0; solvers[i]; i++) {
        audit->puzzles[i].solver = solvers[i];
        checks_list(solvers[i], &audit->puzzles[i].checks);
    }

    struct auditor auditor = {.audit = audit};
    batch.inspect = inspect_case;
    batch.release = free;
    batch.take_row = count_case;
    batch.context = &auditor;
    batch.keep_puzzles = true;
    batch.mode.require_cases = strict;
    const bool ok = batch_run(&batch, &auditor.summary, diag);
    summary_free(&auditor.summary);
    if (!ok) {
        audit_free(audit);
        return NULL;
    }
    for (size_t i = 0; solvers[i]; i++)
        if (audit->puzzles[i].cases > 0)
            finish_groups(&audit->puzzles[i]);
    assign_unknown_files(audit);
    return audit;
}

enum audit_status audit_status_of(const struct audit *audit, const struct puzzle_audit *part,
                                  enum fault fault)
{
    if (part->findings[fault].cases == 0)
        return AUDIT_OK;
    return fault_kinds[fault].is_note && !audit->strict ? AUDIT_NOTE : AUDIT_PROBLEM;
}

size_t audit_gaps(const struct puzzle_audit *part)
{
    return part->group_count > 0 ? coverage_gaps(part->groups->coverage) : 0;
}

enum audit_status audit_verdict(const struct audit *audit)
{
    enum audit_status worst = AUDIT_OK;
    for (size_t i = 0; i < audit->count; i++) {
        if (audit_gaps(&audit->puzzles[i]) > 0)
            return AUDIT_PROBLEM;
        for (enum fault fault = 0; fault < FAULTS; fault++)
            worst = MAX(worst, audit_status_of(audit, &audit->puzzles[i], fault));
    }
    return worst;
}

static void free_part(struct puzzle_audit *part)
{
    for (enum fault fault = 0; fault < FAULTS; fault++)
        finding_free(&part->findings[fault]);
    for (size_t i = 0; i < part->group_count; i++) {
        common_rules_free(&part->groups[i].common);
        finding_free(&part->groups[i].cases);
        coverage_free(part->groups[i].coverage);
    }
    free(part->groups);
    other_tables_free(&part->other_tables);
    table_free(part->sizes.first);
    set_free(&part->seen);
}

void audit_free(struct audit *audit)
{
    for (size_t i = 0; audit && i < audit->count; i++)
        free_part(&audit->puzzles[i]);
    free(audit);
}
