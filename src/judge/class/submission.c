#include "judge/class/submission.h"

#include "archive/read.h"
#include "files/path.h"
#include "files/walk.h"
#include "judge/class/find.h"
#include "judge/class/layouts.h"
#include "judge/class/names.h"
#include "judge/class/roles.h"
#include "text/decode.h"
#include "text/utf8.h"

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_NESTED_ARCHIVES = 3 };

struct gatherer {
    struct submission *submission;
    const struct languages *languages;
    const struct claim *claim;
    struct archive_limits limits; /* for opening archives */
    uint64_t bytes;               /* kept in the submission */
    size_t entries;
    unsigned open_archives;
    struct file_reader reader;
};

/* An object file or a library has the signature of an executable, too. */
static const struct language *language_of(const char *name, struct span head,
                                          const struct languages *languages)
{
    const struct language *language = languages_for_name(languages, name);
    const char *extension = path_extension(name);
    if (language || strcmp(extension, ".o") == 0 || strcmp(extension, ".so") == 0)
        return language;
    return languages_for_executable(languages, head);
}

static bool is_scaffolding(struct span name)
{
    static const char *const names[] = {
        "CMakeFiles", "__pycache__",      "node_modules",      "gradlew",
        "mvnw",       "module-info.java", "package-info.java", "site-packages",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (span_equal_nocase(name, names[i]))
            return true;
    return span_starts_with_nocase(name, "tempCodeRunnerFile.");
}

/* The folders of a Python environment, which may be the author's own folder. */
static bool is_environments(const struct walk_entry *step, const struct walk_dir *level)
{
    static const char *const names[] = {"bin", "Scripts", "lib", "lib64", "include", "share"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (span_equal_nocase(step->name, names[i]))
            return listing_find(&level->listing, span_of("pyvenv.cfg"));
    return false;
}

bool gather_wants(const char *path, struct span head, const void *languages)
{
    for (struct span rest = span_of(path), part; span_split(&rest, '/', &part);)
        if (is_scaffolding(part))
            return false;
    return name_as_meant(path, languages).len < strlen(path) || name_is_header(path, languages) ||
           language_of(path, head, languages) || archive_has_name(span_of(path)) ||
           downloads_need(path);
}

/* A name from Windows can take more bytes than Linux allows. Its end has the extension. */
static void push_parts(struct buf *name, struct span parts)
{
    for (struct span part; span_split(&parts, '/', &part);) {
        while (part.len > NAME_MAX)
            part = span_skip(part, utf8_first(part).len);
        if (part.len > 0 && name->len > 0)
            buf_add_char(name, '/');
        buf_add(name, part);
    }
}

static char *name_of(const struct gatherer *gatherer, const char *path)
{
    struct buf name = {0};
    push_parts(&name, span_of(gatherer->claim->name));
    push_parts(&name, span_of(path + strlen(gatherer->claim->path)));
    char *meant =
        xstrndup(buf_string(&name), name_as_meant(buf_string(&name), gatherer->languages).len);
    buf_free(&name);
    return meant;
}

static struct submitted_file *add(const struct gatherer *gatherer, const char *path)
{
    struct submission *submission = gatherer->submission;
    submission->files =
        array_grow(submission->files, submission->file_count, sizeof *submission->files);
    struct submitted_file *file = &submission->files[submission->file_count++];
    *file = (struct submitted_file){.path = xstrdup(path),
                                    .root = xstrdup(gatherer->claim->root),
                                    .name = name_of(gatherer, path)};
    return file;
}

static bool is_spent(const struct gatherer *gatherer)
{
    return gatherer->entries > gatherer->limits.max_entries;
}

static void keep_bytes(struct gatherer *gatherer, struct listed_file listed,
                       struct submitted_file *file)
{
    const size_t max_mib = gatherer->limits.max_mib;
    const struct buf *bytes = &gatherer->reader.bytes;
    struct diag diag;
    if (!tree_read(listed, max_mib, &gatherer->reader, &diag)) {
        file_skip(file, FILE_UNREADABLE, "it cannot be read: %s", diag.text);
    } else if (gatherer->bytes + bytes->len > max_mib * MIB) {
        file_skip(file, FILE_UNREADABLE, "one author's sources may fill only %zu MiB", max_mib);
    } else {
        gatherer->bytes += bytes->len;
        if (file->language && file->language->is_executable)
            buf_add(&file->bytes, buf_span(bytes));
        else
            decode_source(buf_span(bytes), !file->language || file->language->has_preprocessor,
                          &file->bytes);
    }
}

static void add_file(struct gatherer *gatherer, struct listed_file listed)
{
    struct submitted_file *file = add(gatherer, listed.path);
    struct diag diag;
    const bool peeked = tree_peek(listed, SELFMAG, &gatherer->reader, &diag);
    const struct span head = peeked ? buf_span(&gatherer->reader.bytes) : span_of("");
    file->language = language_of(file->name, head, gatherer->languages);
    file->role = file->language ? FILE_PROGRAM : FILE_HEADER;
    if (file->language || name_is_header(file->name, gatherer->languages))
        keep_bytes(gatherer, listed, file);
    else if (peeked || listed.tree != &disk) /* an archive does not keep such a file */
        file_skip(file, FILE_OTHER, "it is neither an executable nor in a known language");
    else
        file_skip(file, FILE_UNREADABLE, "it cannot be read: %s", diag.text);
}

/* It would be read with the teacher's rights, and could lead to anyone's work. */
static bool leads_out(const struct walk_entry *step, const struct walk_dir *home)
{
    if (step->entry->type != ENTRY_LINKED_FILE && step->entry->type != ENTRY_LINKED_FOLDER)
        return false;
    struct diag ignored;
    char *real = tree_real_path(step->file.tree, step->file.path, &ignored);
    const bool out = !real || !path_is_within(real, home->real_path);
    free(real);
    return out;
}

static void add_anything(struct gatherer *gatherer, struct listed_file file, bool is_folder,
                         struct walk_dir *outer);

static void add_step(struct gatherer *gatherer, struct walk_dir *level,
                     const struct walk_entry *step)
{
    const struct walk_dir *home = level;
    while (home->outer)
        home = home->outer;
    if (gatherer->entries++ == gatherer->limits.max_entries)
        file_skip(add(gatherer, step->file.path), FILE_UNREADABLE,
                  "one author may hand in only %zu files", gatherer->limits.max_entries);
    else if (is_scaffolding(step->name) || is_environments(step, level))
        file_skip(add(gatherer, step->file.path), FILE_OTHER, "a development tool made it");
    else if (leads_out(step, home))
        file_skip(add(gatherer, step->file.path), FILE_OTHER,
                  "it is a link that leads out of the author's folder");
    else
        add_anything(gatherer, step->file, entry_is_folder(step->entry), level);
}

static void add_folder(struct gatherer *gatherer, struct listed_file folder, struct walk_dir *outer)
{
    struct walk_dir level;
    struct diag diag;
    const enum walk_status entering = walk_enter(&level, outer, folder.tree, folder.path, &diag);
    if (entering == FOLDER_FAULTY && !level.linked)
        file_skip(add(gatherer, folder.path), FILE_UNREADABLE, "it cannot be read: %s", diag.text);
    else if (entering == FOLDER_ENTERED)
        for (struct walk_entry step; !is_spent(gatherer) && walk_next(&level, &step);)
            if (!step.ignore_reason)
                add_step(gatherer, &level, &step);
    walk_leave(&level);
}

static void add_archive(struct gatherer *gatherer, struct listed_file file)
{
    struct diag diag;
    diag_set(&diag, NOWHERE, "archives are opened only %d deep", MAX_NESTED_ARCHIVES);
    struct tree *tree = gatherer->open_archives++ < MAX_NESTED_ARCHIVES
                            ? archive_open(file, &gatherer->limits, &diag)
                            : NULL;
    if (tree)
        add_folder(gatherer, (struct listed_file){tree, file.path, false}, NULL);
    else
        file_skip(add(gatherer, file.path), FILE_UNREADABLE, "it cannot be read: %s", diag.text);
    archive_close(tree);
    gatherer->open_archives--;
}

static void add_anything(struct gatherer *gatherer, struct listed_file file, bool is_folder,
                         struct walk_dir *outer)
{
    if (is_folder)
        add_folder(gatherer, file, outer);
    else if (archive_has_name(span_of(path_name(file.path))))
        add_archive(gatherer, file);
    else
        add_file(gatherer, file);
}

void gather(struct submission *submission, const struct claim *claims, size_t count,
            const struct languages *languages)
{
    struct gatherer gatherer = {
        .submission = submission,
        .languages = languages,
        .limits = {ARCHIVE_LIMITS_PER_AUTHOR, .wanted = gather_wants, .context = languages},
    };
    for (const struct claim *claim = claims; claim < claims + count; claim++) {
        gatherer.claim = claim;
        if (!claim->is_receipt)
            add_anything(&gatherer, (struct listed_file){claim->tree, claim->path, false},
                         claim->type == ENTRY_FOLDER || claim->type == ENTRY_LINKED_FOLDER, NULL);
    }
    file_reader_free(&gatherer.reader);
    roles_assign(submission);
}

void submission_free(struct submission *submission)
{
    for (size_t i = 0; i < submission->program_count; i++) {
        for (size_t j = 0; j < submission->programs[i].count; j++)
            free(submission->programs[i].sources[j].name);
        free(submission->programs[i].sources);
    }
    for (size_t i = 0; i < submission->file_count; i++) {
        struct submitted_file *file = &submission->files[i];
        free(file->path);
        free(file->root);
        free(file->name);
        free(file->skip_reason);
        buf_free(&file->bytes);
    }
    free(submission->programs);
    free(submission->files);
    free(submission->author);
    free(submission->id);
    free(submission->path);
    strings_free(&submission->notes);
}

/* From claims to submissions: one for each person, with their latest attempt. */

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
    return claim->layout && !claim->layout->is_handmade;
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
    return a->layout && strlen(a->id) > DIGITS_IN_A_YEAR &&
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
static size_t keep_latest(const struct claim claims[], size_t count,
                          const struct class_search *search, struct claim kept[],
                          struct strings *notes)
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
                           const struct class_search *search)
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
    if (first->layout && (!class->layout || class->layout->is_handmade))
        class->layout = first->layout;
    submission->author = xstrdup(first->author);
    submission->id = xstrdup(first->id);
    submission->path = xstrdup(first->path);
    gather(submission, latest, kept, search->languages);
    free(latest);
}

static void add_submissions(struct submissions *class, const struct claims *claims,
                            const struct class_search *search)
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

bool submissions_find(struct submissions *class, const struct class_search *search,
                      struct diag *diag)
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
