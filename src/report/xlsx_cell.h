/* Text as a cell of a workbook must hold it. */
#pragma once

#include "base/buf.h"

enum { XLSX_CELL_MAX = 32767 };

/* Adds TEXT to OUT, which is empty. If it is too long, adds its start and a note that says so, and
 * returns false. */
bool xlsx_cell_add(struct span text, struct buf *out);
