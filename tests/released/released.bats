#!/usr/bin/env bats
# What users rely on from one release to the next: that their stored files open, and that commands
# give the documented statuses, columns and answers. Releases wrote the files in written/.
#
# To keep more, add files that a release wrote, add a "$ command" to a session, and run ./replay on
# it with that release first in PATH. Change an expectation only to correct a wrong result, or for
# a break that NEWS describes.
load ../cli/common

replays() {
    local session=$TOP/tests/released/sessions/$1.txt
    "$TOP/tests/released/replay" "$session" | diff -u "$session" -
}

@test "stored folders grade with the documented statuses and columns" { replays grade; }

@test "solve and advise print the documented answers" { replays solve; }

@test "stored tables and settings open, and options override them" { replays tables; }

@test "a seed decides every byte of a generated suite" { replays generate; }

@test "judge gives the documented verdicts and columns" {
    need_sandbox
    replays judge
}

@test "a stored languages file opens and runs each language" {
    need_sandbox
    need g++
    need javac
    replays languages
}

@test "titled answers, linked answers and older reports are handled" { replays titles; }

@test "audit gives the documented checks" { replays audit; }

@test "export writes the documented layouts, and stored exports grade" { replays export; }

@test "tables converts each documented format" { replays convert; }

@test "stored folders and archives pair in each documented naming" { replays pairing; }

@test "downloads and rosters of each course system give the documented marks" {
    need_sandbox
    need javac
    replays classes
}

@test "stored folders with no lock grade and swap" { replays project; }
