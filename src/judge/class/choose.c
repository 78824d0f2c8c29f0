#include "judge/class/choose.h"

#include "base/set.h"
#include "files/path.h"
#include "judge/class/gradescope.h"

#include <stdlib.h>

static struct parsed_dir parse_dir(const struct class_dir *dir, const struct class_layout *layout)
{
    struct parsed_dir parsed = {layout, xcalloc(dir->count, sizeof *parsed.names),
                                xcalloc(dir->count, sizeof *parsed.matched), 0};
    struct entry_name entry = {.folder_name = dir->name};
    struct span shared = {0};
    for (size_t i = 0; is_layout(layout, LAYOUT_BLACKBOARD) && i < dir->count; i++)
        entry.shared_prefix = blackboard_shared_prefix(dir->items[i].name, &shared);
    for (size_t i = 0; i < dir->count; i++) {
        entry.name = dir->items[i].name;
        entry.stem = dir->items[i].stem;
        entry.is_folder = dir->items[i].is_folder;
        parsed.matched[i] = layout->parse(&entry, &parsed.names[i]);
        parsed.matches += parsed.matched[i];
    }
    return parsed;
}

void parsed_dir_free(struct parsed_dir *parsed)
{
    free(parsed->names);
    free(parsed->matched);
    *parsed = (struct parsed_dir){0};
}

/* Counts the different ids. Returns 0 if NAMES_MUST_AGREE and one id has two names. */
static size_t count_ids(const struct parsed_dir *parsed, size_t count, bool names_must_agree)
{
    struct set ids = {0};
    bool agree = true;
    for (size_t i = 0; i < count; i++) {
        if (!parsed->matched[i])
            continue;
        bool is_new = false;
        struct span *author = set_add(&ids, parsed->names[i].id, sizeof *author, &is_new);
        if (is_new)
            *author = parsed->names[i].author;
        else if (!span_equal(*author, parsed->names[i].author))
            agree = false;
    }
    size_t found = ids.count;
    if (names_must_agree && !agree)
        found = 0;
    set_free(&ids);
    return found;
}

/* People also choose names such as ana_2026_12_01.c, so the weaker layouts need more evidence. */
static bool is_convincing(const struct parsed_dir *parsed, const struct class_dir *dir)
{
    if (is_layout(parsed->layout, LAYOUT_NUMBERED))
        return 2 * parsed->matches > dir->count && count_ids(parsed, dir->count, false) > 1;
    if (is_layout(parsed->layout, LAYOUT_CANVAS))
        return 3 * parsed->matches >= dir->count && count_ids(parsed, dir->count, true) > 0;
    if (!is_layout(parsed->layout, LAYOUT_GRADESCOPE))
        return true;
    char *metadata = path_join(dir->path, GRADESCOPE_METADATA);
    const bool convincing = tree_has(dir->tree, metadata);
    free(metadata);
    return convincing;
}

/* Replaces BEST if LAYOUT fits DIR better. */
static void try_layout(const struct class_dir *dir, const struct class_layout *layout,
                       struct parsed_dir *best)
{
    struct parsed_dir parsed = parse_dir(dir, layout);
    if (parsed.matches <= best->matches || !is_convincing(&parsed, dir)) {
        parsed_dir_free(&parsed);
        return;
    }
    parsed_dir_free(best);
    *best = parsed;
}

/* Students name their own files, so a few of one layout may fit another. The most matches win. */
struct parsed_dir choose_layout(const struct class_dir *dir, const struct class_layout *stated)
{
    if (stated && stated->parse)
        return parse_dir(dir, stated);
    struct parsed_dir best = {0};
    for (enum layout_index i = 0; i < LAYOUT_NUMBERED; i++)
        try_layout(dir, &layouts[i], &best);
    if (best.matches == 0)
        try_layout(dir, &layouts[LAYOUT_NUMBERED], &best);
    return best;
}
