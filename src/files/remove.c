#include "files/remove.h"

#include <fts.h>
#include <stdio.h>
#include <sys/stat.h>

void folder_remove(const char *folder)
{
    char *const roots[] = {(char *)folder, NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR | FTS_XDEV, NULL);
    if (!walk)
        return;
    for (const FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_D)
            chmod(entry->fts_path, S_IRWXU);
        else
            remove(entry->fts_path);
    }
    fts_close(walk);
}
