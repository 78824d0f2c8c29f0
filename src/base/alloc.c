#include "base/alloc.h"

#include "base/cleanup.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int failure_status = EXIT_FAILURE;

void alloc_set_failure_status(int status)
{
    failure_status = status;
}

void out_of_memory(void)
{
    static const char message[] = "ninegrid: out of memory\n";
    /* Tidying up may need memory too. */
    static _Thread_local bool tidying;
    if (!tidying) {
        tidying = true;
        (void)!write(STDERR_FILENO, message, sizeof message - 1);
        cleanup_run_all();
    }
    _exit(failure_status);
}

static void *or_die(void *memory)
{
    if (!memory)
        out_of_memory();
    return memory;
}

void *xmalloc(size_t size)
{
    return or_die(malloc(size ? size : 1));
}

void *xcalloc(size_t count, size_t size)
{
    return or_die(calloc(count ? count : 1, size));
}

void *xrealloc(void *memory, size_t size)
{
    return or_die(realloc(memory, size ? size : 1));
}

char *xstrdup(const char *string)
{
    return or_die(strdup(string));
}

char *xstrndup(const char *string, size_t length)
{
    return or_die(strndup(string, length));
}

char *xasprintf(const char *format, ...)
{
    char *string = NULL;
    va_list args;
    va_start(args, format);
    const int length = vasprintf(&string, format, args);
    va_end(args);
    return or_die(length < 0 ? NULL : string);
}

void *array_grow(void *items, size_t count, size_t size)
{
    /* The capacity is the next power of two, so nobody has to store it. */
    if (items && (count & (count - 1)) != 0)
        return items;
    return or_die(reallocarray(items, count ? 2 * count : 1, size));
}

void strings_take(struct strings *list, char *string)
{
    list->items = array_grow(list->items, list->count + 1, sizeof *list->items);
    list->items[list->count++] = string;
    list->items[list->count] = NULL;
}

void strings_add(struct strings *list, const char *string)
{
    strings_take(list, xstrdup(string));
}

void strings_add_all(struct strings *list, ...)
{
    va_list args;
    va_start(args, list);
    for (const char *string; (string = va_arg(args, const char *));)
        strings_add(list, string);
    va_end(args);
}

bool strings_have(const struct strings *list, const char *string)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], string) == 0)
            return true;
    return false;
}

void strings_free(struct strings *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (struct strings){0};
}
