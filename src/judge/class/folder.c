#include "judge/class/folder.h"

#include "archive/read.h"
#include "files/path.h"
#include "files/walk.h"
#include "judge/class/names.h"

#include <stdlib.h>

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
    struct class_entry *item = &dir->items[dir->count++];
    *item = (struct class_entry){.name = xstrdup(name),
                                 .type = type,
                                 .is_folder = type == ENTRY_FOLDER || type == ENTRY_LINKED_FOLDER};
    item->stem = item->is_folder ? span_of(item->name) : name_stem(item->name, search->languages);
}

bool entry_has_contents(const struct class_entry *item)
{
    return item->is_folder || archive_has_name(span_of(item->name));
}

/* How much is read of a file, to see what it is. */
enum { HEAD = 512 };

/* Whether HEAD starts a report from any run or shard, whatever the file is called. */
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

static bool is_teachers_file(const struct walk_entry *entry, struct span head,
                             const struct class_search *search)
{
    static const char *const endings[] = {".csv", ".tsv", ".xls", ".xlsx", "ninegrid.yaml"};
    const char *name = entry->name.data;
    if (entry_is_folder(entry->entry))
        return holds_feedback(entry->file);
    if (is_program(name, head, search->languages))
        return false;
    /* In a download, such a file is one student's, and says so with its numbers. */
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (span_ends_with_nocase(entry->name, endings[i]) &&
            strchr(name, '_') == strrchr(name, '_'))
            return true;
    return span_equal_nocase(name_stem(name, search->languages), "readme") ||
           span_starts_with_nocase(entry->name, "readme.") || is_earlier_report(head);
}

static bool belongs_to_the_run(const struct walk_entry *entry, const struct class_search *search)
{
    char *tag = path_join(entry->file.path, "CACHEDIR.TAG");
    bool own = entry_is_folder(entry->entry) && path_exists(tag);
    for (size_t i = 0; !own && i < search->not_work->count; i++)
        own = tree_same_file(&disk, entry->file.path, search->not_work->items[i]);
    free(tag);
    return own;
}

static bool makes_a_loop(const struct walk_entry *entry, const struct walk_dir *walk)
{
    struct diag ignored;
    char *real = entry->entry->type == ENTRY_LINKED_FOLDER
                     ? tree_real_path(walk->tree, entry->file.path, &ignored)
                     : NULL;
    const bool loop = real && path_is_within(walk->real_path, real);
    free(real);
    return loop;
}

static const char *reason_to_skip(const struct walk_entry *entry, struct span head,
                                  const struct walk_dir *walk, const struct class_search *search)
{
    if (entry->ignore_reason)
        return entry->ignore_reason;
    if (makes_a_loop(entry, walk))
        return "a link to a folder that it is in";
    if ((walk->tree == &disk && belongs_to_the_run(entry, search)) ||
        is_teachers_file(entry, head, search))
        return "it is a file about the class, and not a student's work";
    return NULL;
}

static void add_entry(struct class_dir *dir, const struct walk_entry *entry, struct span head,
                      const struct walk_dir *walk, const struct class_search *search)
{
    const char *reason = reason_to_skip(entry, head, walk, search);
    if (reason) {
        strings_take(&dir->skipped, xasprintf("%s: %s", entry->name.data, reason));
        return;
    }
    class_dir_add(dir, entry->name.data, entry->entry->type, search);
    struct class_entry *item = &dir->items[dir->count - 1];
    item->is_program = !item->is_folder && is_program(item->name, head, search->languages);
    item->is_document = !item->is_program && !entry_has_contents(item);
}

bool class_dir_fill(struct class_dir *dir, const struct class_search *search, struct diag *diag)
{
    struct walk_dir walk;
    struct file_reader reader = {0};
    struct diag ignored;
    const bool ok = walk_enter(&walk, NULL, dir->tree, dir->path, diag) == FOLDER_ENTERED;
    for (struct walk_entry entry; ok && walk_next(&walk, &entry);) {
        const bool peeked = tree_peek(entry.file, HEAD, &reader, &ignored);
        add_entry(dir, &entry, peeked ? buf_span(&reader.bytes) : span_of(""), &walk, search);
    }
    file_reader_free(&reader);
    walk_leave(&walk);
    return ok || diag_in(diag, dir->path);
}

void class_dir_free(struct class_dir *dir)
{
    for (size_t i = 0; i < dir->count; i++)
        free(dir->items[i].name);
    free(dir->items);
    strings_free(&dir->skipped);
}
