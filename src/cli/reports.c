#include "cli/reports.h"

#include "cli/options.h"
#include "files/path.h"

#include <unistd.h>

enum { KEY_FORMAT = FIRST_OWN_KEY, KEY_HTML, KEY_JUNIT, KEY_XLSX };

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

static error_t parse_reports(int key, char *arg, struct argp_state *state)
{
    struct report_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = options;
        return 0;
    case 'o':
        options->output = arg;
        return 0;
    case KEY_HTML:
        options->html = arg;
        return 0;
    case KEY_JUNIT:
        options->junit = arg;
        return 0;
    case KEY_XLSX:
        options->xlsx = arg;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

const struct argp reports_argp = {
    .options =
        (const struct argp_option[]){
            {"output", 'o', "FILE", 0, "Write the CSV report to FILE", 0},
            {"html", KEY_HTML, "FILE", 0, "Also write a web page to FILE", 0},
            {"junit", KEY_JUNIT, "FILE", 0, "Also write JUnit XML to FILE, for CI", 0},
            {"xlsx", KEY_XLSX, "FILE", 0, "Also write a workbook to FILE", 0},
            {0},
        },
    .parser = parse_reports,
    .children = (const struct argp_child[]){{.argp = &format_argp}, {0}},
};

/* Without --format, rows are written as CSV, or as a table if they go to a terminal. */
static const struct report_format *format_for(const struct report_options *options,
                                              const char *path)
{
    if (options->format)
        return options->format;
    return !path && isatty(STDOUT_FILENO) ? &terminal_format : &csv_format;
}

static void warn_of_a_misleading_name(const char *path, const struct sink *sink)
{
    static const struct {
        const char *extension;
        const char *advice;
    } others[] = {
        {".html", "; --html writes a page"},
        {".htm", "; --html writes a page"},
        {".xml", "; --junit writes XML"},
        {".xlsx", "; --xlsx writes a workbook"},
        {".xls", "; --xlsx writes a workbook"},
        {".ods", "; --xlsx writes a workbook"},
        {".json", ""},
        {".md", ""},
        {".pdf", ""},
        {".tsv", ""},
        {".zip", ""},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (span_equal_nocase(span_of(path_extension(path)), others[i].extension))
            sink_warn(sink, path, "this report is CSV, despite its name%s", others[i].advice);
}

bool report_options_add_csv(const struct report_options *options, const char *path,
                            const struct sheet *sheet, struct reports *reports, struct diag *diag)
{
    if (path)
        warn_of_a_misleading_name(path, reports->sink);
    return reports_add(reports, format_for(options, path), path ? report_path(path) : NULL, sheet,
                       diag);
}

static bool add_if_asked(struct reports *reports, const struct report_format *format,
                         const char *path, struct diag *diag)
{
    return !path || reports_add(reports, format, report_path(path), NULL, diag);
}

bool report_options_open(const struct report_options *options, const struct sheet *sheet,
                         struct reports *reports, struct diag *diag)
{
    return report_options_add_csv(options, options->output, sheet, reports, diag) &&
           add_if_asked(reports, options->page, options->html, diag) &&
           add_if_asked(reports, &junit_format, options->junit, diag) &&
           add_if_asked(reports, &xlsx_format, options->xlsx, diag);
}
