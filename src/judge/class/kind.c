#include "judge/class/kind.h"

#include "archive/read.h"
#include "judge/class/names.h"
#include "judge/class/work.h"
#include "judge/languages/source.h"

#include <stdlib.h>

/* What the programs in a folder say about it. */
struct folder_evidence {
    size_t nameless;
    struct span author; /* that a named program would have in a class */
    bool several_authors;
    bool like_a_project; /* a named one is in src/, or uses a file that lies beside it */
};

static bool mentions(const struct submitted_file *entry, const struct submitted_file *file)
{
    char *stem = xstrndup(file_stem(file).data, file_stem(file).len);
    const bool found = tokens_contain(code_tokens(entry->language, buf_span(&entry->bytes)), stem);
    free(stem);
    return found;
}

static bool uses_a_neighbour(const struct submitted_file *entry, const struct submission *probe)
{
    if (strchr(entry->name, '/'))
        return false;
    for (size_t i = 0; i < probe->file_count; i++) {
        const struct submitted_file *file = &probe->files[i];
        if (file->role == FILE_HEADER)
            return true;
        if (file->role != FILE_HELPER || strchr(file->name, '/'))
            continue;
        if (mentions(entry, file))
            return true;
    }
    return false;
}

static void add_evidence(const struct submitted_file *entry, const struct submission *probe,
                         struct folder_evidence *evidence)
{
    struct span rest = span_between(entry->name, span_end(file_stem(entry)));
    struct span part;
    bool in_src = false;
    for (; span_split(&rest, '/', &part); in_src |= stem_is_anonymous(part)) {
        if (archive_has_name(part))
            part.len = strcspn(part.data, ".");
        if (!stem_names_an_author(part))
            continue;
        evidence->several_authors |= evidence->author.data && !span_equal(evidence->author, part);
        evidence->like_a_project |= in_src || uses_a_neighbour(entry, probe);
        evidence->author = part;
        return;
    }
    evidence->nameless++;
}

static enum folder_kind weigh_evidence(const struct folder_evidence *evidence, struct span name)
{
    if (evidence->several_authors)
        return CLASS_OF_SEVERAL;
    if (!evidence->author.data)
        return evidence->nameless > 0 ? ONE_AUTHORS_FOLDER : CLASS_OF_ONE;
    if (evidence->nameless > 0)
        return CLASS_OF_ONE;
    if (evidence->like_a_project)
        return ONE_AUTHORS_FOLDER;
    /* The folder's name has a student number, and the program's name has none. */
    if (name_id(name).len > DIGITS_IN_A_YEAR && name_id(evidence->author).len == 0)
        return ONE_AUTHORS_FOLDER;
    return CLASS_OF_ONE;
}

enum folder_kind kind_of_folder(const struct class_dir *dir, struct span name,
                                const struct class_search *search)
{
    enum { MAX_ITEMS = 40 };
    if (dir->count > MAX_ITEMS)
        return CLASS_OF_SEVERAL;
    struct work whole = {.tree = dir->tree, .path = xstrdup(dir->path), .type = ENTRY_FOLDER};
    whole.root = whole.name = whole.path + strlen(whole.path);
    struct submission probe = {0};
    struct folder_evidence evidence = {0};
    gather(&probe, &whole, 1, search->languages);
    for (size_t i = 0; i < probe.file_count; i++)
        if (probe.files[i].role == FILE_PROGRAM)
            add_evidence(&probe.files[i], &probe, &evidence);
    const enum folder_kind kind = weigh_evidence(&evidence, name);
    submission_free(&probe);
    free(whole.path);
    return kind;
}
