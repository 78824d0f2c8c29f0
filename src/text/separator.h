/* Finding the character that separates the cells of a CSV file or a pasted table. */
#pragma once

#include "base/span.h"

/*
 * Returns the one of | tab ; and comma that is in TEXT and that RATE rates highest, or 0 if all get
 * a rating of 0. The earlier one wins a tie, because it is less likely to be part of a cell.
 */
char separator_find(struct span text, uint64_t (*rate)(char separator, void *context),
                    void *context);
