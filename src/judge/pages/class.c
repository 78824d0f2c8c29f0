/* The scores of a class: their spread, and who has the lowest. */
#include "files/path.h"
#include "judge/pages/student.h"
#include "report/html/failure.h"
#include "report/html/page.h"
#include "report/judged.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

/* Starts zeroed. */
struct scores {
    struct score {
        uint64_t hundredths;
        size_t order;
        struct buf author; /* the name, as a link to the first failure */
    } * items;
    size_t count;
    uint64_t points;
    size_t full_marks;
};

/* A class's failures, grouped by cause: by hint where there is one, and otherwise by verdict. */

/* Starts zeroed. */
struct causes {
    struct cause *items;
    size_t count;
};

/* How many of a class's programs passed each case. */

struct rate {
    char *path;
    size_t number; /* among the cases of its puzzle, from 1 */
    size_t passed;
    size_t runs;
};

/* Starts zeroed. */
struct rates {
    struct rate *items;
    size_t count;
    const struct rate **hardest_first; /* once they are ranked */
};

/* Every verdict of a class, as a table of authors by cases for each puzzle. */

/* Starts zeroed. */
struct matrices {
    struct matrix *items;
    size_t count;
    struct rates rates; /* of the cases of them all */
};

/* FAILURE is the number of the author's first program that failed, or 0. */
static void scores_count(struct scores *scores, const struct author_record *author, size_t failure)
{
    scores->items = array_grow(scores->items, scores->count, sizeof *scores->items);
    struct score *score = &scores->items[scores->count];
    *score = (struct score){author->score, .order = scores->count++};
    add_linked_author(&score->author, author, failure);
    scores->points = author->points;
    scores->full_marks += author->score == author->points;
}

static int lowest_first(const void *first, const void *second)
{
    const struct score *a = first;
    const struct score *b = second;
    if (a->hundredths != b->hundredths)
        return a->hundredths < b->hundredths ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* Puts the lowest first. The rest need that, and at least one score. */
static void scores_rank(struct scores *scores)
{
    qsort(scores->items, scores->count, sizeof *scores->items, lowest_first);
}

/* Adds a sentence with the mean and the median. */
static void scores_add_averages(struct buf *out, const struct scores *scores)
{
    const size_t count = scores->count;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += scores->items[i].hundredths;
    const uint64_t middle =
        scores->items[(count - 1) / 2].hundredths + scores->items[count / 2].hundredths;
    markup(out, "The mean score is <b>%s</b> of %s, and the median <b>%s</b>.",
           score_text((total + count / 2) / MAX(count, 1)).text, score_text(scores->points).text,
           score_text((middle + 1) / 2).text);
}

static void scores_add_lowest(struct buf *out, const struct scores *scores)
{
    enum { MAX_NAMED = 5 };
    const size_t short_of_full = scores->count - scores->full_marks;
    size_t below_half = 0;
    while (below_half < scores->count && 2 * scores->items[below_half].hundredths < scores->points)
        below_half++;
    if (short_of_full == 0) {
        markup(out, "<p>Nobody.</p>");
        return;
    }
    markup(out, "<ol>");
    for (size_t i = 0; i < MIN(short_of_full, MAX_NAMED); i++) {
        markup(out, "<li>");
        buf_add(out, buf_span(&scores->items[i].author));
        markup(out, " <b>");
        style_add_decimal(out, scores->items[i].hundredths, 100, 2);
        markup(out, "</b></li>");
    }
    markup(out, "</ol><p class=\"aside\"><a href=\"#authors\">%s</a> scored under half.</p>",
           counted(below_half, "author").text);
}

static void scores_add_spread(struct buf *out, const struct scores *scores)
{
    /* Tenths of the points, and one more for full marks. */
    enum { TENTHS = 10 };
    size_t counts[TENTHS + 1] = {0};
    size_t most = 1;
    for (size_t i = 0; i < scores->count; i++) {
        const size_t count = ++counts[TENTHS * scores->items[i].hundredths / scores->points];
        most = MAX(most, count);
    }
    markup(out, "<section id=\"spread\"><h2>The spread of scores</h2><div class=\"box\"><dl>");
    for (size_t i = 0; i <= TENTHS; i++)
        markup(
            out,
            "<div><dt>%s%s</dt><dd class=\"%s\" style=\"--part:%zu%%\"><span>%zu</span></dd></div>",
            score_text(scores->points * i / TENTHS).text, i < TENTHS ? "+" : "",
            counts[i] == 0 ? "none"
            : i == TENTHS  ? "good"
                           : "",
            100 * counts[i] / most, counts[i]);
    markup(out, "</dl></div></section>\n");
}

static void scores_free(struct scores *scores)
{
    for (size_t i = 0; i < scores->count; i++)
        buf_free(&scores->items[i].author);
    free(scores->items);
}

enum { MAX_LINKED = 20, MAX_SHOWN = 50 };

struct cause {
    enum verdict verdict;
    char *text;
    bool is_a_mistake; /* and not just a verdict that has many causes */
    size_t programs;
    size_t runs;
    size_t last_program; /* the number of the last one counted */
    struct buf authors;  /* links to the first few */
};

/* The hint for a slow run is about its case, so it would make a group of each. */
static bool hint_names_a_cause(const struct run_record *run)
{
    return run->hint.len > 0 && run->verdict != VERDICT_TLE;
}

static struct span cause_text(const struct program_record *program, const struct run_record *run)
{
    if (hint_names_a_cause(run))
        return run->hint;
    return span_of(run->verdict == VERDICT_WA ? "a wrong answer that fits no known mistake"
                                              : run_meaning(program, run));
}

static struct cause *cause_of(struct causes *causes, const struct program_record *program,
                              const struct run_record *run)
{
    const struct span text = cause_text(program, run);
    for (struct cause *cause = causes->items; cause != END_OF(causes->items, causes->count);
         cause++)
        if (span_equal(span_of(cause->text), text))
            return cause;
    causes->items = array_grow(causes->items, causes->count, sizeof *causes->items);
    causes->items[causes->count] = (struct cause){
        .verdict = run->verdict,
        .text = xstrndup(text.data, text.len),
        .is_a_mistake =
            run->hint.len > 0 || (run->verdict >= VERDICT_TLE && run->verdict <= VERDICT_OLE),
    };
    return &causes->items[causes->count++];
}

/* Counts the failures of PROGRAM, which is the NUMBER-th of the page, from 1. */
static void causes_count(struct causes *causes, const struct author_record *author,
                         const struct program_record *program, size_t number)
{
    for (const struct run_record *run = program->runs; run < program->runs + program->run_count;
         run++) {
        if (run->accepted)
            continue;
        struct cause *cause = cause_of(causes, program, run);
        cause->runs += program_ran(program);
        if (cause->last_program == number)
            continue;
        cause->last_program = number;
        if (++cause->programs <= MAX_LINKED)
            markup(&cause->authors, "%s<a href=\"#p%zu\">%s</a>", cause->programs > 1 ? ", " : "",
                   number, author->name);
    }
}

static int commonest_first(const void *first, const void *second)
{
    const struct cause *a = first;
    const struct cause *b = second;
    if (a->programs != b->programs)
        return a->programs > b->programs ? -1 : 1;
    if (a->runs != b->runs)
        return a->runs > b->runs ? -1 : 1;
    return strcmp(a->text, b->text);
}

/* Call it after the last program, and before the two below. */
static void causes_rank(struct causes *causes)
{
    if (causes->count > 0)
        qsort(causes->items, causes->count, sizeof *causes->items, commonest_first);
}

static void add_authors(struct buf *out, const struct cause *cause)
{
    buf_add(out, buf_span(&cause->authors));
    if (cause->programs > MAX_LINKED)
        markup(out, " and %s more", grouped(cause->programs - MAX_LINKED).text);
}

static void causes_add_commonest(struct buf *out, const struct causes *causes)
{
    size_t index = 0;
    while (index < causes->count && !causes->items[index].is_a_mistake)
        index++;
    if (index == causes->count) {
        markup(out, "<p>%s</p>", causes->count > 0 ? "None that ninegrid knows." : "None.");
        return;
    }
    const struct cause *cause = &causes->items[index];
    markup(out, "<p class=\"cause\">%s</p><p class=\"aside\">In <a href=\"#causes\">%s</a>",
           cause->text, counted(cause->programs, "program").text);
    if (cause->runs > 0)
        markup(out, ", where it failed %s", counted(cause->runs, "run").text);
    markup(out, ".</p>");
}

static void add_cause(struct buf *out, const struct cause *cause, size_t most)
{
    markup(out, "<tr><td><p class=\"cause\">%s</p><p class=\"aside\">", cause->text);
    add_authors(out, cause);
    markup(out, "</p></td><td>");
    add_verdict(out, cause->verdict, false);
    markup(out, "</td><td class=\"n\">%s", grouped(cause->programs).text);
    page_add_meter(out, cause->programs, most);
    markup(out, "</td><td class=\"n extra\">%s</td></tr>\n", grouped(cause->runs).text);
}

static void causes_add_section(struct buf *out, const struct causes *causes)
{
    if (causes->count == 0)
        return;
    markup(out, "<section id=\"causes\"><h2>Failures by cause</h2>");
    page_start_table(out, "Failures by cause", "Cause|Verdict|#Programs|?#Runs");
    for (size_t i = 0; i < MIN(causes->count, MAX_SHOWN); i++)
        add_cause(out, &causes->items[i], causes->items[0].programs);
    page_end_table(out);
    if (causes->count > MAX_SHOWN)
        markup(out, "<p class=\"aside\">And %s.</p>",
               counted(causes->count - MAX_SHOWN, "rarer cause").text);
    markup(out, "</section>\n");
}

static void causes_free(struct causes *causes)
{
    for (size_t i = 0; i < causes->count; i++) {
        free(causes->items[i].text);
        buf_free(&causes->items[i].authors);
    }
    free(causes->items);
}

/* Adds the cases that PROGRAM ran on, and returns the index of the first. */
static size_t rates_add_cases(struct rates *rates, const struct program_record *program)
{
    const size_t first = rates->count;
    for (size_t i = 0; i < program->run_count; i++) {
        rates->items = array_grow(rates->items, rates->count, sizeof *rates->items);
        rates->items[rates->count++] =
            (struct rate){xstrdup(program->runs[i].path), .number = i + 1};
    }
    return first;
}

/* Counts the runs of PROGRAM, whose cases start at FIRST. */
static void rates_count(struct rates *rates, size_t first, const struct program_record *program)
{
    for (size_t i = 0; i < program->run_count; i++) {
        rates->items[first + i].passed += program->runs[i].accepted;
        rates->items[first + i].runs++;
    }
}

static int compare(const struct rate *a, const struct rate *b)
{
    return (a->passed * b->runs > b->passed * a->runs) -
           (a->passed * b->runs < b->passed * a->runs);
}

static int hardest_first(const void *first, const void *second)
{
    const struct rate *a = *(const struct rate *const *)first;
    const struct rate *b = *(const struct rate *const *)second;
    const int order = compare(a, b);
    return order != 0 ? order : (a > b) - (a < b);
}

/* Call it after the last program, and before the two below. */
static void rates_rank(struct rates *rates)
{
    rates->hardest_first = xcalloc(MAX(rates->count, 1), sizeof *rates->hardest_first);
    for (size_t i = 0; i < rates->count; i++)
        rates->hardest_first[i] = &rates->items[i];
    qsort(rates->hardest_first, rates->count, sizeof *rates->hardest_first, hardest_first);
}

static void rates_add_hardest(struct buf *out, const struct rates *rates)
{
    const struct rate *rate = rates->count > 0 ? rates->hardest_first[0] : NULL;
    if (!rate || rate->passed == rate->runs) {
        markup(out, "<p>%s</p>",
               rate ? "None: no program that ran failed any." : "No program ran.");
        return;
    }
    size_t ties = 0;
    while (ties + 1 < rates->count && compare(rate, rates->hardest_first[ties + 1]) == 0)
        ties++;
    markup(out, "<p>");
    page_add_path(out, rate->path);
    markup(out, "</p><p class=\"aside\">Passed by %s of the %s that ran on it.",
           grouped(rate->passed).text, counted(rate->runs, "program").text);
    if (ties > 0)
        markup(out, " <a href=\"#cases\">%s</a> %s as hard.", counted(ties, "other case").text,
               ties == 1 ? "was" : "were");
    markup(out, "</p>");
}

static void add_rate(struct buf *out, const struct rate *rate)
{
    markup(out, "<tr><td class=\"n\">%zu</td><td>", rate->number);
    page_add_path(out, rate->path);
    markup(out, "</td><td class=\"n extra\">%zu of %zu</td><td class=\"n\">%zu%%", rate->passed,
           rate->runs, 100 * rate->passed / rate->runs);
    page_add_meter(out, rate->passed, rate->runs);
    markup(out, "</td></tr>\n");
}

static void rates_add_section(struct buf *out, const struct rates *rates)
{
    if (rates->count == 0)
        return;
    markup(out, "<section id=\"cases\"><h2>Cases, the hardest first</h2>");
    page_start_table(out, "Pass rates", "#No.|Case|?#Programs|#Passed");
    for (size_t i = 0; i < MIN(rates->count, MAX_LISTED); i++)
        add_rate(out, rates->hardest_first[i]);
    page_end_table(out);
    if (rates->count > MAX_LISTED)
        markup(out, "<p class=\"notice\">This page leaves out %s, the easiest.</p>",
               counted(rates->count - MAX_LISTED, "case").text);
    markup(out, "</section>\n");
}

static void rates_free(struct rates *rates)
{
    for (size_t i = 0; i < rates->count; i++)
        free(rates->items[i].path);
    free(rates->items);
    free(rates->hardest_first);
}

/* A browser takes too long over more cells than this; the hardest cases get the columns. */
enum { MAX_CELLS = 25000, MAX_COLUMNS = 100 };

struct matrix_cell {
    uint8_t verdict;
    bool accepted;
};

struct matrix_row {
    struct buf start;           /* the cells before the verdicts */
    struct matrix_cell *cells;  /* NULL if it did not run */
    const char *not_run_reason; /* then, why not */
};

struct matrix {
    char *solver;
    size_t first_case; /* among the rates */
    size_t case_count; /* 0 until a program has run */
    struct matrix_row *rows;
    size_t row_count;
};

static struct matrix *matrix_of(struct matrices *matrices, const char *solver)
{
    for (size_t i = 0; i < matrices->count; i++)
        if (strcmp(matrices->items[i].solver, solver) == 0)
            return &matrices->items[i];
    matrices->items = array_grow(matrices->items, matrices->count, sizeof *matrices->items);
    matrices->items[matrices->count] = (struct matrix){.solver = xstrdup(solver)};
    return &matrices->items[matrices->count++];
}

static bool has_another_program(const struct author_record *author,
                                const struct program_record *program)
{
    for (size_t i = 0; i < author->program_count; i++)
        if (&author->programs[i] != program &&
            strcmp(author->programs[i].solver, program->solver) == 0)
            return true;
    return false;
}

static void start_row(struct buf *out, const struct author_record *author,
                      const struct program_record *program, size_t number)
{
    markup(out, "<tr data-kind=\"%s\"><th>", verdict_name(program_verdict(program)));
    add_linked_author(out, author, number);
    if (has_another_program(author, program))
        markup(out, " <small>%s</small>", path_name(program->path));
    markup(out, "</th><td class=\"n\">%zu</td>", program->passed);
}

/* Adds a row for PROGRAM, which links to card NUMBER unless that is 0. */
static void matrices_count(struct matrices *matrices, const struct author_record *author,
                           const struct program_record *program, size_t number)
{
    struct matrix *matrix = matrix_of(matrices, program->solver);
    matrix->rows = array_grow(matrix->rows, matrix->row_count, sizeof *matrix->rows);
    struct matrix_row *row = &matrix->rows[matrix->row_count++];
    *row = (struct matrix_row){.not_run_reason = run_meaning(program, program->runs)};
    start_row(&row->start, author, program, number);
    if (!program_ran(program))
        return;
    if (matrix->case_count == 0) {
        matrix->first_case = rates_add_cases(&matrices->rates, program);
        matrix->case_count = program->run_count;
    }
    assert(program->run_count == matrix->case_count);
    rates_count(&matrices->rates, matrix->first_case, program);
    row->cells = xcalloc(matrix->case_count, sizeof *row->cells);
    for (size_t i = 0; i < matrix->case_count; i++)
        row->cells[i] =
            (struct matrix_cell){(uint8_t)program->runs[i].verdict, program->runs[i].accepted};
}

/* For each case of MATRIX, whether it is among its COUNT hardest. The caller frees the array. */
static bool *pick_columns(const struct matrix *matrix, const struct rates *rates, size_t count)
{
    bool *picked = xcalloc(matrix->case_count, sizeof *picked);
    for (const struct rate **rate = rates->hardest_first; count > 0; rate++) {
        const size_t index = (size_t)(*rate - rates->items);
        if (index >= matrix->first_case && index < matrix->first_case + matrix->case_count) {
            picked[index - matrix->first_case] = true;
            count--;
        }
    }
    return picked;
}

/* The letter tells the verdict, and page.css colours the cell by its class. */
static void add_cell(struct buf *out, struct matrix_cell cell, size_t span)
{
    markup(out, "<td");
    if (span > 1)
        markup(out, " colspan=\"%zu\"", span);
    if (cell.verdict == VERDICT_AC)
        markup(out, ">✓</td>");
    else
        markup(out, " class=\"%s\">%.*s</td>",
               tone_class(verdict_tone(cell.verdict, cell.accepted)), 1,
               verdict_name(cell.verdict));
}

/* Neighbours with one verdict share a cell, since cells are what a browser spends its time on. */
static void add_cells(struct buf *out, const struct matrix_cell cells[], const bool picked[],
                      size_t count)
{
    const struct matrix_cell *last = NULL;
    size_t span = 0;
    for (size_t i = 0; i < count; i++) {
        if (!picked[i])
            continue;
        if (last && last->verdict != cells[i].verdict) {
            add_cell(out, *last, span);
            span = 0;
        }
        last = &cells[i];
        span++;
    }
    if (last)
        add_cell(out, *last, span);
}

static void add_rows(struct buf *out, const struct matrix *matrix, const bool picked[],
                     size_t columns)
{
    for (const struct matrix_row *row = matrix->rows; row < matrix->rows + matrix->row_count;
         row++) {
        buf_add(out, buf_span(&row->start));
        if (row->cells)
            add_cells(out, row->cells, picked, matrix->case_count);
        else
            markup(out, "<td class=\"broken\" colspan=\"%zu\">%s</td>", columns,
                   row->not_run_reason);
        markup(out, "</tr>\n");
    }
}

static void add_matrix(struct buf *out, const struct matrix *matrix, const struct rates *rates,
                       size_t most_cells)
{
    const size_t room = MAX(1, most_cells / matrix->row_count);
    const size_t columns = MIN(matrix->case_count, MIN(room, MAX_COLUMNS));
    bool *picked = pick_columns(matrix, rates, columns);
    if (columns < matrix->case_count)
        markup(out, "<p class=\"notice\">These are the %zu hardest of %s.</p>", columns,
               counted(matrix->case_count, "case").text);
    markup(out,
           "<div class=\"box\" role=\"region\" tabindex=\"0\" aria-label=\"Verdicts for %s\">"
           "<table class=\"matrix\"><thead><tr><th>Author</th><th class=\"n\">Passed</th>",
           matrix->solver);
    for (size_t i = 0; i < matrix->case_count; i++)
        if (picked[i])
            markup(out, "<th title=\"%s\">%zu</th>", rates->items[matrix->first_case + i].path,
                   i + 1);
    markup(out, "</tr></thead><tbody>\n");
    add_rows(out, matrix, picked, columns);
    page_end_table(out);
    free(picked);
}

static void add_key(struct buf *out)
{
    markup(out, "<p class=\"key\"><span><b>✓</b> accepted</span>");
    for (enum verdict verdict = VERDICT_PE; verdict > VERDICT_CE; verdict--)
        markup(out, " <span><b>%.*s</b> %s</span>", 1, verdict_name(verdict),
               verdict_meaning(verdict));
    markup(out, "</p>\n");
}

/* The rates must have been ranked. */
static void matrices_add_section(struct buf *out, const struct matrices *matrices)
{
    size_t shown = 0;
    for (size_t i = 0; i < matrices->count; i++)
        shown += matrices->items[i].case_count > 0;
    if (shown == 0)
        return;
    markup(out, "<section id=\"verdicts\"><h2>Authors by cases</h2>");
    add_key(out);
    for (size_t i = 0; i < matrices->count; i++) {
        if (matrices->items[i].case_count == 0)
            continue;
        if (shown > 1)
            markup(out, "<h3>%s</h3>", matrices->items[i].solver);
        add_matrix(out, &matrices->items[i], &matrices->rates, MAX_CELLS / shown);
    }
    markup(out, "</section>\n");
}

static void matrices_free(struct matrices *matrices)
{
    for (size_t i = 0; i < matrices->count; i++) {
        struct matrix *matrix = &matrices->items[i];
        for (size_t row = 0; row < matrix->row_count; row++) {
            buf_free(&matrix->rows[row].start);
            free(matrix->rows[row].cells);
        }
        free(matrix->rows);
        free(matrix->solver);
    }
    free(matrices->items);
    rates_free(&matrices->rates);
}

/*
 * The page of `judge`. It opens with what a teacher asks first: who needs help, which mistake was
 * commonest and which case was hardest. Programs are numbered from 1 as they come, and every name
 * on the page links to the card, #pN, that shows that program's first failure.
 */

enum { OPEN_AT_FIRST = 3 };

struct class_page {
    struct scores scores;
    struct causes causes;
    struct matrices matrices;
    struct buf authors; /* the rows of their table */
    struct buf cards;
    size_t programs;
    size_t verdicts[VERDICTS]; /* of programs */
    size_t undrawn;
};

static void add_failure(struct class_page *page, const struct program_record *program)
{
    struct buf *out = &page->cards;
    const struct run_record *run = program->first.run;
    markup(out, "<div class=\"about\"><p>");
    page_add_path(out, program->path);
    if (program_ran(program)) {
        markup(out, " passed %s of %s, and first failed on ", grouped(program->passed).text,
               counted(program->cases, "case").text);
        page_add_path(out, run->path);
    }
    markup(out, "</p>");
    add_hint(out, run);
    markup(out, "</div>");
    const struct failure_view exhibit = failure_view_of(&program->first, "Printed");
    if (out->len < DRAWING_BUDGET)
        failure_view_add(out, &exhibit);
    else
        page->undrawn++;
}

static void add_card(struct class_page *page, const struct author_record *author,
                     const struct program_record *program)
{
    struct buf *out = &page->cards;
    const struct run_record *run = program->first.run;
    markup(out, "<details class=\"card\" id=\"p%zu\" data-kind=\"%s\"%s><summary>", page->programs,
           verdict_name(run->verdict),
           page->programs - page->verdicts[VERDICT_AC] <= OPEN_AT_FIRST ? " open" : "");
    add_verdict(out, run->verdict, false);
    markup(out, " <span class=\"who\">");
    add_author(out, author);
    markup(out, " <small>%s</small></span> <span class=\"why\">%.*s</span></summary>",
           program->solver, SPAN_ARGUMENTS(run->detail));
    add_failure(page, program);
    markup(out, "</details>\n");
}

/* Returns the number of the author's first program that failed, or 0. */
static size_t add_programs(struct class_page *page, const struct author_record *author)
{
    size_t failure = 0;
    for (size_t i = 0; i < author->program_count; i++) {
        const struct program_record *program = &author->programs[i];
        const size_t number = ++page->programs;
        page->verdicts[program_verdict(program)]++;
        causes_count(&page->causes, author, program, number);
        matrices_count(&page->matrices, author, program, program->first.run ? number : 0);
        if (program->first.run)
            add_card(page, author, program);
        if (program->first.run && failure == 0)
            failure = number;
    }
    return failure;
}

static void add_program_line(struct buf *out, const struct program_record *program)
{
    const struct run_record *run = program->first.run;
    markup(out, "<p>");
    add_verdict(out, program_verdict(program), !run);
    if (!program->missing)
        markup(out, " <span class=\"path\"><b>%s</b></span>", path_name(program->path));
    if (run)
        markup(out, " <span class=\"aside\">%.*s</span>",
               SPAN_ARGUMENTS(run->hint.len > 0 ? run->hint : span_of(run_meaning(program, run))));
    markup(out, "</p>");
}

static void add_author_row(struct buf *out, const struct author_record *author, size_t failure)
{
    markup(out, "<tr data-kind=\"");
    for (size_t i = 0; i < author->program_count; i++)
        markup(out, "%s ", verdict_name(program_verdict(&author->programs[i])));
    markup(out, "\"><th>");
    add_linked_author(out, author, failure);
    markup(out, "</th><td class=\"n\">");
    style_add_decimal(out, author->score, 100, 2);
    page_add_meter(out, author->score, author->points);
    markup(out, "</td><td>");
    for (size_t i = 0; i < author->program_count; i++)
        add_program_line(out, &author->programs[i]);
    markup(out, "</td><td class=\"extra\">%s%s%.*s</td></tr>\n", author->late ? "late" : "",
           author->late && author->note.len > 0 ? "; " : "", SPAN_ARGUMENTS(author->note));
}

static bool add_row(struct report *report, const struct record *record, struct diag *diag)
{
    (void)diag;
    struct class_page *page = report->state;
    if (record->author) {
        const size_t failure = add_programs(page, record->author);
        scores_count(&page->scores, record->author, failure);
        add_author_row(&page->authors, record->author, failure);
    }
    return true;
}

static void add_conclusion(struct buf *out, const struct class_page *page,
                           const struct reports *run)
{
    const struct scores *scores = &page->scores;
    struct buf headline = {0};
    buf_printf(&headline, "%s of %s got full marks", grouped(scores->full_marks).text,
               counted(scores->count, "author").text);
    page_start(out, "ninegrid judge", run,
               scores->count > 0 && scores->full_marks == scores->count ? TONE_GOOD : TONE_NEUTRAL,
               buf_string(&headline));
    buf_free(&headline);
}

static void add_contents(struct buf *out, const struct class_page *page)
{
    markup(out, "<nav>");
    if (page->causes.count > 0)
        markup(out, "<a href=\"#causes\">Causes</a> ");
    markup(out, "<a href=\"#authors\">Authors</a> ");
    if (page->cards.len > 0)
        markup(out, "<a href=\"#failures\">First failures</a> ");
    if (page->matrices.rates.count > 0)
        markup(out, "<a href=\"#verdicts\">Authors by cases</a> ");
    markup(out, "</nav>\n");
}

static void add_overview(struct buf *out, struct class_page *page)
{
    scores_rank(&page->scores);
    causes_rank(&page->causes);
    rates_rank(&page->matrices.rates);
    markup(out, "<p class=\"lead\">");
    scores_add_averages(out, &page->scores);
    markup(out, " Accepted: <b>%s</b> of %s.</p>\n", grouped(page->verdicts[VERDICT_AC]).text,
           counted(page->programs, "program").text);
    add_contents(out, page);
    markup(out, "<div id=\"glance\"><section><h2>Who needs help</h2>");
    scores_add_lowest(out, &page->scores);
    markup(out, "</section>\n<section><h2>The commonest mistake</h2>");
    causes_add_commonest(out, &page->causes);
    markup(out, "</section>\n<section><h2>The hardest case</h2>");
    rates_add_hardest(out, &page->matrices.rates);
    markup(out, "</section></div>\n<div class=\"pair\">");
    scores_add_spread(out, &page->scores);
    rates_add_section(out, &page->matrices.rates);
    markup(out, "</div>\n");
    causes_add_section(out, &page->causes);
}

static void class_page_add_authors(struct buf *out, const struct class_page *page)
{
    struct filter filters[VERDICTS];
    for (enum verdict verdict = 0; verdict < VERDICTS; verdict++)
        filters[VERDICT_AC - verdict] =
            (struct filter){verdict_name(verdict), page->verdicts[verdict]};
    page_add_filters(out, "Find an author or a mistake", filters, VERDICTS);
    markup(out, "<section id=\"authors\"><h2>Authors</h2>");
    page_start_table(out, "Authors", "Author|#Score|Programs|?Note");
    buf_add(out, buf_span(&page->authors));
    page_end_table(out);
    markup(out, "</section>\n");
}

static void add_cards(struct buf *out, const struct class_page *page)
{
    markup(out, "<section id=\"failures\"><h2>The first failure of each program</h2>\n");
    if (page->undrawn > 0)
        markup(out,
               "<p class=\"notice\">To keep this page small, the last %s are not drawn. "
               "<code>--feedback</code> draws a case for everyone.</p>\n",
               grouped(page->undrawn).text);
    markup(out, "<div class=\"cards\" data-order=\"author=.who,verdict=.badge,cause=.why\">\n");
    buf_add(out, buf_span(&page->cards));
    markup(out, "</div></section>\n");
}

static bool end(struct report *report, struct diag *diag)
{
    struct class_page *page = report->state;
    struct buf out = {0};
    add_conclusion(&out, page, report->run);
    /* A shard may have nobody. */
    if (page->scores.count > 0) {
        add_overview(&out, page);
        class_page_add_authors(&out, page);
    }
    if (page->cards.len > 0)
        add_cards(&out, page);
    /* It is slow to lay out. Last, it is far enough down for a browser to put that off. */
    matrices_add_section(&out, &page->matrices);
    page_end(&out, page->scores.count > 0);
    const bool ok = report_write(report, &out, diag);
    buf_free(&out);
    return ok;
}

static void release(void *state)
{
    struct class_page *page = state;
    scores_free(&page->scores);
    causes_free(&page->causes);
    matrices_free(&page->matrices);
    buf_free(&page->authors);
    buf_free(&page->cards);
}

const struct report_format class_page_format = {
    .state_size = sizeof(struct class_page),
    .row = add_row,
    .end = end,
    .release = release,
};
