/* Naming the slip behind a YAML error, which libyaml often notices only on a later line. */
#pragma once

#include "base/diag.h"

/* Looks in BYTES, down to LAST_LINE, for what an editor or a web page did. True if DIAG has it. */
bool slips_blame_paste(struct span bytes, size_t last_line, struct diag *diag);

/* Looks at LINE and just above it for a mistyped 'key: value'. True if DIAG has it. */
bool slips_blame_typing(struct span bytes, size_t line, struct diag *diag);

/* Whether TEXT starts with a key whose colon has no space after it. */
bool slips_lacks_space(struct span text);
