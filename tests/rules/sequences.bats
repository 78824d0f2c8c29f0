#!/usr/bin/env bats
# The properties of a folder's rules, over random sequences of commands. For a longer run:
#
#     SEEDS=500 FIRST_SEED=1000 bats tests/rules/sequences.bats
load ../cli/common

@test "folders keep their rules through random sequences of commands" {
    python3 -B "$BATS_TEST_DIRNAME/sequences.py" "${FIRST_SEED:-1}" "${SEEDS:-6}" >log ||
        { cat log && false; }
    # The sequences prove little unless they reach each of these.
    for outcome in "an edit reached a folder" "a swap was refused" "swap reported answer" \
        "swap reported redrawn" "an export was refused" "an export was written"; do
        has "$(cat log)" "$outcome"
    done
}
