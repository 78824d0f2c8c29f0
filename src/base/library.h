/*
 * Shared libraries that are loaded on first use, since linking them would slow every start.
 * A module lists the functions that it calls, and gets a struct of pointers to them:
 *
 *     #define ZLIB_FUNCTIONS(X) X(gzread) X(gzclose)
 *     static struct { ZLIB_FUNCTIONS(LIBRARY_POINTER) } z;
 *     static struct library zlib = LIBRARY(ZLIB_SONAME, z, ZLIB_FUNCTIONS);
 *
 *     if (library_load(&zlib, diag))
 *         z.gzread(...);
 */
#pragma once

#include "base/diag.h"

struct library {
    const char *soname; /* found by configure */
    void *pointers;
    const char *const *names; /* in the order of the pointers, and ended by NULL */
    void *handle;
};

#define LIBRARY_POINTER(name) __typeof__(name) *(name);
#define LIBRARY_NAME(name) #name,
#define LIBRARY(file, struct_of_pointers, FUNCTIONS)                                               \
    {                                                                                              \
        .soname = (file), .pointers = &(struct_of_pointers),                                       \
        .names = (const char *const[]){FUNCTIONS(LIBRARY_NAME) NULL},                              \
    }

/* Fills in the pointers, unless that is done already. Any thread may call it. */
bool library_load(struct library *library, struct diag *diag);
