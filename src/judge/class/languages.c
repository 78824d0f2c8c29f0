#include "judge/class/languages.h"

#include "base/message.h"
#include "base/utf8.h"
#include "files/file.h"
#include "files/path.h"
#include "tables/catalog.h"
#include "tables/fields.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { MOST_FACTOR = 100, MOST_EXTRA = 100000 };

enum { EXTENSIONS, SOURCE, COMPILE, RUN, READS, TIME_FACTOR, EXTRA_MS, EXTRA_MIB, KEYS };

static const char *const keys[KEYS] = {
    [EXTENSIONS] = "extensions", [SOURCE] = "source",
    [COMPILE] = "compile",       [RUN] = "run",
    [READS] = "reads",           [TIME_FACTOR] = "time-factor",
    [EXTRA_MS] = "extra-ms",     [EXTRA_MIB] = "extra-mib",
};

static const char *const blank_names[BLANKS] = {
    [BLANK_SOURCE] = "{source}", [BLANK_FOLDER] = "{folder}",     [BLANK_CLASS] = "{class}",
    [BLANK_MAIN] = "{main}",     [BLANK_ENCODING] = "{encoding}",
};

/* The blank that TEXT starts with, or BLANKS. */
static enum blank blank_at(const char *text)
{
    enum blank blank = 0;
    while (blank < BLANKS && strncmp(text, blank_names[blank], strlen(blank_names[blank])) != 0)
        blank++;
    return blank;
}

char *language_fill(const char *pattern, const char *const values[BLANKS])
{
    struct buf out = {0};
    buf_reserve(&out, 0);
    while (*pattern) {
        const enum blank blank = blank_at(pattern);
        buf_add(&out, blank < BLANKS ? span_of(values[blank]) : (struct span){pattern, 1});
        pattern += blank < BLANKS ? strlen(blank_names[blank]) : 1;
    }
    return out.data;
}

/* Other braces may be code for an interpreter, but one word in them is a misspelt blank. */
static bool is_argument(const char *text)
{
    for (const char *brace = text; (brace = strchr(brace, '{')); brace++) {
        const size_t letters = strspn(brace + 1, "abcdefghijklmnopqrstuvwxyz");
        if (letters > 0 && brace[1 + letters] == '}' && blank_at(brace) == BLANKS)
            return false;
    }
    return true;
}

static bool is_extension(const char *text)
{
    return text[0] == '.' && text[1] && !strpbrk(text + 1, "./");
}

static bool is_absolute(const char *text)
{
    return text[0] == '/';
}

static bool read_list(const struct node *list, bool (*is_item)(const char *text),
                      const char *wanted, struct strings *items, struct diag *diag)
{
    if (list && (list->kind != NODE_LIST || list->count == 0))
        return node_fail(list, "a list of one or more words, as in [a, b]", diag);
    for (size_t i = 0; list && i < list->count; i++) {
        const struct node *item = &list->items[i];
        if (!*item->text || !is_item(item->text))
            return node_fail(item, wanted, diag);
        strings_add(items, item->text);
    }
    return true;
}

static bool read_source(const struct node *node, struct language *language, struct diag *diag)
{
    if (!node) {
        const struct strings *extensions = &language->extensions;
        language->source = xasprintf("main%s", extensions->count ? extensions->items[0] : "");
        return true;
    }
    language->source = xstrdup(node->text);
    const char *brace = strchr(node->text, '{');
    const bool plain = !brace || (blank_at(brace) == BLANK_CLASS && !strchr(brace + 1, '{'));
    return (plain && node->text[0] && node->text[0] != '.' && !strchr(node->text, '/')) ||
           node_fail(node, "a file name, such as main.c or \"{class}.java\"", diag);
}

static bool read_allowance(const struct node *const values[KEYS], struct language *language,
                           struct diag *diag)
{
    const struct node *factor = values[TIME_FACTOR];
    language->time_factor = 1;
    if (factor && (!field_number(factor, MOST_FACTOR, &language->time_factor, diag) ||
                   language->time_factor == 0))
        return node_fail(factor, "a whole number from 1 to 100", diag);
    return (!values[EXTRA_MS] ||
            field_number(values[EXTRA_MS], MOST_EXTRA, &language->extra_ms, diag)) &&
           (!values[EXTRA_MIB] ||
            field_number(values[EXTRA_MIB], MOST_EXTRA, &language->extra_mib, diag));
}

static bool read_language(const struct node *map, struct language *language, struct diag *diag)
{
    static const char argument[] = "a word, with only source, folder, class, main or encoding in "
                                   "braces, and then in quotes";
    const struct node *values[KEYS];
    if (!fields_read(map, keys, KEYS, values, diag))
        return false;
    if (!values[RUN])
        return diag_fail(diag, language->at, "found no 'run' command for %s, wanted one",
                         excerpt(span_of(language->name)).text);
    return read_list(values[EXTENSIONS], is_extension, "an extension, such as .c",
                     &language->extensions, diag) &&
           read_source(values[SOURCE], language, diag) &&
           read_list(values[COMPILE], is_argument, argument, &language->compile, diag) &&
           read_list(values[RUN], is_argument, argument, &language->run, diag) &&
           read_list(values[READS], is_absolute, "a path from /", &language->reads, diag) &&
           read_allowance(values, language, diag);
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
    for (const struct node *key = map->items; key < map->items + map->count; key += 2) {
        struct language *language = &languages->items[languages->count++];
        *language = (struct language){.name = xstrdup(key->text), .at = key->at};
        if (!field_is_text(key, "the name of a language", diag) ||
            !read_language(key + 1, language, diag) || !check_claims(languages, language, diag))
            return false;
    }
    return true;
}

bool languages_load(const char *path, struct languages *languages)
{
    char *shipped = catalog_shipped_folder();
    *languages =
        (struct languages){.path = path ? xstrdup(path) : path_join(shipped, LANGUAGES_FILE)};
    free(shipped);
    struct buf bytes = {0};
    struct node root = {0};
    struct diag diag;
    const bool ok = file_read(languages->path, YAML_MAX_MIB, &bytes, &diag) &&
                    yaml_parse(buf_span(&bytes), &root, &diag) &&
                    languages_read(&root, languages, &diag);
    if (!ok)
        say_diag(languages->path, "", &diag);
    node_free(&root);
    buf_free(&bytes);
    return ok;
}

void languages_free(struct languages *languages)
{
    for (size_t i = 0; i < languages->count; i++) {
        struct language *language = &languages->items[i];
        free(language->name);
        free(language->source);
        strings_free(&language->extensions);
        strings_free(&language->compile);
        strings_free(&language->run);
        strings_free(&language->reads);
    }
    free(languages->items);
    free(languages->path);
    *languages = (struct languages){0};
}

/* Archives lose the permission to execute, and some disks give it to every file. */
static bool is_executable(const char *path)
{
    struct buf start = {0};
    struct stat status;
    const bool executable = file_peek(path, 4, &start) &&
                            (span_starts_with(buf_span(&start), "#!") ||
                             span_equal_nocase(buf_span(&start), "\177ELF")) &&
                            (!*path_extension(path) || start.data[0] == '#' ||
                             (stat(path, &status) == 0 && status.st_mode & S_IXUSR));
    buf_free(&start);
    return executable;
}

const struct language *languages_recognise(const struct languages *languages, const char *path)
{
    const struct language *language = find(languages, path_extension(path), strcmp);
    if (!language)
        language = find(languages, path_extension(path), strcasecmp);
    return language || !is_executable(path) ? language : find(languages, NULL, strcmp);
}

struct limits language_limits(const struct language *language, uint64_t time_ms,
                              uint64_t memory_mib)
{
    const uint64_t cpu_ms = time_ms * language->time_factor + language->extra_ms;
    return (struct limits){.cpu_ms = cpu_ms,
                           .idle_ms = 3 * cpu_ms + 1000,
                           .memory_kib = (memory_mib + language->extra_mib) * 1024};
}
