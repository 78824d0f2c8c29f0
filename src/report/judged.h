/* The records of `judge`: one for each author, with the results of all their programs. */
#pragma once

#include "solvers/solver.h"

/* In order of precedence. */
enum verdict {
    VERDICT_CE,
    VERDICT_TLE,
    VERDICT_MLE,
    VERDICT_OLE,
    VERDICT_RE,
    VERDICT_WA,
    VERDICT_PE,
    VERDICT_AC,
    VERDICTS,
};

/* These return, for example, "WA" and "wrong answer". */
const char *verdict_name(enum verdict verdict);
const char *verdict_meaning(enum verdict verdict);

/* One program on one case. */
struct run_record {
    const char *path; /* of the case; "" for CE */
    bool secret;
    unsigned weight;
    enum verdict verdict;
    bool accepted;
    uint64_t cpu_ms;
    struct span detail; /* without the hint */
    struct span hint;
};

/* A run that failed, with everything that a page can show of it. */
struct failure_record {
    const struct run_record *run; /* NULL if there is none */
    const struct puzzle *puzzle;  /* NULL for CE, and where no solver knows the problem */
    struct span input;
    struct span answer;
    struct span output;
    bool output_cut;
    struct span errors; /* of the program, or its compiler */
};

struct program_record {
    const char *path;
    bool missing;       /* it is a placeholder for a program that was not handed in */
    const char *solver; /* "" if the puzzle is not known */
    size_t passed;
    size_t cases;
    uint64_t score; /* like all scores, in hundredths */
    const struct run_record *runs;
    size_t run_count; /* one for each case, or a single CE */
    struct failure_record first;
    struct failure_record smallest;
};

struct author_record {
    const char *name;
    const char *id; /* "" if there is none */
    bool late;
    uint64_t score;
    uint64_t points; /* the maximum score */
    struct span note;
    const struct program_record *programs;
    size_t program_count;

    /* The best score for each puzzle of the run; SCORE is their mean. */
    const struct best_score {
        const char *solver;
        uint64_t score;
    } * best;
    size_t puzzle_count;
};

/* Returns the verdict of the program's first failure, or AC. */
static inline enum verdict program_verdict(const struct program_record *program)
{
    return program->first.run ? program->first.run->verdict : VERDICT_AC;
}

static inline bool program_ran(const struct program_record *program)
{
    return program->runs[0].verdict != VERDICT_CE;
}
