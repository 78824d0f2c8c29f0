/* The entry point: sets up the process and hands over to a command. */
#include "cli/allocator.h"
#include "cli/commands.h"
#include "cli/console.h"

#include <argp.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* At exit, because argp ends the program itself after --help. */
static void check_standard_output(void)
{
    if (fflush(stdout) != 0 || ferror(stdout)) {
        struct diag diag;
        diag_set(&diag, NOWHERE, "cannot write to standard output: %m");
        _exit((int)console_fail(&diag));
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
    allocator_set_up();
    hold_closed_standard_streams();
    /* A closed pipe or a limit on file size is a failed write like any other. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    atexit(check_standard_output);
    argp_err_exit_status = EXIT_TROUBLE;
    argp_program_version = PACKAGE_STRING;
    return (int)run_command(argc, argv);
}
