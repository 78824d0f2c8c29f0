/* libarchive and zlib, which are loaded when the first archive is met. */
#pragma once

#include "base/library.h"

#include <archive.h>
#include <archive_entry.h>
#define ZLIB_CONST
#include <zlib.h>

/* clang-format off */
#define ARCHIVE_FUNCTIONS(X) \
    X(archive_error_string) X(archive_set_error) X(archive_format) \
    X(archive_filter_bytes) \
    X(archive_entry_filetype) X(archive_entry_hardlink) X(archive_entry_is_encrypted) \
    X(archive_entry_pathname) X(archive_entry_size) X(archive_entry_symlink) \
    X(archive_entry_new) X(archive_entry_free) X(archive_entry_set_mode) \
    X(archive_entry_set_pathname) X(archive_entry_set_size) \
    X(archive_read_new) X(archive_read_free) X(archive_read_open1) X(archive_read_set_options) \
    X(archive_read_set_callback_data) X(archive_read_set_read_callback) \
    X(archive_read_set_seek_callback) X(archive_read_set_skip_callback) \
    X(archive_read_support_filter_by_code) X(archive_read_support_format_by_code) \
    X(archive_read_support_format_zip_seekable) X(archive_read_next_header) \
    X(archive_read_header_position) X(archive_read_data) \
    X(archive_write_new) X(archive_write_free) X(archive_write_set_format_zip) \
    X(archive_write_set_bytes_per_block) X(archive_write_open) X(archive_write_header) \
    X(archive_write_data) X(archive_write_close)
/* clang-format on */

#define ZLIB_FUNCTIONS(X) X(inflateInit2_) X(inflate) X(inflateReset) X(inflateEnd)

extern struct libarchive {
    ARCHIVE_FUNCTIONS(LIBRARY_POINTER)
} la;

extern struct zlib {
    ZLIB_FUNCTIONS(LIBRARY_POINTER)
} zlib;

/* Fills in both. */
bool archive_libraries_load(struct diag *diag);

/* Why the last call on ARCHIVE failed. Never NULL; running out of memory ends the program. */
const char *archive_reason(struct archive *archive);
