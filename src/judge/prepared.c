#include "judge/prepared.h"

#include "judge/staging.h"
#include "judge/tools.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PREPARED_MAX_MIB = 1024 };

/* The compiler writes through a link into FILE, which may be larger than its scratch folder. */
static bool compile(const struct prepared *prepared, const struct mounts *mounts,
                    struct shared_file file, struct diag *diag)
{
    const struct language *language = prepared->language;
    struct staging staging =
        staging_of_file(language->preparation.source, span_of(prepared->opening->line));
    struct strings command = {0};
    struct strings environment = {0};
    staging_fill(&staging, LINK_HELPERS, &language->compiles[0], &command);
    staging_fill(&staging, LINK_HELPERS, &language->preparation.make, &command);
    staging_fill(&staging, LINK_HELPERS, &language->environment, &environment);
    tool_locate(&command, mounts);
    const struct launch launch = {mounts, &staging.package, &command, &environment, file};
    struct limits limits = tool_limits;
    limits.file_mib = PREPARED_MAX_MIB;
    struct sandbox sandbox = {0};
    struct run run = {0};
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

void prepared_make(struct prepared *prepared, const struct mounts *mounts)
{
    const struct shared_file file = {prepared->language->preparation.output,
                                     memory_file(span_of(""))};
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

bool prepared_add_source(const struct prepared *prepared, struct package *package)
{
    const struct preparation *preparation = &prepared->language->preparation;
    for (size_t i = 0; i < package->count; i++)
        if (package_names_clash(package->files[i].name, preparation->source) ||
            package_names_clash(package->files[i].name, preparation->output))
            return false;
    package_add(package, preparation->source, span_of(prepared->opening->line));
    return true;
}

void prepared_close(struct prepared *prepared, const struct sink *sink)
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
