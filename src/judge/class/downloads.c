#include "judge/class/downloads.h"

#include "files/path.h"
#include "judge/class/authors.h"

#include <stdlib.h>
#include <sys/param.h>

void claim_set(char **field, struct span text)
{
    free(*field);
    *field = xstrndup(text.data, text.len);
}

struct claim *claim_item(const struct class_dir *dir, struct item *item, struct claims *claims)
{
    claims->items = array_grow(claims->items, claims->count, sizeof *claims->items);
    struct claim *claim = &claims->items[claims->count++];
    *claim = (struct claim){.id = xstrdup(""),
                            .tree = dir->tree,
                            .path = path_join(dir->path, item->name),
                            .type = item->type,
                            .is_document = item->is_document,
                            .name = xstrdup(item->name)};
    item->claimed = true;
    return claim;
}

struct claim *claim_by_name(const struct class_dir *dir, struct item *item, struct claims *claims)
{
    struct claim *claim = claim_item(dir, item, claims);
    if (stem_names_an_author(item->stem))
        claim_set(&claim->author, item->stem);
    claim_set(&claim->id, name_id(item->stem));
    return claim;
}

void claims_cut(struct claims *claims, size_t count)
{
    while (claims->count > count) {
        const struct claim *claim = &claims->items[--claims->count];
        char *const strings[] = {claim->author, claim->id,   claim->slot, claim->version,
                                 claim->path,   claim->root, claim->name};
        for (size_t i = 0; i < COUNT_OF(strings); i++)
            free(strings[i]);
    }
    if (count == 0) {
        free(claims->items);
        claims->items = NULL;
    }
}

/* "Full Name_ID_assignsubmission_KIND" is a folder; or "_FILE" follows it. */
static bool moodle_deal(struct class_dir *dir, struct claims *claims, struct diag *diag)
{
    (void)diag;
    static const char marker[] = "_assignsubmission_";
    for (struct item *item = dir->items; item != END_OF(dir->items, dir->count); item++) {
        const char *end = strstr(item->name, marker);
        const char *gap = end ? memrchr(item->name, '_', (size_t)(end - item->name)) : NULL;
        if (!gap || !span_is_digits(span_between(gap + 1, end)))
            continue;
        struct claim *claim = claim_item(dir, item, claims);
        claim_set(&claim->id, span_between(gap + 1, end));
        claim_set(&claim->author,
                  gap > item->name ? span_between(item->name, gap) : span_of(claim->id));
        const char *file = strchr(end + strlen(marker), '_');
        claim_set(&claim->name, span_of(item->is_folder   ? ""
                                        : file && file[1] ? file + 1
                                                          : end + 1));
    }
    return true;
}

/* SLUG-submissions/ holds a clone called SLUG-LOGIN for each student. */
static bool github_deal(struct class_dir *dir, struct claims *claims, struct diag *diag)
{
    (void)diag;
    if (!span_ends_with_nocase(dir->name, "-submissions"))
        return true;
    const size_t prefix = dir->name.len - strlen("submissions");
    for (struct item *item = dir->items; item != END_OF(dir->items, dir->count); item++) {
        if (!item->is_folder || span_common_prefix(item->stem, dir->name) < prefix ||
            item->stem.len == prefix)
            continue;
        struct claim *claim = claim_item(dir, item, claims);
        claim_set(&claim->id, span_skip(item->stem, prefix));
        claim_set(&claim->author, span_of(claim->id));
        claim_set(&claim->name, span_of(""));
    }
    return true;
}

/* Most names are NUMBER-NAME, as a class's own monitor collects them. */
static bool numbered_deal(struct class_dir *dir, struct claims *claims, struct diag *diag)
{
    (void)diag;
    struct span first = {0};
    size_t numbered = 0;
    bool several = false;
    for (size_t i = 0; i < dir->count; i++) {
        const struct span id = name_id(dir->items[i].stem);
        first = first.len > 0 ? first : id;
        numbered += id.len > 0;
        several |= id.len > 0 && !span_equal(id, first);
    }
    for (size_t i = 0; several && 2 * numbered > dir->count && i < dir->count; i++)
        if (name_id(dir->items[i].stem).len > 0)
            claim_by_name(dir, &dir->items[i], claims);
    return true;
}

/* The more telling a layout's names are, the earlier it comes, and so wins a tie. */
static const struct download downloads[] = {
    {"a Moodle download", "Identifier", .word_before_id = true, .deal = moodle_deal},
    {"a Blackboard download", "Username", .deal = blackboard_deal},
    {"a Gradescope export", "SID", .deal = gradescope_deal},
    {"a GitHub Classroom download", "github_username", .deal = github_deal},
    {"a Canvas download", "ID", .fits_by_chance = true, .deal = canvas_deal},
    {"a folder of numbered names", .is_handmade = true, .deal = numbered_deal},
};

bool downloads_need(const char *path)
{
    const struct span name = span_of(path_name(path));
    return span_equal_nocase(name, GRADESCOPE_METADATA) ||
           (span_ends_with_nocase(name, ".txt") && span_contains_nocase(name, BLACKBOARD_MARKER));
}

/* Takes back the claims from FIRST on, and returns how many items they were on. */
static size_t undo_deal(struct class_dir *dir, struct claims *claims, size_t first)
{
    size_t claimed = 0;
    for (size_t i = 0; i < dir->count; i++) {
        claimed += dir->items[i].claimed;
        dir->items[i].claimed = false;
    }
    claims_cut(claims, first);
    return claimed;
}

/* Students name their own files, so a few of one layout may fit another. The most decide. */
bool downloads_deal(struct class_dir *dir, struct claims *claims, const struct download **download,
                    struct diag *diag)
{
    const size_t before = claims->count;
    size_t most = 0;
    *download = NULL;
    for (size_t i = 0; i < COUNT_OF(downloads) && !(*download && downloads[i].is_handmade); i++) {
        if (!downloads[i].deal(dir, claims, diag))
            return false;
        const size_t claimed = undo_deal(dir, claims, before);
        *download = claimed > most ? &downloads[i] : *download;
        most = MAX(most, claimed);
    }
    if (*download && !(*download)->deal(dir, claims, diag))
        return false;
    for (size_t i = before; i < claims->count; i++)
        claims->items[i].download = *download;
    return true;
}
