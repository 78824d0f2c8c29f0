#include "files/listing.h"

#include "files/path.h"

#include <assert.h>
#include <stdlib.h>

struct entry *listing_add(struct listing *listing, struct span name, enum entry_type type)
{
    assert(name.len > 0 && name.len <= UINT16_MAX && listing->names.len <= UINT32_MAX);
    listing->entries = array_grow(listing->entries, listing->count, sizeof *listing->entries);
    struct entry *entry = &listing->entries[listing->count++];
    *entry = (struct entry){.name_at = (uint32_t)listing->names.len,
                            .name_length = (uint16_t)name.len,
                            .type = (uint8_t)type};
    buf_add(&listing->names, name);
    buf_add_char(&listing->names, '\0');
    return entry;
}

/* A search of the index for one name. */
struct probe {
    struct span name;
    uint32_t hash;
    size_t slot;
};

static struct probe probe_for(const struct listing *listing, struct span name)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < name.len; i++)
        hash = (hash ^ (uint8_t)to_lower(name.data[i])) * UINT64_C(0x9E3779B97F4A7C15);
    hash >>= 32;
    return (struct probe){name, (uint32_t)hash, (size_t)hash & (listing->index_size - 1)};
}

/* The next entry with the name, in any letter case. At the end, PROBE is at a free slot. */
static struct entry *next_match(const struct listing *listing, struct probe *probe)
{
    while (listing->index[probe->slot].number != 0) {
        const struct index_slot slot = listing->index[probe->slot];
        struct entry *entry = &listing->entries[slot.number - 1];
        probe->slot = (probe->slot + 1) & (listing->index_size - 1);
        if (slot.hash == probe->hash &&
            span_equal_nocase(probe->name, listing_name(listing, entry).data))
            return entry;
    }
    return NULL;
}

static void start_larger_index(struct listing *listing)
{
    for (listing->index_size = 1; listing->index_size <= 2 * listing->count;)
        listing->index_size *= 2;
    free(listing->index);
    listing->index = xcalloc(listing->index_size, sizeof *listing->index);
    listing->indexed = 0;
}

void listing_index(struct listing *listing)
{
    if (listing->index_size <= 2 * listing->count)
        start_larger_index(listing);
    while (listing->indexed < listing->count) {
        struct entry *entry = &listing->entries[listing->indexed];
        struct probe probe = probe_for(listing, listing_name(listing, entry));
        for (struct entry *twin; (twin = next_match(listing, &probe));)
            twin->has_case_variant = entry->has_case_variant = true;
        listing->index[probe.slot] = (struct index_slot){probe.hash, (uint32_t)++listing->indexed};
    }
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
    assert(listing->indexed == listing->count);
    if (listing->count == 0)
        return NULL;
    struct probe probe = probe_for(listing, name);
    struct entry *best = next_match(listing, &probe);
    for (struct entry *twin;
         best && best->has_case_variant && (twin = next_match(listing, &probe));)
        if (is_closer(listing_name(listing, twin), listing_name(listing, best), name))
            best = twin;
    return best;
}

struct entry *listing_find_exact(const struct listing *listing, struct span name)
{
    struct entry *entry = listing_find(listing, name);
    return entry && span_equal(listing_name(listing, entry), name) ? entry : NULL;
}

struct sort_item {
    uint32_t key_at;
    uint32_t number;
};

struct sort {
    const struct listing *listing;
    struct buf keys;
};

static int by_key(const void *a, const void *b, void *context)
{
    const struct sort *sort = context;
    const struct sort_item *first = a;
    const struct sort_item *second = b;
    const struct listing *listing = sort->listing;
    const int order = strcmp(sort->keys.data + first->key_at, sort->keys.data + second->key_at);
    return order != 0 ? order
                      : strcmp(listing_name(listing, &listing->entries[first->number]).data,
                               listing_name(listing, &listing->entries[second->number]).data);
}

void listing_sort(struct listing *listing)
{
    struct sort sort = {listing, .keys = {0}};
    struct sort_item *items = xcalloc(listing->count, sizeof *items);
    for (uint32_t i = 0; i < listing->count; i++) {
        assert(sort.keys.len <= UINT32_MAX);
        items[i] = (struct sort_item){(uint32_t)sort.keys.len, i};
        path_add_sort_key(&sort.keys, listing_name(listing, &listing->entries[i]).data);
        buf_add_char(&sort.keys, '\0');
    }
    qsort_r(items, listing->count, sizeof *items, by_key, &sort);
    buf_free(&sort.keys);

    /* The names move too, so that every later pass reads memory in order. */
    struct listing unsorted = *listing;
    *listing = (struct listing){.path = xstrdup(unsorted.path)};
    for (size_t i = 0; i < unsorted.count; i++) {
        const struct entry *entry = &unsorted.entries[items[i].number];
        listing_add(listing, listing_name(&unsorted, entry), entry->type);
    }
    listing_free(&unsorted);
    free(items);
}
