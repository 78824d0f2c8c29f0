/*
 * The class: who handed in what, held in memory. It is found in four steps:
 *
 *     find.c         which files and folders are whose, by the parsers in layouts.c
 *     authors.c      which of those are one person's, and which attempt is the latest
 *     submission.c   reading all that is one author's, archives included
 *     roles.c        which of those files are programs, and which only help
 *
 * Whatever is wrong with an author's files is recorded in their submission, and stops nothing.
 */
#pragma once

#include "archive/read.h"
#include "base/diag.h"
#include "files/path.h"
#include "judge/languages/languages.h"

struct class_layout;

struct source {
    char *name;        /* relative, without dots for folders, and unique in its program */
    struct span bytes; /* without a byte order mark, and never UTF-16 */
    bool linked;       /* it is given to the compiler; any other is only put beside the rest */
};

/* A program must fit into a sandbox, whatever else its author handed in. */
enum { PROGRAM_MAX_SOURCES = 100 };

/* A file with an entry point, and those of its author's files that go with it. */
struct program {
    const char *path; /* of the entry point, for reports */
    const struct language *language;
    const struct solver *named; /* the puzzle that it says it is for, if any */
    struct source *sources;     /* the entry point first */
    size_t count;
    bool is_incomplete; /* it has files that did not fit into PROGRAM_MAX_SOURCES */
};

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

/* The name of FILE without its folders or its extension. */
static inline struct span file_stem(const struct submitted_file *file)
{
    return span_between(path_name(file->name), path_extension(file->name));
}

struct submission {
    char *author;
    char *id;                          /* "" if there is none */
    char *alias;                       /* see `struct parsed_name`; "" if there is none */
    const struct class_layout *layout; /* NULL if it is in none */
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
    const struct strings *not_work; /* the run's own files, which may be among the class's */
    const struct languages *languages;
    const struct class_layout *layout; /* from --layout; NULL to decide from the names */
    bool several_puzzles;
    const struct sink *sink;
};

/* Fails only for what the teacher must fix. Free CLASS either way. */
bool submissions_find(struct submissions *class, const struct class_search *search,
                      struct diag *diag);

/* Returns what the file at PATH is, if no report may replace it; or NULL. */
const char *submissions_hold(const struct submissions *class, const struct languages *languages,
                             const char *path);

void submissions_free(struct submissions *class);

/* Returns why SUBMISSION, which is not ready, has nothing to judge. */
static inline const char *submission_lack(const struct submission *submission)
{
    return submission->state == SUBMISSION_EMPTY ? "nothing handed in"
                                                 : "no program among the files";
}

/* "ana (1001)", for use within one expression. */
struct submission_label {
    char text[256];
};

struct submission_label submission_label(const struct submission *submission);

/* Reading what is one author's into their submission, within limits that are theirs alone. */

struct work;

/* Adds the files in and below the COUNT pieces of WORK to SUBMISSION, and finds its programs. */
void gather(struct submission *submission, const struct work *work, size_t count,
            const struct languages *languages);

/* Frees all that SUBMISSION holds. */
void submission_free(struct submission *submission);

/* For archive_limits, whose context is the languages: whether a class has a use for this file. */
bool gather_wants(const char *path, struct span head, const void *languages);
