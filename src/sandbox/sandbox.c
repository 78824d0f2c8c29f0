#include "sandbox/sandbox.h"

#include "files/output.h"
#include "files/path.h"
#include "files/remove.h"
#include "files/tree.h"
#include "sandbox/protocol.h"

#include <assert.h>
#include <fcntl.h>
#include <grp.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

struct runner_files {
    int socket; /* becomes the runner's standard input */
    int log;    /* and its standard output and error */
};

/*
 * A sandbox has nothing on the disk. Its files reach bwrap as open descriptors and its scratch
 * folder is in memory, so nothing is left even if the judge is killed outright.
 */

enum { NOBODY = 65534 };

/* All that the child needs, made ready first: between fork and exec it may not allocate. */
struct plan {
    struct strings argv;
    struct strings environment;
    char *working_folder;
    int *files; /* to stay open for bwrap */
    size_t file_count;
};

/* Has bwrap copy FD, which the plan now owns, to the executable file FOLDER/NAME. */
static bool add_file(struct plan *plan, int fd, const char *folder, const char *name)
{
    if (fd < 0)
        return false;
    plan->files = array_grow(plan->files, plan->file_count, sizeof *plan->files);
    plan->files[plan->file_count++] = fd;
    strings_add_all(&plan->argv, "--perms", "0555", "--file", NULL);
    strings_take(&plan->argv, xasprintf("%d", fd));
    strings_take(&plan->argv, path_join(folder, name));
    return true;
}

static void add_devices(struct strings *argv)
{
    static const char *const devices[] = {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"};
    static const char *const links[][2] = {
        {"/proc/self/fd", "/dev/fd"}, {"fd/0", "/dev/stdin"},     {"fd/1", "/dev/stdout"},
        {"fd/2", "/dev/stderr"},      {SCRATCH_PATH, "/dev/shm"},
    };
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        strings_add_all(argv, "--dev-bind", devices[i], devices[i], NULL);
    for (size_t i = 0; i < COUNT_OF(links); i++)
        strings_add_all(argv, "--symlink", links[i][0], links[i][1], NULL);
}

static void add_scratch(const struct mounts *mounts, struct strings *argv)
{
    if (mounts->runner_mounts_scratch) {
        strings_add_all(argv, "--dir", SCRATCH_PATH, NULL);
    } else {
        strings_add(argv, "--size");
        strings_take(argv, xasprintf("%d", SCRATCH_MAX_MIB * MIB));
        strings_add_all(argv, "--tmpfs", SCRATCH_PATH, NULL);
    }
    /* A folder that is shown must not turn up inside the scratch folder. */
    if (!mounts_shows_part_of(mounts, "/tmp"))
        strings_add_all(argv, "--symlink", "." SCRATCH_PATH, "/tmp", NULL);
}

static bool add_files(const struct launch *launch, struct plan *plan)
{
    if (launch->shared.name) {
        strings_add_all(&plan->argv, "--symlink", SHARED_PATH, NULL);
        strings_take(&plan->argv, path_join("/program", launch->shared.name));
    }
    bool ok = add_file(plan, open(launch->mounts->runner, O_RDONLY | O_CLOEXEC), "/", "runner");
    for (size_t i = 0; ok && i < launch->package->count; i++) {
        const struct packed_file *file = &launch->package->files[i];
        ok = add_file(plan, memory_file(buf_span(&file->bytes)), "/program", file->name);
    }
    return ok;
}

static bool plan_confined(const struct launch *launch, struct plan *plan, struct diag *diag)
{
    const struct mounts *mounts = launch->mounts;
    struct strings *argv = &plan->argv;
    strings_add_all(argv, mounts->bwrap, "--unshare-all", "--unshare-user", "--as-pid-1",
                    "--die-with-parent", "--new-session", "--hostname", "ninegrid", "--proc",
                    "/proc", NULL);
    add_scratch(mounts, argv);
    add_devices(argv);
    mounts_add_options(mounts, argv);
    if (!add_files(launch, plan))
        return diag_fail_errno(diag);
    strings_add_all(argv, "--remount-ro", "/", "--chdir", SCRATCH_PATH, "/runner",
                    mounts->runner_mounts_scratch ? RUNNER_MOUNTING : RUNNER_CONFINED, NULL);
    plan->working_folder = xstrdup("/");
    return true;
}

static bool unpack(const struct launch *launch, const char *folder, struct diag *diag)
{
    if (!package_unpack(launch->package, folder, diag))
        return false;
    char *link = launch->shared.name ? path_join(folder, launch->shared.name) : NULL;
    const bool ok = !link || symlink(SHARED_PATH, link) == 0 || diag_fail_errno(diag);
    free(link);
    return ok;
}

static bool plan_unconfined(const struct launch *launch, struct plan *plan, char **folder,
                            struct diag *diag)
{
    const char *temporary = getenv("TMPDIR");
    temporary = temporary && temporary[0] == '/' ? temporary : "/tmp";
    char *name = path_join(temporary, "ninegrid-XXXXXX");
    *folder = mkdtemp(name);
    if (!*folder) {
        diag_set(diag, NOWHERE, "cannot make a folder in %s: %m", temporary);
        free(name);
        return false;
    }
    strings_add_all(&plan->argv, launch->mounts->runner, RUNNER_UNCONFINED, NULL);
    plan->working_folder = path_join(*folder, path_name(SCRATCH_PATH));
    char *program = path_join(*folder, "program");
    const bool ok = folder_create(plan->working_folder, diag) && unpack(launch, program, diag);
    free(program);
    return ok;
}

static _Noreturn void fail_in_child(const char *message)
{
    const ssize_t written = write(STDERR_FILENO, message, strlen(message));
    _exit(written < 0 ? 126 : 127);
}

static _Noreturn void become_runner(const struct launch *launch, struct runner_files files,
                                    const struct plan *plan)
{
    /* Ctrl-C goes to the judge alone, which then ends its runners in good order. */
    setsid();
    dup2(files.socket, STDIN_FILENO);
    dup2(files.log, STDOUT_FILENO);
    dup2(files.log, STDERR_FILENO);
    for (size_t i = 0; i < plan->file_count; i++)
        fcntl(plan->files[i], F_SETFD, 0);
    if (launch->shared.name)
        fcntl(launch->shared.fd, F_SETFD, 0);
    umask(022);
    if (chdir(plan->working_folder) != 0)
        fail_in_child("cannot enter the scratch folder");
    /* No limit on processes applies to root, even in a namespace. */
    if (launch->mounts->bwrap && geteuid() == 0 &&
        (setgroups(0, NULL) != 0 || setgid(NOBODY) != 0 || setuid(NOBODY) != 0))
        fail_in_child("cannot change from root to the user nobody");
    execve(plan->argv.items[0], plan->argv.items, plan->environment.items);
    fail_in_child(launch->mounts->bwrap ? "cannot execute bwrap"
                                        : "cannot execute ninegrid-runner");
}

static void plan_command(const struct launch *launch, struct plan *plan)
{
    const char *scratch = launch->mounts->bwrap ? SCRATCH_PATH : plan->working_folder;
    /* Of two with one name, the first counts. */
    for (size_t i = 0; launch->environment && i < launch->environment->count; i++)
        strings_add(&plan->environment, launch->environment->items[i]);
    strings_add_all(&plan->environment, "PATH=" SYSTEM_PATH, "LANG=C.UTF-8", NULL);
    strings_take(&plan->environment, xasprintf("HOME=%s", scratch));
    strings_take(&plan->environment, xasprintf("TMPDIR=%s", scratch));
    strings_take(&plan->argv, xasprintf("%d", launch->shared.name ? launch->shared.fd : -1));
    for (size_t i = 0; i < launch->command->count; i++)
        strings_add(&plan->argv, launch->command->items[i]);
}

static pid_t spawn(const struct launch *launch, struct runner_files files, struct plan *plan,
                   struct diag *diag)
{
    plan_command(launch, plan);
    const pid_t process = fork();
    if (process == 0)
        become_runner(launch, files, plan);
    if (process < 0)
        diag_set(diag, NOWHERE, "%m");
    return process;
}

/* Returns the process, or -1. Either way, FOLDER is NULL or a new folder to remove after it. */
static pid_t launch_runner(const struct launch *launch, struct runner_files files, char **folder,
                           struct diag *diag)
{
    struct plan plan = {0};
    *folder = NULL;
    const bool planned = launch->mounts->bwrap ? plan_confined(launch, &plan, diag)
                                               : plan_unconfined(launch, &plan, folder, diag);
    const pid_t process = planned ? spawn(launch, files, &plan, diag) : -1;
    for (size_t i = 0; i < plan.file_count; i++)
        close(plan.files[i]);
    free(plan.files);
    free(plan.working_folder);
    strings_free(&plan.environment);
    strings_free(&plan.argv);
    return process;
}

/* Of output that passed its limit, only the start is of use to anyone. */
enum { FLOOD_KEPT = 64 * 1024 };

static void end_runner(void *subject)
{
    const struct sandbox *sandbox = subject;
    shutdown(sandbox->socket, SHUT_RDWR);
    if (sandbox->process > 0)
        waitpid(sandbox->process, NULL, 0);
    if (sandbox->folder)
        folder_remove(sandbox->folder);
}

static void close_if_open(int fd)
{
    if (fd >= 0)
        close(fd);
}

void sandbox_stop(struct sandbox *sandbox)
{
    if (!sandbox->running)
        return;
    /* Wait first, so that the other workers are not kept from the cleanup lock meanwhile. */
    siginfo_t ended;
    shutdown(sandbox->socket, SHUT_RDWR);
    if (sandbox->process > 0)
        waitid(P_PID, (id_t)sandbox->process, &ended, WEXITED | WNOWAIT);
    cleanup_run(&sandbox->hook);
    close(sandbox->socket);
    close_if_open(sandbox->log);
    close_if_open(sandbox->scratch);
    free(sandbox->folder);
    *sandbox = (struct sandbox){0};
}

/* Stops a sandbox that went wrong. The reason is in its log, or else in errno. */
static bool fail(struct sandbox *sandbox, struct diag *diag)
{
    char log[sizeof diag->text] = "";
    diag_set(diag, NOWHERE, "%m");
    if (pread(sandbox->log, log, sizeof log - 1, 0) > 0)
        diag_set(diag, NOWHERE, "%.*s", (int)strcspn(log, "\n"), log);
    sandbox_stop(sandbox);
    return false;
}

static bool start(struct sandbox *sandbox, const struct launch *launch, struct diag *diag)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return diag_fail_errno(diag);
    *sandbox = (struct sandbox){.running = true,
                                .launch = *launch,
                                .socket = ends[0],
                                .log = memory_file(span_of("")),
                                .scratch = -1};
    const struct runner_files files = {.socket = ends[1], .log = sandbox->log};
    if (sandbox->log < 0)
        diag_set(diag, NOWHERE, "%m");
    cleanup_lock();
    sandbox->process = sandbox->log < 0 ? -1 : launch_runner(launch, files, &sandbox->folder, diag);
    cleanup_add(&sandbox->hook, end_runner, sandbox);
    cleanup_unlock();
    close(ends[1]);
    if (sandbox->process < 0) {
        sandbox_stop(sandbox);
        return false;
    }
    struct outcome ready;
    return message_receive(sandbox->socket, &ready, sizeof ready, &sandbox->scratch, 1) ||
           fail(sandbox, diag);
}

bool sandbox_start(struct sandbox *sandbox, const struct launch *launch, struct diag *diag)
{
    assert(!sandbox->running);
    if (start(sandbox, launch, diag))
        return true;
    diag_prefix(diag, "cannot start the %s: ", launch->mounts->bwrap ? "sandbox" : "runner");
    return false;
}

/* Sets errno on failure. */
static bool ask_runner(const struct sandbox *sandbox, const struct limits *limits,
                       const int files[2], struct outcome *outcome)
{
    return files[0] >= 0 && files[1] >= 0 &&
           message_send(sandbox->socket, limits, sizeof *limits, files, 2) &&
           message_receive(sandbox->socket, outcome, sizeof *outcome, NULL, 0) &&
           lseek(files[1], 0, SEEK_SET) == 0;
}

static bool run_once(struct sandbox *sandbox, const struct limits *limits, struct span input,
                     struct execution *run, struct diag *diag)
{
    const int files[] = {memory_file(input), memory_file(span_of(""))};
    const bool ok = ask_runner(sandbox, limits, files, &run->outcome)
                        ? file_read_fd(files[1], OUTPUT_MAX_MIB, &run->output, diag)
                        : fail(sandbox, diag);
    close_if_open(files[0]);
    close_if_open(files[1]);
    if (!ok)
        diag_prefix(diag, "the runner failed: ");
    else if (run->outcome.too_much_output)
        buf_set_len(&run->output, MIN(run->output.len, FLOOD_KEPT));
    return ok;
}

bool sandbox_run(struct sandbox *sandbox, const struct limits *limits, struct span input,
                 struct execution *run, struct diag *diag)
{
    assert(sandbox->running);
    if (!run_once(sandbox, limits, input, run, diag))
        return false;
    if (!run->outcome.doubtful)
        return true;
    const struct launch launch = sandbox->launch;
    sandbox_stop(sandbox);
    return sandbox_start(sandbox, &launch, diag) && run_once(sandbox, limits, input, run, diag);
}
