/* What no report may replace, whether or not the run reads it. */
#pragma once

#include "cases/settings.h"
#include "files/output.h"

/* Fails if one of OUTPUTS would replace test data, a table, settings, a program or an archive. */
bool protected_check(const struct outputs *outputs, const struct dir_settings *book,
                     struct diag *diag);
