#include "judge/staging.h"

#include "base/utf8.h"
#include "files/path.h"
#include "judge/class/blanks.h"
#include "judge/class/decode.h"
#include "judge/class/languages.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

/* The rest of a package is left for what the compiler writes. */
enum { MOST_SOURCES = PACKAGE_MAX_FILES / 2 };

static bool strings_have(const struct strings *list, const char *string)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], string) == 0)
            return true;
    return false;
}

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
            staging->encoding = decode_guess(bytes);
    }
    free(path);
}

static char *lone_name(const struct language *language, const struct java_names *names)
{
    return blanks_fill(language->source, (const char *[BLANKS]){[BLANK_CLASS] = names->file});
}

/* The name of a file among several, changed only if a compiler would refuse it as it is. */
static char *name_to_compile(const struct language *language, const struct source *source)
{
    struct buf name = {0};
    struct java_names names = java_names_find(source->bytes);
    if (names.is_public && strchr(language->source, '{')) {
        char *file = lone_name(language, &names);
        buf_add(&name, span_between(source->name, path_name(source->name)));
        buf_add_string(&name, file);
        free(file);
    } else {
        buf_add_string(&name, source->name);
        if (language->extensions.count > 0 &&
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
    const size_t count = language->entry.count > 0 ? MIN(program->count, MOST_SOURCES) : 1;
    const struct span text = language->extensions.count > 0 ? program->sources->bytes : span_of("");
    struct staging staging = {.names = java_names_find(text), .encoding = "UTF-8"};
    add_entry(&staging, program, count == 1);
    bool named[MOST_SOURCES] = {0};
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
    return linking == LINK_HELPERS ? staging->sources.count
           : linking == LINK_NAMED ? staging->named
                                   : 1;
}

void staging_fill(const struct staging *staging, enum linking linking,
                  const struct strings *pattern, struct strings *words)
{
    const size_t sources = staging_count(staging, linking);
    const char *const values[BLANKS] = {
        [BLANK_SOURCE] = staging->sources.items[0], [BLANK_FOLDER] = PROGRAM_FOLDER,
        [BLANK_CLASS] = staging->names.file,        [BLANK_MAIN] = staging->names.main,
        [BLANK_ENCODING] = staging->encoding,
    };
    for (size_t i = 0; i < pattern->count; i++) {
        if (strcmp(pattern->items[i], BLANK_SOURCES) != 0)
            strings_take(words, blanks_fill(pattern->items[i], values));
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
