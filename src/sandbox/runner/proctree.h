/* A program and all the processes that it starts. Orphans come to the runner, so none is missed. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

struct proctree {
    bool alone; /* in a sandbox: every process but the runner belongs to it */
    pid_t head;
    bool head_ended;
    int head_status;
    uint64_t reaped_cpu_us;
    uint64_t reaped_peak_kib;
};

struct usage {
    uint64_t cpu_ms;     /* so far */
    uint64_t memory_kib; /* resident now, added over the processes */
    bool some_asleep;    /* a thread has chosen to wait, or is stopped */
    bool some_awake;     /* a thread is running, or waits for a processor, the disk or the kernel */
};

struct usage proctree_usage(const struct proctree *proctree);

/* Accounts for the processes that have ended. */
void proctree_reap(struct proctree *proctree);

/* Kills those that are left, and accounts for them. */
void proctree_end(struct proctree *proctree);
