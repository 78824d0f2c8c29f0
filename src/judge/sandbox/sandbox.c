#include "judge/sandbox/sandbox.h"

#include "files/file.h"

#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static void end_runner(void *subject)
{
    const struct sandbox *sandbox = subject;
    shutdown(sandbox->socket, SHUT_RDWR);
    if (sandbox->process > 0)
        waitpid(sandbox->process, NULL, 0);
    if (sandbox->folder)
        launch_remove_folder(sandbox->folder);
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

static bool start(struct sandbox *sandbox, struct launch *launch, struct diag *diag)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return diag_fail_errno(diag);
    *sandbox = (struct sandbox){
        .running = true, .socket = ends[0], .log = memory_file(span_of("")), .scratch = -1};
    launch->socket = ends[1];
    launch->log = sandbox->log;
    if (sandbox->log < 0)
        diag_set(diag, NOWHERE, "%m");
    cleanup_lock();
    sandbox->process = sandbox->log < 0 ? -1 : launch_runner(launch, &sandbox->folder, diag);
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

bool sandbox_start(struct sandbox *sandbox, const struct mounts *mounts,
                   const struct package *package, const struct strings *command, struct diag *diag)
{
    struct launch launch = {.mounts = mounts, .package = package, .command = command};
    struct diag cause;
    return start(sandbox, &launch, &cause) ||
           diag_fail(diag, NOWHERE, "cannot start the %s: %s%s",
                     mounts->bwrap ? "sandbox" : "runner", cause.text,
                     mounts->bwrap ? "; see DIAGNOSTICS in ninegrid(1)" : "");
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

bool sandbox_run(struct sandbox *sandbox, const struct limits *limits, struct span input,
                 struct outcome *outcome, struct buf *output, struct diag *diag)
{
    const int files[] = {memory_file(input), memory_file(span_of(""))};
    struct diag cause;
    const bool ok = ask_runner(sandbox, limits, files, outcome)
                        ? file_read_fd(files[1], OUTPUT_MAX_MIB, output, &cause)
                        : fail(sandbox, &cause);
    close_if_open(files[0]);
    close_if_open(files[1]);
    return ok || diag_fail(diag, NOWHERE, "the runner failed: %s", cause.text);
}
