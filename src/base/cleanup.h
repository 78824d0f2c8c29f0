/*
 * What must be undone if the program is stopped: temporary files and child processes.
 *
 * A thread of its own waits for the signal, so an undo function is ordinary code. It takes the
 * lock and never gives it back: once tidying has begun, no other thread can make a new mess.
 */
#pragma once

#include <sys/queue.h>

struct cleanup {
    void (*undo)(void *subject);
    void *subject;
    LIST_ENTRY(cleanup) link;
};

/* Starts to watch for Ctrl-C, SIGTERM and the like. Call it before starting any other thread. */
void cleanup_watch_signals(void);

/* Hold the lock from making a thing until its cleanup is added. It can be taken twice. */
void cleanup_lock(void);
void cleanup_unlock(void);

/*
 * Like the lock, for adding a file to a folder that has its cleanup already. Many threads can do so
 * at once. In between, do not allocate memory: running out of it would wait for this very thread.
 */
void cleanup_delay(void);
void cleanup_allow(void);

/* Has UNDO called on SUBJECT if the program is stopped. The caller provides HOOK. */
void cleanup_add(struct cleanup *hook, void (*undo)(void *subject), void *subject);

/* Undoes the thing now, and forgets it. */
void cleanup_run(struct cleanup *hook);

/* Undoes everything, newest first, for a caller that is about to end the program. */
void cleanup_run_all(void);
