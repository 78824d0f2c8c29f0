#include "grade/row.h"

struct buf *row_next_detail(struct grading *grading)
{
    struct buf *detail = &grading->worker->detail;
    buf_add_string(detail, detail->len > 0 ? "; " : "");
    return detail;
}

void row_give_up(struct grading *grading, enum file_outcome outcome, const char *reason)
{
    grading->result.outcome = outcome;
    grading->result.status = STATUS_ERROR;
    buf_add_string(row_next_detail(grading), reason);
}

void row_set_error(struct grading *grading, const struct diag *diag)
{
    grading->result.status = STATUS_ERROR;
    if (grading->worker->detail.len == 0)
        grading->result.fault = (struct case_fault){diag->at, grading->found->file.path,
                                                    .starts_detail = diag->at.line > 0};
    diag_describe(diag, row_next_detail(grading));
}

void row_add_warning(struct grading *grading, const struct diag *warning)
{
    if (grading->result.outcome != OUTCOME_ROW)
        return;
    if (grading->found->settings->strict) {
        row_set_error(grading, warning);
        return;
    }
    buf_add_string(row_next_detail(grading), "warning: ");
    diag_describe(warning, &grading->worker->detail);
    grading->result.warned = true;
}

void row_set_pass(struct grading *grading)
{
    grading->result.status = STATUS_PASS;
    grading->result.fault = (struct case_fault){0};
    buf_clear(&grading->worker->detail);
    buf_clear(&grading->worker->expected);
    buf_add(&grading->worker->expected, buf_span(&grading->worker->answer));
}
