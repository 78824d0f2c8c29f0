/*
 * The solver interface, which is all that the rest of the program knows about a puzzle, and the
 * list of solvers.
 *
 * Solvers use no files and no global state, so any number of threads can call them at once.
 */
#pragma once

#include "base/drawing.h"
#include "tables/table.h"
#include "text/decode.h"
#include "text/template.h"

/* What applies to a case of one puzzle, from the options, the folder settings and the defaults. */
struct rules {
    const struct table *table;
    bool table_named; /* the user chose the table; it is not just the default */
    unsigned option;  /* the value of the solver's option */
    bool option_chosen;
    bool strict;
    bool any_size; /* also accept a case whose own table has another size than a named TABLE */

    /* Loads a table that a case's appearance calls for. It is never freed. NULL on failure. */
    const struct table *(*find_table)(const char *name, const struct table_type *type,
                                      struct listed_file place, struct diag *diag);
    struct listed_file place; /* for FIND_TABLE */
};

/* A whole number that changes a puzzle's rules. Like a table, it is an option and a setting. */
struct solver_option {
    const char *key;
    const char *help;
    unsigned default_value;
    unsigned most;
};

/*
 * A parsed or generated case. It is the first member of the solver's struct; free() releases both.
 */
struct puzzle {
    const struct solver *solver;
    const char *table;   /* the name of the table that applies; valid while the rules are */
    bool contains_table; /* the case has a table of its own */
    const struct table *statement_table; /* that of the statement which it is in, or NULL */
    bool warned;
    struct {
        struct position at;
        char text[256];
    } warning; /* the first rule of the statement that the case breaks */
};

enum match_strength {
    MATCH_NONE,
    MATCH_WEAK,   /* enough to choose a solver for a file that must be a case */
    MATCH_STRONG, /* enough to make any file a case, though it may be malformed */
};

enum form {
    FORM_AS_WRITTEN, /* the file's own contents, in the statement's exact form */
    FORM_AS_SOLVED,  /* the same, with a table that the user named in place of the file's own */
};

/* A common mistake in solutions. It stands for VARIANTS slightly different wrong programs. */
struct mistake {
    const char *name;    /* of its check in an audit; NULL if it is only for hints */
    const char *program; /* the words that go in "a program that ... would pass" */
    const char *hint;    /* for a student */
    unsigned variants;
    const struct feature *affects; /* optional: variant V goes wrong only on item V % ITEMS */
    size_t longest; /* optional: the most bytes that variant 0 prints within the statement */
    /* Adds what that program prints. It may return false instead if that is the right answer. */
    bool (*output)(const struct puzzle *puzzle, unsigned variant, struct buf *out);
};

/* Something that a suite needs a case of for each of several ITEMS, such as each direction. */
struct feature {
    const char *name;   /* an audit has a check for each item, called "direction-8" */
    const char *phrase; /* what follows "no case", with a * for the items: "has direction *" */
    unsigned items;
    unsigned first;            /* the number of the first item... */
    const char *const *labels; /* ...unless they have names */
    bool narrows;              /* it is a stricter form of the last feature that does not narrow */
    /* Whether PUZZLE, which is within the statement, has ITEM. */
    bool (*shows)(const struct puzzle *puzzle, unsigned item);
    /* Optional: how many of the items apply to PUZZLE. If this is set, they all share one check. */
    unsigned (*items_for)(const struct puzzle *puzzle);
};

/* The legal moves in a position, each with its exact value in lowest terms. */
struct advice {
    struct move {
        const char *kind;
        char choice[8];
        uint64_t numerator;
        uint64_t denominator;
        bool best;
    } moves[8];
    size_t count;
    struct buf picture; /* the same, drawn for a person */
};

#define NO_LINE SIZE_MAX

struct solver {
    const char *name;
    const struct table_type *table_type;
    bool table_in_case; /* a case contains its table, so a program need not have it built in */
    const struct solver_option *option; /* NULL if it has none */
    const char *const *answer_words; /* optional: the values that are not numbers, ended by NULL */
    const char *const *answer_lines; /* what each line of an answer is called */
    size_t answer_line_count;
    size_t first_table_line; /* the lines of an answer before this do not depend on the rules */
    unsigned time_limit_ms;  /* the statement's limits; 0 where it has none */
    unsigned memory_limit_mib;

    /* Optional: whether LINE of a case is data, even if it looks like a title or a comment. */
    bool (*is_data)(struct span line);

    enum match_strength (*recognise)(const struct text *text);

    /* On failure returns NULL, and DIAG says where and why. */
    struct puzzle *(*parse)(const struct text *text, const struct rules *rules, struct diag *diag);

    /* Adds the case in the statement's exact form. */
    void (*print)(const struct puzzle *puzzle, enum form form, struct buf *out);

    /* Adds the answer, exactly as the contest expects it. */
    void (*solve)(const struct puzzle *puzzle, struct buf *out);

    /*
     * For cases that contain a table: returns its values. For a case that leaves the table out,
     * returns those that it was read with.
     */
    const void *(*table_as_written)(const struct puzzle *puzzle);

    /*
     * Optional, for cases that contain a table. If the user has replaced that table with a
     * different one, adds the answer that the case's own table gives. Otherwise returns false.
     */
    bool (*solve_as_written)(const struct puzzle *puzzle, struct buf *out);

    /*
     * Optional, for cases that contain a table. Returns the case that means under RULES what PUZZLE
     * means by its own table. On failure returns NULL, and DIAG says why there is no such case.
     */
    struct puzzle *(*redraw)(const struct puzzle *puzzle, const struct rules *rules,
                             struct diag *diag);

    /* Optional: returns a case without faults that shows NUMBER, or NULL if that is not digits. */
    struct puzzle *(*from_number)(struct span number, const struct table *table, struct diag *diag);

    /* Adds why LINE of the answer is VALUE, in a few words: "sum 15 pays 180". */
    void (*justify)(const struct puzzle *puzzle, size_t line, struct span value, struct buf *out);

    /*
     * Draws the case, and marks what determines line FAULTY of the answer, unless that is NO_LINE.
     */
    void (*draw)(const struct puzzle *puzzle, size_t faulty, struct drawing *drawing);

    /* Adds an explanation for a student. It goes below the drawing, and leaves out the answer. */
    void (*explain)(const struct puzzle *puzzle, struct style style, struct buf *out);

    /* Makes case INDEX for SEED. The first SUITE_SIZE are built to catch the mistakes. */
    struct puzzle *(*generate)(const struct rules *rules, uint64_t seed, uint64_t index);
    size_t suite_size;

    /*
     * These two are for a puzzle that has templates for a problem package. Each adds facts about
     * the rules that SAMPLE has, for the templates in C and for the statement.
     */
    void (*code_facts)(const struct puzzle *sample, struct facts *facts);
    void (*statement_facts)(const struct puzzle *sample, struct facts *facts);
    uint64_t sample_index; /* GENERATE makes a good sample for a statement at this index */

    /* The likeliest comes first. The last element has a NULL hint. */
    const struct mistake *mistakes;

    /* Optional: what else a suite should cover. The last element has a NULL name. */
    const struct feature *features;

    /* Optional: returns how a case breaks the statement in a way that gets no warning, or NULL. */
    const char *(*unwarned_fault)(const struct puzzle *puzzle);

    /* Optional: adds why a program may be slow on this case. False if the case is an easy one. */
    bool (*slow_hint)(const struct puzzle *puzzle, struct buf *out);

    /* Optional: rates the moves from POSITION. The caller frees the picture. */
    bool (*advise)(const char *position, const struct table *table, struct style style,
                   struct advice *advice, struct diag *diag);
};

/* Returns TEXT without the lines that SOLVER takes for titles. */
struct text solver_view(const struct solver *solver, const struct text *text);

/* Starts PUZZLE, with no warning. */
void puzzle_init(struct puzzle *puzzle, const struct solver *solver, const char *table);

/* Gives PUZZLE a warning, unless it has one. */
void puzzle_warn(struct puzzle *puzzle, struct position at, const char *format, ...) PRINTF_LIKE(3);

/* Copies the warning of PUZZLE, which must have one, to DIAG. */
void puzzle_warning(const struct puzzle *puzzle, struct diag *diag);

/* What the solver's unwarned_fault says of PUZZLE, or NULL. */
const char *puzzle_unwarned_fault(const struct puzzle *puzzle);

/* Whether PUZZLE has neither a warning nor a fault that gets none. */
bool puzzle_is_within_statement(const struct puzzle *puzzle);

/* Returns RULES as they apply to an example below STATEMENT_TABLE, which may be NULL. */
struct rules rules_in_statement(const struct rules *rules, const struct table *statement_table);

/* Returns the rules that PUZZLE was read with, in a folder that has RULES. PUZZLE may be NULL. */
struct rules puzzle_rules(const struct puzzle *puzzle, const struct rules *rules);

/* Returns the table that PUZZLE was read with under RULES, or NULL if that is its own. */
const struct table *puzzle_table(const struct puzzle *puzzle, const struct rules *rules);

/* Whether RULES are those of the statement: the shipped default table, and the default option. */
bool rules_are_default(const struct solver *solver, const struct rules *rules);

/* Whether every case has the same answer under A and B. */
bool rules_equal(const struct solver *solver, const struct rules *a, const struct rules *b);

/* Whether one program can pass cases under both A and B. */
bool rules_agree(const struct solver *solver, const struct rules *a, const struct rules *b);

enum { MAX_SOLVERS = MAX_TABLE_TYPES };

/* Ended by NULL. Every array that has an element for each solver uses this order. */
extern const struct solver *const solvers[MAX_SOLVERS + 1];

size_t solver_count(void);
size_t solver_index(const struct solver *solver);

/* Returns all the table types. The one of SOLVER is wanted, or any if SOLVER is NULL. */
struct table_types solver_table_types(const struct solver *solver);

/* The solver called NAME, in any letter case, or NULL. */
const struct solver *solver_named(struct span name);

/* Returns the syntax in which a line is data if any solver says so. */
struct data_syntax solver_common_syntax(void);

/*
 * Returns the solver that best matches TEXT, or NULL; and the STRENGTH of the match.
 */
const struct solver *solver_recognise(const struct text *text, enum match_strength *strength);

/* Every name, for a message: "lottery or toggle". Use within one expression. */
struct solver_names {
    char text[128];
};

struct solver_names solver_names(void);
