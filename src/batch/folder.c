#include "batch/folder.h"

#include "files/path.h"

#include <ctype.h>
#include <stdlib.h>

/* Whether a file called NAME can have an answer by NAMING. */
static bool may_pair(const struct folder *folder, const struct naming *naming, struct span name,
                     struct span *stem, struct buf *scratch)
{
    if (!naming_fits(naming, name, stem))
        return false;
    if (naming->kind != BY_EXTENSION)
        return true;
    /* Beside 1.in and 1.out, a 1.txt is somebody's notes. */
    buf_clear(scratch);
    naming_add_answer(naming, *stem, ".in", scratch);
    return !listing_find(&folder->places[OWN_PLACE], buf_span(scratch));
}

static size_t first_place(const struct naming *naming)
{
    return naming->kind == BY_FOLDER ? OWN_PLACE + 1 : OWN_PLACE;
}

static void pair_by(struct folder *folder, struct entry *entry, size_t way, struct span stem,
                    struct buf *name)
{
    const struct naming *naming = &namings[way];
    for (size_t place = first_place(naming); place < folder->place_count; place++) {
        const struct listing *listing = &folder->places[place];
        for (size_t mark = 0; naming->answer_marks[mark]; mark++) {
            buf_clear(name);
            naming_add_answer(naming, stem, naming->answer_marks[mark], name);
            struct entry *answer = listing_find(listing, buf_span(name));
            /* With both a.in and A.in there, A.out is not the answer of a.in. */
            if (!answer || (entry->has_twin && naming->kind != BY_PREFIX &&
                            span_common_prefix(listing_name(listing, answer), stem) < stem.len))
                continue;
            if (entry->answer) {
                answer->is_spare_answer = true;
                continue;
            }
            answer->is_answer = true;
            entry->answer = answer;
            entry->answer_place = (uint8_t)place;
            folder->habits[way][place][mark]++;
        }
    }
}

static void pair(struct folder *folder, struct entry *entry, struct buf *scratch)
{
    const struct span name = listing_name(&folder->places[OWN_PLACE], entry);
    struct span stem;
    for (size_t way = 0; way < NAMINGS && !entry->answer; way++)
        if (may_pair(folder, &namings[way], name, &stem, scratch))
            pair_by(folder, entry, way, stem, scratch);
}

void folder_pair(struct folder *folder, struct entry *entry)
{
    struct buf scratch = {0};
    pair(folder, entry, &scratch);
    buf_free(&scratch);
}

static void pair_all(struct folder *folder)
{
    const struct listing *own = &folder->places[OWN_PLACE];
    struct buf scratch = {0};
    for (struct entry *entry = own->entries; entry < own->entries + own->count; entry++) {
        const struct span name = listing_name(own, entry);
        if (!entry->is_answer && !entry_is_folder(entry) && !name_is_clutter(name) &&
            !name_is_readme(name))
            pair(folder, entry, &scratch);
    }
    buf_free(&scratch);
}

/* Which of NAMES the folder at PATH is called, or FOLDER_PAIRS. If one, sets its PARENT. */
static size_t folder_called(const char *path, const char *const names[FOLDER_PAIRS], char **parent)
{
    char *given = xstrndup(path, span_trim_end(span_of(path), "/").len);
    const char *name = path_name(given);
    const bool indirect = !*name || strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
    char *real = indirect ? realpath(path_or_dot(path), NULL) : NULL;
    size_t which = 0;
    while (which < FOLDER_PAIRS &&
           !span_equal_nocase(span_of(real ? path_name(real) : name), names[which]))
        which++;
    if (which < FOLDER_PAIRS)
        *parent = indirect ? path_join(path, "..") : path_folder(given);
    free(real);
    free(given);
    return which;
}

/* The paths of the folders in PARENT that have one of NAMES, starting with name FIRST. */
static struct strings siblings(const char *parent, const char *const names[FOLDER_PAIRS],
                               size_t first)
{
    struct strings paths = {0};
    struct listing listing;
    listing_read(&listing, parent);
    for (size_t i = 0; i < FOLDER_PAIRS; i++) {
        const struct entry *entry =
            listing_find(&listing, span_of(names[(first + i) % FOLDER_PAIRS]));
        if (entry && entry_is_folder(entry))
            strings_take(&paths, path_join(parent, listing_name(&listing, entry).data));
    }
    listing_free(&listing);
    return paths;
}

static bool add_answer_folders(struct folder *folder, struct diag *diag)
{
    char *parent = NULL;
    const size_t which = folder_called(folder->places[OWN_PLACE].path, case_folders, &parent);
    if (!parent)
        return true;
    struct strings paths = siblings(parent, answer_folders, which);
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = listing_read(&folder->places[folder->place_count++], paths.items[i]) ||
             diag_fail(diag, NOWHERE, "its answers in %s: %m", paths.items[i]);
    if (paths.count == 0)
        folder->missing_sibling = path_join(parent, answer_folders[which]);
    strings_free(&paths);
    free(parent);
    return ok;
}

/* In an out/, marks the files that answer the cases of an in/ beside it. */
static void mark_siblings_answers(struct folder *folder)
{
    char *parent = NULL;
    const size_t which = folder_called(folder->places[OWN_PLACE].path, answer_folders, &parent);
    if (!parent)
        return;
    struct strings paths = siblings(parent, case_folders, which);
    for (size_t i = 0; i < paths.count; i++) {
        struct folder cases = {.places[OWN_PLACE + 1] = folder->places[OWN_PLACE],
                               .place_count = 2};
        listing_read(&cases.places[OWN_PLACE], paths.items[i]);
        pair_all(&cases);
        listing_free(&cases.places[OWN_PLACE]);
        folder->holds_answers = true;
    }
    strings_free(&paths);
    free(parent);
}

bool folder_open(struct folder *folder, const char *path, struct diag *diag)
{
    *folder = (struct folder){.place_count = 1};
    if (!listing_read(&folder->places[OWN_PLACE], path))
        return diag_fail_errno(diag);
    if (!add_answer_folders(folder, diag))
        return false;
    mark_siblings_answers(folder);
    pair_all(folder);
    return true;
}

void folder_close(struct folder *folder)
{
    for (size_t place = 0; place < folder->place_count; place++)
        listing_free(&folder->places[place]);
    free(folder->missing_sibling);
    *folder = (struct folder){0};
}

/* A name for an answer file that is yet to be written. */
struct proposal {
    const struct naming *naming;
    struct span stem;
    size_t place;
    size_t mark;
    uint32_t habit;
};

/* As most of the folder's pairs are named; failing that, the usual name of the first naming. */
static struct proposal propose(const struct folder *folder, struct span name)
{
    const size_t usual_place = folder->place_count > 1 || folder->missing_sibling ? 1 : OWN_PLACE;
    struct proposal best = {0};
    struct buf scratch = {0};
    for (size_t way = 0; way < NAMINGS; way++) {
        const struct naming *naming = &namings[way];
        struct span stem;
        if (first_place(naming) > usual_place || !may_pair(folder, naming, name, &stem, &scratch))
            continue;
        if (!best.naming)
            best = (struct proposal){naming, stem, usual_place, naming->usual, 0};
        for (size_t place = 0; place < folder->place_count; place++)
            for (size_t mark = 0; mark < MOST_ANSWER_NAMES; mark++)
                if (folder->habits[way][place][mark] > best.habit)
                    best = (struct proposal){naming, stem, place, mark,
                                             folder->habits[way][place][mark]};
    }
    buf_free(&scratch);
    return best;
}

/* CASE1.IN gets CASE1.OUT. */
static void add_proposed_name(const struct proposal *proposal, struct span name, struct buf *out)
{
    const char *case_mark =
        proposal->naming->kind == BY_PREFIX ? name.data : span_end(proposal->stem);
    bool capitals = *proposal->naming->mark != '\0';
    for (size_t i = 0; proposal->naming->mark[i]; i++)
        capitals &= !islower((unsigned char)case_mark[i]);
    char *mark = xstrdup(proposal->naming->answer_marks[proposal->mark]);
    for (char *c = mark; capitals && *c; c++)
        *c = (char)toupper((unsigned char)*c);
    naming_add_answer(proposal->naming, proposal->stem, mark, out);
    free(mark);
}

void folder_add_answer_path(const struct folder *folder, const struct entry *entry, struct buf *out)
{
    if (entry->answer) {
        const struct listing *listing = &folder->places[entry->answer_place];
        buf_add_string(out, listing->path);
        path_push(out, listing_name(listing, entry->answer).data);
        return;
    }
    const struct span name = listing_name(&folder->places[OWN_PLACE], entry);
    const struct proposal proposal = propose(folder, name);
    if (!proposal.naming)
        return;
    buf_add_string(out, proposal.place < folder->place_count ? folder->places[proposal.place].path
                                                             : folder->missing_sibling);
    path_push(out, "");
    add_proposed_name(&proposal, name, out);
}
