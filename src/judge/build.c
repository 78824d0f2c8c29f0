#include "judge/build.h"

#include "base/message.h"
#include "base/utf8.h"
#include "files/file.h"
#include "files/path.h"
#include "judge/class/blanks.h"
#include "judge/class/java_names.h"
#include "judge/marking/verdict.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

static const struct limits compile_limits = {
    .cpu_ms = 30000, .idle_ms = 10000, .memory_kib = UINT64_C(1024) * 1024};

/* Whether WORD, the first of a command, is something installed and not the program's own file. */
static bool is_tool(const char *word)
{
    return word[0] != '{' && !span_starts_with(span_of(word), PROGRAM_FOLDER);
}

static bool check_tool(const struct strings *command, const struct program *program,
                       const struct languages *languages, const struct mounts *mounts)
{
    if (command->count == 0 || !is_tool(command->items[0]))
        return true;
    char *path = mounts_find_command(mounts, command->items[0]);
    const bool found = path != NULL;
    free(path);
    if (found)
        return true;
    struct diag diag;
    diag_set(&diag, program->language->at,
             "%s is not installed%s, and %s needs it; no program was run", command->items[0],
             mounts->bwrap ? " where the sandbox can see it (under /usr, or in 'reads')" : "",
             program->path);
    say_diag(languages->path, "", &diag);
    return false;
}

bool build_check_tools(const struct programs *programs, const struct languages *languages,
                       const struct mounts *mounts)
{
    bool ok = true;
    for (size_t i = 0; i < languages->count; i++) {
        const struct language *language = &languages->items[i];
        size_t user = 0;
        while (user < programs->count && programs->items[user].language != language)
            user++;
        if (user < programs->count)
            ok &= (!language->compiles ||
                   check_tool(language->compiles, &programs->items[user], languages, mounts)) &&
                  check_tool(&language->run, &programs->items[user], languages, mounts);
    }
    return ok;
}

bool build_tool_failed(const struct strings *command, const struct outcome *outcome,
                       struct diag *diag)
{
    if (!outcome->exec_error || !is_tool(command->items[0]))
        return false;
    diag_set(diag, NOWHERE, "cannot run %s: %s", command->items[0], strerror(outcome->exec_error));
    return true;
}

static struct strings fill_command(const struct strings *pattern, const char *const blanks[BLANKS],
                                   const struct mounts *mounts)
{
    struct strings command = {0};
    for (size_t i = 0; i < pattern->count; i++) {
        const char *word =
            strcmp(pattern->items[i], BLANK_SOURCES) ? pattern->items[i] : "{source}";
        char *tool = i == 0 && is_tool(word) ? mounts_find_command(mounts, word) : NULL;
        strings_take(&command, tool ? tool : blanks_fill(word, blanks));
    }
    return command;
}

/* Whether the compiler succeeded. If not, adds the REASON. */
static bool compiled(const struct outcome *outcome, struct span output, struct buf *reason)
{
    const struct span messages = *outcome->errors ? span_of(outcome->errors) : output;
    struct buf ending = {0};
    const enum verdict verdict = verdict_of_outcome(outcome, &compile_limits, &ending);
    if (verdict != VERDICT_AC) {
        buf_add_string(reason, "did not compile");
        verdict_quote(verdict == VERDICT_RE && messages.len > 0 ? messages : buf_span(&ending),
                      QUOTE_FIRST, reason);
    }
    buf_free(&ending);
    return verdict == VERDICT_AC;
}

static enum build_state compile(const struct strings *command, const struct mounts *mounts,
                                struct build *build)
{
    struct sandbox sandbox = {0};
    struct run run = {0};
    const struct launch launch = {mounts, &build->package, command, NULL, {0}};
    struct diag diag;
    enum build_state state = BUILD_READY;
    if (!sandbox_start(&sandbox, &launch, &diag) ||
        !sandbox_run(&sandbox, &compile_limits, span_of(""), &run, &diag) ||
        build_tool_failed(command, &run.outcome, &diag)) {
        state = BUILD_FAILED;
        buf_add_string(&build->reason, diag.text);
    } else if (!compiled(&run.outcome, buf_span(&run.output), &build->reason)) {
        state = BUILD_REJECTED;
    } else if (!package_collect(&build->package, sandbox.scratch, &diag)) {
        state = BUILD_FAILED;
        buf_printf(&build->reason, "cannot keep what the compiler wrote: %s", diag.text);
    } else if (package_is_too_large(&build->package)) {
        state = BUILD_REJECTED;
        buf_printf(&build->reason, "it compiles to more than %d files or %d MiB", PACKAGE_MAX_FILES,
                   SCRATCH_MAX_MIB);
    }
    sandbox_stop(&sandbox);
    buf_free(&run.output);
    return state;
}

/* The file gets a name of our choosing, so the author's never reaches a command line. */
static enum build_state prepare(const struct language *language, struct span source,
                                const struct mounts *mounts, struct build *build)
{
    if (span_starts_with(source, UTF8_BOM))
        source = span_skip(source, strlen(UTF8_BOM));
    struct java_names names = java_names_find(language->extensions.count ? source : span_of(""));
    const char *blanks[BLANKS] = {
        [BLANK_FOLDER] = PROGRAM_FOLDER,
        [BLANK_CLASS] = names.file,
        [BLANK_MAIN] = names.main,
        [BLANK_ENCODING] = utf8_is_valid(source) ? "UTF-8" : "ISO-8859-1",
    };
    char *name = blanks_fill(language->source, blanks);
    char *path = path_join(PROGRAM_FOLDER, name);
    blanks[BLANK_SOURCE] = path;
    package_add(&build->package, name, source);
    build->command = fill_command(&language->run, blanks, mounts);
    enum build_state state = language->compile_count ? BUILD_REJECTED : BUILD_READY;
    for (size_t i = 0; state == BUILD_REJECTED && i < language->compile_count; i++) {
        struct strings command = fill_command(&language->compiles[i], blanks, mounts);
        buf_clear(&build->reason);
        state = compile(&command, mounts, build);
        strings_free(&command);
    }
    free(path);
    free(name);
    java_names_free(&names);
    return state;
}

/* Whether what was handed in is to blame for a failed read, and not a permission or the disk. */
static bool is_unfit(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT || errno == ELOOP;
    return !S_ISREG(status.st_mode) || status.st_size > (off_t)SCRATCH_MAX_MIB * MIB;
}

void build_program(const struct program *program, const struct mounts *mounts, struct build *build)
{
    struct file_reader reader = {0};
    struct diag diag;
    build->state = BUILD_REJECTED;
    if (program->excuse) {
        buf_printf(&build->reason, "no program: found %s, but %s", path_name(program->path),
                   program->excuse);
    } else if (!program->language) {
        buf_add_string(&build->reason, "no program in the folder");
    } else if (tree_read(disk_file(program->path), SCRATCH_MAX_MIB, &reader, &diag)) {
        build->state = prepare(program->language, buf_span(&reader.bytes), mounts, build);
    } else {
        build->state = is_unfit(program->path) ? BUILD_REJECTED : BUILD_FAILED;
        buf_printf(&build->reason, "cannot be read: %s", diag.text);
    }
    file_reader_free(&reader);
}

void build_free(struct build *build)
{
    buf_free(&build->reason);
    package_free(&build->package);
    strings_free(&build->command);
}
