/* Finding what a class has handed in. */
#include "judge/class/programs.h"

#include "base/message.h"
#include "batch/naming.h"
#include "files/path.h"
#include "files/walker.h"
#include "judge/class/authors.h"
#include "judge/marking/gradebook.h"

#include <stdlib.h>
#include <sys/stat.h>

/* Archives lose the permission to execute, and some disks give it to every file. */
const struct language *languages_recognise(const struct languages *languages, const char *path)
{
    const struct language *language = languages_for_name(languages, path);
    struct buf start = {0};
    struct stat status;
    if (!language && file_peek(path, 4, &start) &&
        (!*path_extension(path) || span_starts_with(buf_span(&start), "#") ||
         (stat(path, &status) == 0 && status.st_mode & S_IXUSR)))
        language = languages_for_executable(languages, buf_span(&start));
    buf_free(&start);
    return language;
}

struct finder {
    struct programs *programs;
    const struct search *search;
    size_t root_length; /* of the part of each path that the user gave */
};

static bool report_has_header(const char *path, const char *header)
{
    struct buf head = {0};
    const bool found =
        file_peek(path, SIGNATURE_REACH, &head) && has_signature(buf_span(&head), header);
    buf_free(&head);
    return found;
}

static struct program *add(const struct finder *finder, char *author, const char *path)
{
    struct programs *programs = finder->programs;
    programs->items = array_grow(programs->items, programs->count, sizeof *programs->items);
    struct program *program = &programs->items[programs->count++];
    *program = (struct program){.path = xstrdup(path)};
    program->author = author;
    return program;
}

/* With an EXCUSE, the file is not even looked at. */
static void add_file(const struct finder *finder, const char *path, const char *excuse)
{
    const char *below = path + finder->root_length;
    const struct language *language =
        excuse ? NULL : languages_recognise(finder->search->languages, path);
    /* The class's README and earlier reports, from any shard, are nobody's work. */
    if (!language && (name_is_readme(span_of(below)) || report_has_header(path, REPORT_HEADER) ||
                      report_has_header(path, GRADEBOOK_HEADER)))
        return;
    char *author = author_below(below, false);
    struct program *program = add(finder, author ? author : author_above(path), path);
    program->language = language;
    program->named = solver_in_path(below);
    if (!language)
        program->excuse = excuse ? excuse : "it is neither an executable nor in a known language";
}

/* Why NAME, at PATH in an author's folder, is not the author's own work; or NULL. */
static const char *disown(const char *path, struct span name, const char *home)
{
    static const char *const scaffolding[] = {
        "CMakeFiles", "__pycache__", "node_modules",     "__init__.py",
        "gradlew",    "mvnw",        "module-info.java", "package-info.java",
    };
    char *marker = path_join(path, "pyvenv.cfg");
    char *real = realpath(path, NULL);
    bool generated = path_exists(marker) || span_starts_with(name, "tempCodeRunnerFile.");
    for (size_t i = 0; i < COUNT_OF(scaffolding); i++)
        generated |= span_equal_nocase(name, scaffolding[i]);
    /* It would be read with our rights, and could lead to anyone's work. */
    const bool leads_out = real && !path_is_within(real, home);
    free(real);
    free(marker);
    return leads_out   ? "it is a link that leads out of the author's folder"
           : generated ? "a development tool made it"
                       : NULL;
}

static bool add_folder(const struct finder *finder, struct level *outer, const char *path,
                       const char *home);

static bool add_entry(const struct finder *finder, struct level *level, const struct step *step,
                      const char *home)
{
    const char *path = step->file.path;
    const char *excuse = home ? disown(path, step->name, home) : NULL;
    /* Only the teacher's links: an author's could take a system file away from everyone. */
    if (!home)
        mounts_hide(finder->search->mounts, path);
    if (!excuse && entry_is_folder(step->entry))
        return add_folder(finder, level, path, home);
    add_file(finder, path, excuse);
    return true;
}

/* HOME is the real path of the author's folder that it is in, if any. */
static bool add_folder(const struct finder *finder, struct level *outer, const char *path,
                       const char *home)
{
    struct level level;
    struct diag diag;
    const bool entered = walker_enter(&level, outer, &disk, path, &diag) == FOLDER_ENTERED;
    bool ok = entered || !level.listing.path;
    if (!ok)
        say_diag(path, "", &diag);
    char *author =
        entered && outer && !home ? author_below(path + finder->root_length, true) : NULL;
    if (author) {
        add(finder, author, path);
        home = level.real_path;
    }
    for (struct step step; ok && entered && walker_next(&level, &step);) {
        if (!step.clutter)
            ok = add_entry(finder, &level, &step, home);
        else if (finder->search->verbose)
            say_about(path, "skipped %s: %s", step.name.data, step.clutter);
    }
    walker_leave(&level);
    return ok;
}

static bool add_argument(struct finder *finder, const char *path)
{
    if (!path_exists(path)) {
        say_about(path, "%m");
        return false;
    }
    mounts_hide(finder->search->mounts, path);
    if (!path_is_folder(path)) {
        finder->root_length = (size_t)(path_name(path) - path);
        add_file(finder, path, NULL);
        return true;
    }
    finder->root_length = strlen(path) + !span_ends_with(span_of(path), "/");
    return add_folder(finder, NULL, path, NULL);
}

bool programs_find(struct programs *programs, const struct search *search)
{
    struct finder finder = {.programs = programs, .search = search};
    *programs = (struct programs){0};
    for (size_t i = 0; i < search->paths->count; i++)
        if (!add_argument(&finder, search->paths->items[i]))
            return false;
    if (programs->count == 0)
        say("found no programs in %s", search->paths->items[0]);
    return programs->count > 0;
}
