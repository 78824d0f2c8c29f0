#include "cases/secret.h"

#include "files/path.h"

#include <stdlib.h>

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_small_letter(char c)
{
    return c >= 'a' && c <= 'z';
}

/* Whether a word can start or end before byte AT, as in hidden_tests, hidden2 or HiddenTests. */
static bool is_word_boundary(struct span name, size_t at)
{
    if (at == 0 || at == name.len)
        return true;
    if (!is_letter(name.data[at - 1]) || !is_letter(name.data[at]))
        return true;
    if (!is_capital(name.data[at]))
        return false;
    if (is_small_letter(name.data[at - 1]))
        return true;
    return at + 1 < name.len && is_small_letter(name.data[at + 1]);
}

static bool has_word(struct span name, const char *word)
{
    for (size_t at = 0; at < name.len; at++) {
        if (!span_starts_with_nocase(span_skip(name, at), word))
            continue;
        if (is_word_boundary(name, at) && is_word_boundary(name, at + strlen(word)))
            return true;
    }
    return false;
}

static bool has_secret_folder(const char *path)
{
    static const char *const words[] = {"secret",  "secrets", "hidden",
                                        "hiddens", "private", "privates"};
    const struct span folders = span_between(path, path_name(path));
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (has_word(folders, words[i]))
            return true;
    return false;
}

bool file_is_secret(struct listed_file file)
{
    if (has_secret_folder(file.path))
        return true;
    /* The user may be in that folder, or have reached it by a link. */
    struct diag ignored;
    char *real = tree_real_path(file.tree, file.path, &ignored);
    const bool secret = real && has_secret_folder(real);
    free(real);
    return secret;
}
