#include "judge/class/blanks.h"

static const char *const names[BLANKS] = {
    [BLANK_SOURCE] = "{source}", [BLANK_FOLDER] = "{folder}",     [BLANK_CLASS] = "{class}",
    [BLANK_MAIN] = "{main}",     [BLANK_ENCODING] = "{encoding}",
};

enum blank blank_at(const char *text)
{
    enum blank blank = 0;
    while (blank < BLANKS && strncmp(text, names[blank], strlen(names[blank])) != 0)
        blank++;
    return blank;
}

bool blanks_are_known(const char *text)
{
    for (const char *brace = text; (brace = strchr(brace, '{')); brace++) {
        const size_t letters = strspn(brace + 1, "abcdefghijklmnopqrstuvwxyz");
        if (letters > 0 && brace[1 + letters] == '}' && blank_at(brace) == BLANKS)
            return false;
    }
    return true;
}

char *blanks_fill(const char *pattern, const char *const values[BLANKS])
{
    struct buf out = {0};
    buf_reserve(&out, 0);
    while (*pattern) {
        const enum blank blank = blank_at(pattern);
        buf_add(&out, blank < BLANKS ? span_of(values[blank]) : (struct span){pattern, 1});
        pattern += blank < BLANKS ? strlen(names[blank]) : 1;
    }
    return out.data;
}
