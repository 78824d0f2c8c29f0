#include "sandbox/host.h"

#include "files/tree.h"
#include "sandbox/sandbox.h"

#include <link.h>
#include <sys/resource.h>

/*
 * Errors from bwrap, the runner or the system, and the smallest fix for each. The first match is
 * used.
 */
static const struct known_error {
    const char *sign;
    const char *advice;
} known_errors[] = {
#define APPARMOR "AppArmor restricts user namespaces; enable its profile bwrap-userns-restrict"
    {"RTM_NEWADDR", APPARMOR},
    {"uid map: Permission denied", APPARMOR},
    {"ENOSPC", "no more namespaces may be made; raise the sysctl user.max_user_namespaces"},
    {"namespace failed: Resource", "you may start no more processes; raise ulimit -u"},
    {"namespace",
     "user namespaces are forbidden here; judge outside any container, or else set the sysctl "
     "kernel.unprivileged_userns_clone to 1"},
    {"mount proc", "a container masks parts of /proc; judge outside it, or start Docker with "
                   "--security-opt systempaths=unconfined"},
    {"Unknown option", "this bubblewrap is too old; install 0.5 or later"},
    {"bound the scratch", "install bubblewrap 0.7 or later, and not setuid"},
    {"user nobody", "judge as an ordinary user"},
    {"execute bwrap", "root's sandboxes run as the user nobody, who must be able to run it"},
    {"source path", "each path under 'reads' must be open to you, or to nobody if you are root"},
    {"libseccomp", "that library must be installed under /usr or /lib"},
};

static void add_advice(struct diag *diag)
{
    const struct diag cause = *diag;
    const char *advice = "see DIAGNOSTICS in ninegrid-judge(1)";
    for (size_t i = COUNT_OF(known_errors); i-- > 0;)
        if (strstr(cause.text, known_errors[i].sign))
            advice = known_errors[i].advice;
    diag_set(diag, NOWHERE, "%s; %s", cause.text, advice);
}

static bool starts(const struct mounts *mounts, struct diag *diag)
{
    struct strings never_run = {0};
    strings_add(&never_run, "true");
    const struct launch launch = {
        .mounts = mounts, .package = &(struct package){0}, .command = &never_run};
    struct sandbox sandbox = {0};
    const bool ok = sandbox_start(&sandbox, &launch, diag);
    sandbox_stop(&sandbox);
    strings_free(&never_run);
    return ok;
}

bool host_try_sandbox(struct mounts *mounts, struct diag *diag)
{
    if (!mounts->bwrap || starts(mounts, diag))
        return true;
    /* Before 0.7 bwrap has no --size, and it refuses the option if it is setuid. */
    struct diag refusal = *diag;
    mounts->runner_mounts_scratch = true;
    if (starts(mounts, diag))
        return true;
    if (!strstr(refusal.text, "--size"))
        *diag = refusal;
    add_advice(diag);
    return false;
}

void host_lift_limits(struct buf *left)
{
    static const struct {
        unsigned resource;
        char option;
        rlim_t unit;
        rlim_t needed;
    } limits[] = {
        {RLIMIT_STACK, 's', 1024, RLIM_INFINITY},
        {RLIMIT_AS, 'v', 1024, RLIM_INFINITY},
        {RLIMIT_DATA, 'd', 1024, RLIM_INFINITY},
        {RLIMIT_CPU, 't', 1, RLIM_INFINITY},
        {RLIMIT_FSIZE, 'f', 1024, (rlim_t)SCRATCH_MAX_MIB * MIB},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        struct rlimit now;
        if (getrlimit(limits[i].resource, &now) != 0 || now.rlim_max >= limits[i].needed ||
            setrlimit(limits[i].resource, &(struct rlimit){now.rlim_cur, RLIM_INFINITY}) == 0)
            continue;
        buf_printf(left, "%s -%c ", left->len ? "" : "ulimit", limits[i].option);
        buf_add_number(left, now.rlim_max / limits[i].unit);
    }
}

/* The linker gives this name to the header of our own executable. */
extern const ElfW(Ehdr) __ehdr_start; /* NOLINT(bugprone-reserved-identifier,cert-dcl*) */

const char *host_foreign_executable(struct span bytes)
{
    ElfW(Ehdr) header;
    if (bytes.len < sizeof header || memcmp(bytes.data, ELFMAG, SELFMAG) != 0)
        return NULL;
    memcpy(&header, bytes.data, sizeof header);
    if (header.e_ident[EI_CLASS] == ELFCLASS32 && __ehdr_start.e_ident[EI_CLASS] != ELFCLASS32)
        return "a 32-bit executable";
    return header.e_machine == __ehdr_start.e_machine ? NULL
                                                      : "an executable for another processor";
}
