#include "tables/table.h"

#include "files/path.h"
#include "files/tree.h"
#include "tables/catalog.h"
#include "tables/convert.h"
#include "tables/yaml.h"
#include "text/utf8.h"

#include <errno.h>
#include <stdlib.h>

static bool refuse_no_table(const struct node *root, const struct table_types *types,
                            struct diag *diag)
{
    struct buf keys = {0};
    for (size_t i = 0; i < types->count; i++)
        buf_printf(&keys, "%sa '%s'", list_separator(i, types->count, " or "), types->all[i]->key);
    diag_set(diag, root->at, "expected %s key, found %s", buf_string(&keys),
             root->count == 0 ? "an empty file" : "no table");
    buf_free(&keys);
    return false;
}

/* Loads the table that NAME, the value of `extends`, refers to. Returns NULL on failure. */
static struct table *open_parent(const struct node *name, struct table_types types,
                                 const struct table *table, struct diag *diag)
{
    enum { MAX_CHAIN = 16 };
    if (!field_is_text(name, "the name or the path of a table", diag))
        return NULL;
    size_t length = 1;
    for (const struct table *child = table->child; child; child = child->child, length++) {
        if (child->tree == table->tree && tree_same_file(table->tree, child->path, table->path)) {
            diag_set(diag, name->at, "this table extends itself, through '%s'",
                     excerpt(span_of(name->text)).text);
            return NULL;
        }
    }
    if (length == MAX_CHAIN) {
        diag_set(diag, name->at, "the chain of 'extends' is longer than the limit of %d tables",
                 MAX_CHAIN);
        return NULL;
    }
    types.wanted = table->type ? table->type : types.wanted;
    types.converting = false;
    types.child = table;
    return catalog_open(name->text, types,
                        &(struct source_position){table->tree, table->path, name->at}, diag);
}

/* Gives TABLE the values of its parent, and also its type if TABLE has no entries of its own. */
static bool inherit(const struct node *name, const struct table_types *types, struct table *table,
                    struct diag *diag)
{
    struct table *parent = open_parent(name, *types, table, diag);
    if (!parent && types->locked && diag->error == ENOENT) {
        parent = table_new(types->locked->type, "", "", types->locked->values);
        parent->extends_lock = true;
    }
    if (!parent)
        return false;
    table->extends_lock = parent->extends_lock;
    table->type = parent->type;
    table->values = parent->values;
    parent->values = NULL;
    for (size_t i = 0; i < parent->files.count; i++)
        strings_add(&table->files, parent->files.items[i]);
    if (parent->hides_shipped)
        strings_add(&table->hiding_parents, parent->name);
    for (size_t i = 0; i < parent->hiding_parents.count; i++)
        strings_add(&table->hiding_parents, parent->hiding_parents.items[i]);
    table_free(parent);
    return true;
}

/* Reads the file's one table. BODIES has the value of each type's key, or NULL, in order. */
static bool read_body(const struct node *root, const struct node *const bodies[],
                      const struct node *extends, const struct table_types *types,
                      struct table *table, struct diag *diag)
{
    const struct node *body = NULL;
    for (size_t i = 0; i < types->count; i++) {
        if (bodies[i] && body)
            return diag_fail(diag, field_key(bodies[i])->at,
                             "the file has both %s and %s; put each table in its own file",
                             table->type->key, types->all[i]->key);
        if (bodies[i]) {
            body = bodies[i];
            table->type = types->all[i];
        }
    }
    if (!body && !extends)
        return refuse_no_table(root, types, diag);
    if (body && types->wanted && types->wanted != table->type) {
        /* If another table extends this one, the mistake is in that table, which gives the line. */
        return diag_fail(diag, table->child ? NOWHERE : field_key(body)->at,
                         "expected a table of %s, found a table of %s", types->wanted->key,
                         table->type->key);
    }
    if (extends && !inherit(extends, types, table, diag))
        return false;
    if (!extends)
        table->values = xcalloc(1, table->type->size);
    return !body || table->type->read(body, extends != NULL, table->values, diag);
}

static bool read_description(const struct node *node, struct table *table, struct diag *diag)
{
    if (node && node->kind != NODE_SCALAR)
        return node_fail(node, "a line of text", diag);
    const struct span text = span_trim_end(span_of(node ? node->text : ""), "\n");
    table->description = xstrndup(text.data, text.len);
    return true;
}

static bool read_table(const struct node *root, const struct table_types *types,
                       struct table *table, struct diag *diag)
{
    const char *keys[MAX_TABLE_TYPES + 3];
    const struct node *values[COUNT_OF(keys)];
    size_t count = 0;
    for (; count < types->count; count++)
        keys[count] = types->all[count]->key;
    keys[count++] = "format";
    keys[count++] = "extends";
    keys[count++] = "description";
    return fields_check_format(root, diag) && fields_read(root, keys, count, values, diag) &&
           read_description(values[count - 1], table, diag) &&
           read_body(root, values, values[count - 2], types, table, diag);
}

/* Whether ROOT has a table's name in place of its values, as a settings file does. */
static bool names_a_table(const struct node *root, const struct table_types *types)
{
    for (size_t item = 0; root->kind == NODE_MAP && item < root->count; item += 2) {
        const char *value = root->items[item + 1].text;
        for (size_t i = 0; i < types->count; i++)
            if (strcmp(root->items[item].text, types->all[i]->key) == 0 && *value &&
                !is_digit(*value) && !strchr(value, ':'))
                return true;
    }
    return false;
}

/* Replaces the error in DIAG if the file at PATH is really a settings file or a languages file. */
static void name_other_file(const char *path, const struct node *root,
                            const struct table_types *types, struct diag *diag)
{
    const char *name = path_name(path);
    if (strcmp(name, SETTINGS_FILE) == 0 || names_a_table(root, types))
        diag_set(
            diag, root->at,
            "expected a table, but this is a settings file; give one of the tables that it names");
    else if (strcmp(name, LANGUAGES_FILE) == 0)
        diag_set(diag, root->at, "expected a table, but this is a languages file for the judge");
}

bool table_parse(struct span bytes, struct table_types types, struct table *table,
                 struct diag *diag)
{
    const char *path = table->path ? table->path : "";
    struct node root;
    const bool parsed = yaml_parse(bytes, &root, diag);
    bool ok = parsed && read_table(&root, &types, table, diag);

    /* A file with a mistake in its YAML gets that error, and is not converted into something else.
     */
    const bool other_format = !ok && !(parsed && root.kind == NODE_MAP && catalog_is_yaml(path)) &&
                              !table->type && !convert_finds_yaml_key(bytes, &types);
    if (other_format && types.converting) {
        free(table->description);
        table->description = NULL;
        ok = convert_table(bytes, &types, table, diag);
    } else if (!ok && !(other_format && convert_suggest(bytes, path, &types, diag)) && parsed) {
        name_other_file(path, &root, &types, diag);
    }
    node_free(&root);
    return ok;
}

struct table *table_load(struct listed_file file, const char *name, struct table_types types,
                         struct diag *diag)
{
    struct table *table = xcalloc(1, sizeof *table);
    table->name = xstrdup(name);
    table->path = xstrdup(file.path);
    table->tree = file.tree;
    table->child = types.child;
    char *real = tree_real_path(file.tree, file.path, diag);
    strings_take(&table->files, real ? real : xstrdup(file.path));
    struct buf bytes = {0};
    const bool ok = file_read(file, YAML_MAX_MIB, &bytes, diag) &&
                    table_parse(buf_span(&bytes), types, table, diag);
    buf_free(&bytes);
    if (ok)
        return table;
    diag_set_file(diag, file.path);
    table_free(table);
    return NULL;
}

struct table *table_new(const struct table_type *type, const char *name, const char *path,
                        const void *values)
{
    struct table *table = xmalloc(sizeof *table);
    *table = (struct table){type, xcalloc(1, type->size), xstrdup(name), xstrdup(path),
                            .description = xstrdup("")};
    if (values)
        memcpy(table->values, values, type->size);
    return table;
}

bool table_has_values(const struct table *table, const void *values)
{
    return memcmp(table->values, values, table->type->size) == 0;
}

bool table_equal(const struct table *a, const struct table *b)
{
    return a->type == b->type && table_has_values(a, b->values);
}

void table_free(struct table *table)
{
    if (!table)
        return;
    free(table->values);
    free(table->name);
    free(table->path);
    free(table->description);
    strings_free(&table->hiding_parents);
    strings_free(&table->files);
    free(table);
}
