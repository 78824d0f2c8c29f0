/* ninegrid judge: runs students' programs on the cases, and writes verdicts and marks. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/reports.h"
#include "judge/class/layouts.h"
#include "judge/encodings.h"
#include "judge/marks/rows.h"
#include "judge/roster/roster.h"
#include "judge/run.h"
#include "report/html/page.h"

#include <signal.h>
#include <stdlib.h>

enum {
    KEY_LAYOUT = FIRST_OWN_KEY,
    KEY_DRY_RUN,
    KEY_MARKS,
    KEY_ID_COLUMN,
    KEY_REPLACE_MARKS,
    KEY_NEVER_LOWER,
    KEY_ROSTER,
    KEY_COLUMN,
    KEY_GRADEBOOK,
    KEY_FEEDBACK,
    KEY_POINTS,
    KEY_SHARD,
    KEY_TIME_LIMIT,
    KEY_MEMORY_LIMIT,
    KEY_LANGUAGES,
    KEY_CACHE,
    KEY_NO_SANDBOX,
};

static const struct argp_option option_table[] = {
    {"program", 'p', "PATH", 0, "A program, or a folder or an archive of them; may be repeated", 0},
    {"layout", KEY_LAYOUT, "NAME", 0, "How the programs are arranged (default: auto)", 0},
    {"dry-run", KEY_DRY_RUN, NULL, 0, "Only list the authors and programs that were found", 0},
    {"marks", KEY_MARKS, "FILE", 0, "Also write a row for each author to FILE", 0},
    {"roster", KEY_ROSTER, "FILE", 0,
     "Write --marks as a copy of this gradebook, with the marks filled in", 0},
    {"column", KEY_COLUMN, "NAME", 0, "The roster's column to fill (default: Grade)", 0},
    {"id-column", KEY_ID_COLUMN, "NAME", 0, "The roster's column that identifies each student", 0},
    {"replace-marks", KEY_REPLACE_MARKS, NULL, 0,
     "Replace numeric marks that are already in the roster", 0},
    {"never-lower", KEY_NEVER_LOWER, NULL, 0,
     "Replace only the marks that are lower than the new ones", 0},
    {"gradebook", KEY_GRADEBOOK, "FILE", 0, "Also write a row for each program to FILE", 0},
    {"feedback", KEY_FEEDBACK, "DIR", 0, "Also write a page for each author into DIR", 0},
    {"points", KEY_POINTS, "N", 0,
     "The score for passing every case (default: the roster's maximum, or 100)", 0},
    {"shard", KEY_SHARD, "K/N", 0, "Split the authors into N parts, and judge only part K", 0},
    {"time-limit", KEY_TIME_LIMIT, "SECONDS", 0, "Processor time for each case", 0},
    {"memory-limit", KEY_MEMORY_LIMIT, "MIB", 0, "Memory for each case", 0},
    {"languages", KEY_LANGUAGES, "FILE", 0, "Take the languages from FILE", 0},
    {"cache", KEY_CACHE, "DIR", 0, "Keep results in DIR, and judge only what has changed", 0},
    {"no-sandbox", KEY_NO_SANDBOX, NULL, 0, "Run the programs without the sandbox", 0},
    {0},
};

struct judge_command {
    struct options options;
    struct report_options report_options;
    struct strings program_paths;
    const char *gradebook_path;
    const char *marks_path;
    const char *feedback_path;
    const char *languages_path;
    const struct class_layout *layout;
    struct roster_options roster_options;
    struct run_options run_options;
    bool dry_run;
    bool no_sandbox;
    uint64_t shard; /* from 1 */
    uint64_t shards;

    struct reports reports;
    struct marks_sheet marks;
    struct roster roster;
    struct output *filled_roster;
    size_t without_row; /* authors that the roster lacks */
    size_t kept_marks;  /* cells of the roster that kept a different mark */
    struct languages languages;
    struct mounts mounts;
    struct test_sets sets;
    struct submissions class;
    struct gradebook book;
};

static void parse_shard(const struct argp_state *state, const char *arg,
                        struct judge_command *command)
{
    struct span rest = span_of(arg);
    struct span first;
    if (!span_split(&rest, '/', &first) || !span_to_number(rest, UINT32_MAX, &command->shards) ||
        !span_to_number(first, command->shards, &command->shard) || command->shard == 0)
        option_refuse(state, "--shard", arg, "K/N with K from 1 to N, such as 2/8");
}

/* Returns NULL for "auto". */
static const struct class_layout *parse_layout(const struct argp_state *state, const char *arg)
{
    for (size_t i = 0; i < LAYOUTS; i++)
        if (strcasecmp(arg, layouts[i].option) == 0)
            return &layouts[i];
    if (strcasecmp(arg, "auto") != 0)
        option_refuse(state, "--layout", arg,
                      "auto, canvas, moodle, blackboard, gradescope, github, brightspace, "
                      "numbered, plain or author");
    return NULL;
}

static const char *parse_header(const struct argp_state *state, const char *option, const char *arg)
{
    if (!*arg)
        option_refuse(state, option, arg, "a header, or the start of one");
    return arg;
}

/* Returns an option that was given and only applies to a roster, or NULL. */
static const char *option_for_roster(const struct roster_options *roster)
{
    if (roster->column)
        return "--column";
    if (roster->id_column)
        return "--id-column";
    if (roster->replace_marks)
        return "--replace-marks";
    return roster->never_lower ? "--never-lower" : NULL;
}

static void check_usage(const struct argp_state *state, const struct judge_command *command)
{
    const struct roster_options *roster = &command->roster_options;
    if (command->program_paths.count == 0)
        argp_error(state, "name the programs with -p, and then the cases");
    if (command->options.argument_count == 0 && !command->dry_run)
        argp_error(state, "name the programs with -p, and then the cases; to make some, run "
                          "'ninegrid generate lottery cases'");
    if (roster->path && !command->marks_path && !command->dry_run)
        argp_error(state, "--roster needs --marks, to name the file that is filled in");
    if (!roster->path && option_for_roster(roster))
        argp_error(state, "%s applies to --roster, which was not given", option_for_roster(roster));
}

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct judge_command *command = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &command->report_options;
        return 0;
    case 'p':
        strings_add(&command->program_paths, arg);
        return 0;
    case KEY_LAYOUT:
        command->layout = parse_layout(state, arg);
        return 0;
    case KEY_DRY_RUN:
        command->dry_run = true;
        return 0;
    case KEY_MARKS:
        command->marks_path = arg;
        return 0;
    case KEY_ROSTER:
        command->roster_options.path = arg;
        return 0;
    case KEY_COLUMN:
        command->roster_options.column = parse_header(state, "--column", arg);
        return 0;
    case KEY_ID_COLUMN:
        command->roster_options.id_column = parse_header(state, "--id-column", arg);
        return 0;
    case KEY_REPLACE_MARKS:
        command->roster_options.replace_marks = true;
        return 0;
    case KEY_NEVER_LOWER:
        command->roster_options.never_lower = true;
        return 0;
    case KEY_GRADEBOOK:
        command->gradebook_path = arg;
        return 0;
    case KEY_FEEDBACK:
        command->feedback_path = arg;
        return 0;
    case KEY_POINTS:
        command->book.points = option_decimal(state, "--points", arg, 2, 1000000);
        return 0;
    case KEY_SHARD:
        parse_shard(state, arg, command);
        return 0;
    case KEY_TIME_LIMIT:
        command->run_options.time_ms = option_decimal(state, "--time-limit", arg, 3, 3600);
        return 0;
    case KEY_MEMORY_LIMIT:
        command->run_options.memory_mib = option_number(state, "--memory-limit", arg, 1, 1000000);
        return 0;
    case KEY_LANGUAGES:
        command->languages_path = arg;
        return 0;
    case KEY_CACHE:
        if (!*arg)
            option_refuse(state, "--cache", arg, "a folder");
        command->run_options.cache_folder = arg;
        return 0;
    case KEY_NO_SANDBOX:
        command->no_sandbox = true;
        return 0;
    case ARGP_KEY_END:
        check_usage(state, command);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .options = option_table,
    .parser = parse_option,
    .children = (const struct argp_child[]){{.argp = &reports_argp}, {0}},
    .args_doc = "-p CLASS PATH...",
    .doc =
        "Run a class's programs, in a sandbox, on the cases in these folders, files or archives, "
        "and write a CSV report of the verdicts. CLASS may be a download from Canvas, Moodle, "
        "Blackboard, Brightspace, Gradescope or GitHub Classroom, a folder, or one program. The "
        "limits "
        "default to the statement's.\v"
        "Exit status: 0 if every program was accepted, 1 if not or if the roster lacks an author "
        "or kept a different mark, 2 if the job could not be done.",
};

/* Adds a report of marks, which a teacher may expect to be merged into the file that is there. */
static bool open_marks_report(struct judge_command *command, const char *path,
                              const struct sheet *sheet, struct diag *diag)
{
    if (!path)
        return true;
    if (!report_options_add_csv(&command->report_options, path, sheet, &command->reports, diag))
        return false;
    struct output *added = command->reports.outputs.first;
    while (added->next)
        added = added->next;
    added->backs_up_reports = true;
    added->backup_advice = "to fill in a course system's gradebook, name it with --roster";
    return true;
}

static bool open_marks(struct judge_command *command, struct diag *diag)
{
    const char *roster_path = command->roster_options.path;
    struct outputs *outputs = &command->reports.outputs;
    if (!roster_path)
        return open_marks_report(command, command->marks_path, &command->marks.sheet, diag);
    command->filled_roster = outputs_open(outputs, report_path(command->marks_path), diag);
    if (!command->filled_roster)
        return false;
    command->filled_roster->backs_up_reports = true;
    command->filled_roster->backup_advice =
        "the new file is a copy of the --roster file, filled in";
    return outputs_refuse_overwrite(outputs, disk_file(roster_path), "the roster", diag);
}

static bool open_reports(struct judge_command *command, struct diag *diag)
{
    /* A workbook needs the sheet's name now; its columns are set once the cases are read. */
    marks_sheet_set(&command->marks, &command->sets);
    if (!report_options_open(&command->report_options, &verdicts_sheet, &command->reports, diag))
        return false;
    if (!open_marks_report(command, command->gradebook_path, &programs_sheet, diag))
        return false;
    if (!open_marks(command, diag))
        return false;
    if (!command->feedback_path)
        return true;
    return reports_add_folder(&command->reports, &feedback_format, command->feedback_path, diag);
}

/* Loads the languages, and decides what programs can see of the system. */
static bool prepare_sandbox(struct judge_command *command, struct diag *diag)
{
    struct languages *languages = &command->languages;
    struct mounts *mounts = &command->mounts;
    if (!languages_load(command->languages_path, languages, diag) ||
        !mounts_open(mounts, !command->no_sandbox, diag))
        return false;
    for (size_t i = 0; i < languages->count; i++) {
        const struct strings *reads = &languages->items[i].reads;
        for (size_t j = 0; j < reads->count; j++)
            mounts_show(mounts, reads->items[j]);
    }
    if (getenv("HOME"))
        mounts_hide(mounts, getenv("HOME"));
    /* 'ninegrid solve' would be a perfect solution. */
    mounts_hide(mounts, "/proc/self/exe");
    return true;
}

static bool read_cases(struct judge_command *command, struct diag *diag)
{
    struct batch batch = options_batch(&command->options);
    struct summary summary = {.name_all = batch.verbose};
    batch.outputs = &command->reports.outputs;
    const bool ok = test_sets_read(&command->sets, batch, &command->mounts, &summary, diag);
    marks_sheet_set(&command->marks, &command->sets);
    if (summary_failures(&summary) > 0) {
        struct buf text = {0};
        summary_describe(&summary, &text);
        /* The faulty cases are the error, so -q does not hide them. */
        console_summarise(&(struct console){0}, &text);
    }
    summary_free(&summary);
    return ok;
}

static const char *is_submitted(const char *path, const void *context)
{
    const struct judge_command *command = context;
    return submissions_hold(&command->class, &command->languages, path);
}

/* Programs must not read other submissions, the marks in the roster, or the answers in a report. */
static void hide_teachers_files(struct judge_command *command)
{
    struct mounts *mounts = &command->mounts;
    for (size_t i = 0; i < command->class.places.count; i++)
        mounts_hide(mounts, command->class.places.items[i]);
    for (const struct output *output = command->reports.outputs.first; output;
         output = output->next)
        if (output->file.target)
            mounts_hide(mounts, output->file.target);
    if (command->roster_options.path)
        mounts_hide(mounts, command->roster_options.path);
    if (command->feedback_path)
        mounts_hide(mounts, command->feedback_path);
}

static bool find_class(struct judge_command *command, struct diag *diag)
{
    if (!class_state_encoding(&command->program_paths, command->roster_options.path, diag))
        return false;
    struct strings not_work = {0};
    for (size_t i = 0; i < command->options.argument_count; i++)
        strings_add(&not_work, command->options.arguments[i]);
    strings_add(&not_work, command->languages.path);
    if (command->roster_options.path)
        strings_add(&not_work, command->roster_options.path);
    if (command->feedback_path)
        strings_add(&not_work, command->feedback_path);
    const struct class_search search = {&command->program_paths, &not_work,
                                        &command->languages,     command->layout,
                                        command->sets.count > 1, command->book.sink};
    bool ok = submissions_find(&command->class, &search, diag);
    hide_teachers_files(command);
    const struct outputs *outputs = &command->reports.outputs;
    ok = ok && outputs_check(outputs, is_submitted, command, diag) &&
         outputs_refuse_overwrite(outputs, disk_file(command->languages.path), "the languages file",
                                  diag);
    for (size_t i = 0; ok && i < command->program_paths.count; i++)
        ok = outputs_refuse_overwrite(outputs, disk_file(command->program_paths.items[i]),
                                      "a file that is being judged", diag);
    strings_free(&not_work);
    return ok && class_check_decoded(&command->class, &command->sets, diag);
}

static bool read_roster(struct judge_command *command, struct diag *diag)
{
    enum { ROSTER_MAX_MIB = 64 };
    const char *path = command->roster_options.path;
    if (!path)
        return true;
    struct buf bytes = {0};
    bool ok = file_read(disk_file(path), ROSTER_MAX_MIB, &bytes, diag);
    if (ok)
        ok = roster_read(&command->roster, buf_span(&bytes), command->roster_options,
                         &command->class, diag);
    buf_free(&bytes);
    if (!ok)
        return diag_in(diag, path);
    command->book.absentees = roster_absentees(&command->roster);
    return true;
}

static bool choose_points(struct judge_command *command, struct diag *diag)
{
    struct gradebook *book = &command->book;
    const char *roster_path = command->roster_options.path;
    const uint64_t maximum = roster_path ? roster_maximum(&command->roster) : 0;
    if (book->points == 0)
        book->points = maximum;
    if (book->points == 0) {
        book->points = UINT64_C(100) * 100;
        return !roster_path || roster_check_needs_no_maximum(&command->roster, diag);
    }
    if (maximum > 0 && maximum != book->points)
        sink_warn(book->sink, roster_path, "the column is out of %s, but --points is %s",
                  score_text(maximum).text, score_text(book->points).text);
    return true;
}

static bool write_total(const struct author_total *total, void *context, struct diag *diag)
{
    struct judge_command *command = context;
    return sheets_write(total, &command->book, &command->marks, &command->reports, diag);
}

static bool mark_class(struct judge_command *command, struct diag *diag)
{
    struct run_options *options = &command->run_options;
    options->languages = &command->languages;
    options->mounts = &command->mounts;
    options->jobs = command->options.jobs;
    options->on_total = write_total;
    options->context = command;
    if (!choose_points(command, diag))
        return false;
    gradebook_plan(&command->book, command->shard - 1, command->shards);
    return run_class(&command->book, options, diag);
}

static bool write_roster(struct judge_command *command, struct diag *diag)
{
    const struct gradebook *book = &command->book;
    struct roster_mark *marks = xcalloc(command->class.count, sizeof *marks);
    for (const struct author_total *total = book->totals; total < book->totals + book->count;
         total++) {
        struct buf comment = {0};
        author_total_comment(total, book, &comment);
        marks[total->submission - command->class.items] =
            (struct roster_mark){total->score, xstrdup(buf_string(&comment))};
        buf_free(&comment);
        command->without_row +=
            !roster_check_has_row(&command->roster, total->submission, book->sink);
    }
    command->kept_marks = roster_fill(&command->roster, marks, book->sink);
    for (size_t i = 0; i < command->class.count; i++)
        free(marks[i].comment);
    free(marks);

    struct buf bytes = {0};
    spreadsheet_write(&command->roster.sheet, &bytes);
    const bool ok = outfile_write(&command->filled_roster->file, buf_span(&bytes), diag) ||
                    output_failed(command->filled_roster, diag);
    buf_free(&bytes);
    return ok;
}

/* Every input is read and checked before any program runs, so that a mistake costs no waiting. */
static bool judge(struct judge_command *command, struct diag *diag)
{
    if (!open_reports(command, diag))
        return false;
    if (!prepare_sandbox(command, diag))
        return false;
    if (!read_cases(command, diag))
        return false;
    if (!find_class(command, diag))
        return false;
    if (!read_roster(command, diag))
        return false;
    if (!mark_class(command, diag))
        return false;
    if (command->filled_roster && !write_roster(command, diag))
        return false;
    return reports_finish(&command->reports, diag);
}

/* For --dry-run. */
static bool list_class(struct judge_command *command, struct diag *diag)
{
    const struct report_options only_format = {.format = command->report_options.format};
    if (!report_options_open(&only_format, &found_sheet, &command->reports, diag))
        return false;
    if (!languages_load(command->languages_path, &command->languages, diag))
        return false;
    if (command->options.argument_count > 0 && !read_cases(command, diag))
        return false;
    if (!find_class(command, diag))
        return false;
    if (!read_roster(command, diag))
        return false;

    const bool has_roster = command->roster_options.path != NULL;
    for (size_t i = command->shard - 1; i < command->class.count; i += command->shards) {
        const struct submission *author = &command->class.items[i];
        if (has_roster && !roster_check_has_row(&command->roster, author, command->book.sink))
            command->without_row++;
        const size_t line = has_roster ? command->roster.first_lines[i] : 0;
        if (!found_sheet_write(author, line, &command->reports, diag))
            return false;
    }
    return reports_finish(&command->reports, diag);
}

/* A teacher who hands out the pages should know how much of the cases they give away. */
static void describe_secret_cases(const struct test_sets *sets, struct buf *out)
{
    size_t count = 0;
    size_t secret = 0;
    for (const struct test_set *set = sets->items; set < sets->items + sets->count; set++)
        for (size_t i = 0; i < set->count; i++, count++)
            secret += set->cases[i].secret;
    buf_printf(out, "%zu of %s %s secret; the feedback pages can show any other\n", secret,
               counted(count, "case").text, secret == 1 || count == 1 ? "is" : "are");
}

static enum exit_status summarise(const struct judge_command *command)
{
    const struct console *console = &command->options.console;
    const struct submissions *class = &command->class;
    struct buf text = {0};
    if (command->filled_roster)
        gradebook_list_notes(&command->book, &text);
    if (command->feedback_path && !command->dry_run)
        describe_secret_cases(&command->sets, &text);
    if (class->layout)
        buf_printf(&text, "%s in %s\n", counted(class->count, "author").text,
                   class->layout->description);
    else if (command->dry_run)
        buf_printf(&text, "%s\n", counted(class->count, "author").text);
    if (!command->dry_run)
        gradebook_summarise(&command->book,
                            console->verbose && !reports_show_a_table(&command->reports), &text);
    console_summarise(console, &text);
    if (command->without_row > 0 || command->kept_marks > 0)
        return EXIT_SOME_FAILED;
    size_t accepted;
    const size_t count = gradebook_count_marks(&command->book, &accepted);
    return accepted < count ? EXIT_SOME_FAILED : EXIT_DONE;
}

static void judge_command_free(struct judge_command *command)
{
    roster_free(&command->roster);
    reports_close(&command->reports);
    gradebook_free(&command->book);
    submissions_free(&command->class);
    test_sets_free(&command->sets);
    mounts_free(&command->mounts);
    languages_free(&command->languages);
    strings_free(&command->program_paths);
}

enum exit_status command_judge(int argc, char **argv)
{
    struct judge_command command = {
        .report_options.page = &class_page_format,
        .shard = 1,
        .shards = 1,
        .reports.sheets = (const struct sheet *const[]){&command.marks.sheet, &programs_sheet,
                                                        &verdicts_sheet, NULL},
        .reports.book = &command.book,
        .book.class = &command.class,
    };
    options_parse(&command.options, TAKES_BATCH | TAKES_NO_SOLVER, &argp, &command, argc, argv);
    command.reports.sink = command.book.sink = &command.options.console.sink;
    command.reports.subjects = command.program_paths.items;
    command.reports.subject_count = command.program_paths.count;
    command.reports.order =
        command.options.console.verbose ? ROWS_FAILURES_FIRST : ROWS_PASSES_FOLDED;
    command.book.sets = &command.sets;
    command.book.strict = command.options.overrides.strict;
    /* If the parent process left SIGCHLD ignored, no child could be waited for. */
    signal(SIGCHLD, SIG_DFL);
    cleanup_watch_signals();
    struct diag diag;
    const bool ok = command.dry_run ? list_class(&command, &diag) : judge(&command, &diag);
    const enum exit_status status = ok ? summarise(&command) : console_fail(&diag);
    judge_command_free(&command);
    return status;
}
