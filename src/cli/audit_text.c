/* An audit as a person reads it. */
#include "cli/audit_report.h"

#include "base/utf8.h"
#include "solvers/gaps.h"

/* Adds a line of TEXT, which may have users' words in it, and frees it. */
static void add_line(const char *indent, struct buf *text, struct buf *out)
{
    buf_add_string(out, indent);
    utf8_add_escaped(out, buf_span(text), NEWLINES_ESCAPED);
    buf_add_char(out, '\n');
    buf_free(text);
}

void audit_add_rival(const struct puzzle_audit *part, const char *lead, struct buf *out)
{
    const struct rival *best = rivals_best(&part->rivals);
    if (!best)
        return;
    buf_add_string(out, lead);
    if (best->fits < part->rivals.wrong_answers)
        buf_printf(out, "%zu of them fit", best->fits);
    else
        buf_add_string(out, best->fits == 1 ? "it fits" : "they fit");
    buf_printf(out, " the table %s", best->table->name);
    for (const struct rival *tie = best + 1; tie < part->rivals.items + part->rivals.count; tie++)
        if (tie->fits == best->fits && tie->contradicted == best->contradicted)
            buf_printf(out, " or %s", tie->table->name);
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
    if (group->sound == 0)
        strings_add(&gaps, "everything, as no case is both readable and within the statement");
    else
        gaps = gaps_describe(group->coverage);
    if (gaps.count == 0) {
        style_printf(style, TINT_GOOD, out, "  complete:");
        buf_add_string(out, " it covers all that a generated suite does\n");
    }
    for (size_t i = 0; i < gaps.count; i++) {
        style_printf(style, TINT_BAD, out, "  missing:");
        buf_printf(out, " %s\n", gaps.items[i]);
    }
    if (gaps.count > 0 && group->sound > 0 && group->sound < part->cases)
        buf_printf(out, "    (among the %zu that keep to the statement and to these rules)\n",
                   group->sound);
    strings_free(&gaps);
}

static void add_finding(const struct puzzle_audit *part, enum fault fault, struct buf *out)
{
    const struct finding *finding = &part->findings[fault];
    struct buf text = {0};
    buf_add_count(&text, finding->cases, "case");
    buf_printf(&text, " %s", fault_kinds[fault].phrase);
    if (fault == FAULT_WRONG_ANSWER)
        audit_add_rival(part, "; ", &text);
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

void audit_describe(const struct audit *audit, struct style style, struct buf *out)
{
    for (size_t i = 0; i < audit->count; i++) {
        if (audit->puzzles[i].cases > 0) {
            buf_add_string(out, out->len > 0 ? "\n" : "");
            add_puzzle(audit, &audit->puzzles[i], style, out);
        }
    }
}
