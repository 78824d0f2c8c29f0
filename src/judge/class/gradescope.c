/*
 * Gradescope numbers its folders, and says in submission_metadata.yml whose each one is:
 *
 *     submission_701:
 *       :submitters:
 *       - :name: Alpha Student
 *         :sid: '00417'
 *       :history: ...
 *
 * That file is another program's, with aliases and megabytes of results, so it is not built into a
 * tree. The few values that matter are picked from the parser's events, by the keys above them.
 */
#include "judge/class/downloads.h"

#include "files/path.h"

#include <stdlib.h>
#include <yaml.h>

/* The depth at which each thing is, counted in maps and lists. */
enum { AT_SUBMISSION = 1, AT_FIELD, AT_SUBMITTER, AT_DETAIL, DEPTHS };

struct picker {
    struct class_dir *dir;
    struct claims *claims;
    size_t depth;
    char *keys[DEPTHS];     /* in each open map, the key whose value comes now; else NULL */
    struct claim *claim;    /* of the submitter that is being read, or NULL */
    struct strings anchors; /* names and values in turn */
};

static bool is_key(const char *key, const char *wanted)
{
    return key && strcmp(key + (key[0] == ':'), wanted) == 0;
}

static struct item *find_item(const struct class_dir *dir, const char *name)
{
    for (size_t i = 0; name && i < dir->count; i++)
        if (strcmp(dir->items[i].name, name) == 0)
            return &dir->items[i];
    return NULL;
}

/* Partners each get a claim on their folder. */
static void start_submitter(struct picker *picker)
{
    struct item *item = find_item(picker->dir, picker->keys[AT_SUBMISSION]);
    if (!item || !is_key(picker->keys[AT_FIELD], "submitters"))
        return;
    picker->claim = claim_item(picker->dir, item, picker->claims);
    claim_set(&picker->claim->author, item->stem);
    claim_set(&picker->claim->name, span_of(""));
    claim_set(&picker->claim->slot, span_of(""));
    claim_set(&picker->claim->version, item->stem);
}

static void take_detail(struct claim *claim, const char *key, const char *value)
{
    if (!*value || strcmp(value, "~") == 0 || strcmp(value, "null") == 0)
        return;
    if (is_key(key, "name"))
        claim_set(&claim->author, span_of(value));
    else if (is_key(key, "sid") || (is_key(key, "email") && !*claim->id))
        claim_set(&claim->id, span_of(value));
}

static void end_value(struct picker *picker)
{
    if (picker->depth < DEPTHS) {
        free(picker->keys[picker->depth]);
        picker->keys[picker->depth] = NULL;
    }
}

static void take_scalar(struct picker *picker, const char *text)
{
    if (picker->depth >= DEPTHS)
        return;
    const char *key = picker->keys[picker->depth];
    if (!key) {
        picker->keys[picker->depth] = xstrdup(text);
        return;
    }
    if (picker->depth == AT_DETAIL && picker->claim)
        take_detail(picker->claim, key, text);
    end_value(picker);
}

static const char *aliased(const struct picker *picker, const char *anchor)
{
    for (size_t i = picker->anchors.count; picker->claim && i > 0; i -= 2)
        if (strcmp(picker->anchors.items[i - 2], anchor) == 0)
            return picker->anchors.items[i - 1];
    return "";
}

static void take_event(struct picker *picker, const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT) {
        const char *text = (const char *)event->data.scalar.value;
        if (event->data.scalar.anchor)
            strings_add_all(&picker->anchors, event->data.scalar.anchor, text, NULL);
        take_scalar(picker, text);
    } else if (event->type == YAML_ALIAS_EVENT) {
        take_scalar(picker, aliased(picker, (const char *)event->data.alias.anchor));
    } else if (event->type == YAML_MAPPING_START_EVENT ||
               event->type == YAML_SEQUENCE_START_EVENT) {
        if (++picker->depth == AT_DETAIL && event->type == YAML_MAPPING_START_EVENT)
            start_submitter(picker);
    } else if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT) {
        end_value(picker);
        if (picker->depth-- == AT_DETAIL)
            picker->claim = NULL;
        end_value(picker);
    }
}

static bool pick(struct picker *picker, yaml_parser_t *parser, struct diag *diag)
{
    /* The parser is quadratic in the depth. */
    enum { DEEPEST = 200 };
    for (bool more = true; more && picker->depth < DEEPEST;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            if (!parser->problem)
                out_of_memory();
            return diag_fail(diag, (struct position){.line = parser->problem_mark.line + 1}, "%s",
                             parser->problem);
        }
        take_event(picker, &event);
        more = event.type != YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    return picker->depth < DEEPEST || diag_fail(diag, NOWHERE, "nested more than %d deep", DEEPEST);
}

static bool read_metadata(struct span bytes, struct picker picker, struct diag *diag)
{
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        out_of_memory();
    yaml_parser_set_input_string(&parser, (const unsigned char *)bytes.data, bytes.len);
    const bool ok = pick(&picker, &parser, diag);
    yaml_parser_delete(&parser);
    for (size_t i = 0; i < DEPTHS; i++)
        free(picker.keys[i]);
    strings_free(&picker.anchors);
    return ok;
}

static bool has_numbered_folder(const struct class_dir *dir)
{
    for (size_t i = 0; i < dir->count; i++)
        if (dir->items[i].is_folder && span_starts_with_nocase(dir->items[i].stem, "submission_"))
            return true;
    return false;
}

bool gradescope_deal(struct class_dir *dir, struct claims *claims, struct diag *diag)
{
    enum { LARGEST_MIB = 1024 };
    char *path = path_join(dir->path, GRADESCOPE_METADATA);
    struct file_reader reader = {0};
    struct identity ignored;
    const bool ok =
        !has_numbered_folder(dir) || !tree_identify(dir->tree, path, &ignored) ||
        (tree_read((struct listed_file){dir->tree, path, false}, LARGEST_MIB, &reader, diag) &&
         read_metadata(buf_span(&reader.bytes), (struct picker){.dir = dir, .claims = claims},
                       diag)) ||
        diag_in(diag, path);
    file_reader_free(&reader);
    free(path);
    return ok;
}
