/* Finding the cases under the paths that the user gave, in the order of the report. */
#pragma once

#include "batch/settings.h"
#include "files/file.h"

enum { MAX_FOLDER_DEPTH = 128 };

enum find_kind {
    FIND_CASE,
    FIND_POSSIBLE_CASE, /* a case if a solver recognises its content */
    FIND_LONE_ANSWER,   /* an answer file with no case */
    FIND_SKIPPED,
    FIND_FAULT, /* a folder that cannot be searched */
};

struct find {
    enum find_kind kind;
    struct listed_file file;
    struct listed_file answer; /* without one, where it should go; "" if nowhere */
    bool has_answer;
    const char *reason; /* for the last two kinds; else "" */
    struct settings *settings;
};

/* The strings in FIND last only for the call. Returns false to stop the walk. */
typedef bool walk_visitor(const struct find *find, void *context);

/* False if VISIT stopped it, or after saying what is wrong with a settings file. */
bool walk(char *const paths[], size_t count, struct settings *base, walk_visitor *visit,
          void *context);

/* The folders that a search has come down through, innermost first. */
struct ancestor {
    const char *path;
    const struct ancestor *parent;
};

/* Whether the link at PATH leads to one of its ANCESTORS, or to a folder above one. */
bool link_makes_a_loop(const char *path, const struct ancestor *ancestors);
