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

/*
 * The runner's arguments are one of these modes, then the descriptor of a shared file or -1, and
 * then the command to run.
 */
#define RUNNER_CONFINED "confined"
#define RUNNER_MOUNTING "mounting" /* confined, and it mounts the scratch folder itself */
#define RUNNER_UNCONFINED "unconfined"

/* The working folder, in a sandbox. */
#define SCRATCH_PATH "/scratch"

/* The command has the shared file open as SHARED_FD, so that a link to SHARED_PATH leads to it. */
enum { SHARED_FD = 3 };
#define SHARED_PATH "/proc/self/fd/3"

enum {
    OUTPUT_MAX_MIB = 8,
    SCRATCH_MAX_MIB = 64,
    MAX_PROCESSES = 128,
    MAX_OPEN_FILES = 256,
    ERRORS_KEPT = 8192,
    MAX_MESSAGE_FDS = 2,
};

struct limits {
    uint64_t cpu_ms;
    uint64_t idle_ms; /* time in which every thread is asleep */
    uint64_t memory_kib;
    uint64_t file_mib; /* the size of any one file that it writes; 0 for SCRATCH_MAX_MIB */
};

/* A program may run this far past its time limit, to show whether it only just missed it. */
static inline uint64_t time_margin(const struct limits *limits)
{
    return limits->cpu_ms / 5;
}

struct outcome {
    int exec_error; /* errno, if the command did not start */
    int status;     /* as from wait */
    uint64_t cpu_ms;
    uint64_t memory_kib;
    bool too_idle;
    bool too_much_output;
    bool left_traces; /* in the scratch folder, so this runner must serve no other case */
    bool doubtful;    /* on a quiet machine it might have ended otherwise */
    char errors[ERRORS_KEPT + 1]; /* the start and the end of standard error, as a string */
};

/* One message of SIZE bytes, with COUNT file descriptors. Both set errno on failure. */
bool message_send(int socket, const void *bytes, size_t size, const int fds[], size_t count);
bool message_receive(int socket, void *bytes, size_t size, int fds[], size_t count);
