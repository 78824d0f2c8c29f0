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
#pragma once

#include "judge/build.h"
#include "judge/cache.h"
#include "judge/sandbox/sandbox.h"

/* SHELL_LIMITS are as from host_lift_limits. */
bool key_of_judge(const struct mounts *mounts, struct span shell_limits, struct digest *key,
                  struct diag *diag);
bool key_of_language(const struct digest *judge, const struct language *language,
                     const struct mounts *mounts, struct digest *key, struct diag *diag);
struct digest key_of_build(const struct digest *language, const struct program *program);
struct digest key_of_run(const struct digest *build, const struct limits *limits,
                         struct span input);

/* Fills in what build_compile would. False if it is not in the cache. */
bool recall_build(const struct cache *cache, const struct digest *key, struct build *build);
void remember_build(struct cache *cache, const struct digest *key, const struct build *build);

bool recall_run(const struct cache *cache, const struct digest *key, struct run *run);
void remember_run(struct cache *cache, const struct digest *key, const struct run *run);
