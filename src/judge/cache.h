/*
 * A folder of entries, each found by the digest of all that it depends on. So nothing is ever out
 * of date, only unused, and any number of threads and machines can share the folder without a lock:
 * an entry appears whole, and two that have one key are as good as each other.
 */
#pragma once

#include "base/digest.h"
#include "base/sink.h"

#include <stdatomic.h>

/* Zeroed, it holds nothing and keeps nothing. */
struct cache {
    char *folder;
    atomic_flag has_fault;
    char *fault; /* why the first entry that could not be kept was not */
};

/* Uses a subfolder of FOLDER, and makes both if it must. Close CACHE even after a failure. */
bool cache_open(struct cache *cache, const char *folder, struct diag *diag);

/* A quick guess at what cache_read would return. */
bool cache_has(const struct cache *cache, const struct digest *key);

/* Replaces what BYTES held. False if there is no such entry, or if it is damaged. */
bool cache_read(const struct cache *cache, const struct digest *key, struct buf *bytes);

/* A failure only costs time later, so it is no more than noted. */
void cache_write(struct cache *cache, const struct digest *key, struct span bytes);

/* Warns if some entry could not be kept. */
void cache_close(struct cache *cache, const struct sink *sink);

/* Adds the content of the file at PATH to a key. */
bool cache_digest_file(struct digester *digester, const char *path, struct diag *diag);
