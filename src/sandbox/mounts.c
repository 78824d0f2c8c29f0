#include "sandbox/mounts.h"

#include "files/path.h"
#include "files/tree.h"
#include "sandbox/sandbox.h"

#include <errno.h>
#include <glob.h>
#include <link.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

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

/*
 * NULL if nothing is at PATH. Running out of memory must not look the same, or a secret would stay
 * visible.
 */
static char *real_path(const char *path)
{
    char *real = realpath(path, NULL);
    if (!real && errno == ENOMEM)
        out_of_memory();
    return real;
}

static bool is_within_any(const char *path, const struct strings *folders)
{
    for (size_t i = 0; i < folders->count; i++)
        if (path_is_within(path, folders->items[i]))
            return true;
    return false;
}

/* The first executable called NAME on the user's PATH; with SHOWN, the first that lies there. */
static char *search_path(const char *name, const struct strings *shown)
{
    const char *folders = getenv("PATH");
    struct span rest = span_of(name[0] == '/' ? "/" : folders ? folders : SYSTEM_PATH);
    for (struct span folder; span_split(&rest, ':', &folder);) {
        char *path = name[0] == '/' ? xstrdup(name)
                                    : xasprintf("%.*s/%s", (int)folder.len, folder.data, name);
        char *real = access(path, X_OK) == 0 && !path_is_folder(path) ? real_path(path) : NULL;
        if (real && (!shown || is_within_any(real, shown))) {
            /* Some commands act on the name that they are called by. */
            const bool as_named = path[0] == '/' && (!shown || is_within_any(path, shown));
            free(as_named ? real : path);
            return as_named ? path : real;
        }
        free(real);
        free(path);
    }
    return NULL;
}

char *mounts_find_command(const struct mounts *mounts, const char *name)
{
    /* This skips a version manager's shim in a home folder, even without a sandbox. */
    char *path = search_path(name, &mounts->shown);
    return path || mounts->bwrap ? path : search_path(name, NULL);
}

void mounts_show(struct mounts *mounts, const char *pattern)
{
    glob_t matches;
    if (glob(pattern, 0, NULL, &matches) != 0)
        return;
    for (size_t i = 0; i < matches.gl_pathc; i++) {
        /* Under its real name too, since that is the name that things are hidden by. */
        char *real = real_path(matches.gl_pathv[i]);
        if (real && !is_within_any(real, &mounts->shown))
            strings_add(&mounts->shown, real);
        if (real && !is_within_any(matches.gl_pathv[i], &mounts->shown))
            strings_add(&mounts->shown, matches.gl_pathv[i]);
        free(real);
    }
    globfree(&matches);
}

bool mounts_shows_part_of(const struct mounts *mounts, const char *folder)
{
    for (size_t i = 0; i < mounts->shown.count; i++)
        if (path_is_within(mounts->shown.items[i], folder))
            return true;
    return false;
}

/* Root's programs run as nobody, who cannot cover a thing that is inside a private folder. */
static void cut_at_private_folder(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        struct stat status;
        *slash = '\0';
        if (stat(path, &status) == 0 && !(status.st_mode & S_IXOTH))
            return;
        *slash = '/';
    }
}

void mounts_hide(struct mounts *mounts, const char *path)
{
    char *real = mounts->bwrap ? real_path(path) : NULL;
    if (real && geteuid() == 0)
        cut_at_private_folder(real);
    if (real && is_within_any(real, &mounts->shown) && !is_within_any(real, &mounts->hidden))
        strings_add(&mounts->hidden, real);
    free(real);
}

bool mounts_open(struct mounts *mounts, bool confined, struct diag *diag)
{
    static const char *const system[] = {
        "/usr", "/bin", "/sbin", "/lib*", "/etc/alternatives", "/etc/ld.so.cache"};
    *mounts = (struct mounts){
        .bwrap = confined ? search_path("bwrap", NULL) : NULL,
        .runner = path_of_shipped("ninegrid-runner", RUNNER_DIR "/ninegrid-runner",
                                  "../libexec/ninegrid/ninegrid-runner"),
    };
    for (size_t i = 0; i < COUNT_OF(system); i++)
        mounts_show(mounts, system[i]);
    if (confined && !mounts->bwrap)
        return diag_fail(diag, NOWHERE,
                         "the sandbox needs bwrap, which is not on PATH; install the package "
                         "bubblewrap, or give --no-sandbox for programs that you trust");
    return access(mounts->runner, X_OK) == 0 ||
           diag_fail_in(diag, mounts->runner, "a part of ninegrid is missing: %m");
}

void mounts_add_options(const struct mounts *mounts, struct strings *argv)
{
    for (size_t i = 0; i < mounts->shown.count; i++) {
        const char *path = mounts->shown.items[i];
        char *real = real_path(path);
        if (real)
            strings_add_all(argv, strcmp(real, path) == 0 ? "--ro-bind" : "--symlink", real, path,
                            NULL);
        free(real);
    }
    for (size_t i = 0; i < mounts->hidden.count; i++) {
        const char *path = mounts->hidden.items[i];
        if (path_is_folder(path))
            strings_add_all(argv, "--tmpfs", path, "--remount-ro", path, NULL);
        else
            strings_add_all(argv, "--ro-bind", "/dev/null", path, NULL);
    }
}

void mounts_free(struct mounts *mounts)
{
    free(mounts->bwrap);
    free(mounts->runner);
    strings_free(&mounts->shown);
    strings_free(&mounts->hidden);
}
