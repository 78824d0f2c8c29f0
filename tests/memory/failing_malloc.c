/*
 * A library for LD_PRELOAD in which allocation number $FAIL_ALLOCATION fails, whoever asks for it.
 * It writes one byte to the descriptor $FAILED_FD then, so that the caller knows when it has tried
 * them all. Child processes are left alone.
 */
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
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
    countdown = number_in("FAIL_ALLOCATION");
}

static bool fails_now(void)
{
    if (--countdown != 0)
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
