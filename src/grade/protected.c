#include "grade/protected.h"

#include "archive/read.h"
#include "cases/pair.h"
#include "files/path.h"
#include "grade/case.h"
#include "tables/catalog.h"

#include <stdlib.h>

/* A source in any other language is not lost either: it is backed up like any unknown file. */
static const char *const source_extensions[] = {
    ".c",  ".h",  ".cpp", ".cc", ".cxx", ".c++", ".hpp", ".py", ".java", ".sh",
    ".js", ".ts", ".go",  ".rs", ".rb",  ".pl",  ".cs",  ".kt", ".pas",
};

static const char *named_like(const char *path)
{
    const struct span name = span_of(path_name(path));
    for (size_t i = 0; i < COUNT_OF(source_extensions); i++)
        if (span_ends_with_nocase(name, source_extensions[i]))
            return "a program";
    if (strcmp(name.data, LOCK_FILE) == 0)
        return "a folder's lock";
    if (catalog_is_yaml(path))
        return "a YAML file";
    if (archive_has_name(name))
        return "an archive";
    if (name_is_like_an_answer(name))
        return "an answer file";
    return name_is_like_a_case(name) ? "a case" : NULL;
}

static const char *paired_as(const char *path)
{
    char *above = path_folder(path);
    struct listing listing;
    struct parent_dir parent = {0};
    struct paired_dir folder = {&disk, .parent = &parent};
    struct diag ignored;
    const struct entry *entry =
        tree_list(&disk, above, &listing, &ignored) && folder_open(&folder, &listing, &ignored)
            ? listing_find(&listing, span_of(path_name(path)))
            : NULL;
    const struct pair pair = entry ? *pair_in(&folder.dirs[OWN_DIR], entry) : (struct pair){0};
    folder_close(&folder);
    listing_free(&parent.listing);
    listing_free(&listing);
    free(above);
    if (pair.doubtful)
        return NULL;
    if (pair.answer)
        return "a case";
    return pair.is_answer ? "an answer file" : NULL;
}

/* A malformed case does not count, because a gradebook of numbers can look like one. */
static bool holds_a_case(const char *path, struct dir_settings settings)
{
    struct buf bytes = {0};
    struct diag ignored;
    settings.solver = NULL;
    const bool is_a_case = file_read(disk_file(path), CASE_MAX_MIB, &bytes, &ignored) &&
                           case_is_readable(buf_span(&bytes), &settings);
    buf_free(&bytes);
    return is_a_case;
}

static const char *protected_as(const char *path, const void *context)
{
    const struct dir_settings *settings = context;
    const char *what = named_like(path);
    if (!what)
        what = paired_as(path);
    if (!what && holds_a_case(path, *settings))
        what = "a case";
    return what;
}

bool protected_check_tables(const struct outputs *outputs, const struct dir_settings *settings,
                            struct diag *diag)
{
    for (size_t i = 0; solvers[i]; i++)
        if (!outputs_refuse_overwrite(outputs, disk_file(settings->rules[i].table->path),
                                      "a table that is in use", diag))
            return false;
    return true;
}

bool protected_check(const struct outputs *outputs, const struct dir_settings *settings,
                     struct diag *diag)
{
    return outputs_check(outputs, protected_as, settings, diag);
}
