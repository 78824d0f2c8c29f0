/*
 * Which step each worker takes next. A program is built and then run on each case; and before it is
 * built, its opening may be prepared. Steps are not taken in order, since a worker would then wait
 * for another's compiler. A free worker takes the first of these that there is:
 *
 *   1. an opening to prepare, as many builds gain from it;
 *   2. the next run of its own program, for which it has a sandbox already;
 *   3. a build that is not waiting for its opening;
 *   4. a run of another worker's program, so that they all finish together;
 *   5. any build, without its opening, which is better than total idle.
 *
 * Programs and openings are only numbers here. All the functions can be called on any thread.
 */
#pragma once

#include "base/diag.h"
#include "judge/cases.h"
#include "judge/marks/verdict.h"
#include "sandbox/mounts.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NO_OPENING SIZE_MAX

struct run_step {
    enum step_kind { STEP_NONE, STEP_PREPARE, STEP_BUILD, STEP_RUN } kind;
    size_t opening; /* to prepare; or, for a build, one whose preparing is over, or NO_OPENING */
    size_t program;
    size_t run;
};

struct agenda;

/* Add every program before any step is taken. */
struct agenda *agenda_new(size_t openings);
void agenda_add_program(struct agenda *agenda, size_t opening, size_t runs);
void agenda_free(struct agenda *agenda);

/* Replaces a worker's last STEP, at first zeroed, with its next. False once none can come. */
bool agenda_take(struct agenda *agenda, struct run_step *step);

/*
 * Says that STEP is over, and returns whether it was its program's last. After a build that has
 * REJECTED the program, there are no runs.
 */
bool agenda_finish(struct agenda *agenda, const struct run_step *step, bool rejected);

/* Whether every step of PROGRAM is over. Waits a short while for that, unless it has stopped. */
bool agenda_await(struct agenda *agenda, size_t program);

unsigned agenda_percent_done(struct agenda *agenda);

/* Building every program and running it on its cases, on several workers. */

struct schedule {
    const struct trial *trials; /* neighbours that have one program share its build */
    size_t count;

    /*
     * Called on the caller's thread, for each trial in order. RESULTS has one for each case, or is
     * a single CE, and now belongs to the callee.
     */
    bool (*take)(const struct trial *trial, struct result results[], void *context,
                 struct diag *diag);
    void *context;

    const struct languages *languages;
    struct mounts *mounts;
    const struct sink *sink;
    const char *cache_folder; /* NULL for none */
    size_t jobs;              /* 0 for the processors available */
    uint64_t time_ms;         /* 0 for each test set's own */
    uint64_t memory_mib;      /* likewise */
};

/* Fails if the judge itself does, or TAKE. If a compiler is missing, no program is run. */
bool schedule_run(const struct schedule *schedule, struct diag *diag);
