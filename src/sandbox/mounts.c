#include "sandbox/mounts.h"

#include "files/path.h"
#include "files/tree.h"
#include "sandbox/protocol.h"

#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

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
    if (name[0] == '/')
        folders = "/";
    else if (!folders)
        folders = SYSTEM_PATH;
    struct span rest = span_of(folders);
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
