/* The class: every author under the paths that the user gave, and their programs. */
#pragma once

#include "judge/class/languages.h"
#include "judge/marking/testset.h"

struct program {
    char *author;
    char *path;
    const struct language *language; /* NULL if it is not a program that can be judged */
    const char *excuse;              /* then, why not; NULL for an author's folder */
    const struct solver *named;      /* the puzzle that it says it is for, if any */
    const struct testset *testset;   /* its cases; NULL if there is no telling */
};

struct programs {
    struct program *items;
    size_t count;
};

struct search {
    const struct strings *paths;
    const struct languages *languages;
    struct mounts *mounts; /* the class's work is hidden from it */
    bool verbose;
};

/* These two say what is wrong. Free PROGRAMS either way. */

/* Lists every file, and every author's folder. */
bool programs_find(struct programs *programs, const struct search *search);

/*
 * Leaves what gets a mark, in natural order of authors: programs with their items, and whatever
 * stands for a missing one. Only the authors in share SHARD, from 0, of SHARDS are kept.
 */
bool programs_settle(struct programs *programs, const struct testsets *testsets, size_t shard,
                     size_t shards, bool verbose);

void programs_free(struct programs *programs);

/* The language of the file at PATH, or NULL if it is not a program. */
const struct language *languages_recognise(const struct languages *languages, const char *path);
