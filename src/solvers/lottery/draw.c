#include "solvers/lottery/draw.h"

enum { BOX_WIDTH = 13 };

static void draw_rule(unsigned row, struct style style, struct buf *out)
{
    static const char *const joints[][SIDE + 1] = {
        {"┌", "┬", "┬", "┐"}, {"├", "┼", "┼", "┤"}, {"├", "┼", "┼", "┤"}, {"└", "┴", "┴", "┘"}};
    buf_add_string(out, "    ");
    for (unsigned column = 0; column <= SIDE; column++) {
        buf_add_string(out, style.unicode ? joints[row][column] : "+");
        buf_repeat(out, style.unicode ? "─" : "-", column < SIDE ? BOX_WIDTH : 0);
    }
    buf_add_char(out, '\n');
}

static void draw_texts(const struct box row[SIDE], bool notes, struct style style, struct buf *out)
{
    const char *wall = style.unicode ? "│" : "|";
    for (unsigned column = 0; column < SIDE; column++) {
        const char *text = notes ? row[column].note : row[column].face;
        const int left = (BOX_WIDTH - (int)strlen(text)) / 2;
        buf_add_string(out, wall);
        style_printf(style, row[column].tint, out, "%*s%-*s", left, "", BOX_WIDTH - left, text);
    }
    buf_printf(out, "%s\n", wall);
}

void draw_ticket(const struct box boxes[CELLS], struct style style, struct buf *out)
{
    buf_printf(out, "%*d%*d%*d\n", BOX_WIDTH - 1, 1, BOX_WIDTH + 1, 2, BOX_WIDTH + 1, 3);
    for (unsigned row = 0; row < SIDE; row++, boxes += SIDE) {
        draw_rule(row, style, out);
        buf_printf(out, "  %u ", row + 1);
        draw_texts(boxes, false, style, out);
        buf_add_string(out, "    ");
        draw_texts(boxes, true, style, out);
    }
    draw_rule(SIDE, style, out);
}
