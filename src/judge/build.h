/* Making a program ready to run, by compiling it in a sandbox of its own. */
#pragma once

#include "judge/class/program.h"
#include "judge/prepared.h"

/* Starts zeroed. */
struct build {
    struct buf reason;      /* why the program is rejected; empty if it is ready */
    struct buf messages;    /* of a compiler that refused it */
    bool doubtful;          /* on a quiet machine it might have compiled */
    struct package package; /* the sources, and what the compiler made of them */
    struct strings command; /* which runs it */
    struct strings environment;
};

static inline bool build_is_ready(const struct build *build)
{
    return build->reason.len == 0;
}

/* The opening of PROGRAM, if it is one that can be prepared; otherwise NULL. */
const struct opening *build_opening(const struct program *program);

/* Fills in the command and the environment, which need no compiler. */
void build_plan(const struct program *program, const struct mounts *mounts, struct build *build);

/* Fills in the rest. PREPARED is NULL, or the program's opening. Fails only if the judge does. */
bool build_compile(const struct program *program, const struct mounts *mounts,
                   const struct prepared *prepared, struct build *build, struct diag *diag);

void build_free(struct build *build);
