/*
 * A new folder is built beside its place, and renamed. One that exists may be a mount point or
 * somebody's current folder, so it stays: its files are built inside it, and moved up together.
 */
#include "files/outfolder.h"

#include "archive/write.h"
#include "files/listing.h"
#include "files/path.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>

struct outfolder {
    char *path;
    char *signature;
    bool existed;
    char *stage; /* the hidden folder; NULL for a zip */
    struct cleanup hook;

    struct outfile file;
    struct zip_writer zip;
};

static bool fail(const struct outfolder *out, struct diag *diag)
{
    diag_prefix(diag, "cannot write it: ");
    return diag_in(diag, out->path);
}

static bool fail_errno(const struct outfolder *out, struct diag *diag)
{
    diag_set(diag, NOWHERE, "%m");
    return fail(out, diag);
}

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    remove(path);
    return 0;
}

static void remove_stage(void *subject)
{
    enum { OPEN_FOLDERS = 4 };
    const struct outfolder *out = subject;
    nftw(out->stage, remove_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static bool make_stage(struct outfolder *out, const char *folder, struct diag *diag)
{
    cleanup_lock();
    char *stage = outfile_temp_path(folder);
    while (path_exists(stage)) {
        free(stage);
        stage = outfile_temp_path(folder);
    }
    const bool ok = mkdir(stage, 0777) == 0 || fail_errno(out, diag);
    if (ok) {
        out->stage = stage;
        cleanup_add(&out->hook, remove_stage, out);
    } else {
        free(stage);
    }
    cleanup_unlock();
    return ok;
}

static bool is_empty(const struct outfolder *out, struct diag *diag)
{
    struct listing listing;
    const bool ok = tree_list(&disk, out->path, &listing, diag)
                        ? listing.count == 0 ||
                              diag_fail_in(diag, out->path,
                                           "the folder is not empty; name a new or an empty one")
                        : fail(out, diag);
    listing_free(&listing);
    return ok;
}

static bool start_new(struct outfolder *out, bool zip, struct diag *diag)
{
    if (path_exists(out->path))
        return diag_fail_in(diag, out->path, "it exists already; name a new %s",
                            zip ? "file" : "folder");
    if (!*out->path)
        return diag_fail(diag, NOWHERE, "the name of the folder to write is empty");
    char *parent = path_folder(out->path);
    const bool ok =
        folder_create(parent, diag) && (zip ? outfile_open_new(&out->file, out->path, diag) &&
                                                  zip_writer_open(&out->zip, &out->file, diag)
                                            : make_stage(out, parent, diag));
    free(parent);
    return ok || diag_in(diag, out->path);
}

static struct outfolder *start(const char *path, const char *signature, bool zip, struct diag *diag)
{
    struct outfolder *out = xcalloc(1, sizeof *out);
    out->existed = !zip && path_is_folder(path);
    out->path = xstrndup(path, out->existed ? SIZE_MAX : span_trim_end(span_of(path), "/").len);
    out->signature = signature ? xstrdup(signature) : NULL;
    if (out->existed ? (signature || is_empty(out, diag)) && make_stage(out, out->path, diag)
                     : start_new(out, zip, diag))
        return out;
    outfolder_close(out);
    return NULL;
}

struct outfolder *outfolder_open(const char *path, const char *signature, struct diag *diag)
{
    return start(path, signature, false, diag);
}

struct outfolder *outfolder_open_zip(const char *path, struct diag *diag)
{
    return start(path, NULL, true, diag);
}

bool outfolder_add(struct outfolder *out, const char *name, struct span bytes, struct diag *diag)
{
    if (!out->stage)
        return zip_writer_add(&out->zip, name, bytes, diag) || fail(out, diag);
    char *path = path_join(out->stage, name);
    cleanup_lock();
    const bool ok = file_create_with_folders(path, bytes, diag);
    cleanup_unlock();
    free(path);
    return ok || fail(out, diag);
}

/* All that can fail for want of memory, or of a right to a place, comes before the first move. */
static bool move_all_up(const struct outfolder *out, const struct sink *sink, struct diag *diag)
{
    struct listing staged;
    struct strings from = {0};
    struct strings to = {0};
    bool ok = tree_list(&disk, out->stage, &staged, diag) || fail(out, diag);
    for (size_t i = 0; ok && i < staged.count; i++) {
        const char *name = listing_name(&staged, &staged.entries[i]).data;
        strings_take(&from, path_join(out->stage, name));
        strings_take(&to, path_join(out->path, name));
    }
    for (size_t i = 0; ok && i < from.count; i++)
        ok = report_put_in_place(from.items[i], to.items[i], NULL, sink) || fail_errno(out, diag);
    strings_free(&from);
    strings_free(&to);
    listing_free(&staged);
    return ok;
}

bool outfolder_commit(struct outfolder *out, const struct sink *sink, struct diag *diag)
{
    if (!out->stage)
        return (zip_writer_finish(&out->zip, diag) && outfile_flush(&out->file, diag) &&
                outfile_commit(&out->file, diag)) ||
               fail(out, diag);
    /* A signal waits for them all. */
    cleanup_lock();
    const bool ok = out->existed ? move_all_up(out, sink, diag)
                                 : rename(out->stage, out->path) == 0 || fail_errno(out, diag);
    cleanup_unlock();
    return ok;
}

void outfolder_close(struct outfolder *out)
{
    if (!out)
        return;
    zip_writer_close(&out->zip);
    outfile_close(&out->file);
    if (out->stage)
        cleanup_run(&out->hook);
    free(out->stage);
    free(out->signature);
    free(out->path);
    free(out);
}
