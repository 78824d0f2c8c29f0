#include "judge/tools.h"

#include "judge/cache.h"

#include <stdlib.h>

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

void tool_locate(struct strings *command, const struct mounts *mounts)
{
    char *path = tool_of(command) ? mounts_find_command(mounts, command->items[0]) : NULL;
    if (path) {
        free(command->items[0]);
        command->items[0] = path;
    }
}

bool tool_run(struct sandbox *sandbox, const struct launch *launch, const struct limits *limits,
              struct span input, struct run *run, struct diag *diag)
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
    struct run run = {0};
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
