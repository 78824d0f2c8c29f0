/* Finding the cases under the paths that the user gave, in the order of the report. */
#pragma once

#include "base/diag.h"
#include "cases/argument.h"
#include "cases/settings.h"

enum found_kind {
    FOUND_CASE,
    FOUND_POSSIBLE_CASE,   /* a case if it, or its answer file, has recognisable content */
    FOUND_POSSIBLE_ANSWER, /* an answer with no case if its content is one; otherwise skipped */
    FOUND_LONE_ANSWER,     /* an answer file with no case */
    FOUND_ARCHIVE,         /* one that is not an argument, and so is not opened */
    FOUND_SKIPPED,
    FOUND_FAULT, /* a folder that cannot be searched */
};

struct found_file {
    enum found_kind kind;
    bool has_answer;
    bool is_placed_like_answer; /* so it is an answer with no case, if its content is an answer */
    struct listed_file file;
    struct listed_file answer; /* if it has none, the path for a new one, or "" */
    struct span other_answers; /* the paths of any further answer files, each ended by NUL */
    const char *reason;        /* why it is skipped or faulty; otherwise "" */
    struct dir_settings *settings;
    size_t argument; /* the index of the argument that it was found under */
};

struct case_search {
    const struct argument *arguments;
    size_t count;
    struct dir_settings *base;
    const struct strings *excluded; /* globs; may be NULL */
    bool *matched;                  /* optional: for each glob, is set once it matches */
    const struct sink *sink;
    bool names_answers; /* work out the paths of missing answer files */
    bool neighbours;    /* also visit the cases nearby that could have the same answer files */

    /* Called for each file. The strings in FOUND are valid only during the call. */
    bool (*visit)(const struct found_file *found, void *context, struct diag *diag);
    void *context;
};

/* Visits the files. Fails if a visit does, or if a settings file is faulty. */
bool find_cases(const struct case_search *search, struct diag *diag);
