/*
 * A folder of builds and runs, each stored under a digest of everything that it depends on. An
 * entry is therefore never out of date, and threads and machines can share the folder without a
 * lock: each entry is written atomically, and two with the same key are interchangeable.
 */
#pragma once

#include "base/diag.h"
#include "base/digest.h"
#include "judge/build.h"
#include "sandbox/sandbox.h"

#include <stdatomic.h>

/* Zeroed, it holds nothing and keeps nothing. */
struct cache {
    char *folder;
    atomic_flag has_fault;
    char *fault; /* the reason for the first failure to write an entry */
};

/* Uses a subfolder of FOLDER, and makes both if it must. Close CACHE even after a failure. */
bool cache_open(struct cache *cache, const char *folder, struct diag *diag);

/* Whether there is an entry for KEY. It may still turn out to be damaged. */
bool cache_has(const struct cache *cache, const struct digest *key);

/* Warns if some entry could not be kept. */
void cache_close(struct cache *cache, const struct sink *sink);

/*
 * What the cache keeps of a program: its build, and what it did in each run. Verdicts are not kept.
 * They are worked out again from the runs, so a corrected answer file needs no program to be run.
 *
 * Each key is made from the one before it:
 *
 *     ninegrid, the sandbox and what it shows, the shell's limits  the judge's key
 *       + the language's entry, its tools and their version        a language's
 *       + the program's files and interpreter                      a build's
 *       + the limits and the input                                 a run's
 *
 * A result that a busy machine may have caused (see `doubtful` in protocol.h) is never stored.
 */

/* SHELL_LIMITS are as from host_lift_limits. */
bool key_of_judge(const struct mounts *mounts, struct span shell_limits, struct digest *key,
                  struct diag *diag);
bool key_of_language(const struct digest *judge, const struct language *language,
                     const struct mounts *mounts, struct digest *key, struct diag *diag);
bool key_of_build(const struct digest *language, const struct program *program,
                  const struct mounts *mounts, struct digest *key, struct diag *diag);
struct digest key_of_run(const struct digest *build, const struct limits *limits,
                         struct span input);

/* Fills in what build_compile would. False if it is not in the cache. */
bool cache_get_build(const struct cache *cache, const struct digest *key, struct build *build);
void cache_put_build(struct cache *cache, const struct digest *key, const struct build *build);

bool cache_get_run(const struct cache *cache, const struct digest *key, struct execution *run);
void cache_put_run(struct cache *cache, const struct digest *key, const struct execution *run);
