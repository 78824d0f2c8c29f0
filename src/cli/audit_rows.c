/* An audit as rows: one for every check of each puzzle that has cases. */
#include "cli/audit_report.h"

#include "solvers/gaps.h"

static const struct column columns[] = {
    {"solver", FIT_WHOLE}, {"check", FIT_WHOLE}, {"status", FIT_OUTCOME},
    {"cases", FIT_WHOLE},  {"detail", FIT_WRAP},
};

static const struct sheet sheet = SHEET("audit", columns);

struct row {
    struct buf check;
    enum audit_status status;
    size_t cases;
    struct buf detail;
};

static struct row fault_row(const struct audit *audit, const struct puzzle_audit *part,
                            enum fault fault)
{
    const struct finding *finding = &part->findings[fault];
    struct row row = {.status = audit_status_of(audit, part, fault), .cases = finding->cases};
    buf_add_string(&row.check, fault_kinds[fault].check);
    for (size_t i = 0; i < finding->paths.count; i++)
        buf_printf(&row.detail, "%s%s", i > 0 ? ", " : "", finding->paths.items[i]);
    if (finding->cases > finding->paths.count)
        buf_printf(&row.detail, " and %zu more", finding->cases - finding->paths.count);
    if (fault == FAULT_WRONG_ANSWER)
        audit_add_rival(part, "; ", &row.detail);
    return row;
}

/* While some form of a check is missing, the row is about that form, which no case shows. */
static struct row coverage_row(const struct coverage *coverage, size_t check)
{
    const struct tally *tally = &coverage->tallies[check];
    struct row row = {.status = tally->missing > 0 ? AUDIT_PROBLEM : AUDIT_OK};
    check_add_name(&coverage->checks.items[check], &row.check);
    if (tally->missing > 0)
        gap_describe(coverage, check, &row.detail);
    else if ((row.cases = tally->cases) == 0)
        buf_add_string(&row.detail, "out of reach under these rules");
    return row;
}

static bool write_row(struct reports *reports, const struct solver *solver, struct row row,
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

bool audit_write_rows(const struct audit *audit, const struct report_format *format,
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
