/* Finding the cases under the paths that the user gave, in the order of the report. */
#pragma once

#include "base/diag.h"
#include "cases/argument.h"
#include "cases/pair.h"
#include "cases/settings.h"
#include "files/walk.h"

enum found_kind {
    FOUND_CASE,
    FOUND_POSSIBLE_CASE,   /* a case if its content, or that of its answer, is recognised */
    FOUND_POSSIBLE_ANSWER, /* a lone answer if its content is one; else skipped */
    FOUND_LONE_ANSWER,     /* an answer file with no case */
    FOUND_SKIPPED,
    FOUND_FAULT, /* a folder that cannot be searched */
};

struct found_file {
    enum found_kind kind;
    bool has_answer;
    struct listed_file file;
    struct listed_file answer; /* without one, the path that it should have, or "" */
    const char *reason;        /* why it is skipped or a fault; else "" */
    struct dir_settings *settings;
};

struct case_search {
    const struct argument *arguments;
    size_t count;
    struct dir_settings *base;
    const struct sink *sink;
    bool names_answers; /* that are missing; if not, their path is "" */
    bool neighbours;    /* also visit the other cases in the folder of a file that is named */

    /* The strings in FIND last only for the call. */
    bool (*visit)(const struct found_file *find, void *context, struct diag *diag);
    void *context;
};

/* Fails if a visit does, or at a bad settings file. */
bool find_cases(const struct case_search *search, struct diag *diag);

/* What a file or a folder is taken for, by its name and its place, before it is read. */

/* Whether a file in an archive may be a case, an answer or a table. Suits an allowance. */
bool classify_is_wanted(const char *path, struct span head, const void *unused);
