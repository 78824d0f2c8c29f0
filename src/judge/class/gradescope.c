#include "judge/class/gradescope.h"

#include <stdlib.h>
#include <yaml.h>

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

/* The depth at which each thing is, counted in maps and lists. */
enum { AT_SUBMISSION = 1, AT_FIELD, AT_SUBMITTER, AT_DETAIL, DEPTHS };

struct picker {
    submitter_visitor *visit;
    void *context;
    size_t depth;
    char *keys[DEPTHS]; /* in each open map, the key whose value comes now; else NULL */
    bool in_submitter;
    struct buf details[3];  /* of that submitter, in the order of `struct submitter` */
    struct strings anchors; /* names and values in turn */
};

static bool is_key(const char *key, const char *wanted)
{
    return key && strcmp(key + (key[0] == ':'), wanted) == 0;
}

static void start_submitter(struct picker *picker)
{
    picker->in_submitter =
        picker->keys[AT_SUBMISSION] && is_key(picker->keys[AT_FIELD], "submitters");
    for (size_t i = 0; i < COUNT_OF(picker->details); i++)
        buf_clear(&picker->details[i]);
}

static void end_submitter(struct picker *picker)
{
    const struct buf *details = picker->details;
    if (picker->in_submitter)
        picker->visit(picker->keys[AT_SUBMISSION],
                      (struct submitter){buf_string(&details[0]), buf_string(&details[1]),
                                         buf_string(&details[2])},
                      picker->context);
    picker->in_submitter = false;
}

static void take_detail(struct picker *picker, const char *key, const char *value)
{
    static const char *const keys[] = {"name", "sid", "email"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (is_key(key, keys[i]) && picker->details[i].len == 0 && strcmp(value, "~") != 0 &&
            strcmp(value, "null") != 0)
            buf_add_string(&picker->details[i], value);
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
    if (picker->depth == AT_DETAIL && picker->in_submitter)
        take_detail(picker, key, text);
    end_value(picker);
}

static const char *aliased(const struct picker *picker, const char *anchor)
{
    for (size_t i = picker->anchors.count; picker->in_submitter && i > 0; i -= 2)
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
            end_submitter(picker);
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

bool gradescope_read(struct span bytes, submitter_visitor *visit, void *context, struct diag *diag)
{
    struct picker picker = {visit, .context = context};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        out_of_memory();
    yaml_parser_set_input_string(&parser, (const unsigned char *)bytes.data, bytes.len);
    const bool ok = pick(&picker, &parser, diag);
    yaml_parser_delete(&parser);
    for (size_t i = 0; i < DEPTHS; i++)
        free(picker.keys[i]);
    for (size_t i = 0; i < COUNT_OF(picker.details); i++)
        buf_free(&picker.details[i]);
    strings_free(&picker.anchors);
    return ok;
}
