/* The names in one folder, read once: to look up in any letter case, and to sort. */
#pragma once

#include "base/buf.h"

enum entry_type {
    ENTRY_FILE,
    ENTRY_FOLDER,
    ENTRY_LINKED_FILE,
    ENTRY_LINKED_FOLDER,
    ENTRY_BROKEN,  /* a dead link or a loop of links */
    ENTRY_SPECIAL, /* a pipe, a socket or a device */
};

/* Small, since a folder may have hundreds of thousands. */
struct entry {
    uint32_t name_at;
    uint16_t name_length;
    uint8_t type;          /* enum entry_type */
    bool has_case_variant; /* another name differs only in letter case */
};

/* Starts zeroed. */
struct listing {
    char *path;
    struct buf names;
    struct entry *entries;
    size_t count;
    struct index_slot {
        uint32_t hash;
        uint32_t number; /* of an entry, plus one */
    } * index;           /* hsearch collides on long names */
    size_t index_size;
    size_t indexed;
};

/* The entry moves when the next is added. */
struct entry *listing_add(struct listing *listing, struct span name, enum entry_type type);

/* Puts the entries in natural order, with 2 before 10. Index them afterwards. */
void listing_sort(struct listing *listing);

/* Makes the entries that were added since the last call ready to be found. */
void listing_index(struct listing *listing);

void listing_free(struct listing *listing);

/* NUL-terminated. */
static inline struct span listing_name(const struct listing *listing, const struct entry *entry)
{
    return (struct span){listing->names.data + entry->name_at, entry->name_length};
}

static inline size_t listing_number(const struct listing *listing, const struct entry *entry)
{
    return (size_t)(entry - listing->entries);
}

static inline bool entry_is_folder(const struct entry *entry)
{
    return entry->type == ENTRY_FOLDER || entry->type == ENTRY_LINKED_FOLDER;
}

/* The entry called NAME in any letter case, or NULL. Of twins, the one that starts most like it. */
struct entry *listing_find(const struct listing *listing, struct span name);

struct entry *listing_find_exact(const struct listing *listing, struct span name);
