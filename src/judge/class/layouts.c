#include "judge/class/layouts.h"

#include "archive/read.h"
#include "files/path.h"
#include "files/walk.h"
#include "judge/class/names.h"
#include "text/decode.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <sys/param.h>
#include <yaml.h>

/* The layouts that take a file of their own. */
#define BLACKBOARD_MARKER "_attempt_"

#define GRADESCOPE_METADATA "submission_metadata.yml"

struct class_dir class_dir_new(const struct tree *tree, const char *path,
                               const struct class_search *search)
{
    const char *name = path_name(path);
    const bool is_archive = archive_has_name(span_of(name));
    return (struct class_dir){
        tree, path, .name = is_archive ? name_stem(name, search->languages) : span_of(name)};
}

void class_dir_add(struct class_dir *dir, const char *name, enum entry_type type,
                   const struct class_search *search)
{
    dir->items = array_grow(dir->items, dir->count, sizeof *dir->items);
    struct item *item = &dir->items[dir->count++];
    *item = (struct item){.name = xstrdup(name),
                          .type = type,
                          .is_folder = type == ENTRY_FOLDER || type == ENTRY_LINKED_FOLDER};
    item->stem = item->is_folder ? span_of(item->name) : name_stem(item->name, search->languages);
}

bool item_has_contents(const struct item *item)
{
    return item->is_folder || archive_has_name(span_of(item->name));
}

/* How much is read of a file, to see what it is. */
enum { HEAD = 512 };

/* From any run or shard, whatever it is called. */
static bool is_earlier_report(struct span head)
{
    static const char *const signs[] = {"author,program,", "author,id,late,", "<testsuites",
                                        "content=\"ninegrid"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (span_contains_nocase(head, signs[i]))
            return true;
    return false;
}

/* A student may hand in their own page, but not several. */
static bool holds_feedback(struct listed_file folder)
{
    struct listing listing;
    struct file_reader reader = {0};
    struct diag ignored;
    bool pages = tree_list(folder.tree, folder.path, &listing, &ignored) && listing.count > 1;
    for (size_t i = 0; pages && i < listing.count; i++) {
        char *path = path_join(folder.path, listing_name(&listing, &listing.entries[i]).data);
        pages =
            tree_peek((struct listed_file){folder.tree, path, false}, HEAD, &reader, &ignored) &&
            is_earlier_report(buf_span(&reader.bytes));
        free(path);
    }
    file_reader_free(&reader);
    listing_free(&listing);
    return pages;
}

static bool is_program(const char *name, struct span head, const struct languages *languages)
{
    return languages_for_name(languages, name) ||
           name_as_meant(name, languages).len < strlen(name) ||
           languages_for_executable(languages, head);
}

static bool is_teachers_file(const struct walk_entry *step, struct span head,
                             const struct class_search *search)
{
    static const char *const endings[] = {".csv", ".tsv", ".xls", ".xlsx", "ninegrid.yaml"};
    const char *name = step->name.data;
    if (entry_is_folder(step->entry))
        return holds_feedback(step->file);
    if (is_program(name, head, search->languages))
        return false;
    /* In a download, such a file is one student's, and says so with its numbers. */
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (span_ends_with_nocase(step->name, endings[i]) &&
            strchr(name, '_') == strrchr(name, '_'))
            return true;
    return span_equal_nocase(name_stem(name, search->languages), "readme") ||
           span_starts_with_nocase(step->name, "readme.") || is_earlier_report(head);
}

static bool is_the_runs_own(const struct walk_entry *step, const struct class_search *search)
{
    char *tag = path_join(step->file.path, "CACHEDIR.TAG");
    bool own = entry_is_folder(step->entry) && path_exists(tag);
    for (size_t i = 0; !own && i < search->not_work->count; i++)
        own = tree_same_file(&disk, step->file.path, search->not_work->items[i]);
    free(tag);
    return own;
}

static bool makes_a_loop(const struct walk_entry *step, const struct walk_dir *level)
{
    struct diag ignored;
    char *real = step->entry->type == ENTRY_LINKED_FOLDER
                     ? tree_real_path(level->tree, step->file.path, &ignored)
                     : NULL;
    const bool loop = real && path_is_within(level->real_path, real);
    free(real);
    return loop;
}

static const char *reason_to_skip(const struct walk_entry *step, struct span head,
                                  const struct walk_dir *level, const struct class_search *search)
{
    if (step->ignore_reason)
        return step->ignore_reason;
    if (makes_a_loop(step, level))
        return "a link to a folder that it is in";
    if ((level->tree == &disk && is_the_runs_own(step, search)) ||
        is_teachers_file(step, head, search))
        return "it is about the class, and nobody's work";
    return NULL;
}

static void take_step(struct class_dir *dir, const struct walk_entry *step, struct span head,
                      const struct walk_dir *level, const struct class_search *search)
{
    const char *reason = reason_to_skip(step, head, level, search);
    if (reason) {
        strings_take(&dir->skipped, xasprintf("%s: %s", step->name.data, reason));
        return;
    }
    class_dir_add(dir, step->name.data, step->entry->type, search);
    struct item *item = &dir->items[dir->count - 1];
    item->is_program = !item->is_folder && is_program(item->name, head, search->languages);
    item->is_document = !item->is_program && !item_has_contents(item);
}

bool class_dir_fill(struct class_dir *dir, const struct class_search *search, struct diag *diag)
{
    struct walk_dir level;
    struct file_reader reader = {0};
    struct diag ignored;
    const bool ok = walk_enter(&level, NULL, dir->tree, dir->path, diag) == FOLDER_ENTERED;
    for (struct walk_entry step; ok && walk_next(&level, &step);) {
        const bool peeked = tree_peek(step.file, HEAD, &reader, &ignored);
        take_step(dir, &step, peeked ? buf_span(&reader.bytes) : span_of(""), &level, search);
    }
    file_reader_free(&reader);
    walk_leave(&level);
    return ok || diag_in(diag, dir->path);
}

void class_dir_free(struct class_dir *dir)
{
    for (size_t i = 0; i < dir->count; i++)
        free(dir->items[i].name);
    free(dir->items);
    strings_free(&dir->skipped);
}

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

struct canvas_name {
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
static bool read_numbers(struct span rest, struct canvas_name *upload)
{
    span_split(&rest, '_', &upload->id);
    upload->attachment = span_of("");
    upload->file = rest;
    if (span_equal_nocase(rest, "text.html") || span_equal_nocase(rest, "link.html"))
        return true;
    return span_split(&upload->file, '_', &upload->attachment) && is_number(upload->attachment) &&
           upload->file.len > 0 && (upload->id.len > 2 || upload->attachment.len > 2);
}

static bool read_anonymous(struct span name, struct canvas_name *upload)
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
static bool read_name(const struct item *item, struct canvas_name *upload)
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
                       span_ends_with(bare, "-");
    *number = span_skip(stem, again ? bare.len : stem.len);
    return again ? (struct span){file, bare.len - 1} : stem;
}

static void claim_upload(const struct canvas_name *upload, struct claim *claim)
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
    enum { MAX_FROM_A_LONE_STUDENT = 6 };
    bool plausible = count == 1 || (count <= MAX_FROM_A_LONE_STUDENT && strlen(claims->id) > 2);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(claims[i].id, claims->id) != 0)
            return true;
        for (size_t j = 0; plausible && j < i; j++)
            plausible = claims[i].maybe_distinct || claims[j].maybe_distinct || claims[i].late ||
                        claims[j].late || strcmp(claims[i].slot, claims[j].slot) != 0;
    }
    return plausible;
}

static bool canvas_deal(struct class_dir *dir, struct claims *claims, struct diag *diag)
{
    (void)diag;
    const size_t before = claims->count;
    struct canvas_name upload;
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

/*
 * Blackboard puts every attempt in one folder, each with a receipt:
 *
 *     HW 3_j_doe_attempt_2026-12-01-10-00-00_main.c
 *     HW 3_j_doe_attempt_2026-12-01-10-00-00.txt       starts "Name: Jo Doe (j_doe)"
 *
 * Both the assignment and the user may have underscores, so the name alone does not say where one
 * ends. The receipt does. Without it, the assignment is what all the names start with.
 */

static const char blackboard_marker[] = BLACKBOARD_MARKER;

static const char time_shape[] = "0000-00-00-00-00-00";

/* The time of the attempt in NAME, and all that follows it; or NULL. */
static const char *find_time(const char *name)
{
    const char *found = strstr(name, blackboard_marker);
    if (!found || !memchr(name, '_', (size_t)(found - name)))
        return NULL;
    const char *time = found + strlen(blackboard_marker);
    for (size_t i = 0; time_shape[i]; i++)
        if (time_shape[i] == '0' ? !is_digit(time[i]) : time[i] != time_shape[i])
            return NULL;
    return time;
}

/* ASSIGNMENT_USER */
static struct span subject_of(const char *name)
{
    return span_between(name, strstr(name, blackboard_marker));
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
    if (!colon || !open || open < colon || !span_ends_with(line, ")"))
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

static bool blackboard_deal(struct class_dir *dir, struct claims *claims, struct diag *diag)
{
    (void)diag;
    const size_t shared = shared_length(dir);
    for (struct item *item = dir->items; item != END_OF(dir->items, dir->count); item++)
        if (find_time(item->name))
            claim_attempt(dir, item->name, shared, claim_item(dir, item, claims));
    return true;
}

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

static bool gradescope_deal(struct class_dir *dir, struct claims *claims, struct diag *diag)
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

void claim_set(char **field, struct span text)
{
    free(*field);
    *field = xstrndup(text.data, text.len);
}

struct claim *claim_item(const struct class_dir *dir, struct item *item, struct claims *claims)
{
    claims->items = array_grow(claims->items, claims->count, sizeof *claims->items);
    struct claim *claim = &claims->items[claims->count++];
    *claim = (struct claim){.id = xstrdup(""),
                            .tree = dir->tree,
                            .path = path_join(dir->path, item->name),
                            .type = item->type,
                            .is_document = item->is_document,
                            .name = xstrdup(item->name)};
    item->claimed = true;
    return claim;
}

struct claim *claim_by_name(const struct class_dir *dir, struct item *item, struct claims *claims)
{
    struct claim *claim = claim_item(dir, item, claims);
    if (stem_names_an_author(item->stem))
        claim_set(&claim->author, item->stem);
    claim_set(&claim->id, name_id(item->stem));
    return claim;
}

void claims_cut(struct claims *claims, size_t count)
{
    while (claims->count > count) {
        const struct claim *claim = &claims->items[--claims->count];
        char *const strings[] = {claim->author, claim->id,   claim->slot, claim->version,
                                 claim->path,   claim->root, claim->name};
        for (size_t i = 0; i < COUNT_OF(strings); i++)
            free(strings[i]);
    }
    if (count == 0) {
        free(claims->items);
        claims->items = NULL;
    }
}

/* "Full Name_ID_assignsubmission_KIND" is a folder; or "_FILE" follows it. */
static bool moodle_deal(struct class_dir *dir, struct claims *claims, struct diag *diag)
{
    (void)diag;
    static const char marker[] = "_assignsubmission_";
    for (struct item *item = dir->items; item != END_OF(dir->items, dir->count); item++) {
        const char *end = strstr(item->name, marker);
        const char *gap = end ? memrchr(item->name, '_', (size_t)(end - item->name)) : NULL;
        if (!gap || !span_is_digits(span_between(gap + 1, end)))
            continue;
        struct claim *claim = claim_item(dir, item, claims);
        claim_set(&claim->id, span_between(gap + 1, end));
        claim_set(&claim->author,
                  gap > item->name ? span_between(item->name, gap) : span_of(claim->id));
        const char *file = strchr(end + strlen(marker), '_');
        claim_set(&claim->name, span_of(item->is_folder   ? ""
                                        : file && file[1] ? file + 1
                                                          : end + 1));
    }
    return true;
}

/* SLUG-submissions/ holds a clone called SLUG-LOGIN for each student. */
static bool github_deal(struct class_dir *dir, struct claims *claims, struct diag *diag)
{
    (void)diag;
    if (!span_ends_with_nocase(dir->name, "-submissions"))
        return true;
    const size_t prefix = dir->name.len - strlen("submissions");
    for (struct item *item = dir->items; item != END_OF(dir->items, dir->count); item++) {
        if (!item->is_folder || span_common_prefix(item->stem, dir->name) < prefix ||
            item->stem.len == prefix)
            continue;
        struct claim *claim = claim_item(dir, item, claims);
        claim_set(&claim->id, span_skip(item->stem, prefix));
        claim_set(&claim->author, span_of(claim->id));
        claim_set(&claim->name, span_of(""));
    }
    return true;
}

/* Most names are NUMBER-NAME, as a class's own monitor collects them. */
static bool numbered_deal(struct class_dir *dir, struct claims *claims, struct diag *diag)
{
    (void)diag;
    struct span first = {0};
    size_t numbered = 0;
    bool several = false;
    for (size_t i = 0; i < dir->count; i++) {
        const struct span id = name_id(dir->items[i].stem);
        first = first.len > 0 ? first : id;
        numbered += id.len > 0;
        several |= id.len > 0 && !span_equal(id, first);
    }
    for (size_t i = 0; several && 2 * numbered > dir->count && i < dir->count; i++)
        if (name_id(dir->items[i].stem).len > 0)
            claim_by_name(dir, &dir->items[i], claims);
    return true;
}

/* The more telling a layout's names are, the earlier it comes, and so wins a tie. */
static const struct class_layout downloads[] = {
    {"a Moodle download", "Identifier", .word_before_id = true, .deal = moodle_deal},
    {"a Blackboard download", "Username", .deal = blackboard_deal},
    {"a Gradescope export", "SID", .deal = gradescope_deal},
    {"a GitHub Classroom download", "github_username", .deal = github_deal},
    {"a Canvas download", "ID", .fits_by_chance = true, .deal = canvas_deal},
    {"a folder of numbered names", .is_handmade = true, .deal = numbered_deal},
};

bool downloads_need(const char *path)
{
    const struct span name = span_of(path_name(path));
    return span_equal_nocase(name, GRADESCOPE_METADATA) ||
           (span_ends_with_nocase(name, ".txt") && span_contains_nocase(name, BLACKBOARD_MARKER));
}

/* Takes back the claims from FIRST on, and returns how many items they were on. */
static size_t undo_deal(struct class_dir *dir, struct claims *claims, size_t first)
{
    size_t claimed = 0;
    for (size_t i = 0; i < dir->count; i++) {
        claimed += dir->items[i].claimed;
        dir->items[i].claimed = false;
    }
    claims_cut(claims, first);
    return claimed;
}

/* Students name their own files, so a few of one layout may fit another. The most decide. */
bool downloads_deal(struct class_dir *dir, struct claims *claims,
                    const struct class_layout **download, struct diag *diag)
{
    const size_t before = claims->count;
    size_t most = 0;
    *download = NULL;
    for (size_t i = 0; i < COUNT_OF(downloads) && !(*download && downloads[i].is_handmade); i++) {
        if (!downloads[i].deal(dir, claims, diag))
            return false;
        const size_t claimed = undo_deal(dir, claims, before);
        *download = claimed > most ? &downloads[i] : *download;
        most = MAX(most, claimed);
    }
    if (*download && !(*download)->deal(dir, claims, diag))
        return false;
    for (size_t i = before; i < claims->count; i++)
        claims->items[i].layout = *download;
    return true;
}
