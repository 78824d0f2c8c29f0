#!/usr/bin/env bats
load common

# audited STATUS ARGUMENT...: runs an audit for its rows.
audited() {
    expect "$1" ninegrid audit --format csv "${@:2}"
}

# row SOLVER,CHECK START: that row of the last audit goes on so.
row() {
    local found
    found=$(grep "^$1," <<<"$output")
    same "${found:0:${#1}+1+${#2}}" "$1,$2"
}

# The checks of the last audit that are not ok.
flagged() {
    tail -n +2 <<<"$output" | grep -v '^[a-z]*,[^,]*,ok,' | cut -d , -f 2 | paste -s -d ' '
}

@test "generated suites are clean, whatever the rules put out of reach" {
    { echo payouts: && printf '  %s: 5\n' {6..24}; } >flat.yaml
    for rules in "lottery" "toggle" "lottery --payouts bullseye" "lottery --payouts flat.yaml" \
        "toggle --toggles 0" "toggle --glyphs seven-segment" "toggle --glyphs pixel-5x7"; do
        # shellcheck disable=SC2086
        ninegrid generate -q $rules t --seed 5
        audited 0 --strict t
        same "${lines[0]} $(flagged)" "solver,check,status,cases,detail "
        rm -r t
    done
    row toggle,many-readings "ok,0,impossible"
}

@test "a weak folder is told what is missing first, and then what mends it" {
    mkdir 'last year'
    for direction in 1 2 4 5; do
        printf '1 2 3\n4 5 6\n7 8 0\n1 1\n2 2\n2 3\n%s\n' $direction >"last year/$direction.in"
    done
    expect 1 ninegrid audit 'last year'
    same "${lines[0]}" "lottery: 4 cases, with payouts classic"
    same "${lines[1]}" "  missing: no case has sum 7 to 11, 13, 14 or 16 to 24"
    prints "no case has direction 3 or 6 to 8"
    prints "no case has the 0 on the chosen line"
    prints "a program that reads the 0 as 0 would pass"
    prints "note: 4 cases with no answer"
    same "${lines[-1]}" "  ninegrid export --complete -o complete 'last year'"

    audited 1 'last year'
    row lottery,sum-15 "ok,2,"
    row lottery,direction-8 "problem,0,no case has direction 8"
    row lottery,zero-read-as-0 "problem,0,a program that"
    # Only for direction 4: the middle column adds up to what the middle row does.
    row lottery,row-for-column 'problem,0,"a program that sums a row for a column could pass, because only some'
    row lottery,position-printed problem
}

@test "the advice works when it is pasted, whatever the names, the place and the rules" {
    mkdir t complete && cd t
    ticket $'it\'s \\ \e[1m/1.in'
    ticket "./-o'dd/1.in"
    ticket ladder/1.in
    echo 'payouts: ladder' >ladder/ninegrid.yaml
    expect 1 ninegrid audit --toggles 2 -- * .
    [[ $output != *$'\e'* ]]
    has "${lines[-1]}" "-o ../complete-2 --payouts classic --toggles 2 -- '-o'\\''dd'"
    expect 0 bash -c "${lines[-1]}"
    expect 0 ninegrid audit --strict ../complete-2
}

@test "each fault is counted, and its cases are named" {
    ninegrid generate -q lottery t
    echo 123 456 780 1 1 2 2 2 3 9 >t/broken.in
    echo 'what?' >t/stray.in
    ticket t/garbled.in && echo 'one or two' >t/garbled.out
    printf '1 2 3\n4 5 6\n7 8 0\n1 1\n2 2\n2 3\n1\n' >t/wrong.in && printf '1\n5\n6\n9\n' >t/wrong.out
    printf '1 2 3\n4 5 6\n7 8 0\n1 1\n1 1\n2 3\n2\n' >t/twice.in && printf '1\n1\n6\n180\n' >t/twice.out
    printf '1 2 3\n4 5 6\n7 8 0\n1 1\n3 3\n2 3\n2\n' >t/shown.in
    tr '\n' ' ' <t/1.in >t/respelt.in && cp t/1.out t/respelt.out
    sed -i 's/$/\r/' t/2.out
    before=$(tar -c t | cksum)
    audited 1 t
    row lottery,malformed 'problem,3,"t/broken.in, t/garbled.in, t/stray.in"'
    row lottery,wrong-answer "problem,1,t/wrong.in"
    row lottery,outside-statement 'problem,2,"t/shown.in, t/twice.in"'
    row lottery,mixed-rules "ok,0,"
    row lottery,no-answer "note,1,t/shown.in"
    row lottery,not-exact 'note,2,"t/2.in, t/respelt.in"'
    row lottery,duplicate "note,1,t/respelt.in"
    same "$(flagged)" "malformed wrong-answer outside-statement no-answer not-exact duplicate"
    expect 1 ninegrid audit t
    prints "t/shown.in: scratches the cell that is already visible"
    prints "t/respelt.in: the same as t/1.in"
    prints "t/wrong.in: payout: expected 9, but sum 6 pays 10000"
    same "$(tar -c t | cksum)" "$before"
}

@test "notes fail only under --strict, and an answer with no case always does" {
    ninegrid generate -q toggle t
    rm t/{1..7}.out
    audited 0 t
    row toggle,no-answer 'note,7,"t/1.in, t/2.in, t/3.in, t/4.in, t/5.in and 2 more"'
    audited 1 --strict t
    row toggle,no-answer problem,7
    ninegrid grade -q --write-answers t
    cp t/1.out t/99.out
    audited 1 t
    row toggle,malformed problem,1,t/99.out
}

@test "a case that is outside the statement covers nothing" {
    mkdir t
    echo 123 456 780 3 3 2 2 2 3 8 >t/1.in
    expect 1 ninegrid audit t
    prints "missing: everything"
    ticket t/2.in
    audited 1 t
    row lottery,direction-7 ok,1
    row lottery,direction-8 problem,0
}

@test "rules are mixed only if no program could pass all the cases" {
    ninegrid generate -q lottery t/a --count 3 --payouts ladder
    ninegrid generate -q lottery t/b
    ninegrid generate -q lottery t/c --count 1 --payouts "$TOP/tables/payouts/classic.yaml" --seed 2
    ninegrid generate -q toggle t/d
    ninegrid generate -q toggle t/e --glyphs seven-segment --seed 2 --count 9
    audited 1 t
    row lottery,mixed-rules 'problem,3,"t/a/1.in, t/a/2.in, t/a/3.in"'
    row toggle,mixed-rules ok,0
    ninegrid generate -q toggle t/f --toggles 2 --count 1
    expect 1 ninegrid audit t
    prints "t/a/1.in: payouts ladder"
    prints "t/f/1.in: their own glyphs and toggles 2"
}

@test "answers that fit another table say which" {
    ninegrid generate -q lottery t --payouts ladder && rm t/ninegrid.*
    expect 1 ninegrid audit t
    prints "they fit the table ladder"
    prints "ninegrid audit --payouts ladder t"
    echo 1 2 3 4 >t/1.out
    audited 1 t
    prints "of them fit the table ladder"

    mkdir mine && sed 's/10: 80/10: 81/' "$TOP/tables/payouts/classic.yaml" >mine/mean.yaml
    ninegrid generate -q lottery m --count 19 --payouts mine/mean.yaml && rm m/ninegrid.*
    NINEGRID_TABLES=mine audited 1 m
    row lottery,wrong-answer "problem,1,m/5.in; it fits the table mean"

    mkdir g && printf '%s\n' 000000 001001 001001 >g/1.in && echo 176 >g/1.out
    audited 1 g
    prints "it fits the table seven-segment"
}

@test "a table that fits one slip by chance is not blamed" {
    ninegrid generate -q lottery t
    sed -i '$s/.*/100/' t/1.out
    ninegrid generate -q toggle t/t
    for n in 1 2 3 4; do echo Invalid >t/t/$n.out; done
    audited 1 t
    same "$(grep wrong-answer <<<"$output")" 'lottery,wrong-answer,problem,1,t/1.in
toggle,wrong-answer,problem,4,"t/t/1.in, t/t/2.in, t/t/3.in, t/t/4.in"'
}

@test "with both puzzles, a file of neither gets a row of its own" {
    for solver in lottery toggle; do ninegrid generate -q $solver t/$solver; done
    echo 'what?' >t/stray.in
    audited 1 t
    same "${lines[-1]}" ",malformed,problem,1,t/stray.in"
    audited 1 t/stray.in
    same "${#lines[@]}" 2
}

@test "the rows are the same for an archive, and for any number of workers" {
    need zip
    ninegrid generate -q toggle t --count 400 --toggles 2
    zip -qr t.zip t
    audited 0 -j 1 t
    rows=${output//t\//t.zip/t/}
    audited 0 -j 7 t.zip
    same "$output" "$rows"
}

@test "what cannot be audited is status 2" {
    mkdir empty
    expect 2 ninegrid audit
    expect 2 ninegrid audit empty
    expect 2 ninegrid audit --format csv missing
    same "$output" ""
    expect 2 bash -c "ninegrid audit '$TICKET' >/dev/full"
}

@test "the manual explains every check" {
    page=$(sed 's/\\-/-/g; s/\\fB/ /g' "$(find "$MAN" -name ninegrid-audit.1)")
    audited 1 "$TICKET" "$DISPLAY_CASE"
    for check in $(cells check | tr '|' '\n' | grep -vE '^(sum|zero-(at|for)|scratch-order)-|direction'); do
        has "$page" " $check"
    done
}

@test "the shipped fixtures are complete, and the command suggested for all of them works" {
    expect 0 ninegrid audit "$FIXTURES"/{lottery,toggle}
    expect 1 ninegrid audit "$FIXTURES"
    follow_advice "$output"
    expect 0 ninegrid audit --strict ./c*/
}
