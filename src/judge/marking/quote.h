/* The one line of a compiler's or a program's messages that best says what went wrong. */
#pragma once

#include "base/buf.h"

/* Each adds a colon and that line, if there is one. */
void quote_compiler(struct span messages, struct buf *out);
void quote_program(struct span messages, struct buf *out);
