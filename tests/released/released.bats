#!/usr/bin/env bats
# What scripts rely on, as the first release (commit d6eb314) did it: statuses, columns, answers
# and generated toggle suites. That release wrote all of written/, and the output in sessions/.
#
# To pin something more, add a "$ command" to a session and run ./replay on it with that release
# first in PATH. Change an expectation only to correct a wrong result, and say why in the commit.
load ../cli/common

replays() {
    local session=$TOP/tests/released/sessions/$1.txt
    "$TOP/tests/released/replay" "$session" | diff -u "$session" -
}

@test "grade, as released" { replays grade; }

@test "solve and advise, as released" { replays solve; }

@test "tables and settings, as released" { replays tables; }

@test "generate, as released" { replays generate; }

@test "judge, as released" {
    need_sandbox
    replays judge
}

@test "the released languages.yaml" {
    need_sandbox
    need g++
    need javac
    replays languages
}
