#include "judge/sandbox/sandbox.h"

#include "files/file.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Of output that passed its limit, only the start is of use to anyone. */
enum { FLOOD_KEPT = 64 * 1024 };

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
                     struct run *run, struct diag *diag)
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
                 struct run *run, struct diag *diag)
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
