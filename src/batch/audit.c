#include "batch/audit.h"

#include "batch/audit_case.h"
#include "report/progress.h"

#include <stdlib.h>
#include <sys/param.h>

struct run {
    struct audit *audit;
    struct summary summary;
    struct progress progress;
};

static struct audit *audit_new(bool strict)
{
    struct audit *audit = xcalloc(1, sizeof *audit);
    audit->count = solver_count() + 1;
    audit->strict = strict;
    for (size_t i = 0; solvers[i]; i++) {
        audit->puzzles[i].solver = solvers[i];
        checks_list(solvers[i], &audit->puzzles[i].checks);
    }
    return audit;
}

static struct puzzle_audit *part_for(struct audit *audit, const struct solver *solver)
{
    return &audit->puzzles[solver ? solver_index(solver) : audit->count - 1];
}

static void inspect(const struct find *find, const struct grade *grade, struct buf *notes,
                    void *context)
{
    (void)find;
    const struct run *run = context;
    if (grade->puzzle)
        audit_inspect_case(part_for(run->audit, grade->puzzle->solver), grade, notes);
}

static bool take_row(const struct find *find, struct grade *grade, void *context, struct diag *diag)
{
    (void)diag;
    struct run *run = context;
    audit_count_case(part_for(run->audit, solver_named(span_of(grade->solver))), find, grade);
    progress_show(&run->progress, "audited %zu cases", summary_cases(&run->summary));
    return true;
}

/* Puts the largest group first, finds its gaps, and makes a finding of all the others. */
static void settle_groups(struct puzzle_audit *part)
{
    struct rule_group *groups = part->groups;
    size_t largest = 0;
    for (size_t i = 1; i < part->group_count; i++)
        largest = groups[i].cases.cases > groups[largest].cases.cases ? i : largest;
    const struct rule_group most = groups[largest];
    memmove(groups + 1, groups, largest * sizeof *groups);
    groups[0] = most;
    coverage_excuse(most.coverage, &most.common.rules);
    for (size_t i = 1; i < part->group_count; i++) {
        struct buf rules = {0};
        rules_describe(part->solver, &groups[i].common.rules, &rules);
        finding_add_all(&part->findings[FAULT_MIXED_RULES], &groups[i].cases, rules.data);
        buf_free(&rules);
    }
}

/* Where all the cases are of one puzzle, a file that is of none was meant for that one. */
static void adopt_strays(struct audit *audit)
{
    struct puzzle_audit *strays = part_for(audit, NULL);
    struct puzzle_audit *only = NULL;
    for (struct puzzle_audit *part = audit->puzzles; part < strays; part++) {
        if (part->cases > 0 && only)
            return;
        only = part->cases > 0 ? part : only;
    }
    if (only) {
        finding_add_all(&only->findings[FAULT_MALFORMED], &strays->findings[FAULT_MALFORMED], NULL);
        finding_free(&strays->findings[FAULT_MALFORMED]);
        only->cases += strays->cases;
        strays->cases = 0;
    }
}

struct audit *audit_run(struct batch batch, bool strict, struct diag *diag)
{
    struct run run = {.audit = audit_new(strict), .progress = progress_start(batch.sink)};
    batch.inspect = inspect;
    batch.take_row = take_row;
    batch.context = &run;
    batch.keep_puzzles = true;
    batch.mode.require_cases = strict;
    const bool ok = batch_run(&batch, &run.summary, diag);
    progress_end(batch.sink);
    summary_free(&run.summary);
    if (!ok) {
        audit_free(run.audit);
        return NULL;
    }
    for (size_t i = 0; solvers[i]; i++)
        if (run.audit->puzzles[i].cases > 0)
            settle_groups(&run.audit->puzzles[i]);
    adopt_strays(run.audit);
    return run.audit;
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
    rivals_free(&part->rivals);
    distinct_free(&part->distinct);
}

void audit_free(struct audit *audit)
{
    for (size_t i = 0; audit && i < audit->count; i++)
        free_part(&audit->puzzles[i]);
    free(audit);
}
