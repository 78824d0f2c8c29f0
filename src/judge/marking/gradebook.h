/* Writing down verdicts and marks: the report, the gradebook, and the closing table. */
#pragma once

#include "judge/class/programs.h"
#include "judge/marking/verdict.h"
#include "report/reports.h"

#define REPORT_HEADER "author,program,case,verdict,cpu_ms,memory_kib,detail"
#define GRADEBOOK_HEADER "author,program,solver,passed,cases,score,verdict,detail"

extern const struct sheet verdicts_sheet, programs_sheet;

struct gradebook {
    struct reports *reports;
    uint64_t points; /* in hundredths */
    bool strict;     /* PE is not accepted */

    /* These start zeroed. */
    struct mark {
        const struct program *program;
        size_t passed;
        enum verdict verdict;
    } * entries;
    size_t count;
    size_t accepted;
};

/* Writes the rows of PROGRAM. RESULTS has one for each case, or is a single CE. */
bool gradebook_add(struct gradebook *book, const struct program *program,
                   const struct result results[]);

/* Prints the totals on standard error; on a terminal, each author's score too. */
void gradebook_print(const struct gradebook *book);

void gradebook_free(struct gradebook *book);
