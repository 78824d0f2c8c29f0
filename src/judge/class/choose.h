/* Choosing the layout that best fits the names in one folder. */
#pragma once

#include "judge/class/folder.h"
#include "judge/class/layouts.h"

/* The result of parsing each name in a folder. */
struct parsed_dir {
    const struct class_layout *layout;
    struct parsed_name *names;
    bool *matched;
    size_t matches;
};

/* STATED is the layout from --layout, or NULL. The result has no matches if no layout fits. */
struct parsed_dir choose_layout(const struct class_dir *dir, const struct class_layout *stated);

void parsed_dir_free(struct parsed_dir *parsed);
