/* A standing as the record that pages and JUnit are made from. */
#pragma once

#include "judge/marking/gradebook.h"
#include "solvers/registry.h"

/* RECORD points into the rest, and into the standing. It must not move. */
struct dossier {
    struct author_record record;
    struct best_score best[MAX_SOLVERS];
    struct program_record *programs;
    struct run_record *runs;
};

void dossier_fill(struct dossier *dossier, const struct standing *standing,
                  const struct gradebook *book);

void dossier_free(struct dossier *dossier);
