#include "cases/argument.h"

#include "cases/settings.h"
#include "files/path.h"
#include "files/tree.h"

#include <errno.h>
#include <stdlib.h>

static bool is_archive(const char *path)
{
    /* A file that is named like a case is graded as one, whatever it contains. */
    if (span_ends_with_nocase(span_of(path), ".in"))
        return false;
    struct buf head = {0};
    const bool read = file_peek(path, ARCHIVE_HEAD, &head);
    const bool archive = (read || errno == EACCES) && (archive_has_name(span_of(path)) ||
                                                       archive_has_signature(buf_span(&head)));
    buf_free(&head);
    return archive;
}

/* Returns a new string: the leading part of PATH that names an archive. NULL if none does. */
static char *archive_in(const char *path)
{
    char *start = xstrdup(path);
    for (char *slash; !path_exists(start) && errno == ENOTDIR && (slash = strrchr(start, '/'));)
        *slash = '\0';
    if (is_archive(start))
        return start;
    free(start);
    return NULL;
}

bool argument_is_archive(const char *path)
{
    char *archive = archive_in(path);
    const bool found = archive != NULL;
    free(archive);
    return found;
}

/* The names in ARCHIVE have the encoding of the folder that contains it. */
static struct tree *open_archive(const char *archive, struct archive_limits *limits,
                                 struct diag *diag)
{
    if (decode_stated_encoding())
        return archive_open(disk_file(archive), limits, diag);
    char *folder = path_folder(archive);
    char *encoding = NULL;
    struct tree *tree = NULL;
    if (settings_find_encoding(folder, &encoding, diag))
        tree = archive_open_as(disk_file(archive), encoding, limits, diag);
    free(encoding);
    free(folder);
    return tree;
}

static bool open_in_archive(struct argument *argument, const char *archive,
                            struct archive_limits *limits, struct diag *diag)
{
    argument->archive = open_archive(archive, limits, diag);
    if (!argument->archive)
        return diag_in(diag, archive);
    argument->file.tree = argument->archive;
    struct identity identity;
    return tree_identify(argument->archive, argument->file.path, &identity) ||
           diag_fail_in(diag, argument->file.path, "the archive has no such file or folder");
}

bool argument_open(struct argument *argument, const char *path, struct archive_limits *limits,
                   struct diag *diag)
{
    *argument = (struct argument){.file = disk_file(path)};
    char *archive = archive_in(path);
    const bool ok = archive ? open_in_archive(argument, archive, limits, diag)
                            : path_exists(path) || diag_fail_in(diag, path, "%m");
    argument->is_folder = ok && tree_is_folder(argument->file.tree, path);
    free(archive);
    return ok;
}

void argument_close(struct argument *argument)
{
    archive_close(argument->archive);
    argument->archive = NULL;
}
