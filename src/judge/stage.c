#include "judge/stage.h"

#include "files/path.h"
#include "judge/class/names.h"
#include "judge/languages/languages.h"
#include "judge/languages/source.h"
#include "text/decode.h"
#include "text/utf8.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

/*
 * Which of an author's files go with one program. Every helper is put beside it, where it was in
 * the author's folders. A helper is also given to the compiler, unless it belongs to another:
 *
 *     week1/main.c     week1/tables.c     week2/main.c     week2/tables.c     include/tables.h
 *
 * Each tables.c is nearer to one main.c than to the other. And as no compiler is told where an
 * author keeps headers, each main.c gets a copy of tables.h, under the very name by which it
 * includes it.
 */

enum { LONGEST_PATH = 300 };

struct assembly {
    const struct submission *submission;
    const struct submitted_file *entry;
    struct program program;
    struct neighbour {
        const struct submitted_file *file;
        size_t shared; /* the length of the folders that it has in common with the entry */
    } * neighbours;    /* nearest first */
    size_t count;
};

static size_t shared_folders(const char *a, const char *b)
{
    size_t length = span_common_prefix(span_of(a), span_of(b));
    while (length > 0 && a[length - 1] != '/')
        length--;
    return length;
}

/* C and C++ share .h, and one compiler then takes the sources of both. */
static bool share_a_header(const struct language *a, const struct language *b)
{
    for (size_t i = 0; i < a->headers.count; i++)
        for (size_t j = 0; j < b->headers.count; j++)
            if (strcmp(a->headers.items[i], b->headers.items[j]) == 0)
                return true;
    return false;
}

static bool suits(const struct submitted_file *file, const struct language *language)
{
    if (file->language == language)
        return true;
    return file->role == FILE_HEADER
               ? language->compile_count > 0
               : file->role == FILE_HELPER && share_a_header(file->language, language);
}

static bool may_help(const struct submitted_file *file, const struct submitted_file *entry)
{
    const size_t shared = shared_folders(file->name, entry->name);
    if (file == entry || file->skip_reason)
        return false;
    if (strcmp(file->root, entry->root) != 0)
        return false;
    if (!suits(file, entry->language))
        return false;
    return strlen(file->name + shared) <= LONGEST_PATH &&
           strlen(entry->name + shared) <= LONGEST_PATH;
}

static int by_nearness(const void *a, const void *b)
{
    const struct neighbour *first = a;
    const struct neighbour *second = b;
    if (first->shared != second->shared)
        return first->shared > second->shared ? -1 : 1;
    const bool first_below = strchr(first->file->name + first->shared, '/');
    const bool second_below = strchr(second->file->name + second->shared, '/');
    return first_below != second_below
               ? first_below - second_below
               : (first->file > second->file) - (first->file < second->file);
}

static void find_neighbours(struct assembly *assembly)
{
    const struct submission *submission = assembly->submission;
    assembly->neighbours = xcalloc(submission->file_count, sizeof *assembly->neighbours);
    for (size_t i = 0; !assembly->entry->language->is_executable && i < submission->file_count;
         i++) {
        const struct submitted_file *file = &submission->files[i];
        if (may_help(file, assembly->entry))
            assembly->neighbours[assembly->count++] =
                (struct neighbour){file, shared_folders(file->name, assembly->entry->name)};
    }
    qsort(assembly->neighbours, assembly->count, sizeof *assembly->neighbours, by_nearness);
}

static bool is_nearer_to_another(const struct assembly *assembly, struct neighbour helper)
{
    for (size_t i = 0; i < assembly->count; i++) {
        const struct submitted_file *other = assembly->neighbours[i].file;
        if (other->role == FILE_PROGRAM &&
            shared_folders(other->name, helper.file->name) > helper.shared)
            return true;
    }
    return false;
}

static bool has_linked_namesake(const struct program *program, const struct submitted_file *file)
{
    for (size_t i = 0; i < program->count; i++)
        if (program->sources[i].linked &&
            strcmp(path_name(program->sources[i].name), path_name(file->name)) == 0)
            return true;
    return false;
}

/* Whether a source of PROGRAM has the name of FILE in its code, as for a class or a module. */
static bool is_mentioned(const struct program *program, const struct submitted_file *file)
{
    const struct span stem = file_stem(file);
    char *name = xstrndup(stem.data, stem.len);
    bool found = false;
    for (size_t i = 0; !found && i < program->count; i++)
        found = tokens_contain(code_tokens(program->language, program->sources[i].bytes), name);
    free(name);
    return found;
}

static bool is_linked(const struct assembly *assembly, struct neighbour helper)
{
    const struct program *program = &assembly->program;
    const struct solver *named = solver_in_path(helper.file->name);
    if (helper.file->role == FILE_HEADER || has_linked_namesake(program, helper.file))
        return false;
    /* A class may have a main of its own, to try it out, and still be used by another. */
    if (helper.file->role == FILE_PROGRAM)
        return program->language->has_classes;
    return (!named || !program->named || named == program->named) &&
           !is_nearer_to_another(assembly, helper);
}

/* Whether a file called NAME would be where PROGRAM has a file or a folder, or below a file. */
static bool is_taken(const struct program *program, const char *name)
{
    for (size_t i = 0; i < program->count; i++)
        if (path_is_within(name, program->sources[i].name) ||
            path_is_within(program->sources[i].name, name))
            return true;
    return false;
}

static void add_source(struct program *program, const char *name, const struct submitted_file *file,
                       bool linked)
{
    if (is_taken(program, name))
        return;
    if (program->count == PROGRAM_MAX_SOURCES) {
        program->is_incomplete = true;
        return;
    }
    program->sources = array_grow(program->sources, program->count, sizeof *program->sources);
    program->sources[program->count++] =
        (struct source){xstrdup(name), buf_span(&file->bytes), linked};
}

/* Code written on Windows may use any letter case, and backslashes, in an #include. */
static const struct submitted_file *find_header(const struct assembly *assembly, const char *wanted)
{
    const char *name = path_name(wanted);
    name = strrchr(name, '\\') ? strrchr(name, '\\') + 1 : name;
    char *uploaded = xasprintf("_%s", name);
    const struct submitted_file *found = NULL;
    for (size_t i = 0; !found && i < assembly->count; i++) {
        const struct submitted_file *file = assembly->neighbours[i].file;
        if (strcasecmp(path_name(file->name), name) == 0 ||
            (!strchr(file->name, '/') && span_ends_with_nocase(span_of(file->path), uploaded)))
            found = file;
    }
    free(uploaded);
    return found;
}

static bool stays_below(const char *path)
{
    struct span rest = span_of(path);
    for (struct span part; span_split(&rest, '/', &part);)
        if (span_only_has(part, "."))
            return false;
    return *path_name(path) && strlen(path) <= LONGEST_PATH;
}

static void add_includes(struct assembly *assembly, size_t index)
{
    struct program *program = &assembly->program;
    struct tokens code = code_tokens(program->language, program->sources[index].bytes);
    struct span name;
    for (size_t i = 0; i < PROGRAM_MAX_SOURCES && code_next_include(&code, &name); i++) {
        char *wanted = xstrndup(name.data, name.len);
        /* A <NAME> is looked for at the top, after the system's headers. */
        char *folder = path_folder(name.data[-1] == '<' ? "" : program->sources[index].name);
        char *path = path_join(folder, wanted);
        const struct submitted_file *header =
            stays_below(wanted) ? find_header(assembly, wanted) : NULL;
        if (header && strlen(path) <= 3 * LONGEST_PATH)
            add_source(program, path, header, false);
        free(path);
        free(folder);
        free(wanted);
    }
}

/* Takes from the names the folders that they all start with, but the last: it may be a package. */
static void shorten_names(struct program *program)
{
    const char *entry = program->sources->name;
    size_t shared = strlen(entry);
    for (size_t i = 0; i < program->count; i++)
        shared = MIN(shared, shared_folders(entry, program->sources[i].name));
    const char *slash = shared > 0 ? memrchr(entry, '/', shared - 1) : NULL;
    const size_t last = slash ? (size_t)(slash + 1 - entry) : 0;
    const size_t cut = shared - last <= LONGEST_PATH ? last : shared;
    for (size_t i = 0; i < program->count; i++) {
        char *name = program->sources[i].name;
        memmove(name, name + cut, strlen(name + cut) + 1);
    }
}

static bool belongs_with(const struct program *program, const struct submitted_file *file)
{
    return file->role != FILE_PROGRAM || is_mentioned(program, file);
}

/* A header may be there under another name, so it is known by its bytes. */
static bool is_missing(const struct program *program, const struct submitted_file *file)
{
    for (size_t i = 0; i < program->count; i++)
        if (program->sources[i].bytes.data == buf_span(&file->bytes).data)
            return false;
    return belongs_with(program, file);
}

struct program program_assemble(const struct submission *submission,
                                const struct submitted_file *entry)
{
    struct assembly assembly = {
        .submission = submission,
        .entry = entry,
        .program = {entry->path, entry->language, .named = solver_in_path(entry->name)},
    };
    struct program *program = &assembly.program;
    add_source(program, entry->name, entry, true);
    find_neighbours(&assembly);
    /* If they do not all fit, half the room is kept for the headers that turn out to be needed. */
    const size_t nearest =
        assembly.count < PROGRAM_MAX_SOURCES ? assembly.count : PROGRAM_MAX_SOURCES / 2;
    for (size_t i = 0; i < nearest; i++) {
        const struct neighbour helper = assembly.neighbours[i];
        if (belongs_with(program, helper.file))
            add_source(program, helper.file->name, helper.file, is_linked(&assembly, helper));
    }
    shorten_names(program);
    for (size_t i = 0; i < program->count && assembly.count > 0; i++)
        add_includes(&assembly, i);
    for (size_t i = nearest; i < assembly.count && !program->is_incomplete; i++)
        program->is_incomplete = is_missing(program, assembly.neighbours[i].file);
    free(assembly.neighbours);
    return *program;
}

/* The rest of a package is left for what the compiler writes. */
enum { MAX_STAGED_SOURCES = PACKAGE_MAX_FILES / 2 };

/* A file that would take the place of one to be compiled is left out. */
static void add_file(struct staging *staging, const char *name, struct span bytes, bool compiled)
{
    char *path = path_join(PROGRAM_FOLDER, name);
    bool fits = package_can_hold(name);
    for (size_t i = 0; fits && i < staging->sources.count; i++)
        fits = !package_names_clash(path, staging->sources.items[i]);
    if (fits)
        package_add(&staging->package, name, bytes);
    if (fits && compiled) {
        strings_add(&staging->sources, path);
        if (!utf8_is_valid(bytes))
            staging->encoding = decode_source_encoding(bytes);
    }
    free(path);
}

static char *lone_name(const struct language *language, const struct java_names *names)
{
    return placeholders_fill(language->source,
                             (const char *[PLACEHOLDERS]){[PLACEHOLDER_CLASS] = names->file});
}

/* The name of a file among several, changed only if a compiler would refuse it as it is. */
static char *name_to_compile(const struct language *language, const struct source *source)
{
    struct buf name = {0};
    struct java_names names = java_names_find(source->bytes);
    if (names.is_public && language->has_classes) {
        char *file = lone_name(language, &names);
        buf_add(&name, span_between(source->name, path_name(source->name)));
        buf_add_string(&name, file);
        free(file);
    } else {
        buf_add_string(&name, source->name);
        if (!language->is_executable &&
            !strings_have(&language->extensions, path_extension(source->name)))
            buf_add_string(&name, language->extensions.items[0]);
    }
    java_names_free(&names);
    return name.data;
}

static void add_entry(struct staging *staging, const struct program *program, bool alone)
{
    char *name = alone ? NULL : name_to_compile(program->language, program->sources);
    if (!name || !package_can_hold(name)) {
        free(name);
        name = lone_name(program->language, &staging->names);
    }
    add_file(staging, name, program->sources->bytes, true);
    free(name);
}

static void add_helper(struct staging *staging, const struct language *language,
                       const struct source *source)
{
    char *name = source->linked ? name_to_compile(language, source) : xstrdup(source->name);
    add_file(staging, name, source->bytes, source->linked);
    free(name);
}

/* Marks each source whose name, less its extension, is in the text of source FROM, and so on. */
static void mark_named(const struct source sources[], size_t count, size_t from, bool named[])
{
    named[from] = true;
    for (size_t i = 0; i < count; i++) {
        const char *name = path_name(sources[i].name);
        const size_t stem = (size_t)(path_extension(name) - name);
        if (!named[i] && memmem(sources[from].bytes.data, sources[from].bytes.len, name, stem))
            mark_named(sources, count, i, named);
    }
}

struct staging staging_of_program(const struct program *program)
{
    const struct language *language = program->language;
    const size_t count = language->entry.count > 0 ? MIN(program->count, MAX_STAGED_SOURCES) : 1;
    const struct span text = !language->is_executable ? program->sources->bytes : span_of("");
    struct staging staging = {.names = java_names_find(text), .encoding = "UTF-8"};
    add_entry(&staging, program, count == 1);
    bool named[MAX_STAGED_SOURCES] = {0};
    mark_named(program->sources, count, 0, named);
    for (size_t i = 1; i < count; i++)
        if (named[i])
            add_helper(&staging, language, &program->sources[i]);
    staging.named = staging.sources.count;
    for (size_t i = 1; i < count; i++)
        if (!named[i])
            add_helper(&staging, language, &program->sources[i]);
    assert(staging.sources.count > 0);
    return staging;
}

struct staging staging_of_file(const char *name, struct span bytes)
{
    struct staging staging = {.names = java_names_find(bytes), .encoding = "UTF-8"};
    add_file(&staging, name, bytes, true);
    assert(staging.sources.count == 1);
    return staging;
}

size_t staging_count(const struct staging *staging, enum linking linking)
{
    if (linking == LINK_HELPERS)
        return staging->sources.count;
    return linking == LINK_NAMED ? staging->named : 1;
}

void staging_fill(const struct staging *staging, enum linking linking,
                  const struct strings *pattern, struct strings *words)
{
    const size_t sources = staging_count(staging, linking);
    const char *const values[PLACEHOLDERS] = {
        [PLACEHOLDER_SOURCE] = staging->sources.items[0], [PLACEHOLDER_FOLDER] = PROGRAM_FOLDER,
        [PLACEHOLDER_CLASS] = staging->names.file,        [PLACEHOLDER_MAIN] = staging->names.main,
        [PLACEHOLDER_ENCODING] = staging->encoding,
    };
    for (size_t i = 0; i < pattern->count; i++) {
        if (strcmp(pattern->items[i], PLACEHOLDER_SOURCES) != 0)
            strings_take(words, placeholders_fill(pattern->items[i], values));
        else
            for (size_t j = 0; j < sources; j++)
                strings_add(words, staging->sources.items[j]);
    }
}

void staging_free(struct staging *staging)
{
    package_free(&staging->package);
    strings_free(&staging->sources);
    java_names_free(&staging->names);
}
