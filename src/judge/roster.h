/* The class: every author under the paths that the user gave, and their programs. */
#pragma once

#include "judge/exam.h"
#include "judge/languages.h"

struct program {
    char *author;
    char *path;
    const struct language *language; /* NULL if it is not a program that can be judged */
    char *excuse;                    /* then, why not */
    const struct solver *named;      /* the puzzle that it says it is for, if any */
    const struct paper *paper;       /* its cases; NULL if there is no telling */
};

/* In natural order of authors. One who has no program has one item, with an excuse. */
struct roster {
    struct program *programs;
    size_t count;
};

struct search {
    const struct strings *paths;
    const struct languages *languages;
    const struct batch *batch; /* for its reports, which are not handed-in work */
    struct view *view;         /* all that is found is hidden from it */
};

/* These two say what is wrong. Free ROSTER either way. */

/* Lists every file, and every folder that could be an author's. */
bool roster_find(struct roster *roster, const struct search *search);

/* Gives each program its paper, and leaves only the authors in share SHARD, from 0, of SHARDS. */
bool roster_settle(struct roster *roster, const struct exam *exam, size_t shard, size_t shards,
                   bool verbose);

void roster_free(struct roster *roster);
