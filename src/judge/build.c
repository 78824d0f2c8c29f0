#include "judge/build.h"

#include "files/path.h"
#include "files/tree.h"
#include "judge/marks/verdict.h"
#include "judge/stage.h"
#include "sandbox/host.h"
#include "sandbox/mounts.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const struct limits tool_limits = {
    .cpu_ms = 30000, .idle_ms = 10000, .memory_kib = UINT64_C(1024) * 1024};

/* The tool that COMMAND starts with. NULL if it is empty, or starts with a file of the program. */
static const char *tool_of(const struct strings *command)
{
    const char *word = command->count > 0 ? command->items[0] : NULL;
    return word && word[0] != '{' && !span_starts_with_nocase(span_of(word), PROGRAM_FOLDER) ? word
                                                                                             : NULL;
}

/* Each command of LANGUAGE by its number, and then NULL. */
static const struct strings *command_at(const struct language *language, size_t number)
{
    const struct strings *const others[] = {&language->run, &language->version, &language->give_up,
                                            NULL};
    return number < language->compile_count ? &language->compiles[number]
                                            : others[number - language->compile_count];
}

/* Returns the words of the program's #! line, without `env`; none if it is not a script. */
static struct strings interpreter_words(const struct program *program)
{
    struct strings words = {0};
    struct span rest = program->sources->bytes;
    if (!program->language->is_executable || !span_starts_with(rest, "#!"))
        return words;
    const struct span line = span_skip(span_take_line(&rest), strlen("#!"));
    char *text = xstrndup(line.data, line.len);
    char *position;
    for (const char *word = strtok_r(text, " \t\r", &position); word;
         word = strtok_r(NULL, " \t\r", &position))
        if (words.count > 0 ||
            (strcmp(path_name(word), "env") != 0 && word[0] != '-' && !strchr(word, '=')))
            strings_add(&words, word);
    free(text);
    return words;
}

/* A script names the interpreter of its author's machine: /opt/bin/python3.12 is our python3. */
static char *find_interpreter(const char *wanted, const struct mounts *mounts)
{
    const char *name = path_name(wanted);
    char *stem = xstrndup(name, strcspn(name, "."));
    char *third = xasprintf("%s3", stem);
    const char *const candidates[] = {wanted, name, stem, third};
    char *path = NULL;
    for (size_t i = 0; !path && i < COUNT_OF(candidates); i++)
        path = mounts_find_command(mounts, candidates[i]);
    free(third);
    free(stem);
    return path;
}

char *build_interpreter(const struct program *program, const struct mounts *mounts)
{
    struct strings words = interpreter_words(program);
    char *path = words.count > 0 ? find_interpreter(words.items[0], mounts) : NULL;
    strings_free(&words);
    return path;
}

char *build_missing_tool(const struct program *program, const struct mounts *mounts)
{
    const struct strings *command;
    for (size_t i = 0; (command = command_at(program->language, i)); i++) {
        const char *tool = tool_of(command);
        char *path = tool ? mounts_find_command(mounts, tool) : NULL;
        if (tool && !path)
            return xstrdup(tool);
        free(path);
    }
    struct strings words = interpreter_words(program);
    char *path = build_interpreter(program, mounts);
    char *missing = words.count > 0 && !path ? xstrdup(words.items[0]) : NULL;
    free(path);
    strings_free(&words);
    return missing;
}

/* If COMMAND starts with a tool, puts its whole path there. */
static void tool_locate(struct strings *command, const struct mounts *mounts)
{
    char *path = tool_of(command) ? mounts_find_command(mounts, command->items[0]) : NULL;
    if (path) {
        free(command->items[0]);
        command->items[0] = path;
    }
}

bool tool_run(struct sandbox *sandbox, const struct launch *launch, const struct limits *limits,
              struct span input, struct execution *run, struct diag *diag)
{
    if (!sandbox->running && !sandbox_start(sandbox, launch, diag))
        return false;
    if (!sandbox_run(sandbox, limits, input, run, diag))
        return false;
    const char *tool = tool_of(launch->command);
    const int error = run->outcome.exec_error;
    if (tool && error)
        return diag_fail(diag, NOWHERE, "cannot run %s: %s", tool, strerror(error));
    return true;
}

/* Runs COMMAND, a tool, in a sandbox of its own as LAUNCH describes. */
static bool tool_run_once(struct strings *command, struct launch launch,
                          const struct limits *limits, struct span input, struct execution *run,
                          struct diag *diag)
{
    tool_locate(command, launch.mounts);
    launch.command = command;
    struct sandbox sandbox = {0};
    const bool ok = tool_run(&sandbox, &launch, limits, input, run, diag);
    sandbox_stop(&sandbox);
    return ok;
}

/* The file that is run is often only a front for the real compiler, so that is asked too. */
static bool add_version(const struct language *language, const struct mounts *mounts,
                        struct digester *digester, struct diag *diag)
{
    struct strings command = {0};
    for (size_t i = 0; i < language->version.count; i++)
        strings_add(&command, language->version.items[i]);
    const struct launch launch = {mounts, .package = &(struct package){0}};
    struct execution run = {0};
    const bool ok = tool_run_once(&command, launch, &tool_limits, span_of(""), &run, diag);
    digest_add(digester, buf_span(&run.output));
    digest_add(digester, span_of(run.outcome.errors));
    buf_free(&run.output);
    strings_free(&command);
    return ok;
}

bool tool_digest(struct digester *digester, const char *path, struct diag *diag)
{
    enum { DIGESTED_MAX_MIB = 1024 };
    struct buf bytes = {0};
    const bool ok =
        file_read(disk_file(path), DIGESTED_MAX_MIB, &bytes, diag) || diag_in(diag, path);
    digest_add(digester, buf_span(&bytes));
    buf_free(&bytes);
    return ok;
}

bool tools_identify(const struct language *language, const struct mounts *mounts,
                    struct digester *digester, struct diag *diag)
{
    const struct strings *command;
    const char *last = "";
    bool ok = true;
    for (size_t i = 0; ok && (command = command_at(language, i)); i++) {
        const char *tool = tool_of(command);
        if (!tool || strcmp(tool, last) == 0)
            continue;
        char *path = mounts_find_command(mounts, tool);
        ok = tool_digest(digester, path ? path : tool, diag);
        free(path);
        last = tool;
    }
    if (ok && language->version.count > 0)
        ok = add_version(language, mounts, digester, diag);
    return ok;
}

enum { PCH_MAX_MIB = 1024 };

/* The compiler writes through a link into FILE, which may be larger than its scratch folder. */
static bool compile(const struct pch *pch, const struct mounts *mounts, struct shared_file file,
                    struct diag *diag)
{
    const struct language *language = pch->language;
    struct staging staging = staging_of_file(language->pch.source, span_of(pch->include->line));
    struct strings command = {0};
    struct strings environment = {0};
    staging_fill(&staging, LINK_HELPERS, &language->compiles[0], &command);
    staging_fill(&staging, LINK_HELPERS, &language->pch.make, &command);
    staging_fill(&staging, LINK_HELPERS, &language->environment, &environment);
    const struct launch launch = {mounts, &staging.package, &command, &environment, file};
    struct limits limits = tool_limits;
    limits.file_mib = PCH_MAX_MIB;
    struct execution run = {0};
    bool ok = tool_run_once(&command, launch, &limits, span_of(""), &run, diag);
    if (ok && run.outcome.status != 0)
        ok = diag_fail(diag, NOWHERE, "the compiler failed: %.*s",
                       (int)strcspn(run.outcome.errors, "\n"), run.outcome.errors);
    buf_free(&run.output);
    strings_free(&environment);
    strings_free(&command);
    staging_free(&staging);
    return ok;
}

static bool seal(struct shared_file file, struct diag *diag)
{
    struct stat status;
    if (!memory_file_seal(file.fd) || fstat(file.fd, &status) != 0)
        return diag_fail_errno(diag);
    return status.st_size > 0 || diag_fail(diag, NOWHERE, "nothing was written to %s", file.name);
}

void pch_make(struct pch *pch, const struct mounts *mounts)
{
    const struct shared_file file = {pch->language->pch.output, memory_file(span_of(""))};
    struct diag diag;
    const bool opened = file.fd >= 0 || diag_fail_errno(&diag);
    if (opened && compile(pch, mounts, file, &diag) && seal(file, &diag)) {
        pch->file = file;
        return;
    }
    pch->failure = xstrdup(diag.text);
    if (file.fd >= 0)
        close(file.fd);
}

/* Adds the file that holds the line to PACKAGE. False if a program's own files are in the way. */
static bool pch_add_source(const struct pch *pch, struct package *package)
{
    const struct pch_recipe *recipe = &pch->language->pch;
    for (size_t i = 0; i < package->count; i++)
        if (package_names_clash(package->files[i].name, recipe->source) ||
            package_names_clash(package->files[i].name, recipe->output))
            return false;
    package_add(package, recipe->source, span_of(pch->include->line));
    return true;
}

void pch_close(struct pch *pch, const struct sink *sink)
{
    if (pch->file.name) {
        sink_detail(sink, NULL, "prepared %s", pch->include->line);
        close(pch->file.fd);
    } else if (pch->failure) {
        sink_detail(sink, NULL, "could not prepare %s: %s", pch->include->line, pch->failure);
    }
    free(pch->failure);
}

/*
 * A program is right if any usual way to compile it works, so these are tried in turn:
 *
 *   - the language's first command, with the precompiled header if there is one;
 *   - each of its commands, on the entry and its helpers;
 *   - each again on just the helpers that it names, and then on the entry alone, since a draft or
 *     a copy beside it is no helper at all.
 *
 * After the first command, the language's `give-up` command can say that no other would work. If
 * none works, the messages are those of the first, so a precompiled header changes only the time.
 */

/* One way to compile. */
struct attempt {
    const struct strings *command;
    enum linking linking;
    const struct pch *pch;
};

enum ending {
    ENDING_COMPILED,
    ENDING_REFUSED, /* another way may work */
    ENDING_HOPELESS,
    ENDING_JUDGE_FAILED,
};

struct compilation {
    const struct language *language;
    const struct mounts *mounts;
    struct staging staging;
    struct build *build;
    struct diag *diag;
};

const struct pch_include *build_pch_include(const struct program *program)
{
    /* It would come before every file that is compiled, and not only before the entry. */
    for (size_t i = 1; i < program->count; i++)
        if (program->sources[i].linked)
            return NULL;
    return language_pch_include(program->language, program->sources->bytes);
}

void build_plan(const struct program *program, const struct mounts *mounts, struct build *build)
{
    const struct strings *run = &program->language->run;
    char *interpreter = tool_of(run) ? NULL : build_interpreter(program, mounts);
    if (interpreter) {
        build->command = interpreter_words(program);
        free(build->command.items[0]);
        build->command.items[0] = interpreter;
    }
    struct staging staging = staging_of_program(program);
    staging_fill(&staging, LINK_HELPERS, run, &build->command);
    staging_fill(&staging, LINK_HELPERS, &program->language->environment, &build->environment);
    tool_locate(&build->command, mounts);
    build->entry = xstrdup(staging.sources.items[0]);
    staging_free(&staging);
}

/*
 * Whether REST, the end of MESSAGES, starts with NAME as the place of an error. Some tools give
 * that without its folder: "(main.py, line 3)", "main.c:(.text+0x5)".
 */
static bool starts_with_place(struct span messages, struct span rest, const char *name)
{
    /* Without an extension, it could be an ordinary word or a function. */
    if (!strchr(name, '.') || !span_starts_with(rest, name))
        return false;
    if (rest.data > messages.data && !strchr(" (\n", rest.data[-1]))
        return false;
    const struct span after = span_skip(rest, strlen(name));
    return span_starts_with(after, ":") || span_starts_with(after, ", line ");
}

/* Python puts the current folder before a relative path. Takes that from the end of TEXT. */
static void drop_current_folder(struct buf *text)
{
    if (text->len == 0 || text->data[text->len - 1] != '/')
        return;
    size_t start = text->len;
    while (start > 0 && !strchr("\"\n", text->data[start - 1]))
        start--;
    if (start > 0 && text->data[start - 1] == '"' && text->data[start] == '/')
        buf_set_len(text, start);
}

struct buf build_restore_names(const struct build *build, const struct program *program,
                               struct span messages)
{
    const char *staged_name = path_name(build->entry);
    const char *own_name = path_name(program->sources->name);
    struct buf restored = {0};
    for (struct span rest = messages; rest.len > 0;) {
        if (span_starts_with(rest, build->entry)) {
            drop_current_folder(&restored);
            buf_add_string(&restored, own_name);
            rest = span_skip(rest, strlen(build->entry));
        } else if (span_starts_with(rest, PROGRAM_FOLDER "/")) {
            drop_current_folder(&restored);
            rest = span_skip(rest, strlen(PROGRAM_FOLDER "/"));
        } else if (starts_with_place(messages, rest, staged_name)) {
            buf_add_string(&restored, own_name);
            rest = span_skip(rest, strlen(staged_name));
        } else {
            buf_add_char(&restored, rest.data[0]);
            rest = span_skip(rest, 1);
        }
    }
    return restored;
}

static void forget_rejection(struct build *build)
{
    buf_clear(&build->reason);
    buf_clear(&build->messages);
}

static enum ending keep_products(struct compilation *compilation, int scratch)
{
    struct build *build = compilation->build;
    forget_rejection(build);
    if (!package_collect(&compilation->staging.package, scratch, compilation->diag)) {
        diag_prefix(compilation->diag, "cannot keep what the compiler wrote: ");
        return ENDING_JUDGE_FAILED;
    }
    if (!package_is_too_large(&compilation->staging.package))
        return ENDING_COMPILED;
    buf_printf(&build->reason, "it compiles to more than %d files or %d MiB", PACKAGE_MAX_FILES,
               SCRATCH_MAX_MIB);
    return ENDING_HOPELESS;
}

/* A compiler's driver reports the end of a part that the machine killed as an error of its own. */
static bool is_machine_fault(struct span messages)
{
    return span_contains_nocase(messages, "Killed signal") ||
           span_contains_nocase(messages, "Cannot allocate memory") ||
           span_contains_nocase(messages, "No space left on device") ||
           span_contains_nocase(messages, "Resource temporarily unavailable");
}

/* Keeps the first rejection in BUILD. A compiler that passed a limit would only pass it again. */
static enum ending read_outcome(const struct execution *run, struct build *build)
{
    struct buf cause = {0};
    const enum verdict verdict = verdict_of_outcome(&run->outcome, &tool_limits, &cause);
    const struct span messages =
        run->outcome.errors[0] ? span_of(run->outcome.errors) : buf_span(&run->output);
    build->doubtful |=
        run->outcome.doubtful || (verdict == VERDICT_RE && is_machine_fault(messages));
    if (verdict != VERDICT_AC && build_is_ready(build)) {
        buf_add_string(&build->reason, "did not compile");
        buf_add(&build->messages,
                verdict == VERDICT_RE && messages.len > 0 ? messages : buf_span(&cause));
    }
    buf_free(&cause);
    if (verdict == VERDICT_AC)
        return ENDING_COMPILED;
    return verdict == VERDICT_RE ? ENDING_REFUSED : ENDING_HOPELESS;
}

/* Without a sandbox, the scratch folder is on the machine's own disk. */
static bool has_full_disk(const struct compilation *compilation, const struct execution *run)
{
    static const char *const signs[] = {"No space left on device", "Disk quota exceeded"};
    const struct package *package = &compilation->staging.package;
    for (size_t i = 0; !compilation->mounts->bwrap && i < COUNT_OF(signs); i++) {
        bool is_real = strstr(run->outcome.errors, signs[i]);
        /* The compiler may only be quoting the program. */
        for (size_t j = 0; is_real && j < package->count; j++)
            is_real = !span_contains_nocase(buf_span(&package->files[j].bytes), signs[i]);
        if (is_real)
            return !diag_fail(compilation->diag, NOWHERE,
                              "cannot compile: %s; free some space, or set TMPDIR", signs[i]);
    }
    return false;
}

static enum ending try(struct compilation *compilation, const struct package *package,
                       struct attempt attempt)
{
    struct strings command = {0};
    struct launch launch = {.mounts = compilation->mounts,
                            .package = package,
                            .command = &command,
                            .environment = &compilation->build->environment};
    staging_fill(&compilation->staging, attempt.linking, attempt.command, &command);
    tool_locate(&command, compilation->mounts);
    if (attempt.pch) {
        staging_fill(&compilation->staging, attempt.linking, &compilation->language->pch.use,
                     &command);
        launch.shared = attempt.pch->file;
    }
    struct sandbox sandbox = {0};
    struct execution run = {0};
    enum ending ending =
        tool_run(&sandbox, &launch, &tool_limits, span_of(""), &run, compilation->diag)
            ? read_outcome(&run, compilation->build)
            : ENDING_JUDGE_FAILED;
    if (ending == ENDING_REFUSED && has_full_disk(compilation, &run))
        ending = ENDING_JUDGE_FAILED;
    if (ending == ENDING_COMPILED)
        ending = keep_products(compilation, sandbox.scratch);
    sandbox_stop(&sandbox);
    buf_free(&run.output);
    strings_free(&command);
    return ending;
}

/* Asks the language whether the messages show a mistake that no other command would accept. */
static bool should_give_up(const struct compilation *compilation)
{
    const struct build *build = compilation->build;
    if (compilation->language->give_up.count == 0 || build->doubtful)
        return false;
    struct strings command = {0};
    staging_fill(&compilation->staging, LINK_HELPERS, &compilation->language->give_up, &command);
    const struct launch launch = {compilation->mounts, &compilation->staging.package,
                                  .environment = &build->environment};
    struct execution run = {0};
    struct diag ignored;
    const bool agreed =
        tool_run_once(&command, launch, &tool_limits, buf_span(&build->messages), &run, &ignored) &&
        run.outcome.status == 0;
    buf_free(&run.output);
    strings_free(&command);
    return agreed;
}

/* Returns ENDING_REFUSED, and leaves no trace, if the usual ways should be tried. */
static enum ending try_with_pch(struct compilation *compilation, const struct program *program,
                                const struct pch *pch)
{
    const struct language *language = compilation->language;
    struct staging copy = staging_of_program(program);
    const enum ending ending = pch_add_source(pch, &copy.package)
                                   ? try(compilation, &copy.package,
                                         (struct attempt){language->compiles, LINK_HELPERS, pch})
                                   : ENDING_HOPELESS;
    staging_free(&copy);
    if (ending == ENDING_COMPILED)
        return ending;
    if (ending == ENDING_REFUSED &&
        !strstr(buf_string(&compilation->build->messages), language->pch.source) &&
        should_give_up(compilation))
        return ENDING_HOPELESS;
    forget_rejection(compilation->build);
    return ENDING_REFUSED;
}

static enum ending try_each_command(struct compilation *compilation, enum linking linking)
{
    const struct language *language = compilation->language;
    enum ending ending = ENDING_REFUSED;
    for (size_t i = 0; ending == ENDING_REFUSED && i < language->compile_count; i++) {
        /* Only the first messages are kept, and they are about all the helpers. */
        if (i == 1 && linking == LINK_HELPERS && should_give_up(compilation))
            break;
        ending = try(compilation, &compilation->staging.package,
                     (struct attempt){&language->compiles[i], linking, NULL});
    }
    return ending;
}

static enum ending try_usual_ways(struct compilation *compilation)
{
    const struct staging *staging = &compilation->staging;
    enum ending ending = try_each_command(compilation, LINK_HELPERS);
    for (enum linking linking = LINK_NAMED; ending == ENDING_REFUSED && linking < LINKINGS;
         linking++)
        if (staging_count(staging, linking) < staging_count(staging, linking - 1))
            ending = try_each_command(compilation, linking);
    return ending;
}

bool build_compile(const struct program *program, const struct mounts *mounts,
                   const struct pch *pch, struct build *build, struct diag *diag)
{
    const char *foreign = mounts->bwrap ? host_foreign_executable(program->sources->bytes) : NULL;
    if (foreign) {
        buf_printf(&build->reason, "it is %s, which the sandbox cannot run; hand in the source",
                   foreign);
        return true;
    }
    struct compilation compilation = {program->language, mounts, staging_of_program(program), build,
                                      diag};
    enum ending ending = pch ? try_with_pch(&compilation, program, pch) : ENDING_REFUSED;
    if (ending == ENDING_REFUSED)
        ending = try_usual_ways(&compilation);
    if (ending == ENDING_REFUSED && build->doubtful)
        ending = try_usual_ways(&compilation);
    if (build_is_ready(build)) {
        build->package = compilation.staging.package;
        compilation.staging.package = (struct package){0};
    }
    staging_free(&compilation.staging);
    return ending != ENDING_JUDGE_FAILED;
}

void build_free(struct build *build)
{
    buf_free(&build->reason);
    buf_free(&build->messages);
    package_free(&build->package);
    strings_free(&build->command);
    strings_free(&build->environment);
    free(build->entry);
    *build = (struct build){0};
}
