#include "batch/listing.h"

#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

static enum entry_type type_of(DIR *folder, const struct dirent *file)
{
    if (file->d_type == DT_REG || file->d_type == DT_DIR)
        return file->d_type == DT_REG ? ENTRY_FILE : ENTRY_FOLDER;
    struct stat status;
    if (fstatat(dirfd(folder), file->d_name, &status, 0) != 0)
        return ENTRY_BROKEN;
    /* Where the file system gives no type, treating a file as a link is only slower. */
    return S_ISREG(status.st_mode)   ? ENTRY_LINKED_FILE
           : S_ISDIR(status.st_mode) ? ENTRY_LINKED_FOLDER
                                     : ENTRY_SPECIAL;
}

static void add_entry(struct listing *listing, DIR *folder, const struct dirent *file)
{
    const size_t length = strlen(file->d_name);
    listing->entries = array_grow(listing->entries, listing->count, sizeof *listing->entries);
    listing->entries[listing->count++] = (struct entry){.name_at = listing->names.len,
                                                        .name_length = (uint16_t)length,
                                                        .type = (uint8_t)type_of(folder, file)};
    buf_add(&listing->names, (struct span){file->d_name, length + 1});
}

static size_t first_slot(const struct listing *listing, struct span name)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < name.len; i++)
        hash = (hash ^ (uint8_t)to_lower(name.data[i])) * UINT64_C(0x9E3779B97F4A7C15);
    return (size_t)(hash >> 32) & (listing->index_size - 1);
}

/* From SLOT on, the next entry called NAME in any letter case. At the end, SLOT is a free one. */
static struct entry *next_match(const struct listing *listing, struct span name, size_t *slot)
{
    while (listing->index[*slot] != 0) {
        struct entry *entry = &listing->entries[listing->index[*slot] - 1];
        *slot = (*slot + 1) & (listing->index_size - 1);
        if (entry->name_length == name.len && span_is(name, listing_name(listing, entry).data))
            return entry;
    }
    return NULL;
}

static void build_index(struct listing *listing)
{
    for (listing->index_size = 1; listing->index_size <= 2 * listing->count;)
        listing->index_size *= 2;
    listing->index = xcalloc(listing->index_size, sizeof *listing->index);
    for (size_t i = 0; i < listing->count; i++) {
        struct entry *entry = &listing->entries[i];
        const struct span name = listing_name(listing, entry);
        size_t slot = first_slot(listing, name);
        for (struct entry *twin; (twin = next_match(listing, name, &slot));)
            twin->has_twin = entry->has_twin = true;
        listing->index[slot] = (uint32_t)i + 1;
    }
}

bool listing_read(struct listing *listing, const char *path)
{
    *listing = (struct listing){.path = xstrdup(path)};
    DIR *folder = opendir(path_or_dot(path));
    for (const struct dirent *file; folder && (errno = 0, file = readdir(folder));)
        if (strcmp(file->d_name, ".") != 0 && strcmp(file->d_name, "..") != 0)
            add_entry(listing, folder, file);
    const int error = errno;
    if (folder)
        closedir(folder);
    build_index(listing);
    errno = error;
    return error == 0;
}

void listing_free(struct listing *listing)
{
    free(listing->path);
    buf_free(&listing->names);
    free(listing->entries);
    free(listing->index);
    *listing = (struct listing){0};
}

/* Whether A is more like NAME than B is. Ties go by the bytes, not by the order on the disk. */
static bool is_closer(struct span a, struct span b, struct span name)
{
    const size_t same_a = span_common_prefix(a, name);
    const size_t same_b = span_common_prefix(b, name);
    return same_a != same_b ? same_a > same_b : strcmp(a.data, b.data) > 0;
}

struct entry *listing_find(const struct listing *listing, struct span name)
{
    size_t slot = first_slot(listing, name);
    struct entry *best = next_match(listing, name, &slot);
    for (struct entry *twin; best && best->has_twin && (twin = next_match(listing, name, &slot));)
        if (is_closer(listing_name(listing, twin), listing_name(listing, best), name))
            best = twin;
    return best;
}

struct sort {
    const struct listing *listing;
    struct buf keys;
    size_t *key_at;
};

static int by_key(const void *a, const void *b, void *context)
{
    const struct sort *sort = context;
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    const int order =
        strcmp(sort->keys.data + sort->key_at[first], sort->keys.data + sort->key_at[second]);
    return order != 0 ? order
                      : strcmp(listing_name(sort->listing, &sort->listing->entries[first]).data,
                               listing_name(sort->listing, &sort->listing->entries[second]).data);
}

uint32_t *listing_sort(const struct listing *listing, bool (*wanted)(const struct entry *entry),
                       size_t *count)
{
    struct sort sort = {.listing = listing, .key_at = xcalloc(listing->count, sizeof(size_t))};
    uint32_t *order = xcalloc(listing->count, sizeof *order);
    *count = 0;
    for (uint32_t i = 0; i < listing->count; i++) {
        if (!wanted(&listing->entries[i]))
            continue;
        order[(*count)++] = i;
        sort.key_at[i] = sort.keys.len;
        path_add_sort_key(&sort.keys, listing_name(listing, &listing->entries[i]).data);
        buf_add_char(&sort.keys, '\0');
    }
    qsort_r(order, *count, sizeof *order, by_key, &sort);
    buf_free(&sort.keys);
    free(sort.key_at);
    return order;
}
