#include "judge/class/gather.h"

#include "base/utf8.h"
#include "files/path.h"
#include "files/walker.h"
#include "judge/class/authors.h"
#include "judge/class/decode.h"
#include "judge/class/roles.h"

#include <elf.h>
#include <stdlib.h>

enum { MOST_NESTED_ARCHIVES = 3 };

struct gatherer {
    struct submission *submission;
    const struct languages *languages;
    const struct claim *claim;
    struct allowance allowance; /* for opening archives */
    uint64_t bytes;             /* kept in the submission */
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
static bool is_environments(const struct step *step, const struct level *level)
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

static struct handed_file *add(const struct gatherer *gatherer, const char *path)
{
    struct submission *submission = gatherer->submission;
    submission->files =
        array_grow(submission->files, submission->file_count, sizeof *submission->files);
    struct handed_file *file = &submission->files[submission->file_count++];
    *file = (struct handed_file){.path = xstrdup(path),
                                 .root = xstrdup(gatherer->claim->root),
                                 .name = name_of(gatherer, path)};
    return file;
}

static bool is_spent(const struct gatherer *gatherer)
{
    return gatherer->entries > gatherer->allowance.most_entries;
}

static void keep_bytes(struct gatherer *gatherer, struct listed_file listed,
                       struct handed_file *file)
{
    const size_t most_mib = gatherer->allowance.most_mib;
    const struct buf *bytes = &gatherer->reader.bytes;
    struct diag diag;
    if (!tree_read(listed, most_mib, &gatherer->reader, &diag)) {
        file_excuse(file, FILE_UNREADABLE, "it cannot be read: %s", diag.text);
    } else if (gatherer->bytes + bytes->len > most_mib * MIB) {
        file_excuse(file, FILE_UNREADABLE, "one author's sources may fill only %zu MiB", most_mib);
    } else {
        gatherer->bytes += bytes->len;
        if (file->language && file->language->extensions.count == 0)
            buf_add(&file->bytes, buf_span(bytes));
        else
            decode_source(buf_span(bytes), !file->language || file->language->headers.count > 0,
                          &file->bytes);
    }
}

static void add_file(struct gatherer *gatherer, struct listed_file listed)
{
    struct handed_file *file = add(gatherer, listed.path);
    struct diag diag;
    const bool peeked = tree_peek(listed, SELFMAG, &gatherer->reader, &diag);
    const struct span head = peeked ? buf_span(&gatherer->reader.bytes) : span_of("");
    file->language = language_of(file->name, head, gatherer->languages);
    file->role = file->language ? FILE_PROGRAM : FILE_HEADER;
    if (file->language || name_is_header(file->name, gatherer->languages))
        keep_bytes(gatherer, listed, file);
    else if (peeked || listed.tree != &disk) /* an archive does not keep such a file */
        file_excuse(file, FILE_OTHER, "it is neither an executable nor in a known language");
    else
        file_excuse(file, FILE_UNREADABLE, "it cannot be read: %s", diag.text);
}

/* It would be read with the teacher's rights, and could lead to anyone's work. */
static bool leads_out(const struct step *step, const struct level *home)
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
                         struct level *outer);

static void add_step(struct gatherer *gatherer, struct level *level, const struct step *step)
{
    const struct level *home = level;
    while (home->outer)
        home = home->outer;
    if (gatherer->entries++ == gatherer->allowance.most_entries)
        file_excuse(add(gatherer, step->file.path), FILE_UNREADABLE,
                    "one author may hand in only %zu files", gatherer->allowance.most_entries);
    else if (is_scaffolding(step->name) || is_environments(step, level))
        file_excuse(add(gatherer, step->file.path), FILE_OTHER, "a development tool made it");
    else if (leads_out(step, home))
        file_excuse(add(gatherer, step->file.path), FILE_OTHER,
                    "it is a link that leads out of the author's folder");
    else
        add_anything(gatherer, step->file, entry_is_folder(step->entry), level);
}

static void add_folder(struct gatherer *gatherer, struct listed_file folder, struct level *outer)
{
    struct level level;
    struct diag diag;
    const enum entering entering = walker_enter(&level, outer, folder.tree, folder.path, &diag);
    if (entering == FOLDER_FAULTY && !level.linked)
        file_excuse(add(gatherer, folder.path), FILE_UNREADABLE, "it cannot be read: %s",
                    diag.text);
    else if (entering == FOLDER_ENTERED)
        for (struct step step; !is_spent(gatherer) && walker_next(&level, &step);)
            if (!step.clutter)
                add_step(gatherer, &level, &step);
    walker_leave(&level);
}

static void add_archive(struct gatherer *gatherer, struct listed_file file)
{
    struct diag diag;
    diag_set(&diag, NOWHERE, "archives are opened only %d deep", MOST_NESTED_ARCHIVES);
    struct tree *tree = gatherer->open_archives++ < MOST_NESTED_ARCHIVES
                            ? archive_open(file, &gatherer->allowance, &diag)
                            : NULL;
    if (tree)
        add_folder(gatherer, (struct listed_file){tree, file.path, false}, NULL);
    else
        file_excuse(add(gatherer, file.path), FILE_UNREADABLE, "it cannot be read: %s", diag.text);
    archive_close(tree);
    gatherer->open_archives--;
}

static void add_anything(struct gatherer *gatherer, struct listed_file file, bool is_folder,
                         struct level *outer)
{
    if (is_folder)
        add_folder(gatherer, file, outer);
    else if (archive_has_name(span_of(path_name(file.path))))
        add_archive(gatherer, file);
    else
        add_file(gatherer, file);
}

void gather(struct submission *submission, const struct claim claims[], size_t count,
            const struct languages *languages)
{
    struct gatherer gatherer = {
        .submission = submission,
        .languages = languages,
        .allowance = {ALLOWANCE_FOR_AN_AUTHOR, .wanted = gather_wants, .context = languages},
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
        struct handed_file *file = &submission->files[i];
        free(file->path);
        free(file->root);
        free(file->name);
        free(file->excuse);
        buf_free(&file->bytes);
    }
    free(submission->programs);
    free(submission->files);
    free(submission->author);
    free(submission->id);
    free(submission->path);
    strings_free(&submission->notes);
}
