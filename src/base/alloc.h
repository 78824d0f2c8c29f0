/* Allocation that never returns NULL: without memory, the program tidies up and ends. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
/* An empty array may be NULL, to which C lets nothing be added. */
#define END_OF(items, count) ((count) > 0 ? (items) + (count) : (items))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Sets the exit status for running out of memory. */
void alloc_set_failure_status(int status);

/* Tidies up and ends the program. For an allocation that failed inside a library. */
_Noreturn void out_of_memory(void);

void *xmalloc(size_t size) __attribute__((returns_nonnull));
void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *xrealloc(void *memory, size_t size) __attribute__((returns_nonnull));
char *xstrdup(const char *string) __attribute__((returns_nonnull));
char *xstrndup(const char *string, size_t length) __attribute__((returns_nonnull));
char *xasprintf(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));

/* Makes room for one more in an array of COUNT items that has only ever grown by this call. */
void *array_grow(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* A list of strings that owns them. ITEMS ends with NULL, so it can be an argument vector. */
struct strings {
    char **items;
    size_t count;
};

/* Adds STRING, which the list now owns. */
void strings_take(struct strings *list, char *string);

/* Adds a copy of STRING. */
void strings_add(struct strings *list, const char *string);

/* Adds a copy of each string up to a NULL. */
void strings_add_all(struct strings *list, ...) __attribute__((sentinel));

bool strings_have(const struct strings *list, const char *string);

void strings_free(struct strings *list);
