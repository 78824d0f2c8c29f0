/* The options of `judge` that say how programs are run, and what they set up. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/reports.h"
#include "judge/marks/rows.h"
#include "judge/roster/roster.h"
#include "judge/run.h"

#include <signal.h>
#include <stdlib.h>

/* Starts zeroed, and must not move once it is open. */
struct running {
    const char *languages_path;
    bool unconfined;

    struct languages languages;
    struct mounts mounts;
    struct schedule schedule; /* the caller adds what is to be run, and who takes the results */
};

/* A child parser, whose input is a `struct running`. */
extern const struct argp running_argp;

/* Close RUNNING even after a failure. */
bool running_open(struct running *running, const struct sink *sink, struct diag *diag);

void running_close(struct running *running);

enum { KEY_TIME_LIMIT = FIRST_OWN_KEY, KEY_MEMORY_LIMIT, KEY_LANGUAGES, KEY_CACHE, KEY_NO_SANDBOX };

static const struct argp_option option_table[] = {
    {"time-limit", KEY_TIME_LIMIT, "SECONDS", 0, "Processor time for each case", 0},
    {"memory-limit", KEY_MEMORY_LIMIT, "MIB", 0, "Memory for each case", 0},
    {"languages", KEY_LANGUAGES, "FILE", 0, "Take the languages from FILE", 0},
    {"cache", KEY_CACHE, "DIR", 0, "Keep results in DIR, and judge only what has changed", 0},
    {"no-sandbox", KEY_NO_SANDBOX, NULL, 0, "Run the programs unconfined", 0},
    {0},
};

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct running *running = state->input;
    switch (key) {
    case KEY_TIME_LIMIT:
        running->schedule.time_ms = option_decimal(state, "--time-limit", arg, 3, 3600);
        return 0;
    case KEY_MEMORY_LIMIT:
        running->schedule.memory_mib = option_number(state, "--memory-limit", arg, 1, 1000000);
        return 0;
    case KEY_LANGUAGES:
        running->languages_path = arg;
        return 0;
    case KEY_CACHE:
        if (!*arg)
            option_refuse(state, "--cache", arg, "a folder");
        running->schedule.cache_folder = arg;
        return 0;
    case KEY_NO_SANDBOX:
        running->unconfined = true;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

const struct argp running_argp = {.options = option_table, .parser = parse_option};

static void choose_mounts(struct mounts *mounts, const struct languages *languages)
{
    for (size_t i = 0; i < languages->count; i++) {
        const struct strings *reads = &languages->items[i].reads;
        for (size_t j = 0; j < reads->count; j++)
            mounts_show(mounts, reads->items[j]);
    }
    if (getenv("HOME"))
        mounts_hide(mounts, getenv("HOME"));
    /* 'ninegrid solve' would be a perfect solution. */
    mounts_hide(mounts, "/proc/self/exe");
}

bool running_open(struct running *running, const struct sink *sink, struct diag *diag)
{
    /* If our caller ignores it, no child could be waited for. */
    signal(SIGCHLD, SIG_DFL);
    running->schedule.languages = &running->languages;
    running->schedule.mounts = &running->mounts;
    running->schedule.sink = sink;
    if (!languages_load(running->languages_path, &running->languages, diag) ||
        !mounts_open(&running->mounts, !running->unconfined, diag))
        return false;
    choose_mounts(&running->mounts, &running->languages);
    return true;
}

void running_close(struct running *running)
{
    mounts_free(&running->mounts);
    languages_free(&running->languages);
}

/* ninegrid judge: people's programs to verdicts and marks. */

enum {
    KEY_MARKS = FIRST_OWN_KEY,
    KEY_ROSTER,
    KEY_COLUMN,
    KEY_GRADEBOOK,
    KEY_FEEDBACK,
    KEY_POINTS,
    KEY_SHARD
};

static const struct argp_option judge_option_table[] = {
    {"program", 'p', "PATH", 0, "A program, or a folder or an archive of them; may be repeated", 0},
    {"marks", KEY_MARKS, "FILE", 0, "Also write a row for each author to FILE", 0},
    {"roster", KEY_ROSTER, "FILE", 0, "Make the marks a copy of this gradebook, filled in", 0},
    {"column", KEY_COLUMN, "NAME", 0, "The roster's column to fill (default: Grade)", 0},
    {"gradebook", KEY_GRADEBOOK, "FILE", 0, "Also write a row for each program to FILE", 0},
    {"feedback", KEY_FEEDBACK, "DIR", 0, "Also write a page for each author into DIR", 0},
    {"points", KEY_POINTS, "N", 0, "The score for passing every case (default: 100)", 0},
    {"shard", KEY_SHARD, "K/N", 0, "Judge only the K-th of N shares of the authors", 0},
    {0},
};

struct judging {
    struct options options;
    struct report_options report_options;
    struct strings program_paths;
    const char *gradebook_path;
    const char *marks_path;
    const char *feedback_path;
    uint64_t shard; /* from 1 */
    uint64_t shards;

    struct reports reports;
    struct marks_sheet marks;
    struct upload upload;
    struct running running;
    struct test_sets testsets;
    struct submissions class;
    struct gradebook book;
};

static void parse_shard(const struct argp_state *state, const char *arg, struct judging *judging)
{
    struct span rest = span_of(arg);
    struct span first;
    if (!span_split(&rest, '/', &first) || !span_to_number(rest, UINT32_MAX, &judging->shards) ||
        !span_to_number(first, judging->shards, &judging->shard) || judging->shard == 0)
        option_refuse(state, "--shard", arg, "K/N with K from 1 to N, such as 2/8");
}

static void check_usage(const struct argp_state *state, const struct judging *judging)
{
    const struct upload *upload = &judging->upload;
    if (judging->program_paths.count == 0 || judging->options.argument_count == 0)
        argp_error(state, "name the programs with -p, and then the cases");
    if (upload->roster_path && !judging->marks_path)
        argp_error(state, "--roster needs --marks, to name the file that is filled in");
    if (upload->column && !upload->roster_path)
        argp_error(state, "--column picks a column of --roster, which was not given");
    if (upload->column && !*upload->column)
        option_refuse(state, "--column", "", "a header, or the start of one");
}

static error_t judge_parse_option(int key, char *arg, struct argp_state *state)
{
    struct judging *judging = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &judging->running;
        state->child_inputs[1] = &judging->report_options;
        return 0;
    case 'p':
        strings_add(&judging->program_paths, arg);
        return 0;
    case KEY_MARKS:
        judging->marks_path = arg;
        return 0;
    case KEY_ROSTER:
        judging->upload.roster_path = arg;
        return 0;
    case KEY_COLUMN:
        judging->upload.column = arg;
        return 0;
    case KEY_GRADEBOOK:
        judging->gradebook_path = arg;
        return 0;
    case KEY_FEEDBACK:
        judging->feedback_path = arg;
        return 0;
    case KEY_POINTS:
        judging->book.points = option_decimal(state, "--points", arg, 2, 1000000);
        return 0;
    case KEY_SHARD:
        parse_shard(state, arg, judging);
        return 0;
    case ARGP_KEY_END:
        check_usage(state, judging);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .options = judge_option_table,
    .parser = judge_parse_option,
    .children = (const struct argp_child[]){{.argp = &running_argp}, {.argp = &reports_argp}, {0}},
    .args_doc = "-p CLASS PATH...",
    .doc =
        "Run a class's programs, in a sandbox, on the cases in these folders, files or archives, "
        "and write a CSV report of the verdicts. CLASS may be a download from Canvas, Moodle, "
        "Blackboard, Gradescope or GitHub Classroom, a folder, or one program. The limits "
        "default to the statement's.\v"
        "Exit status: 0 if every program was accepted, 1 if not or if an author is not in the "
        "roster, 2 if the job could not be done.",
};

/* Adds a report of marks, which a teacher may expect to be merged into the file that is there. */
static bool open_marks_report(struct judging *judging, const char *path, const struct sheet *sheet,
                              struct diag *diag)
{
    if (!path)
        return true;
    if (!report_options_add_csv(&judging->report_options, path, sheet, &judging->reports, diag))
        return false;
    struct output *added = judging->reports.outputs.first;
    while (added->next)
        added = added->next;
    added->backup_advice = "to fill in a course system's gradebook, name it with --roster";
    return true;
}

static bool open_marks(struct judging *judging, struct diag *diag)
{
    struct upload *upload = &judging->upload;
    struct outputs *outputs = &judging->reports.outputs;
    marks_sheet_set(&judging->marks, &judging->testsets);
    if (!upload->roster_path)
        return open_marks_report(judging, judging->marks_path, &judging->marks.sheet, diag);
    upload->output = outputs_open(outputs, report_path(judging->marks_path), diag);
    if (!upload->output)
        return false;
    upload->output->backup_advice = "the new file is a copy of the --roster file, filled in";
    return outputs_refuse_overwrite(outputs, disk_file(upload->roster_path), "the roster", diag);
}

static bool open_reports(struct judging *judging, struct diag *diag)
{
    return report_options_open(&judging->report_options, &verdicts_sheet, &judging->reports,
                               diag) &&
           open_marks_report(judging, judging->gradebook_path, &programs_sheet, diag) &&
           open_marks(judging, diag) &&
           (!judging->feedback_path ||
            reports_add_folder(&judging->reports, &feedback_format, judging->feedback_path, diag));
}

static bool read_cases(struct judging *judging, struct diag *diag)
{
    struct batch batch = options_batch(&judging->options);
    struct summary summary = {.name_all = batch.verbose};
    batch.outputs = &judging->reports.outputs;
    const bool ok =
        test_sets_read(&judging->testsets, batch, &judging->running.mounts, &summary, diag);
    marks_sheet_set(&judging->marks, &judging->testsets);
    if (summary_failures(&summary) > 0) {
        struct buf text = {0};
        summary_describe(&summary, &text);
        /* The faulty cases are the error, so -q does not hide them. */
        console_summarise(&(struct console){0}, &text);
    }
    summary_free(&summary);
    return ok;
}

static const char *is_handed_in(const char *path, const void *context)
{
    const struct judging *judging = context;
    return submissions_hold(&judging->class, &judging->running.languages, path, span_of(" "));
}

/* The roster has everyone's marks, and earlier reports have the answers. */
static void hide_papers(struct judging *judging)
{
    struct mounts *mounts = &judging->running.mounts;
    for (size_t i = 0; i < judging->class.places.count; i++)
        mounts_hide(mounts, judging->class.places.items[i]);
    for (const struct output *output = judging->reports.outputs.first; output;
         output = output->next)
        if (output->file.target)
            mounts_hide(mounts, output->file.target);
    if (judging->upload.roster_path)
        mounts_hide(mounts, judging->upload.roster_path);
    if (judging->feedback_path)
        mounts_hide(mounts, judging->feedback_path);
}

static bool find_class(struct judging *judging, struct diag *diag)
{
    struct strings not_work = {0};
    for (size_t i = 0; i < judging->options.argument_count; i++)
        strings_add(&not_work, judging->options.arguments[i]);
    strings_add(&not_work, judging->running.languages.path);
    if (judging->upload.roster_path)
        strings_add(&not_work, judging->upload.roster_path);
    if (judging->feedback_path)
        strings_add(&not_work, judging->feedback_path);
    const struct class_search search = {&judging->program_paths, &not_work,
                                        &judging->running.languages, judging->testsets.count > 1,
                                        judging->book.sink};
    bool ok = submissions_find(&judging->class, &search, diag);
    hide_papers(judging);
    const struct outputs *outputs = &judging->reports.outputs;
    ok = ok && outputs_check(outputs, is_handed_in, judging, diag) &&
         outputs_refuse_overwrite(outputs, disk_file(judging->running.languages.path),
                                  "the languages file", diag);
    for (size_t i = 0; ok && i < judging->program_paths.count; i++)
        ok = outputs_refuse_overwrite(outputs, disk_file(judging->program_paths.items[i]),
                                      "a file that is being judged", diag);
    strings_free(&not_work);
    return ok;
}

static bool write_settled(struct judging *judging, struct diag *diag)
{
    for (const struct author_total *standing; (standing = gradebook_settle(&judging->book));)
        if (!sheets_write(standing, &judging->book, &judging->marks, &judging->reports, diag))
            return false;
    return true;
}

static bool take_results(const struct trial *trial, struct result results[], void *context,
                         struct diag *diag)
{
    struct judging *judging = context;
    gradebook_add(&judging->book, trial, results);
    return write_settled(judging, diag);
}

static bool mark_class(struct judging *judging, struct diag *diag)
{
    struct gradebook *book = &judging->book;
    struct schedule *schedule = &judging->running.schedule;
    gradebook_plan(book, &judging->class, judging->shard - 1, judging->shards);
    schedule->trials = book->trials;
    schedule->count = book->trial_count;
    schedule->take = take_results;
    schedule->context = judging;
    schedule->jobs = judging->options.jobs;
    return schedule_run(schedule, diag) && write_settled(judging, diag);
}

/* All that can be found wrong is found before any program runs. */
static bool judge(struct judging *judging, struct diag *diag)
{
    struct upload *upload = &judging->upload;
    return open_reports(judging, diag) &&
           running_open(&judging->running, judging->book.sink, diag) && read_cases(judging, diag) &&
           find_class(judging, diag) &&
           (!upload->roster_path ||
            upload_prepare(upload, &judging->class, &judging->book, diag)) &&
           mark_class(judging, diag) &&
           (!upload->roster_path || upload_write(upload, &judging->book, diag)) &&
           reports_finish(&judging->reports, diag);
}

static enum exit_status conclude(const struct judging *judging)
{
    const struct console *console = &judging->options.console;
    struct buf text = {0};
    gradebook_summarise(&judging->book, &judging->class, console->verbose, &text);
    console_summarise(console, &text);
    size_t accepted;
    const size_t count = gradebook_count_marks(&judging->book, &accepted);
    return accepted < count || judging->upload.without_row > 0 ? EXIT_SOME_FAILED : EXIT_DONE;
}

static void judging_free(struct judging *judging)
{
    roster_free(&judging->upload.roster);
    reports_close(&judging->reports);
    gradebook_free(&judging->book);
    submissions_free(&judging->class);
    test_sets_free(&judging->testsets);
    running_close(&judging->running);
    strings_free(&judging->program_paths);
}

enum exit_status command_judge(int argc, char **argv)
{
    struct judging judging = {
        .report_options.page = &class_page_format,
        .shard = 1,
        .shards = 1,
        .reports.sheets = (const struct sheet *const[]){&judging.marks.sheet, &programs_sheet,
                                                        &verdicts_sheet, NULL},
        .book.points = UINT64_C(100) * 100,
    };
    options_parse(&judging.options, TAKES_BATCH | TAKES_NO_SOLVER, &argp, &judging, argc, argv);
    judging.reports.sink = judging.book.sink = &judging.options.console.sink;
    judging.reports.subjects = judging.program_paths.items;
    judging.reports.subject_count = judging.program_paths.count;
    judging.book.testsets = &judging.testsets;
    judging.book.strict = judging.options.overrides.strict;
    cleanup_watch_signals();
    struct diag diag;
    const enum exit_status status =
        judge(&judging, &diag) ? conclude(&judging) : console_fail(&diag);
    judging_free(&judging);
    return status;
}
