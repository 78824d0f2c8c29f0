#include "judge/languages/languages.h"

#include "files/path.h"
#include "files/tree.h"
#include "judge/languages/source.h"
#include "tables/catalog.h"
#include "tables/yaml.h"
#include "text/utf8.h"

#include <stddef.h>
#include <stdlib.h>

static const char *const names[PLACEHOLDERS] = {
    [PLACEHOLDER_SOURCE] = "{source}",     [PLACEHOLDER_FOLDER] = "{folder}",
    [PLACEHOLDER_CLASS] = "{class}",       [PLACEHOLDER_MAIN] = "{main}",
    [PLACEHOLDER_ENCODING] = "{encoding}",
};

/* The placeholder that TEXT starts with, or PLACEHOLDERS. */
static enum placeholder placeholder_at(const char *text)
{
    enum placeholder placeholder = 0;
    while (placeholder < PLACEHOLDERS &&
           strncmp(text, names[placeholder], strlen(names[placeholder])) != 0)
        placeholder++;
    return placeholder;
}

/* Other braces may be code for an interpreter, but one word in them must be a placeholder. */
static bool placeholders_are_known(const char *text)
{
    for (const char *brace = text; (brace = strchr(brace, '{')); brace++) {
        const size_t letters = strspn(brace + 1, "abcdefghijklmnopqrstuvwxyz");
        if (letters > 0 && brace[1 + letters] == '}' && placeholder_at(brace) == PLACEHOLDERS)
            return false;
    }
    return true;
}

char *placeholders_fill(const char *pattern, const char *const values[PLACEHOLDERS])
{
    struct buf out = {0};
    buf_reserve(&out, 0);
    while (*pattern) {
        const enum placeholder placeholder = placeholder_at(pattern);
        buf_add(&out, placeholder < PLACEHOLDERS ? span_of(values[placeholder])
                                                 : (struct span){pattern, 1});
        pattern += placeholder < PLACEHOLDERS ? strlen(names[placeholder]) : 1;
    }
    return out.data;
}

enum { MAX_FACTOR = 100, MAX_EXTRA = 100000, MAX_PROGRAMS = 100000 };

/* What the items of a list must be. */
struct item_kind {
    bool (*fits)(const char *text);
    const char *wanted;
};

static bool is_argument(const char *text)
{
    return strcmp(text, PLACEHOLDER_SOURCES) == 0 || placeholders_are_known(text);
}

static bool is_extension(const char *text)
{
    return text[0] == '.' && text[1] && !strpbrk(text + 1, "./");
}

static bool is_absolute(const char *text)
{
    return text[0] == '/';
}

static bool is_setting(const char *text)
{
    return text[0] != '=' && strchr(text, '=') && placeholders_are_known(text);
}

static bool is_phrase(const char *text)
{
    return (uint8_t)text[0] > ' ';
}

static const struct item_kind arguments = {
    is_argument, "a word, with only source, sources, folder, class, main or encoding in braces, "
                 "and then in quotes"};

static const struct item_kind extension_item = {is_extension, "an extension, such as .c"};

static const struct item_kind paths = {is_absolute, "a path from /"};

static const struct item_kind settings = {is_setting, "NAME=VALUE"};

static const struct item_kind phrases = {is_phrase, "some code, with no space before it"};

/* LIST may be NULL. */
static bool read_list(const struct node *list, struct item_kind kind, struct strings *items,
                      struct diag *diag)
{
    if (list && (list->kind != NODE_LIST || list->count == 0))
        return node_fail(list, "a list of one or more words, as in [a, b]", diag);
    for (size_t i = 0; list && i < list->count; i++) {
        const struct node *item = &list->items[i];
        if (!*item->text || !kind.fits(item->text))
            return node_fail(item, kind.wanted, diag);
        strings_add(items, item->text);
    }
    return true;
}

/* NODE is one command, or a list of them. */
static bool read_compiles(const struct node *node, struct language *language, struct diag *diag)
{
    if (!node)
        return true;
    const bool several =
        node->kind == NODE_LIST && node->count > 0 && node->items->kind == NODE_LIST;
    language->compile_count = several ? node->count : 1;
    language->compiles = xcalloc(language->compile_count, sizeof *language->compiles);
    for (size_t i = 0; i < language->compile_count; i++)
        if (!read_list(several ? &node->items[i] : node, arguments, &language->compiles[i], diag))
            return false;
    return true;
}

static bool read_file_name(const struct node *node, bool may_have_class, char **name,
                           struct diag *diag)
{
    enum { LONGEST = 50 }; /* which leaves room for the longest class */
    const char *text = node->text;
    const char *brace = strchr(text, '{');
    const bool plain = !brace || (may_have_class && placeholder_at(brace) == PLACEHOLDER_CLASS &&
                                  !strchr(brace + 1, '{'));
    *name = xstrdup(text);
    const bool is_name = text[0] && text[0] != '.' && !strchr(text, '/');
    if (plain && is_name && strlen(text) <= LONGEST)
        return true;
    return node_fail(
        node, may_have_class ? "a file name, such as main.c or \"{class}.java\"" : "a file name",
        diag);
}

static bool read_source(const struct node *node, struct language *language, struct diag *diag)
{
    if (node)
        return read_file_name(node, true, &language->source, diag);
    const struct strings *known = &language->extensions;
    language->source = xasprintf("main%.50s", known->count ? known->items[0] : "");
    return true;
}

static bool read_pch_includes(const struct node *map, struct pch_recipe *recipe, struct diag *diag)
{
    if (map->kind != NODE_MAP || map->count == 0)
        return node_fail(map, "lines of code in quotes, each with a number of programs", diag);
    recipe->includes = xcalloc(map->count / 2, sizeof *recipe->includes);
    for (const struct node *key = map->items; key != END_OF(map->items, map->count); key += 2) {
        struct pch_include *include = &recipe->includes[recipe->count++];
        include->line = xstrdup(key->text);
        if (!is_phrase(key->text))
            return node_fail(key, phrases.wanted, diag);
        if (!field_number(key + 1, MAX_PROGRAMS, &include->min_programs, diag))
            return false;
    }
    return true;
}

static bool read_pch_recipe(const struct node *map, struct language *language, struct diag *diag)
{
    enum { OPENINGS, SOURCE, OUTPUT, MAKE, USE, KEYS };
    static const char *const keys[KEYS] = {[OPENINGS] = "openings",
                                           [SOURCE] = "source",
                                           [OUTPUT] = "output",
                                           [MAKE] = "make",
                                           [USE] = "use"};
    const struct node *values[KEYS];
    struct pch_recipe *recipe = &language->pch;
    if (!fields_read(map, keys, KEYS, values, diag))
        return false;
    for (size_t i = 0; i < KEYS; i++)
        if (!values[i])
            return diag_fail(diag, field_key(map)->at, "'prepare' needs the key '%s'", keys[i]);
    if (language->compile_count == 0)
        return diag_fail(diag, field_key(map)->at, "found 'prepare', but no 'compile' command");
    return read_pch_includes(values[OPENINGS], recipe, diag) &&
           read_file_name(values[SOURCE], false, &recipe->source, diag) &&
           read_file_name(values[OUTPUT], false, &recipe->output, diag) &&
           read_list(values[MAKE], arguments, &recipe->make, diag) &&
           read_list(values[USE], arguments, &recipe->use, diag);
}

static bool read_factor(const struct node *node, uint64_t *factor, struct diag *diag)
{
    *factor = 1;
    if (!node)
        return true;
    if (field_number(node, MAX_FACTOR, factor, diag) && *factor > 0)
        return true;
    return node_fail(node, "a whole number from 1 to 100", diag);
}

static bool read_extra(const struct node *node, uint64_t *extra, struct diag *diag)
{
    return !node || field_number(node, MAX_EXTRA, extra, diag);
}

/* The keys whose value is a plain list of words. */
static const struct list_key {
    const char *key;
    size_t offset; /* of its `struct strings` in `struct language` */
    const struct item_kind *kind;
} list_keys[] = {
    {"extensions", offsetof(struct language, extensions), &extension_item},
    {"headers", offsetof(struct language, headers), &extension_item},
    {"comments", offsetof(struct language, comments), &phrases},
    {"entry", offsetof(struct language, entry), &phrases},
    {"give-up", offsetof(struct language, give_up), &arguments},
    {"run", offsetof(struct language, run), &arguments},
    {"environment", offsetof(struct language, environment), &settings},
    {"version", offsetof(struct language, version), &arguments},
    {"reads", offsetof(struct language, reads), &paths},
};

static struct strings *list_of(struct language *language, const struct list_key *key)
{
    return (struct strings *)((char *)language + key->offset);
}

static bool read_keys(const struct node *map, struct language *language, struct diag *diag)
{
    enum { SOURCE, COMPILE, PREPARE, TIME_FACTOR, EXTRA_MS, EXTRA_MIB, FIRST_LIST };
    const char *keys[FIRST_LIST + COUNT_OF(list_keys)] = {"source",      "compile",  "prepare",
                                                          "time-factor", "extra-ms", "extra-mib"};
    for (size_t i = 0; i < COUNT_OF(list_keys); i++)
        keys[FIRST_LIST + i] = list_keys[i].key;
    const struct node *values[COUNT_OF(keys)];
    if (!fields_read(map, keys, COUNT_OF(keys), values, diag))
        return false;
    for (size_t i = 0; i < COUNT_OF(list_keys); i++)
        if (!read_list(values[FIRST_LIST + i], *list_keys[i].kind, list_of(language, &list_keys[i]),
                       diag))
            return false;
    if (language->run.count == 0)
        return diag_fail(diag, language->at, "%s needs a 'run' command",
                         excerpt(span_of(language->name)).text);
    language->is_executable = language->extensions.count == 0;
    language->has_preprocessor = language->headers.count > 0;
    language->has_classes = values[SOURCE] && strstr(values[SOURCE]->text, "{class}");
    if (!read_source(values[SOURCE], language, diag))
        return false;
    if (!read_compiles(values[COMPILE], language, diag))
        return false;
    if (values[PREPARE] && !read_pch_recipe(values[PREPARE], language, diag))
        return false;
    return read_factor(values[TIME_FACTOR], &language->time_factor, diag) &&
           read_extra(values[EXTRA_MS], &language->extra_ms, diag) &&
           read_extra(values[EXTRA_MIB], &language->extra_mib, diag);
}

static void digest_node(const struct node *node, struct digester *digester)
{
    digest_add(digester, span_of(node->text));
    digest_add_number(digester, node->count);
    for (size_t i = 0; i < node->count; i++)
        digest_node(&node->items[i], digester);
}

/* Reads the entry that KEY names, into a zeroed LANGUAGE. Free that even after a failure. */
static bool language_read(const struct node *key, struct language *language, struct diag *diag)
{
    const struct node *map = key + 1;
    struct digester digester = digest_start();
    digest_node(map, &digester);
    *language = (struct language){
        .name = xstrdup(key->text), .at = key->at, .digest = digest_finish(&digester)};
    return field_is_text(key, "the name of a language", diag) && read_keys(map, language, diag);
}

static void free_pch_recipe(struct pch_recipe *recipe)
{
    for (size_t i = 0; i < recipe->count; i++)
        free(recipe->includes[i].line);
    free(recipe->includes);
    free(recipe->source);
    free(recipe->output);
    strings_free(&recipe->make);
    strings_free(&recipe->use);
}

static void language_free(struct language *language)
{
    for (size_t i = 0; i < COUNT_OF(list_keys); i++)
        strings_free(list_of(language, &list_keys[i]));
    for (size_t i = 0; i < language->compile_count; i++)
        strings_free(&language->compiles[i]);
    free(language->compiles);
    free_pch_recipe(&language->pch);
    free(language->name);
    free(language->source);
}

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

static bool check_extensions_are_unique(const struct languages *languages,
                                        const struct language *language, struct diag *diag)
{
    const struct strings *extensions = &language->extensions;
    for (size_t i = 0; i == 0 || i < extensions->count; i++) {
        const char *extension = extensions->count ? extensions->items[i] : NULL;
        const struct language *first = find(languages, extension, strcmp);
        if (first && first != language)
            return diag_fail(
                diag, language->at, "found a second language for %s (the first is on line %zu)",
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
                         "found no languages; list them under the key 'languages'");
    languages->items = xcalloc(map->count / 2, sizeof *languages->items);
    for (const struct node *key = map->items; key != END_OF(map->items, map->count); key += 2) {
        struct language *language = &languages->items[languages->count++];
        if (!language_read(key, language, diag) ||
            !check_extensions_are_unique(languages, language, diag))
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
    const bool ok = file_read(disk_file(languages->path), YAML_MAX_MIB, &bytes, diag) &&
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
        span_starts_with(bytes, "#!") || span_starts_with_nocase(bytes, "\177ELF");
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

const struct pch_include *language_pch_include(const struct language *language, struct span source)
{
    for (size_t i = 0; i < language->pch.count; i++) {
        const struct pch_include *include = &language->pch.includes[i];
        struct tokens tokens = tokens_of(language, source);
        /* A backslash may join lines, and so carry a comment on over the include. */
        if (tokens_take(&tokens, include->line) &&
            !memchr(source.data, '\\', source.len - tokens.rest.len))
            return include;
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
