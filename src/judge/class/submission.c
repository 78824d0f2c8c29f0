/* From claims to submissions: one for each person, with their latest attempt. */
#include "judge/class/submission.h"

#include "base/utf8.h"
#include "files/archive.h"
#include "files/path.h"
#include "judge/class/authors.h"
#include "judge/class/gather.h"
#include "judge/class/survey.h"

#include <stdio.h>
#include <stdlib.h>

static int natural_order(const char *a, const char *b)
{
    struct buf keys[2] = {{0}};
    path_add_sort_key(&keys[0], a);
    path_add_sort_key(&keys[1], b);
    const int order = strcmp(keys[0].data, keys[1].data);
    buf_free(&keys[0]);
    buf_free(&keys[1]);
    return order != 0 ? order : strcmp(a, b);
}

static int by_person(const void *a, const void *b)
{
    const struct claim *first = a;
    const struct claim *second = b;
    int order = strcmp(first->id, second->id);
    /* Documents come after the programs of their id, and so give nobody a name. */
    order = order != 0 || !*first->id ? order : first->is_document - second->is_document;
    order = order != 0 ? order : strcmp(first->author, second->author);
    return order != 0 ? order : natural_order(first->path, second->path);
}

static int by_author(const void *a, const void *b)
{
    const struct submission *first = a;
    const struct submission *second = b;
    const int order = natural_order(first->author, second->author);
    return order != 0 ? order : natural_order(first->id, second->id);
}

static bool has_a_systems_id(const struct claim *claim)
{
    return claim->download && !claim->download->is_handmade;
}

/* A number that people put in a name may be only the year, so there the names must agree too. */
static bool are_one_persons(const struct claim *a, const struct claim *b)
{
    if (strcmp(a->id, b->id) != 0)
        return false;
    if (!*a->id)
        return strcmp(a->author, b->author) == 0;
    if (has_a_systems_id(a) || has_a_systems_id(b) || names_agree(a->author, b->author))
        return true;
    /* Where the numbers tell a class apart, what follows the name is only the title of a file. */
    return a->download && strlen(a->id) > DIGITS_IN_A_YEAR &&
           (b->is_document || names_start_alike(a->author, b->author));
}

static bool is_replaced(const struct claim *claim, const struct claim claims[], size_t count)
{
    for (size_t i = 0; claim->slot && i < count; i++)
        if (claims[i].slot && strcasecmp(claims[i].slot, claim->slot) == 0 &&
            natural_order(claims[i].version, claim->version) > 0)
            return true;
    return false;
}

/* With two puzzles, hw-1.c and hw-2.c are more likely one for each than two tries at hw.c. */
static size_t keep_latest(const struct claim claims[], size_t count, const struct search *search,
                          struct claim kept[], struct strings *notes)
{
    size_t kept_count = 0;
    for (const struct claim *claim = claims; claim < claims + count; claim++) {
        if ((claim->maybe_distinct && search->several_puzzles) ||
            !is_replaced(claim, claims, count))
            kept[kept_count++] = *claim;
        else if (claim->maybe_distinct)
            strings_take(notes,
                         xasprintf("%s was taken for an earlier attempt", path_name(claim->path)));
        else
            sink_detail(search->sink, claim->path, "skipped: there is a later attempt");
    }
    return kept_count;
}

static void add_submission(struct submissions *class, const struct claim claims[], size_t count,
                           const struct search *search)
{
    class->items = array_grow(class->items, class->count, sizeof *class->items);
    struct submission *submission = &class->items[class->count++];
    *submission = (struct submission){0};
    struct claim *latest = xcalloc(count, sizeof *latest);
    const size_t kept = keep_latest(claims, count, search, latest, &submission->notes);
    const struct claim *first = latest;
    for (const struct claim *claim = latest; claim < latest + kept; claim++) {
        submission->late |= claim->late;
        first = has_a_systems_id(claim) && !has_a_systems_id(first) ? claim : first;
    }
    if (first->download && (!class->download || class->download->is_handmade))
        class->download = first->download;
    submission->author = xstrdup(first->author);
    submission->id = xstrdup(first->id);
    submission->path = xstrdup(first->path);
    gather(submission, latest, kept, search->languages);
    free(latest);
}

static void add_submissions(struct submissions *class, const struct claims *claims,
                            const struct search *search)
{
    struct claim *const items = claims->items;
    qsort(items, claims->count, sizeof *items, by_person);
    for (size_t first = 0, end = 0; first < claims->count; first = end) {
        end++;
        while (end < claims->count && are_one_persons(&items[end - 1], &items[end]))
            end++;
        add_submission(class, items + first, end - first, search);
    }
    qsort(class->items, class->count, sizeof *class->items, by_author);
}

/* An archive that failed to open is its author's fault only if this machine can open any. */
static bool check_archive_support(const struct submissions *class, struct diag *diag)
{
    for (size_t i = 0; i < class->count; i++)
        for (size_t j = 0; j < class->items[i].file_count; j++)
            if (archive_has_name(span_of(class->items[i].files[j].path)))
                return archive_is_supported(diag);
    return true;
}

bool submissions_find(struct submissions *class, const struct search *search, struct diag *diag)
{
    *class = (struct submissions){0};
    struct survey survey = {.search = search, .places = &class->places};
    bool ok = true;
    for (size_t i = 0; ok && i < search->paths->count; i++)
        ok = survey_path(&survey, search->paths->items[i], diag);
    if (ok && survey.claims.count == 0)
        ok = diag_fail(diag, NOWHERE, "found no programs in %s", search->paths->items[0]);
    if (ok)
        add_submissions(class, &survey.claims, search);
    survey_free(&survey);
    return ok && check_archive_support(class, diag);
}

const char *submissions_hold(const struct submissions *class, const struct languages *languages,
                             const char *path, struct span head)
{
    if (languages_for_name(languages, path) || languages_for_executable(languages, head))
        return "a program";
    for (size_t i = 0; head.len > 0 && i < class->count; i++)
        for (size_t j = 0; j < class->items[i].file_count; j++)
            if (path_same_file(path, class->items[i].files[j].path))
                return "a file that a student handed in";
    return NULL;
}

void submissions_free(struct submissions *class)
{
    for (size_t i = 0; i < class->count; i++)
        submission_free(&class->items[i]);
    free(class->items);
    strings_free(&class->places);
}

struct submission_label submission_label(const struct submission *submission)
{
    struct submission_label label;
    const bool shows_id =
        !*submission->id || span_starts_with_nocase(span_of(submission->author), submission->id);
    snprintf(label.text, sizeof label.text, shows_id ? "%.160s" : "%.160s (%.80s)",
             submission->author, submission->id);
    return label;
}
