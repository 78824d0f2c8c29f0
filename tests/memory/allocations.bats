#!/usr/bin/env bats
# Without memory, a command gives the right result or status 2: never a crash or another answer.
load ../cli/common

setup_file() {
    gcc -O2 -shared -fPIC -o "$BATS_FILE_TMPDIR/failing.so" "$BATS_TEST_DIRNAME/failing_malloc.c"
}

survives() {
    python3 "$BATS_TEST_DIRNAME/fail_each.py" "$BATS_FILE_TMPDIR/failing.so" ninegrid "$@"
}

# A case of each puzzle: one with a wrong answer, and one with none.
some_cases() {
    ticket t/in/1.txt t/out/1.txt
    echo 1 5 6 181 >t/out/1.txt
    cat "$DISPLAY_CASE" >t/2.in
    echo 'toggles: 2' >t/ninegrid.yaml
}

@test "solve" {
    survives solve --explain "$DISPLAY_CASE"
}

@test "advise" {
    survives advise --format csv 12./.5./9..
}

@test "tables" {
    survives tables seven-segment
    survives tables --format yaml "$SAMPLES/tables/to-convert/statement.md"
}

@test "generate" {
    survives generate --count 2 --toggles 2 toggle suite
}

@test "grade" {
    some_cases
    echo old >report.csv
    survives grade -o report.csv --write-answers t
}

@test "swap" {
    some_cases
    ticket t/3.in t/3.out
    printf 'extends: classic\npayouts: {15: 200}\n' >mine.yaml
    survives swap -q --payouts mine.yaml --glyphs pixel-3x5 t
}

@test "audit" {
    ticket t/1.in t/1.out
    ticket t/2.in
    echo 1 5 6 1000 >t/2.out
    survives audit t
}

@test "export" {
    some_cases
    survives export --layout kattis -o copy t
    survives export -o copy.zip t
}

@test "grade, with a page, JUnit and a workbook" {
    some_cases
    survives grade --html report.html --junit report.xml --xlsx report.xlsx t
}

@test "grade of a zip" {
    some_cases
    zip -qr t.zip t
    survives grade t.zip
}

@test "judge" {
    need_sandbox
    ticket t/1.in t/1.out
    mkdir class
    printf '#!/bin/sh\necho 1 5 6 0\n' >class/ana.sh
    printf 'Name,Grade\nana,\n' >roster.csv
    survives judge -p class --roster roster.csv --marks marks.csv --html class.html --feedback pages t
}

@test "judge from a cache" {
    need_sandbox
    ticket t/1.in t/1.out
    printf '#!/bin/sh\necho 1 5 6 0\n' >ana.sh
    expect 1 ninegrid judge --cache cache -p ana.sh t
    survives judge --cache cache -p ana.sh t
}

@test "large files after many small ones do not pile up in memory" {
    ninegrid generate -q lottery t/a --count 17000
    python3 -c '
import os, sys
os.mkdir("t/b")
open("large", "w").write("1 5 6 " + "7" * 500000)
for n in range(256):
    os.symlink(sys.argv[1], "t/b/%d.in" % n)
    os.symlink("../../large", "t/b/%d.out" % n)' "$TICKET"
    expect 1 bash -c 'ulimit -d 65536; ninegrid grade -j 2 t >/dev/null'
    says "17000 pass, 256 fail"
}
