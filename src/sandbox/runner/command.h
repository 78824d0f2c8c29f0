/* What a new process does to become the command. */
#pragma once

#include "sandbox/runner/run.h"

/* STREAMS become its standard input, output and error. A failure is left in RUNNER->exec_error. */
_Noreturn void command_exec(const struct runner *runner, const struct limits *limits,
                            const int streams[3]);
