/* The languages that programs can be in, as ninegrid-languages(5) describes them. */
#pragma once

#include "base/buf.h"
#include "base/digest.h"
#include "sandbox/protocol.h"
#include "tables/yaml.h"

/* The words in braces that a language's commands may have, such as {source}. */
enum placeholder {
    PLACEHOLDER_SOURCE,
    PLACEHOLDER_FOLDER,
    PLACEHOLDER_CLASS,
    PLACEHOLDER_MAIN,
    PLACEHOLDER_ENCODING,
    PLACEHOLDERS
};

/* This one stands alone, and becomes an argument for each file. */
#define PLACEHOLDER_SOURCES "{sources}"

/* PATTERN with its placeholders filled in from VALUES, as a new string. */
char *placeholders_fill(const char *pattern, const char *const values[PLACEHOLDERS]);

/* An #include that many programs start with, and that can be made a precompiled header (pch). */
struct pch_include {
    char *line;
    uint64_t min_programs; /* for each processor; with fewer, it saves no time */
};

struct pch_recipe {
    struct pch_include *includes;
    size_t count;        /* 0 if the language precompiles nothing */
    char *source;        /* the file that holds such a line */
    char *output;        /* the file that is made of it */
    struct strings make; /* added to the first compile command, to make the output */
    struct strings use;  /* added to it, to use the output */
};

struct language {
    char *name;
    struct position at;
    struct digest digest; /* of all that its entry says */

    struct strings extensions; /* none for ready executables */
    struct strings headers;    /* extensions of files that only ever help a program */
    struct strings comments;   /* as in `struct tokens` */
    struct strings entry; /* phrases that show an entry point; none if every file is a program */
    char *source;         /* what a lone file is called while it is judged */

    struct strings *compiles; /* commands to try in turn */
    size_t compile_count;
    struct strings give_up; /* a command that succeeds if only the first of them is worth trying */
    struct pch_recipe pch;
    struct strings run;
    struct strings environment;
    struct strings version; /* a command whose output changes when the compiler does */
    struct strings reads;   /* patterns of folders that it needs, beyond the system's */

    uint64_t time_factor;
    uint64_t extra_ms;
    uint64_t extra_mib;

    /* These follow from the keys above. */
    bool is_executable;    /* its files are binaries or #! scripts, and not source code */
    bool has_preprocessor; /* as C and C++ do */
    bool has_classes;      /* a file is named after its public class, as in Java */
};

struct languages {
    char *path;
    struct language *items;
    size_t count;
};

/* Loads the file at PATH, or the shipped one for NULL. Free LANGUAGES even after a failure. */
bool languages_load(const char *path, struct languages *languages, struct diag *diag);

/* Checks the tree of a languages file, and adds what it describes. */
bool languages_read(const struct node *root, struct languages *languages, struct diag *diag);

void languages_free(struct languages *languages);

/* The language that the extension of NAME belongs to, or NULL. */
const struct language *languages_for_name(const struct languages *languages, const char *name);

/* The language of ready executables, if a file that starts with BYTES is one; otherwise NULL. */
const struct language *languages_for_executable(const struct languages *languages,
                                                struct span bytes);

/* Whether SOURCE has an entry point, outside its comments and quoted text. */
bool language_has_entry(const struct language *language, struct span source);

/*
 * Returns the include that SOURCE starts with, ignoring comments, if it can be precompiled; or
 * NULL.
 */
const struct pch_include *language_pch_include(const struct language *language, struct span source);

/* The limits for a program, including the extra time and memory of its language. */
struct limits language_limits(const struct language *language, uint64_t time_ms,
                              uint64_t memory_mib);
