#include "judge/class/language_entry.h"

#include "base/utf8.h"
#include "judge/class/blanks.h"
#include "tables/fields.h"

#include <stdlib.h>

enum { MOST_FACTOR = 100, MOST_EXTRA = 100000, MOST_PROGRAMS = 100000 };

/* What the items of a list must be. */
struct item_kind {
    bool (*fits)(const char *text);
    const char *wanted;
};

static bool is_argument(const char *text)
{
    return strcmp(text, BLANK_SOURCES) == 0 || blanks_are_known(text);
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
    return text[0] != '=' && strchr(text, '=') && blanks_are_known(text);
}

static bool is_phrase(const char *text)
{
    return (uint8_t)text[0] > ' ';
}

static const struct item_kind arguments = {
    is_argument, "a word, with only source, sources, folder, class, main or encoding in braces, "
                 "and then in quotes"};
static const struct item_kind extensions = {is_extension, "an extension, such as .c"};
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
    const bool plain =
        !brace || (may_have_class && blank_at(brace) == BLANK_CLASS && !strchr(brace + 1, '{'));
    *name = xstrdup(text);
    return (plain && text[0] && text[0] != '.' && !strchr(text, '/') && strlen(text) <= LONGEST) ||
           node_fail(node,
                     may_have_class ? "a file name, such as main.c or \"{class}.java\""
                                    : "a file name",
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

static bool read_openings(const struct node *map, struct preparation *preparation,
                          struct diag *diag)
{
    if (map->kind != NODE_MAP || map->count == 0)
        return node_fail(map, "lines of code in quotes, each with a number of programs", diag);
    preparation->openings = xcalloc(map->count / 2, sizeof *preparation->openings);
    for (const struct node *key = map->items; key != END_OF(map->items, map->count); key += 2) {
        struct opening *opening = &preparation->openings[preparation->count++];
        opening->line = xstrdup(key->text);
        if (!is_phrase(key->text))
            return node_fail(key, phrases.wanted, diag);
        if (!field_number(key + 1, MOST_PROGRAMS, &opening->least_programs, diag))
            return false;
    }
    return true;
}

static bool read_preparation(const struct node *map, struct language *language, struct diag *diag)
{
    enum { OPENINGS, SOURCE, OUTPUT, MAKE, USE, KEYS };
    static const char *const keys[KEYS] = {[OPENINGS] = "openings",
                                           [SOURCE] = "source",
                                           [OUTPUT] = "output",
                                           [MAKE] = "make",
                                           [USE] = "use"};
    const struct node *values[KEYS];
    struct preparation *preparation = &language->preparation;
    if (!fields_read(map, keys, KEYS, values, diag))
        return false;
    for (size_t i = 0; i < KEYS; i++)
        if (!values[i])
            return diag_fail(diag, field_key(map)->at, "found no '%s' in 'prepare', wanted one",
                             keys[i]);
    if (language->compile_count == 0)
        return diag_fail(diag, field_key(map)->at, "found 'prepare', but no 'compile' command");
    return read_openings(values[OPENINGS], preparation, diag) &&
           read_file_name(values[SOURCE], false, &preparation->source, diag) &&
           read_file_name(values[OUTPUT], false, &preparation->output, diag) &&
           read_list(values[MAKE], arguments, &preparation->make, diag) &&
           read_list(values[USE], arguments, &preparation->use, diag);
}

static bool read_factor(const struct node *node, uint64_t *factor, struct diag *diag)
{
    *factor = 1;
    return !node || (field_number(node, MOST_FACTOR, factor, diag) && *factor > 0) ||
           node_fail(node, "a whole number from 1 to 100", diag);
}

static bool read_extra(const struct node *node, uint64_t *extra, struct diag *diag)
{
    return !node || field_number(node, MOST_EXTRA, extra, diag);
}

static bool read_keys(const struct node *map, struct language *language, struct diag *diag)
{
    /* clang-format off */
    enum { EXTENSIONS, HEADERS, COMMENTS, ENTRY, SOURCE, COMPILE, PREPARE, RUN, ENVIRONMENT,
           VERSION_COMMAND, READS, TIME_FACTOR, EXTRA_MS, EXTRA_MIB, KEYS };
    static const char *const keys[KEYS] = {
        [EXTENSIONS] = "extensions", [HEADERS] = "headers", [COMMENTS] = "comments",
        [ENTRY] = "entry", [SOURCE] = "source", [COMPILE] = "compile", [PREPARE] = "prepare",
        [RUN] = "run", [ENVIRONMENT] = "environment", [VERSION_COMMAND] = "version",
        [READS] = "reads", [TIME_FACTOR] = "time-factor", [EXTRA_MS] = "extra-ms",
        [EXTRA_MIB] = "extra-mib"};
    /* clang-format on */
    const struct node *values[KEYS];
    if (!fields_read(map, keys, KEYS, values, diag))
        return false;
    if (!values[RUN])
        return diag_fail(diag, language->at, "found no 'run' command for %s, wanted one",
                         excerpt(span_of(language->name)).text);
    return read_list(values[EXTENSIONS], extensions, &language->extensions, diag) &&
           read_list(values[HEADERS], extensions, &language->headers, diag) &&
           read_list(values[COMMENTS], phrases, &language->comments, diag) &&
           read_list(values[ENTRY], phrases, &language->entry, diag) &&
           read_source(values[SOURCE], language, diag) &&
           read_compiles(values[COMPILE], language, diag) &&
           (!values[PREPARE] || read_preparation(values[PREPARE], language, diag)) &&
           read_list(values[RUN], arguments, &language->run, diag) &&
           read_list(values[ENVIRONMENT], settings, &language->environment, diag) &&
           read_list(values[VERSION_COMMAND], arguments, &language->version, diag) &&
           read_list(values[READS], paths, &language->reads, diag) &&
           read_factor(values[TIME_FACTOR], &language->time_factor, diag) &&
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

bool language_read(const struct node *key, struct language *language, struct diag *diag)
{
    const struct node *map = key + 1;
    struct digester digester = digest_start();
    digest_node(map, &digester);
    *language = (struct language){
        .name = xstrdup(key->text), .at = key->at, .digest = digest_finish(&digester)};
    return field_is_text(key, "the name of a language", diag) && read_keys(map, language, diag);
}

static void free_preparation(struct preparation *preparation)
{
    for (size_t i = 0; i < preparation->count; i++)
        free(preparation->openings[i].line);
    free(preparation->openings);
    free(preparation->source);
    free(preparation->output);
    strings_free(&preparation->make);
    strings_free(&preparation->use);
}

void language_free(struct language *language)
{
    struct strings *const lists[] = {
        &language->extensions, &language->headers,     &language->comments, &language->entry,
        &language->run,        &language->environment, &language->version,  &language->reads};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        strings_free(lists[i]);
    for (size_t i = 0; i < language->compile_count; i++)
        strings_free(&language->compiles[i]);
    free(language->compiles);
    free_preparation(&language->preparation);
    free(language->name);
    free(language->source);
}
