/* The entry point: sets up the process, and runs the command that the first argument names. */
#include "cli/commands.h"

#include "cli/allocator.h"
#include "cli/console.h"
#include "cli/options.h"
#include "files/path.h"
#include "text/utf8.h"

#include <argp.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

struct command {
    const char *name;
    const char *summary;
    enum exit_status (*run)(int argc, char **argv); /* NULL for help */
};

static const struct command commands[] = {
    {"grade", "check folders or files of cases, and write a CSV report", command_grade},
    {"swap", "change the payouts or glyphs of a folder of cases, in place", command_swap},
    {"audit", "find faults in cases, and gaps in what they test", command_audit},
    {"export", "write a clean copy of the cases, for an online judge", command_export},
    {"solve", "solve one case, or explain its answer", command_solve},
    {"tables", "list, show, compare and convert tables", command_tables},
    {"advise", "find the best next move on a partly scratched ticket", command_advise},
    {"generate", "write a folder of cases with their answers", command_generate},
    {"judge", "run students' programs on the cases, and mark them", command_judge},
    {"help", "show this list, or the options of a command", NULL},
    {0},
};

struct invocation {
    const struct command *command;
    int first; /* the index of its name in argv */
};

/* Returns the command that WORD abbreviates or misspells, or NULL. */
static const struct command *nearest_command(const char *word)
{
    enum { MAX_EDITS = 2, MIN_PREFIX = 3 };
    const struct command *nearest = NULL;
    size_t fewest = MAX_EDITS + 1;
    for (const struct command *command = commands; command->name; command++) {
        const bool is_prefix =
            strlen(word) >= MIN_PREFIX && span_starts_with_nocase(span_of(command->name), word);
        const size_t edits = is_prefix ? 0 : edit_distance(word, command->name);
        if (edits < fewest) {
            nearest = command;
            fewest = edits;
        }
    }
    return nearest;
}

static const struct command *command_named(const struct argp_state *state, const char *word)
{
    for (const struct command *command = commands; command->name; command++)
        if (strcmp(word, command->name) == 0)
            return command;
    const struct command *nearest = path_is_folder(word) ? NULL : nearest_command(word);
    if (nearest)
        argp_error(state, "'%s' is not a command; did you mean '%s'?", excerpt(span_of(word)).text,
                   nearest->name);
    argp_error(state, "'%s' is not a command; to grade a folder, run 'ninegrid grade FOLDER'",
               excerpt(span_of(word)).text);
    return NULL;
}

/* Rewrites "help COMMAND" as "COMMAND --help". */
static const struct command *parse_help(struct argp_state *state)
{
    static char help_option[] = "--help";
    char **topic = &state->argv[state->next];
    const struct command *command = *topic && **topic != '-' ? command_named(state, *topic) : NULL;
    if (!command || !command->run)
        argp_state_help(state, stdout, ARGP_HELP_STD_HELP);
    *topic = help_option;
    return command;
}

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct invocation *invocation = state->input;
    if (key == ARGP_KEY_NO_ARGS)
        argp_state_help(state, stderr, ARGP_HELP_STD_HELP & ~(unsigned)ARGP_HELP_EXIT_OK);
    if (key != ARGP_KEY_ARG)
        return ARGP_ERR_UNKNOWN;
    const struct command *command = command_named(state, arg);
    *invocation = (struct invocation){command->run ? command : parse_help(state), state->next - 1};
    state->next = state->argc;
    return 0;
}

static char *filter_help(int key, const char *text, void *input)
{
    (void)input;
    if (key != ARGP_KEY_HELP_PRE_DOC)
        return text ? xstrdup(text) : NULL;
    struct buf help = {0};
    buf_printf(&help, "%s\n\nCommands:\n", text);
    for (size_t i = 0; commands[i].name; i++)
        buf_printf(&help, "  %-10s %s\n", commands[i].name, commands[i].summary);
    buf_set_len(&help, help.len - 1);
    return help.data;
}

static const struct argp argp = {
    .parser = parse_option,
    .args_doc = "COMMAND [ARGUMENT...]",
    .doc = "Grade, solve and judge two contest puzzles on 3x3 grids: the scratch lottery and the "
           "Toggle Challenge.\v"
           "'ninegrid help COMMAND' lists a command's options. The manual starts at 'man "
           "ninegrid', and each command has a page, such as 'man ninegrid-grade'.",
    .help_filter = filter_help,
};

static enum exit_status run_command(int argc, char **argv)
{
    /* argp takes the name for its messages from the first argument. */
    static char name[32] = PACKAGE_NAME;
    argv[0] = name;
    struct invocation invocation = {0};
    usage_parse(&argp, argc, argv, ARGP_IN_ORDER, &invocation);
    if (!invocation.command)
        return EXIT_TROUBLE;
    snprintf(name, sizeof name, PACKAGE_NAME " %s", invocation.command->name);
    argv[invocation.first] = name;
    return invocation.command->run(argc - invocation.first, argv + invocation.first);
}

/* This runs at exit, because argp ends the program itself after --help. */
static void check_standard_output(void)
{
    if (fflush(stdout) != 0 || ferror(stdout)) {
        struct diag diag;
        diag_set(&diag, NOWHERE, "cannot write to standard output: %m");
        _exit((int)console_fail(&diag));
    }
}

/* If a standard stream is closed, a file could get its descriptor and be written to by mistake. */
static void reserve_standard_streams(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && errno == EBADF)
            open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv)
{
    allocator_set_up();
    reserve_standard_streams();
    /* A closed pipe or a limit on file size is a failed write like any other. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    atexit(check_standard_output);
    argp_err_exit_status = EXIT_TROUBLE;
    argp_program_version = PACKAGE_STRING;
    return (int)run_command(argc, argv);
}
