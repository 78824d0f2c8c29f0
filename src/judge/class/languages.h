/* The languages that programs can be in: their commands and their allowances. */
#pragma once

#include "judge/sandbox/protocol.h"
#include "tables/yaml.h"

struct language {
    char *name;
    struct position at;
    struct strings extensions; /* none for ready executables */
    char *source;              /* what the file is called while it is judged */
    struct strings compile;    /* may be empty */
    struct strings run;
    struct strings reads; /* patterns of folders that it needs, beyond the system's */
    uint64_t time_factor;
    uint64_t extra_ms;
    uint64_t extra_mib;
};

struct languages {
    char *path;
    struct language *items;
    size_t count;
};

/* Loads the file at PATH, or the shipped one for NULL. Says what is wrong; free it either way. */
bool languages_load(const char *path, struct languages *languages);

/* Checks the tree of a languages file, and adds what it describes. */
bool languages_read(const struct node *root, struct languages *languages, struct diag *diag);

void languages_free(struct languages *languages);

/* The language of the file at PATH, or NULL if it is not a program. */
const struct language *languages_recognise(const struct languages *languages, const char *path);

/* The limits for a program, once its language's allowance is added. */
struct limits language_limits(const struct language *language, uint64_t time_ms,
                              uint64_t memory_mib);

/* What may stand in braces in a command. */
enum blank { BLANK_SOURCE, BLANK_FOLDER, BLANK_CLASS, BLANK_MAIN, BLANK_ENCODING, BLANKS };

/* PATTERN with its blanks filled from VALUES, as a new string. */
char *language_fill(const char *pattern, const char *const values[BLANKS]);
