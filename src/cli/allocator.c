/*
 * Libraries check their large allocations, whose sizes come from a file, and report a failure as an
 * error in that file. They often do not check small ones: libarchive crashes or exits with status
 * 1, libxlsxwriter leaves parts out of the workbook, and glibc's glob frees a block twice.
 *
 * So this file wraps libc's malloc for every library, and ends the program if a small allocation
 * fails. A build with sanitizers leaves the wrapper out, because they must wrap malloc themselves.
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

/* This needs no lock: the first allocation always happens before a second thread starts. */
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
    /* With its own allocator, GMP would abort after a failure of any size. */
    mp_set_memory_functions(xmalloc, resize_number, NULL);
}
