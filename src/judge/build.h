/* Making a program ready to run: reading it, and compiling it in a sandbox of its own. */
#pragma once

#include "judge/class/programs.h"
#include "judge/sandbox/sandbox.h"

struct build {
    enum build_state {
        BUILD_WAITING,
        BUILD_READY,
        BUILD_REJECTED, /* the author's fault */
        BUILD_FAILED,   /* the judge's fault */
    } state;
    struct buf reason; /* for the last two */
    struct package package;
    struct strings command;
};

/* Whether the commands that the programs of PROGRAMS need are installed. If not, says so. */
bool build_check_tools(const struct programs *programs, const struct languages *languages,
                       const struct mounts *mounts);

/* Fills in BUILD, which starts zeroed. */
void build_program(const struct program *program, const struct mounts *mounts, struct build *build);

/* Whether OUTCOME shows that the judge's own COMMAND did not start. If so, fills DIAG. */
bool build_tool_failed(const struct strings *command, const struct outcome *outcome,
                       struct diag *diag);

void build_free(struct build *build);
