#include "judge/marks/hints.h"

#include "files/path.h"
#include "judge/languages/source.h"
#include "judge/marks/mistakes.h"

#include <stdlib.h>
#include <sys/param.h>

/*
 * A prompt runs into the answer, and may hold numbers of its own. So both texts are cut into words
 * and numbers, and the answer's must come in their order among the output's:
 *
 *     Enter row 1: Enter row 2: You win:180.      has the answer 180, and prompts
 */

enum kind { KIND_OTHER, KIND_NUMBER, KIND_LETTERS, KIND_FOREIGN };

/* A sign or a decimal point counts only with a digit after it. */
static enum kind kind_at(struct span text, size_t at, char inner_mark)
{
    const char c = text.data[at];
    if (is_digit(c) || (c == inner_mark && at + 1 < text.len && is_digit(text.data[at + 1])))
        return KIND_NUMBER;
    if (is_letter(c))
        return KIND_LETTERS;
    return (uint8_t)c >= 0x80 ? KIND_FOREIGN : KIND_OTHER;
}

/* Takes from REST its next word or number. */
static bool next_term(struct span *rest, struct span *term)
{
    while (rest->len > 0 && kind_at(*rest, 0, '-') == KIND_OTHER)
        *rest = span_skip(*rest, 1);
    *term = (struct span){rest->data, rest->len > 0};
    while (term->len < rest->len && kind_at(*rest, term->len, '.') == kind_at(*rest, 0, '-'))
        term->len++;
    *rest = span_skip(*rest, term->len);
    return term->len > 0;
}

/* A word that can be part of an answer is an extra value, and not a prompt. */
static bool is_prompt(struct span term, struct span answer, const struct solver *solver)
{
    enum { ENOUGH = 1024 };
    if (kind_at(term, 0, '-') == KIND_NUMBER)
        return false;
    for (const char *const *word = solver ? solver->answer_words : NULL; word && *word; word++)
        if (span_equal_nocase(term, *word))
            return false;
    answer.len = MIN(answer.len, ENOUGH);
    for (struct span value; next_term(&answer, &value);)
        if (span_equal(value, term))
            return false;
    return true;
}

/* Whether OUTPUT has the values of ANSWER in their order, and words besides. SOLVER may be NULL. */
static bool has_prompts(struct span answer, struct span output, const struct solver *solver)
{
    struct span rest = answer;
    struct span wanted;
    bool missing = next_term(&rest, &wanted);
    bool prompted = false;
    for (const char *sign = ">:?"; *sign; sign++)
        prompted |= span_count(output, *sign) > 0 && span_count(answer, *sign) == 0;
    if (!missing)
        return false;
    for (struct span term; next_term(&output, &term);) {
        if (missing && span_equal(term, wanted))
            missing = next_term(&rest, &wanted);
        else
            prompted = prompted || is_prompt(term, answer, solver);
    }
    return !missing && prompted;
}

/*
 * Common mistakes that come from other courses and other compilers. Each is named only when the run
 * shows its symptom and, if the symptom has other causes, the source shows the mistake too.
 */

static bool has_code(const struct program *program, const char *const phrases[])
{
    struct buf store = {0};
    bool found = false;
    for (size_t i = 0; !found && !program->language->is_executable && i < program->count; i++)
        found = code_find(code_live(program->language, program->sources[i].bytes, &store), phrases);
    buf_free(&store);
    return found;
}

static bool complains_of(const struct result *result, const char *const words[])
{
    while (*words && !strstr(buf_string(&result->errors), *words))
        words++;
    return *words;
}

static bool is_rejected_for(const struct program *program, const struct result *rejection,
                            const char *const words[])
{
    for (; *words; words++)
        if (complains_of(rejection, PHRASES(*words)) && has_code(program, PHRASES(*words)))
            return true;
    return false;
}

/* Returns a hint if the source has something that no contest judge accepts, or else NULL. */
static const char *hint_for_compile_error(const struct program *program,
                                          const struct result *rejection)
{
    if (strcmp(path_extension(program->sources->name), ".c") == 0 &&
        has_code(program,
                 PHRASES("using namespace", "std::", "<iostream>", "<cstdio>", "<bits/stdc",
                         "<vector>", "<string>", "<cstdlib>", "<cstring>", "<cmath>")))
        return "this is C++ in a .c file; name it .cpp";
    if (complains_of(rejection, PHRASES("conio.h:")) ||
        is_rejected_for(program, rejection, PHRASES("getch", "_getch", "getche", "clrscr")))
        return "only DOS and Windows have conio.h, with getch() and clrscr(); leave it out";
    if (complains_of(rejection,
                     PHRASES("windows.h:", "Windows.h:", "stdafx.h:", "pch.h:", "tchar.h:")))
        return "only Windows has windows.h, stdafx.h and similar headers; leave them out";
    if (is_rejected_for(program, rejection,
                        PHRASES("scanf_s", "printf_s", "gets_s", "sscanf_s", "fscanf_s",
                                "sprintf_s", "strcpy_s", "strcat_s", "fopen_s")))
        return "only Visual C++ has scanf_s and the other _s functions; use scanf and the other "
               "standard functions";
    if (is_rejected_for(program, rejection, PHRASES("gets")))
        return "gets() was removed from the language; use fgets() or getline()";
    if (complains_of(rejection, PHRASES("must return")) && has_code(program, PHRASES("void main(")))
        return "C++ has no void main; write int main";
    return NULL;
}

/* What the source shows. It is read once, however many cases fail. */
struct source_facts {
    bool has_void_main;
    bool lacks_return;
    bool may_be_local_only; /* it asks whether it is being judged */
    bool reopens_output;
    bool reads_named_file;
};

static const char *hint_for_ending(const struct source_facts *facts, const struct result *result)
{
    if (facts->lacks_return && (result->crashed || result->verdict < VERDICT_RE))
        return "a function that should return a value has no return statement, which in C++ can "
               "crash or loop; return a value, or declare the function void";
    if (!result->right_values || result->output.len == 0)
        return NULL;
    if (result->verdict == VERDICT_TLE && result->idled)
        return "the output is right, but then it waits; end without a pause or a sleep";
    if (result->verdict != VERDICT_RE)
        return NULL;
    if (complains_of(result, PHRASES("EOFError", "NoSuchElementException")))
        return "the output is right, but then it reads past the end of the input, as with a final "
               "input() that waits for Enter; leave that out";
    if (result->crashed || complains_of(result, PHRASES("Traceback", "Exception in thread")))
        return "the output is right, but then it crashes";
    if (result->errors.len == 0 && facts->has_void_main)
        return "the output is right, but void main leaves a non-zero exit status; write int main, "
               "and return 0";
    return "the output is right, but then it exits with a non-zero status; end with return 0";
}

/* Whether a call of freopen that no `if` guards is given STREAM. */
static bool reopens(const struct program *program, const char *stream)
{
    struct buf store = {0};
    struct tokens code = code_live(program->language, program->sources->bytes, &store);
    bool guarded = false;
    bool in_call = false;
    bool found = false;
    for (struct span token; !found && tokens_next(&code, &token);) {
        found = in_call && span_equal(token, span_of(stream));
        guarded = token.data[0] != ';' && (guarded || span_starts_with_nocase(token, "if"));
        in_call = token.data[0] != ';' &&
                  (in_call || (!guarded && span_equal(token, span_of("freopen"))));
    }
    buf_free(&store);
    return found;
}

static bool reads_a_named_file(const struct program *program)
{
    bool reads_input = false;
    for (size_t i = 0; i < program->count; i++)
        reads_input |= code_reads_input(code_tokens(program->language, program->sources[i].bytes));
    return reopens(program, "stdin") ||
           (has_code(program,
                     PHRASES("fopen(", "ifstream", "fstream", "FileReader", "new File(")) &&
            (!reads_input || has_code(program, PHRASES("ifstream cin"))));
}

/* Takes the tokens up to and including the CLOSE that matches an OPEN which was just taken. */
static bool block_has_return(struct tokens *code, char open, char close)
{
    bool found = false;
    struct span token;
    for (size_t depth = 1; depth > 0 && tokens_next(code, &token);) {
        depth = depth + (token.data[0] == open) - (token.data[0] == close);
        found |= span_equal(token, span_of("return"));
    }
    return found;
}

/* Whether a C++ function other than main is declared with a plain type, and never returns. */
static bool lacks_return(const struct program *program)
{
    if (!program->language->has_preprocessor ||
        strcmp(path_extension(program->sources->name), ".c") == 0)
        return false;
    struct tokens code = code_tokens(program->language, program->sources->bytes);
    for (struct span type, name; tokens_next(&code, &type);) {
        struct tokens rest = code;
        if (!code_find((struct tokens){.rest = type},
                       PHRASES("int", "long", "bool", "char", "double", "string")) ||
            !tokens_next(&rest, &name) || span_equal(name, span_of("main")) ||
            !tokens_take(&rest, "("))
            continue;
        block_has_return(&rest, '(', ')');
        if (tokens_take(&rest, "{") && !block_has_return(&rest, '{', '}'))
            return true;
        code = rest;
    }
    return false;
}

static struct source_facts read_facts(const struct program *program)
{
    if (program->language->is_executable)
        return (struct source_facts){0};
    return (struct source_facts){
        .has_void_main = has_code(program, PHRASES("void main(")) &&
                         !has_code(program, PHRASES("void main(String")),
        .lacks_return = lacks_return(program),
        .may_be_local_only = has_code(program, PHRASES("ONLINE_JUDGE")),
        .reopens_output = reopens(program, "stdout"),
        .reads_named_file = reads_a_named_file(program),
    };
}

static const char *hint_for_named_files(const struct source_facts *facts,
                                        const struct result *result, bool mostly_fails)
{
    if (result->verdict == VERDICT_AC || result->right_values)
        return NULL;
    if (result->verdict == VERDICT_WA && result->output.len == 0 &&
        (result->wrote_a_file || (!facts->may_be_local_only && facts->reopens_output)))
        return "it writes to a named file; print the answer on standard output";
    if ((result->verdict == VERDICT_RE &&
         complains_of(result, PHRASES("FileNotFound", "NoSuchFileException"))) ||
        (mostly_fails && !facts->may_be_local_only && facts->reads_named_file))
        return "it opens a named file, which is not there; read the case from standard input";
    return NULL;
}

static void give(struct result *result, const char *hint)
{
    if (hint && result->hint.len == 0)
        buf_add_string(&result->hint, hint);
}

static size_t count_verdicts(const struct test_set *set, const struct result results[],
                             enum verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < set->count; i++)
        count += results[i].verdict == verdict;
    return count;
}

/* A few short answers turn up by chance in any long output, so most wrong ones must have them. */
static void hint_at_prompts(const struct test_set *set, struct result results[])
{
    bool *prompts = xcalloc(set->count, sizeof *prompts);
    size_t count = 0;
    for (size_t i = 0; i < set->count; i++) {
        prompts[i] =
            (results[i].verdict == VERDICT_WA || results[i].verdict == VERDICT_RE) &&
            has_prompts(buf_span(&set->cases[i].answer), buf_span(&results[i].output), set->solver);
        count += prompts[i];
    }
    for (size_t i = 0; i < set->count; i++)
        if (prompts[i] && 2 * count > count_verdicts(set, results, VERDICT_WA))
            give(&results[i], "the right values are there, but so are prompts or other words; "
                              "print nothing but the answer");
    free(prompts);
}

/* A program that never finishes, or that times out on an easy case, is stuck and not just slow. */
static void hint_at_slowness(const struct test_set *set, struct result results[])
{
    struct buf *hints = xcalloc(set->count, sizeof *hints);
    bool finished = false;
    bool stuck = false;
    for (size_t i = 0; i < set->count; i++) {
        finished |= result_is_finished(&results[i]);
        stuck |= results[i].verdict == VERDICT_TLE &&
                 (results[i].idled || !set->solver->slow_hint(set->cases[i].puzzle, &hints[i]));
    }
    for (size_t i = 0; i < set->count; i++) {
        give(&results[i], finished && !stuck ? hints[i].data : NULL);
        buf_free(&hints[i]);
    }
    free(hints);
}

void hints_add(const struct program *program, const struct test_set *set, struct result results[])
{
    if (results->verdict == VERDICT_CE) {
        give(results, hint_for_compile_error(program, results));
        return;
    }
    const size_t right =
        count_verdicts(set, results, VERDICT_AC) + count_verdicts(set, results, VERDICT_PE);
    if (right == set->count)
        return;
    const struct source_facts facts = read_facts(program);
    hint_at_prompts(set, results);
    for (size_t i = 0; i < set->count; i++) {
        give(&results[i], hint_for_ending(&facts, &results[i]));
        give(&results[i], hint_for_named_files(&facts, &results[i], 2 * right < set->count));
    }
    if (set->solver)
        mistakes_add_hints(set, results);
    if (set->solver && set->solver->slow_hint)
        hint_at_slowness(set, results);
}
