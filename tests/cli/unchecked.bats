#!/usr/bin/env bats
# Status 0 means that every answer in a folder was checked.
load common

wrong() { echo 1 5 6 999 >"$1"; }

@test "a misnamed case, and answers that disagree, are errors" {
    for folder in two-answers pasted-and-file misnamed-case; do
        expect 1 ninegrid grade "$SAMPLES/folders/$folder"
        has "$(cells status)" error
    done
}

@test "spoiling any one answer in any layout is noticed, and so is losing its case" {
    expect 0 python3 "$BATS_TEST_DIRNAME/spoil_layouts.py" "$SAMPLES/layouts"
}

@test "a second answer file that is short or mistyped is an error, but other text is not" {
    ticket t/1.in t/1.ans
    for answer in '1 5 6' '1 5 6 18O' '1 5 6 180 7'; do
        echo "$answer" >t/1.out
        expect 1 ninegrid grade t
        column_is status error
    done
    echo 'Time limit exceeded' >t/1.out
    expect 0 ninegrid grade t
}

@test "an answer under an unknown name is an error if a case lacks one, and otherwise a warning" {
    ticket t/1.in && wrong t/1.res
    expect 1 ninegrid grade t
    column_is status "solved|error"
    ticket t/1.in t/1.out && echo 2027 >t/seed.txt
    expect 0 ninegrid grade t
    says "t/seed.txt: warning"
    ticket u/q1 u/a1
    expect 1 ninegrid swap --payouts ladder u
    test ! -e u/ninegrid.lock
}

@test "--pair does not hide an answer with another naming" {
    ticket t/q1 t/a1 && echo 'Notes' >t/about.md
    expect 0 ninegrid grade --pair 'q%=a%' t
    for files in '3.in 3.out' '3.in 3.ok' 'in/3.txt out/3.txt' 'other3 a3'; do
        rm -rf u && cp -R t u
        ticket "u/${files% *}" "u/${files#* }"
        expect 1 ninegrid grade --pair 'q%=a%' u
        prints "u/${files#* },,,error"
    done
    ticket t/3.in t/3.out
    expect 0 ninegrid grade --pair 'q%=a%' --exclude 3.in t
}

@test "--pair chooses between two answer files of a case" {
    ticket t/1.in t/1.ans && wrong t/1.out
    expect 0 ninegrid grade --pair '%.in=%.ans' t
}

@test "with --require-answers, an archive in a folder is an error unless it is graded too" {
    ticket years/2026/1.in years/2026/1.out
    zip -qr years/2025.zip years/2026
    expect 0 ninegrid grade years
    expect 1 ninegrid grade --require-answers years
    prints "years/2025.zip,,,error"
    expect 1 ninegrid grade --require-answers --pair '%.in=%.out' years
    expect 0 ninegrid grade --require-answers years years/2025.zip
}

@test "--write-answers=all does not cover a wrong pasted output with an answer file" {
    { cat "$TICKET" && echo 'Output: 1 5 6 999'; } >1.in
    expect 1 ninegrid grade --write-answers=all 1.in
    column_is status fail
    test ! -e 1.out
}

@test "an argument that is the answer of another, or a YAML file, is not a case" {
    echo 'extends: ladder' >mine.yaml
    ninegrid generate -q --count 2 --payouts mine.yaml lottery t && cp mine.yaml t
    cp t/1.out t/1.ans
    expect 0 ninegrid grade t/*
    column_is case "t/1.in|t/2.in"
    expect 0 ninegrid grade --exclude 2.in t/*
    column_is case t/1.in
    ticket p/in/1 p/out/1 && ticket r/q1 r/a1
    expect 0 ninegrid grade p/out/* p/in/*
    column_is status pass
    expect 0 ninegrid grade --pair 'q%=a%' r/*
    column_is status pass
    expect 1 ninegrid grade t/1.in t/2.out
    column_is status "pass|error"
}

@test "--exclude matches a path as it was typed, and characters" {
    ticket t/1.in t/1.out && ticket t/old/1.in t/old/1.out && ticket t/é.in t/é.out
    for paths in 't/old t' './t/old/ t/' 't/old ./t' "$PWD/t/old $PWD/t"; do
        # shellcheck disable=SC2086 # a pattern and a folder
        expect 0 ninegrid swap -n --payouts ladder --exclude $paths
        column_is change "answer|answer"
    done
    LC_ALL=C expect 0 ninegrid grade --exclude '?.in' t "$TICKET"
    column_is case "$TICKET"
    # A pattern for names does not match the argument, or a folder above it.
    ticket t/two.in
    expect 0 ninegrid grade --exclude 't*' t
    column_is status "pass|pass|pass"
}

@test "a pattern that matches nothing is a warning, or an error if the command writes" {
    ticket t/1.in t/1.out && ticket t/2.in && copy t before
    expect 0 ninegrid grade --exclude odl t
    says "warning: --exclude 'odl' matches nothing"
    for command in 'grade --write-answers' 'swap --payouts ladder' 'export -o copy'; do
        # shellcheck disable=SC2086 # a command and its options
        expect 2 ninegrid $command --exclude 1.in --exclude odl t
        says "--exclude 'odl' matches nothing"
        same "$output" ""
    done
    diff -r before t
    test ! -e copy
    expect 1 ninegrid grade --payouts ladder --exclude odl --exclude 2.in t
    follow_advice "$stderr"
}
