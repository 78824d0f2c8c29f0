/*
 * The search turns each path that the user gave into a list of work: files and folders, each with
 * its author. Later, authors.c groups the list by author, and submission.c reads the files.
 *
 * Unless --layout says what it is, a path is tried as each of these in turn:
 *
 *     a download, maybe wrapped    week3/submissions.zip/ana_1001_9001_main.c  find_downloads
 *     one author's part of one     "Ana_11_assignsubmission_file"              add_named_from_above
 *     one author's folder          class/ana, with main.c in it                add_whole
 *     a plain class                class/ana.c, class/SOLVER/cy.zip            add_by_name
 *
 * A download is a folder whose entries are named in one of the layouts of layouts.c. A wrapper is a
 * folder or an archive that holds only downloads, other wrappers and documents.
 *
 * Some guesses can be checked only by following them. The search therefore notes the length of the
 * list, adds work, and calls keep_first to undo that if the guess was wrong. A function with a
 * FOUND parameter reports there whether its guess held; it returns false only for an error.
 *
 * The search is recursive, because a download can have other folders beside the students' entries.
 * MAX_WRAPPERS limits the depth, and `visited` stops a link from adding a folder twice.
 *
 * A student's own files may look like a download. So in a folder that has others beside it, only
 * the layout of a course system is accepted, and a damaged download is not an error.
 */
#include "judge/class/find.h"

#include "cases/argument.h"
#include "files/path.h"
#include "judge/class/choose.h"
#include "judge/class/folder.h"
#include "judge/class/gradescope.h"
#include "judge/class/kind.h"
#include "judge/class/layouts.h"
#include "judge/class/names.h"
#include "text/decode.h"

#include <assert.h>
#include <stdlib.h>

enum { MAX_WRAPPERS = 4 };

/* How a folder was reached. */
struct descent {
    const char *root; /* the folders below this may name a puzzle */
    unsigned depth;
    bool alone; /* it is the only thing in each wrapper around it */
};

/* The list of work */

static char *copy_of(struct span text)
{
    return xstrndup(text.len > 0 ? text.data : "", text.len);
}

static void replace(char **string, char *with)
{
    free(*string);
    *string = with;
}

/* Adds ITEM of DIR. The result moves when the next is added. */
static struct work *add_work(struct work_finder *finder, const struct class_dir *dir,
                             const struct class_entry *item, const char *root,
                             const struct parsed_name *parsed)
{
    assert(strlen(root) <= strlen(dir->path));
    const char *below = dir->path + strlen(root);
    char *file = copy_of(parsed->file);
    finder->items = array_grow(finder->items, finder->count, sizeof *finder->items);
    struct work *work = &finder->items[finder->count++];
    *work = (struct work){
        .author = parsed->author.len > 0 ? copy_of(parsed->author) : NULL,
        .id = copy_of(parsed->id),
        .alias = copy_of(parsed->alias),
        .late = parsed->late,
        .assignment = copy_of(parsed->assignment),
        .attempt = parsed->attempt,
        .download = xstrdup(dir->path),
        .tree = dir->tree,
        .path = path_join(dir->path, item->name),
        .type = item->type,
        .root = xstrdup(root),
        .name = path_join(below + strspn(below, "/"), file),
        .is_document = item->is_document,
        .is_receipt = parsed->is_receipt,
    };
    free(file);
    return work;
}

/* Removes the work that was added since the list had COUNT items. */
static void keep_first(struct work_finder *finder, size_t count)
{
    assert(count <= finder->count);
    while (finder->count > count) {
        const struct work *work = &finder->items[--finder->count];
        char *const strings[] = {work->author,   work->id,   work->alias, work->assignment,
                                 work->download, work->path, work->root,  work->name};
        for (size_t i = 0; i < COUNT_OF(strings); i++)
            free(strings[i]);
    }
}

static void keep_archive(struct work_finder *finder, struct tree *archive)
{
    finder->archives = array_grow(finder->archives, finder->archive_count, sizeof(struct tree *));
    finder->archives[finder->archive_count++] = archive;
}

/* Adding the entries of a download */

struct download {
    struct work_finder *finder;
    const struct class_dir *dir;
    struct parsed_dir *parsed;
    const char *root;
    struct set folders; /* for Gradescope: the index of each, by its name */
};

static void add_matched(const struct download *download, size_t index,
                        const struct parsed_name *name)
{
    const struct class_dir *dir = download->dir;
    assert(index < dir->count);
    struct work *work = add_work(download->finder, dir, &dir->items[index], download->root, name);
    work->layout = download->parsed->layout;
    download->parsed->matched[index] = true;
}

static void add_submitter(const char *folder, struct submitter submitter, void *context)
{
    const struct download *download = context;
    const size_t *index = set_find(&download->folders, span_of(folder));
    if (!index)
        return;
    struct parsed_name name = download->parsed->names[*index];
    name.id = span_of(*submitter.sid ? submitter.sid : submitter.email);
    name.alias = span_of(submitter.email);
    if (*submitter.name)
        name.author = span_of(submitter.name);
    else if (name.id.len > 0)
        name.author = name.id;
    add_matched(download, *index, &name);
}

static bool add_gradescope(struct download *download, struct diag *diag)
{
    enum { MAX_METADATA_MIB = 1024 };
    const struct class_dir *dir = download->dir;
    for (size_t i = 0; i < dir->count; i++) {
        if (download->parsed->matched[i])
            *(size_t *)set_add(&download->folders, dir->items[i].stem, sizeof i, NULL) = i;
        download->parsed->matched[i] = false;
    }
    char *path = path_join(dir->path, GRADESCOPE_METADATA);
    struct file_reader reader = {0};
    bool ok =
        tree_read((struct listed_file){dir->tree, path, false}, MAX_METADATA_MIB, &reader, diag);
    if (ok)
        ok = gradescope_read(buf_span(&reader.bytes), add_submitter, download, diag);
    if (!ok)
        ok = diag_in(diag, path);
    file_reader_free(&reader);
    set_free(&download->folders);
    free(path);
    return ok;
}

static void read_receipt(const struct class_dir *dir, const char *name, struct buf *text,
                         struct parsed_name *parsed)
{
    enum { ENOUGH = 1024 };
    char *receipt = blackboard_receipt_name(name);
    char *path = path_join(dir->path, receipt);
    struct file_reader reader = {0};
    struct diag ignored;
    buf_clear(text);
    if (tree_peek((struct listed_file){dir->tree, path, false}, ENOUGH, &reader, &ignored))
        decode(buf_span(&reader.bytes), decode_stated_encoding(), text);
    blackboard_read_receipt(name, buf_span(text), parsed);
    file_reader_free(&reader);
    free(path);
    free(receipt);
}

/* Adds the entries that PARSED matches. Fails only if a file of the system's own is damaged. */
static bool add_download(struct download download, struct diag *diag)
{
    if (is_layout(download.parsed->layout, LAYOUT_GRADESCOPE))
        return add_gradescope(&download, diag);
    struct buf receipt = {0};
    for (size_t i = 0; i < download.dir->count; i++) {
        if (!download.parsed->matched[i])
            continue;
        struct parsed_name name = download.parsed->names[i];
        if (is_layout(download.parsed->layout, LAYOUT_BLACKBOARD))
            read_receipt(download.dir, download.dir->items[i].name, &receipt, &name);
        add_matched(&download, i, &name);
    }
    buf_free(&receipt);
    return true;
}

/* Going down through the teacher's folders */

static bool find_downloads(struct work_finder *finder, const struct class_dir *dir,
                           struct descent descent, bool *found, struct diag *diag);

/* A folder that cannot be listed is no error: it is then somebody's work, and their row says why.
 */
static bool find_downloads_at(struct work_finder *finder, const struct tree *tree, const char *path,
                              struct descent descent, bool *found, struct diag *diag)
{
    struct class_dir dir = class_dir_new(tree, path, finder->search);
    bool ok = true;
    if (class_dir_fill(&dir, finder->search, diag))
        ok = find_downloads(finder, &dir, descent, found, diag);
    class_dir_free(&dir);
    return ok;
}

/* The archive stays open, and counts towards the run's limits, only if it holds a download. */
static bool find_downloads_in_archive(struct work_finder *finder, struct listed_file file,
                                      struct descent descent, bool *found, struct diag *diag)
{
    struct archive_limits limits = finder->limits;
    struct tree *archive = archive_open(file, &limits, diag);
    if (!archive)
        return true;
    const bool ok = find_downloads_at(finder, archive, file.path, descent, found, diag);
    if (*found) {
        finder->limits = limits;
        keep_archive(finder, archive);
    } else {
        archive_close(archive);
    }
    return ok;
}

/* Goes down one level, into ITEM of OUTER. */
static bool find_downloads_in(struct work_finder *finder, const struct class_dir *outer,
                              const struct class_entry *item, struct descent descent, bool *found,
                              struct diag *diag)
{
    assert(entry_has_contents(item));
    assert(descent.depth < MAX_WRAPPERS);
    char *path = path_join(outer->path, item->name);
    if (stem_names_an_author(item->stem))
        descent.root = path;
    descent.depth++;
    *found = false;
    const struct listed_file file = {outer->tree, path, false};
    bool ok;
    if (item->is_folder)
        ok = find_downloads_at(finder, outer->tree, path, descent, found, diag);
    else
        ok = find_downloads_in_archive(finder, file, descent, found, diag);
    free(path);
    /* If ITEM has others beside it, it may be one student's, whose damaged files must not stop the
     * run. */
    return ok || !descent.alone;
}

/* Looks through DIR if it has nothing but downloads and documents. Otherwise it adds nothing. */
static bool find_wrapped_downloads(struct work_finder *finder, const struct class_dir *dir,
                                   struct descent descent, bool *found, struct diag *diag)
{
    assert(!*found);
    size_t wrappers = 0;
    for (size_t i = 0; i < dir->count; i++) {
        if (dir->items[i].is_program)
            return true;
        wrappers += entry_has_contents(&dir->items[i]);
    }
    if (wrappers == 0 || descent.depth >= MAX_WRAPPERS)
        return true;
    if (wrappers > 1)
        descent.alone = false;
    const size_t before = finder->count;
    for (size_t i = 0; i < dir->count; i++) {
        if (!entry_has_contents(&dir->items[i]))
            continue;
        if (!find_downloads_in(finder, dir, &dir->items[i], descent, found, diag))
            return false;
        if (!*found) {
            keep_first(finder, before);
            break;
        }
    }
    return true;
}

/* For example, the zip that the files beside it came from. */
static bool is_another_download(struct work_finder *finder, const struct class_dir *dir,
                                const struct class_entry *item)
{
    const size_t before = finder->count;
    struct diag ignored;
    bool found = false;
    if (entry_has_contents(item))
        find_downloads_in(finder, dir, item, (struct descent){dir->path, MAX_WRAPPERS - 2, false},
                          &found, &ignored);
    keep_first(finder, before);
    return found;
}

static bool add_by_name(struct work_finder *finder, const struct class_dir *dir,
                        struct descent descent, const struct parsed_dir *parsed, struct diag *diag);

/* Adds DIR as a download or else by name, unless another link has already led to REAL_PATH. */
static bool add_once(struct work_finder *finder, const struct class_dir *dir, const char *real_path,
                     struct descent descent, struct diag *diag)
{
    bool first_visit = false;
    set_add(&finder->visited, span_of(real_path), 0, &first_visit);
    if (!first_visit)
        return true;
    bool found = false;
    if (!find_downloads(finder, dir, descent, &found, diag))
        return false;
    if (found)
        return true;
    return add_by_name(finder, dir, descent, NULL, diag);
}

/* Looks through ITEM, a folder such as src/ that names no author. Sets OPENED if it is readable. */
static bool add_anonymous_folder(struct work_finder *finder, const struct class_dir *outer,
                                 const struct class_entry *item, struct descent descent,
                                 bool *opened, struct diag *diag)
{
    *opened = false;
    if (descent.depth >= MAX_WRAPPERS)
        return true;
    descent.depth++;
    char *path = path_join(outer->path, item->name);
    char *real = tree_real_path(outer->tree, path, diag);
    struct class_dir dir = class_dir_new(outer->tree, path, finder->search);
    if (real)
        *opened = class_dir_fill(&dir, finder->search, diag);
    bool ok = true;
    if (*opened)
        ok = add_once(finder, &dir, real, descent, diag);
    class_dir_free(&dir);
    free(real);
    free(path);
    return ok;
}

/* Only the teacher's links are hidden: a student's could take a system file from everyone. */
static bool is_teachers_link(const struct class_dir *dir, const struct class_entry *item)
{
    if (dir->tree != &disk)
        return false;
    return item->type == ENTRY_LINKED_FILE || item->type == ENTRY_LINKED_FOLDER;
}

/* Beside a download, only a program is somebody's work: one that came by email, say. */
static bool is_work_beside_download(struct work_finder *finder, const struct class_dir *dir,
                                    const struct class_entry *item)
{
    if (item->is_document)
        return false;
    return !is_another_download(finder, dir, item);
}

/* Adds ITEM for the author that its own name gives. LAYOUT is that of DIR, or NULL. */
static bool add_entry(struct work_finder *finder, const struct class_dir *dir,
                      const struct class_entry *item, struct descent descent,
                      const struct class_layout *layout, struct diag *diag)
{
    const bool names_an_author = stem_names_an_author(item->stem);
    if (item->is_folder && !names_an_author) {
        bool opened;
        if (!add_anonymous_folder(finder, dir, item, descent, &opened, diag))
            return false;
        if (opened)
            return true;
    }
    if (layout && !is_work_beside_download(finder, dir, item)) {
        sink_printf(finder->search->sink,
                    is_course_system(layout) ? MESSAGE_DETAIL : MESSAGE_WARNING, dir->path,
                    "skipped %s: it is not a student's file in %s", item->name,
                    layout->description);
        return true;
    }
    struct parsed_name name = {.id = name_id(item->stem), .file = span_of(item->name)};
    if (names_an_author)
        name.author = (struct span){item->name, item->stem.len};
    add_work(finder, dir, item, descent.root, &name);
    return true;
}

/* Adds the entries of DIR that PARSED has not matched, or all of them if PARSED is NULL. */
static bool add_by_name(struct work_finder *finder, const struct class_dir *dir,
                        struct descent descent, const struct parsed_dir *parsed, struct diag *diag)
{
    const struct class_layout *layout = parsed ? parsed->layout : NULL;
    for (size_t i = 0; i < dir->skipped.count; i++)
        sink_detail(finder->search->sink, dir->path, "skipped %s", dir->skipped.items[i]);
    for (size_t i = 0; i < dir->count; i++) {
        const struct class_entry *item = &dir->items[i];
        if (is_teachers_link(dir, item))
            strings_take(finder->places, path_join(dir->path, item->name));
        if (parsed && parsed->matched[i])
            continue;
        if (!add_entry(finder, dir, item, descent, layout, diag))
            return false;
    }
    return true;
}

/* Adds all that is in DIR if it is a download or wraps some. Otherwise it adds nothing. */
static bool find_downloads(struct work_finder *finder, const struct class_dir *dir,
                           struct descent descent, bool *found, struct diag *diag)
{
    const struct class_layout *stated = finder->search->layout;
    *found = false;
    if (stated && !stated->parse)
        return true;
    struct parsed_dir parsed = choose_layout(dir, stated);
    const size_t before = finder->count;
    bool ok = true;
    if (parsed.matches == 0) {
        ok = find_wrapped_downloads(finder, dir, descent, found, diag);
    } else if (descent.alone || is_course_system(parsed.layout)) {
        /* Otherwise each student has a folder, and the numbers in this one are those of exercises.
         */
        *found = true;
        ok = add_download((struct download){finder, dir, &parsed, .root = descent.root}, diag);
        if (ok)
            ok = add_by_name(finder, dir, descent, &parsed, diag);
    }
    if (ok && !*found)
        assert(finder->count == before);
    parsed_dir_free(&parsed);
    return ok;
}

/*
 * One author's work
 *
 * Judging one author again must give them the name and the id that they had in their class. In a
 * download, the name of their file or folder says whose it is. Elsewhere kind.c decides.
 */

/* Parses the last part of PATH as if it were alone in its folder, and cuts it from PATH. */
static bool add_last_part(struct work_finder *finder, const struct tree *tree, char *path,
                          bool is_folder, struct diag *diag)
{
    char *slash = strrchr(path, '/');
    assert(slash);
    *slash = '\0';
    const bool in_tree = !tree->top || strlen(path) >= strlen(tree->top);
    struct class_dir dir = class_dir_new(in_tree ? tree : &disk, path, finder->search);
    if (archive_has_name(span_of(slash + 1)))
        is_folder = false;
    class_dir_add(&dir, slash + 1, is_folder ? ENTRY_FOLDER : ENTRY_FILE, finder->search);
    struct parsed_dir parsed = choose_layout(&dir, finder->search->layout);
    bool ok = true;
    if (parsed.matches > 0)
        ok = add_download((struct download){finder, &dir, &parsed, .root = path}, diag);
    parsed_dir_free(&parsed);
    class_dir_free(&dir);
    return ok;
}

/* Links in the last part are not followed, as it is the name that matters. */
static char *absolute_path(struct listed_file file)
{
    if (file.tree->top)
        return path_join(file.path[0] == '/' ? "" : ".", file.path);
    struct diag ignored;
    const char *name = path_name(file.path);
    if (span_only_has(span_of(name), ".")) {
        char *real = tree_real_path(file.tree, path_or_dot(file.path), &ignored);
        return real ? real : path_join(".", name);
    }
    char *folder = path_folder(file.path);
    char *real = tree_real_path(file.tree, path_or_dot(folder), &ignored);
    char *path = path_join(real ? real : ".", name);
    free(real);
    free(folder);
    return path;
}

/* Adds FILE if it, or a folder above it, is named as one student's in a download. */
static bool add_named_from_above(struct work_finder *finder, struct listed_file file,
                                 bool is_folder, struct diag *diag)
{
    if (is_layout(finder->search->layout, LAYOUT_PLAIN))
        return true;
    const size_t before = finder->count;
    char *path = absolute_path(file);
    bool ok = true;
    size_t levels = 0;
    while (ok && strchr(path, '/')) {
        ok = add_last_part(finder, file.tree, path, levels > 0 || is_folder, diag);
        levels++;
        if (finder->count > before)
            break;
    }
    /* The name above gave the author, but the work is only FILE. */
    for (struct work *work = finder->items + before; work < finder->items + finder->count; work++) {
        work->tree = file.tree;
        work->type = is_folder ? ENTRY_FOLDER : ENTRY_FILE;
        replace(&work->path, xstrdup(file.path));
        replace(&work->root, path_folder(file.path));
        if (levels > 1)
            replace(&work->name, xstrdup(path_name(file.path)));
    }
    free(path);
    return ok;
}

/* Adds all of FILE, for an author who is named later. */
static void add_whole(struct work_finder *finder, struct listed_file file, bool is_folder)
{
    char *folder = path_folder(file.path);
    struct class_dir dir = class_dir_new(file.tree, folder, finder->search);
    class_dir_add(&dir, path_name(file.path), is_folder ? ENTRY_FOLDER : ENTRY_FILE,
                  finder->search);
    struct work *work =
        add_work(finder, &dir, dir.items, folder,
                 &(struct parsed_name){.file = span_of(is_folder ? "" : dir.items->name)});
    if (is_folder)
        replace(&work->root, xstrdup(file.path));
    class_dir_free(&dir);
    free(folder);
}

static enum folder_kind stated_or_found_kind(const struct class_dir *dir, const char *given,
                                             const struct class_search *search)
{
    if (is_layout(search->layout, LAYOUT_AUTHOR))
        return ONE_AUTHORS_FOLDER;
    if (search->layout)
        return CLASS_OF_SEVERAL;
    return kind_of_folder(dir, class_dir_new(dir->tree, given, search).name, search);
}

/* Adds DIR, which is not a download, as a class or as one author's work. */
static bool add_folder(struct work_finder *finder, const struct class_dir *dir,
                       struct listed_file given, struct diag *diag)
{
    const struct class_layout *stated = finder->search->layout;
    const size_t before = finder->count;
    if (!add_named_from_above(finder, given, true, diag))
        return false;
    const struct class_layout *above = finder->count > before ? finder->items[before].layout : NULL;
    if (stated && stated->parse) {
        if (above)
            return true;
        return diag_fail_in(diag, given.path, "nothing in it is named as in %s; check --layout",
                            stated->description);
    }
    const enum folder_kind kind = stated_or_found_kind(dir, given.path, finder->search);
    if (above && kind != CLASS_OF_SEVERAL)
        return true;
    /* A name such as cs_101_2026_fall.zip fits Canvas by chance. No name fits the others so. */
    if (above && !is_layout(above, LAYOUT_CANVAS))
        return diag_fail_in(diag, given.path,
                            "its path says that it is the work of %s in %s, but its programs seem "
                            "to have several authors; give --layout author or --layout plain",
                            finder->items[before].author, above->description);
    keep_first(finder, before);
    if (kind != ONE_AUTHORS_FOLDER)
        return add_by_name(finder, dir, (struct descent){dir->path, 0, true}, NULL, diag);
    add_whole(finder, given, true);
    return true;
}

static bool is_archive_of_one_folder(const struct class_dir *dir, const struct argument *argument)
{
    if (!argument->archive)
        return false;
    if (strcmp(dir->path, argument->archive->top) != 0)
        return false;
    if (dir->count != 1)
        return false;
    return dir->items->is_folder && stem_names_an_author(dir->items->stem);
}

/* The only folder at the top of an archive is looked through. */
static bool add_top(struct work_finder *finder, const struct class_dir *dir,
                    const struct argument *argument, struct diag *diag)
{
    if (!is_archive_of_one_folder(dir, argument))
        return add_folder(finder, dir, argument->file, diag);
    char *path = path_join(dir->path, dir->items->name);
    struct class_dir top = class_dir_new(dir->tree, path, finder->search);
    const bool ok = class_dir_fill(&top, finder->search, diag) &&
                    add_folder(finder, &top, argument->file, diag);
    class_dir_free(&top);
    free(path);
    return ok;
}

static bool add_argument(struct work_finder *finder, const struct argument *argument,
                         struct diag *diag)
{
    const struct listed_file file = argument->file;
    const size_t before = finder->count;
    if (!argument->is_folder) {
        const bool ok = add_named_from_above(finder, file, false, diag);
        if (finder->count == before)
            add_whole(finder, file, false);
        return ok;
    }
    struct class_dir dir = class_dir_new(file.tree, file.path, finder->search);
    char *real = *path_name(file.path) == '.' ? tree_real_path(file.tree, file.path, diag) : NULL;
    if (real)
        dir.name = span_of(path_name(real));
    bool found = false;
    bool ok = class_dir_fill(&dir, finder->search, diag);
    if (ok)
        ok = find_downloads(finder, &dir, (struct descent){dir.path, 0, true}, &found, diag);
    if (ok && !found)
        ok = add_top(finder, &dir, argument, diag);
    class_dir_free(&dir);
    free(real);
    return ok;
}

/* Names the author by the GIVEN path; if that is main.c or ".", by where it leads. */
static void name_author(struct work *work, struct listed_file given, bool is_folder,
                        const struct languages *languages)
{
    struct diag ignored;
    const struct span stem = name_stem(path_name(work->path), languages);
    char *real = NULL;
    if (stem_is_anonymous(stem) || is_folder)
        real = tree_real_path(given.tree, given.path, &ignored);
    work->author = author_in_path(given.path, is_folder, languages);
    if (!work->author && real)
        work->author = author_in_path(real, is_folder, languages);
    if (!work->author)
        work->author = copy_of(stem);
    replace(&work->id, copy_of(name_id(span_of(work->author))));
    free(real);
}

static bool add_path(struct work_finder *finder, const char *path, struct diag *diag)
{
    const size_t before = finder->count;
    const size_t length = span_trim_end(span_of(path), "/").len;
    char *trimmed = xstrndup(path, length > 0 ? length : strlen(path));
    struct argument argument;
    const bool ok = argument_open(&argument, trimmed, &finder->limits, diag) &&
                    add_argument(finder, &argument, diag);
    for (size_t i = before; ok && i < finder->count; i++) {
        struct work *work = &finder->items[i];
        if (!work->author)
            name_author(work, argument.file, argument.is_folder, finder->search->languages);
        /* A name on the disk can be in any encoding. */
        struct buf author = {0};
        decode_file_name(span_of(work->author), decode_stated_encoding(), &author);
        replace(&work->author, copy_of(buf_span(&author)));
        buf_free(&author);
    }
    strings_add(finder->places, argument.archive ? argument.archive->top : path);
    keep_archive(finder, argument.archive);
    free(trimmed);
    return ok;
}

bool find_work(struct work_finder *finder, struct diag *diag)
{
    const struct strings *paths = finder->search->paths;
    finder->limits = (struct archive_limits){ARCHIVE_LIMITS_PER_RUN, .wanted = gather_wants,
                                             .context = finder->search->languages};
    for (size_t i = 0; i < paths->count; i++)
        if (!add_path(finder, paths->items[i], diag))
            return false;
    if (finder->count == 0)
        return diag_fail(diag, NOWHERE, "found no programs in %s", paths->items[0]);
    for (size_t i = 0; i < finder->count; i++)
        assert(finder->items[i].author);
    return true;
}

void work_finder_free(struct work_finder *finder)
{
    keep_first(finder, 0);
    free(finder->items);
    while (finder->archive_count > 0)
        archive_close(finder->archives[--finder->archive_count]);
    free(finder->archives);
    set_free(&finder->visited);
}
