/*
 * ninegrid-runner: runs one command, once for each request, and reports what it used.
 *
 *   ninegrid judge --socket-- bwrap -> ninegrid-runner (process 1) --pipes-- the program
 *
 * A sandbox takes as long to start as ten runs, so one runner serves many cases. It is a program
 * of its own because a child's peak memory starts at the size of the process that forked it.
 * As process 1 it cannot be signalled from inside, and all in the sandbox dies with it.
 */
#include "sandbox/runner/filter.h"
#include "sandbox/runner/run.h"

#include <err.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum { MODE_ARGUMENT = 1, SHARED_ARGUMENT, COMMAND_ARGUMENT };

static void confine_self(const char *mode)
{
    /* Anywhere else, killing "every process" would mean the user's. */
    if (getpid() != 1)
        errx(EXIT_FAILURE, "not in a sandbox");
    if (strcmp(mode, RUNNER_MOUNTING) == 0)
        scratch_mount();
    /* The programs have our user id, and must not trace us or open our files. */
    if (prctl(PR_SET_DUMPABLE, 0) != 0 || !filter_install())
        err(EXIT_FAILURE, "cannot filter system calls");
}

/* What the judge or its caller ignored or blocked must not reach the programs. */
static int reset_signals(void)
{
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t child;
    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    sigprocmask(SIG_SETMASK, &child, NULL);
    return signalfd(-1, &child, SFD_CLOEXEC | SFD_NONBLOCK);
}

/* The programs inherit no open file of the judge's, but for the SHARED one if it is not -1. */
static void close_files_but(int shared)
{
    if (shared >= 0 && dup2(shared, SHARED_FD) < 0)
        err(EXIT_FAILURE, "the shared file");
    closefrom(shared >= 0 ? SHARED_FD + 1 : SHARED_FD);
}

static struct runner start(char *const argv[])
{
    close_files_but((int)strtol(argv[SHARED_ARGUMENT], NULL, 10));
    const struct runner runner = {
        .command = argv + COMMAND_ARGUMENT,
        .confined = strcmp(argv[MODE_ARGUMENT], RUNNER_UNCONFINED) != 0,
        .child_events = reset_signals(),
        .exec_error =
            mmap(NULL, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0),
    };
    if (runner.child_events < 0 || runner.exec_error == MAP_FAILED ||
        prctl(PR_SET_CHILD_SUBREAPER, 1) != 0)
        err(EXIT_FAILURE, "cannot start");
    if (access("/proc/thread-self/children", R_OK) != 0)
        err(EXIT_FAILURE, "cannot follow processes: /proc/thread-self/children");
    if (runner.confined)
        confine_self(argv[MODE_ARGUMENT]);
    return runner;
}

int main(int argc, char **argv)
{
    if (argc <= COMMAND_ARGUMENT)
        errx(EXIT_FAILURE, "this is a part of 'ninegrid judge', not a command");
    const struct runner runner = start(argv);
    const struct scratch scratch = scratch_open();
    struct outcome outcome = {0};
    struct limits limits;
    int files[2];
    bool wanted = message_send(JUDGE_FD, &outcome, sizeof outcome, &scratch.fd, 1);
    while (wanted && message_receive(JUDGE_FD, &limits, sizeof limits, files, 2)) {
        wanted = run_once(&runner, &limits, files[0], files[1], &outcome);
        close(files[0]);
        close(files[1]);
        outcome.left_traces = !scratch_is_untouched(&scratch);
        wanted = wanted && message_send(JUDGE_FD, &outcome, sizeof outcome, NULL, 0);
    }
    return EXIT_SUCCESS;
}
