/* Deciding which files are one person's, and which of their attempts counts. */
#include "files/path.h"
#include "judge/class/find.h"
#include "judge/class/layouts.h"
#include "judge/class/names.h"
#include "judge/class/roles.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/param.h>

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

/*
 * Who is who
 *
 * A course system's id is reliable. A number that people put in a name may be only a year, a date
 * or a course, so it never joins two different names. It is an id only if one name has it, or if
 * only one of the names that have it belongs to more than documents.
 */

/* A piece of work, with a key that is the same for all of one person's. */
struct keyed_work {
    char *key;
    struct work *work;
};

/* Returns a new string. */
static char *key_of(const struct work *work, const struct class_search *search)
{
    if (!*work->id || is_layout(search->layout, LAYOUT_PLAIN))
        return xasprintf("name/%s", work->author);
    /* Moodle numbers teams and people separately, and afresh for each assignment. */
    if (is_course_system(work->layout))
        return xasprintf("%s/%s/%s", work->layout->option, work->id,
                         is_layout(work->layout, LAYOUT_MOODLE) ? work->author : "");
    char *person = name_without_puzzle(work->author);
    char *key = xasprintf("number/%s/%s", work->id, person);
    free(person);
    return key;
}

static bool has_chosen_number(const struct work *work)
{
    return *work->id && !is_course_system(work->layout);
}

struct number_use {
    const struct keyed_work *owner;
    bool is_shared;
};

static void claim_number(struct number_use *use, const struct keyed_work *claim)
{
    if (!use->owner || (use->owner->work->is_document && !claim->work->is_document))
        *use = (struct number_use){.owner = claim};
    else if (use->owner->work->is_document == claim->work->is_document)
        use->is_shared |= strcmp(use->owner->key, claim->key) != 0;
}

static void drop_shared_numbers(const struct keyed_work keyed[], size_t count)
{
    struct set numbers = {0};
    for (const struct keyed_work *item = keyed; item < keyed + count; item++)
        if (has_chosen_number(item->work))
            claim_number(
                set_add(&numbers, span_of(item->work->id), sizeof(struct number_use), NULL), item);
    for (const struct keyed_work *item = keyed; item < keyed + count; item++) {
        if (!has_chosen_number(item->work))
            continue;
        const struct number_use *use = set_find(&numbers, span_of(item->work->id));
        if (use->is_shared || strcmp(use->owner->key, item->key) != 0)
            item->work->id[0] = '\0';
    }
    set_free(&numbers);
}

static int by_person(const void *a, const void *b)
{
    const struct keyed_work *first = a;
    const struct keyed_work *second = b;
    int order = strcmp(first->key, second->key);
    /* Documents come last, so that they give nobody a name. */
    order = order != 0 ? order : first->work->is_document - second->work->is_document;
    order = order != 0 ? order : strcmp(first->work->author, second->work->author);
    return order != 0 ? order : natural_order(first->work->path, second->work->path);
}

static int by_author(const void *a, const void *b)
{
    const struct submission *first = a;
    const struct submission *second = b;
    const int order = natural_order(first->author, second->author);
    return order != 0 ? order : natural_order(first->id, second->id);
}

/*
 * Which attempt counts
 *
 * An attempt replaces another only if their names say that it is later, and it has a program. All
 * the rest are judged, and the best of them counts.
 */

static bool in_one_download(const struct work *a, const struct work *b)
{
    return strcmp(a->download, b->download) == 0;
}

/* A Canvas download holds one whole attempt, so all its files count as late as the latest. */
static uint64_t attempt_of(const struct work *work, const struct work all[], size_t count)
{
    uint64_t attempt = work->attempt;
    for (size_t i = 0; is_layout(work->layout, LAYOUT_CANVAS) && i < count; i++)
        attempt = in_one_download(&all[i], work) ? MAX(attempt, all[i].attempt) : attempt;
    return attempt;
}

static bool is_same_task(const struct work *a, const struct work *b, bool several_puzzles)
{
    if (strcmp(a->assignment, b->assignment) != 0)
        return false;
    return !several_puzzles || solver_in_path(a->path) == solver_in_path(b->path);
}

/* An empty file, or a source with no entry point, does not count. */
static bool has_program(const struct work *work, const struct languages *languages)
{
    struct submission probe = {0};
    gather(&probe, work, 1, languages);
    bool found = false;
    for (const struct submitted_file *file = probe.files; file != probe.files + probe.file_count;
         file++)
        if (file->role == FILE_PROGRAM && file->bytes.len > 0)
            found |= file_has_entry(file);
    submission_free(&probe);
    return found;
}

/* Moves the work that counts to the start of ALL, and returns how many pieces that is. */
static size_t keep_latest(struct work all[], size_t count, const struct class_search *search)
{
    uint64_t *attempts = xcalloc(count, sizeof *attempts);
    bool *replaced = xcalloc(count, sizeof *replaced);
    uint64_t earliest = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        attempts[i] = attempt_of(&all[i], all, count);
        earliest = MIN(earliest, attempts[i]);
    }
    for (size_t later = 0; later < count; later++) {
        if (attempts[later] == earliest || !has_program(&all[later], search->languages))
            continue;
        for (size_t i = 0; i < count; i++)
            if (attempts[i] < attempts[later])
                replaced[i] |= is_same_task(&all[i], &all[later], search->several_puzzles);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (replaced[i])
            sink_detail(search->sink, all[i].path, "skipped: there is a later attempt");
        else
            all[kept++] = all[i];
    }
    free(replaced);
    free(attempts);
    return kept;
}

static bool has_later_namesake(const struct work *work, const char *original,
                               const struct work all[], size_t count)
{
    bool found = false;
    for (const struct work *other = all; other < all + count && !found; other++) {
        if (other->attempt <= work->attempt || !in_one_download(work, other))
            continue;
        char *other_original = canvas_original_name(span_of(path_name(other->name)));
        found = strcasecmp(original, other_original) == 0;
        free(other_original);
    }
    return found;
}

/*
 * Canvas adds -1 or -2 to a file that is uploaded again, but the files that import it still use the
 * original name. If several files would have that name, the latest gets it.
 */
static void restore_canvas_names(struct work all[], size_t count)
{
    for (struct work *work = all; work < all + count; work++) {
        if (!is_layout(work->layout, LAYOUT_CANVAS))
            continue;
        char *name = work->name + (path_name(work->name) - work->name);
        char *original = canvas_original_name(span_of(name));
        /* The original name is never longer. */
        if (!has_later_namesake(work, original, all, count))
            memcpy(name, original, strlen(original) + 1);
        free(original);
    }
}

/* The class */

/* All of one person's work. It borrows the strings in ITEMS. */
struct person {
    struct work *items;
    size_t count;
};

struct people {
    struct person *items;
    size_t count;
};

static void add_person(struct people *people, const struct keyed_work keyed[], size_t count)
{
    const struct person person = {xcalloc(count, sizeof *person.items), count};
    for (size_t i = 0; i < count; i++)
        person.items[i] = *keyed[i].work;
    restore_canvas_names(person.items, count);
    people->items = array_grow(people->items, people->count, sizeof person);
    people->items[people->count++] = person;
}

static struct people find_people(struct work items[], size_t count,
                                 const struct class_search *search)
{
    struct keyed_work *keyed = xcalloc(count, sizeof *keyed);
    for (size_t i = 0; i < count; i++)
        keyed[i] = (struct keyed_work){key_of(&items[i], search), &items[i]};
    drop_shared_numbers(keyed, count);
    qsort(keyed, count, sizeof *keyed, by_person);
    struct people people = {0};
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(keyed[end].key, keyed[first].key) == 0)
            end++;
        add_person(&people, keyed + first, end - first);
    }
    for (size_t i = 0; i < count; i++)
        free(keyed[i].key);
    free(keyed);
    return people;
}

static void people_free(struct people *people)
{
    for (size_t i = 0; i < people->count; i++)
        free(people->items[i].items);
    free(people->items);
}

static size_t count_programs(struct person person, const struct languages *languages)
{
    struct submission probe = {0};
    gather(&probe, person.items, person.count, languages);
    const size_t count = probe.program_count;
    submission_free(&probe);
    return count;
}

/*
 * cs_101_1001_a.py and cs_101_1002_b.py may be two students' files, or two uploads by the Canvas
 * user 101. Only a user with another name settles it, since cs_102 may be the next course. Earlier
 * attempts are counted too, since they may be other students' work.
 */
static bool check_canvas_users(const struct people *people, const struct class_search *search,
                               struct diag *diag)
{
    if (search->layout)
        return true;
    const struct work *user = NULL;
    size_t programs = 0;
    for (size_t i = 0; i < people->count; i++) {
        const struct person person = people->items[i];
        if (!is_layout(person.items->layout, LAYOUT_CANVAS))
            continue;
        const size_t count = count_programs(person, search->languages);
        if (count == 0)
            continue;
        if (user && strcmp(user->author, person.items->author) != 0)
            return true;
        if (count > programs) {
            user = person.items;
            programs = count;
        }
    }
    if (programs <= 1)
        return true;
    return diag_fail_in(diag, user->path,
                        "the layout is ambiguous: %zu programs are named as if they were all by "
                        "the Canvas user %s; give --layout canvas if they are, or --layout plain",
                        programs, user->id);
}

static void add_submission(struct submissions *class, struct person person,
                           const struct class_search *search)
{
    class->items = array_grow(class->items, class->count, sizeof *class->items);
    struct submission *submission = &class->items[class->count++];
    *submission = (struct submission){0};
    const size_t kept = keep_latest(person.items, person.count, search);
    const struct work *latest = person.items;
    for (size_t i = 0; i < kept; i++)
        submission->late |= latest[i].late;
    if (latest->layout && !is_course_system(class->layout))
        class->layout = latest->layout;
    submission->layout = latest->layout;
    submission->author = xstrdup(latest->author);
    submission->id = xstrdup(latest->id);
    submission->alias = xstrdup(latest->alias);
    submission->path = xstrdup(latest->path);
    gather(submission, latest, kept, search->languages);
}

static bool add_submissions(struct submissions *class, const struct work_finder *finder,
                            struct diag *diag)
{
    struct people people = find_people(finder->items, finder->count, finder->search);
    const bool ok = check_canvas_users(&people, finder->search, diag);
    if (ok) {
        for (size_t i = 0; i < people.count; i++)
            add_submission(class, people.items[i], finder->search);
        qsort(class->items, class->count, sizeof *class->items, by_author);
    }
    people_free(&people);
    return ok;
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

bool submissions_find(struct submissions *class, const struct class_search *search,
                      struct diag *diag)
{
    *class = (struct submissions){0};
    struct work_finder finder = {search, .places = &class->places};
    const bool ok = find_work(&finder, diag) && add_submissions(class, &finder, diag);
    work_finder_free(&finder);
    return ok && check_archive_support(class, diag);
}

const char *submissions_hold(const struct submissions *class, const struct languages *languages,
                             const char *path)
{
    if (languages_for_name(languages, path))
        return "a program";
    for (size_t i = 0; i < class->count; i++)
        for (size_t j = 0; j < class->items[i].file_count; j++)
            if (tree_same_file(&disk, path, class->items[i].files[j].path))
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
