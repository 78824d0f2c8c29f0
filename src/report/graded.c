#include "report/graded.h"

#include "files/path.h"

static const struct column columns[] = {
    {"case", FIT_PATH},  {"solver", FIT_OPTIONAL}, {"table", FIT_OPTIONAL}, {"status", FIT_OUTCOME},
    {"answer", FIT_CUT}, {"expected", FIT_CUT},    {"detail", FIT_WRAP},
};

const struct sheet cases_sheet = SHEET("cases", columns);

bool report_case(struct reports *reports, const struct case_record *graded, struct diag *diag)
{
    const struct field fields[COUNT_OF(columns)] = {
        field_string(graded->path),       field_string(graded->solver),
        field_string(graded->table_name), field_string(status_name(graded->status)),
        field_lines(graded->answer),      field_lines(graded->expected),
        field_text(graded->detail),
    };
    const enum row_outcome outcome = status_is_failure(graded->status) ? ROW_BAD
                                     : graded->status == STATUS_PASS   ? ROW_GOOD
                                                                       : ROW_NEUTRAL;
    return reports_row(reports, &(struct record){&cases_sheet, fields, outcome, .graded = graded},
                       diag);
}

struct span folder_of_case(const char *path)
{
    const struct span folder = span_trim_end(span_between(path, path_name(path)), "/");
    return folder.len > 0 ? folder : span_of(path[0] == '/' ? "/" : ".");
}
