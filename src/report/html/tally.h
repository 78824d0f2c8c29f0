/* What a graded batch adds up to, by folder and by table, in memory that does not grow with it. */
#pragma once

#include "report/graded.h"

enum { MOST_FOLDERS = 200, MOST_TABLES = 20 };

struct folder_count {
    char *name;
    size_t order; /* of its first case */
    size_t counts[STATUSES];
};

struct table_count {
    char *key;
    struct buf html; /* what it is */
    size_t cases;
};

/* Starts zeroed. */
struct page_tally {
    struct folder_count *open; /* the folders that the last case is in, outermost first */
    size_t entered;
    size_t depth;
    size_t most_depth;
    struct folder_count folders[MOST_FOLDERS];
    size_t folder_count;
    struct folder_count other_folders;
    size_t other_folder_count;

    struct table_count tables[MOST_TABLES];
    size_t table_count;
    size_t cases_under_other_tables;
};

void tally_count(struct page_tally *tally, const struct case_record *graded);

/* Adds the sections for the tables and the folders, after the last case. */
void tally_add_sections(struct buf *out, struct page_tally *tally);

void tally_free(struct page_tally *tally);
