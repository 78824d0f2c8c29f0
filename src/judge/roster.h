/* The class: every author under the paths that the user gave, and their programs. */
#pragma once

#include "judge/exam.h"
#include "judge/languages.h"

struct program {
    char *author;
    char *path;
    const struct language *language; /* NULL if it is not a program that can be judged */
    const char *excuse;              /* then, why not; NULL for an author's folder */
    const struct solver *named;      /* the puzzle that it says it is for, if any */
    const struct paper *paper;       /* its cases; NULL if there is no telling */
};

struct roster {
    struct program *programs;
    size_t count;
};

struct search {
    const struct strings *paths;
    const struct languages *languages;
    struct view *view; /* the class's work is hidden from it */
    bool verbose;
};

/* These two say what is wrong. Free ROSTER either way. */

/* Lists every file, and every author's folder. */
bool roster_find(struct roster *roster, const struct search *search);

/*
 * Leaves what gets a mark, in natural order of authors: programs with their papers, and whatever
 * stands for a missing one. Only the authors in share SHARD, from 0, of SHARDS are kept.
 */
bool roster_settle(struct roster *roster, const struct exam *exam, size_t shard, size_t shards,
                   bool verbose);

void roster_free(struct roster *roster);
