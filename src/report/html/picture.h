/* Rendering a solver's drawing as HTML. */
#pragma once

#include "base/drawing.h"

void picture_add(struct buf *out, const struct drawing *drawing);
