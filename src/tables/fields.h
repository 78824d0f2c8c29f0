/* Reading the parts of a YAML tree that all our files have: known keys, numbers and text. */
#pragma once

#include "tables/yaml.h"

/* The newest `format` that this release reads. */
enum { FILE_FORMAT = 1 };

/*
 * Sets each of VALUES to what MAP has for the same item of KEYS, or NULL. A key that is repeated
 * or unknown is refused.
 */
bool fields_read(const struct node *map, const char *const keys[], size_t count,
                 const struct node *values[], struct diag *diag);

/*
 * The same for a map whose keys are every number from FIRST to LAST, each once; VALUES starts at
 * FIRST. NOUN says what the keys are.
 */
bool fields_read_numbered(const struct node *map, const char *noun, unsigned first, unsigned last,
                          const struct node *values[], struct diag *diag);

/* The key of VALUE, which came from a map. */
const struct node *field_key(const struct node *value);

/* Refuses a ROOT whose `format` is too new. Do this first: a later format may have other keys. */
bool fields_check_format(const struct node *root, struct diag *diag);

/* Reads a whole number up to MAX, which may be written 10,000, 10_000 or 10 000. */
bool field_number(const struct node *node, uint64_t max, uint64_t *number, struct diag *diag);

/* Checks that NODE is some text. WANTED says what for. */
bool field_is_text(const struct node *node, const char *wanted, struct diag *diag);
