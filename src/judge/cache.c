#include "judge/cache.h"

#include "files/output.h"
#include "files/path.h"
#include "judge/build.h"
#include "text/decode.h"

#include <stdlib.h>
#include <sys/param.h>

/*
 * The entry with the key 3fa2... is the file ninegrid-cache/3f/a2... It holds its bytes, and then a
 * digest of the key and the bytes, which shows whether it was cut, garbled or put in another's
 * place. That is also why nothing needs to be synced to the disk.
 */

enum { ENTRY_MAX_MIB = 256 };

/* Backup tools skip a folder with this file, and so does the search for authors. */
static bool make_tagged_folder(const char *folder, struct diag *diag)
{
    static const char tag[] = "Signature: 8a477f597d28d172789f06886806bc55\n"
                              "# This is a cache of ninegrid judge, and can be removed.\n";
    /* A folder that the user made may hold other things, so it is not tagged. */
    if (path_is_folder(folder))
        return true;
    char *path = path_join(folder, "CACHEDIR.TAG");
    const bool ok = file_create_with_folders(path, span_of(tag), diag) || path_exists(path);
    free(path);
    return ok || diag_in(diag, folder);
}

bool cache_open(struct cache *cache, const char *folder, struct diag *diag)
{
    cache->folder = path_join(folder, "ninegrid-cache");
    return make_tagged_folder(folder, diag) && make_tagged_folder(cache->folder, diag);
}

static char *path_of(const struct cache *cache, const struct digest *key)
{
    struct buf name = {0};
    digest_print(key, &name);
    char *path = xasprintf("%s/%.2s/%s", cache->folder, name.data, name.data + 2);
    buf_free(&name);
    return path;
}

static struct digest checksum(const struct digest *key, struct span bytes)
{
    struct digester digester = digest_start();
    digest_add(&digester, digest_span(key));
    digest_add(&digester, bytes);
    return digest_finish(&digester);
}

/* Takes the checksum from the end of ENTRY, if it is the right one. */
static bool take_checksum(const struct digest *key, struct buf *entry)
{
    if (entry->len < sizeof *key)
        return false;
    const struct span bytes = {entry->data, entry->len - sizeof *key};
    const struct digest wanted = checksum(key, bytes);
    const bool intact = span_equal(span_skip(buf_span(entry), bytes.len), digest_span(&wanted));
    buf_set_len(entry, bytes.len);
    return intact;
}

bool cache_has(const struct cache *cache, const struct digest *key)
{
    char *path = cache->folder ? path_of(cache, key) : NULL;
    const bool found = path && path_exists(path);
    free(path);
    return found;
}

/* Replaces what BYTES held. False if there is no such entry, or if it is damaged. */
static bool cache_read(const struct cache *cache, const struct digest *key, struct buf *bytes)
{
    if (!cache->folder)
        return false;
    char *path = path_of(cache, key);
    struct diag ignored;
    const bool readable = file_read(disk_file(path), ENTRY_MAX_MIB, bytes, &ignored);
    const bool intact = readable && take_checksum(key, bytes);
    /* Remove a damaged entry, so that it can be written again. */
    if (readable && !intact)
        remove(path);
    free(path);
    return intact;
}

/* A failure only costs time later, so it is only recorded for a warning. */
static void cache_write(struct cache *cache, const struct digest *key, struct span bytes)
{
    if (!cache->folder)
        return;
    const struct digest sum = checksum(key, bytes);
    struct buf entry = {0};
    buf_add(&entry, bytes);
    buf_add(&entry, digest_span(&sum));
    char *path = path_of(cache, key);
    struct diag diag;
    /* Another run may have been first. */
    if (!file_create_with_folders(path, buf_span(&entry), &diag) && !path_exists(path) &&
        !atomic_flag_test_and_set(&cache->has_fault))
        cache->fault = xstrdup(diag.text);
    free(path);
    buf_free(&entry);
}

void cache_close(struct cache *cache, const struct sink *sink)
{
    if (cache->fault)
        sink_warn(sink, cache->folder, "some results were not kept: %s", cache->fault);
    free(cache->fault);
    free(cache->folder);
}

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
    digest_add(&digester, span_of(decode_stated_encoding() ? decode_stated_encoding() : ""));
    for (size_t i = 0; i < mounts->shown.count; i++)
        digest_add(&digester, span_of(mounts->shown.items[i]));
    const bool ok = tool_digest(&digester, "/proc/self/exe", diag) &&
                    tool_digest(&digester, mounts->runner, diag);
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

bool key_of_build(const struct digest *language, const struct program *program,
                  const struct mounts *mounts, struct digest *key, struct diag *diag)
{
    struct digester digester = digest_after(language);
    for (size_t i = 0; i < program->count; i++) {
        /* A lone file is renamed, so a new download that only renames it changes nothing. */
        digest_add(&digester, span_of(program->count > 1 ? program->sources[i].name : ""));
        digest_add(&digester, program->sources[i].bytes);
        digest_add_number(&digester, program->sources[i].linked);
    }
    char *interpreter = build_interpreter(program, mounts);
    const bool ok = !interpreter || tool_digest(&digester, interpreter, diag);
    free(interpreter);
    *key = digest_finish(&digester);
    return ok;
}

struct digest key_of_run(const struct digest *build, const struct limits *limits, struct span input)
{
    struct digester digester = digest_after(build);
    digest_add(&digester, (struct span){(const char *)limits, sizeof *limits});
    digest_add(&digester, input);
    return digest_finish(&digester);
}

/*
 * An entry is a sequence of parts, each preceded by its length. Numbers are as this machine has
 * them in memory, since the key covers the executable that wrote them.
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

void cache_put_build(struct cache *cache, const struct digest *key, const struct build *build)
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

bool cache_get_build(const struct cache *cache, const struct digest *key, struct build *build)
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

void cache_put_run(struct cache *cache, const struct digest *key, const struct execution *run)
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

bool cache_get_run(const struct cache *cache, const struct digest *key, struct execution *run)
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
