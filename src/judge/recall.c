#include "judge/recall.h"

#include "judge/tools.h"

#include <stdlib.h>
#include <sys/param.h>

static struct digester digest_after(const struct digest *earlier)
{
    struct digester digester = digest_start();
    digest_add(&digester, digest_span(earlier));
    return digester;
}

bool key_of_judge(const struct mounts *mounts, struct span shell_limits, struct digest *key,
                  struct diag *diag)
{
    struct digester digester = digest_start();
    digest_add_number(&digester, mounts->bwrap != NULL);
    digest_add(&digester, shell_limits);
    const bool ok = cache_digest_file(&digester, "/proc/self/exe", diag) &&
                    cache_digest_file(&digester, mounts->runner, diag);
    *key = digest_finish(&digester);
    return ok;
}

bool key_of_language(const struct digest *judge, const struct language *language,
                     const struct mounts *mounts, struct digest *key, struct diag *diag)
{
    struct digester digester = digest_after(judge);
    digest_add(&digester, digest_span(&language->digest));
    const bool ok = tools_identify(language, mounts, &digester, diag);
    *key = digest_finish(&digester);
    return ok;
}

struct digest key_of_build(const struct digest *language, const struct program *program)
{
    struct digester digester = digest_after(language);
    for (size_t i = 0; i < program->count; i++) {
        /* A lone file is renamed, so a new download that only renames it changes nothing. */
        digest_add(&digester, span_of(program->count > 1 ? program->sources[i].name : ""));
        digest_add(&digester, program->sources[i].bytes);
        digest_add_number(&digester, program->sources[i].linked);
    }
    return digest_finish(&digester);
}

struct digest key_of_run(const struct digest *build, const struct limits *limits, struct span input)
{
    struct digester digester = digest_after(build);
    digest_add(&digester, (struct span){(const char *)limits, sizeof *limits});
    digest_add(&digester, input);
    return digest_finish(&digester);
}

/*
 * An entry is a row of parts, each after its length. Numbers are as this machine has them in
 * memory, since the key covers the executable that wrote them.
 */
static void add_part(struct buf *entry, struct span part)
{
    buf_add(entry, (struct span){(const char *)&part.len, sizeof part.len});
    buf_add(entry, part);
}

/* Never reads past the end of REST, whatever that holds. */
static struct span take_part(struct span *rest)
{
    size_t length = 0;
    const size_t prefix = MIN(rest->len, sizeof length);
    memcpy(&length, rest->data, prefix);
    const struct span part = {rest->data + prefix, MIN(length, rest->len - prefix)};
    *rest = span_skip(*rest, prefix + part.len);
    return part;
}

void remember_build(struct cache *cache, const struct digest *key, const struct build *build)
{
    if (!cache->folder || (build->doubtful && !build_is_ready(build)))
        return;
    struct buf entry = {0};
    add_part(&entry, buf_span(&build->reason));
    add_part(&entry, buf_span(&build->messages));
    for (size_t i = 0; i < build->package.count; i++) {
        add_part(&entry, span_of(build->package.files[i].name));
        add_part(&entry, buf_span(&build->package.files[i].bytes));
    }
    cache_write(cache, key, buf_span(&entry));
    buf_free(&entry);
}

static void take_file(struct span *rest, struct package *package)
{
    const struct span part = take_part(rest);
    char *name = xstrndup(part.data, part.len);
    const struct span bytes = take_part(rest);
    if (package_can_hold(name))
        package_add(package, name, bytes);
    free(name);
}

bool recall_build(const struct cache *cache, const struct digest *key, struct build *build)
{
    struct buf entry = {0};
    const bool found = cache_read(cache, key, &entry);
    if (found) {
        struct span rest = buf_span(&entry);
        buf_add(&build->reason, take_part(&rest));
        buf_add(&build->messages, take_part(&rest));
        while (rest.len > 0)
            take_file(&rest, &build->package);
    }
    buf_free(&entry);
    return found;
}

void remember_run(struct cache *cache, const struct digest *key, const struct run *run)
{
    if (!cache->folder || run->outcome.doubtful || run->outcome.exec_error)
        return;
    /* The outcome ends with its errors, which are mostly room that was not used. */
    const size_t used = offsetof(struct outcome, errors) + strlen(run->outcome.errors);
    struct buf entry = {0};
    add_part(&entry, (struct span){(const char *)&run->outcome, used});
    add_part(&entry, buf_span(&run->output));
    cache_write(cache, key, buf_span(&entry));
    buf_free(&entry);
}

bool recall_run(const struct cache *cache, const struct digest *key, struct run *run)
{
    struct buf entry = {0};
    const bool found = cache_read(cache, key, &entry);
    if (found) {
        struct span rest = buf_span(&entry);
        const struct span outcome = take_part(&rest);
        run->outcome = (struct outcome){0};
        memcpy(&run->outcome, outcome.data,
               MIN(outcome.len, offsetof(struct outcome, errors) + ERRORS_KEPT));
        buf_clear(&run->output);
        buf_add(&run->output, take_part(&rest));
    }
    buf_free(&entry);
    return found;
}
