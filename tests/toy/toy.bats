#!/usr/bin/env bats
# A third puzzle works in every command, with nothing but its folder and its name in the list.
load ../cli/common

toy() {
    NINEGRID_TABLES=$BATS_TEST_DIRNAME/tables "${BUILD:-$TOP}/ninegrid-toy" "$@"
}

# The example in noughts.c: four crosses and three noughts.
board() {
    mkdir -p "$(dirname "$1")"
    printf 'XOX\nOX.\nO.X\n' >"$1.in"
    printf 'X\n18\n' >"$1.out"
}

@test "it is graded beside the other two" {
    board t/1
    ticket t/2.in t/2.out
    cat "$DISPLAY_CASE" >t/3.in
    printf 'Sample Input:\nOOO\nXOX\nXXO\nSample Output:\nO\n22\n' >t/4.in
    printf 'XOX\nOX\n' >t/5.in
    expect 1 toy grade t
    column_is solver "noughts|lottery|toggle|noughts|noughts"
    column_is status "pass|pass|solved|pass|error"
    prints "line 2, column 1: expected three rows of X, O and ., found 'OX'"
}

@test "its table is swapped by an option or a setting" {
    board t/1
    echo 'worth: {X: 10, O: 1}' >t/tens.yaml
    expect 1 toy grade --worth t/tens.yaml t
    column_is answer "X 43"
    prints "the marks are worth 43"
    echo 'worth: tens.yaml' >t/ninegrid.yaml
    expect 1 toy grade t
    column_is table tens.yaml
    expect 2 toy grade --payouts t/tens.yaml t
    says "expected a table of payouts, found a table of worth"
}

@test "help, tables and solve know it" {
    board 1
    has "$(toy help grade)" --worth=TABLE
    has "$(toy tables)" "A cross is worth a little more"
    has "$(toy tables plain)" "O is worth 2"
    has "$(toy tables --format yaml plain)" "worth: {X: 3, O: 2}"
    has "$(toy solve --explain 1.in)" "X has 4 marks, and O has 3."
}

@test "it is generated and judged, with a hint" {
    need_sandbox
    toy generate noughts t
    expect 0 toy grade --strict t
    mkdir class
    for pair in ana:2 bob:0; do
        cat >"class/${pair%:*}.py" <<END
import sys
board = sys.stdin.read()
x, o = board.count("X"), board.count("O")
print("X" if x > o else "O" if o > x else "draw")
print(3 * x + ${pair#*:} * o)
END
    done
    expect 1 toy judge -p class -o verdicts.csv --gradebook - t
    column_is passed "12|0"
    prints "hint: the noughts got no points"
}

@test "with no templates, its package has only data" {
    mkdir t && printf 'XXX\nXXX\nXXX\n' >t/1.in
    expect 0 toy export --layout kattis -o p t
    same "$(cd p && echo *)" "data ninegrid.lock ninegrid.yaml problem.yaml"
}

@test "it is audited, exported and drawn on a page" {
    mkdir t && printf 'XXX\nXXX\nXXX\n' >t/1.in
    expect 1 toy audit t
    prints "gives the noughts no points"
    expect 0 toy export --complete -o whole t
    expect 0 toy audit --strict whole
    echo O 27 >t/1.out
    expect 1 toy grade --html page.html t
    has "$(cat page.html)" "X has 9 marks"
}

@test "its table is swapped in place" {
    board t/1
    printf 'extends: plain\nworth: {X: 10}\n' >tens.yaml
    expect 0 toy swap --worth tens.yaml t
    column_is new "X 46"
    same "$(cat t/ninegrid.yaml t/1.out | xargs)" "worth: ../tens.yaml X 46"
    expect 0 toy grade t
}
