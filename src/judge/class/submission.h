/* A program: a file with an entry point, and those of its author's files that go with it. */
#pragma once

#include "archive/read.h"
#include "base/diag.h"
#include "judge/languages/languages.h"

struct source {
    char *name;        /* relative, without dots for folders, and unique in its program */
    struct span bytes; /* without a byte order mark, and never UTF-16 */
    bool linked;       /* it is given to the compiler; any other is only put beside the rest */
};

struct program {
    const char *path; /* of the entry point, for reports */
    const struct language *language;
    const struct solver *named; /* the puzzle that it says it is for, if any */
    struct source *sources;     /* the entry point first */
    size_t count;
};

/*
 * The class: who handed in what, held in memory. It is found in four steps, each in its own file:
 *
 *     survey.c    which files and folders are whose, by the layouts of downloads.c
 *     gather.c    reading all that is one author's, archives included
 *     roles.c     which of those files are programs, and which only help
 *     helpers.c   which helpers go with each program
 *
 * Whatever is wrong with an author's files is recorded in their submission, and stops nothing.
 */

struct submitted_file {
    char *path; /* as reports show it: class/ana/hw.zip/main.c.txt */
    char *root; /* the path that the user gave, or its folder */
    char *name; /* as it was meant, below ROOT: ana/hw.zip/main.c */
    enum file_role {
        FILE_PROGRAM,
        FILE_HELPER,     /* source with no entry point, or that another imports */
        FILE_HEADER,     /* or source that another includes */
        FILE_OTHER,      /* a document, a test, a build script */
        FILE_UNREADABLE, /* a file, a folder or an archive */
    } role;
    char *skip_reason;               /* for the last two: why it is not a program */
    const struct language *language; /* NULL if it has none */
    struct buf bytes;                /* if it has a language, or is a header */
};

struct submission {
    char *author;
    char *id; /* "" if there is none */
    bool late;
    enum submission_state {
        SUBMISSION_EMPTY,
        SUBMISSION_NO_PROGRAM,
        SUBMISSION_READY,
    } state;
    char *path; /* of the first file or folder */
    struct submitted_file *files;
    size_t file_count;
    struct program *programs;
    size_t program_count;
    struct strings notes; /* what was left out, and a person should know */
};

struct submissions {
    struct submission *items; /* in natural order of authors */
    size_t count;
    const struct class_layout *layout; /* the layout that was recognised, or NULL */
    struct strings places;             /* on the disk: all that the teacher's own paths lead to */
};

struct class_search {
    const struct strings *paths;
    const struct strings *not_work; /* the run's own files, should they lie among the class's */
    const struct languages *languages;
    bool several_puzzles;
    const struct sink *sink;
};

/* Fails only for what the teacher must mend. Free CLASS either way. */
bool submissions_find(struct submissions *class, const struct class_search *search,
                      struct diag *diag);

/* What the file at PATH, which starts with HEAD, is if no report may take its place; or NULL. */
const char *submissions_hold(const struct submissions *class, const struct languages *languages,
                             const char *path, struct span head);

void submissions_free(struct submissions *class);

/* "ana (1001)", for use within one expression. */
struct submission_label {
    char text[256];
};

struct submission_label submission_label(const struct submission *submission);

/* Reading what is one author's into their submission, within limits that are theirs alone. */

struct claim;

/* Adds the files in and below the COUNT CLAIMS to SUBMISSION, and finds its programs. */
void gather(struct submission *submission, const struct claim *claims, size_t count,
            const struct languages *languages);

/* Frees all that SUBMISSION holds. */
void submission_free(struct submission *submission);

/* For an allowance, whose context is the languages: whether a class has a use for this file. */
bool gather_wants(const char *path, struct span head, const void *languages);
