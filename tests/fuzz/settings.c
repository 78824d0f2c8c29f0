/* Any bytes are refused, or are settings within the limits. */
#include "fuzz.h"

#include "cases/settings.h"

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    struct node root;
    struct overrides choices;
    struct diag diag;
    if (yaml_parse((struct span){data, size}, &root, &diag) &&
        overrides_read(&root, &choices, &diag))
        assert(choices.weight.value <= MAX_WEIGHT);
    else
        check_refusal(&diag);
    node_free(&root);
    return 0;
}
