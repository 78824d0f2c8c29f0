/* Advice on a partly scratched ticket: reading it, and presenting the rating of its moves. */
#include "solvers/lottery/lottery.h"

#include "base/utf8.h"
#include "solvers/lottery/strategy.h"

#include <stdio.h>
#include <sys/param.h>

static bool read_position(const char *position, unsigned digits[CELLS], struct diag *diag)
{
    unsigned cells = 0;
    unsigned seen = 0;
    for (const char *at = position; *at; at++) {
        if (strchr(" \t\r\n/", *at))
            continue;
        if (*at != '.' && !is_digit(*at))
            return diag_fail(diag, NOWHERE, "found '%s', wanted a digit, or . for a hidden cell",
                             excerpt(utf8_first(span_of(at))).text);
        const unsigned digit = *at == '.' ? 0 : (unsigned)(*at - '0');
        if (digit > 0 && seen >> digit & 1)
            return diag_fail(diag, NOWHERE, "found %u twice, wanted each digit once", digit);
        seen |= 1U << digit;
        if (cells < CELLS)
            digits[cells] = digit;
        cells++;
    }
    if (cells != CELLS)
        return diag_fail(diag, NOWHERE, "found %u cells, wanted 9, as in 1../.5./...", cells);
    const int showing = __builtin_popcount(seen >> 1);
    if (showing < 1 || showing > MOST_SHOWING)
        return diag_fail(diag, NOWHERE,
                         "found %d digits showing, wanted 1 to 4: one from the start, and up to "
                         "three scratched",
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
    style_printf(style, move->best ? TINT_GOOD : TINT_NONE, out, "%19s%s", buf_string(&value),
                 move->best ? "  best" : "");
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
