/* Telling data from what people write around it: titles, comments and Markdown fences. */
#pragma once

#include "base/span.h"

/* Takes the next line from REST, passing over comments and fences. The line may be empty. */
bool lines_next(struct span *rest, struct span *line);

/* Whether LINE is nothing but `#`: a bare comment, unless the file draws with that mark. */
bool line_is_hashes(struct span line);

/* TEXT from the line after its last title. KEYWORD, unless NULL, is a word that is data. */
struct span lines_skip_titles(struct span text, const char *keyword);
