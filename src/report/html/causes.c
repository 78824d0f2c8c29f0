/*
 * A puzzle is in memory only while its row is written, so a card is made as a case arrives, before
 * anyone knows how common its cause will be. Every cause is therefore counted, with a card or
 * without. When the page is full, a cause that has become commoner than another takes that one's
 * card, and in the same way its share of the drawings. The commonest causes are then on the page at
 * the end, in whatever order the cases came.
 *
 * Memory must not grow with the run. At MAX_CAUSES, the causes without a card are forgotten, and
 * counting goes on. The page then gives lower bounds, and says so.
 */
#include "report/html/causes.h"

#include "report/html/failure.h"
#include "report/html/page.h"

#include <stdlib.h>

enum { MAX_CAUSES = 10000, OPEN_AT_FIRST = 10 };
enum { COMMON_CASES = 1000, RESERVED_CASES = 200, COMMON_BYTES = 350000, RESERVED_BYTES = 100000 };

struct counted_cause {
    size_t cases;
    struct card *card; /* NULL if it is not on the page */
};

struct card {
    struct buf key;
    struct counted_cause *cause;
    enum status status;
    bool warned;
    bool may_have_more; /* earlier cases of its cause may have been forgotten */
    size_t order;
    struct position first_at;
    struct strings paths; /* of the cases that are listed */
    struct buf list;      /* HTML, as are the rest */
    struct buf why;
    struct buf about;
    bool can_be_drawn;
    struct buf drawing; /* empty if there was no space */
    struct buf caption; /* which case that is */
};

bool room_has_space(struct room room, bool reserved)
{
    if (reserved)
        return room.cases < COMMON_CASES + RESERVED_CASES &&
               room.bytes < COMMON_BYTES + RESERVED_BYTES;
    return room.cases < COMMON_CASES && room.bytes < COMMON_BYTES;
}

static int commonest_first(const void *first, const void *second)
{
    const struct card *a = *(const struct card *const *)first;
    const struct card *b = *(const struct card *const *)second;
    if (a->cause->cases != b->cause->cases)
        return a->cause->cases > b->cause->cases ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* Returns the card that would be shown last, if it has fewer than CASES; or else NULL. */
static struct card **find_rarer(const struct causes *causes, size_t cases, bool must_be_drawn)
{
    if (cases == 1)
        return NULL;
    struct card **rarest = NULL;
    for (size_t i = 0; i < causes->card_count; i++) {
        struct card **card = &causes->cards[i];
        if ((*card)->cause->cases >= cases)
            continue;
        if (must_be_drawn && (*card)->drawing.len == 0)
            continue;
        if (!rarest || commonest_first(card, rarest) > 0)
            rarest = card;
    }
    return rarest;
}

static void drop_drawing(struct causes *causes, struct card *card)
{
    causes->drawing_bytes -= card->drawing.len + card->caption.len;
    buf_free(&card->drawing);
    buf_free(&card->caption);
}

static void drop_card(struct causes *causes, struct card **slot)
{
    struct card *card = *slot;
    *slot = causes->cards[--causes->card_count];
    card->cause->card = NULL;
    causes->room.cases -= card->paths.count;
    causes->room.bytes -= card->why.len + card->about.len + card->list.len;
    drop_drawing(causes, card);
    strings_free(&card->paths);
    buf_free(&card->key);
    buf_free(&card->list);
    buf_free(&card->why);
    buf_free(&card->about);
    free(card);
}

/* Returns whether a cause with this many CASES can have a card, after dropping any rarer ones. */
static bool make_space_for_card(struct causes *causes, size_t cases)
{
    bool has_slot = causes->card_count < RESERVED_CASES;
    while (!has_slot || causes->room.bytes >= COMMON_BYTES + RESERVED_BYTES) {
        struct card **rarer = find_rarer(causes, cases, false);
        if (!rarer)
            return false;
        drop_card(causes, rarer);
        has_slot = true;
    }
    return true;
}

static bool make_space_for_drawing(struct causes *causes, const struct card *card)
{
    const size_t budget = card->status == STATUS_FAIL ? DRAWING_BUDGET : DRAWING_BUDGET / 10;
    while (causes->drawing_bytes >= budget) {
        struct card **rarer = find_rarer(causes, card->cause->cases, true);
        if (!rarer)
            return false;
        drop_drawing(causes, *rarer);
    }
    return true;
}

static void add_position(struct buf *out, const char *before, struct position at, const char *after)
{
    if (at.line == 0)
        return;
    markup(out, "%sline %zu", before, at.line);
    if (at.column > 0)
        markup(out, ", column %zu", at.column);
    markup(out, "%s", after);
}

static void draw(struct causes *causes, struct card *card, const struct case_record *graded)
{
    struct failure_view view = {.listing = graded->listing};
    if (graded->status == STATUS_FAIL) {
        view.puzzle = graded->puzzle;
        view.answers = (struct comparison){graded->puzzle->solver, graded->answer, graded->expected,
                                           "The case expects", false};
    }
    if (!view.puzzle && view.listing.len == 0)
        return;
    card->can_be_drawn = true;
    if (!make_space_for_drawing(causes, card))
        return;
    failure_view_add(&card->drawing, &view);
    markup(&card->caption, "<p class=\"shown aside\">Only <b>%s</b> is shown below.</p>",
           graded->path);
    causes->drawing_bytes += card->drawing.len + card->caption.len;
}

static void list_case(struct causes *causes, struct card *card, const struct case_record *graded)
{
    const size_t before = card->list.len;
    strings_add(&card->paths, graded->path);
    markup(&card->list, "<li>");
    page_add_path(&card->list, graded->path);
    add_position(&card->list, " (", graded->fault.at, ")");
    markup(&card->list, "</li> ");
    causes->room.cases++;
    causes->room.bytes += card->list.len - before;
}

static void start_card(struct causes *causes, struct counted_cause *cause, struct span key,
                       const struct case_record *graded)
{
    struct card *card = cause->card = xcalloc(1, sizeof *card);
    *card = (struct card){
        .cause = cause,
        .status = graded->status,
        .warned = graded->warned,
        .may_have_more = causes->overflowed,
        .order = causes->cards_started++,
        .first_at = graded->fault.at,
    };
    buf_add(&card->key, key);
    const struct span why = fault_cause(&graded->fault, graded->detail);
    markup(&card->why, "%.*s", SPAN_ARGUMENTS(why));
    markup(&card->about, "<small>%s %s</small>", graded->solver, graded->table_name);
    causes->room.bytes += card->why.len + card->about.len;
    causes->cards = array_grow(causes->cards, causes->card_count, sizeof *causes->cards);
    causes->cards[causes->card_count++] = card;
    list_case(causes, card, graded);
}

static void forget_causes_without_cards(struct causes *causes)
{
    struct set kept = {0};
    for (size_t i = 0; i < causes->card_count; i++) {
        struct card *card = causes->cards[i];
        struct counted_cause *copy = set_add(&kept, buf_span(&card->key), sizeof *copy, NULL);
        *copy = *card->cause;
        card->cause = copy;
    }
    set_free(&causes->counts);
    causes->counts = kept;
    causes->overflowed = true;
}

static struct counted_cause *find_cause(struct causes *causes, struct span key)
{
    struct counted_cause *cause = set_find(&causes->counts, key);
    if (cause)
        return cause;
    if (causes->counts.count == MAX_CAUSES)
        forget_causes_without_cards(causes);
    return set_add(&causes->counts, key, sizeof *cause, NULL);
}

void causes_count(struct causes *causes, const struct case_record *graded, bool reserved)
{
    struct buf key = {0};
    buf_printf(&key, "%d %s ", graded->warned, graded->table_name);
    buf_add(&key, fault_cause(&graded->fault, graded->detail));
    struct counted_cause *cause = find_cause(causes, buf_span(&key));
    cause->cases++;
    const bool has_space = room_has_space(causes->room, reserved);
    if (cause->card) {
        if (has_space)
            list_case(causes, cause->card, graded);
    } else if (has_space || make_space_for_card(causes, cause->cases)) {
        start_card(causes, cause, buf_span(&key), graded);
    }
    if (cause->card && cause->card->drawing.len == 0)
        draw(causes, cause->card, graded);
    buf_free(&key);
}

size_t causes_visit_listed(const struct causes *causes,
                           void (*visit)(const char *path, void *context), void *context)
{
    for (size_t i = 0; i < causes->card_count; i++) {
        const struct strings *paths = &causes->cards[i]->paths;
        for (size_t j = 0; j < paths->count; j++)
            visit(paths->items[j], context);
    }
    return causes->room.cases;
}

/* A group's heading has only what is true of all its cases, so it has no path and no line. */
static void add_heading(struct buf *out, const struct card *card)
{
    const bool is_group = card->cause->cases > 1;
    page_add_badge(out, card->status == STATUS_FAIL ? TONE_BAD : TONE_BROKEN,
                   status_name(card->status));
    markup(out, " ");
    if (is_group)
        markup(out, "<b class=\"count\">%s%s</b>", card->may_have_more ? "at least " : "",
               counted(card->cause->cases, "case").text);
    else
        page_add_path(out, card->paths.items[0]);
    markup(out, " <span class=\"why\">");
    if (!is_group)
        add_position(out, "", card->first_at, ": ");
    buf_add(out, buf_span(&card->why));
    markup(out, "</span> ");
    buf_add(out, buf_span(&card->about));
}

static void add_group(struct buf *out, const struct card *card)
{
    const size_t unlisted = card->cause->cases - card->paths.count;
    markup(out, "<div class=\"about\"><ul class=\"members\">");
    buf_add(out, buf_span(&card->list));
    markup(out, "</ul>");
    if (unlisted > 0)
        markup(out, "<p class=\"aside\">And %s.</p>", counted(unlisted, "more case").text);
    buf_add(out, buf_span(&card->caption));
    markup(out, "</div>");
}

static void add_card(struct buf *out, const struct card *card, bool open)
{
    const bool is_group = card->cause->cases > 1;
    const bool folds = card->drawing.len > 0 || is_group;
    markup(out, folds ? "<details" : "<div");
    markup(out, " class=\"card\" data-kind=\"%s%s\"", status_name(card->status),
           card->warned ? " warning" : "");
    if (folds && open)
        markup(out, " open");
    markup(out, folds ? "><summary>" : "><p>");
    add_heading(out, card);
    markup(out, folds ? "</summary>" : "</p>");
    if (is_group)
        add_group(out, card);
    buf_add(out, buf_span(&card->drawing));
    markup(out, folds ? "</details>\n" : "</div>\n");
}

/* ABOVE is the number of cards that are on the page already. */
static void add_cards(struct buf *out, struct causes *causes, size_t above)
{
    if (causes->card_count == 0)
        return;
    qsort(causes->cards, causes->card_count, sizeof *causes->cards, commonest_first);
    for (size_t i = 0; i < causes->card_count; i++)
        add_card(out, causes->cards[i], above + i < OPEN_AT_FIRST);
}

static size_t count_undrawn(const struct causes *causes)
{
    size_t count = 0;
    for (size_t i = 0; i < causes->card_count; i++)
        count += causes->cards[i]->can_be_drawn && causes->cards[i]->drawing.len == 0;
    return count;
}

/* If the counts overflowed, there were more causes than this. */
static size_t count_causes(const struct causes *causes)
{
    return causes->overflowed ? MAX_CAUSES : causes->counts.count;
}

void causes_add_section(struct buf *out, struct causes *errors, struct causes *failures)
{
    const size_t cards = errors->card_count + failures->card_count;
    if (cards == 0)
        return;
    const size_t total = count_causes(errors) + count_causes(failures);
    markup(out, "<section id=\"failures\"><h2>Failures by cause <small>");
    if (cards < total)
        markup(out, "the %s commonest of ", grouped(cards).text);
    markup(out, "%s%s</small></h2>\n",
           errors->overflowed || failures->overflowed ? "more than " : "",
           counted(total, "cause").text);
    const size_t undrawn = count_undrawn(errors) + count_undrawn(failures);
    if (undrawn > 0)
        markup(out,
               "<p class=\"notice\">To keep this page small, it has no drawing for %s. "
               "<code>ninegrid solve --explain</code> draws any case.</p>\n",
               counted(undrawn, "rarer cause").text);
    markup(out,
           "<div class=\"cards\" data-order=\"frequency=,case=.path,status=.badge,cause=.why\">\n");
    add_cards(out, errors, 0);
    add_cards(out, failures, errors->card_count);
    markup(out, "</div></section>\n");
}

void causes_free(struct causes *causes)
{
    while (causes->card_count > 0)
        drop_card(causes, causes->cards);
    free(causes->cards);
    set_free(&causes->counts);
}
