#!/usr/bin/env bats
# The validator and the solution in a package. Set SEED to try other rules.
load ../cli/common

@test "under random rules, the solution matches the reference and the validator matches audit" {
    need gcc
    python3 -B "$BATS_TEST_DIRNAME/random_rules.py" "${SEED:-1}"
}

@test "the solution passes judge on its package" {
    need gcc
    need_sandbox
    printf 'extends: classic\npayouts: {6: 1000000000000}\n' >large.yaml
    ninegrid generate -q --count 5 --payouts large.yaml lottery lottery-data
    ninegrid generate -q --count 5 --glyphs pixel-5x7 --toggles 4 toggle toggle-data
    for puzzle in lottery toggle; do
        expect 0 ninegrid export --layout kattis -o $puzzle $puzzle-data
        expect 0 ninegrid judge -p $puzzle/submissions/accepted/solution.c $puzzle
    done
}
