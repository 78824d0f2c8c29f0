/*
 * Making a program ready to run: finding its language's tools, such as gcc, precompiling headers,
 * and compiling it in a sandbox of its own. A tool that cannot be run is the judge's failure.
 */
#pragma once

#include "base/diag.h"
#include "base/digest.h"
#include "judge/class/submission.h"
#include "judge/languages/languages.h"
#include "sandbox/sandbox.h"

/* What a compiler may use. */
extern const struct limits tool_limits;

/* Returns a new string: the first tool or interpreter that PROGRAM needs and lacks; or NULL. */
char *build_missing_tool(const struct program *program, const struct mounts *mounts);

/* Returns a new string: the path of the interpreter, if PROGRAM is a #! script; or NULL. */
char *build_interpreter(const struct program *program, const struct mounts *mounts);

/* Adds the content of the executable at PATH. */
bool tool_digest(struct digester *digester, const char *path, struct diag *diag);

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
    const struct pch_include *include;
    struct shared_file file; /* zeroed until it has been made */
    char *failure;           /* why it could not be, if that was tried */
};

/* If this fails, its programs are compiled as usual. */
void pch_make(struct pch *pch, const struct mounts *mounts);

/* Says how it went, as a detail, and frees PCH. */
void pch_close(struct pch *pch, const struct sink *sink);

/* Starts zeroed. */
struct build {
    struct buf reason;      /* why the program is rejected; empty if it is ready */
    struct buf messages;    /* of a compiler that refused it */
    bool doubtful;          /* on a quiet machine it might have compiled */
    struct package package; /* the sources, and what the compiler made of them */
    struct strings command; /* which runs it */
    struct strings environment;
    char *entry; /* the path by which its compiler knows the file with the entry point */
};

static inline bool build_is_ready(const struct build *build)
{
    return build->reason.len == 0;
}

/* Returns the include that PROGRAM starts with, if it can be precompiled; or NULL. */
const struct pch_include *build_pch_include(const struct program *program);

/* Fills in the command and the environment, which need no compiler. */
void build_plan(const struct program *program, const struct mounts *mounts, struct build *build);

/* Fills in the rest. PCH may be NULL. Fails only if the judge does. */
bool build_compile(const struct program *program, const struct mounts *mounts,
                   const struct pch *pch, struct build *build, struct diag *diag);

/* Returns MESSAGES, of the compiler or of a run, with the files named as their author did. */
struct buf build_restore_names(const struct build *build, const struct program *program,
                               struct span messages);

void build_free(struct build *build);
