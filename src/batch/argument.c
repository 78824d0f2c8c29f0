#include "batch/argument.h"

#include "base/message.h"
#include "files/file.h"
#include "files/path.h"

enum { TAR_BLOCK = 512 };

static const struct {
    size_t offset;
    const char *bytes;
} signatures[] = {
    {0, "PK\x03\x04"},     {0, "PK\x05\x06"}, {257, "ustar"},
    {0, "\x1F\x8B"},       {0, "BZh9"},       {0, "\xFD\x37zXZ"},
    {0, "7z\xBC\xAF\x27"}, {0, "Rar!\x1A"},   {0, "\x28\xB5\x2F\xFD"},
};

static const char *const extensions[] = {".zip", ".tar", ".tgz", ".gz", ".bz2",
                                         ".xz",  ".zst", ".7z",  ".rar"};

static bool is_archive(const char *path)
{
    /* A file that is named as a case gets a row of its own, whatever is in it. */
    const struct span extension = span_of(path_extension(path));
    struct buf start = {0};
    bool archive = false;
    if (!span_equal_nocase(extension, ".in") && file_peek(path, TAR_BLOCK, &start)) {
        for (size_t i = 0; i < COUNT_OF(extensions); i++)
            archive |= span_equal_nocase(extension, extensions[i]);
        for (size_t i = 0; i < COUNT_OF(signatures); i++)
            archive |= start.len > signatures[i].offset &&
                       span_starts_with(span_skip(buf_span(&start), signatures[i].offset),
                                        signatures[i].bytes);
    }
    buf_free(&start);
    return archive;
}

bool argument_is_usable(const char *path)
{
    if (!path_exists(path))
        say_about(path, "%m");
    else if (is_archive(path))
        say_about(path, "this is an archive; unpack it first (unzip, tar xf) and name the folder");
    else
        return true;
    return false;
}
