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
#include "judge/class/roles.h"

#include "files/path.h"
#include "judge/class/authors.h"
#include "judge/class/code.h"

#include <stdlib.h>
#include <sys/param.h>

/* A program must fit into a sandbox, whatever else its author handed in. */
enum { MOST_SOURCES = 100, LONGEST_PATH = 300 };

struct assembly {
    const struct submission *submission;
    const struct handed_file *entry;
    struct program program;
    struct neighbour {
        const struct handed_file *file;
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

/* As C and C++ do. One compiler then takes the sources of both. */
static bool share_a_header(const struct language *a, const struct language *b)
{
    for (size_t i = 0; i < a->headers.count; i++)
        for (size_t j = 0; j < b->headers.count; j++)
            if (strcmp(a->headers.items[i], b->headers.items[j]) == 0)
                return true;
    return false;
}

static bool suits(const struct handed_file *file, const struct language *language)
{
    if (file->language == language)
        return true;
    return file->role == FILE_HEADER
               ? language->compile_count > 0
               : file->role == FILE_HELPER && share_a_header(file->language, language);
}

static bool may_help(const struct handed_file *file, const struct handed_file *entry)
{
    const size_t shared = shared_folders(file->name, entry->name);
    return file != entry && !file->excuse && strcmp(file->root, entry->root) == 0 &&
           suits(file, entry->language) && strlen(file->name + shared) <= LONGEST_PATH &&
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
    for (size_t i = 0; assembly->entry->language->extensions.count && i < submission->file_count;
         i++) {
        const struct handed_file *file = &submission->files[i];
        if (may_help(file, assembly->entry))
            assembly->neighbours[assembly->count++] =
                (struct neighbour){file, shared_folders(file->name, assembly->entry->name)};
    }
    qsort(assembly->neighbours, assembly->count, sizeof *assembly->neighbours, by_nearness);
}

static bool is_nearer_to_another(const struct assembly *assembly, struct neighbour helper)
{
    for (size_t i = 0; i < assembly->count; i++) {
        const struct handed_file *other = assembly->neighbours[i].file;
        if (other->role == FILE_PROGRAM &&
            shared_folders(other->name, helper.file->name) > helper.shared)
            return true;
    }
    return false;
}

static bool has_linked_namesake(const struct program *program, const struct handed_file *file)
{
    for (size_t i = 0; i < program->count; i++)
        if (program->sources[i].linked &&
            strcmp(path_name(program->sources[i].name), path_name(file->name)) == 0)
            return true;
    return false;
}

/* Whether a source of PROGRAM has the name of FILE in its code, as for a class or a module. */
static bool is_mentioned(const struct program *program, const struct handed_file *file)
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
        return strstr(program->language->source, "{class}") != NULL;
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

static void add_source(struct program *program, const char *name, const struct handed_file *file,
                       bool linked)
{
    if (program->count == MOST_SOURCES || is_taken(program, name))
        return;
    program->sources = array_grow(program->sources, program->count, sizeof *program->sources);
    program->sources[program->count++] =
        (struct source){xstrdup(name), buf_span(&file->bytes), linked};
}

/* Windows minds neither the case of a name nor the slant of its slashes. */
static const struct handed_file *find_header(const struct assembly *assembly, const char *wanted)
{
    const char *name = path_name(wanted);
    name = strrchr(name, '\\') ? strrchr(name, '\\') + 1 : name;
    char *uploaded = xasprintf("_%s", name);
    const struct handed_file *found = NULL;
    for (size_t i = 0; !found && i < assembly->count; i++) {
        const struct handed_file *file = assembly->neighbours[i].file;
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
    for (size_t i = 0; i < MOST_SOURCES && code_next_include(&code, &name); i++) {
        char *wanted = xstrndup(name.data, name.len);
        /* A <NAME> is looked for at the top, after the system's headers. */
        char *folder = path_folder(name.data[-1] == '<' ? "" : program->sources[index].name);
        char *path = path_join(folder, wanted);
        const struct handed_file *header =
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

struct program helpers_assemble(const struct submission *submission,
                                const struct handed_file *entry)
{
    struct assembly assembly = {
        .submission = submission,
        .entry = entry,
        .program = {entry->path, entry->language, .named = solver_in_path(entry->name)},
    };
    struct program *program = &assembly.program;
    add_source(program, entry->name, entry, true);
    find_neighbours(&assembly);
    /* Half the room is kept for the headers that these turn out to need. */
    for (size_t i = 0; i < assembly.count && i < MOST_SOURCES / 2; i++) {
        const struct neighbour helper = assembly.neighbours[i];
        if (helper.file->role != FILE_PROGRAM || is_mentioned(program, helper.file))
            add_source(program, helper.file->name, helper.file, is_linked(&assembly, helper));
    }
    shorten_names(program);
    for (size_t i = 0; i < program->count && assembly.count > 0; i++)
        add_includes(&assembly, i);
    free(assembly.neighbours);
    return *program;
}
