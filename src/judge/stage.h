/*
 * A program's files as its compiler sees them, and its language's commands with the placeholders
 * filled in.
 *
 * A lone file is given the language's name for it: `-o.c` becomes `../program/main.c`. Files that
 * may name each other keep their names and folders: `../program/src/board.c`. Either way a path
 * starts with the folder, so nothing that an author chose can be read as an option.
 */
#pragma once

#include "judge/class/submission.h"
#include "judge/languages/java.h"
#include "sandbox/sandbox.h"

struct staging {
    struct package package;
    struct strings sources; /* the paths to compile, from the one with the entry point */
    struct java_names names;
    const char *encoding;
    size_t named; /* how many of the sources, from the first, the entry leads to by name */
};

/* Which files {sources} stands for. */
enum linking { LINK_HELPERS, LINK_NAMED, LINK_ENTRY_ALONE, LINKINGS };

struct staging staging_of_program(const struct program *program);
struct staging staging_of_file(const char *name, struct span bytes);

size_t staging_count(const struct staging *staging, enum linking linking);

/* Adds the words of PATTERN to WORDS, with their placeholders filled in. */
void staging_fill(const struct staging *staging, enum linking linking,
                  const struct strings *pattern, struct strings *words);

void staging_free(struct staging *staging);

/* The program whose entry point is ENTRY, once the roles of SUBMISSION are settled. */
struct program program_assemble(const struct submission *submission,
                                const struct submitted_file *entry);
