/*
 * Recording rules in a folder, so that it grades the same from any place and after it is copied:
 * their names go in its ninegrid.yaml, and their values in its ninegrid.lock.
 */
#pragma once

#include "cases/settings.h"

struct folder_record {
    const struct dir_settings *settings; /* those that the folder has now */
    char *real_folder;
    struct buf text;        /* of its ninegrid.yaml */
    struct strings changes; /* each setting that is new in TEXT, as "key: value" */
    struct lock_entry entries[MAX_SOLVERS];
    struct strings names; /* owns the new names in ENTRIES */
};

/*
 * Starts from the files in FOLDER, which need not exist yet. SETTINGS are the ones that apply
 * there, and must outlive RECORD. Free RECORD even after a failure.
 */
bool record_open(struct folder_record *record, const char *folder,
                 const struct dir_settings *settings, struct diag *diag);

/* Whether SETTINGS, which may be NULL, are from the files in the record's folder itself. */
bool record_owns(const struct folder_record *record, const struct dir_settings *settings);

/* Sets KEY in the settings. */
bool record_setting(struct folder_record *record, const char *key, const char *value,
                    struct diag *diag);

/* Locks RULES, and names in the settings whichever of them were chosen. RULES must outlive it. */
bool record_rules(struct folder_record *record, const struct solver *solver,
                  const struct rules *rules, struct diag *diag);

/*
 * Like record_rules, for new cases whose answer files end in ANSWER_EXTENSION. This also overrides
 * whatever the folder would inherit, and records nothing if the defaults are all that is needed.
 */
bool record_new_cases(struct folder_record *record, const struct solver *solver, struct rules rules,
                      const char *answer_extension, struct diag *diag);

/* Whether TABLE is in a file that settings can refer to, unlike a pipe or a file in an archive. */
bool record_can_name(const struct table *table);

void record_free(struct folder_record *record);
