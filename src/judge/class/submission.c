#include "judge/class/submission.h"

#include "archive/read.h"
#include "files/path.h"
#include "files/walk.h"
#include "judge/class/layouts.h"
#include "judge/class/names.h"
#include "judge/class/roles.h"
#include "judge/class/work.h"
#include "text/decode.h"
#include "text/utf8.h"

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_NESTED_ARCHIVES = 3 };

struct gatherer {
    struct submission *submission;
    const struct languages *languages;
    const struct work *work;
    struct archive_limits limits; /* for opening archives */
    uint64_t bytes;               /* kept in the submission */
    size_t entries;
    size_t empty_files;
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
static bool is_environments(const struct walk_entry *entry, const struct walk_dir *dir)
{
    static const char *const names[] = {"bin", "Scripts", "lib", "lib64", "include", "share"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (span_equal_nocase(entry->name, names[i]))
            return listing_find(&dir->listing, span_of("pyvenv.cfg"));
    return false;
}

bool gather_wants(const char *path, struct span head, const void *languages)
{
    for (struct span rest = span_of(path), part; span_split(&rest, '/', &part);)
        if (is_scaffolding(part))
            return false;
    return name_as_meant(path, languages).len < strlen(path) || name_is_header(path, languages) ||
           language_of(path, head, languages) || archive_has_name(span_of(path)) ||
           layouts_need(path);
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
    push_parts(&name, span_of(gatherer->work->name));
    push_parts(&name, span_of(path + strlen(gatherer->work->path)));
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
                                    .root = xstrdup(gatherer->work->root),
                                    .name = name_of(gatherer, path)};
    return file;
}

static bool is_spent(const struct gatherer *gatherer)
{
    return gatherer->entries > gatherer->limits.max_entries;
}

/* A script that was saved on Windows cannot run with its CRLF line ends. */
static void add_executable(struct span bytes, struct buf *out)
{
    const char *line_end =
        span_starts_with(bytes, "#!") ? memchr(bytes.data, '\n', bytes.len) : NULL;
    if (!line_end || line_end[-1] != '\r') {
        buf_add(out, bytes);
        return;
    }
    for (struct span line; span_split(&bytes, '\n', &line); buf_add_char(out, '\n'))
        buf_add(out, span_trim_end(line, "\r"));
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
        file_skip(file, FILE_UNREADABLE, "one author's sources are limited to %zu MiB", max_mib);
    } else {
        gatherer->bytes += bytes->len;
        if (bytes->len == 0 && file->language &&
            strcmp(path_name(file->name), "__init__.py") != 0 && gatherer->empty_files++ == 0)
            strings_take(&gatherer->submission->notes,
                         xasprintf("%s is empty", path_name(file->path)));
        if (file->language && file->language->is_executable)
            add_executable(buf_span(bytes), &file->bytes);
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
static bool leads_out(const struct walk_entry *entry, const struct walk_dir *home)
{
    if (entry->entry->type != ENTRY_LINKED_FILE && entry->entry->type != ENTRY_LINKED_FOLDER)
        return false;
    struct diag ignored;
    char *real = tree_real_path(entry->file.tree, entry->file.path, &ignored);
    const bool out = !real || !path_is_within(real, home->real_path);
    free(real);
    return out;
}

static void add_anything(struct gatherer *gatherer, struct listed_file file, bool is_folder,
                         struct walk_dir *outer);

static void add_entry(struct gatherer *gatherer, struct walk_dir *dir,
                      const struct walk_entry *entry)
{
    const struct walk_dir *home = dir;
    while (home->outer)
        home = home->outer;
    if (gatherer->entries++ == gatherer->limits.max_entries)
        file_skip(add(gatherer, entry->file.path), FILE_UNREADABLE,
                  "one author may hand in only %zu files", gatherer->limits.max_entries);
    else if (is_scaffolding(entry->name) || is_environments(entry, dir))
        file_skip(add(gatherer, entry->file.path), FILE_OTHER, "a development tool made it");
    else if (leads_out(entry, home))
        file_skip(add(gatherer, entry->file.path), FILE_OTHER,
                  "it is a link that leads out of the author's folder");
    else
        add_anything(gatherer, entry->file, entry_is_folder(entry->entry), dir);
}

static void add_folder(struct gatherer *gatherer, struct listed_file folder, struct walk_dir *outer)
{
    struct walk_dir dir;
    struct diag diag;
    const enum walk_status entering = walk_enter(&dir, outer, folder.tree, folder.path, &diag);
    if (entering == FOLDER_FAULTY && !dir.linked)
        file_skip(add(gatherer, folder.path), FILE_UNREADABLE, "it cannot be read: %s", diag.text);
    else if (entering == FOLDER_ENTERED)
        for (struct walk_entry entry; !is_spent(gatherer) && walk_next(&dir, &entry);)
            if (!entry.ignore_reason)
                add_entry(gatherer, &dir, &entry);
    walk_leave(&dir);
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

void gather(struct submission *submission, const struct work *works, size_t count,
            const struct languages *languages)
{
    struct gatherer gatherer = {
        .submission = submission,
        .languages = languages,
        .limits = {ARCHIVE_LIMITS_PER_AUTHOR, .wanted = gather_wants, .context = languages},
    };
    for (const struct work *work = works; work < works + count; work++) {
        gatherer.work = work;
        if (!work->is_receipt)
            add_anything(&gatherer, (struct listed_file){work->tree, work->path, false},
                         work->type == ENTRY_FOLDER || work->type == ENTRY_LINKED_FOLDER, NULL);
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
    free(submission->alias);
    free(submission->path);
    strings_free(&submission->notes);
}
