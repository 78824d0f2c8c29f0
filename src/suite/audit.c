#include "suite/audit.h"

#include "grade/case.h"
#include "report/progress.h"
#include "tables/catalog.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

/* Auditing one case: first on a worker, and then, in order, into the totals of its puzzle. */

/* Adds to NOTES all that can be found out about a case by itself. It changes nothing in PART. */
void audit_inspect_case(const struct puzzle_audit *part, const struct case_result *grade,
                        struct buf *notes);

/* Counts a row, whose notes are from the function above if it has a puzzle. */
void audit_count_case(struct puzzle_audit *part, const struct found_file *find,
                      const struct case_result *grade);

const struct fault_kind fault_kinds[FAULTS] = {
    [FAULT_MALFORMED] = {"malformed", "that cannot be read", false},
    [FAULT_WRONG_ANSWER] = {"wrong-answer", "with a wrong answer", false},
    [FAULT_OUTSIDE_STATEMENT] = {"outside-statement", "outside the statement", false},
    [FAULT_MIXED_RULES] = {"mixed-rules", "under other rules than most", false},
    [FAULT_NO_ANSWER] = {"no-answer", "with no answer", true},
    [FAULT_NOT_EXACT] = {"not-exact", "not in the statement's exact form", true},
    [FAULT_DUPLICATE] = {"duplicate", "the same as an earlier one", true},
};

void finding_add(struct finding *finding, const char *path, const char *reason)
{
    finding->cases++;
    if (finding->paths.count < CASES_NAMED) {
        strings_add(&finding->paths, path);
        strings_add(&finding->reasons, reason);
    }
}

void finding_add_all(struct finding *finding, const struct finding *other, const char *reason)
{
    for (size_t i = 0; i < other->paths.count; i++)
        finding_add(finding, other->paths.items[i], reason ? reason : other->reasons.items[i]);
    finding->cases += other->cases - other->paths.count;
}

void finding_free(struct finding *finding)
{
    strings_free(&finding->paths);
    strings_free(&finding->reasons);
    *finding = (struct finding){0};
}

/*
 * A case is tried under a rival by writing it out and reading it again with that table named.
 * That would be slow for all the cases of a large folder, so only the first right answers are
 * tried, and a rival is given up once it has fallen well behind.
 *
 * One slip can fit another table by chance. So a rival that fits only one or two wrong answers
 * must fit the right ones too, as a table does that differs in only one entry.
 */

enum { RIGHT_ANSWERS_TRIED = 32, HOPELESS_LAG = 32, FITS_BEYOND_CHANCE = 3 };

static bool has_name(const struct rivals *rivals, const char *name)
{
    for (size_t i = 0; i < rivals->count; i++)
        if (strcmp(rivals->items[i].table->name, name) == 0)
            return true;
    return false;
}

/* A table that is broken is passed over, and one that is hidden by another goes by its path. */
static void load_all(struct rivals *rivals, const struct solver *solver)
{
    const struct table_types types = solver_table_types(solver);
    struct catalog catalog = catalog_list(types);
    for (const struct catalog_entry *entry = catalog.entries;
         entry != END_OF(catalog.entries, catalog.count); entry++) {
        const char *name = has_name(rivals, entry->name) ? entry->path : entry->name;
        struct diag ignored;
        struct table *table = table_load(disk_file(entry->path), name, types, &ignored);
        if (table) {
            rivals->items = array_grow(rivals->items, rivals->count, sizeof *rivals->items);
            rivals->items[rivals->count++] = (struct rival){.table = table};
        }
    }
    catalog_free(&catalog);
}

static bool gives(const struct table *table, const struct puzzle *puzzle, struct dir_settings book,
                  struct span expected)
{
    const struct solver *solver = puzzle->solver;
    book.solver = solver;
    book.rules[solver_index(solver)].table = table;
    book.rules[solver_index(solver)].table_named = true;
    struct buf text = {0};
    struct buf scratch = {0};
    struct parsed_case reading;
    solver->print(puzzle, FORM_AS_WRITTEN, &text);
    case_read(buf_span(&text), &book, &scratch, &reading);
    buf_clear(&text);
    if (reading.puzzle)
        solver->solve(reading.puzzle, &text);
    const bool same = reading.puzzle && span_equal(buf_span(&text), expected);
    free(reading.puzzle);
    buf_free(&scratch);
    buf_free(&text);
    return same;
}

void rivals_try(struct rivals *rivals, const struct puzzle *puzzle, const struct dir_settings *book,
                struct span expected, bool right)
{
    if (right && rivals->right_answers == RIGHT_ANSWERS_TRIED)
        return;
    if (rivals->right_answers + rivals->wrong_answers == 0)
        load_all(rivals, puzzle->solver);
    ++*(right ? &rivals->right_answers : &rivals->wrong_answers);
    for (size_t i = 0; i < rivals->count; i++) {
        struct rival *rival = &rivals->items[i];
        if (rival->misses > rival->fits + HOPELESS_LAG || (right && rival->contradicted))
            continue;
        const bool fits = gives(rival->table, puzzle, *book, expected);
        if (right) {
            rival->contradicted = !fits;
        } else if (fits) {
            rival->fits++;
            rival->numbers += is_digit(expected.data[0]);
        } else {
            rival->misses++;
        }
    }
}

const struct rival *rivals_best(const struct rivals *rivals)
{
    const struct rival *best = NULL;
    for (size_t i = 0; i < rivals->count; i++) {
        const struct rival *rival = &rivals->items[i];
        if (rival->fits > (best ? best->fits : rivals->wrong_answers / 2) &&
            rival->numbers >= (rival->contradicted ? FITS_BEYOND_CHANCE : 1))
            best = rival;
    }
    return best;
}

void rivals_free(struct rivals *rivals)
{
    for (size_t i = 0; i < rivals->count; i++)
        table_free(rivals->items[i].table);
    free(rivals->items);
}

struct notes {
    struct fingerprint fingerprint;
    struct check_set shown; /* empty for a case that is outside the statement */
    bool case_is_exact;
    bool answer_is_exact;
};

/* TEXT has the case as it is solved, and is then working space. */
static bool case_is_exact(const struct case_result *grade, struct buf *text)
{
    if (span_equal(grade->input, buf_span(text)))
        return true;
    buf_clear(text);
    grade->puzzle->solver->print(grade->puzzle, FORM_AS_WRITTEN, text);
    return span_equal(grade->input, buf_span(text));
}

void audit_inspect_case(const struct puzzle_audit *part, const struct case_result *grade,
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
            checks_shown(&part->checks, (struct solved_case){puzzle, grade->answer, &scratch});
    buf_add(notes, (struct span){(const char *)&found, sizeof found});
    buf_free(&scratch);
}

static struct rule_group *group_for(struct puzzle_audit *part, struct dir_settings *settings)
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

static void count_answer(struct puzzle_audit *part, const struct found_file *find,
                         const struct case_result *grade)
{
    if (grade->status == STATUS_SOLVED)
        finding_add(&part->findings[FAULT_NO_ANSWER], find->file.path, "");
    if (grade->status == STATUS_FAIL)
        finding_add(&part->findings[FAULT_WRONG_ANSWER], find->file.path, grade->detail.data);
    if (grade->status == STATUS_FAIL || grade->status == STATUS_PASS)
        rivals_try(&part->rivals, grade->puzzle, find->settings, grade->expected,
                   grade->status == STATUS_PASS);
}

static void count_breach(struct finding *finding, const char *path, const struct case_result *grade)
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
                         const struct found_file *find, const struct case_result *grade)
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

void audit_count_case(struct puzzle_audit *part, const struct found_file *find,
                      const struct case_result *grade)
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

static void inspect(const struct found_file *find, const struct case_result *grade,
                    struct buf *notes, void *context)
{
    (void)find;
    const struct run *run = context;
    if (grade->puzzle)
        audit_inspect_case(part_for(run->audit, grade->puzzle->solver), grade, notes);
}

static bool take_row(const struct found_file *find, struct case_result *grade, void *context,
                     struct diag *diag)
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
    coverage_rule_out(most.coverage, &most.common.rules);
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
