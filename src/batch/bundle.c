#include "batch/bundle.h"

#include <assert.h>
#include <stdlib.h>

enum { HEAVY = MIB };

static void pack(struct buf *buf, struct span text)
{
    buf_add(buf, text);
    buf_add_char(buf, '\0');
}

static const char *unpack_string(const char **next)
{
    const char *string = *next;
    *next += strlen(string) + 1;
    return string;
}

/* TEXT has kept its length. */
static void unpack(const char **next, struct span *text)
{
    text->data = *next;
    *next += text->len + 1;
}

struct bundle *bundle_new(size_t capacity)
{
    struct bundle *bundle = xmalloc(sizeof *bundle + capacity * sizeof *bundle->items);
    *bundle = (struct bundle){.capacity = capacity};
    return bundle;
}

void bundle_add(struct bundle *bundle, const struct find *find)
{
    assert(bundle->count < bundle->capacity);
    bundle->items[bundle->count++].find = *find;
    settings_share(find->settings);
    pack(&bundle->paths, span_of(find->file.path));
    pack(&bundle->paths, span_of(find->answer.path));
    pack(&bundle->paths, span_of(find->reason));
}

static void unpack_finds(struct bundle *bundle)
{
    const char *next = bundle->paths.data;
    for (size_t i = 0; i < bundle->count; i++) {
        struct find *find = &bundle->items[i].find;
        find->file.path = unpack_string(&next);
        find->answer.path = unpack_string(&next);
        find->reason = unpack_string(&next);
    }
}

static void pack_grade(struct bundle_item *item, const struct batch *batch, struct buf *results)
{
    struct grade *grade = &item->grade;
    const size_t start = results->len;
    if (batch->inspect && grade->fate == FATE_ROW)
        batch->inspect(&item->find, grade, results, batch->context);
    grade->notes.len = results->len - start;
    buf_add_char(results, '\0');
    grade->answer_file = span_of("");
    if (!batch->mode.raw)
        grade->input = span_of("");
    pack(results, grade->input);
    pack(results, grade->answer);
    pack(results, grade->expected);
    pack(results, grade->detail);
}

static void unpack_grades(struct bundle *bundle)
{
    const char *next = bundle->results.data;
    for (size_t i = 0; i < bundle->graded; i++) {
        struct grade *grade = &bundle->items[i].grade;
        unpack(&next, &grade->notes);
        unpack(&next, &grade->input);
        unpack(&next, &grade->answer);
        unpack(&next, &grade->expected);
        unpack(&next, &grade->detail);
    }
}

void bundle_grade(struct bundle *bundle, struct grader *grader, const struct batch *batch)
{
    unpack_finds(bundle);
    /* A puzzle takes about as much room as its file. */
    for (size_t read = 0; bundle->graded < bundle->count && read + bundle->results.len < HEAVY;) {
        struct bundle_item *item = &bundle->items[bundle->graded++];
        const char *partner = sharing_partner(bundle->sharing, item->find.file.path);
        item->grade = grade_find(grader, &item->find, partner, batch->mode);
        read += item->grade.input.len;
        pack_grade(item, batch, &bundle->results);
        if (!batch->keep_puzzles) {
            free(item->grade.puzzle);
            item->grade.puzzle = NULL;
        }
    }
    unpack_grades(bundle);
}

void bundle_free(struct bundle *bundle)
{
    for (size_t i = 0; i < bundle->count; i++)
        settings_release(bundle->items[i].find.settings);
    for (size_t i = 0; i < bundle->graded; i++)
        free(bundle->items[i].grade.puzzle);
    buf_free(&bundle->paths);
    buf_free(&bundle->results);
    free(bundle);
}
