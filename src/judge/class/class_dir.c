#include "judge/class/class_dir.h"

#include "archive/read.h"
#include "files/path.h"
#include "files/walk.h"
#include "judge/class/names.h"
#include "text/utf8.h"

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

static bool is_class_paper(const struct walk_entry *step, struct span head,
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

static const char *why_passed_over(const struct walk_entry *step, struct span head,
                                   const struct walk_dir *level, const struct class_search *search)
{
    if (step->clutter)
        return step->clutter;
    if (makes_a_loop(step, level))
        return "a link to a folder that it is in";
    if ((level->tree == &disk && is_the_runs_own(step, search)) ||
        is_class_paper(step, head, search))
        return "it is about the class, and nobody's work";
    return NULL;
}

static void take_step(struct class_dir *dir, const struct walk_entry *step, struct span head,
                      const struct walk_dir *level, const struct class_search *search)
{
    const char *reason = why_passed_over(step, head, level, search);
    if (reason) {
        strings_take(&dir->passed_over, xasprintf("%s: %s", step->name.data, reason));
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
    strings_free(&dir->passed_over);
}
