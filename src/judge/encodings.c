#include "judge/encodings.h"

#include "files/path.h"
#include "judge/languages/source.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <strings.h>

static bool state_for_folder(const char *folder, struct diag *diag)
{
    char *encoding = NULL;
    if (!settings_find_encoding(folder, &encoding, diag))
        return false;
    if (!encoding)
        return true;
    const char *const earlier = decode_stated_encoding();
    const bool agrees = !earlier || strcasecmp(earlier, encoding) == 0;
    if (agrees)
        decode_state_encoding(encoding);
    else
        diag_set(diag, NOWHERE,
                 "the settings for the programs and the roster name both %s and %s; choose one "
                 "with --encoding",
                 earlier, encoding);
    free(encoding);
    return agrees;
}

static bool state_for_file(const char *path, struct diag *diag)
{
    char *folder = path_folder(path);
    const bool ok = state_for_folder(folder, diag);
    free(folder);
    return ok;
}

bool class_state_encoding(const struct strings *programs, const char *roster, struct diag *diag)
{
    if (decode_stated_encoding())
        return true;
    if (roster && !state_for_file(roster, diag))
        return false;
    if (programs->count == 1 && path_is_folder(programs->items[0]))
        return state_for_folder(programs->items[0], diag);
    /* Several folders may be one for each student, whose settings must not affect the others. */
    for (size_t i = 0; i < programs->count; i++)
        if (!state_for_file(programs->items[i], diag))
            return false;
    return true;
}

static bool is_ascii(struct span text)
{
    for (size_t i = 0; i < text.len; i++)
        if (is_wide(text.data[i]))
            return false;
    return true;
}

static bool answers_are_ascii(const struct test_sets *sets)
{
    for (size_t i = 0; i < sets->count; i++)
        for (size_t j = 0; j < sets->items[i].count; j++)
            if (!is_ascii(buf_span(&sets->items[i].cases[j].answer)))
                return false;
    return true;
}

/* Whether the backslash at INDEX would change the program if it were half of a character. */
static bool is_doubtful_backslash(struct span source, size_t index)
{
    if (!may_be_half_a_character(source, index))
        return false;
    const struct span after = span_skip(source, index + 1);
    if (span_starts_with(span_trim_start(after, " \t\r"), "\n"))
        return true;
    /* After whole pairs of bytes it is a character of its own. */
    size_t run = 0;
    while (may_be_half_a_character(source, index - run))
        run++;
    if (run % 2 == 0)
        return false;
    /* An escape such as \n compiles either way. */
    return after.len == 0 || !strchr("nrt", after.data[0]);
}

static bool has_doubtful_backslash(struct span source)
{
    for (size_t i = 0; i < source.len; i++)
        if (source.data[i] == '\\' && is_doubtful_backslash(source, i))
            return true;
    return false;
}

/* Java allows any letter in a name, so its compiler must know which bytes are letters. */
static bool has_undecoded_name(const struct submitted_file *file)
{
    if (!file->language || !file->language->has_classes)
        return false;
    struct tokens code = code_tokens(file->language, buf_span(&file->bytes));
    for (struct span token; tokens_next(&code, &token);)
        if (!strchr("\"'", token.data[0]) && !is_ascii(token))
            return true;
    return false;
}

/* Returns why FILE cannot be judged fairly until it is decoded, or NULL. */
static const char *need_to_decode(const struct submitted_file *file, bool has_ascii_answers)
{
    const struct span source = buf_span(&file->bytes);
    if (file->language && file->language->is_executable)
        return NULL;
    const size_t nuls = span_count(source, '\0');
    if (nuls > source.len / 3 && !memmem(source.data, source.len, "\0\0\0", 3))
        return "it has NUL bytes, as UTF-16 does";
    struct buf text = {0};
    const bool is_decoded = decode(source, decode_stated_encoding(), &text).name != NULL;
    buf_free(&text);
    if (is_decoded)
        return NULL;
    if (!has_ascii_answers)
        return "the answers are not ASCII";
    if (has_doubtful_backslash(source))
        return "a backslash in it may be half of a character";
    return has_undecoded_name(file) ? "a name in it is not ASCII" : NULL;
}

static bool check_file(const struct submitted_file *file, bool has_ascii_answers, struct diag *diag)
{
    /* An archive that cannot be read is usually its author's fault, but this one is not. */
    if (file->role == FILE_UNREADABLE && strstr(file->skip_reason, ENCODING_ADVICE))
        return diag_fail_in(diag, file->path, "%s", file->skip_reason);
    if (file->role == FILE_UNREADABLE || file->role == FILE_OTHER)
        return true;
    const char *const need = need_to_decode(file, has_ascii_answers);
    if (!need)
        return true;
    if (decode_stated_encoding())
        return diag_fail_in(diag, file->path,
                            "this source is neither UTF-8 nor %s, and %s; convert it to UTF-8, or "
                            "correct --encoding",
                            decode_stated_encoding(), need);
    return diag_fail_in(diag, file->path, "this source is not UTF-8, and %s; " ENCODING_ADVICE,
                        need);
}

bool class_check_decoded(const struct submissions *class, const struct test_sets *sets,
                         struct diag *diag)
{
    const bool has_ascii_answers = answers_are_ascii(sets);
    for (size_t i = 0; i < class->count; i++)
        for (size_t j = 0; j < class->items[i].file_count; j++)
            if (!check_file(&class->items[i].files[j], has_ascii_answers, diag))
                return false;
    return true;
}
