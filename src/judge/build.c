#include "judge/build.h"

#include "judge/cache.h"
#include "judge/marks/verdict.h"
#include "judge/stage.h"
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
    const struct strings *const others[] = {&language->run, &language->version, NULL};
    return number < language->compile_count ? &language->compiles[number]
                                            : others[number - language->compile_count];
}

const char *tools_missing(const struct language *language, const struct mounts *mounts)
{
    const struct strings *command;
    for (size_t i = 0; (command = command_at(language, i)); i++) {
        const char *tool = tool_of(command);
        char *path = tool ? mounts_find_command(mounts, tool) : NULL;
        if (tool && !path)
            return tool;
        free(path);
    }
    return NULL;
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
    if ((!sandbox->running && !sandbox_start(sandbox, launch, diag)) ||
        !sandbox_run(sandbox, limits, input, run, diag))
        return false;
    const char *tool = tool_of(launch->command);
    const int error = run->outcome.exec_error;
    return !tool || !error || diag_fail(diag, NOWHERE, "cannot run %s: %s", tool, strerror(error));
}

/* The file that is run is often only a front for the real compiler, so that is asked too. */
static bool add_version(const struct language *language, const struct mounts *mounts,
                        struct digester *digester, struct diag *diag)
{
    struct strings command = {0};
    for (size_t i = 0; i < language->version.count; i++)
        strings_add(&command, language->version.items[i]);
    tool_locate(&command, mounts);
    const struct launch launch = {
        .mounts = mounts, .package = &(struct package){0}, .command = &command};
    struct sandbox sandbox = {0};
    struct execution run = {0};
    const bool ok = tool_run(&sandbox, &launch, &tool_limits, span_of(""), &run, diag);
    digest_add(digester, buf_span(&run.output));
    digest_add(digester, span_of(run.outcome.errors));
    sandbox_stop(&sandbox);
    buf_free(&run.output);
    strings_free(&command);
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
        ok = cache_digest_file(digester, path ? path : tool, diag);
        free(path);
        last = tool;
    }
    return ok && (language->version.count == 0 || add_version(language, mounts, digester, diag));
}

enum { PREPARED_MAX_MIB = 1024 };

/* The compiler writes through a link into FILE, which may be larger than its scratch folder. */
static bool compile(const struct pch *prepared, const struct mounts *mounts,
                    struct shared_file file, struct diag *diag)
{
    const struct language *language = prepared->language;
    struct staging staging =
        staging_of_file(language->pch.source, span_of(prepared->opening->line));
    struct strings command = {0};
    struct strings environment = {0};
    staging_fill(&staging, LINK_HELPERS, &language->compiles[0], &command);
    staging_fill(&staging, LINK_HELPERS, &language->pch.make, &command);
    staging_fill(&staging, LINK_HELPERS, &language->environment, &environment);
    tool_locate(&command, mounts);
    const struct launch launch = {mounts, &staging.package, &command, &environment, file};
    struct limits limits = tool_limits;
    limits.file_mib = PREPARED_MAX_MIB;
    struct sandbox sandbox = {0};
    struct execution run = {0};
    const bool ok = tool_run(&sandbox, &launch, &limits, span_of(""), &run, diag) &&
                    (run.outcome.status == 0 ||
                     diag_fail(diag, NOWHERE, "the compiler failed: %.*s",
                               (int)strcspn(run.outcome.errors, "\n"), run.outcome.errors));
    sandbox_stop(&sandbox);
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

void pch_make(struct pch *prepared, const struct mounts *mounts)
{
    const struct shared_file file = {prepared->language->pch.output, memory_file(span_of(""))};
    struct diag diag;
    if ((file.fd >= 0 || diag_fail_errno(&diag)) && compile(prepared, mounts, file, &diag) &&
        seal(file, &diag)) {
        prepared->file = file;
        return;
    }
    prepared->failure = xstrdup(diag.text);
    if (file.fd >= 0)
        close(file.fd);
}

/* Adds the file that holds the line to PACKAGE. False if a program's own files are in the way. */
static bool pch_add_source(const struct pch *prepared, struct package *package)
{
    const struct pch_recipe *recipe = &prepared->language->pch;
    for (size_t i = 0; i < package->count; i++)
        if (package_names_clash(package->files[i].name, recipe->source) ||
            package_names_clash(package->files[i].name, recipe->output))
            return false;
    package_add(package, recipe->source, span_of(prepared->opening->line));
    return true;
}

void pch_close(struct pch *prepared, const struct sink *sink)
{
    if (prepared->file.name) {
        sink_detail(sink, NULL, "prepared %s", prepared->opening->line);
        close(prepared->file.fd);
    } else if (prepared->failure) {
        sink_detail(sink, NULL, "could not prepare %s: %s", prepared->opening->line,
                    prepared->failure);
    }
    free(prepared->failure);
}

/*
 * A program is right if any usual way to compile it works, so these are tried in turn:
 *
 *   - the language's first command, with the prepared opening if there is one;
 *   - each of its commands, on the entry and its helpers;
 *   - each again on just the helpers that it names, and then on the entry alone, since a draft or
 *     a copy beside it is no helper at all.
 *
 * If none works, the messages are those of the first command as it is written, so that preparing
 * changes nothing but the time.
 */

/* One way to compile. */
struct attempt {
    const struct strings *command;
    enum linking linking;
    const struct pch *prepared;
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
    struct staging staging = staging_of_program(program);
    staging_fill(&staging, LINK_HELPERS, &program->language->run, &build->command);
    staging_fill(&staging, LINK_HELPERS, &program->language->environment, &build->environment);
    tool_locate(&build->command, mounts);
    staging_free(&staging);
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
    return verdict == VERDICT_AC   ? ENDING_COMPILED
           : verdict == VERDICT_RE ? ENDING_REFUSED
                                   : ENDING_HOPELESS;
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
    if (attempt.prepared) {
        staging_fill(&compilation->staging, attempt.linking, &compilation->language->pch.use,
                     &command);
        launch.shared = attempt.prepared->file;
    }
    struct sandbox sandbox = {0};
    struct execution run = {0};
    enum ending ending =
        tool_run(&sandbox, &launch, &tool_limits, span_of(""), &run, compilation->diag)
            ? read_outcome(&run, compilation->build)
            : ENDING_JUDGE_FAILED;
    if (ending == ENDING_COMPILED)
        ending = keep_products(compilation, sandbox.scratch);
    sandbox_stop(&sandbox);
    buf_free(&run.output);
    strings_free(&command);
    return ending;
}

/* A failure leaves no trace, as the usual way comes next. */
static bool compiles_prepared(struct compilation *compilation, const struct program *program,
                              const struct pch *prepared)
{
    struct staging copy = staging_of_program(program);
    const struct attempt attempt = {compilation->language->compiles, LINK_HELPERS, prepared};
    const bool compiled = pch_add_source(prepared, &copy.package) &&
                          try(compilation, &copy.package, attempt) == ENDING_COMPILED;
    staging_free(&copy);
    forget_rejection(compilation->build);
    return compiled;
}

static enum ending try_each_command(struct compilation *compilation, enum linking linking)
{
    const struct language *language = compilation->language;
    enum ending ending = ENDING_REFUSED;
    for (size_t i = 0; ending == ENDING_REFUSED && i < language->compile_count; i++)
        ending = try(compilation, &compilation->staging.package,
                     (struct attempt){&language->compiles[i], linking, NULL});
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
                   const struct pch *prepared, struct build *build, struct diag *diag)
{
    const char *foreign = mounts->bwrap ? host_foreign_executable(program->sources->bytes) : NULL;
    if (foreign) {
        buf_printf(&build->reason, "it is %s, which the sandbox cannot run; hand in the source",
                   foreign);
        return true;
    }
    struct compilation compilation = {program->language, mounts, staging_of_program(program), build,
                                      diag};
    enum ending ending = prepared && compiles_prepared(&compilation, program, prepared)
                             ? ENDING_COMPILED
                             : try_usual_ways(&compilation);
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
    *build = (struct build){0};
}
