#include "batch/swap_index.h"

#include <stdlib.h>

static char *key_of(struct span name, enum name_kind kind)
{
    struct buf key = {0};
    swap_add_key(name, kind, &key);
    return key.data;
}

void swap_index_add(struct swap_index *index, const struct listing *listing,
                    const struct entry *entry, size_t place)
{
    const struct span name = listing_name(listing, entry);
    index->partners = array_grow(index->partners, index->count, sizeof *index->partners);
    index->partners[index->count++] = (struct partner){
        key_of(name, entry_is_folder(entry) ? FOLDER_NAME : FILE_NAME), name, place, entry};
}

static int by_key(const void *a, const void *b)
{
    return strcmp(((const struct partner *)a)->key, ((const struct partner *)b)->key);
}

static int by_key_place_and_name(const void *a, const void *b)
{
    const struct partner *first = a;
    const struct partner *second = b;
    const int order = by_key(a, b);
    if (order != 0 || first->place == second->place)
        return order != 0 ? order : strcmp(first->name.data, second->name.data);
    return first->place < second->place ? -1 : 1;
}

void swap_index_sort(struct swap_index *index)
{
    if (index->count > 0)
        qsort(index->partners, index->count, sizeof *index->partners, by_key_place_and_name);
}

struct swap_index swap_index_find(const struct swap_index *index, struct span name,
                                  enum name_kind kind)
{
    if (index->count == 0)
        return *index;
    const struct partner wanted = {.key = key_of(name, kind)};
    struct partner *first = bsearch(&wanted, index->partners, index->count, sizeof wanted, by_key);
    while (first && first > index->partners && by_key(first - 1, &wanted) == 0)
        first--;
    size_t count = 0;
    while (first && first + count < index->partners + index->count &&
           by_key(first + count, &wanted) == 0)
        count++;
    free(wanted.key);
    return (struct swap_index){first, count};
}

void swap_index_free(struct swap_index *index)
{
    for (size_t i = 0; i < index->count; i++)
        free(index->partners[i].key);
    free(index->partners);
    *index = (struct swap_index){0};
}
