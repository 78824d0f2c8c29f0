#!/usr/bin/env bats
# A statement's own payout table applies to its examples, in every command.
load ../cli/common

# Both say that 15 pays 200, and their sample has the sum 15.
AGREES=$SAMPLES/statements/own-table/sample-agrees.md
STALE=$SAMPLES/statements/own-table/sample-is-stale.md

# The table of those statements, as a file.
own_table() { printf 'extends: classic\npayouts: {15: 200}\n' >own.yaml; }

@test "a sample is checked against the table above it" {
    expect 1 ninegrid grade "$AGREES" "$STALE" "$SAMPLES/statements/ticket.md"
    column_is status "pass|fail|pass|pass"
    column_is table "inline|inline|classic|classic"
    prints "sum 15 pays 200"
    same "$(ninegrid solve "$STALE" | xargs)" "2 4 8 200"
}

@test "changing the payout that a sample uses always fails it, wherever the table is" {
    sed -n '/Sample Input/,$p' "$STALE" >sample
    for paste in "$SAMPLES"/tables/to-convert/{across.csv,pasted.txt,spreadsheet.csv,statement.md}; do
        sed '1s/^\xef\xbb\xbf//' "$paste" >right
        sed 's/180/181/g' right >wrong
        for order in 'TABLE sample' 'sample heading TABLE'; do
            echo Prizes >heading
            xargs cat <<<"heading ${order/TABLE/right}" >s.txt
            expect 0 ninegrid grade s.txt
            xargs cat <<<"heading ${order/TABLE/wrong}" >s.txt
            expect 1 ninegrid grade s.txt
            column_is status fail
        done
    done
}

@test "a table counts even if its sums are written in words" {
    for sum in six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen \
        eighteen nineteen twenty twenty-{one,two,three,four}; do
        echo "| $sum | 4000 |"
    done >s.md
    printf '%s\n' Input "$(cat "$TICKET")" Output '1 5 6 180' >>s.md
    expect 1 ninegrid grade s.md
    prints "sum 15 pays 4000"
}

@test "a named table must have the statement's values" {
    own_table
    expect 0 ninegrid grade --payouts own.yaml "$AGREES"
    column_is table own.yaml
    expect 1 ninegrid grade --payouts classic "$STALE"
    column_is status error
    prints "line 5: the statement's payouts differ from the table classic: sum 15 has 200 here and 180 there"
    mkdir t && cat "$AGREES" >t/1.in && echo 'payouts: ladder' >t/ninegrid.yaml
    expect 1 ninegrid solve t/1.in
    says "sum 6 has 10000 here and 100 there"
}

@test "a table with a mistake, or two that differ, never leave the default in force" {
    while IFS='#' read -r edit message; do
        sed "$edit" "$STALE" >s.md
        expect 1 ninegrid grade s.md
        [[ $(cells status) =~ ^error(\|error)*$ ]]
        prints "$message"
    done <<END
s/1,080/1.080/#line 20
/^| 13/d#sum 13 is missing
\$r $SAMPLES/statements/ticket.md#lines 5 and 44 differ
END
}

@test "--write-answers writes what the statement's table gives" {
    mkdir t && sed '/Sample Output/,$d' "$AGREES" >t/1.in
    expect 0 ninegrid grade --write-answers t
    same "$(xargs <t/1.out)" "2 4 8 200"
}

@test "export records the statement's values" {
    own_table
    expect 0 ninegrid export --complete -o copy "$AGREES"
    same "$(xargs <copy/1.out)" "2 4 8 200"
    grep -qx '  15: 200' copy/ninegrid.lock
    expect 0 ninegrid grade copy
    expect 0 ninegrid grade --payouts own.yaml copy
    expect 0 ninegrid export -o copy.zip "$AGREES"
    says "tables --format yaml"
    expect 1 ninegrid export -o stale "$STALE"
    expect 1 ninegrid export --payouts classic -o other "$AGREES"
    prints "sum 15"
    [[ ! -e stale && ! -e other ]]
}

@test "a statement and cases with other payouts are mixed rules" {
    ticket t/1.in t/1.out
    expect 1 ninegrid audit --format csv t "$AGREES"
    prints "mixed-rules,problem,1"
    expect 1 ninegrid audit "$AGREES" t
    [[ $output != *"ninegrid export"* ]]
    expect 2 ninegrid export -o copy t "$AGREES"
    says "mixed rules"
    mkdir class && printf '#!/bin/sh\nprintf "%%s\\n" 2 4 8 200\n' >class/a.sh
    chmod +x class/a.sh
    expect 2 ninegrid judge --no-sandbox -p class t "$AGREES"
    says "different payouts"
    expect 0 ninegrid judge --no-sandbox -p class "$AGREES"
}

@test "a statement and cases with the same values are not" {
    own_table
    ninegrid generate -q --payouts own.yaml lottery t
    run ninegrid audit --format csv "$AGREES" t
    prints "mixed-rules,ok"
    expect 0 ninegrid export -o copy "$AGREES" t
    grep -q own.yaml copy/ninegrid.yaml
}

@test "swap skips a statement until its table is the new one" {
    own_table
    ticket t/1.in t/1.out
    sed 's/| 200/| 180/' "$STALE" >t/2.in
    expect 1 ninegrid swap --payouts own.yaml t
    column_is change "answer|skipped"
    says "in a statement with another table"
    cat "$STALE" >t/2.in
    expect 1 ninegrid swap --payouts own.yaml t
    cat "$AGREES" >t/2.in
    expect 0 ninegrid swap --payouts own.yaml t
    expect 0 ninegrid grade t
    sed 's/| 200/| 180/' "$STALE" >t/2.in
    expect 0 ninegrid swap --payouts classic t
    expect 0 ninegrid grade t
}

@test "no edit to a table file excuses an answer that the statement's table contradicts" {
    own_table
    mkdir t && sed '/Sample Output/,$d' "$AGREES" >t/1.in
    printf '2\n4\n8\n180\n' >t/1.out
    echo 'payouts: ../own.yaml' >t/ninegrid.yaml
    expect 1 ninegrid grade t
    [[ $stderr != *"ninegrid swap"* ]]
    expect 1 ninegrid swap t
    same "$(xargs <t/1.out)" "2 4 8 180"
}

@test "the web page shows the values of each statement's table" {
    sed 's/200/4321/' "$AGREES" >other.md
    expect 0 ninegrid grade --html page.html "$AGREES" other.md "$DISPLAY_CASE"
    has "$(cat page.html)" "<dt>15</dt><dd>200</dd>"
    has "$(cat page.html)" "<dt>15</dt><dd>4321</dd>"
    has "$(cat page.html)" "Each case contains its own table"
}

@test "a table in a comment counts too, for grade and for tables" {
    for margin in '# ' ' * ' '// ' '> ' '% '; do
        sed "s|^|$margin|" "$STALE" >s.txt
        expect 1 ninegrid grade s.txt
        column_is status fail
        expect 0 ninegrid tables --format csv s.txt
        prints 15,200
    done
}
