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
    size_t name_at;
    uint16_t name_length;
    uint8_t type;  /* enum entry_type */
    bool has_twin; /* another name differs only in letter case */

    /* For folder.c. */
    bool is_answer;
    bool is_spare_answer;
    uint8_t answer_place; /* which listing ANSWER is in */
    const struct entry *answer;
};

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
    uint64_t endings; /* a bit for the last byte of each name: most look-ups end here */
};

/* Lists the folder at PATH. On failure, sets errno; free LISTING either way. */
bool listing_read(struct listing *listing, const char *path);

void listing_free(struct listing *listing);

/* NUL-terminated. */
static inline struct span listing_name(const struct listing *listing, const struct entry *entry)
{
    return (struct span){listing->names.data + entry->name_at, entry->name_length};
}

static inline bool entry_is_folder(const struct entry *entry)
{
    return entry->type == ENTRY_FOLDER || entry->type == ENTRY_LINKED_FOLDER;
}

/* The entry called NAME in any letter case, or NULL. Of twins, the one that starts most like it. */
struct entry *listing_find(const struct listing *listing, struct span name);

/* A new array of the numbers of the entries that are WANTED, in natural order. */
uint32_t *listing_sort(const struct listing *listing, bool (*wanted)(const struct entry *entry),
                       size_t *count);
