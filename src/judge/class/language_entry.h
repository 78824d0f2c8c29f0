/* One entry of a languages file. */
#pragma once

#include "judge/class/languages.h"

/* Reads the entry that KEY names, into a zeroed LANGUAGE. Free that even after a failure. */
bool language_read(const struct node *key, struct language *language, struct diag *diag);

void language_free(struct language *language);
