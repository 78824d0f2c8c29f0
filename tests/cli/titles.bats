#!/usr/bin/env bats
# Titles above the values in an answer file.
load common

TITLES=('Sample Output 1-1' 'Result 20240105' 'Output 1.2' 'Expected output 12345' 'Answer 3 4'
    'Output 2024-01-05' 'Output (case 12)' 'Result 1/20' '输出样例 1-1' 'Test 3' 'Output: 7'
    $'Sample Output 1-1\nCopy' $'Result 20240105\n' $'Output 1-1\nWeek 3')

# titled CASE ANSWER: a copy of CASE for each title, whose answer file has ANSWER below that title.
titled() {
    for i in "${!TITLES[@]}"; do
        cat "$1" >"$i.in"
        printf '%s\n%s\n' "${TITLES[i]}" "$2" >"$i.out"
    done
}

@test "a right answer passes under a title, whatever digits the title has" {
    titled "$TICKET" $'1\n5\n6\n180'
    expect 0 ninegrid grade .
    says "${#TITLES[@]} pass"
    titled "$DISPLAY_CASE" 17888
    expect 0 ninegrid grade .
    says "${#TITLES[@]} pass"
}

@test "a wrong answer fails under a title, even if the title has the right one in it" {
    TITLES+=('Result 17888')
    titled "$DISPLAY_CASE" 17889
    expect 1 ninegrid grade .
    says "0 pass, ${#TITLES[@]} fail"
}

@test "values on the label's line count if no complete answer is below them" {
    ticket 1.in && printf 'Output: 1\n5\n6\n180\n' >1.out
    cat "$DISPLAY_CASE" >2.in && printf 'Output: 17888\nExplanation\n1203\n' >2.out
    cat "$DISPLAY_CASE" >3.in && printf 'Output: 5\nExplanation\n17888\n' >3.out
    expect 1 ninegrid grade .
    column_is status "pass|pass|fail"
}
