/* ninegrid audit: what is wrong with a folder of cases, and what it fails to check. */
#include "cli/audit_report.h"
#include "cli/commands.h"
#include "cli/reports.h"

#include <unistd.h>

struct auditing {
    struct options options;
    struct report_options report;
};

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    (void)arg;
    struct auditing *auditing = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &auditing->report;
        return 0;
    case ARGP_KEY_END:
        if (auditing->options.argument_count == 0)
            argp_error(state, "name a folder or an archive to audit");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .parser = parse_option,
    .args_doc = "PATH...",
    .doc = "Say what is wrong with these cases, and which wrong programs would pass them. Nothing "
           "is changed. --strict makes every note a problem.\v"
           "Exit status: 0 if there is no problem, 1 if there is, 2 if the job could not be done.",
    .children = (const struct argp_child[]){{.argp = &format_argp}, {0}},
};

static bool show(const struct audit *audit, const struct auditing *auditing, struct diag *diag)
{
    if (auditing->report.format)
        return audit_write_rows(audit, auditing->report.format, diag);
    const struct style style = style_for(STDOUT_FILENO);
    struct buf text = {0};
    audit_describe(audit, style, &text);
    audit_advise(audit, &auditing->options, style, &text);
    print_and_free(&text);
    return true;
}

enum exit_status command_audit(int argc, char **argv)
{
    struct auditing auditing = {0};
    struct options *options = &auditing.options;
    options_parse(options, TAKES_BATCH, &argp, &auditing, argc, argv);
    /* The cases are read as leniently as ever, so that each fault is told from the others. */
    const bool strict = options->choices.strict;
    options->choices.strict = false;
    struct diag diag;
    struct audit *audit = audit_run(options_batch(options), strict, &diag);
    const bool done = audit && show(audit, &auditing, &diag);
    const bool problem = done && audit_verdict(audit) == AUDIT_PROBLEM;
    audit_free(audit);
    return !done ? console_fail(&diag) : problem ? EXIT_SOME_FAILED : EXIT_DONE;
}
