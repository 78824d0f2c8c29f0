/*
 * The entry with the key 3fa2... is the file ninegrid-cache/3f/a2... It holds its bytes, and then a
 * digest of the key and the bytes, which shows whether it was cut, garbled or put in another's
 * place. That is also why nothing needs to be synced to the disk.
 */
#include "judge/cache.h"

#include "files/outfile.h"
#include "files/path.h"

#include <stdlib.h>

enum { ENTRY_MAX_MIB = 256, DIGESTED_MAX_MIB = 1024 };

/* Backup tools pass over a folder with this file, and so does the search for authors. */
static bool make_tagged_folder(const char *folder, struct diag *diag)
{
    static const char tag[] = "Signature: 8a477f597d28d172789f06886806bc55\n"
                              "# This is a cache of ninegrid judge, and can be removed.\n";
    /* One that the user made may hold other things. */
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
    const bool sound = span_equal(span_skip(buf_span(entry), bytes.len), digest_span(&wanted));
    buf_set_len(entry, bytes.len);
    return sound;
}

bool cache_has(const struct cache *cache, const struct digest *key)
{
    char *path = cache->folder ? path_of(cache, key) : NULL;
    const bool found = path && path_exists(path);
    free(path);
    return found;
}

bool cache_read(const struct cache *cache, const struct digest *key, struct buf *bytes)
{
    if (!cache->folder)
        return false;
    char *path = path_of(cache, key);
    struct diag ignored;
    const bool readable = file_read(path, ENTRY_MAX_MIB, bytes, &ignored);
    const bool sound = readable && take_checksum(key, bytes);
    /* This makes way for a sound one. */
    if (readable && !sound)
        remove(path);
    free(path);
    return sound;
}

void cache_write(struct cache *cache, const struct digest *key, struct span bytes)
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

bool cache_digest_file(struct digester *digester, const char *path, struct diag *diag)
{
    struct buf bytes = {0};
    const bool ok = file_read(path, DIGESTED_MAX_MIB, &bytes, diag) || diag_in(diag, path);
    digest_add(digester, buf_span(&bytes));
    buf_free(&bytes);
    return ok;
}
