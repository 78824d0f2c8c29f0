#!/usr/bin/env bats
# The limits in ninegrid-reports(5), and on the summary in ninegrid-grade(1).
# shellcheck disable=SC2016 # the dollars in quotes are for other programs
load limits
load ../cli/class

# class_page AUTHORS CASES: writes page.html for a class of that size.
class_page() {
    rm -rf c t && mkdir c
    # Only the first author's program is run, which keeps this quick.
    shell_program c/author1.sh
    seq -f c/author%g.x 2 "$1" | xargs -r touch
    save l.yaml 'languages:' '  sh: {extensions: [.sh], run: [sh, "{source}"]}' \
        '  x: {extensions: [.x], compile: ["false"], run: ["false"]}'
    tickets t "$2"
    expect 1 ninegrid judge -q --no-sandbox --languages l.yaml -p c -o v.csv --html page.html t
    # Each author has a row in each of the table's three parts.
    occurs $((3 * $1)) '</th><td class="n">[0-9]+</td><td[^>]*>(✓|P|[^<]*compile)' page.html
}

@test "the summary lists five failures" {
    tickets t 5 '1 5 6 0'
    expect 1 ninegrid grade t
    occurs 5 ': fail: ' <<<"$stderr"
    lacks "$stderr" " more"
    tickets t 6 '1 5 6 0'
    expect 1 ninegrid grade t
    occurs 5 ': fail: ' <<<"$stderr"
    says "1 more"
}

@test "a terminal gets ten plain passes" {
    tickets t 10
    expect 0 on_terminal 'NO_COLOR=1 ninegrid grade -q t'
    occurs 10 '\.in +.*pass' <<<"$output"
    lacks "$output" " more"
    tickets t 11
    expect 0 on_terminal 'NO_COLOR=1 ninegrid grade -q t'
    occurs 10 '\.in +.*pass' <<<"$output"
    prints "1 more passed"
}

@test "a page lists 1,000 cases of a status, and 200 more from the start of other folders" {
    tickets t/a 1000
    expect 0 ninegrid grade -q -o r.csv --html page.html t
    occurs 1000 '<tr data-kind="pass"' page.html
    occurs 0 'class="notice"' page.html
    tickets t/a 1001
    expect 0 ninegrid grade -q -o r.csv --html page.html t
    occurs 1000 '<tr data-kind="pass"' page.html
    occurs 1 '1,000 of 1,001 <b>pass' page.html

    mkdir t/b{1..201}
    tee t/b{1..201}/1.in <"$TICKET" >/dev/null
    tee t/b{1..201}/1.out <t/a/1.out >/dev/null
    expect 0 ninegrid grade -q -o r.csv --html page.html t
    occurs 1200 '<tr data-kind="pass"' page.html
    occurs 1 'b200/<b>1\.in' page.html
    occurs 0 'b201/<b>1\.in' page.html
}

@test "a page counts 10,000 causes, and still finds a common one after that" {
    # statement FILE PAYOUT...: one example with each payout.
    statement() { printf "Input\\n$(xargs <"$TICKET")\\nOutput\\n1 5 6 %s\\n" "${@:2}" >"$1"; }
    mkdir t
    # shellcheck disable=SC2046 # each number is an argument
    for n in {1..10}; do statement "t/$n.md" $(seq "${n}000" "${n}999"); done
    expect 1 ninegrid grade -q -o r.csv --html page.html t/*.md
    occurs 1 'commonest of 10,000 causes' page.html
    statement t/last.md 7 7 7
    expect 1 ninegrid grade -q -o r.csv --html page.html t/*.md
    occurs 1 'commonest of more than 10,000 causes' page.html
    occurs 1 'at least 3 cases</b> <span class="why">payout: expected 7,' page.html
}

@test "the table of authors by cases has 100 cases" {
    class_page 2 100
    occurs 100 '<th title=' page.html
    occurs 0 'hardest of' page.html
    class_page 2 101
    occurs 100 '<th title=' page.html
    occurs 1 'the 100 hardest of 101 cases' page.html
}

@test "the table of authors by cases has 25,000 cells" {
    class_page 250 100
    occurs 100 '<th title=' page.html
    occurs 0 'hardest of' page.html
    class_page 251 100
    occurs 99 '<th title=' page.html
    occurs 1 'the 99 hardest of 100 cases' page.html
}

@test "a student's page shows five causes" {
    # The program fails each case in another way.
    save ana.sh '#!/bin/sh' 'read -r n' 'case $n in' \
        '1) echo 0 ;;' '2) exit 1 ;;' '3) yes ;;' '4) while :; do :; done ;;' \
        '5) dd if=/dev/zero of=/dev/null bs=40M count=1 ;;' '6) echo "6 6" ;;' 'esac'
    for n in {1..6}; do save "t/$n.in" "$n" && save "t/$n.out" "$n" "$n"; done
    judge=(ninegrid judge --no-sandbox --solver none --strict --time-limit 0.2 --memory-limit 20)
    expect 1 "${judge[@]}" -p ana.sh --feedback five t/{1..5}.in
    column_is verdict "WA|RE|OLE|TLE|MLE"
    occurs 5 '<div class="about">' five/ana.html
    expect 1 "${judge[@]}" -p ana.sh --feedback six t
    column_is verdict "WA|RE|OLE|TLE|MLE|PE"
    occurs 5 '<div class="about">' six/ana.html
}

@test "a cell holds 32,767 characters" {
    cell_text() { bsdtar -xOf r.xlsx 'xl/*.xml' | grep -oE '<t>1{100}[^<]*'; }
    ones 32767 >1.in
    expect 0 ninegrid grade -q -o r.csv --xlsx r.xlsx 1.in
    same "$(cell_text)" "<t>$(repeat 32767 1)"
    lacks "$stderr" truncated
    ones 32768 >1.in
    expect 0 ninegrid grade -q -o r.csv --xlsx r.xlsx 1.in
    has "$(cell_text)" "cannot hold all 32768 characters"
    says "1 of its cells were truncated"
}
