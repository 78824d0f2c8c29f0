/*
 * ninegrid audit: what is wrong with a folder of cases, and what it fails to check. The results are
 * shown as rows with --format, and otherwise as text that ends with commands to fix the problems.
 */
#include "suite/audit.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/reports.h"
#include "cli/suggest.h"
#include "files/path.h"
#include "suite/export.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <unistd.h>

/* The audit as rows: one for each check of each puzzle that has cases */

static const struct column columns[] = {
    {"solver", FIT_WHOLE}, {"check", FIT_WHOLE}, {"status", FIT_OUTCOME},
    {"cases", FIT_WHOLE},  {"detail", FIT_WRAP},
};

static const struct sheet sheet = SHEET("audit", columns);

struct audit_row {
    struct buf check;
    enum audit_status status;
    size_t cases;
    struct buf detail;
};

static struct audit_row fault_row(const struct audit *audit, const struct puzzle_audit *part,
                                  enum fault fault)
{
    const struct finding *finding = &part->findings[fault];
    struct audit_row row = {.status = audit_status_of(audit, part, fault), .cases = finding->cases};
    buf_add_string(&row.check, fault_kinds[fault].check);
    for (size_t i = 0; i < finding->paths.count; i++)
        buf_printf(&row.detail, "%s%s", i > 0 ? ", " : "", finding->paths.items[i]);
    if (finding->cases > finding->paths.count)
        buf_printf(&row.detail, " and %zu more", finding->cases - finding->paths.count);
    if (fault == FAULT_WRONG_ANSWER)
        other_tables_describe(&part->other_tables, &row.detail);
    return row;
}

/* The `cases` column stays 0 until every variant of the check is covered. */
static struct audit_row coverage_row(const struct coverage *coverage, size_t check)
{
    const struct tally *tally = &coverage->tallies[check];
    struct audit_row row = {.status = tally->missing > 0 ? AUDIT_PROBLEM : AUDIT_OK};
    check_add_name(&coverage->checks.items[check], &row.check);
    if (tally->missing > 0)
        gap_describe(coverage, check, &row.detail);
    else if ((row.cases = tally->cases) == 0)
        buf_add_string(&row.detail, "impossible under these rules");
    return row;
}

static bool write_row(struct reports *reports, const struct solver *solver, struct audit_row row,
                      struct diag *diag)
{
    static const char *const statuses[] = {
        [AUDIT_OK] = "ok", [AUDIT_NOTE] = "note", [AUDIT_PROBLEM] = "problem"};
    const struct field fields[] = {
        field_string(solver ? solver->name : ""), field_text(buf_span(&row.check)),
        field_string(statuses[row.status]),       field_count(row.cases),
        field_text(buf_span(&row.detail)),
    };
    const bool ok = reports_row(reports, &(struct record){.sheet = &sheet, .fields = fields}, diag);
    buf_free(&row.check);
    buf_free(&row.detail);
    return ok;
}

static bool write_puzzle(struct reports *reports, const struct audit *audit,
                         const struct puzzle_audit *part, struct diag *diag)
{
    if (!part->solver)
        return write_row(reports, NULL, fault_row(audit, part, FAULT_MALFORMED), diag);
    bool ok = true;
    for (enum fault fault = 0; ok && fault < FAULTS; fault++)
        ok = write_row(reports, part->solver, fault_row(audit, part, fault), diag);
    for (size_t check = 0; ok && check < part->checks.count; check++)
        ok = write_row(reports, part->solver, coverage_row(part->groups->coverage, check), diag);
    return ok;
}

static bool write_rows(const struct audit *audit, const struct report_format *format,
                       struct diag *diag)
{
    struct reports reports = {0};
    bool ok = reports_add(&reports, format, NULL, &sheet, diag);
    for (size_t i = 0; ok && i < audit->count; i++)
        ok =
            audit->puzzles[i].cases == 0 || write_puzzle(&reports, audit, &audit->puzzles[i], diag);
    ok = ok && reports_finish(&reports, diag);
    reports_close(&reports);
    return ok;
}

/* The audit as text */

/* Adds TEXT as one line, escaped because it can contain file names, and frees it. */
static void add_line(const char *indent, struct buf *text, struct buf *out)
{
    buf_add_string(out, indent);
    utf8_add_escaped(out, buf_span(text), NEWLINES_ESCAPED);
    buf_add_char(out, '\n');
    buf_free(text);
}

static void add_heading(const struct puzzle_audit *part, struct style style, struct buf *out)
{
    struct buf text = {0};
    buf_add_count(&text, part->cases, part->solver ? "case" : "file");
    if (part->solver) {
        buf_add_string(&text, part->group_count > 1 ? ", most with " : ", with ");
        rules_describe(part->solver, &part->groups->common.rules, &text);
    }
    style_printf(style, TINT_STRONG, out, "%s", part->solver ? part->solver->name : "no puzzle");
    add_line(": ", &text, out);
}

static void add_gaps(const struct puzzle_audit *part, struct style style, struct buf *out)
{
    const struct rule_group *group = part->groups;
    struct strings gaps = {0};
    if (group->valid == 0)
        strings_add(&gaps,
                    "everything, because no case is both readable and valid under the statement");
    else
        gaps = gaps_describe(group->coverage);
    if (gaps.count == 0) {
        style_printf(style, TINT_GOOD, out, "  complete:");
        buf_add_string(out, " it covers everything that a generated suite covers\n");
    }
    for (size_t i = 0; i < gaps.count; i++) {
        style_printf(style, TINT_BAD, out, "  missing:");
        buf_printf(out, " %s\n", gaps.items[i]);
    }
    if (gaps.count > 0 && group->valid > 0 && group->valid < part->cases)
        buf_printf(out, "    (among the %zu that follow the statement and these rules)\n",
                   group->valid);
    strings_free(&gaps);
}

static void add_finding(const struct puzzle_audit *part, enum fault fault, struct buf *out)
{
    const struct finding *finding = &part->findings[fault];
    struct buf text = {0};
    buf_add_count(&text, finding->cases, "case");
    buf_printf(&text, " %s", fault_kinds[fault].phrase);
    if (fault == FAULT_WRONG_ANSWER)
        other_tables_describe(&part->other_tables, &text);
    add_line(" ", &text, out);
    for (size_t i = 0; i < finding->paths.count; i++) {
        const char *reason = finding->reasons.items[i];
        buf_printf(&text, "%s%s%s", finding->paths.items[i], *reason ? ": " : "", reason);
        add_line("    ", &text, out);
    }
    if (finding->cases > finding->paths.count)
        buf_printf(out, "    and %zu more\n", finding->cases - finding->paths.count);
}

static void add_puzzle(const struct audit *audit, const struct puzzle_audit *part,
                       struct style style, struct buf *out)
{
    add_heading(part, style, out);
    if (part->solver)
        add_gaps(part, style, out);
    for (enum fault fault = 0; fault < FAULTS; fault++) {
        const enum audit_status status = audit_status_of(audit, part, fault);
        if (status == AUDIT_PROBLEM)
            style_printf(style, TINT_BAD, out, "  problem:");
        if (status == AUDIT_NOTE)
            style_printf(style, TINT_NOTE, out, "  note:");
        if (status != AUDIT_OK)
            add_finding(part, fault, out);
    }
}

static void describe_audit(const struct audit *audit, struct style style, struct buf *out)
{
    for (size_t i = 0; i < audit->count; i++) {
        if (audit->puzzles[i].cases > 0) {
            buf_add_string(out, out->len > 0 ? "\n" : "");
            add_puzzle(audit, &audit->puzzles[i], style, out);
        }
    }
}

/* The command line */

struct audit_command {
    struct options options;
    struct report_options report;
};

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    (void)arg;
    struct audit_command *command = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &command->report;
        return 0;
    case ARGP_KEY_END:
        if (command->options.argument_count == 0)
            argp_error(state, "name a folder or an archive to audit");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .parser = parse_option,
    .args_doc = "PATH...",
    .doc = "Report what is wrong with these cases, and which wrong programs would pass them. "
           "Nothing is changed. --strict makes every note a problem.\vExit status: 0 if there is "
           "no problem, 1 if there is at least one, 2 if the job could not be done.",
    .children = (const struct argp_child[]){{.argp = &format_argp}, {0}},
};

static bool show(const struct audit *audit, const struct audit_command *command, struct diag *diag)
{
    if (command->report.format)
        return write_rows(audit, command->report.format, diag);
    const struct style style = style_for(STDOUT_FILENO);
    struct buf text = {0};
    describe_audit(audit, style, &text);
    suggest_after_audit(audit, &command->options, style, &text);
    print_and_free(&text);
    return true;
}

enum exit_status command_audit(int argc, char **argv)
{
    struct audit_command command = {0};
    struct options *options = &command.options;
    options_parse(options, TAKES_BATCH, &argp, &command, argc, argv);
    /* Reading the cases strictly would report every kind of fault as a malformed case. */
    const bool strict = options->overrides.strict;
    options->overrides.strict = false;
    struct diag diag;
    struct audit *audit = audit_run(options_batch(options), strict, &diag);
    const bool done = audit && show(audit, &command, &diag);
    const bool problem = done && audit_verdict(audit) == AUDIT_PROBLEM;
    audit_free(audit);
    if (!done)
        return console_fail(&diag);
    return problem ? EXIT_SOME_FAILED : EXIT_DONE;
}
