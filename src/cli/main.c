/* The entry point: sets up the process and hands over to a command. */
#include "base/message.h"
#include "base/utf8.h"
#include "cli/commands.h"
#include "cli/options.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static const struct command {
    const char *name;
    const char *summary;
    enum exit_status (*run)(int argc, char **argv);
} commands[] = {
    {"grade", "solve every case in these folders or files; write a CSV report", command_grade},
    {"solve", "solve one case; print exactly what the contest expects", command_solve},
    {"tables", "list the tables, or check and show the ones named", command_tables},
    {"advise", "find the best next move on a partly scratched ticket", command_advise},
    {"generate", "write a folder of cases with their answers", command_generate},
    {"judge", "run people's programs on the cases; write verdicts", command_judge},
};

struct invocation {
    const struct command *command;
    int first; /* the index of its name among the arguments */
};

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct invocation *invocation = state->input;
    if (key == ARGP_KEY_NO_ARGS)
        argp_state_help(state, stderr, ARGP_HELP_STD_HELP & ~(unsigned)ARGP_HELP_EXIT_OK);
    if (key != ARGP_KEY_ARG)
        return key == 'h' ? options_parse(key, arg, state, NULL) : ARGP_ERR_UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(arg, commands[i].name) == 0)
            *invocation = (struct invocation){&commands[i], state->next - 1};
    if (!invocation->command)
        argp_error(state, "'%s' is not a command; to grade a folder, run 'ninegrid grade FOLDER'",
                   excerpt(span_of(arg)).text);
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
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        buf_printf(&help, "  %-10s %s\n", commands[i].name, commands[i].summary);
    buf_set_len(&help, help.len - 1);
    return help.data;
}

static const struct argp argp = {
    .options = (const struct argp_option[]){OPTION_HELP, {0}},
    .parser = parse_option,
    .args_doc = "COMMAND [ARGUMENT...]",
    .doc = "Grade, solve and judge two contest puzzles on 3x3 grids: the scratch lottery and the "
           "Toggle Challenge.\v"
           "'ninegrid COMMAND --help' lists a command's options. The manual is ninegrid(1), "
           "ninegrid-cases(5) and ninegrid-tables(5).",
    .help_filter = filter_help,
};

/* At exit, because argp ends the program itself after --help. */
static void check_standard_output(void)
{
    if (fflush(stdout) != 0 || ferror(stdout)) {
        say("cannot write to standard output: %m");
        _exit(EXIT_TROUBLE);
    }
}

/* Otherwise a file that we open could become one of them, and be written to by mistake. */
static void hold_closed_standard_streams(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && errno == EBADF)
            open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv)
{
    hold_closed_standard_streams();
    /* A closed pipe or a limit on file size is a failed write like any other. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    atexit(check_standard_output);
    alloc_set_failure_status(EXIT_TROUBLE);
    argp_err_exit_status = EXIT_TROUBLE;
    argp_program_version = PACKAGE_STRING;

    char name[32] = PACKAGE_NAME;
    argv[0] = name;
    struct invocation invocation = {0};
    argp_parse(&argp, argc, argv, ARGP_IN_ORDER, NULL, &invocation);
    if (!invocation.command)
        return EXIT_TROUBLE;
    snprintf(name, sizeof name, PACKAGE_NAME " %s", invocation.command->name);
    argv[invocation.first] = name;
    return (int)invocation.command->run(argc - invocation.first, argv + invocation.first);
}
