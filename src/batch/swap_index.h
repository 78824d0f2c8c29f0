/* Finding the names that may pair with a given one by a swap of words, without trying each swap. */
#pragma once

#include "batch/swap.h"

struct partner {
    char *key;
    struct span name;
    size_t place; /* whatever the caller likes */
    const struct entry *entry;
};

/* Starts zeroed. Add all the names, then sort, then look them up. */
struct swap_index {
    struct partner *partners;
    size_t count;
};

/* LISTING must outlive INDEX. */
void swap_index_add(struct swap_index *index, const struct listing *listing,
                    const struct entry *entry, size_t place);

void swap_index_sort(struct swap_index *index);

/* Those with the key of NAME, by place and then by name. They are still part of INDEX. */
struct swap_index swap_index_find(const struct swap_index *index, struct span name,
                                  enum name_kind kind);

void swap_index_free(struct swap_index *index);
