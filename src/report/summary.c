#include "report/summary.h"

#include "base/style.h"
#include "text/utf8.h"

#include <unistd.h>

enum { MAX_NAMED = 5 };

const char *status_name(enum status status)
{
    static const char *const names[] = {[STATUS_PASS] = "pass",
                                        [STATUS_FAIL] = "fail",
                                        [STATUS_SOLVED] = "solved",
                                        [STATUS_ERROR] = "error"};
    return names[status];
}

bool status_is_failure(enum status status)
{
    return status == STATUS_FAIL || status == STATUS_ERROR;
}

size_t summary_failures(const struct summary *summary)
{
    return summary->counts[STATUS_FAIL] + summary->counts[STATUS_ERROR];
}

size_t summary_cases(const struct summary *summary)
{
    return summary->counts[STATUS_PASS] + summary->counts[STATUS_SOLVED] +
           summary_failures(summary);
}

static bool leaves_some_unnamed(const struct summary *summary)
{
    return !summary->name_all && !summary->name_none && summary_failures(summary) > MAX_NAMED;
}

void fault_add_place(const struct case_fault *fault, struct buf *out)
{
    buf_printf(out, "%s:%zu", fault->file, fault->at.line);
    if (fault->at.column > 0)
        buf_printf(out, ":%zu", fault->at.column);
}

struct span fault_cause(const struct case_fault *fault, struct span detail)
{
    struct span position;
    if (fault->starts_detail && span_split(&detail, ':', &position))
        detail = span_skip(detail, 1);
    return detail;
}

void summary_count(struct summary *summary, enum status status, const char *path,
                   const struct case_fault *fault, struct span detail)
{
    summary->counts[status]++;
    if (!status_is_failure(status) || summary->name_none || leaves_some_unnamed(summary))
        return;
    struct buf *out = &summary->named_failures;
    struct buf place = {0};
    if (fault->at.line > 0)
        fault_add_place(fault, &place);
    utf8_add_escaped(out, place.len > 0 ? buf_span(&place) : span_of(path), NEWLINES_ESCAPED);
    buf_free(&place);
    buf_add_string(out, ": ");
    style_printf(style_for(STDERR_FILENO), TINT_BAD, out, "%s", status_name(status));
    buf_add_string(out, ": ");
    utf8_add_escaped(out, fault_cause(fault, detail), NEWLINES_ESCAPED);
    buf_add_char(out, '\n');
}

static enum tint count_tint(enum status status, size_t count)
{
    if (count == 0)
        return TINT_NONE;
    return status_is_failure(status) ? TINT_BAD : TINT_GOOD;
}

void summary_describe(const struct summary *summary, struct buf *out)
{
    const struct style style = style_for(STDERR_FILENO);
    buf_add(out, buf_span(&summary->named_failures));
    if (leaves_some_unnamed(summary))
        buf_printf(out, "... and %zu more; -v lists them all\n",
                   summary_failures(summary) - MAX_NAMED);
    buf_add_count(out, summary_cases(summary), "case");
    for (enum status status = 0; status < STATUSES; status++) {
        const size_t count = summary->counts[status];
        buf_add_string(out, status == 0 ? ": " : ", ");
        style_printf(style, count_tint(status, count), out, "%zu %s", count, status_name(status));
    }
    buf_printf(out, "; %zu skipped", summary->skipped);
    if (summary->warned > 0)
        buf_printf(out, "; %zu with a warning", summary->warned);
    if (summary->written > 0) {
        buf_add_string(out, "; wrote ");
        buf_add_count(out, summary->written, "answer file");
    }
    buf_add_char(out, '\n');
}

void summary_free(struct summary *summary)
{
    buf_free(&summary->named_failures);
}
