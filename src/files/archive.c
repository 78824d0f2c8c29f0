#include "files/archive.h"

#include "files/archive/libraries.h"
#include "files/archive/unpack.h"

#include <locale.h>

static const char *const extensions[] = {
    ".zip", ".zipx", ".tar",  ".tgz", ".tbz", ".tbz2", ".txz",  ".tzst",
    ".gz",  ".bz2",  ".xz",   ".zst", ".lz",  ".lz4",  ".lzma", ".tar.Z",
    ".7z",  ".rar",  ".cpio", ".iso", ".cab", ".lzh",  ".xar",
};

static const struct {
    size_t offset;
    const char *bytes;
} signatures[] = {
    {0, "PK\3\4"},           {0, "PK\5\6"},           {257, "ustar"},        {0, "\x1F\x8B"},
    {4, "1AY&SY"},           {0, "\xFD\x37zXZ"},      {0, "7z\xBC\xAF\x27"}, {0, "Rar!\x1A"},
    {0, "\x28\xB5\x2F\xFD"}, {0, "\x04\x22\x4D\x18"}, {0, "LZIP\1"},         {0, "\x1F\x9D"},
    {0, "!<arch>\n"},
};

bool archive_has_name(struct span name)
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (span_ends_with_nocase(name, extensions[i]))
            return true;
    return false;
}

bool archive_has_signature(struct span head)
{
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        const struct span bytes = span_of(signatures[i].bytes);
        if (head.len > signatures[i].offset &&
            span_common_prefix(span_skip(head, signatures[i].offset), bytes) == bytes.len)
            return true;
    }
    return false;
}

bool archive_is_supported(struct diag *diag)
{
    return archive_libraries_load(diag);
}

/* libarchive gives names in the locale's encoding, and NULL for one that does not fit it. */
static bool unpack_in_utf8(struct archive_source *source, struct allowance *allowance,
                           struct memory_tree *memory, struct diag *diag)
{
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(utf8);
    const bool ok = unpack(source, allowance, memory, diag);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    return ok;
}

struct tree *archive_open(struct listed_file file, struct allowance *allowance, struct diag *diag)
{
    struct memory_tree *memory = memory_tree_new(file.path, allowance->file_mib);
    struct tree *tree = memory_tree_as_tree(memory);
    struct archive_source source;
    const bool ok = source_open(&source, file, allowance->file_mib, diag) &&
                    archive_libraries_load(diag) &&
                    unpack_in_utf8(&source, allowance, memory, diag);
    source_close(&source);
    if (ok)
        return tree;
    memory_tree_free(tree);
    return NULL;
}

void archive_close(struct tree *tree)
{
    if (tree)
        memory_tree_free(tree);
}
