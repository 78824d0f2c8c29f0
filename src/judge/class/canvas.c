/*
 * Canvas puts every file in one folder, and all that it knows in the file's name:
 *
 *     betastudent_LATE_1002_9003_Main-2.java    user 1002's Main.java, uploaded for the third time
 *     deltastudent_1004_text.html               what user 1004 typed into the page
 *     LATE_anon_x7Kq2_9005_main.c               marked anonymously
 *
 * People also choose names of that shape, such as ana_2026_12_01.c. So the folder is taken for a
 * download only if a fair share of its names fit, each id goes with one name, and the files of a
 * lone id could be one student's.
 */
#include "judge/class/downloads.h"

#include "files/path.h"
#include "judge/class/authors.h"

struct upload {
    struct span author;
    struct span id;
    struct span attachment; /* empty for a text or a link */
    struct span file;
    bool late;
};

static bool is_number(struct span text)
{
    return span_is_digits(text) && text.data[0] != '0';
}

/* Reads "ID_ATTACHMENT_FILE" or "ID_text.html". */
static bool read_numbers(struct span rest, struct upload *upload)
{
    span_split(&rest, '_', &upload->id);
    upload->attachment = span_of("");
    upload->file = rest;
    if (span_equal_nocase(rest, "text.html") || span_equal_nocase(rest, "link.html"))
        return true;
    return span_split(&upload->file, '_', &upload->attachment) && is_number(upload->attachment) &&
           upload->file.len > 0 && (upload->id.len > 2 || upload->attachment.len > 2);
}

static bool read_anonymous(struct span name, struct upload *upload)
{
    upload->late = span_starts_with_nocase(name, "LATE_");
    name = span_skip(name, upload->late ? strlen("LATE_") : 0);
    if (!span_starts_with_nocase(name, "anon_") ||
        !read_numbers(span_skip(name, strlen("anon_")), upload))
        return false;
    upload->author = span_between(name.data, span_end(upload->id));
    return true;
}

/* A name may have underscores and digits of its own, so each underscore is tried in turn. */
static bool read_name(const struct item *item, struct upload *upload)
{
    if (item->is_folder)
        return false;
    if (read_anonymous(span_of(item->name), upload))
        return true;
    for (const char *gap = item->name; (gap = strchr(gap, '_')); gap++) {
        upload->late = span_starts_with_nocase(span_of(gap), "_LATE_");
        const char *numbers = gap + strlen(upload->late ? "_LATE_" : "_");
        if (read_numbers(span_of(numbers), upload) && is_number(upload->id)) {
            upload->author = gap > item->name ? span_between(item->name, gap) : upload->id;
            return stem_names_an_author(upload->author);
        }
    }
    return false;
}

/* Splits Main-2.java into Main and 2. A file that was uploaded once has no NUMBER. */
static struct span first_stem(const char *file, struct span *number)
{
    const char *extension = path_extension(file);
    const struct span stem = span_between(file, extension);
    const struct span bare = span_trim_end(stem, "0123456789");
    const bool again = bare.len > 1 && bare.len < stem.len && stem.len - bare.len <= 2 &&
                       span_ends_with_nocase(bare, "-");
    *number = span_skip(stem, again ? bare.len : stem.len);
    return again ? (struct span){file, bare.len - 1} : stem;
}

static void claim_upload(const struct upload *upload, struct claim *claim)
{
    struct span number;
    struct buf text = {0};
    buf_add(&text, first_stem(upload->file.data, &number));
    buf_add_string(&text, path_extension(upload->file.data));
    claim_set(&claim->author, upload->author);
    claim_set(&claim->id, upload->id);
    claim_set(&claim->name, buf_span(&text));
    claim_set(&claim->slot, buf_span(&text));
    claim->version = xasprintf("%.*s-%.*s", (int)upload->attachment.len, upload->attachment.data,
                               (int)number.len, number.data);
    claim->maybe_distinct = number.len > 0;
    claim->late = upload->late;
    buf_free(&text);
}

static bool is_consistent(const struct claim claims[], size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            if (strcmp(claims[i].id, claims[j].id) == 0 &&
                strcmp(claims[i].author, claims[j].author) != 0)
                return false;
    return true;
}

/* Not so cs_101_1001_main.c and cs_101_1002_main.c: Canvas would have numbered the second. */
static bool is_plausible(const struct claim claims[], size_t count)
{
    enum { MOST_FROM_A_LONE_STUDENT = 6 };
    bool plausible = count == 1 || (count <= MOST_FROM_A_LONE_STUDENT && strlen(claims->id) > 2);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(claims[i].id, claims->id) != 0)
            return true;
        for (size_t j = 0; plausible && j < i; j++)
            plausible = claims[i].maybe_distinct || claims[j].maybe_distinct || claims[i].late ||
                        claims[j].late || strcmp(claims[i].slot, claims[j].slot) != 0;
    }
    return plausible;
}

bool canvas_deal(struct class_dir *dir, struct claims *claims, struct diag *diag)
{
    (void)diag;
    const size_t before = claims->count;
    struct upload upload;
    for (size_t i = 0; i < dir->count; i++)
        if (read_name(&dir->items[i], &upload))
            claim_upload(&upload, claim_item(dir, &dir->items[i], claims));
    const size_t count = claims->count - before;
    if (count == 0 || (3 * count >= dir->count && is_consistent(claims->items + before, count) &&
                       is_plausible(claims->items + before, count)))
        return true;
    claims_cut(claims, before);
    for (size_t i = 0; i < dir->count; i++)
        dir->items[i].claimed = false;
    return true;
}
