/* ninegrid solve: prints the answer to one case, exactly as the contest expects it. */
#include "cases/argument.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "files/path.h"
#include "grade/case.h"
#include "text/utf8.h"
#include "text/words.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { KEY_WORDS = FIRST_OWN_KEY, KEY_EXPLAIN };

static const struct argp_option option_table[] = {
    {"words", KEY_WORDS, NULL, 0, "Print numbers of up to 15 digits in English", 0},
    {"explain", KEY_EXPLAIN, NULL, 0, "Explain how the answer is reached", 0},
    {0},
};

struct solve_command {
    struct options options;
    const char *path; /* NULL for standard input */
    bool words;
    bool explain;
};

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct solve_command *command = state->input;
    switch (key) {
    case KEY_WORDS:
        command->words = true;
        return 0;
    case KEY_EXPLAIN:
        command->explain = true;
        return 0;
    case ARGP_KEY_ARG:
        if (state->arg_num > 0)
            argp_error(state, "give only one file; to check several, use 'ninegrid grade'");
        command->path = strcmp(arg, "-") == 0 ? NULL : arg;
        return 0;
    case ARGP_KEY_END:
        if (command->words && command->explain)
            argp_error(state, "choose one of --words and --explain");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .options = option_table,
    .parser = parse_option,
    .args_doc = "[FILE]",
    .doc = "Solve the case in FILE, or on standard input, and print exactly what the contest "
           "expects.",
};

static const char *name_of_input(const struct solve_command *command)
{
    return command->path ? command->path : "<stdin>";
}

static void add_in_words(struct span lines, struct buf *out)
{
    for (struct span line; span_split(&lines, '\n', &line);) {
        uint64_t number = 0;
        if (span_to_number(line, WORDS_MAX, &number))
            words_write(number, out);
        else
            buf_add(out, line);
        buf_add_char(out, '\n');
    }
}

static void add_explanation(const struct puzzle *puzzle, struct span answer, struct buf *out)
{
    enum { LONGEST_IN_FULL = 200 };
    const struct style style = style_for(STDOUT_FILENO);
    struct drawing drawing = {0};
    puzzle->solver->draw(puzzle, NO_LINE, &drawing);
    drawing_print(&drawing, style, out);
    drawing_free(&drawing);
    puzzle->solver->explain(puzzle, style, out);
    buf_add_char(out, '\n');
    style_printf(style, TINT_STRONG, out, "Answer:");
    answer = span_trim_end(answer, "\n");
    if (answer.len <= LONGEST_IN_FULL)
        buf_printf(out, "\n%.*s\n", (int)answer.len, answer.data);
    else
        buf_printf(out, "\n%s (%zu digits)\n", excerpt(answer).text, answer.len);
}

static void warn(const struct solve_command *command, struct diag *warning)
{
    diag_set_file(warning, name_of_input(command));
    sink_send(&command->options.console.sink, MESSAGE_WARNING, warning);
}

static void print_result(const struct solve_command *command, const struct puzzle *puzzle)
{
    struct buf answer = {0};
    struct buf out = {0};
    struct diag warning;
    if (puzzle->warned) {
        puzzle_warning(puzzle, &warning);
        warn(command, &warning);
    }
    puzzle->solver->solve(puzzle, &answer);
    if (!case_agrees_with_itself(puzzle, buf_span(&answer), &out, &warning))
        warn(command, &warning);
    buf_clear(&out);
    if (command->explain)
        add_explanation(puzzle, buf_span(&answer), &out);
    else if (command->words)
        add_in_words(buf_span(&answer), &out);
    else
        buf_add(&out, buf_span(&answer));
    buf_free(&answer);
    print_and_free(&out);
}

static enum exit_status solve(const struct solve_command *command, int fd,
                              const struct dir_settings *settings)
{
    struct buf bytes = {0};
    struct parsed_case parsed = {0};
    if (file_read_fd(fd, CASE_MAX_MIB, &bytes, &parsed.diag))
        case_read(buf_span(&bytes), settings, &parsed);
    buf_free(&bytes);
    if (!parsed.puzzle) {
        diag_set_file(&parsed.diag, name_of_input(command));
        console_report(&parsed.diag);
        return parsed.diag.error ? EXIT_TROUBLE : EXIT_SOME_FAILED;
    }
    print_result(command, parsed.puzzle);
    free(parsed.puzzle);
    return EXIT_DONE;
}

static bool open_case(const char *path, int *fd, struct diag *diag)
{
    if (path_is_folder(path) || argument_is_archive(path))
        return diag_fail_in(diag, path,
                            "this is a folder or an archive, not one case; use 'ninegrid grade'");
    *fd = open(path, O_RDONLY | O_NOCTTY);
    return *fd >= 0 || diag_fail_in(diag, path, "%m");
}

static enum exit_status solve_file(const struct solve_command *command, struct dir_settings *base)
{
    struct diag diag;
    int fd = -1;
    if (!open_case(command->path, &fd, &diag))
        return console_fail(&diag);
    char *folder = path_folder(command->path);
    struct dir_settings *settings = settings_in(base, &disk, folder, &diag);
    const enum exit_status status = settings ? solve(command, fd, settings) : console_fail(&diag);
    settings_release(settings);
    free(folder);
    close(fd);
    return status;
}

static enum exit_status solve_input(const struct solve_command *command, struct dir_settings *base)
{
    struct diag diag;
    struct dir_settings *settings = settings_for_no_folder(base, &diag);
    const enum exit_status status =
        settings ? solve(command, STDIN_FILENO, settings) : console_fail(&diag);
    settings_release(settings);
    return status;
}

enum exit_status command_solve(int argc, char **argv)
{
    struct solve_command command = {0};
    options_parse(&command.options, TAKES_RULES | TAKES_CASES | TAKES_ENCODING, &argp, &command,
                  argc, argv);
    struct diag diag;
    struct dir_settings *base = settings_from_options(&command.options.overrides, &diag);
    if (!base)
        return console_fail(&diag);
    const enum exit_status status =
        command.path ? solve_file(&command, base) : solve_input(&command, base);
    settings_release(base);
    return status;
}
