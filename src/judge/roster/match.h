/* Deciding which rows of a roster belong to which author. */
#pragma once

#include "judge/roster/roster.h"

/* Sets KEYS, AUTHORS and FIRST_LINES. */
bool roster_match(struct roster *roster, struct diag *diag);
