/* Recognising and reading a ticket. */
#include "solvers/lottery/lottery.h"

#include "solvers/lottery/ticket.h"
#include "text/scan.h"

#include <stdlib.h>

/* A row of the grid written without spaces. */
static bool is_packed_row(const struct token *token)
{
    return token->kind == TOKEN_DIGITS && token->as_written.len == SIDE;
}

enum match_strength lottery_recognise(const struct text *text)
{
    enum { FEWEST_NUMBERS = 12, MAX_STRAYS = 2, FEWEST_DIFFERENT = 6 };
    struct scanner scanner = scan_start(text);
    unsigned numbers = 0;
    unsigned others = 0;
    unsigned seen = 0;
    while (numbers < FEWEST_NUMBERS && others <= MAX_STRAYS) {
        const struct token token = scan_next(&scanner);
        if (token.kind == TOKEN_END)
            break;
        if (token.value <= CELLS) {
            seen |= 1U << token.value;
            numbers++;
        } else if (is_packed_row(&token)) {
            for (size_t i = 0; i < SIDE; i++)
                seen |= 1U << (token.as_written.data[i] - '0');
            numbers += SIDE;
        } else {
            others++;
        }
    }
    const bool whole_grid = seen & 1 && __builtin_popcount(seen) == CELLS;
    if (whole_grid || (numbers >= FEWEST_NUMBERS && __builtin_popcount(seen) >= FEWEST_DIFFERENT))
        return MATCH_STRONG;
    return numbers > 0 ? MATCH_WEAK : MATCH_NONE;
}

struct ticket_reader {
    const struct text *text;
    struct scanner scanner;
    struct token token; /* the last one read */
    struct ticket *ticket;
    struct diag *diag;
};

static bool read_number(struct ticket_reader *reader, unsigned least, unsigned most,
                        const char *wanted, unsigned *number)
{
    reader->token = scan_next(&reader->scanner);
    if (reader->token.value < least || reader->token.value > most) {
        token_unexpected(reader->text, &reader->token, wanted, reader->diag);
        return false;
    }
    *number = (unsigned)reader->token.value;
    return true;
}

/* Puts DIGIT, which is written at AT, in CELL. */
static bool place(struct ticket_reader *reader, unsigned cell, unsigned digit, const char *at)
{
    struct ticket *ticket = reader->ticket;
    for (unsigned other = 0; other < cell; other++)
        if (ticket->digits[other] == digit)
            return diag_fail(reader->diag, text_position(reader->text, at),
                             "found a second %u (the first is in row %u, column %u); expected %s",
                             digit, row_of(other), column_of(other),
                             digit == 0 ? "one 0 only" : "each digit once");
    ticket->digits[cell] = digit;
    if (digit == 0)
        ticket->shown = cell;
    if (cell == CELLS - 1 && ticket->shown == CELLS)
        puzzle_warn(&ticket->puzzle, text_position(reader->text, at),
                    "the ticket has all nine digits; the statement writes one of them as 0");
    return true;
}

static bool read_grid(struct ticket_reader *reader)
{
    for (unsigned cell = 0; cell < CELLS;) {
        const struct token token = scan_next(&reader->scanner);
        if (cell % SIDE == 0 && is_packed_row(&token)) {
            for (const char *at = token.as_written.data; at < span_end(token.as_written); at++)
                if (!place(reader, cell++, (unsigned)(*at - '0'), at))
                    return false;
        } else if (token.value > CELLS) {
            token_unexpected(reader->text, &token, "a digit of the ticket, from 0 to 9",
                             reader->diag);
            return false;
        } else if (!place(reader, cell++, (unsigned)token.value, token.as_written.data)) {
            return false;
        }
    }
    return true;
}

static bool read_scratch(struct ticket_reader *reader, size_t index)
{
    struct ticket *ticket = reader->ticket;
    unsigned row = 0;
    unsigned column = 0;
    if (!read_number(reader, 1, SIDE, "the row of a scratch, from 1 to 3", &row))
        return false;
    const char *at = reader->token.as_written.data;
    if (!read_number(reader, 1, SIDE, "the column of a scratch, from 1 to 3", &column))
        return false;
    ticket->scratches[index] = (row - 1) * SIDE + column - 1;
    for (size_t earlier = 0; earlier < index; earlier++)
        if (ticket->scratches[earlier] == ticket->scratches[index])
            puzzle_warn(&ticket->puzzle, text_position(reader->text, at),
                        "row %u, column %u is scratched twice", row, column);
    return true;
}

static bool read_ticket(struct ticket_reader *reader)
{
    struct ticket *ticket = reader->ticket;
    if (!read_grid(reader))
        return false;
    if (ticket->shown < CELLS)
        ticket->digits[ticket->shown] = CELLS * (CELLS + 1) / 2 - ticket_sum(ticket, ~0U);
    for (size_t i = 0; i < SCRATCHES; i++)
        if (!read_scratch(reader, i))
            return false;
    if (!read_number(reader, 1, DIRECTIONS, "a direction from 1 to 8", &ticket->direction))
        return false;
    ticket->direction--;
    const struct token extra = scan_next(&reader->scanner);
    if (extra.kind != TOKEN_END)
        token_unexpected(reader->text, &extra,
                         "nothing after the direction (a file has one ticket)", reader->diag);
    return extra.kind == TOKEN_END;
}

struct puzzle *lottery_parse(const struct text *text, const struct rules *rules, struct diag *diag)
{
    struct ticket_reader reader = {
        .text = text, .scanner = scan_start(text), .ticket = ticket_new(rules), .diag = diag};
    if (read_ticket(&reader))
        return &reader.ticket->puzzle;
    free(reader.ticket);
    return NULL;
}
