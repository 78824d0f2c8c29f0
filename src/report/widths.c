/*
 * Every column starts as wide as it wants. While the table is too wide it gives up what is missed
 * least: the middle of long answers, then the start of long paths, then optional columns, then more
 * of both. Room that is left over goes back to what was cut. A column that wraps stands in the row
 * only if there is still enough room after that.
 */
#include "report/widths.h"

#include <stdlib.h>
#include <sys/param.h>

/* Wrapping sentences in less than this makes them hard to read. */
enum { NARROWEST_PROSE = 40 };

#define KIND(fit) (1U << (fit))

struct sharing {
    const struct sheet *sheet;
    const struct layout_column *columns;
    size_t *widths;
    size_t room;
};

static size_t used(const struct sharing *sharing)
{
    size_t total = 0;
    for (size_t i = 0; i < sharing->sheet->count; i++)
        if (sharing->widths[i] > 0)
            total += sharing->widths[i] + (total > 0 ? COLUMN_GAP : 0);
    return total;
}

/* Narrows the widest columns of these KINDS, but none to less than LEAST. */
static void narrow(const struct sharing *sharing, unsigned kinds, size_t least)
{
    while (used(sharing) > sharing->room) {
        size_t *widest = &least;
        for (size_t i = 0; i < sharing->sheet->count; i++)
            if (KIND(sharing->sheet->columns[i].fit) & kinds && sharing->widths[i] > *widest)
                widest = &sharing->widths[i];
        if (widest == &least)
            return;
        --*widest;
    }
}

static void leave_out_optional(const struct sharing *sharing)
{
    for (size_t i = sharing->sheet->count; i-- > 0 && used(sharing) > sharing->room;)
        if (sharing->sheet->columns[i].fit == FIT_OPTIONAL)
            sharing->widths[i] = 0;
}

static void widen(const struct sharing *sharing, enum fit fit)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = 0; i < sharing->sheet->count && used(sharing) < sharing->room; i++) {
            if (sharing->sheet->columns[i].fit == fit &&
                sharing->widths[i] < sharing->columns[i].wanted) {
                sharing->widths[i]++;
                grew = true;
            }
        }
    }
}

static void place_prose(const struct sharing *sharing)
{
    const size_t last = sharing->sheet->count - 1;
    const size_t wanted = sharing->columns[last].wanted;
    const size_t start = used(sharing) + COLUMN_GAP;
    if (sharing->sheet->columns[last].fit == FIT_WRAP &&
        start + MIN(wanted, NARROWEST_PROSE) <= sharing->room)
        sharing->widths[last] = sharing->room - start;
}

bool widths_share(const struct sheet *sheet, struct layout_column columns[], size_t room)
{
    const struct sharing sharing = {sheet, columns, xcalloc(sheet->count, sizeof(size_t)), room};
    for (size_t i = 0; i < sheet->count; i++)
        if (sheet->columns[i].fit != FIT_WRAP)
            sharing.widths[i] = MIN(columns[i].wanted, room);
    narrow(&sharing, KIND(FIT_CUT), 12);
    narrow(&sharing, KIND(FIT_PATH), 24);
    leave_out_optional(&sharing);
    narrow(&sharing, KIND(FIT_CUT), 8);
    narrow(&sharing, KIND(FIT_CUT) | KIND(FIT_PATH), 4);
    widen(&sharing, FIT_PATH);
    widen(&sharing, FIT_CUT);
    place_prose(&sharing);
    bool changed = false;
    for (size_t i = 0; i < sheet->count; i++) {
        changed |= columns[i].width != sharing.widths[i];
        columns[i].width = sharing.widths[i];
    }
    free(sharing.widths);
    return changed;
}
