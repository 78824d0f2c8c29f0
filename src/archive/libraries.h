/* libarchive and zlib, which are loaded only when an archive is first needed. */
#pragma once

#include "base/library.h"

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

/* clang-format off */
#define ARCHIVE_FUNCTIONS(X) \
    X(archive_errno) X(archive_error_string) X(archive_set_error) X(archive_format) \
    X(archive_filter_bytes) \
    X(archive_entry_filetype) X(archive_entry_hardlink) X(archive_entry_is_encrypted) \
    X(archive_entry_pathname) X(archive_entry_size) X(archive_entry_symlink) \
    X(archive_entry_new) X(archive_entry_free) X(archive_entry_set_mode) \
    X(archive_entry_set_pathname) X(archive_entry_set_size) \
    X(archive_read_new) X(archive_read_free) X(archive_read_set_options) \
    X(archive_read_open) X(archive_read_open_fd) \
    X(archive_read_support_filter_by_code) X(archive_read_support_format_by_code) \
    X(archive_read_support_format_zip_seekable) X(archive_read_next_header) \
    X(archive_read_header_position) X(archive_read_data) \
    X(archive_write_new) X(archive_write_free) X(archive_write_set_format_zip) \
    X(archive_write_set_bytes_per_block) X(archive_write_open) X(archive_write_header) \
    X(archive_write_data) X(archive_write_close)
/* clang-format on */

#define ZLIB_FUNCTIONS(X) X(gzdopen) X(gzread) X(gzerror) X(gzclose)

extern struct libarchive {
    ARCHIVE_FUNCTIONS(LIBRARY_POINTER)
} la;

extern struct zlib {
    ZLIB_FUNCTIONS(LIBRARY_POINTER)
} zlib;

/* Loads both libraries, and fills in the two structs of functions above. */
bool archive_libraries_load(struct diag *diag);

/* Returns why the last call on ARCHIVE failed. Unlike libarchive's message, it is never NULL. */
const char *archive_reason(struct archive *archive);
