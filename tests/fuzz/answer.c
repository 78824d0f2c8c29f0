/* Any bytes are refused, or are values that read the same once they are written plainly. */
#include "fuzz.h"

#include "grade/answer.h"
#include "solvers/solver.h"

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    struct buf scratch = {0};
    for (size_t i = 0; solvers[i]; i++) {
        struct buf lines = {0};
        struct buf again = {0};
        struct diag diag;
        if (answer_read((struct span){data, size}, NULL, solvers[i], &scratch, &lines, &diag)) {
            const bool read =
                answer_read(buf_span(&lines), NULL, solvers[i], &scratch, &again, &diag);
            assert(read && span_equal(buf_span(&lines), buf_span(&again)));
        } else {
            check_refusal(&diag);
        }
        buf_free(&lines);
        buf_free(&again);
    }
    buf_free(&scratch);
    return 0;
}
