#include "report/judged.h"

static const struct {
    const char *name;
    const char *meaning;
} verdicts[VERDICTS] = {
    [VERDICT_CE] = {"CE", "did not compile"},
    [VERDICT_TLE] = {"TLE", "too slow"},
    [VERDICT_MLE] = {"MLE", "too much memory"},
    [VERDICT_OLE] = {"OLE", "too much output"},
    [VERDICT_RE] = {"RE", "ended with an error"},
    [VERDICT_WA] = {"WA", "wrong answer"},
    [VERDICT_PE] = {"PE", "right values, wrong layout"},
    [VERDICT_AC] = {"AC", "accepted"},
};

const char *verdict_name(enum verdict verdict)
{
    return verdicts[verdict].name;
}

const char *verdict_meaning(enum verdict verdict)
{
    return verdicts[verdict].meaning;
}
