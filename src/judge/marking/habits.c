/*
 * Habits from other courses and other compilers. Each is named only when the run shows its symptom
 * and, where the symptom has other causes, the source shows the habit too.
 */
#include "judge/marking/hints.h"

#include "files/path.h"
#include "judge/class/code.h"

static bool has_code(const struct program *program, const char *const phrases[])
{
    struct buf store = {0};
    bool found = false;
    for (size_t i = 0; !found && program->language->extensions.count > 0 && i < program->count; i++)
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

const char *habit_of_source(const struct program *program, const struct result *rejection)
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
        return "only Windows has windows.h, stdafx.h and the like; leave them out";
    if (is_rejected_for(program, rejection,
                        PHRASES("scanf_s", "printf_s", "gets_s", "sscanf_s", "fscanf_s",
                                "sprintf_s", "strcpy_s", "strcat_s", "fopen_s")))
        return "only Visual C++ has scanf_s and the other _s functions; use scanf and the "
               "like";
    if (complains_of(rejection, PHRASES("must return")) && has_code(program, PHRASES("void main(")))
        return "C++ has no void main; write int main";
    return NULL;
}

static bool has_void_main(const struct program *program)
{
    return has_code(program, PHRASES("void main(")) &&
           !has_code(program, PHRASES("void main(String"));
}

const char *habit_of_ending(const struct program *program, const struct result *result)
{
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
    if (result->errors.len == 0 && has_void_main(program))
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

const char *habit_of_files(const struct program *program, const struct result *result,
                           bool mostly_fails)
{
    if (result->verdict == VERDICT_AC || result->right_values)
        return NULL;
    const bool may_be_at_home = has_code(program, PHRASES("ONLINE_JUDGE"));
    if (result->verdict == VERDICT_WA && result->output.len == 0 &&
        (result->wrote_a_file || (!may_be_at_home && reopens(program, "stdout"))))
        return "it writes to a named file; print the answer on standard output";
    if ((result->verdict == VERDICT_RE &&
         complains_of(result, PHRASES("FileNotFound", "NoSuchFileException"))) ||
        (mostly_fails && !may_be_at_home && reads_a_named_file(program)))
        return "it opens a named file, which is not there; read the case from standard input";
    return NULL;
}
