/*
 * A file is a program if it has an entry point, unless it only serves another file:
 *
 *     src/main.py          a program
 *     src/tables.py        a helper, as main.py imports it
 *     tests/test_main.py   a test
 *     build.sh             a build script
 *
 * The best of an author's programs counts, so a file too many costs only a note, while one too few
 * costs a mark. So a doubtful file is a program; and if nothing else is, so is a file with no entry
 * point, whose compiler will say what it lacks.
 */
#include "judge/class/roles.h"

#include "files/path.h"
#include "judge/class/names.h"
#include "judge/languages/source.h"
#include "judge/stage.h"
#include "solvers/solver.h"

#include <elf.h>
#include <stdlib.h>

enum { MAX_PROGRAMS = 20 };

#define FOR_EACH_FILE(file, submission)                                                            \
    for (struct submitted_file * (file) = (submission)->files;                                     \
         (file) != (submission)->files + (submission)->file_count; (file)++)

void file_skip(struct submitted_file *file, enum file_role role, const char *format, ...)
{
    struct buf reason = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&reason, format, args);
    va_end(args);
    file->role = role;
    file->skip_reason = reason.data;
    buf_free(&file->bytes);
}

static struct tokens code_of(const struct submitted_file *file)
{
    return code_tokens(file->language, buf_span(&file->bytes));
}

bool file_has_entry(const struct submitted_file *file)
{
    struct buf store = {0};
    const struct tokens code = code_live(file->language, buf_span(&file->bytes), &store);
    const bool found = language_has_entry(file->language, code.rest);
    buf_free(&store);
    return found;
}

static bool is_executable(const struct submitted_file *file)
{
    return file->language && file->language->is_executable;
}

static bool is_binary(const struct submitted_file *file)
{
    return is_executable(file) && span_starts_with_nocase(buf_span(&file->bytes), ELFMAG);
}

static bool is_one_of(struct span name, const char *const words[])
{
    while (*words && !span_equal_nocase(name, *words))
        words++;
    return *words;
}

static bool lies_in(const struct submitted_file *file, const char *const folders[])
{
    struct span rest = span_between(file->name, path_name(file->name));
    for (struct span folder; span_split(&rest, '/', &folder);)
        if (is_one_of(folder, folders) || span_starts_with_nocase(folder, "cmake-build-"))
            return true;
    return false;
}

static bool is_named_like_a_test(const struct submitted_file *file)
{
    const struct span stem = span_trim_end(file_stem(file), "0123456789s");
    return span_starts_with_nocase(stem, "test") || span_ends_with_nocase(stem, "_test") ||
           span_ends_with_nocase(stem, "-test") || span_equal_nocase(stem, "conftest") ||
           memmem(stem.data, stem.len, "Test", strlen("Test")) ||
           lies_in(file, PHRASES("test", "tests"));
}

/* Whether FILE is a program even if another file imports it, as a script that tries it out does. */
static bool stands_alone(const struct submitted_file *file)
{
    return span_equal_nocase(file_stem(file), "main") ||
           (!file->language->has_preprocessor && code_acts_at_top_level(code_of(file))) ||
           (code_find(code_of(file), PHRASES("__name__")) && code_reads_input(code_of(file)));
}

static bool is_build_script(const struct submitted_file *file)
{
    struct span word = file_stem(file);
    word.len = strcspn(word.data, "._-");
    if (!is_executable(file))
        return span_equal_nocase(file_stem(file), "setup") &&
               code_find(code_of(file), PHRASES("setuptools", "distutils"));
    return !is_binary(file) && !code_reads_input(code_of(file)) &&
           !code_find(code_of(file), PHRASES("read", "awk")) &&
           is_one_of(word, PHRASES("build", "make", "makefile", "compile", "configure", "autogen",
                                   "install", "setup", "clean", "run", "check", "submit"));
}

/* Whether TEST is what starts OTHER, which would do nothing on its own. */
static bool is_started_by(const struct submitted_file *other, const struct submitted_file *test)
{
    if (other->language != test->language || other->language->has_preprocessor ||
        other->language->has_classes || is_executable(other) || stands_alone(other))
        return false;
    char *stem = xstrndup(file_stem(other).data, file_stem(other).len);
    const bool mentioned = tokens_contain(code_of(test), stem);
    free(stem);
    return mentioned;
}

/* Many a student's only program is called test.c, so there must be a real program beside it. */
static bool is_test(const struct submitted_file *file, const struct submission *submission)
{
    bool has_program = false;
    bool reads_input = false;
    FOR_EACH_FILE (other, submission) {
        if ((has_program && reads_input) || !is_named_like_a_test(file))
            break;
        if (other->skip_reason || is_named_like_a_test(other) ||
            (other->language && is_build_script(other)))
            continue;
        has_program |= other->language && file_has_entry(other) && !is_started_by(other, file);
        reads_input |= is_executable(other) || code_reads_input(code_of(other));
    }
    /* A file that reads the input itself may be a second solution. */
    return has_program && reads_input &&
           (!code_reads_input(code_of(file)) ||
            code_find(code_of(file),
                      PHRASES("unittest", "pytest", "subprocess", "junit", "gtest", "popen")));
}

/* A binary may be older than its source, and must not earn marks that the source would not. */
static bool is_build_product(const struct submitted_file *file, const struct submission *submission)
{
    if (!is_binary(file))
        return false;
    const bool typical = is_one_of(file_stem(file), PHRASES("a", "main")) ||
                         lies_in(file, PHRASES("build", "bin", "out", "debug", "release"));
    const struct solver *named = solver_in_path(file->name);
    FOR_EACH_FILE (source, submission) {
        if (source->role != FILE_PROGRAM || is_executable(source))
            continue;
        if (!named)
            return true;
        if (named != solver_in_path(source->name))
            continue;
        if (typical || span_equal(file_stem(file), file_stem(source)))
            return true;
    }
    return false;
}

static bool has_something_to_build(const struct submission *submission)
{
    FOR_EACH_FILE (file, submission)
        if (file->language && !file->skip_reason && !is_build_script(file))
            return true;
    return false;
}

/* Returns why FILE is not a program although it looks like one, or NULL. */
static const char *reason_to_skip(const struct submitted_file *file,
                                  const struct submission *submission)
{
    if (submission->file_count == 1)
        return NULL;
    if (is_build_product(file, submission))
        return "it was compiled from the source beside it";
    if (is_test(file, submission))
        return "it is a test";
    if (is_build_script(file) && has_something_to_build(submission))
        return "it is a build script";
    return NULL;
}

/* Adds the names of the files that FILE includes, and of those that it may import. */
static void add_references(const struct submitted_file *file, struct strings *included,
                           struct strings *imported)
{
    struct tokens code = code_of(file);
    for (struct span name; code_next_include(&code, &name);) {
        char *path = xstrndup(name.data, name.len);
        strings_add(included, path_name(path));
        free(path);
    }
    struct strings modules = {0};
    code_add_imports(code_of(file), &modules);
    for (size_t i = 0; i < modules.count; i++)
        if (!span_equal(span_of(modules.items[i]), file_stem(file)))
            strings_take(imported, xasprintf("%s%s", modules.items[i], path_extension(file->name)));
    strings_free(&modules);
}

static int by_name(const void *a, const void *b)
{
    return strcasecmp(*(char *const *)a, *(char *const *)b);
}

static void sort_names(struct strings *names)
{
    if (names->count > 0)
        qsort(names->items, names->count, sizeof *names->items, by_name);
}

static bool is_among(const struct submitted_file *file, const struct strings *sorted)
{
    const char *name = path_name(file->name);
    return sorted->count > 0 && bsearch(&name, sorted->items, sorted->count, sizeof name, by_name);
}

static void find_helpers(struct submission *submission)
{
    struct strings included = {0};
    struct strings imported = {0};
    FOR_EACH_FILE (file, submission)
        if (!is_executable(file))
            add_references(file, &included, &imported);
    sort_names(&included);
    sort_names(&imported);
    FOR_EACH_FILE (file, submission) {
        if (file->role != FILE_PROGRAM || is_executable(file))
            continue;
        const bool may_start =
            file_has_entry(file) && !span_equal_nocase(file_stem(file), "__init__");
        if (is_among(file, &included) && !(may_start && stands_alone(file)))
            file->role = FILE_HEADER;
        else if (!may_start || (is_among(file, &imported) && !stands_alone(file)))
            file->role = FILE_HELPER;
    }
    strings_free(&included);
    strings_free(&imported);
}

static bool has_program(const struct submission *submission)
{
    FOR_EACH_FILE (file, submission)
        if (file->role == FILE_PROGRAM)
            return true;
    return false;
}

/* Makes a program of the largest helper, or of one with an entry point if there is any. */
static void promote_a_helper(struct submission *submission)
{
    struct submitted_file *best = NULL;
    size_t best_rank = 0;
    FOR_EACH_FILE (file, submission) {
        if (!file->language || file->skip_reason)
            continue;
        const size_t rank = 1 + file->bytes.len + (file_has_entry(file) ? SIZE_MAX / 2 : 0);
        if (rank > best_rank) {
            best = file;
            best_rank = rank;
        }
    }
    if (best)
        best->role = FILE_PROGRAM;
}

/* Two of the paths that the user gave may lead to one file. */
static bool is_repeat(const struct submission *submission, const struct submitted_file *file)
{
    for (size_t i = 0; i < submission->program_count; i++)
        if (strcmp(submission->programs[i].path, file->path) == 0)
            return true;
    return false;
}

static bool is_prominent(const struct submitted_file *file)
{
    return stem_is_anonymous(file_stem(file)) || solver_named(file_stem(file));
}

static void add_program(struct submission *submission, const struct submitted_file *entry)
{
    const struct program program = program_assemble(submission, entry);
    submission->programs =
        array_grow(submission->programs, submission->program_count, sizeof program);
    submission->programs[submission->program_count++] = program;
    if (program.is_incomplete)
        strings_take(&submission->notes,
                     xasprintf("%s was judged without some of its files, because a program may "
                               "have only %d",
                               path_name(entry->path), PROGRAM_MAX_SOURCES));
}

/* Past the limit, the files that are called main or after a puzzle are those that stay. */
static void list_programs(struct submission *submission)
{
    size_t prominent = 0;
    FOR_EACH_FILE (file, submission)
        prominent += file->role == FILE_PROGRAM && is_prominent(file);
    size_t left_out = 0;
    FOR_EACH_FILE (file, submission) {
        if (file->role != FILE_PROGRAM)
            continue;
        prominent -= is_prominent(file);
        if (is_repeat(submission, file))
            continue;
        if (submission->program_count + (is_prominent(file) ? 0 : prominent) >= MAX_PROGRAMS) {
            left_out++;
            continue;
        }
        add_program(submission, file);
    }
    if (left_out > 0)
        strings_take(&submission->notes, xasprintf("only %d of %zu programs were judged",
                                                   MAX_PROGRAMS, MAX_PROGRAMS + left_out));
}

void roles_assign(struct submission *submission)
{
    FOR_EACH_FILE (file, submission) {
        const char *reason = file->role == FILE_PROGRAM ? reason_to_skip(file, submission) : NULL;
        if (reason)
            file_skip(file, FILE_OTHER, "%s", reason);
    }
    find_helpers(submission);
    if (!has_program(submission))
        promote_a_helper(submission);
    list_programs(submission);
    if (submission->program_count > 0)
        submission->state = SUBMISSION_READY;
    else if (submission->file_count > 0)
        submission->state = SUBMISSION_NO_PROGRAM;
    else
        submission->state = SUBMISSION_EMPTY;
}
