/*
 * The files that no report may replace, even if the run does not read them. If the report's name is
 * left out of `-o tests/0?`, the shell puts the first case there, and the run never sees that case.
 */
#pragma once

#include "cases/settings.h"
#include "files/output.h"

/*
 * Fails if one of OUTPUTS would replace a case, or a file that is named or
 * paired like a case, an answer, a YAML file, a source file or an archive.
 */
bool protected_check(const struct outputs *outputs, const struct dir_settings *settings,
                     struct diag *diag);

/* Fails if one of OUTPUTS would replace a table that SETTINGS use. */
bool protected_check_tables(const struct outputs *outputs, const struct dir_settings *settings,
                            struct diag *diag);
