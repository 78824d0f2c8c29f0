/* What every libFuzzer target has. */
#pragma once

#include "../support/support.h"

#include <assert.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const char *data, size_t size);

/* Every refusal names a line and a cause. */
static inline void check_refusal(const struct diag *diag)
{
    assert(diag->at.line > 0 && diag->text[0] != '\0');
}
