/* The failures on the page of `grade`. Those with the same cause share a card. */
#pragma once

#include "base/set.h"
#include "report/graded.h"

/* How much of the page a list of cases has used. The limits keep the page under 8 MB. */
struct room {
    size_t cases;
    size_t bytes;
};

/* Part of each room is RESERVED for the first cases of each folder. */
bool room_has_space(struct room room, bool reserved);

/* The causes of one status. Start with it zeroed. Only its functions may look inside. */
struct causes {
    struct set counts;
    bool overflowed; /* there were too many causes to count them all */
    struct card **cards;
    size_t card_count;
    size_t cards_started;
    struct room room;
    size_t drawing_bytes;
};

/* Counts a failure, and lists it if there is space. RESERVED is as for room_has_space. */
void causes_count(struct causes *causes, const struct case_record *graded, bool reserved);

/* Calls VISIT with the path of each case that is listed. Returns how many there are. */
size_t causes_visit_listed(const struct causes *causes,
                           void (*visit)(const char *path, void *context), void *context);

/* Adds the section of the page, unless there is nothing to put in it. */
void causes_add_section(struct buf *out, struct causes *errors, struct causes *failures);

void causes_free(struct causes *causes);
