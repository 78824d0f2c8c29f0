/* The patterns by which the user says which files are cases: --pair and --exclude. */
#pragma once

#include "base/buf.h"

/* Returns what is wrong with PAIR, which should be like 'cases/%=answers/%'; or NULL. */
const char *pair_pattern_fault(const char *pair);

enum pair_role { PAIR_NEITHER, PAIR_CASE, PAIR_ANSWER };

/*
 * Matches PATH, after its first BASE bytes, against both sides of PAIR, and adds the path of the
 * other file of its pair to OTHER. As in make, a side with no slash is matched against the file's
 * name alone. If BASE is SIZE_MAX, the pattern can start at any folder.
 */
enum pair_role pair_pattern_match(const char *pair, const char *path, size_t base,
                                  struct buf *other);

struct exclusions {
    const struct strings *globs; /* may be NULL */
    const char *base;            /* the path that the user gave */
    bool *matched;               /* optional: for each glob, is set once it matches */
};

/*
 * Whether a glob matches a name in PATH, or a start of PATH, below the base. A glob with a slash
 * can also match PATH from its very start, as the user typed it.
 */
bool is_excluded(const struct exclusions *exclusions, const char *path);
