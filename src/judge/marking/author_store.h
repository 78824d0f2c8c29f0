/* A standing as the record that pages and JUnit are made from. */
#pragma once

#include "judge/marking/gradebook.h"
#include "solvers/registry.h"

/* RECORD points into the rest, and into the standing. It must not move. */
struct author_store {
    struct author_record record;
    struct best_score best[MAX_SOLVERS];
    struct program_record *programs;
    struct run_record *runs;
};

void author_store_fill(struct author_store *author_store, const struct standing *standing,
                       const struct gradebook *book);

void author_store_free(struct author_store *author_store);
