/* Which cases have the same answer file as another case, by name or through a link. */
#pragma once

#include "cases/find.h"

struct sharing;

/* Goes through all that SEARCH would find. With names_answers, files yet to be written count. */
struct sharing *sharing_find(struct case_search search);

/* A case that shares the answer of the one at PATH, or NULL. SHARING may be NULL. */
const char *sharing_other_case(const struct sharing *sharing, const char *path);

void sharing_free(struct sharing *sharing);
