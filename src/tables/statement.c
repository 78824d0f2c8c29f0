#include "tables/statement.h"

#include "base/set.h"

#include <pthread.h>
#include <stdlib.h>

static const struct table *keep_table(const struct table_type *type, const void *values)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct set kept;
    struct buf key = {0};
    buf_add_string(&key, type->key);
    buf_add(&key, (struct span){values, type->size});
    pthread_mutex_lock(&lock);
    struct table **slot = set_add(&kept, buf_span(&key), sizeof(struct table *), NULL);
    if (!*slot) {
        *slot = table_new(type, "inline", "", values);
        (*slot)->in_statement = true;
    }
    const struct table *table = *slot;
    pthread_mutex_unlock(&lock);
    buf_free(&key);
    return table;
}

void statement_find_table(const struct text *text, const struct table_type *type,
                          struct statement_table *found)
{
    void *values = xcalloc(1, type->size);
    found->line = 0;
    found->result = type->find(text, values, &found->line, &found->diag);
    if (found->result == TABLE_FOUND)
        found->table = keep_table(type, values);
    if (found->result == TABLE_FAULTY)
        diag_prefix(&found->diag, "cannot use the statement's %s: ", type->key);
    free(values);
}

/* Describes the first cell that differs. Both tables have a header, and the same size. */
static void describe_difference(const struct node *own, const struct node *named, struct buf *out)
{
    for (size_t y = 1; y < own->count; y++) {
        const struct node *cells = own->items[y].items;
        const struct node *others = named->items[y].items;
        for (size_t x = 1; x < own->items[y].count; x++) {
            if (strcmp(cells[x].text, others[x].text) == 0)
                continue;
            buf_printf(out, "%s %s has %s here and %s there", own->items[0].items[0].text,
                       cells[0].text, cells[x].text, others[x].text);
            return;
        }
    }
}

bool statement_agrees_with(const struct statement_table *found, const struct table *named,
                           struct diag *diag)
{
    if (table_equal(found->table, named))
        return true;
    struct node own_rows = {.kind = NODE_LIST};
    struct node named_rows = {.kind = NODE_LIST};
    struct buf difference = {0};
    named->type->tabulate(found->table->values, &own_rows);
    named->type->tabulate(named->values, &named_rows);
    describe_difference(&own_rows, &named_rows, &difference);
    diag_set(diag, (struct position){found->line, 0},
             "the statement's %s differ from the table %s: %s", named->type->key, named->name,
             buf_string(&difference));
    buf_free(&difference);
    node_free(&named_rows);
    node_free(&own_rows);
    return false;
}
