/*
 * ninegrid-runner: runs one command, once for each request, and reports what it used.
 *
 *   ninegrid judge --socket-- bwrap -> ninegrid-runner (process 1) --pipes-- the program
 *
 * A sandbox takes as long to start as ten runs, so one runner serves many cases. It is a program
 * of its own because a child's peak memory starts at the size of the process that forked it.
 * As process 1 it cannot be signalled from inside, and all in the sandbox dies with it.
 */
#include "judge/sandbox/runner/filter.h"
#include "judge/sandbox/runner/run.h"

#include <err.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <unistd.h>

static void confine_self(void)
{
    /* Anywhere else, killing "every process" would mean the user's. */
    if (getpid() != 1)
        errx(EXIT_FAILURE, "not in a sandbox");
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

static struct runner start(char *const argv[])
{
    closefrom(STDERR_FILENO + 1);
    const struct runner runner = {
        .command = argv + 2,
        .confined = strcmp(argv[1], RUNNER_UNCONFINED) != 0,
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
        confine_self();
    return runner;
}

/* With its times set to 0, any change to the folder shows, however coarse the clock is. */
static int open_scratch(struct stat *fresh)
{
    const int fd = open(".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0 || futimens(fd, (struct timespec[2]){{0}}) != 0 || fstat(fd, fresh) != 0)
        err(EXIT_FAILURE, "the scratch folder");
    return fd;
}

static bool is_untouched(int scratch, const struct stat *fresh)
{
    struct stat now;
    return fstat(scratch, &now) == 0 && now.st_mtime == 0 && now.st_size == fresh->st_size &&
           now.st_mode == fresh->st_mode && now.st_ctim.tv_sec == fresh->st_ctim.tv_sec &&
           now.st_ctim.tv_nsec == fresh->st_ctim.tv_nsec;
}

int main(int argc, char **argv)
{
    if (argc < 3)
        errx(EXIT_FAILURE, "this is a part of 'ninegrid judge', not a command");
    const struct runner runner = start(argv);
    struct stat fresh;
    const int scratch = open_scratch(&fresh);
    struct outcome outcome = {0};
    struct limits limits;
    int files[2];
    bool wanted = message_send(JUDGE_FD, &outcome, sizeof outcome, &scratch, 1);
    while (wanted && message_receive(JUDGE_FD, &limits, sizeof limits, files, 2)) {
        wanted = run_once(&runner, &limits, files[0], files[1], &outcome);
        close(files[0]);
        close(files[1]);
        outcome.left_traces = !is_untouched(scratch, &fresh);
        wanted = wanted && message_send(JUDGE_FD, &outcome, sizeof outcome, NULL, 0);
    }
    return EXIT_SUCCESS;
}
