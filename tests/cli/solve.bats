#!/usr/bin/env bats
load common

@test "the statements' examples, to the byte" {
    ninegrid solve "$TICKET" | cmp - <(printf '1\n5\n6\n180\n')
    ninegrid solve <"$DISPLAY_CASE" | cmp - <(echo 17888)
    sed G "$DISPLAY_CASE" | ninegrid solve | cmp - <(echo 17888)
    sed G "$FIXTURES/toggle/example-2-invalid.in" | ninegrid solve | cmp - <(echo Invalid)
}

@test "the translated example, in words" {
    ninegrid solve --words "$FIXTURES/lottery/example-translated.in" |
        cmp - <(printf '%s\n' one five six 'one hundred and eighty')
}

@test "--words leaves a number of more than 15 digits as it is" {
    expect 0 ninegrid solve --words "$FIXTURES/toggle/sum-past-64-bits.in"
    same "$output" 5334933493349334933472
}

@test "--toggles 0 reads a display as it stands, and 9 as anything" {
    expect 0 ninegrid solve --toggles 0 "$FIXTURES/toggle/readings-start-with-zero.in"
    same "$output" 81
    expect 0 ninegrid solve --toggles 9 "$FIXTURES/toggle/readings-start-with-zero.in"
    same "$output" 4950
}

@test "a named table replaces a case's own glyphs" {
    # In the second example's glyphs, 8 is one toggle from 0 and 3, and 1 is the same as here.
    expect 0 ninegrid solve --glyphs codevita-2 "$FIXTURES/toggle/readings-start-with-zero.in"
    same "$output" 113
    expect 0 ninegrid solve --glyphs seven-segment "$DISPLAY_CASE"
    same "$output" Invalid
    says "warning: the table seven-segment replaces the case's own glyphs, which give 17888"
    expect 0 ninegrid solve --glyphs codevita "$DISPLAY_CASE"
    same "$stderr" ""
}

@test "three rows of 30 lights need a named table" {
    head -n 3 "$DISPLAY_CASE" >ten.in
    expect 1 ninegrid solve ten.in
    says "ten-digit display"
    says truncated
    expect 0 ninegrid solve --glyphs codevita --toggles 0 ten.in
    same "$output" 123456789
}

@test "a malformed case names its file, line and column" {
    sed '5s/2 2/2 4/' "$TICKET" >bad.in
    expect 1 ninegrid solve bad.in
    same "$output" ""
    says "bad.in:5:3: expected the column of a scratch, from 1 to 3, found '4'"
}

@test "--solver overrides recognition" {
    expect 1 ninegrid solve --solver toggle "$TICKET"
    says "but a light must be"
}

@test "--explain draws a ticket" {
    expect 0 ninegrid solve --explain "$TICKET"
    prints "[0 = 9]"
    prints "scratch 3"
    prints "1 + 5 + 9 = 15"
}

@test "--explain lists a display's candidates, toggles and readings" {
    expect 0 ninegrid solve --explain "$DISPLAY_CASE"
    prints $'Position 2 reads {2,7}:\n  2  row 3, column 1 on\n  7  row 3, column 2 off'
    prints "1203 1205 1233 1235 1283 1285 1703 1705 1733 1735 1783 1785"
    expect 0 ninegrid solve --explain "$FIXTURES/toggle/invalid-last-digit.in"
    prints "Position 3 matches no digit"
}

@test "a million digits are solved and summarised, and one more is refused" {
    python3 -c 'print(("001" * 1000000 + "\n") * 3)' >ones.in
    ninegrid solve ones.in | cmp - <(python3 -c 'print("1" * 1000000)')
    expect 0 ninegrid solve --explain ones.in
    prints "1000000 with 1 candidate"
    ((${#output} < 4000))
    sed -i 's/^0/0010/' ones.in
    expect 1 ninegrid solve ones.in
    says "limit of 1,000,000"
}

@test "bad usage is status 2" {
    expect 2 ninegrid
    expect 2 ninegrid frobnicate
    expect 2 ninegrid solve --toggles -1
    expect 2 ninegrid solve missing.in
    expect 2 ninegrid grade
    expect 2 ninegrid grade --format xml .
    expect 2 ninegrid judge --shard 3/2 -p . .
    expect 2 ninegrid judge --time-limit 0 -p . .
}

@test "a failed write to standard output is status 2" {
    for arguments in --help 'solve -h' solve tables 'advise 1........'; do
        expect 2 sh -c "ninegrid $arguments >/dev/full" <"$TICKET"
    done
}

@test "input that cannot be read is status 2, and no malformed case" {
    expect 2 ninegrid solve <.
}
