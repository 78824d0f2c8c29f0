#include "base/set.h"

#include "base/alloc.h"

#include <search.h>
#include <stdlib.h>

/* One allocation holds this, then the value, then the bytes of the key. */
struct set_item {
    struct span key;
    max_align_t value[];
};

static int compare_keys(const void *left, const void *right)
{
    const struct span *a = left;
    const struct span *b = right;
    if (a->len != b->len)
        return a->len < b->len ? -1 : 1;
    return memcmp(a->data, b->data, a->len);
}

void *set_find(const struct set *set, struct span key)
{
    struct set_item *const *found = tfind(&key, &set->root, compare_keys);
    return found ? (*found)->value : NULL;
}

void *set_add(struct set *set, struct span key, size_t size, bool *added)
{
    struct set_item *item = xcalloc(1, sizeof *item + size + key.len);
    item->key = (struct span){memcpy((char *)item->value + size, key.data, key.len), key.len};

    struct set_item *const *stored = tsearch(item, &set->root, compare_keys);
    if (!stored)
        out_of_memory();
    const bool is_new = *stored == item;
    if (is_new)
        set->count++;
    else
        free(item);
    if (added)
        *added = is_new;
    return (*stored)->value;
}

void set_free(struct set *set)
{
    tdestroy(set->root, free);
    *set = (struct set){0};
}
