#include "base/cleanup.h"

#include "base/alloc.h"

#include <pthread.h>
#include <signal.h>

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static pthread_rwlock_t delays = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
static LIST_HEAD(, cleanup) hooks = LIST_HEAD_INITIALIZER(hooks);
static sigset_t watched;

void cleanup_lock(void)
{
    pthread_mutex_lock(&lock);
}

void cleanup_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

void cleanup_delay(void)
{
    pthread_rwlock_rdlock(&delays);
}

void cleanup_allow(void)
{
    pthread_rwlock_unlock(&delays);
}

void cleanup_add(struct cleanup *hook, void (*undo)(void *subject), void *subject)
{
    hook->undo = undo;
    hook->subject = subject;
    cleanup_lock();
    LIST_INSERT_HEAD(&hooks, hook, link);
    cleanup_unlock();
}

void cleanup_run(struct cleanup *hook)
{
    cleanup_lock();
    LIST_REMOVE(hook, link);
    hook->undo(hook->subject);
    cleanup_unlock();
}

void cleanup_run_all(void)
{
    cleanup_lock();
    pthread_rwlock_wrlock(&delays);
    for (const struct cleanup *hook = LIST_FIRST(&hooks); hook; hook = LIST_NEXT(hook, link))
        hook->undo(hook->subject);
}

static void *await_signal(void *unused)
{
    int number = 0;
    sigwait(&watched, &number);
    cleanup_run_all();
    /* Dying of the signal itself lets a calling shell stop too. */
    pthread_sigmask(SIG_UNBLOCK, &watched, NULL);
    raise(number);
    return unused;
}

void cleanup_watch_signals(void)
{
    static const int stoppers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    sigemptyset(&watched);
    for (size_t i = 0; i < COUNT_OF(stoppers); i++) {
        struct sigaction action;
        if (sigaction(stoppers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&watched, stoppers[i]);
    }
    pthread_t thread;
    pthread_sigmask(SIG_BLOCK, &watched, NULL);
    if (pthread_create(&thread, NULL, await_signal, NULL) == 0)
        pthread_detach(thread);
    else
        pthread_sigmask(SIG_UNBLOCK, &watched, NULL);
}
