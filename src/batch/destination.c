#include "batch/destination.h"

#include "batch/carried.h"
#include "files/archive.h"
#include "files/path.h"

#include <stdlib.h>

/* The longest start of PATH that is a folder already, as a new string. */
static char *existing_folder(const char *path)
{
    char *folder = xstrdup(path);
    for (size_t length = strlen(folder); length > 0 && !path_is_folder(folder);) {
        do
            length--;
        while (length > 0 && folder[length - 1] != '/');
        folder[length] = '\0';
    }
    return folder;
}

const char *source_around(const char *path, char *const sources[], size_t count)
{
    struct diag ignored;
    char *folder = existing_folder(path);
    char *real = tree_real_path(&disk, path_or_dot(folder), &ignored);
    const char *around = NULL;
    for (size_t i = 0; real && !around && i < count; i++) {
        char *source =
            path_is_folder(sources[i]) ? tree_real_path(&disk, sources[i], &ignored) : NULL;
        around = source && path_is_within(real, source) ? sources[i] : NULL;
        free(source);
    }
    free(real);
    free(folder);
    return around;
}

/* In new/../tests, the place is not known until new has been made. */
static bool climbs_out_of_nothing(const char *path, const char *existing)
{
    bool climbs = false;
    for (struct span rest = span_of(path + strlen(existing)), name; span_split(&rest, '/', &name);)
        climbs |= span_equal(name, span_of(".."));
    return climbs;
}

bool destination_open(struct destination *destination, const char *path, char *const sources[],
                      size_t count, struct diag *diag)
{
    const bool zipped = span_ends_with_nocase(span_of(path), ".zip");
    *destination = (struct destination){.path = path, .zipped = zipped};
    const char *source = source_around(path, sources, count);
    char *existing = existing_folder(path);
    if (!zipped && archive_has_name(span_of(path)) && !path_is_folder(path))
        diag_set(diag, NOWHERE, "export writes a folder or a .zip, and no other archive");
    else if (climbs_out_of_nothing(path, existing))
        diag_set(diag, NOWHERE, "it goes up from a folder that does not exist");
    else if (source)
        diag_set(diag, NOWHERE, "it would be inside %s, and export never changes its source",
                 source);
    else if ((destination->above = settings_without_options(zipped ? NULL : existing, diag)))
        destination->out =
            zipped ? outfolder_open_zip(path, diag) : outfolder_open(path, NULL, diag);
    free(existing);
    return destination->out || diag_in(diag, path);
}

void destination_close(struct destination *destination)
{
    outfolder_close(destination->out);
    settings_release(destination->above);
}
