#include "files/tree.h"

#include "files/listing.h"

#include <unistd.h>

bool tree_list(const struct tree *tree, const char *path, struct listing *listing,
               struct diag *diag)
{
    *listing = (struct listing){.path = xstrdup(path)};
    const bool ok = tree->list(tree, listing, diag);
    listing_index(listing);
    return ok;
}

bool tree_read(struct listed_file file, size_t limit_mib, struct file_reader *reader,
               struct diag *diag)
{
    buf_clear(&reader->bytes);
    return file.tree->read(file, limit_mib, reader, diag);
}

bool tree_peek(struct listed_file file, size_t count, struct file_reader *reader, struct diag *diag)
{
    buf_clear(&reader->bytes);
    return file.tree->peek(file, count, reader, diag);
}

bool tree_has(const struct tree *tree, const char *path)
{
    return tree->has(tree, path);
}

bool tree_identify(const struct tree *tree, const char *path, struct identity *identity)
{
    return tree->identify(tree, path, identity);
}

bool tree_same_file(const struct tree *tree, const char *a, const char *b)
{
    struct identity first;
    struct identity second;
    return tree_identify(tree, a, &first) && tree_identify(tree, b, &second) &&
           first.device == second.device && first.inode == second.inode;
}

bool tree_is_folder(const struct tree *tree, const char *path)
{
    struct identity identity;
    return tree_identify(tree, path, &identity) && identity.is_folder;
}

char *tree_real_path(const struct tree *tree, const char *path, struct diag *diag)
{
    return tree->real_path(tree, path, diag);
}

void file_reader_free(struct file_reader *reader)
{
    if (reader->folder_open)
        close(reader->folder_fd);
    buf_free(&reader->bytes);
    buf_free(&reader->folder);
    *reader = (struct file_reader){0};
}
