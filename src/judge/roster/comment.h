/* Writing the comment beside a mark, without ever replacing what a person wrote. */
#pragma once

#include "judge/roster/spreadsheet.h"

/*
 * Sets COLUMN of ROW to COMMENT, which may be empty. Returns false, and changes nothing, unless the
 * cell is empty or holds exactly what this function once wrote.
 */
bool comment_replace(const struct spreadsheet *sheet, struct spreadsheet_row *row, size_t column,
                     const char *comment);
