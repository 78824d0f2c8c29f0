#include "cli/suggest.h"

#include "files/path.h"
#include "suite/export.h"
#include "text/shell.h"

#include <stdlib.h>

static void add_rule_options(const struct overrides *overrides, struct buf *out)
{
    if (overrides->solver)
        buf_printf(out, " --solver %s", overrides->solver->name);
    for (size_t i = 0; solvers[i]; i++) {
        const struct solver_overrides *chosen = &overrides->of[i];
        if (chosen->table) {
            buf_printf(out, " --%s", solvers[i]->table_type->key);
            shell_add_word(out, chosen->table);
        }
        if (chosen->option.chosen)
            buf_printf(out, " --%s %u", solvers[i]->option->key, chosen->option.value);
    }
}

/* A command that writes refuses a glob that matches nothing in its COUNT PATHS. */
static void add_naming_options(const struct options *options, char *const paths[], size_t count,
                               struct buf *out)
{
    if (options->overrides.pair) {
        buf_add_string(out, " --pair");
        shell_add_word(out, options->overrides.pair);
    }
    if (options->overrides.encoding) {
        buf_add_string(out, " --encoding");
        shell_add_word(out, options->overrides.encoding);
    }
    struct batch batch = options_batch(options);
    batch.paths = paths;
    batch.path_count = count;
    struct strings globs = batch_matching_globs(&batch);
    for (size_t i = 0; i < globs.count; i++) {
        buf_add_string(out, " --exclude");
        shell_add_word(out, globs.items[i]);
    }
    strings_free(&globs);
}

/* Ends a command with the options for OVERRIDES and the paths in OPTIONS. */
static void add_arguments(const struct overrides *overrides, const struct options *options,
                          struct buf *out)
{
    add_rule_options(overrides, out);
    add_naming_options(options, options->arguments, options->argument_count, out);
    bool dashes = false;
    for (size_t i = 0; i < options->argument_count; i++)
        dashes |= options->arguments[i][0] == '-';
    buf_add_string(out, dashes ? " --" : "");
    for (size_t i = 0; i < options->argument_count; i++)
        shell_add_word(out, options->arguments[i]);
    buf_add_char(out, '\n');
}

/* Adds an unused name in the current folder, or in the nearest one that is outside the cases. */
static void add_destination(const struct options *options, const char *stem, struct buf *out)
{
    struct buf path = {0};
    while (!tree_same_file(&disk, path_or_dot(buf_string(&path)), "/") &&
           source_containing(buf_string(&path), options->arguments, options->argument_count))
        buf_add_string(&path, "../");
    buf_add_string(&path, stem);
    char *unused = path_unused(path.data, "");
    shell_add_word(out, unused);
    free(unused);
    buf_free(&path);
}

/* Returns OVERRIDES, extended to choose the most common rules wherever the rules are mixed. */
static struct overrides with_majority_rules(const struct audit *audit, struct overrides overrides)
{
    for (size_t i = 0; solvers[i]; i++) {
        if (audit->puzzles[i].group_count < 2)
            continue;
        const struct rules *most = &audit->puzzles[i].groups->common.rules;
        if (!solvers[i]->table_in_case)
            overrides.of[i].table = table_argument(most->table);
        overrides.of[i].option = (struct chosen_number){solvers[i]->option != NULL, most->option};
    }
    return overrides;
}

static void suggest_other_tables(const struct audit *audit, const struct options *options,
                                 struct style style, struct buf *out)
{
    struct overrides overrides = options->overrides;
    bool found = false;
    for (size_t i = 0; solvers[i]; i++) {
        const struct other_table *other = other_tables_best(&audit->puzzles[i].other_tables);
        if (other)
            overrides.of[i].table = other->table->name;
        found |= other != NULL;
    }
    if (found) {
        style_printf(style, TINT_STRONG, out, "\nIf that table is the right one:");
        buf_add_string(out, "\n  ninegrid audit");
        add_arguments(&overrides, options, out);
    }
}

/* An option can neither name a statement's table nor replace it. */
bool suggest_can_export(const struct audit *audit)
{
    for (const struct puzzle_audit *part = audit->puzzles; part->solver; part++)
        for (size_t i = 0; part->group_count > 1 && i < part->group_count; i++)
            if (part->groups[i].common.rules.table->in_statement)
                return false;
    return true;
}

void suggest_export(const struct audit *audit, const struct options *options, struct buf *out)
{
    struct overrides overrides = with_majority_rules(audit, options->overrides);
    bool gaps = false;
    bool wrong_answers = false;
    for (const struct puzzle_audit *part = audit->puzzles; part->solver; part++) {
        /* Putting the cases under one set of rules can open new gaps. */
        gaps |= audit_gaps(part) > 0 || part->group_count > 1 || part->sizes.mixed;
        wrong_answers |= part->findings[FAULT_WRONG_ANSWER].cases > 0 ||
                         part->findings[FAULT_MALFORMED].cases > 0;
        /* Cases whose tables differ in size can share a folder only once they are redrawn. */
        if (part->sizes.mixed)
            overrides.of[solver_index(part->solver)].table =
                table_argument(part->groups->common.rules.table);
    }
    buf_add_string(out, "  ninegrid export");
    if (gaps)
        buf_add_string(out, " --complete");
    if (wrong_answers)
        buf_add_string(out, " --replace-answers");
    buf_add_string(out, " -o");
    add_destination(options, gaps ? "complete" : "clean", out);
    add_arguments(&overrides, options, out);
}

void suggest_package(const struct options *options, const char *path, struct buf *out)
{
    struct options again = *options;
    char *package = xstrdup(path_or_dot(path));
    again.arguments = &package;
    again.argument_count = 1;
    buf_add_string(out, "  ninegrid export --layout kattis -o");
    add_destination(&again, "newproblem", out);
    add_arguments(&options->overrides, &again, out);
    free(package);
}

void suggest_swap(const struct overrides *overrides, const struct options *options,
                  const char *path, struct buf *out)
{
    struct overrides rules = *overrides;
    char *folder = path_is_folder(path) ? xstrdup(path) : path_folder(path);
    rules.solver = NULL;
    buf_add_string(out, "  ninegrid swap");
    add_rule_options(&rules, out);
    char *shown = xstrdup(path_or_dot(folder));
    add_naming_options(options, &shown, 1, out);
    shell_add_path(out, shown);
    free(shown);
    buf_add_char(out, '\n');
    free(folder);
}

void suggest_after_audit(const struct audit *audit, const struct options *options,
                         struct style style, struct buf *out)
{
    if (audit_verdict(audit) == AUDIT_OK)
        return;
    bool gaps = false;
    bool valid = false;
    for (const struct puzzle_audit *part = audit->puzzles; part->solver; part++) {
        gaps |= audit_gaps(part) > 0;
        valid |= part->cases > 0 && part->groups->valid > 0;
    }
    suggest_other_tables(audit, options, style, out);
    if (!valid || !suggest_can_export(audit))
        return;
    style_printf(style, TINT_STRONG, out, "\nTo write a clean copy, with the solver's answers%s:",
                 gaps ? " and the missing cases" : "");
    buf_add_char(out, '\n');
    suggest_export(audit, options, out);
}
