/*
 * The feedback pages: one for each author, to hand to that student. A page is made from that
 * author's total alone, so it says nothing about anyone else. All that it says about cases comes
 * from each mark's feedback, which has no secrets.
 */
#include "base/set.h"
#include "files/path.h"
#include "judge/pages/parts.h"
#include "report/markup.h"
#include "report/reports.h"
#include "text/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Of the name and of the id. Together they stay well below the 255 bytes that systems allow. */
enum { MAX_BYTES = 100 };

static bool is_safe(struct span character)
{
    if (character.len == 1)
        return is_letter(character.data[0]) || is_digit(character.data[0]) ||
               character.data[0] == '-';
    struct buf shown = {0};
    utf8_add_escaped(&shown, character, NEWLINES_ESCAPED);
    const bool printable = shown.len == character.len;
    buf_free(&shown);
    return printable;
}

static void add_safely(struct buf *name, const char *text)
{
    for (struct span rest = utf8_prefix(span_of(text), MAX_BYTES); rest.len > 0;) {
        const struct span character = utf8_first(rest);
        /* A command would take a name that starts with a dash for an option. */
        const bool option = name->len == 0 && character.data[0] == '-';
        buf_add(name, is_safe(character) && !option ? character : span_of("_"));
        rest = span_skip(rest, character.len);
    }
}

/* On Windows, con.html is the console. */
static bool is_a_device(struct span name)
{
    if (name.len == 4 && is_digit(name.data[3]))
        return span_starts_with_nocase(name, "com") || span_starts_with_nocase(name, "lpt");
    return span_equal_nocase(name, "con") || span_equal_nocase(name, "prn") ||
           span_equal_nocase(name, "aux") || span_equal_nocase(name, "nul");
}

/* Adds NAME to TAKEN, ignoring letter case as some file systems do. False if it was there. */
static bool take_name(struct set *taken, const char *name)
{
    char *lower = xstrdup(name);
    for (char *c = lower; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    bool added;
    set_add(taken, span_of(lower), 0, &added);
    free(lower);
    return added;
}

/* Returns a new string such as "Ana_Lopez-00417.html", which is safe on any system. */
static char *page_name(const struct submission *author, struct set *taken)
{
    struct buf name = {0};
    add_safely(&name, author->author);
    if (*author->id && !strstr(author->author, author->id)) {
        buf_add_char(&name, '-');
        add_safely(&name, author->id);
    }
    if (name.len == 0 || is_a_device(buf_span(&name)))
        buf_add_char(&name, '_');
    const size_t stem = name.len;
    buf_add_string(&name, ".html");
    for (size_t copy = 2; !take_name(taken, name.data); copy++) {
        buf_set_len(&name, stem);
        buf_printf(&name, ".%zu.html", copy);
    }
    return name.data;
}

static void add_failure(struct buf *out, const struct mark *mark, const struct result *result)
{
    markup(out, "<div class=\"card\"><p>");
    parts_add_verdict(out, result);
    markup(out, " <span class=\"who\"><span class=\"cause\">%s</span>",
           mark->program ? verdict_meaning(result->verdict) : mark_cause(mark, result));
    if (result->test) {
        markup(out, " on ");
        page_add_path(out, result->test->name);
    }
    markup(out, "</span> <span class=\"why\">%s</span></p><div class=\"about\">",
           buf_string(&result->detail));
    parts_add_hint(out, buf_string(&result->hint));
    markup(out, "</div>");
    parts_add_example(out, result, "Your output");
    markup(out, "</div>\n");
}

/* Names each known mistake once, however many secret cases it gave VERDICT. */
static void add_mistakes(struct buf *out, const struct feedback *feedback, enum verdict verdict)
{
    struct set named = {0};
    for (size_t i = 0; i < feedback->count; i++) {
        const struct case_verdict *run = &feedback->verdicts[i];
        if (run->verdict != verdict || !run->mistake)
            continue;
        bool added;
        set_add(&named, span_of(run->mistake), 0, &added);
        if (added)
            parts_add_hint(out, run->mistake);
    }
    set_free(&named);
}

static bool is_secret_failure(const struct case_verdict *run)
{
    return !run->name && !run->accepted;
}

static void add_secret_failures(struct buf *out, const struct feedback *feedback,
                                enum verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < feedback->count; i++)
        count +=
            is_secret_failure(&feedback->verdicts[i]) && feedback->verdicts[i].verdict == verdict;
    if (count == 0)
        return;
    markup(out, "<div class=\"card\"><p>");
    parts_add_badge(out, verdict, false);
    markup(out,
           " <span class=\"who\"><span class=\"cause\">%s</span> on <i>%s</i></span></p>"
           "<div class=\"about\">",
           verdict_meaning(verdict), counted(count, "secret case").text);
    add_mistakes(out, feedback, verdict);
    markup(out, "</div></div>\n");
}

/* On paper, this stands in for the table of every verdict. */
static void add_failure_counts(struct buf *out, const struct feedback *feedback)
{
    size_t counts[VERDICTS] = {0};
    for (size_t i = 0; i < feedback->count; i++)
        counts[feedback->verdicts[i].verdict] += !feedback->verdicts[i].accepted;
    size_t listed = 0;
    for (enum verdict verdict = VERDICT_PE; verdict > VERDICT_CE; verdict--)
        if (counts[verdict] > 0)
            markup(out, "%s %s on %s", listed++ == 0 ? " Failures:" : ";", verdict_meaning(verdict),
                   counted(counts[verdict], "case").text);
    markup(out, listed > 0 ? "." : "");
}

static void add_program(struct buf *out, const struct mark *mark)
{
    const char *title = mark->program ? path_name(mark->program->sources->name) : "No program";
    markup(out, "<section><h2>%s <small>%s</small></h2>", title, mark->set ? mark->set->name : "");
    const struct feedback *feedback = &mark->feedback;
    if (mark->verdict != VERDICT_CE) {
        markup(out, "<p class=\"lead\">It passed <b>%s</b> of %s, which scores <b>%s</b>.",
               grouped(mark->passed).text, counted(mark->count, "case").text,
               score_text(mark->score).text);
        add_failure_counts(out, feedback);
        markup(out, "</p>");
    }
    if (feedback->example_count > 0 && mark->verdict != VERDICT_CE)
        markup(out, "<h3>The smallest case that it failed%s</h3>",
               feedback->example_count > 1 ? ", for each cause" : "");
    for (size_t i = 0; i < feedback->example_count; i++)
        add_failure(out, mark, &feedback->examples[i]);
    for (enum verdict verdict = VERDICT_TLE; verdict < VERDICT_AC; verdict++)
        add_secret_failures(out, feedback, verdict);
    markup(out, "</section>\n");
}

static void add_run(struct buf *out, const struct case_verdict *run, size_t number)
{
    markup(out, "<tr><td class=\"n\">%zu</td><td>", number);
    if (run->name)
        page_add_path(out, run->name);
    else
        markup(out, "<i>a secret case</i>");
    if (run->weight != 1)
        markup(out, " <small>weight %u</small>", run->weight);
    markup(out, "</td><td>");
    parts_add_badge(out, run->verdict, run->accepted);
    markup(out, " %s</td></tr>\n", verdict_meaning(run->verdict));
}

static void add_runs(struct buf *out, const struct mark *mark, size_t most)
{
    const struct feedback *feedback = &mark->feedback;
    size_t listed = 0;
    markup(out, "<details class=\"fold\"><summary>Every verdict for %s%s</summary>",
           path_name(mark->program->sources->name),
           mark->passed < feedback->count ? ", the failures first" : "");
    page_start_table(out, "Verdicts", "#No.|Case|Verdict");
    for (int accepted = 0; accepted <= 1; accepted++) {
        for (size_t i = 0; i < feedback->count && listed < most; i++) {
            if (feedback->verdicts[i].accepted == accepted) {
                add_run(out, &feedback->verdicts[i], i + 1);
                listed++;
            }
        }
    }
    page_end_table(out);
    if (listed < feedback->count)
        markup(out, "<p class=\"notice\">This page leaves out %s.</p>",
               counted(feedback->count - listed, "case").text);
    markup(out, "</details>\n");
}

static void add_score(struct buf *out, const struct author_total *total,
                      const struct test_sets *sets)
{
    markup(out, "<p class=\"lead\">For ");
    parts_add_author(out, total->submission);
    markup(out, total->submission->late ? ", handed in late." : ".");
    if (sets->count > 1) {
        markup(out, " It is the mean of your best score for each puzzle: ");
        for (size_t i = 0; i < sets->count; i++)
            markup(out, "%s<b>%s</b> for %s", list_separator(i, sets->count, " and "),
                   score_text(total->best[i]).text, sets->items[i].name);
        markup(out, ".");
    }
    markup(out, "</p>\n");
    for (size_t i = 0; sets->count > 1 && i < sets->count; i++)
        if (!author_total_best(total, &sets->items[i]))
            markup(out, "<p class=\"notice\">No program for %s was found among your files.</p>\n",
                   sets->items[i].name);
}

/* On a phone a table of verdicts is many screens long, so every mistake comes before the first. */
static void add_page(struct buf *out, const struct author_total *total,
                     const struct gradebook *book)
{
    char *headline = xasprintf("You scored %s of %s", score_text(total->score).text,
                               score_text(book->points).text);
    page_start(out, "ninegrid feedback", NULL,
               total->score == book->points ? TONE_GOOD : TONE_NEUTRAL, headline);
    free(headline);
    add_score(out, total, book->sets);
    for (size_t i = 0; i < total->count; i++)
        add_program(out, &total->marks[i]);
    for (size_t i = 0; i < total->count; i++)
        if (total->marks[i].verdict != VERDICT_CE)
            add_runs(out, &total->marks[i], MAX(1, MAX_LISTED / total->count));
    parts_add_verdict_key(out, false);
    page_end(out, false);
}

/* The whole class is named, so that each author has the same file in whichever shard. */
static bool write_pages(struct report *report, struct diag *diag)
{
    const struct gradebook *book = report->run->book;
    struct set taken = {0};
    struct buf page = {0};
    bool ok = true;
    for (size_t i = 0, judged = 0; ok && judged < book->count; i++) {
        char *name = page_name(&book->class->items[i], &taken);
        if (book->totals[judged].submission == &book->class->items[i]) {
            buf_clear(&page);
            add_page(&page, &book->totals[judged++], book);
            ok = outfolder_add(report->folder, name, buf_span(&page), diag);
        }
        free(name);
    }
    buf_free(&page);
    set_free(&taken);
    return ok;
}

const struct report_format feedback_format = {.end = write_pages};
