#include "judge/view.h"

#include "base/message.h"
#include "base/path.h"

#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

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
        char *real = access(path, X_OK) == 0 && !path_is_folder(path) ? realpath(path, NULL) : NULL;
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

char *view_find_command(const struct view *view, const char *name)
{
    /* This passes over a version manager's shim in a home folder, even without a sandbox. */
    char *path = search_path(name, &view->shown);
    return path || view->bwrap ? path : search_path(name, NULL);
}

void view_show(struct view *view, const char *pattern)
{
    glob_t matches;
    if (glob(pattern, 0, NULL, &matches) != 0)
        return;
    for (size_t i = 0; i < matches.gl_pathc; i++) {
        /* Under its real name too, since that is the name that things are hidden by. */
        char *real = realpath(matches.gl_pathv[i], NULL);
        if (real && !is_within_any(real, &view->shown))
            strings_add(&view->shown, real);
        if (real && !is_within_any(matches.gl_pathv[i], &view->shown))
            strings_add(&view->shown, matches.gl_pathv[i]);
        free(real);
    }
    globfree(&matches);
}

bool view_shows_part_of(const struct view *view, const char *folder)
{
    for (size_t i = 0; i < view->shown.count; i++)
        if (path_is_within(view->shown.items[i], folder))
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

void view_hide(struct view *view, const char *path)
{
    char *real = view->bwrap ? realpath(path, NULL) : NULL;
    if (real && geteuid() == 0)
        cut_at_private_folder(real);
    if (real && is_within_any(real, &view->shown) && !is_within_any(real, &view->hidden))
        strings_add(&view->hidden, real);
    free(real);
}

bool view_open(struct view *view, bool confined)
{
    static const char *const system[] = {
        "/usr", "/bin", "/sbin", "/lib*", "/etc/alternatives", "/etc/ld.so.cache"};
    *view = (struct view){
        .bwrap = confined ? search_path("bwrap", NULL) : NULL,
        .runner = path_of_shipped("ninegrid-runner", RUNNER_DIR "/ninegrid-runner",
                                  "../libexec/ninegrid/ninegrid-runner"),
    };
    for (size_t i = 0; i < COUNT_OF(system); i++)
        view_show(view, system[i]);
    if (confined && !view->bwrap)
        say("the sandbox needs bwrap, which is not on PATH; install the package bubblewrap, or "
            "give --no-sandbox for programs that you trust");
    else if (access(view->runner, X_OK) != 0)
        say_about(view->runner, "a part of ninegrid is missing: %m");
    else
        return true;
    return false;
}

void view_add_options(const struct view *view, struct strings *argv)
{
    for (size_t i = 0; i < view->shown.count; i++) {
        const char *path = view->shown.items[i];
        char *real = realpath(path, NULL);
        if (real)
            strings_add_all(argv, strcmp(real, path) == 0 ? "--ro-bind" : "--symlink", real, path,
                            NULL);
        free(real);
    }
    for (size_t i = 0; i < view->hidden.count; i++) {
        const char *path = view->hidden.items[i];
        if (path_is_folder(path))
            strings_add_all(argv, "--tmpfs", path, "--remount-ro", path, NULL);
        else
            strings_add_all(argv, "--ro-bind", "/dev/null", path, NULL);
    }
}

void view_free(struct view *view)
{
    free(view->bwrap);
    free(view->runner);
    strings_free(&view->shown);
    strings_free(&view->hidden);
}
