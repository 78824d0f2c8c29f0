#!/usr/bin/env bats
# What scripts rely on, as the releases did it: statuses, columns, answers and generated suites.
# Commit 2dee9ba wrote written/exported and the output of the sessions that are marked with its
# name below. Commit 435afc4 wrote written/project and its session, and d6eb314 wrote the rest.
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

@test "titles, linked answers and replacing a report, as released" { replays titles; }

@test "audit, as released in 2dee9ba" { replays audit; }

@test "export, as released in 2dee9ba" { replays export; }

@test "table conversion, as released in 2dee9ba" { replays convert; }

@test "pairing and archives, as released in 2dee9ba" { replays pairing; }

@test "course systems, rosters, marks and the cache, as released in 2dee9ba" {
    need_sandbox
    need javac
    replays classes
}

@test "folders with no lock grade and swap" { replays project; }
