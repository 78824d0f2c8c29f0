/* File names for authors' pages that are safe on any system, and differ even if case is ignored. */
#pragma once

#include "base/buf.h"

/* A name such as "Ana_Lopez-00417.html" that is not among those TAKEN, which it then joins. */
const char *page_name_take(struct strings *taken, const char *author, const char *id);
