/*
 * With the report's name forgotten, `-o tests/0?` aims at a file that the run will never see. So a
 * file is judged by what it holds. A case may be too broken to tell that way, or be for a puzzle
 * that we do not know, so its name and the files beside it get a say as well.
 */
#include "grade/protected.h"

#include "archive/read.h"
#include "cases/pair.h"
#include "files/path.h"
#include "grade/answer.h"
#include "grade/case.h"
#include "tables/catalog.h"
#include "tables/convert.h"

#include <elf.h>
#include <stdlib.h>

static bool is_yaml_with_keys(struct span bytes)
{
    struct node root;
    struct diag ignored;
    const bool found =
        yaml_parse(bytes, &root, &ignored) && root.kind == NODE_MAP && root.count > 0;
    node_free(&root);
    return found;
}

/* Another program's CSV has numbers below its header, and so a faint likeness to a case. */
static bool starts_with_a_header(struct span bytes)
{
    struct span line = span_of("");
    span_split(&bytes, '\n', &line);
    for (size_t i = 1; i + 1 < line.len; i++)
        if (line.data[i] == ',' && is_letter(line.data[i - 1]) && is_letter(line.data[i + 1]))
            return true;
    return false;
}

static bool is_a_table_to_convert(struct span bytes)
{
    const struct table_types types = solver_table_types(NULL);
    struct diag ignored;
    return convert_suggest(bytes, "", &types, &ignored);
}

static bool is_a_program(struct span bytes)
{
    static const char *const signs[] = {"#include", "main(", "input(", "stdin"};
    bool found = span_starts_with(bytes, "#!") || span_starts_with(bytes, ELFMAG);
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        found |= span_contains_nocase(bytes, signs[i]);
    /* Another kind of report may quote a compiler. */
    return found && !starts_with_a_header(bytes) && !span_starts_with(bytes, "<");
}

static const char *by_content(struct span bytes, struct dir_settings book)
{
    struct buf scratch = {0};
    struct parsed_case reading;
    book.solver = NULL;
    case_read(bytes, &book, &scratch, &reading);
    free(reading.puzzle);
    const char *what = archive_has_signature(bytes)                     ? "an archive"
                       : reading.recognised                             ? "a case"
                       : is_a_program(bytes)                            ? "a program"
                       : is_yaml_with_keys(bytes)                       ? "a table or settings"
                       : is_a_table_to_convert(bytes)                   ? "a table"
                       : answer_is_recognised(bytes, &scratch)          ? "an answer file"
                       : reading.solver && !starts_with_a_header(bytes) ? "what may be a case"
                                                                        : NULL;
    buf_free(&scratch);
    return what;
}

static const char *by_name(const char *path)
{
    const struct span name = span_of(path_name(path));
    return catalog_is_yaml(path)          ? "a YAML file"
           : name_is_like_an_answer(name) ? "an answer file"
           : name_is_like_a_case(name)    ? "a case"
                                          : NULL;
}

static const char *by_its_partner(const char *path)
{
    char *above = path_folder(path);
    struct listing listing;
    struct parent parent = {0};
    struct folder folder = {0};
    struct diag ignored;
    const struct entry *entry = tree_list(&disk, above, &listing, &ignored) &&
                                        folder_open(&folder, &disk, &listing, &parent, &ignored)
                                    ? listing_find(&listing, span_of(path_name(path)))
                                    : NULL;
    const struct pair pair = entry ? *folder_pair(&folder, entry) : (struct pair){0};
    folder_close(&folder);
    parent_free(&parent);
    listing_free(&listing);
    free(above);
    return pair.doubtful ? NULL : pair.answer ? "a case" : pair.is_answer ? "an answer file" : NULL;
}

static const char *what_it_is(const char *path, struct span head, const void *book)
{
    const char *what = by_content(head, *(const struct dir_settings *)book);
    what = what ? what : by_name(path);
    return what ? what : by_its_partner(path);
}

bool protected_check(const struct outputs *outputs, const struct dir_settings *book,
                     struct diag *diag)
{
    return outputs_check(outputs, what_it_is, book, diag);
}
