#include "report/graded.h"

#include "files/path.h"
#include "report/markup.h"

static const struct column columns[] = {
    {"case", FIT_PATH},  {"solver", FIT_SPARE},   {"table", FIT_OPTIONAL}, {"status", FIT_OUTCOME},
    {"answer", FIT_CUT}, {"expected", FIT_SPARE}, {"detail", FIT_WRAP},
};

const struct sheet cases_sheet = SHEET("cases", columns);

static enum row_outcome outcome_of(enum status status)
{
    if (status_is_failure(status))
        return ROW_BAD;
    return status == STATUS_PASS ? ROW_GOOD : ROW_NEUTRAL;
}

bool report_case(struct reports *reports, const struct case_record *graded, struct diag *diag)
{
    const struct field fields[COUNT_OF(columns)] = {
        field_string(graded->path),       field_string(graded->solver),
        field_string(graded->table_name), field_string(status_name(graded->status)),
        field_lines(graded->answer),      field_lines(graded->expected),
        field_text(graded->detail),
    };
    const enum row_outcome outcome = outcome_of(graded->status);
    struct buf located = {0};
    if (graded->fault.at.line > 0) {
        const struct span cause = fault_cause(&graded->fault, graded->detail);
        fault_add_place(&graded->fault, &located);
        buf_printf(&located, ": %.*s", SPAN_ARGUMENTS(cause));
    }
    const struct record record = {&cases_sheet, fields, outcome, graded,
                                  .for_terminal = located.data};
    const bool ok = reports_row(reports, &record, diag);
    buf_free(&located);
    return ok;
}

struct span folder_of_case(const char *path)
{
    const struct span folder = span_trim_end(span_between(path, path_name(path)), "/");
    if (folder.len > 0)
        return folder;
    return span_of(path[0] == '/' ? "/" : ".");
}
