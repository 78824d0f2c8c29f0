/* The page for one author, to hand to that student. */
#pragma once

#include "report/judged.h"

void author_page_write(struct buf *out, const struct author_record *author);
