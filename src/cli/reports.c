#include "cli/reports.h"

#include "cli/options.h"

#include <unistd.h>

enum { KEY_FORMAT = FIRST_OWN_KEY };

const char *report_path(const char *argument)
{
    return strcmp(argument, "-") == 0 ? NULL : argument;
}

static error_t parse_format(int key, char *arg, struct argp_state *state)
{
    struct report_options *options = state->input;
    if (key != KEY_FORMAT)
        return ARGP_ERR_UNKNOWN;
    if (strcmp(arg, "csv") != 0 && strcmp(arg, "excel") != 0)
        option_refuse(state, "--format", arg, "csv or excel");
    options->format = strcmp(arg, "excel") == 0 ? &excel_format : &csv_format;
    return 0;
}

const struct argp format_argp = {
    .options =
        (const struct argp_option[]){
            {"format", KEY_FORMAT, "FORMAT", 0, "Write rows as csv, or as excel for a spreadsheet",
             0},
            {0},
        },
    .parser = parse_format,
};

static error_t parse_output(int key, char *arg, struct argp_state *state)
{
    struct report_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = options;
        return 0;
    case 'o':
        options->output = report_path(arg);
        options->output_chosen = true;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

const struct argp output_argp = {
    .options =
        (const struct argp_option[]){
            {"output", 'o', "FILE", 0, "Write the CSV report to FILE, whole or not at all", 0},
            {0},
        },
    .parser = parse_output,
    .children = (const struct argp_child[]){{.argp = &format_argp}, {0}},
};

const struct report_format *report_options_format(const struct report_options *options,
                                                  const char *path)
{
    if (options->format)
        return options->format;
    return !path && !options->output_chosen && isatty(STDOUT_FILENO) ? &terminal_format
                                                                     : &csv_format;
}

bool report_options_open(const struct report_options *options, const struct sheet *sheet,
                         struct reports *reports, struct diag *diag)
{
    return reports_add(reports, report_options_format(options, options->output), options->output,
                       sheet, diag);
}
