#include "judge/class/languages.h"

#include "base/utf8.h"
#include "files/file.h"
#include "files/path.h"
#include "judge/class/language_entry.h"
#include "judge/class/tokens.h"
#include "tables/catalog.h"
#include "tables/fields.h"

#include <stdlib.h>

/* The first language with EXTENSION, by COMPARE; for NULL, the first with none. */
static const struct language *find(const struct languages *languages, const char *extension,
                                   int (*compare)(const char *a, const char *b))
{
    for (size_t i = 0; i < languages->count; i++) {
        const struct strings *extensions = &languages->items[i].extensions;
        bool found = !extension && extensions->count == 0;
        for (size_t j = 0; extension && j < extensions->count; j++)
            found |= compare(extension, extensions->items[j]) == 0;
        if (found)
            return &languages->items[i];
    }
    return NULL;
}

static bool check_claims(const struct languages *languages, const struct language *language,
                         struct diag *diag)
{
    const struct strings *extensions = &language->extensions;
    for (size_t i = 0; i == 0 || i < extensions->count; i++) {
        const char *extension = extensions->count ? extensions->items[i] : NULL;
        const struct language *first = find(languages, extension, strcmp);
        if (first && first != language)
            return diag_fail(
                diag, language->at,
                "found a second language for %s (the first is on line %zu), wanted one",
                extension ? excerpt(span_of(extension)).text : "ready executables", first->at.line);
    }
    return true;
}

bool languages_read(const struct node *root, struct languages *languages, struct diag *diag)
{
    static const char *const top_keys[] = {"languages", "format", "description"};
    const struct node *values[COUNT_OF(top_keys)];
    if (!fields_check_format(root, diag) ||
        !fields_read(root, top_keys, COUNT_OF(top_keys), values, diag))
        return false;
    const struct node *map = values[0];
    if (!map || map->kind != NODE_MAP || map->count == 0)
        return diag_fail(diag, map ? map->at : root->at,
                         "found no languages, wanted a 'languages' key with each one below it");
    languages->items = xcalloc(map->count / 2, sizeof *languages->items);
    for (const struct node *key = map->items; key != END_OF(map->items, map->count); key += 2) {
        struct language *language = &languages->items[languages->count++];
        if (!language_read(key, language, diag) || !check_claims(languages, language, diag))
            return false;
    }
    return true;
}

bool languages_load(const char *path, struct languages *languages, struct diag *diag)
{
    char *shipped = catalog_shipped_folder();
    *languages =
        (struct languages){.path = path ? xstrdup(path) : path_join(shipped, LANGUAGES_FILE)};
    free(shipped);
    struct buf bytes = {0};
    struct node root = {0};
    const bool ok = file_read(languages->path, YAML_MAX_MIB, &bytes, diag) &&
                    yaml_parse(buf_span(&bytes), &root, diag) &&
                    languages_read(&root, languages, diag);
    node_free(&root);
    buf_free(&bytes);
    return ok || diag_in(diag, languages->path);
}

void languages_free(struct languages *languages)
{
    for (size_t i = 0; i < languages->count; i++)
        language_free(&languages->items[i]);
    free(languages->items);
    free(languages->path);
    *languages = (struct languages){0};
}

const struct language *languages_for_name(const struct languages *languages, const char *name)
{
    const struct language *language = find(languages, path_extension(name), strcmp);
    return language ? language : find(languages, path_extension(name), strcasecmp);
}

const struct language *languages_for_executable(const struct languages *languages,
                                                struct span bytes)
{
    const bool executable =
        span_starts_with_nocase(bytes, "#!") || span_starts_with_nocase(bytes, "\177ELF");
    return executable ? find(languages, NULL, strcmp) : NULL;
}

static struct tokens tokens_of(const struct language *language, struct span source)
{
    return (struct tokens){source, (const char *const *)language->comments.items};
}

bool language_has_entry(const struct language *language, struct span source)
{
    bool found = language->entry.count == 0;
    for (size_t i = 0; !found && i < language->entry.count; i++)
        found = tokens_contain(tokens_of(language, source), language->entry.items[i]);
    return found;
}

const struct opening *language_opening(const struct language *language, struct span source)
{
    for (size_t i = 0; i < language->preparation.count; i++) {
        const struct opening *opening = &language->preparation.openings[i];
        struct tokens tokens = tokens_of(language, source);
        /* A backslash may join lines, and so carry a comment on over the opening. */
        if (tokens_take(&tokens, opening->line) &&
            !memchr(source.data, '\\', source.len - tokens.rest.len))
            return opening;
    }
    return NULL;
}

struct limits language_limits(const struct language *language, uint64_t time_ms,
                              uint64_t memory_mib)
{
    const uint64_t cpu_ms = time_ms * language->time_factor + language->extra_ms;
    return (struct limits){.cpu_ms = cpu_ms,
                           .idle_ms = 3 * cpu_ms + 1000,
                           .memory_kib = (memory_mib + language->extra_mib) * 1024};
}
