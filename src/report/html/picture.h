/* A solver's drawing as part of a page. */
#pragma once

#include "base/drawing.h"

void picture_add(struct buf *out, const struct drawing *drawing);
