#include "judge/pages/student.h"

#include "base/buf.h"
#include "files/path.h"
#include "report/html/failure.h"
#include "report/html/page.h"
#include "report/judged.h"
#include "text/utf8.h"

#include <strings.h>
#include <sys/param.h>

void add_author(struct buf *out, const struct author_record *author)
{
    markup(out, "<bdi>%s</bdi>", author->name);
    if (*author->id && !strstr(author->name, author->id))
        markup(out, " <small>%s</small>", author->id);
}

void add_linked_author(struct buf *out, const struct author_record *author, size_t number)
{
    if (number > 0)
        markup(out, "<a href=\"#p%zu\">", number);
    add_author(out, author);
    markup(out, number > 0 ? "</a>" : "");
}

enum tone verdict_tone(enum verdict verdict, bool accepted)
{
    return accepted ? TONE_GOOD : verdict == VERDICT_WA ? TONE_BAD : TONE_BROKEN;
}

void add_verdict(struct buf *out, enum verdict verdict, bool accepted)
{
    page_add_badge(out, verdict_tone(verdict, accepted), verdict_name(verdict));
}

const char *run_meaning(const struct program_record *program, const struct run_record *run)
{
    return program->missing ? "no program to judge" : verdict_meaning(run->verdict);
}

void add_hint(struct buf *out, const struct run_record *run)
{
    if (run->hint.len > 0)
        markup(out, "<p class=\"hint\"><b>Hint</b> %.*s</p>", SPAN_ARGUMENTS(run->hint));
}

/* File names for authors' pages that are safe on any system, and differ even if case is ignored. */

/* The page for one author, to hand to that student. */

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

static bool is_taken(const struct strings *taken, const char *name)
{
    for (size_t i = 0; i < taken->count; i++)
        if (strcasecmp(taken->items[i], name) == 0)
            return true;
    return false;
}

/* A name such as "Ana_Lopez-00417.html" that is not among those TAKEN, which it then joins. */
static const char *page_name_take(struct strings *taken, const char *author, const char *id)
{
    struct buf name = {0};
    add_safely(&name, author);
    if (*id && !strstr(author, id)) {
        buf_add_char(&name, '-');
        add_safely(&name, id);
    }
    if (name.len == 0 || is_a_device(buf_span(&name)))
        buf_add_char(&name, '_');
    const size_t stem = name.len;
    buf_add_string(&name, ".html");
    for (size_t copy = 2; is_taken(taken, name.data); copy++) {
        buf_set_len(&name, stem);
        buf_printf(&name, ".%zu.html", copy);
    }
    strings_take(taken, name.data);
    return name.data;
}

/*
 * It is made from one author's record alone, so it can hold nothing about anyone else. Of a secret
 * case it gives only the verdict and the hint: its name and a detail could each give the case away.
 */

/* How much of their paths the cases share: the teacher's folders, which mean nothing here. */
static size_t shared_folders(const struct program_record *program)
{
    struct span shared = span_of(program->runs[0].path);
    for (size_t i = 1; i < program->run_count; i++)
        shared.len = span_common_prefix(shared, span_of(program->runs[i].path));
    const char *slash = memrchr(shared.data, '/', shared.len);
    return slash ? (size_t)(slash + 1 - shared.data) : 0;
}

static void add_case_name(struct buf *out, const struct run_record *run, size_t shared)
{
    if (run->secret)
        markup(out, "<i>a secret case</i>");
    else
        page_add_path(out, run->path + shared);
}

static void add_failure(struct buf *out, const struct program_record *program)
{
    const struct run_record *run = program->smallest.run;
    markup(out, "<div class=\"card\"><p>");
    add_verdict(out, run->verdict, false);
    markup(out, " <span class=\"who\"><span class=\"cause\">%s</span>", run_meaning(program, run));
    if (program_ran(program)) {
        markup(out, " on ");
        add_case_name(out, run, shared_folders(program));
    }
    markup(out, "</span> <span class=\"why\">%.*s</span></p><div class=\"about\">",
           SPAN_ARGUMENTS(run->secret ? span_of("") : run->detail));
    add_hint(out, run);
    markup(out, "</div>");
    const struct failure_view exhibit = failure_view_of(&program->smallest, "Your output");
    if (!run->secret)
        failure_view_add(out, &exhibit);
    markup(out, "</div>\n");
}

static void add_run(struct buf *out, const struct run_record *run, size_t number, size_t shared)
{
    markup(out, "<tr><td class=\"n\">%zu</td><td>", number);
    add_case_name(out, run, shared);
    if (run->weight != 1)
        markup(out, " <small>weight %u</small>", run->weight);
    markup(out, "</td><td>");
    add_verdict(out, run->verdict, run->accepted);
    markup(out, "</td><td>");
    if (run->verdict != VERDICT_AC)
        markup(out, "<p>%.*s</p>",
               SPAN_ARGUMENTS(run->secret ? span_of(verdict_meaning(run->verdict)) : run->detail));
    if (run->hint.len > 0)
        markup(out, "<p class=\"aside\">Hint: %.*s</p>", SPAN_ARGUMENTS(run->hint));
    markup(out, "</td></tr>\n");
}

static void add_runs(struct buf *out, const struct program_record *program, size_t most)
{
    const size_t shared = shared_folders(program);
    size_t listed = 0;
    markup(out, "<h3>Every verdict%s</h3>", program->smallest.run ? ", the failures first" : "");
    page_start_table(out, "Verdicts", "#No.|Case|Verdict|What happened");
    for (int accepted = 0; accepted <= 1; accepted++) {
        for (size_t i = 0; i < program->run_count && listed < most; i++) {
            if (program->runs[i].accepted == accepted) {
                add_run(out, &program->runs[i], i + 1, shared);
                listed++;
            }
        }
    }
    page_end_table(out);
    if (listed < program->run_count)
        markup(out, "<p class=\"notice\">This page leaves out %s.</p>",
               counted(program->run_count - listed, "case").text);
}

static void add_program(struct buf *out, const struct program_record *program, size_t most_listed)
{
    markup(out, "<section><h2>%s <small>%s</small></h2>",
           program->missing ? "No program" : path_name(program->path), program->solver);
    if (program_ran(program))
        markup(out, "<p class=\"lead\">It passed <b>%s</b> of %s, which scores <b>%s</b>.</p>",
               grouped(program->passed).text, counted(program->cases, "case").text,
               score_text(program->score).text);
    if (program->smallest.run && program_ran(program) && !program->smallest.run->secret)
        markup(out, "<h3>The smallest case that it failed</h3>");
    if (program->smallest.run)
        add_failure(out, program);
    if (program_ran(program))
        add_runs(out, program, most_listed);
    markup(out, "</section>\n");
}

static void add_score(struct buf *out, const struct author_record *author)
{
    markup(out, "<p class=\"lead\">For ");
    add_author(out, author);
    markup(out, author->late ? ", handed in late." : ".");
    if (author->puzzle_count > 1) {
        markup(out, " It is the mean of your best score for each puzzle: ");
        for (size_t i = 0; i < author->puzzle_count; i++)
            markup(out, "%s<b>%s</b> for %s", list_separator(i, author->puzzle_count, " and "),
                   score_text(author->best[i].score).text, author->best[i].solver);
        markup(out, ".");
    }
    markup(out, "</p>\n");
}

static void author_page_write(struct buf *out, const struct author_record *author)
{
    struct buf headline = {0};
    buf_printf(&headline, "You scored %s of %s", score_text(author->score).text,
               score_text(author->points).text);
    page_start(out, "ninegrid feedback", NULL,
               author->score == author->points ? TONE_GOOD : TONE_NEUTRAL, buf_string(&headline));
    buf_free(&headline);
    add_score(out, author);
    for (size_t i = 0; i < author->program_count; i++)
        add_program(out, &author->programs[i], MAX(1, MAX_LISTED / author->program_count));
    page_end(out, false);
}

/* A folder with a page for each author. */

struct feedback {
    struct strings names;
    struct buf page;
};

static bool write_page(struct report *report, const struct record *record, struct diag *diag)
{
    struct feedback *feedback = report->state;
    const struct author_record *author = record->author;
    if (!author)
        return true;
    buf_clear(&feedback->page);
    author_page_write(&feedback->page, author);
    return outfolder_add(report->folder, page_name_take(&feedback->names, author->name, author->id),
                         buf_span(&feedback->page), diag);
}

static void release(void *state)
{
    struct feedback *feedback = state;
    strings_free(&feedback->names);
    buf_free(&feedback->page);
}

const struct report_format feedback_format = {
    .state_size = sizeof(struct feedback),
    .row = write_page,
    .release = release,
};
