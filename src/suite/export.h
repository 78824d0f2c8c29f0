/* The place that an export writes. */
#pragma once

#include "cases/settings.h"
#include "files/outfolder.h"
#include "grade/batch.h"
#include "report/reports.h"
#include "suite/distinct.h"
#include "suite/rules.h"

struct destination {
    const char *path;
    bool zipped;
    struct outfolder *out;
    struct dir_settings
        *above; /* what applies there; for a zip, which is to go elsewhere, nothing */
};

/* Starts a folder or a zip at PATH, outside the COUNT SOURCES. Close DESTINATION either way. */
bool destination_open(struct destination *destination, const char *path, char *const sources[],
                      size_t count, struct diag *diag);

void destination_close(struct destination *destination);

/* The one of the COUNT SOURCES that is a folder at or above PATH, or NULL. PATH need not exist. */
const char *source_around(const char *path, char *const sources[], size_t count);

/* The cases of one puzzle, on their way out. */

struct export_case {
    char *input;
    char *answer;
    char *source; /* the path that it came from; NULL if it was generated */
    char *fills;  /* for a generated one, what it is there for */
    bool is_sample;
};

/* Starts zeroed, but for SOLVER. */
struct export_set {
    const struct solver *solver;
    struct common_rules common;
    char *first_path; /* of the case that set the rules */
    struct distinct distinct;
    struct export_case *cases;
    size_t count;
    struct rules rules; /* that will apply to the copies; known once the set is settled */
};

/* Notes the rules of the case at PATH. Fails if no program could pass it with the earlier ones. */
bool export_set_admit(struct export_set *set, const char *path, struct dir_settings *settings,
                      struct diag *diag);

/* Adds PUZZLE, unless it is there already, and returns its index. */
size_t export_set_add(struct export_set *set, const struct puzzle *puzzle, const char *source);

/*
 * Works out the rules of a copy in a place where ABOVE applies, and checks that every case reads
 * the same under them. If COMPLETE is set, then fills the gaps.
 */
bool export_set_settle(struct export_set *set, const struct dir_settings *above, bool complete,
                       struct diag *diag);

void export_set_free(struct export_set *set);

/* How judges want their test data laid out. */

struct export_layout {
    const char *name;
    const char *answer_extension;
    bool has_samples;

    /* Adds the path of case INDEX of SET, but for its extension. */
    void (*add_stem)(const struct export_set *set, size_t index, struct buf *out);

    /* Optional: a file that describes the problem, and a function that adds its text. */
    const char *problem_file;
    void (*describe)(const struct solver *solver, struct buf *out);
};

/* The first is the default. Ended by one without a name. */
extern const struct export_layout export_layouts[];

/*
 * Exporting a batch: each distinct case once, in the statement's exact form and with the solver's
 * answer, laid out for a judge. All the cases are gathered first, since their names and the
 * folder's settings depend on the rest.
 */

struct export
{
    struct batch batch;
    const char *destination; /* a folder, unless it ends in .zip */
    const struct export_layout *layout;
    bool complete;
};

/* The rows of the report: one for each case that was found, and then each that was generated. */
extern const struct sheet export_sheet;

struct export_totals {
    size_t exported; /* 0 if there was nothing to write; then nothing was */
    size_t generated;
    size_t duplicates;
    size_t left_out;
    size_t changed; /* exported with another answer than they had */
};

/* Writes the destination, whole or not at all, and then a row to REPORTS for each case. */
bool export_run(const struct export *export, struct reports *reports, struct export_totals *totals,
                struct diag *diag);
