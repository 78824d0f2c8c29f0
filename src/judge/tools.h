/* The installed commands that a language names, such as gcc. Any fault of theirs is the judge's. */
#pragma once

#include "judge/class/languages.h"
#include "judge/sandbox/sandbox.h"

/* What a compiler may use. */
extern const struct limits tool_limits;

/* The first tool of LANGUAGE that programs could not run, or NULL. */
const char *tools_missing(const struct language *language, const struct mounts *mounts);

/* Adds all that would change if the tools of LANGUAGE were replaced. */
bool tools_identify(const struct language *language, const struct mounts *mounts,
                    struct digester *digester, struct diag *diag);

/* If COMMAND starts with a tool, puts its whole path there. */
void tool_locate(struct strings *command, const struct mounts *mounts);

/* Runs the command of LAUNCH, and starts SANDBOX for it if that is stopped. */
bool tool_run(struct sandbox *sandbox, const struct launch *launch, const struct limits *limits,
              struct span input, struct run *run, struct diag *diag);
