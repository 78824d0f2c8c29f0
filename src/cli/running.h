/* The options of `judge` that say how programs are run, and what they set up. */
#pragma once

#include "cli/usage.h"
#include "judge/schedule.h"

/* Starts zeroed, and must not move once it is open. */
struct running {
    const char *languages_path;
    bool unconfined;

    struct languages languages;
    struct mounts mounts;
    struct schedule schedule; /* the caller adds what is to be run, and who takes the results */
};

/* A child parser, whose input is a `struct running`. */
extern const struct argp running_argp;

/* Close RUNNING even after a failure. */
bool running_open(struct running *running, const struct sink *sink, struct diag *diag);

void running_close(struct running *running);
