#include "archive/write.h"

#include "archive/libraries.h"

#include <errno.h>

/* A failure is kept from libarchive, which would then leak its compressor. */
static la_ssize_t write_bytes(struct archive *archive, void *context, const void *bytes,
                              size_t count)
{
    (void)archive;
    struct zip_writer *zip = context;
    FILE *stream = zip->file->stream;
    if (stream && zip->error == 0 && fwrite(bytes, 1, count, stream) != count)
        zip->error = errno;
    return (la_ssize_t)count;
}

static bool fail(const struct zip_writer *zip, struct diag *diag)
{
    return diag_fail(diag, NOWHERE, "%s",
                     zip->error != 0 ? strerror(zip->error) : archive_reason(zip->archive));
}

bool zip_writer_open(struct zip_writer *zip, struct outfile *file, struct diag *diag)
{
    *zip = (struct zip_writer){.file = file};
    if (!archive_libraries_load(diag))
        return false;
    if (!(zip->archive = la.archive_write_new()))
        out_of_memory();
    /* With no blocks, the end is not padded. */
    return (la.archive_write_set_format_zip(zip->archive) == ARCHIVE_OK &&
            la.archive_write_set_bytes_per_block(zip->archive, 0) == ARCHIVE_OK &&
            la.archive_write_open(zip->archive, zip, NULL, write_bytes, NULL) == ARCHIVE_OK) ||
           fail(zip, diag);
}

bool zip_writer_add(struct zip_writer *zip, const char *name, struct span bytes, struct diag *diag)
{
    struct archive_entry *entry = la.archive_entry_new();
    if (!entry)
        out_of_memory();
    la.archive_entry_set_pathname(entry, name);
    la.archive_entry_set_mode(entry, AE_IFREG | 0644);
    la.archive_entry_set_size(entry, (la_int64_t)bytes.len);
    const bool ok =
        la.archive_write_header(zip->archive, entry) == ARCHIVE_OK &&
        la.archive_write_data(zip->archive, bytes.data, bytes.len) == (la_ssize_t)bytes.len;
    la.archive_entry_free(entry);
    return (ok && zip->error == 0) || fail(zip, diag);
}

bool zip_writer_finish(struct zip_writer *zip, struct diag *diag)
{
    return (la.archive_write_close(zip->archive) == ARCHIVE_OK && zip->error == 0) ||
           fail(zip, diag);
}

void zip_writer_close(struct zip_writer *zip)
{
    if (zip->archive)
        la.archive_write_free(zip->archive);
    zip->archive = NULL;
}
