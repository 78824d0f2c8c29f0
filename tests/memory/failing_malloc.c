/*
 * A library for LD_PRELOAD in which allocation number $FAIL_ALLOCATION fails, whoever asks for it.
 * It writes one byte to the descriptor $FAILED_FD then, so that the caller knows when it has tried
 * them all. Child processes are left alone.
 *
 * Only the first two allocations from each call stack are numbered. Later ones would test the same
 * code again.
 */
#include <errno.h>
#include <execinfo.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

/* glibc's own allocator, which needs no dlsym, as that allocates. */
void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__libc_realloc");

void *failing_malloc(size_t size) __asm__("malloc");
void *failing_calloc(size_t count, size_t size) __asm__("calloc");
void *failing_realloc(void *memory, size_t size) __asm__("realloc");

static atomic_long countdown;
static int failed_fd;

static long number_in(const char *variable)
{
    const char *text = getenv(variable);
    return text ? strtol(text, NULL, 10) : 0;
}

__attribute__((constructor)) static void start(void)
{
    unsetenv("LD_PRELOAD");
    failed_fd = (int)number_in("FAILED_FD");
    /* The first call loads a library, which allocates. */
    backtrace(&(void *){0}, 1);
    countdown = number_in("FAIL_ALLOCATION");
}

/* Counts this call stack, and returns how many times it was seen before. */
static unsigned count_call_stack(void)
{
    enum { DEPTH = 8, SLOTS = 1 << 20 };
    static atomic_uint counts[SLOTS];
    void *frames[DEPTH];
    uint64_t hash = 0;
    /* Only the offset in a page is the same in every run. */
    for (int i = backtrace(frames, DEPTH); i-- > 0;)
        hash = hash * 4099 + (uintptr_t)frames[i] % 4096;
    return counts[hash % (SLOTS - 3)]++;
}

static bool fails_now(void)
{
    if (countdown <= 0 || count_call_stack() >= 2 || --countdown != 0)
        return false;
    (void)!write(failed_fd, "!", 1);
    errno = ENOMEM;
    return true;
}

void *failing_malloc(size_t size)
{
    return fails_now() ? NULL : real_malloc(size);
}

void *failing_calloc(size_t count, size_t size)
{
    return fails_now() ? NULL : real_calloc(count, size);
}

void *failing_realloc(void *memory, size_t size)
{
    return fails_now() ? NULL : real_realloc(memory, size);
}
