#!/usr/bin/env bats
load common

# The files at or below a folder, in order.
files_in() {
    (cd "$1" && find . -type f -printf '%P\n' | LC_ALL=C sort | paste -s -d ' ')
}

# survivors SOLVER FOLDER: the independent solvers that pass all its cases.
survivors() {
    python3 "$BATS_TEST_DIRNAME/wrong_solvers.py" "$@"
}

@test "untidy cases come out exact, once each, with the solver's answer" {
    mkdir t
    printf 'Sample\r\n123\r\n456\r\n780\r\n(1, 1) (2, 2) (2, 3) seven' >t/a.in
    ticket t/b.in t/b.out
    echo 123 456 780 1 1 2 2 2 3 1 >t/c.in && echo 1 5 6 36 >t/c.ans
    before=$(tar -c t | cksum)
    expect 0 ninegrid export --replace-answers -o clean/ t
    same "${lines[0]}" case,exported,detail
    column_is exported "clean/1.in||clean/2.in"
    column_is detail "|duplicate of t/a.in|answer changed: payout: expected 36, but sum 6 pays 10000"
    says "replaced 1 expected answer"
    same "$(files_in clean)" "1.in 1.out 2.in 2.out"
    cmp clean/1.in "$TICKET"
    printf '1\n5\n6\n10000\n' | cmp - clean/2.out
    same "$(tar -c t | cksum)" "$before"
}

@test "every spelling and layout among the samples can be exported" {
    expect 1 ninegrid export -o forms "$SAMPLES/forms" "$SAMPLES/layouts"
    same "$(grep -o 'left out.*' <<<"$output" | sort -u)" "left out: scratches the cell that is already visible"
    same "$(ls forms)" $'lottery\ntoggle'
    expect 0 ninegrid grade --strict --require-answers forms
}

@test "faulty cases are left out, and leave no gap in the numbers" {
    mkdir t
    echo 123 456 780 1 1 2 2 2 3 9 >t/1.in
    echo 123 456 780 3 3 2 2 2 3 7 >t/2.in
    echo 123 456 789 1 1 2 2 2 3 7 >t/3.in
    expect 1 ninegrid export -o none t
    says "not written"
    same "$(ls -A)" t
    ticket t/4.in
    expect 1 ninegrid export -o some t
    column_is exported "|||some/1.in"
    prints "t/2.in,,left out: scratches the cell that is already visible"
    same "$(files_in some)" "1.in 1.out"
}

@test "wrong solvers pass a weak folder of tickets, and fail the completed one" {
    mkdir weak
    for direction in 2 4 5; do
        printf '1 2 3\n4 5 6\n7 8 0\n1 1\n2 2\n2 3\n%s\n' $direction >weak/$direction.in
    done
    ninegrid grade -q --write-answers weak
    same "$(survivors lottery weak)" \
        "right keeps-zero misses-last-cell zero-is-nine one-diagonal mistypes-144 mistypes-jackpot sorts"
    expect 0 ninegrid export --complete -o strong weak
    has "$(grep ^,strong/4.in, <<<"$output")" "generated for "
    same "$(survivors lottery strong)" right
    cmp weak/2.in strong/1.in
    # The 0 has to be on the line in each cell, and twice, so as to stand for two digits.
    says "18 of them generated"
    expect 0 ninegrid audit --strict strong
}

@test "wrong solvers pass a weak folder of displays, and fail the completed one" {
    mkdir weak
    { head -n 3 "$DISPLAY_CASE" && printf '%s\n' 001000 001001 001001; } >weak/1.in
    echo 11 >weak/1.out
    same "$(survivors toggle weak)" "right knows-the-glyphs only-switches-on skips-unreadable \
no-leading-zero enumerates 64-bits 128-bits 99-digits"
    expect 0 ninegrid export --complete -o strong weak
    same "$(survivors toggle strong)" right
    expect 0 ninegrid audit --strict strong
}

@test "--complete adds nothing to a whole suite, and one case for one gap" {
    ninegrid generate -q lottery t --seed 3
    expect 0 ninegrid export --complete -o same t
    diff -r t same
    rm t/1.in t/1.out
    expect 0 ninegrid export --complete -o mended t
    says "37 cases, 1 of them generated"
    has "${lines[-1]}" "generated for sum-6"
}

@test "a swapped glyph table is written into the cases" {
    ninegrid generate -q toggle t --count 20
    expect 0 ninegrid export --glyphs codevita-2 --complete -o swapped t
    expect 0 ninegrid audit --strict swapped
    same "$(head -n 1 swapped/1.in)" 111001111111101010111111111111
    rm swapped/*.yaml
    expect 0 ninegrid grade --strict swapped
    has "$(survivors toggle swapped)" right
}

@test "a folder carries its rules, even below other settings" {
    ticket t/1.in
    cat "$DISPLAY_CASE" >t/2.in
    expect 0 ninegrid export --payouts ladder --toggles 0 -o a t
    same "$(files_in a)" "lottery/1.in lottery/1.out lottery/ninegrid.lock lottery/ninegrid.yaml \
toggle/1.in toggle/1.out toggle/ninegrid.lock toggle/ninegrid.yaml"
    expect 0 ninegrid grade --strict a
    column_is answer "1 5 6 1000|Invalid"

    mkdir other && printf 'payouts: bullseye\ntoggles: 2\nsolver: lottery\n' >other/ninegrid.yaml
    expect 0 ninegrid export -o other/deep/b t
    expect 0 ninegrid grade --strict other
    column_is answer "1 5 6 180|17888"

    echo 'glyphs: seven-segment' >other/ninegrid.yaml
    expect 2 ninegrid export -o other/c t
    says "t/2.in: settings above the destination would replace its glyphs"
    [[ ! -e other/c ]]
}

@test "cases with different 3x3 glyphs can be together, and others cannot" {
    ninegrid generate -q toggle t/a --count 2 --glyphs seven-segment
    ninegrid generate -q toggle t/b --count 2 --glyphs codevita-2
    expect 0 ninegrid export -o both t
    same "$(files_in both)" "1.in 1.out 2.in 2.out 3.in 3.out 4.in 4.out"
    expect 0 ninegrid grade --strict both
    ninegrid generate -q toggle t/c --count 2 --glyphs pixel-5x7
    expect 0 ninegrid export --complete -o large t/c
    expect 0 ninegrid audit --strict large
    expect 2 ninegrid export -o all t
    says "t/c/1.in: mixed rules"
}

@test "mixed rules stop it, unless an option settles them" {
    ticket t/a/1.in && ticket t/b/1.in
    echo 'payouts: ladder' >t/b/ninegrid.yaml
    expect 2 ninegrid export -o copy t
    says "t/b/1.in: mixed rules: it has payouts ladder, but t/a/1.in has payouts classic"
    same "$output$(ls -A)" t
    expect 0 ninegrid export --payouts ladder -o copy t
}

@test "a zip holds only what its judge expects, and can be exported again" {
    ninegrid generate -q lottery t --count 2 --payouts ladder
    expect 0 ninegrid export -o t.zip t
    says "are for payouts ladder; the zip has no settings file"
    python3 -m zipfile -e t.zip unzipped
    same "$(files_in unzipped)" "1.in 1.out 2.in 2.out"
    expect 0 ninegrid grade --strict --payouts ladder t.zip
    expect 0 ninegrid export --payouts ladder -o again t.zip
    diff -r t again
}

@test "a Kattis package keeps its samples, and pads its numbers" {
    ninegrid generate -q lottery sample/tests --count 10
    expect 0 ninegrid export --layout kattis -o first sample/tests
    same "$(files_in first/data/sample)" "01.ans 01.in"
    has "$(files_in first/data/secret)" "09.in 10.ans 10.in"
    same "$(grep -v ^uuid: first/problem.yaml)" \
        $'name: "Scratch Ticket"\nlimits:\n  memory: 256\nvalidator_flags: case_sensitive'
    same "$(cat first/.timelimit)" 1
    expect 0 ninegrid grade --strict first

    mkdir sample/tests/sample && cp sample/tests/7.in sample/tests/sample/a.in
    ticket sample/tests/sample/b.in
    expect 0 ninegrid export --layout kattis -o second.zip sample/tests
    python3 -m zipfile -e second.zip second
    same "$(LC_ALL=C ls second) $(files_in second/data/sample)" $'data\ninput_validators\nproblem.yaml\nproblem_statement\nsubmissions 07.ans 07.in 11.ans 11.in'
    expect 0 ninegrid export --layout kattis -o third second/data/sample/07.in
    says "every lottery case is a sample"
}

@test "nothing is overwritten, and nothing is written inside the source" {
    ticket t/1.in
    mkdir full empty && echo mine | tee full/notes file old.zip
    ln -s t link
    before=$(find . | sort)
    for destination in full file old.zip t t/copy t/a/b/copy.zip link/copy empty/../t/copy new/../t/copy; do
        expect 2 ninegrid export -o $destination t
        same "$(find . | sort)" "$before"
    done
    same "$(cat full/notes file old.zip)" $'mine\nmine\nmine'
    expect 0 ninegrid export -o empty t
    same "$(files_in empty)" "1.in 1.out"
}

@test "a failed write leaves nothing" {
    ninegrid generate -q toggle t --glyphs pixel-5x7
    for destination in copy copy.zip; do
        expect 2 bash -c "ulimit -f 1; ninegrid export -o $destination t"
        says "$destination: cannot write it: File too large"
        same "$(ls -A)" t
    done
}

@test "weights are not lost in silence" {
    ticket t/1.in && echo 'weight: 3' >t/ninegrid.yaml
    expect 0 ninegrid export -q -o copy t
    says "its weight is not exported"
}

@test "usage" {
    expect 2 ninegrid export "$TICKET"
    expect 2 ninegrid export -o copy
    expect 2 ninegrid export -o - "$TICKET"
    expect 2 ninegrid export -o copy --layout cms "$TICKET"
    says "expected flat or kattis"
    same "$(ls -A)" ""
}

@test "a destination that is named like another archive than a zip is refused" {
    expect 2 ninegrid export -o copy.tgz "$TICKET"
    says ".zip"
    [[ ! -e copy.tgz ]]
}

@test "a case that is left out has no say in the rules, and a duplicate's wrong answer is named" {
    ticket t/1.in t/1.out
    ticket t/2.in && echo 1 5 6 72 >t/2.out
    mkdir t/other && echo 'payouts: ladder' >t/other/ninegrid.yaml
    cat "$SAMPLES/warned/all-nine-digits.in" >t/other/1.in
    expect 1 ninegrid export -q -o copy t
    says "1 answer is wrong"
    test ! -e copy
    expect 1 ninegrid export -q --replace-answers -o copy t
    prints "duplicate of t/1.in; its answer is wrong: payout: expected 72"
    same "$(files_in copy)" "1.in 1.out"
}

@test "a zip with two puzzles gets a warning" {
    expect 0 ninegrid export -q --layout kattis -o both.zip "$TICKET" "$DISPLAY_CASE"
    says "DOMjudge"
}

@test "many cases are written the same by one worker and by several" {
    ninegrid generate -q --count 400 toggle t
    expect 0 ninegrid export -j 1 --layout kattis -o one/p t
    expect 0 ninegrid export -j 5 --layout kattis -o several/p t
    diff -r one several
    expect 0 ninegrid export -j 5 -o flat t
    expect 0 ninegrid grade --strict --require-answers flat
    same "$(cat flat/*.in | sort -u)" "$(cat t/*.in | sort -u)"
}
