#include "batch/findings.h"

const struct fault_kind fault_kinds[FAULTS] = {
    [FAULT_MALFORMED] = {"malformed", "that cannot be read", false},
    [FAULT_WRONG_ANSWER] = {"wrong-answer", "with a wrong answer", false},
    [FAULT_OUTSIDE_STATEMENT] = {"outside-statement", "outside the statement", false},
    [FAULT_MIXED_RULES] = {"mixed-rules", "under other rules than most", false},
    [FAULT_NO_ANSWER] = {"no-answer", "with no answer", true},
    [FAULT_NOT_EXACT] = {"not-exact", "not in the statement's exact form", true},
    [FAULT_DUPLICATE] = {"duplicate", "the same as an earlier one", true},
};

void finding_add(struct finding *finding, const char *path, const char *reason)
{
    finding->cases++;
    if (finding->paths.count < CASES_NAMED) {
        strings_add(&finding->paths, path);
        strings_add(&finding->reasons, reason);
    }
}

void finding_add_all(struct finding *finding, const struct finding *other, const char *reason)
{
    for (size_t i = 0; i < other->paths.count; i++)
        finding_add(finding, other->paths.items[i], reason ? reason : other->reasons.items[i]);
    finding->cases += other->cases - other->paths.count;
}

void finding_free(struct finding *finding)
{
    strings_free(&finding->paths);
    strings_free(&finding->reasons);
    *finding = (struct finding){0};
}
