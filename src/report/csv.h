/* Writing one cell of CSV, as csv_format and excel_format do. */
#pragma once

#include "base/buf.h"

enum csv_dialect { CSV_PLAIN, CSV_EXCEL };

/* Adds TEXT as one cell. It is escaped, quoted, and kept from being a formula, as needed. */
void csv_add_cell(struct span text, enum csv_dialect dialect, struct buf *out);
