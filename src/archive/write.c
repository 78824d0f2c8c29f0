#include "archive/write.h"

#include "archive/libraries.h"
#include "files/output.h"
#include "files/path.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>

struct zip_writer {
    struct archive *archive;
    struct outfile file;
    int error; /* the errno of the first write that failed, or 0 */
};

/* A failure is recorded but not returned, because libarchive would then leak its compressor. */
static la_ssize_t write_bytes(struct archive *archive, void *context, const void *bytes,
                              size_t count)
{
    (void)archive;
    struct zip_writer *zip = context;
    FILE *stream = zip->file.stream;
    if (stream && zip->error == 0 && fwrite(bytes, 1, count, stream) != count)
        zip->error = errno;
    return (la_ssize_t)count;
}

/* Completes DIAG, which has the cause of a failure. */
static bool fail(const struct zip_writer *zip, struct diag *diag)
{
    diag_prefix(diag, "cannot write it: ");
    return diag_in(diag, zip->file.target);
}

/* Fails unless a call to libarchive SUCCEEDED and so did every write. */
static bool check(const struct zip_writer *zip, bool succeeded, struct diag *diag)
{
    if (succeeded && zip->error == 0)
        return true;
    diag_set(diag, NOWHERE, "%s", zip->error ? strerror(zip->error) : archive_reason(zip->archive));
    return fail(zip, diag);
}

static bool start(struct zip_writer *zip, const char *path, struct diag *diag)
{
    if (path_exists(path))
        return diag_fail(diag, NOWHERE, "it already exists; name a new file");
    char *parent = path_folder(path);
    const bool opened = folder_create(parent, diag) && outfile_open_new(&zip->file, path, diag);
    free(parent);
    if (!opened || !archive_libraries_load(diag))
        return false;

    /*
     * libarchive allocates and frees a compressor of 256 KiB for each file. By default, malloc
     * would give that memory back to the kernel every time, which takes longer than the
     * compression.
     */
    mallopt(M_TRIM_THRESHOLD, 1 << 20);
    struct archive *archive = zip->archive = la.archive_write_new();
    if (!archive)
        out_of_memory();
    /* A block size of 0 keeps libarchive from padding the end of the file. */
    const bool started = la.archive_write_set_format_zip(archive) == ARCHIVE_OK &&
                         la.archive_write_set_bytes_per_block(archive, 0) == ARCHIVE_OK &&
                         la.archive_write_open(archive, zip, NULL, write_bytes, NULL) == ARCHIVE_OK;
    return check(zip, started, diag);
}

struct zip_writer *zip_writer_open(const char *path, struct diag *diag)
{
    struct zip_writer *zip = xcalloc(1, sizeof *zip);
    if (start(zip, path, diag))
        return zip;
    diag_set_file(diag, path);
    zip_writer_close(zip);
    return NULL;
}

bool zip_writer_add(struct zip_writer *zip, const char *name, struct span bytes, struct diag *diag)
{
    struct archive_entry *entry = la.archive_entry_new();
    if (!entry)
        out_of_memory();
    la.archive_entry_set_pathname(entry, name);
    la.archive_entry_set_mode(entry, AE_IFREG | 0644);
    la.archive_entry_set_size(entry, (la_int64_t)bytes.len);
    const bool written =
        la.archive_write_header(zip->archive, entry) == ARCHIVE_OK &&
        la.archive_write_data(zip->archive, bytes.data, bytes.len) == (la_ssize_t)bytes.len;
    la.archive_entry_free(entry);
    return check(zip, written, diag);
}

bool zip_writer_commit(struct zip_writer *zip, struct diag *diag)
{
    if (!check(zip, la.archive_write_close(zip->archive) == ARCHIVE_OK, diag))
        return false;
    return (outfile_flush(&zip->file, diag) && outfile_commit(&zip->file, diag)) || fail(zip, diag);
}

void zip_writer_close(struct zip_writer *zip)
{
    if (!zip)
        return;
    if (zip->archive)
        la.archive_write_free(zip->archive);
    outfile_close(&zip->file);
    free(zip);
}
