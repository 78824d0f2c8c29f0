/* The words in braces that a language's commands may have, such as {source}, and filling them. */
#pragma once

#include "base/buf.h"

enum blank { BLANK_SOURCE, BLANK_FOLDER, BLANK_CLASS, BLANK_MAIN, BLANK_ENCODING, BLANKS };

/* This one stands alone, and becomes an argument for each file. */
#define BLANK_SOURCES "{sources}"

/* The blank that TEXT starts with, or BLANKS. */
enum blank blank_at(const char *text);

/* Other braces may be code for an interpreter, but one word in them must be a blank. */
bool blanks_are_known(const char *text);

/* PATTERN with its blanks filled from VALUES, as a new string. */
char *blanks_fill(const char *pattern, const char *const values[BLANKS]);
