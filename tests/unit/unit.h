/* What every unit test has. */
#pragma once

#include "../support/support.h"
#include "base/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        cmocka_set_message_output(CM_OUTPUT_TAP);                                                  \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

/* Checks what OUT holds, and frees it. */
#define assert_buf_equal(out, wanted)                                                              \
    do {                                                                                           \
        assert_string_equal(buf_string(out), wanted);                                              \
        buf_free(out);                                                                             \
    } while (0)
