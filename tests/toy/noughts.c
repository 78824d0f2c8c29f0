/*
 * A toy third puzzle, which proves that one needs only its own folder and its name in
 * src/solvers/list.c. It is also the smallest example of a solver.
 *
 * A case is a board of noughts and crosses. The answer is the player with more marks, and then
 * what all the marks are worth by a table of points. With X worth 3 and O worth 2:
 *
 *     XOX
 *     OX.    ->    X
 *     O.X          18
 */
#include "base/random.h"
#include "solvers/solver.h"
#include "tables/convert.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SIDE = 3, CELLS = SIDE * SIDE, PLAYERS = 2, MAX_POINTS = 1000 };

static const char *const words[] = {"X", "O", "draw", NULL};

struct points {
    uint64_t of[PLAYERS];
};

struct board {
    struct puzzle puzzle;
    struct points points;
    char cells[CELLS];
};

extern const struct solver noughts_solver;

static bool read_points(const struct node *map, bool has_parent, void *values, struct diag *diag)
{
    struct points *points = values;
    const struct node *nodes[PLAYERS];
    if (!fields_read(map, words, PLAYERS, nodes, diag))
        return false;
    for (size_t player = 0; player < PLAYERS; player++) {
        if (!nodes[player] && !has_parent)
            return diag_fail(diag, map->at, "found no points for %s", words[player]);
        if (nodes[player] && !field_number(nodes[player], MAX_POINTS, &points->of[player], diag))
            return false;
    }
    return true;
}

static void show_points(const struct table *table, struct style style, struct buf *out)
{
    (void)style;
    const struct points *points = table->values;
    for (size_t player = 0; player < PLAYERS; player++)
        buf_printf(out, "%s is worth %" PRIu64 "\n", words[player], points->of[player]);
}

static void compare_points(const struct table *a, const struct table *b, struct style style,
                           struct buf *out)
{
    show_points(a, style, out);
    show_points(b, style, out);
}

static void write_points(const void *values, struct buf *out)
{
    const struct points *points = values;
    buf_printf(out, "worth: {X: %" PRIu64 ", O: %" PRIu64 "}\n", points->of[0], points->of[1]);
}

static void tabulate_points(const void *values, struct node *rows)
{
    cells_add_row(rows);
    for (size_t player = 0; player < PLAYERS; player++)
        cells_printf(rows, "%s", words[player]);
    cells_add_row(rows);
    for (size_t player = 0; player < PLAYERS; player++)
        cells_printf(rows, "%" PRIu64, ((const struct points *)values)->of[player]);
}

static const struct table_type points_type = {
    .key = "worth",
    .default_name = "plain",
    .help = "What a nought and a cross are worth",
    .size = sizeof(struct points),
    .read = read_points,
    .show = show_points,
    .compare = compare_points,
    .write = write_points,
    .tabulate = tabulate_points,
};

static struct board *board_new(const struct rules *rules)
{
    struct board *board = xcalloc(1, sizeof *board);
    puzzle_init(&board->puzzle, &noughts_solver, rules->table->name);
    board->points = *(const struct points *)rules->table->values;
    return board;
}

static unsigned count_marks(const struct puzzle *puzzle, size_t player)
{
    unsigned count = 0;
    for (size_t cell = 0; cell < CELLS; cell++)
        count += ((const struct board *)puzzle)->cells[cell] == *words[player];
    return count;
}

static bool is_row(struct span line)
{
    return line.len == SIDE && span_only_has(line, "XO.");
}

static enum match_strength recognise(const struct text *text)
{
    struct span rest = text->data;
    struct span line;
    return lines_next(&rest, &text->syntax, &line) && is_row(line) ? MATCH_STRONG : MATCH_NONE;
}

static struct puzzle *parse(const struct text *text, const struct rules *rules, struct diag *diag)
{
    struct board *board = board_new(rules);
    struct span rest = text->data;
    size_t rows = 0;
    for (struct span line; lines_next(&rest, &text->syntax, &line); rows++) {
        if (rows == SIDE || !is_row(line)) {
            diag_set(diag, text_position(text, line.data),
                     "expected three rows of X, O and ., found '%s'", excerpt(line).text);
            free(board);
            return NULL;
        }
        memcpy(&board->cells[rows * SIDE], line.data, SIDE);
    }
    if (rows == SIDE)
        return &board->puzzle;
    diag_set(diag, text_end_position(text), "expected another row, found the end of the file");
    free(board);
    return NULL;
}

static void print(const struct puzzle *puzzle, enum form form, struct buf *out)
{
    (void)form;
    for (size_t row = 0; row < SIDE; row++)
        buf_printf(out, "%.*s\n", SIDE, &((const struct board *)puzzle)->cells[row * SIDE]);
}

static void add_answer(const struct puzzle *puzzle, uint64_t for_a_nought, struct buf *out)
{
    const unsigned crosses = count_marks(puzzle, 0);
    const unsigned noughts = count_marks(puzzle, 1);
    buf_printf(out, "%s\n%" PRIu64 "\n", words[crosses == noughts ? PLAYERS : crosses < noughts],
               crosses * ((const struct board *)puzzle)->points.of[0] + noughts * for_a_nought);
}

static void solve(const struct puzzle *puzzle, struct buf *out)
{
    add_answer(puzzle, ((const struct board *)puzzle)->points.of[1], out);
}

static void explain(const struct puzzle *puzzle, struct style style, struct buf *out)
{
    (void)style;
    buf_printf(out, "X has %u marks, and O has %u.\n", count_marks(puzzle, 0),
               count_marks(puzzle, 1));
}

static void justify(const struct puzzle *puzzle, size_t line, struct span value, struct buf *out)
{
    (void)puzzle;
    buf_printf(out, "%s %s", line == 0 ? "the leader is" : "the marks are worth",
               excerpt(value).text);
}

static void draw(const struct puzzle *puzzle, size_t faulty, struct drawing *drawing)
{
    (void)faulty;
    struct cell *boxes = drawing_add_figure(drawing, FIGURE_BOXES, SIDE, SIDE, 1)->grids[0].cells;
    for (size_t cell = 0; cell < CELLS; cell++)
        boxes[cell].text[0] = ((const struct board *)puzzle)->cells[cell];
}

static struct puzzle *generate(const struct rules *rules, uint64_t seed, uint64_t index)
{
    struct random random = random_stream(seed, index);
    struct board *board = board_new(rules);
    for (size_t cell = 0; cell < CELLS; cell++)
        board->cells[cell] = *words[random_below(&random, PLAYERS)];
    board->cells[index % CELLS] = '.';
    return &board->puzzle;
}

static bool forget_the_noughts(const struct puzzle *puzzle, unsigned variant, struct buf *out)
{
    (void)variant;
    add_answer(puzzle, 0, out);
    return true;
}

static const struct mistake mistakes[] = {
    {.name = "noughts-forgotten",
     .program = "gives the noughts no points",
     .hint = "the noughts got no points",
     .variants = 1,
     .output = forget_the_noughts},
    {0},
};

static const char *const answer_lines[] = {"leader", "points"};

const struct solver noughts_solver = {
    .name = "noughts",
    .table_type = &points_type,
    .answer_words = words,
    .answer_lines = answer_lines,
    .answer_line_count = COUNT_OF(answer_lines),
    .is_data = is_row,
    .recognise = recognise,
    .parse = parse,
    .print = print,
    .solve = solve,
    .justify = justify,
    .draw = draw,
    .explain = explain,
    .generate = generate,
    .suite_size = 12,
    .mistakes = mistakes,
};
