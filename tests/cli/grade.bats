#!/usr/bin/env bats
load common

@test "every fixture passes" {
    expect 0 ninegrid grade "$FIXTURES"
    same "$(grep -c ',pass,' <<<"$output")" "$(find "$FIXTURES" -name '*.in' | wc -l)"
}

@test "the four statuses, their details and the summary" {
    ticket t/1.in t/1.out
    ticket t/2.in
    echo 1 5 6 72 >t/2.out
    cat "$DISPLAY_CASE" >t/9.in
    head -n 6 "$TICKET" >t/10.in
    touch t/README.md
    expect 1 ninegrid grade t
    same "$output" 'case,solver,table,status,answer,expected,detail
t/1.in,lottery,classic,pass,1 5 6 180,1 5 6 180,
t/2.in,lottery,classic,fail,1 5 6 180,1 5 6 72,"payout: expected 72, but sum 15 pays 180"
t/9.in,toggle,inline,solved,17888,,
t/10.in,lottery,,error,,,"line 6, column 4: expected a direction from 1 to 8, found the end of the file"'
    says "4 cases: 1 pass, 1 fail, 1 solved, 1 error; 1 skipped"
    expect 1 ninegrid grade -q t
    same "$stderr" ""
    expect 1 ninegrid grade -v t
    says "t/README.md: skipped"
}

@test "rows follow the arguments, then natural order" {
    for name in b/case-10 b/case-9 b/case-09x a/1; do ticket $name.in; done
    expect 0 ninegrid grade b a/1.in
    column_is case "b/case-9.in|b/case-09x.in|b/case-10.in|a/1.in"
}

@test "one changed payout fails just the cases that hit that sum" {
    mkdir mine
    sed 's/15: 180/15: 181/' "$TOP/tables/payouts/classic.yaml" >mine/classic.yaml
    NINEGRID_TABLES=mine expect 1 ninegrid grade "$FIXTURES"
    same "$(grep ',fail,' <<<"$output" | cut -d, -f1 | xargs -n 1 basename | xargs)" \
        "direction-7-falling-diagonal.in example-translated.in example.in"
    prints "payout: expected 180, but sum 15 pays 181"
}

@test "the report is the same for any number of workers" {
    ninegrid generate -q lottery t/l --count 700
    ninegrid generate -q toggle t/t --count 700
    ninegrid grade -q -j 1 t >one.csv
    same "$(wc -l <one.csv)" 1401
    for jobs in 2 7 64; do ninegrid grade -q -j $jobs t | cmp - one.csv; done
}

@test "a missing path or no cases is status 2" {
    expect 2 ninegrid grade missing
    says "missing: No such file"
    expect 2 ninegrid grade .
    says "found no cases"
}

@test "--write-answers names files as the folder does" {
    ticket plain/1.in
    ticket kattis/1.in kattis/1.ans && ticket kattis/2.in
    ticket caps/A.IN
    ticket cf/in1.txt cf/ans1.txt && ticket cf/in2.txt
    ticket hr/input/input00.txt
    ticket polygon/01
    expect 0 ninegrid grade --write-answers .
    says "8 pass"
    for file in plain/1.out kattis/2.ans caps/A.OUT cf/ans2.txt hr/output/output00.txt polygon/01.a; do
        cmp $file "$FIXTURES/lottery/example.out"
    done
}

@test "only --write-answers=all replaces, and only what differs" {
    ticket 1.in && echo 1 5 6 72 >1.out
    ticket 2.in && echo 1 5 6 180 >2.out
    expect 1 ninegrid grade --write-answers .
    same "$(cat 1.out)" "1 5 6 72"
    expect 0 ninegrid grade --write-answers=all .
    column_is status "pass|pass"
    cmp 1.out "$FIXTURES/lottery/example.out"
    same "$(cat 2.out)" "1 5 6 180"
}

@test "the nearest settings win for each key, from any starting path; options win over them" {
    ticket a/b/c/1.in
    cat "$FIXTURES/toggle/readings-start-with-zero.in" >a/b/c/2.in
    printf 'payouts: bullseye\ntoggles: 0\n' >a/ninegrid.yaml
    echo 'payouts: ladder' >a/b/ninegrid.yaml
    ln -s a/b/c link
    for path in a a/b/c link; do
        expect 0 ninegrid grade $path
        column_is answer "1 5 6 1000|81"
    done
    expect 0 ninegrid solve a/b/c/2.in
    same "$output" 81
    expect 0 ninegrid grade --payouts classic --toggles 1 a
    column_is answer "1 5 6 180|113"
}

@test "bad settings are status 2, with their file and line" {
    ticket t/1.in
    printf 'toggles: 1\npayout: ladder\n' >t/ninegrid.yaml
    expect 2 ninegrid grade t
    says "t/ninegrid.yaml:2:1: unknown key 'payout' (did you mean 'payouts'?); the allowed keys are payouts, glyphs,"
}

@test "--format excel adds a mark and CRLF, and keeps long sums exact" {
    cat "$FIXTURES/toggle/sum-past-64-bits.in" >1.in
    ninegrid grade --format excel 1.in | cmp - <(printf '\xEF\xBB\xBF%s\r\n%s\r\n' \
        case,solver,table,status,answer,expected,detail \
        1.in,toggle,inline,solved,5_334_933_493_349_334_933_472,,)
}

@test "a terminal gets the first failures in colour, unless NO_COLOR is set" {
    for n in {1..7}; do ticket "$n.in" && echo 0 >"$n.out"; done
    expect 1 on_terminal 'ninegrid grade -o /dev/null .'
    prints $'5.in: \e[31mfail'
    prints "and 2 more"
    NO_COLOR=1 expect 1 on_terminal 'ninegrid grade -o /dev/null .'
    prints "5.in: fail"
}

@test "a long run shows progress on a terminal" {
    ninegrid generate -q lottery t --count 2000
    expect 0 on_terminal 'ninegrid grade t | { sleep 1; cat >/dev/null; }'
    prints "graded "
}

@test "--write-answers=all replaces a link, not the file that it leads to" {
    ticket t/1.in
    echo 0 >elsewhere
    ln -s ../elsewhere t/1.out
    expect 0 ninegrid grade --write-answers=all t
    cmp t/1.out "$FIXTURES/lottery/example.out"
    same "$(cat elsewhere)" 0
}

@test "a message never lands inside a row when both go to one pipe" {
    echo 'extends: ladder' >mine.yaml
    ninegrid generate -q --count 300 --payouts mine.yaml lottery t
    ninegrid grade t 2>&1 | cat >both
    same "$(grep -c '^t/[0-9]*\.in,lottery,\.\./mine\.yaml,pass,[0-9 ]*,[0-9 ]*,$' both)" 300
}
