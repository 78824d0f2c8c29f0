/* Drawing a ticket as a grid of boxes. */
#pragma once

#include "solvers/lottery/ticket.h"

/* Two lines of ASCII, centred in a box. */
struct box {
    char face[16];
    char note[16];
    enum tint tint;
};

void draw_ticket(const struct box boxes[CELLS], struct style style, struct buf *out);
