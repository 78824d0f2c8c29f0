/*
 * A folder of entries, each found by the digest of all that it depends on. So nothing is ever out
 * of date, only unused, and any number of threads and machines can share the folder without a lock:
 * an entry appears whole, and two that have one key are as good as each other.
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
    char *fault; /* why the first entry that could not be kept was not */
};

/* Uses a subfolder of FOLDER, and makes both if it must. Close CACHE even after a failure. */
bool cache_open(struct cache *cache, const char *folder, struct diag *diag);

/* A quick guess at what cache_read would return. */
bool cache_has(const struct cache *cache, const struct digest *key);

/* Warns if some entry could not be kept. */
void cache_close(struct cache *cache, const struct sink *sink);

/* Adds the content of the file at PATH to a key. */
bool cache_digest_file(struct digester *digester, const char *path, struct diag *diag);

/*
 * What the cache keeps of a program: its build, and what it did in each run. Verdicts are not kept.
 * They are worked out again from the runs, so a corrected answer file needs no program to be run.
 *
 * Each key is made from the one before it:
 *
 *     ninegrid and its runner, the sandbox, the shell's limits     the judge's key
 *       + the language's entry, its tools and their version        a language's
 *       + the program's files                                      a build's
 *       + the limits and the input                                 a run's
 *
 * Nothing that is doubtful is kept. Nor is a failure of the judge, which has no build or run.
 */

/* SHELL_LIMITS are as from host_lift_limits. */
bool key_of_judge(const struct mounts *mounts, struct span shell_limits, struct digest *key,
                  struct diag *diag);
bool key_of_language(const struct digest *judge, const struct language *language,
                     const struct mounts *mounts, struct digest *key, struct diag *diag);
struct digest key_of_build(const struct digest *language, const struct program *program);
struct digest key_of_run(const struct digest *build, const struct limits *limits,
                         struct span input);

/* Fills in what build_compile would. False if it is not in the cache. */
bool cache_get_build(const struct cache *cache, const struct digest *key, struct build *build);
void cache_put_build(struct cache *cache, const struct digest *key, const struct build *build);

bool cache_get_run(const struct cache *cache, const struct digest *key, struct run *run);
void cache_put_run(struct cache *cache, const struct digest *key, const struct run *run);
