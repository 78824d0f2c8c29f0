/*
 * Libraries check their large allocations, whose sizes come from a file: such a failure is that
 * file's fault, and the run goes on. With small ones they are careless. libarchive crashes or exits
 * with status 1, libxlsxwriter leaves parts out of the workbook, and glibc's glob frees twice.
 *
 * So this file stands in front of libc's malloc, for every library, and a small allocation that
 * fails never returns. The sanitizers have to be first in line themselves, and go without.
 */
#include "cli/allocator.h"

#include "base/alloc.h"
#include "cli/commands.h"

#include <dlfcn.h>
#include <gmp.h>

#ifndef SANITIZED

enum { SMALL = 16 << 20 };

void *checked_malloc(size_t size) __asm__("malloc");
void *checked_calloc(size_t count, size_t size) __asm__("calloc");
void *checked_realloc(void *memory, size_t size) __asm__("realloc");

static struct {
    __typeof__(checked_malloc) *malloc;
    __typeof__(checked_calloc) *calloc;
    __typeof__(checked_realloc) *realloc;
} next;

/* The first call may come before main, but it comes before any second thread. */
static void find_next(void)
{
    if (next.malloc)
        return;
    next.malloc = dlsym(RTLD_NEXT, "malloc");
    next.calloc = dlsym(RTLD_NEXT, "calloc");
    next.realloc = dlsym(RTLD_NEXT, "realloc");
}

static void *checked(void *memory, size_t count, size_t size)
{
    if (!memory && size > 0 && count <= SMALL / size)
        out_of_memory();
    return memory;
}

void *checked_malloc(size_t size)
{
    find_next();
    return checked(next.malloc(size), 1, size);
}

void *checked_calloc(size_t count, size_t size)
{
    find_next();
    return checked(next.calloc(count, size), count, size);
}

void *checked_realloc(void *memory, size_t size)
{
    find_next();
    return checked(next.realloc(memory, size), 1, size);
}

#endif

static void *resize_number(void *memory, size_t old_size, size_t size)
{
    (void)old_size;
    return xrealloc(memory, size);
}

void allocator_set_up(void)
{
    alloc_set_failure_status(EXIT_TROUBLE);
    /* GMP aborts at a failure of any size. */
    mp_set_memory_functions(xmalloc, resize_number, NULL);
}
