/*
 * Blackboard puts every attempt in one folder, each with a receipt:
 *
 *     HW 3_j_doe_attempt_2026-12-01-10-00-00_main.c
 *     HW 3_j_doe_attempt_2026-12-01-10-00-00.txt       starts "Name: Jo Doe (j_doe)"
 *
 * Both the assignment and the user may have underscores, so the name alone does not say where one
 * ends. The receipt does. Without it, the assignment is what all the names start with.
 */
#include "judge/class/downloads.h"

#include "files/path.h"
#include "judge/class/decode.h"

#include <stdlib.h>

static const char marker[] = BLACKBOARD_MARKER;
static const char time_shape[] = "0000-00-00-00-00-00";

/* The time of the attempt in NAME, and all that follows it; or NULL. */
static const char *find_time(const char *name)
{
    const char *found = strstr(name, marker);
    if (!found || !memchr(name, '_', (size_t)(found - name)))
        return NULL;
    const char *time = found + strlen(marker);
    for (size_t i = 0; time_shape[i]; i++)
        if (time_shape[i] == '0' ? !is_digit(time[i]) : time[i] != time_shape[i])
            return NULL;
    return time;
}

/* ASSIGNMENT_USER */
static struct span subject_of(const char *name)
{
    return span_between(name, strstr(name, marker));
}

/* The length of what the names start with alike, up to and with its last underscore. */
static size_t shared_length(const struct class_dir *dir)
{
    struct span shared = {0};
    for (size_t i = 0; i < dir->count; i++) {
        if (!find_time(dir->items[i].name))
            continue;
        const struct span subject = subject_of(dir->items[i].name);
        shared =
            shared.data ? (struct span){shared.data, span_common_prefix(shared, subject)} : subject;
    }
    while (shared.len > 0 && shared.data[shared.len - 1] != '_')
        shared.len--;
    return shared.len;
}

/* Reads "Name: Full Name (USER)", where the label may be translated. */
static void read_first_line(struct span line, struct span subject, struct claim *claim)
{
    line = span_trim_end(line, " \r");
    const char *colon = memchr(line.data, ':', line.len);
    const char *open = memrchr(line.data, '(', line.len);
    if (!colon || !open || open < colon || !span_ends_with_nocase(line, ")"))
        return;
    const struct span user = span_between(open + 1, span_end(line) - 1);
    if (user.len == 0 || user.len >= subject.len ||
        subject.data[subject.len - user.len - 1] != '_' ||
        !span_equal(user, span_skip(subject, subject.len - user.len)))
        return;
    const struct span name = span_trim_end(span_between(colon + 1 + (colon[1] == ' '), open), " ");
    claim_set(&claim->id, user);
    claim_set(&claim->author, name.len > 0 ? name : user);
}

static void read_receipt(const struct class_dir *dir, const char *name, struct claim *claim)
{
    enum { ENOUGH = 1024 };
    const int stem = (int)(find_time(name) + strlen(time_shape) - name);
    char *receipt = xasprintf("%.*s.txt", stem, name);
    char *path = path_join(dir->path, receipt);
    struct file_reader reader = {0};
    struct buf text = {0};
    struct diag ignored;
    if (tree_peek((struct listed_file){dir->tree, path, false}, ENOUGH, &reader, &ignored))
        decode_wide(buf_span(&reader.bytes), &text);
    struct span rest = buf_span(&text);
    struct span line;
    if (span_split(&rest, '\n', &line))
        read_first_line(line, subject_of(name), claim);
    claim->is_receipt = strcmp(name, receipt) == 0;
    buf_free(&text);
    file_reader_free(&reader);
    free(path);
    free(receipt);
}

static void claim_attempt(const struct class_dir *dir, const char *name, size_t shared,
                          struct claim *claim)
{
    const struct span subject = subject_of(name);
    const char *time = find_time(name);
    const char *file = time + strlen(time_shape);
    const char *last_gap = memrchr(subject.data, '_', subject.len);
    claim_set(&claim->id,
              span_between(shared > 0 ? name + shared : last_gap + 1, span_end(subject)));
    claim_set(&claim->author, span_of(claim->id));
    read_receipt(dir, name, claim);
    claim_set(&claim->slot, (struct span){name, subject.len - strlen(claim->id)});
    claim_set(&claim->version, span_between(time, file));
    claim_set(&claim->name, span_of(file[0] == '_' && file[1] ? file + 1 : time));
}

bool blackboard_deal(struct class_dir *dir, struct claims *claims, struct diag *diag)
{
    (void)diag;
    const size_t shared = shared_length(dir);
    for (struct item *item = dir->items; item != END_OF(dir->items, dir->count); item++)
        if (find_time(item->name))
            claim_attempt(dir, item->name, shared, claim_item(dir, item, claims));
    return true;
}
