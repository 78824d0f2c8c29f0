#include "solvers/lottery/advise.h"

#include "solvers/lottery/lottery.h"
#include "text/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

/* The player picks a line once this many digits are showing. */
enum { MAX_SHOWING = SCRATCHES + 1 };

enum {
    SETS = 1 << CELLS, /* of cells, or of digits: bit 0 is the digit 1 */
    LAST_HIDDEN = CELLS - MAX_SHOWING,

    /* A line's state is one number: SHOWN_CELL for each digit showing on it, plus their sum. */
    SHOWN_CELL = PAYOUT_MAX_SUM + 1,
    LINE_STATES = (SIDE + 1) * SHOWN_CELL,

    /* The number of ways to fill the showing cells before the last scratch. */
    FILLINGS = CELLS * CELLS * CELLS,
};

struct game_search {
    const struct payouts *payouts;
    uint64_t through[CELLS];     /* for each cell, 1 in the byte of each line through it */
    unsigned digits[CELLS];      /* of the cells that are showing */
    uint64_t *line_totals[SETS]; /* indexed by the set of hidden digits, then by the line's state */
    uint64_t *
        memo[SETS]; /* indexed by the set of showing cells, then by their digits; holds total + 1 */
};

/* A position in the game, small enough to pass by value. */
struct game_view {
    unsigned hidden_cells;
    unsigned hidden_digits;
    uint64_t line_states; /* one byte for each direction */
};

static uint64_t factorial(unsigned n)
{
    return n < 2 ? 1 : n * factorial(n - 1);
}

static unsigned lowest(unsigned set)
{
    return (unsigned)__builtin_ctz(set);
}

/* Returns what a line in each state pays, summed over all arrangements of the HIDDEN digits. */
static uint64_t *make_line_totals(const struct payouts *payouts, unsigned hidden)
{
    uint64_t *totals = xcalloc(LINE_STATES, sizeof *totals);
    for (unsigned subset = 0;; subset = (subset - hidden) & hidden) {
        unsigned size = 0;
        unsigned sum = 0;
        for (unsigned rest = subset; rest; rest &= rest - 1, size++)
            sum += lowest(rest) + 1;
        const uint64_t ways = factorial(size) * factorial(LAST_HIDDEN - size);
        for (unsigned shown = 0; size <= SIDE && shown + sum <= PAYOUT_MAX_SUM; shown++)
            totals[(SIDE - size) * SHOWN_CELL + shown] +=
                ways * payouts_for_sum(payouts, shown + sum);
        if (subset == hidden)
            return totals;
    }
}

static const uint64_t *line_totals(struct game_search *search, unsigned hidden)
{
    if (!search->line_totals[hidden])
        search->line_totals[hidden] = make_line_totals(search->payouts, hidden);
    return search->line_totals[hidden];
}

static uint8_t line_state(struct game_view view, unsigned direction)
{
    return (uint8_t)(view.line_states >> 8 * direction);
}

static struct game_view reveal(struct game_search *search, struct game_view view, unsigned cell,
                               unsigned digit)
{
    search->digits[cell] = digit;
    return (struct game_view){view.hidden_cells & ~(1U << cell),
                              view.hidden_digits & ~(1U << (digit - 1)),
                              view.line_states + search->through[cell] * (SHOWN_CELL + digit)};
}

static uint64_t best_line(struct game_search *search, struct game_view view)
{
    const uint64_t *totals = line_totals(search, view.hidden_digits);
    uint64_t best = 0;
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < DIRECTIONS; direction++)
        best = MAX(best, totals[line_state(view, direction)]);
    return best;
}

static uint64_t best_scratch(struct game_search *search, struct game_view view, unsigned showing);

static uint64_t scratch_total(struct game_search *search, struct game_view view, unsigned showing,
                              unsigned cell)
{
    uint64_t total = 0;
    for (unsigned rest = view.hidden_digits; rest; rest &= rest - 1) {
        const struct game_view next = reveal(search, view, cell, lowest(rest) + 1);
        total += showing + 1 == MAX_SHOWING ? best_line(search, next)
                                            : best_scratch(search, next, showing + 1);
    }
    return total;
}

static uint64_t *memo_slot(struct game_search *search, struct game_view view)
{
    const unsigned cells = ~view.hidden_cells & (SETS - 1);
    unsigned filling = 0;
    for (unsigned rest = cells; rest; rest &= rest - 1)
        filling = filling * CELLS + search->digits[lowest(rest)] - 1;
    if (!search->memo[cells])
        search->memo[cells] = xcalloc(FILLINGS, sizeof **search->memo);
    return &search->memo[cells][filling];
}

static uint64_t best_scratch(struct game_search *search, struct game_view view, unsigned showing)
{
    uint64_t *slot = memo_slot(search, view);
    if (*slot == 0) {
        for (unsigned rest = view.hidden_cells; rest; rest &= rest - 1) {
            const uint64_t total = scratch_total(search, view, showing, lowest(rest));
            *slot = MAX(*slot, total + 1);
        }
    }
    return *slot - 1;
}

static struct game_view search_start(struct game_search *search, const struct payouts *payouts)
{
    *search = (struct game_search){.payouts = payouts};
    for (unsigned direction = 0; direction < DIRECTIONS; direction++)
        for (size_t i = 0; i < SIDE; i++)
            search->through[lines[direction].cells[i]] |= UINT64_C(1) << 8 * direction;
    return (struct game_view){.hidden_cells = SETS - 1, .hidden_digits = SETS - 1};
}

static void search_free(struct game_search *search)
{
    for (size_t set = 0; set < SETS; set++) {
        free(search->line_totals[set]);
        free(search->memo[set]);
    }
}

struct rating strategy_rate(const struct payouts *payouts, const unsigned digits[CELLS])
{
    struct game_search search;
    struct game_view view = search_start(&search, payouts);
    unsigned showing = 0;
    for (unsigned cell = 0; cell < CELLS; cell++) {
        if (digits[cell] > 0) {
            view = reveal(&search, view, cell, digits[cell]);
            showing++;
        }
    }
    struct rating rating = {.lines = showing == MAX_SHOWING,
                            .arrangements = factorial(CELLS - showing)};
    for (unsigned move = 0; move < CELLS; move++) {
        if (rating.lines && move < DIRECTIONS)
            rating.totals[move] = line_totals(&search, view.hidden_digits)[line_state(view, move)];
        else if (!rating.lines && digits[move] == 0)
            rating.totals[move] = scratch_total(&search, view, showing, move);
    }
    search_free(&search);
    return rating;
}

void strategy_ticket_value(const struct payouts *payouts, uint64_t *total, uint64_t *count)
{
    struct game_search search;
    const struct game_view blank = search_start(&search, payouts);
    *total = 0;
    for (unsigned cell = 0; cell < CELLS; cell++)
        *total += scratch_total(&search, blank, 0, cell);
    *count = CELLS * factorial(CELLS);
    search_free(&search);
}

/* Reading a partly scratched ticket, and presenting the ratings of its moves */

static bool read_position(const char *position, unsigned digits[CELLS], struct diag *diag)
{
    unsigned cells = 0;
    unsigned seen = 0;
    for (const char *at = position; *at; at++) {
        if (strchr(" \t\r\n/", *at))
            continue;
        if (*at != '.' && !is_digit(*at))
            return diag_fail(diag, NOWHERE, "expected a digit, or . for a hidden cell, found '%s'",
                             excerpt(utf8_first(span_of(at))).text);
        const unsigned digit = *at == '.' ? 0 : (unsigned)(*at - '0');
        if (digit > 0 && seen >> digit & 1)
            return diag_fail(diag, NOWHERE, "the digit %u appears twice", digit);
        seen |= 1U << digit;
        if (cells < CELLS)
            digits[cells] = digit;
        cells++;
    }
    if (cells != CELLS)
        return diag_fail(diag, NOWHERE, "the ticket has %u cells; expected 9, as in 1../.5./...",
                         cells);
    const int showing = __builtin_popcount(seen >> 1);
    if (showing < 1 || showing > MAX_SHOWING)
        return diag_fail(diag, NOWHERE,
                         "the ticket shows %d digits; expected 1 to 4: one from the start, and up "
                         "to three scratched",
                         showing);
    return true;
}

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

static uint64_t best_total(const struct rating *rating)
{
    uint64_t best = 0;
    for (size_t move = 0; move < CELLS; move++)
        best = MAX(best, rating->totals[move]);
    return best;
}

static bool is_legal(const struct rating *rating, const unsigned digits[CELLS], unsigned move)
{
    return rating->lines ? move < DIRECTIONS : digits[move] == 0;
}

static struct move move_of(const struct rating *rating, unsigned index)
{
    const uint64_t total = rating->totals[index];
    const uint64_t divisor = common_divisor(total, rating->arrangements);
    struct move move = {.kind = rating->lines ? "line" : "scratch",
                        .numerator = total / divisor,
                        .denominator = rating->arrangements / divisor,
                        .best = total == best_total(rating)};
    if (rating->lines)
        snprintf(move.choice, sizeof move.choice, "%c", '1' + index);
    else
        snprintf(move.choice, sizeof move.choice, "%u %u", row_of(index % CELLS), column_of(index));
    return move;
}

/* Marks the cell of a best scratch, or each cell of a best line. */
static void mark_best(const struct rating *rating, unsigned index, struct cell boxes[CELLS])
{
    const unsigned cells = rating->lines ? line_cells(index) : 1U << index;
    for (unsigned cell = 0; cell < CELLS; cell++) {
        if (!(cells >> cell & 1))
            continue;
        boxes[cell].role = ROLE_CHOSEN;
        if (rating->lines)
            cell_add_note(&boxes[cell], "line", index + 1);
        else
            snprintf(boxes[cell].note, sizeof boxes->note, "* best *");
    }
}

static void list_move(const struct rating *rating, unsigned index, const struct move *move,
                      struct style style, struct buf *out)
{
    struct buf value = {0};
    style_add_decimal(&value, move->numerator, move->denominator, 4);
    if (rating->lines)
        buf_printf(out, "  %s  %-31s", move->choice, lines[index].name);
    else
        buf_printf(out, "  row %u, column %u", row_of(index), column_of(index));
    if (move->best)
        style_printf(style, TINT_GOOD, out, "%19s  best", buf_string(&value));
    else
        style_printf(style, TINT_NONE, out, "%19s", buf_string(&value));
    buf_add_char(out, '\n');
    buf_free(&value);
}

bool lottery_advise(const char *position, const struct table *table, struct style style,
                    struct advice *advice, struct diag *diag)
{
    unsigned digits[CELLS] = {0};
    *advice = (struct advice){0};
    if (!read_position(position, digits, diag))
        return false;
    const struct rating rating = strategy_rate(payouts_of(table), digits);
    struct drawing drawing = {0};
    struct cell *boxes = drawing_add_figure(&drawing, FIGURE_BOXES, SIDE, SIDE, 1)->grids[0].cells;
    struct buf list = {0};
    for (unsigned index = 0; index < CELLS; index++) {
        boxes[index].text[0] = (char)(digits[index] ? '0' + digits[index] : '.');
        if (!is_legal(&rating, digits, index))
            continue;
        struct move *move = &advice->moves[advice->count++];
        *move = move_of(&rating, index);
        if (move->best)
            mark_best(&rating, index, boxes);
        list_move(&rating, index, move, style, &list);
    }
    drawing_print(&drawing, style, &advice->picture);
    drawing_free(&drawing);
    buf_printf(&advice->picture, "Average payout of each %s (table %s):\n%s",
               rating.lines ? "line" : "scratch, with best play after it",
               excerpt(span_of(table->name)).text, buf_string(&list));
    buf_free(&list);
    return true;
}
