#!/usr/bin/env bats
# The table on a terminal, the summary, and where reports go.
load reports

# in_window COLUMNS COMMAND: what a terminal of that width shows, in $output.
in_window() {
    output=$(NO_COLOR=1 LC_ALL=C.UTF-8 on_terminal "stty cols $1; $2" | tr -d '\r') || true
}

@test "a terminal gets a table, with the failures first" {
    ticket t/1.in t/1.out
    ticket t/第三周.in && echo 1 5 6 72 >t/第三周.out
    in_window 80 'ninegrid grade -q t'
    same "$output" "  case         solver   table    status  answer     expected
✗ t/第三周.in  lottery  classic  fail    1 5 6 180  1 5 6 72
    payout: expected 72, but sum 15 pays 180
  t/1.in       lottery  classic  pass    1 5 6 180  1 5 6 180"
    in_window 120 'ninegrid grade -q t'
    prints "1 5 6 72   payout: expected 72, but sum 15 pays 180"
}

@test "the table fits any window, and keeps every status and all of each detail" {
    mixed_cases
    ticket "t/$(printf '长%.0s' {1..70})"$'\e[2J.in'
    ninegrid grade -o report.csv t || true
    for width in 36 50 80 133; do
        in_window $width 'ninegrid grade -q t'
        (($(LC_ALL=C.UTF-8 wc -L <<<"$output") <= width))
        same "$(grep -owE 'pass|fail|solved|error' <<<"$output" | sort)" "$(cells status report.csv | tr '|' '\n' | sort)"
        has "$(tr -d ' \n' <<<"$output")" "$(cells detail report.csv | cut -d '|' -f 2 | tr -d ' ')"
        [[ $output != *$'\e'* ]]
    done
}

@test "a long run of passes is folded, unless -v is given" {
    ninegrid generate -q lottery t --count 4500
    in_window 80 'ninegrid grade -q t'
    same "$(grep -c ' pass ' <<<"$output")" 10
    prints '4490 more passed; -v shows all'
    in_window 80 'ninegrid grade -v t'
    same "$(grep -c ' pass  ' <<<"$output")" 4500
}

@test "a failure is shown once, with its position in the faulty file" {
    ticket t/1.in && printf '1\n5\nsax\n180\n' >t/1.out
    sed 's/4 5 6/4 x 6/' "$TICKET" >t/2.in
    in_window 200 'ninegrid grade t'
    same "$(grep -oE 't/[0-9.a-z]+:[0-9]+:[0-9]+: ' <<<"$output" | xargs)" 't/1.out:3:1: t/2.in:2:3:'
    expect 1 ninegrid grade t
    says 't/1.out:3:1: error: '
    says 't/2.in:2:3: error: '
    prints 'line 2, column 3: '
}

@test "a wrong example in a statement is shown at its wrong value" {
    input=$(xargs <"$TICKET")
    printf 'Input\n%s\nOutput\n%b\n' "$input" '1 5 6 180' "$input" '1\n5\n7\n180' \
        "$input" '1 5 6 1,080' "$input" '1 5' "$input" '1 5 6 180 9' >s.md
    places='s.md:10:1: s.md:15:7: s.md:19:3: s.md:23:11:'
    in_window 200 'ninegrid grade s.md'
    same "$(grep -oE 's.md:[0-9:]+' <<<"$output" | xargs)" "$places"
    expect 1 ninegrid grade s.md
    same "$(grep -oE '^s.md:[0-9:]+' <<<"$stderr" | xargs)" "$places"
    says 's.md:15:7: fail: payout: expected 1080, but sum 15 pays 180'
    prints 's.md#3,lottery,classic,fail,1 5 6 180,1 5 6 1080,"payout: expected 1080, but'
}

@test "at 80 columns the path and the table are kept rather than a second answer" {
    ticket contest/round-1/lottery/tests/example.{in,out}
    in_window 80 'ninegrid grade -q contest'
    same "$(tail -n 1 <<<"$output" | xargs)" 'contest/round-1/lottery/tests/example.in lottery classic pass 1 5 6 180'
}

@test "a workbook that cannot be written says why" {
    ninegrid generate -q lottery t --count 3000
    expect 2 bash -c 'trap "" XFSZ; ulimit -f 8; ninegrid grade -o /dev/null --xlsx r.xlsx t'
    [[ $stderr != *Success* && ! -e r.xlsx ]]
}

@test "-o, --format or a pipe means CSV" {
    ticket 1.in
    for command in 'ninegrid grade -o - 1.in' 'ninegrid grade --format csv 1.in' 'ninegrid grade 1.in | cat'; do
        in_window 80 "$command"
        prints "1.in,lottery,classic,solved,1 5 6 180,,"
    done
}

@test "-v names every failure" {
    for n in {1..7}; do ticket "$n.in" && echo 0 >"$n.out"; done
    expect 1 ninegrid grade .
    says "and 2 more; -v lists them all"
    expect 1 ninegrid grade -v .
    same "$(grep -c '\.in: fail: ' <<<"$stderr")" 7
    [[ $stderr != *more* ]]
}

@test "-o writes CSV, and warns if its name says otherwise" {
    ticket 1.in
    for pair in report.html:--html REPORT.XLSX:--xlsx junit.xml:--junit; do
        expect 0 ninegrid grade -o "${pair%:*}" 1.in
        says "${pair%:*}: warning: this report is CSV, despite its name; ${pair#*:} "
        same "$(cells status "${pair%:*}")" solved
    done
    expect 0 ninegrid grade -q -o report.csv 1.in
    same "$stderr" ''
}

@test "reports appear together or not at all, and each replaces an earlier one" {
    ticket t/1.in t/1.out
    reports=(--html r.html --junit r.xml --xlsx r.xlsx)
    expect 2 ninegrid grade "${reports[@]}" -o /dev/full t
    expect 2 ninegrid grade "${reports[@]}" -o r.html t
    same "$(ls -A)" t
    for _ in first again; do expect 0 ninegrid grade "${reports[@]}" t; done
    column_is status pass
    same "$(ls -A)" $'r.html\nr.xlsx\nr.xml\nt'
}

@test "no report replaces test data" {
    ticket t/1.in t/1.out
    for option in --html --junit --xlsx; do
        expect 2 ninegrid grade $option t/1.in t
        says "would replace"
    done
    cmp "$TICKET" t/1.in
}
