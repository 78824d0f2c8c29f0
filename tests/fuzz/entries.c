/*
 * Whatever an archive's entries are called and wherever its links lead, a search of it ends, and
 * stays inside it. Each line of the input is an entry: a byte for its kind, its name, and after a
 * tab its bytes or its target.
 */
#include "fuzz.h"

#include "archive/memtree.h"
#include "archive/read.h"
#include "cases/find.h"
#include "files/path.h"
#include "suite/rules.h"

#define TOP_PATH "/no such folder/tests.zip"

static void check_path(struct span path)
{
    assert(!span_starts_with(path, "/") && !span_ends_with(path, "/"));
    for (struct span part; span_split(&path, '/', &part);)
        assert(part.len > 2 || !span_only_has(part, "."));
}

static bool add_entry(struct memory_tree *memory, struct span line)
{
    const uint8_t kind = (uint8_t)line.data[0];
    struct member member = {kind % (MEMBER_FOLDER + 1), span_skip(line, 1)};
    struct span name = span_of("");
    span_split(&member.bytes, '\t', &name);
    struct buf path = {0};
    struct diag diag;
    entry_name_add_path(name, NULL, kind & 0x20, &path);
    check_path(buf_span(&path));
    const bool ok = memory_tree_add(memory, buf_span(&path), member, &diag);
    buf_free(&path);
    return ok;
}

static void check_file(struct listed_file file)
{
    struct file_reader reader = {0};
    struct diag diag;
    char *real = tree_real_path(file.tree, file.path, &diag);
    assert(file.tree != &disk && (!real || path_is_within(real, TOP_PATH)));
    assert(!tree_read(file, 1, &reader, &diag) || real);
    file_reader_free(&reader);
    free(real);
}

static bool visit(const struct found_file *find, void *context, struct diag *diag)
{
    (void)context, (void)diag;
    check_file(find->file);
    if (find->has_answer)
        check_file(find->answer);
    return true;
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    struct memory_tree *memory = memory_tree_new(TOP_PATH, 1);
    struct tree *tree = memory_tree_as_tree(memory);
    /* libarchive gives names as strings. */
    struct span rest = {data, strnlen(data, size)};
    bool whole = true;
    for (struct span line; whole && span_split(&rest, '\n', &line);)
        whole = line.len == 0 || add_entry(memory, line);
    struct diag diag;
    const struct argument argument = {.file = {tree, TOP_PATH, false}, .is_folder = true};
    const struct case_search search = {&argument, 1, settings_for_new_folder(NULL, NULL, &diag),
                                       .visit = visit};
    assert(search.base);
    if (whole)
        find_cases(&search, &diag);
    settings_release(search.base);
    memory_tree_free(tree);
    return 0;
}
