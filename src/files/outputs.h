/*
 * The list of all the files that a run will write. They are opened before any work, checked
 * against each other and against what they must not replace, and put in place together at the end.
 * Every diag from here names its file.
 */
#pragma once

#include "files/outfile.h"

struct output {
    struct outfile file;
    char *name;      /* for messages */
    char *signature; /* NULL if it has none */
    struct output *next;
};

/* Starts zeroed. */
struct outputs {
    struct output *first;
};

/*
 * Adds PATH, or standard output if that is NULL. SIGNATURE, unless NULL, is text near the start of
 * every file of this kind, such as a header: an earlier one may always be replaced.
 */
struct output *outputs_open(struct outputs *outputs, const char *path, const char *signature,
                            struct diag *diag);

/* Makes DIAG, the cause of a failure to write OUTPUT, into a whole message. Returns false. */
bool output_failed(const struct output *output, struct diag *diag);

/* What the file at PATH, which starts with HEAD, is if it must be kept: "a case", say; or NULL. */
typedef const char *protected_test(const char *path, struct span head, const void *context);

/* Fails if an output would replace a file that TEST finds protected, or that cannot be read. */
bool outputs_check(const struct outputs *outputs, protected_test *test, const void *context,
                   struct diag *diag);

/* Fails if an output would replace INPUT, a file that the run reads, which is WHAT. */
bool outputs_refuse_overwrite(const struct outputs *outputs, struct listed_file input,
                              const char *what, struct diag *diag);

/* Flushes them all, and only then puts them all in place. */
bool outputs_commit(struct outputs *outputs, struct diag *diag);

/* Frees OUTPUTS. Unless they were committed, the older files stay. */
void outputs_close(struct outputs *outputs);
