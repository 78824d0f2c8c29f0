/* Any bytes are refused, or are settings within the limits. */
#include "fuzz.h"

#include "batch/settings.h"

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    struct node root;
    struct choices choices;
    struct position at[TABLE_ANY];
    struct diag diag;
    if (yaml_parse((struct span){data, size}, &root, &diag) &&
        settings_read(&root, &choices, at, &diag))
        assert(choices.toggles <= MAX_TOGGLES);
    else
        check_refusal(&diag);
    node_free(&root);
    return 0;
}
