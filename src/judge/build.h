/* The installed commands that a language names, such as gcc. Any fault of theirs is the judge's. */
#pragma once

#include "base/diag.h"
#include "judge/class/submission.h"
#include "judge/languages/languages.h"
#include "sandbox/sandbox.h"

/* What a compiler may use. */
extern const struct limits tool_limits;

/* The first tool of LANGUAGE that programs could not run, or NULL. */
const char *tools_missing(const struct language *language, const struct mounts *mounts);

/* Adds all that would change if the tools of LANGUAGE were replaced. */
bool tools_identify(const struct language *language, const struct mounts *mounts,
                    struct digester *digester, struct diag *diag);

/* Runs the command of LAUNCH, and starts SANDBOX for it if that is stopped. */
bool tool_run(struct sandbox *sandbox, const struct launch *launch, const struct limits *limits,
              struct span input, struct execution *run, struct diag *diag);

/*
 * A line that many programs open with, such as the include of a large header, compiled once.
 *
 * It is made in a sandbox that holds that line and nothing of any author's, and is then sealed.
 * Only a program that opens with the very same line is compiled with it, so that the compiler
 * reads what it would have read anyway, in the same order.
 */

struct pch {
    const struct language *language;
    const struct pch_include *opening;
    struct shared_file file; /* zeroed until it has been made */
    char *failure;           /* why it could not be, if that was tried */
};

/* If this fails, its programs are compiled as usual. */
void pch_make(struct pch *prepared, const struct mounts *mounts);

/* Says how it went, as a detail, and frees PREPARED. */
void pch_close(struct pch *prepared, const struct sink *sink);

/* Making a program ready to run, by compiling it in a sandbox of its own. */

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
const struct pch_include *build_pch_include(const struct program *program);

/* Fills in the command and the environment, which need no compiler. */
void build_plan(const struct program *program, const struct mounts *mounts, struct build *build);

/* Fills in the rest. PREPARED is NULL, or the program's opening. Fails only if the judge does. */
bool build_compile(const struct program *program, const struct mounts *mounts,
                   const struct pch *prepared, struct build *build, struct diag *diag);

void build_free(struct build *build);
