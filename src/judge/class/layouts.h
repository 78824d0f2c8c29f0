/*
 * The ways in which course systems lay out a class's work. Each layout is a pure function from the
 * name of a file or a folder to whose it is.
 */
#pragma once

#include "base/span.h"

#include <stdint.h>

/* What a parser may know about an entry. */
struct entry_name {
    const char *name;
    struct span stem; /* NAME without a file's extension */
    bool is_folder;
    struct span folder_name;
    size_t shared_prefix; /* see blackboard_shared_prefix */
};

/* The spans point into the name, and any of them may be empty. */
struct parsed_name {
    struct span author;
    struct span id;
    struct span alias; /* another key by which a roster can know the author */
    struct span file;  /* what the student called it; empty for a folder that the system made */
    struct span assignment; /* attempts replace each other only within one */
    uint64_t attempt;       /* a later one has a higher number */
    bool late;
    bool is_receipt; /* it shows that there was an attempt, and is no part of it */
};

struct class_layout {
    const char *option;      /* its name for --layout */
    const char *description; /* for the summary */
    /* NULL for the last two. */
    bool (*parse)(const struct entry_name *entry, struct parsed_name *parsed);
    const char *id_header;    /* of the column in which the system's roster has its ids, or NULL */
    const char *alias_header; /* likewise, for the aliases */
    bool has_private_ids;     /* they mean nothing in any other column */
};

enum layout_index {
    LAYOUT_MOODLE, /* the more distinctive its names, the earlier a layout comes */
    LAYOUT_BLACKBOARD,
    LAYOUT_BRIGHTSPACE,
    LAYOUT_GRADESCOPE,
    LAYOUT_GITHUB,
    LAYOUT_CANVAS,
    LAYOUT_NUMBERED, /* from here on, people choose the names and not a system */
    LAYOUT_PLAIN,
    LAYOUT_AUTHOR,
    LAYOUTS,
};

extern const struct class_layout layouts[LAYOUTS];

static inline bool is_layout(const struct class_layout *layout, enum layout_index index)
{
    return layout == &layouts[index];
}

static inline bool is_course_system(const struct class_layout *layout)
{
    return layout && layout < &layouts[LAYOUT_NUMBERED];
}

/*
 * Blackboard's names start ASSIGNMENT_USER, and both parts may have underscores. Call this for each
 * NAME in a folder, with SHARED zeroed at first. It returns the length of their common assignment.
 */
size_t blackboard_shared_prefix(const char *name, struct span *shared);

/* Returns a new string: the name of the receipt for a Blackboard file. */
char *blackboard_receipt_name(const char *name);

/* Corrects PARSED, from the file NAME, by the first line of its RECEIPT. */
void blackboard_read_receipt(const char *name, struct span receipt, struct parsed_name *parsed);

/* Returns a new string: a Canvas FILE without the -1 or -2 of a repeated upload. */
char *canvas_original_name(struct span file);

/* Whether the file at PATH may be a system's own record of whose work is whose. */
bool layouts_need(const char *path);
