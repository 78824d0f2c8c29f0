#include "report/html/causes.h"

#include "report/html/people.h"

#include <stdlib.h>
#include <sys/param.h>

enum { MOST_LINKED = 20, MOST_SHOWN = 50 };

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

void causes_count(struct causes *causes, const struct author_record *author,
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
        if (++cause->programs <= MOST_LINKED)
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

void causes_rank(struct causes *causes)
{
    if (causes->count > 0)
        qsort(causes->items, causes->count, sizeof *causes->items, commonest_first);
}

static void add_authors(struct buf *out, const struct cause *cause)
{
    buf_add(out, buf_span(&cause->authors));
    if (cause->programs > MOST_LINKED)
        markup(out, " and %s more", grouped(cause->programs - MOST_LINKED).text);
}

void causes_add_commonest(struct buf *out, const struct causes *causes)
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

void causes_add_section(struct buf *out, const struct causes *causes)
{
    if (causes->count == 0)
        return;
    markup(out, "<section id=\"causes\"><h2>Failures by cause</h2>");
    page_start_table(out, "Failures by cause", "Cause|Verdict|#Programs|?#Runs");
    for (size_t i = 0; i < MIN(causes->count, MOST_SHOWN); i++)
        add_cause(out, &causes->items[i], causes->items[0].programs);
    page_end_table(out);
    if (causes->count > MOST_SHOWN)
        markup(out, "<p class=\"aside\">And %s.</p>",
               counted(causes->count - MOST_SHOWN, "rarer cause").text);
    markup(out, "</section>\n");
}

void causes_free(struct causes *causes)
{
    for (size_t i = 0; i < causes->count; i++) {
        free(causes->items[i].text);
        buf_free(&causes->items[i].authors);
    }
    free(causes->items);
}
