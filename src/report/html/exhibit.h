/* One case that went wrong, shown so that its reader can see why. */
#pragma once

#include "report/html/comparison.h"
#include "report/judged.h"

/* Whatever is empty is left out. */
struct exhibit {
    const struct puzzle *puzzle; /* is drawn, with its working */
    struct comparison answers;
    struct span input;
    struct position fault; /* in INPUT */
    struct span errors;
    const char *errors_title;
};

void exhibit_add(struct buf *out, const struct exhibit *exhibit);

/* The exhibit of FAILURE, in which the program's output is called OUTPUT_TITLE. */
struct exhibit exhibit_of_failure(const struct failure_record *failure, const char *output_title);
