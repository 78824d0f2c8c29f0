/*
 * What the judge and its runner say to each other, over a socket on the runner's standard input.
 *
 *   runner: an empty outcome, with its scratch folder     once, when it is ready
 *   judge:  limits, with an input file and an output file for each run
 *   runner: the outcome
 *
 * When the socket closes, for whatever reason, the runner kills what it started and ends.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The runner's first argument. The command to run follows it. */
#define RUNNER_CONFINED "confined"
#define RUNNER_UNCONFINED "unconfined"

enum { OUTPUT_MAX_MIB = 8, SCRATCH_MAX_MIB = 64, MOST_PROCESSES = 128, MOST_MESSAGE_FDS = 2 };

struct limits {
    uint64_t cpu_ms;
    uint64_t idle_ms; /* time in which no thread is running or waiting for a processor */
    uint64_t memory_kib;
};

struct outcome {
    int exec_error; /* errno, if the command did not start */
    int status;     /* as from wait */
    uint64_t cpu_ms;
    uint64_t memory_kib;
    bool too_idle;
    bool too_much_output;
    bool left_traces;  /* in the scratch folder, so this runner must serve no other case */
    char errors[4096]; /* the start of standard error, and a NUL */
};

/* One message of SIZE bytes, with COUNT file descriptors. Both set errno on failure. */
bool message_send(int socket, const void *bytes, size_t size, const int fds[], size_t count);
bool message_receive(int socket, void *bytes, size_t size, int fds[], size_t count);
