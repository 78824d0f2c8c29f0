#include "sandbox/runner/run.h"

#include "base/clock.h"
#include "sandbox/protocol.h"
#include "sandbox/runner/command.h"
#include "sandbox/runner/errors.h"
#include "sandbox/runner/proctree.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/param.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

static void write_setting(const char *path, const char *text)
{
    const int fd = open(path, O_WRONLY | O_CLOEXEC);
    if (fd < 0 || dprintf(fd, "%s", text) < 0)
        err(EXIT_FAILURE, "cannot limit the size of the scratch folder: %s", path);
    close(fd);
}

static void keep_id(const char *map, unsigned id)
{
    char line[32];
    snprintf(line, sizeof line, "%u %u 1", id, id);
    write_setting(map, line);
}

/*
 * The right to mount comes with a new user namespace. The programs do not inherit it: their user
 * id is never 0, so they lose every capability when they are executed.
 */
void scratch_mount(void)
{
    const uid_t user = geteuid();
    const gid_t group = getegid();
    if (user == 0)
        errx(EXIT_FAILURE, "cannot limit the size of the scratch folder as root");
    if (unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0)
        err(EXIT_FAILURE, "cannot limit the size of the scratch folder");
    write_setting("/proc/self/setgroups", "deny");
    keep_id("/proc/self/uid_map", user);
    keep_id("/proc/self/gid_map", group);
    char options[32];
    snprintf(options, sizeof options, "mode=0755,size=%dm", SCRATCH_MAX_MIB);
    if (mount("tmpfs", SCRATCH_PATH, "tmpfs", MS_NOSUID | MS_NODEV, options) != 0 ||
        chdir(SCRATCH_PATH) != 0)
        err(EXIT_FAILURE, "cannot limit the size of the scratch folder");
}

/* With its times set to 0, any change to the folder shows, however coarse the clock is. */
struct scratch scratch_open(void)
{
    struct scratch scratch = {.fd = open(".", O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (scratch.fd < 0 || futimens(scratch.fd, (struct timespec[2]){{0}}) != 0 ||
        fstat(scratch.fd, &scratch.fresh) != 0)
        err(EXIT_FAILURE, "the scratch folder");
    return scratch;
}

bool scratch_is_untouched(const struct scratch *scratch)
{
    const struct stat *fresh = &scratch->fresh;
    struct stat now;
    return fstat(scratch->fd, &now) == 0 && now.st_mtime == 0 && now.st_size == fresh->st_size &&
           now.st_mode == fresh->st_mode && now.st_ctim.tv_sec == fresh->st_ctim.tv_sec &&
           now.st_ctim.tv_nsec == fresh->st_ctim.tv_nsec;
}

/*
 * Time and memory are watched, not capped: RLIMIT_AS would stop Java from starting and turn too
 * much memory into a crash, and cgroups are not open to every user.
 *
 * Each moment of a run is of one of three kinds. The program works, which is its processor time;
 * or all its threads are asleep, which is idle time; or it is held up by the machine, waiting for a
 * processor or the disk. Only the first two have limits. So a program that needs 5 ms, and on a
 * busy machine takes 3 s to get them, is within its limits.
 */

enum {
    KIB = 1024,
    TICK_MS = 10,
    /* Ends a program that hides its processor time. No busy machine is this slow. */
    PATIENCE = 30,
};

enum { WATCH_OUTPUT, WATCH_ERRORS, WATCH_CHILDREN, WATCH_JUDGE, WATCHES };

struct child {
    const struct limits *limits;
    struct outcome *outcome;
    struct proctree proctree;
    struct pollfd watches[WATCHES];
    int output;
    size_t output_size;
    struct errors errors;
    uint64_t started_ms;
    uint64_t sampled_ms;
    uint64_t idle_ms;       /* for certain */
    uint64_t maybe_idle_ms; /* with all the time before each sample that came late */
};

static _Noreturn void give_up(struct child *run, const char *what)
{
    const int error = errno;
    proctree_end(&run->proctree);
    errx(EXIT_FAILURE, "%s: %s", what, strerror(error));
}

static void start(const struct runner *runner, struct child *run, int input)
{
    int output[2];
    int errors[2];
    if (pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0)
        give_up(run, "cannot make a pipe");
    *runner->exec_error = 0;
    run->started_ms = run->sampled_ms = clock_ms();
    run->proctree.head = fork();
    if (run->proctree.head < 0)
        give_up(run, "cannot start a process");
    if (run->proctree.head == 0)
        command_exec(runner, run->limits, (const int[]){input, output[1], errors[1]});
    close(output[1]);
    close(errors[1]);
    const int fds[WATCHES] = {[WATCH_OUTPUT] = output[0],
                              [WATCH_ERRORS] = errors[0],
                              [WATCH_CHILDREN] = runner->child_events,
                              [WATCH_JUDGE] = JUDGE_FD};
    for (size_t i = 0; i < WATCHES; i++)
        run->watches[i] = (struct pollfd){.fd = fds[i], .events = POLLIN};
}

static void keep_output(struct child *run, const char *bytes, size_t size)
{
    run->output_size += size;
    run->outcome->too_much_output = run->output_size > (size_t)OUTPUT_MAX_MIB * KIB * KIB;
    errno = EFBIG; /* for a short write */
    if (!run->outcome->too_much_output && write(run->output, bytes, size) != (ssize_t)size)
        give_up(run, "cannot keep the output");
}

/* Reads once from a pipe that is ready, and closes it at its end. */
static void drain(struct child *run, size_t which)
{
    static char bytes[64 * KIB];
    struct pollfd *watch = &run->watches[which];
    const ssize_t got = read(watch->fd, bytes, sizeof bytes);
    if (got <= 0) {
        close(watch->fd);
        watch->fd = -1;
    } else if (which == WATCH_OUTPUT) {
        keep_output(run, bytes, (size_t)got);
    } else {
        errors_add(&run->errors, bytes, (size_t)got);
    }
}

/* Takes a sample if one is due. */
static void measure(struct child *run)
{
    const uint64_t now = clock_ms();
    if (now - run->sampled_ms < TICK_MS)
        return;
    const struct usage usage = proctree_usage(&run->proctree);
    struct outcome *outcome = run->outcome;
    if (usage.some_asleep && !usage.some_awake && usage.cpu_ms <= outcome->cpu_ms) {
        run->idle_ms += MIN(now - run->sampled_ms, 3 * (uint64_t)TICK_MS);
        run->maybe_idle_ms += now - run->sampled_ms;
    }
    outcome->cpu_ms = MAX(outcome->cpu_ms, usage.cpu_ms);
    outcome->memory_kib = MAX(outcome->memory_kib, usage.memory_kib);
    run->sampled_ms = now;
    outcome->too_idle = run->idle_ms > run->limits->idle_ms ||
                        now - run->started_ms > PATIENCE * run->limits->idle_ms;
}

static bool is_within_limits(const struct child *run)
{
    const struct outcome *outcome = run->outcome;
    return outcome->cpu_ms <= run->limits->cpu_ms + time_margin(run->limits) &&
           outcome->memory_kib <= run->limits->memory_kib && !outcome->too_idle &&
           !outcome->too_much_output;
}

/* Until the program ends or passes a limit. False if the judge has gone. */
static bool watch(struct child *run)
{
    while (!run->proctree.head_ended && is_within_limits(run)) {
        if (poll(run->watches, WATCHES, TICK_MS) < 0)
            continue;
        if (run->watches[WATCH_JUDGE].revents)
            return false;
        for (size_t which = WATCH_OUTPUT; which <= WATCH_ERRORS; which++)
            if (run->watches[which].revents)
                drain(run, which);
        struct signalfd_siginfo event;
        if (run->watches[WATCH_CHILDREN].revents &&
            read(run->watches[WATCH_CHILDREN].fd, &event, sizeof event) > 0)
            proctree_reap(&run->proctree);
        if (!run->proctree.head_ended)
            measure(run);
    }
    return true;
}

/* Takes what is left in the pipes, and closes them. */
static void drain_all(struct child *run)
{
    for (size_t which = WATCH_OUTPUT; which <= WATCH_ERRORS; which++) {
        /* The pipe may have been handed to a process that is not ours to end. */
        if (run->watches[which].fd >= 0)
            fcntl(run->watches[which].fd, F_SETFL, O_NONBLOCK);
        while (run->watches[which].fd >= 0)
            drain(run, which);
    }
}

/* Processor time itself runs faster when programs crowd each other out of the caches. */
static bool is_doubtful(const struct child *run, uint64_t elapsed_ms)
{
    const struct outcome *outcome = run->outcome;
    const bool held_up = outcome->cpu_ms + run->idle_ms < elapsed_ms * 3 / 4;
    if (outcome->too_idle || outcome->cpu_ms > run->limits->cpu_ms)
        return held_up;
    if (run->maybe_idle_ms > run->limits->idle_ms)
        return true;
    /* If we had no cause to kill it, the kernel may have run out of memory. */
    return is_within_limits(run) && WIFSIGNALED(outcome->status) &&
           WTERMSIG(outcome->status) == SIGKILL;
}

bool run_once(const struct runner *runner, const struct limits *limits, int input, int output,
              struct outcome *outcome)
{
    *outcome = (struct outcome){0};
    struct child run = {
        .limits = limits, .outcome = outcome, .proctree.alone = runner->confined, .output = output};
    start(runner, &run, input);
    const bool wanted = watch(&run);
    proctree_end(&run.proctree);
    drain_all(&run);
    errors_copy(&run.errors, outcome->errors);
    outcome->exec_error = *runner->exec_error;
    outcome->status = run.proctree.head_status;
    outcome->cpu_ms = MAX(outcome->cpu_ms, run.proctree.reaped_cpu_us / 1000);
    outcome->memory_kib = MAX(outcome->memory_kib, run.proctree.reaped_peak_kib);
    outcome->doubtful = is_doubtful(&run, clock_ms() - run.started_ms);
    return wanted;
}
