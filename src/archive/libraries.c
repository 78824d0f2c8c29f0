#include "archive/libraries.h"

struct libarchive la;
struct zlib zlib;

static struct library archive_library = LIBRARY(ARCHIVE_SONAME, la, ARCHIVE_FUNCTIONS);
static struct library zlib_library = LIBRARY(ZLIB_SONAME, zlib, ZLIB_FUNCTIONS);

bool archive_libraries_load(struct diag *diag)
{
    return library_load(&archive_library, diag) && library_load(&zlib_library, diag);
}

const char *archive_reason(struct archive *archive)
{
    const char *reason = la.archive_error_string(archive);
    return reason ? reason : "its data is invalid";
}
