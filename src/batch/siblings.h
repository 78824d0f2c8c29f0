/* Folders that pair with one beside them: in/ with out/, or test_inputs/ with test_outputs/. */
#pragma once

#include "batch/swap_index.h"
#include "files/tree.h"

/* The folder above, as last listed, since its children ask one after another. Starts zeroed. */
struct parent {
    const struct tree *tree;
    struct listing listing;
    struct swap_index index;
};

struct siblings {
    struct sibling {
        char *path;
        bool customary; /* both names are among those that judges use for nothing else */
        bool linked;
    } * items; /* the best first */
    size_t count;
    char *missing; /* for a customary name with no sibling at all, the path that one would have */
};

/*
 * Finds the folders on the WANTED side that pair with the one at PATH. Fails if it may have some,
 * and the folder above cannot be listed. Free SIBLINGS either way.
 */
bool siblings_find(struct siblings *siblings, struct parent *parent, const struct tree *tree,
                   const char *path, enum side wanted, struct diag *diag);

void siblings_free(struct siblings *siblings);
void parent_free(struct parent *parent);
