#!/usr/bin/env bats
# Which files a report or a new answer may replace.
load class

# refuses FILE ARGUMENT...: grade leaves FILE as it was.
refuses() {
    cp "$1" "$BATS_TEST_TMPDIR/before"
    expect 2 ninegrid grade "${@:2}"
    says "$1: the report would replace"
    cmp "$1" "$BATS_TEST_TMPDIR/before"
}

@test "with its name forgotten, a report does not replace the first case" {
    ticket tests/01 && ticket tests/02
    refuses tests/01 -o tests/0?
    ticket input/a.txt && ticket input/b.txt
    for option in -o --html --junit --xlsx; do refuses input/a.txt $option input/*.txt; done
}

# backs_up FILE N COMMAND...: the command succeeds, and FILE is kept as FILE.~N~.
backs_up() {
    cp "$1" "$BATS_TEST_TMPDIR/before"
    expect 0 "${@:3}"
    says "$1: warning: the existing file was renamed to $1.~$2~"
    cmp "$1.~$2~" "$BATS_TEST_TMPDIR/before"
    run -1 cmp -s "$1" "$BATS_TEST_TMPDIR/before"
}

@test "a case is refused under any name" {
    iconv -f UTF-8 -t UTF-16 "$DISPLAY_CASE" >wide.csv
    cat "$TICKET" >ticket.csv
    for file in *.csv; do refuses "$file" -o "$file" "$TICKET"; done
}

@test "an input of the run is refused under any name" {
    cat "$TOP/tables/payouts/ladder.yaml" >table
    refuses table --payouts ./table -o table "$TICKET"
    ticket t/1.in
    echo 'payouts: ../table' >t/ninegrid.yaml
    refuses table -o table t
    zip -q cases.zip t/1.in && mv cases.zip packed
    refuses packed -o packed packed
    refuses packed -o packed packed/t
}

@test "a file is refused if it is named like a case, an answer, YAML, a source or an archive" {
    for file in 1.in input1.txt 1.ans mine.yml a.py A.CPP old.zip old.tar.gz; do
        echo 'some work' >$file
        refuses $file -o $file "$TICKET"
    done
    same "$(find . -name '*~')" ''
}

@test "any other file is backed up, with a notice even under -q" {
    for option in -o --html --junit --xlsx; do
        echo 'note: rerun on Monday' >"notes$option"
        backs_up "notes$option" 1 ninegrid grade -q "$option" "notes$option" "$TICKET"
    done
    for file in "$SAMPLES"/tables/to-convert/{across.csv,statement.md} "$FIXTURES"/programs/careful/*; do
        rm -f kept*
        cat "$file" >kept
        backs_up kept 1 ninegrid grade -o kept "$TICKET"
    done
}

@test "a backup gets the number after the highest, and replaces nothing" {
    echo one >r.csv.~1~ && echo nine >r.csv.~9~ && echo mine >r.csv
    backs_up r.csv 10 ninegrid grade -o r.csv "$TICKET"
    same "$(cat r.csv.~1~ r.csv.~9~ | xargs)" "one nine"
}

@test "a run that fails makes no backup" {
    echo mine >r.csv
    mkdir empty
    expect 2 ninegrid grade -o r.csv empty
    same "$(echo r.csv*) $(cat r.csv)" "r.csv mine"
}

@test "a file that only resembles a report is backed up" {
    ninegrid grade -q -o r.csv --xlsx ours.xlsx "$TICKET"
    { echo '# My notes' && cat r.csv; } >notes.txt
    sed '1s/$/,checked/' r.csv >extended.csv
    # Saving a workbook again drops its zip comment.
    cp ours.xlsx saved.xlsx && zip -qz saved.xlsx </dev/null
    backs_up notes.txt 1 ninegrid grade -o notes.txt "$TICKET"
    backs_up extended.csv 1 ninegrid grade -o extended.csv "$TICKET"
    backs_up saved.xlsx 1 ninegrid grade --xlsx saved.xlsx "$TICKET"
}

@test "a teacher's gradebook is backed up, and the notice mentions --roster" {
    shell_program class/ana.sh
    for option in --gradebook --marks; do
        rm -f canvas.csv*
        cat "$CLASSES/canvas.csv" >canvas.csv
        expect 0 ninegrid judge -q --no-sandbox -p class $option canvas.csv "$TICKET"
        says "--roster"
        cmp canvas.csv.~1~ "$CLASSES/canvas.csv"
    done
}

@test "the same --roster command can be run again" {
    shell_program class/1001-ana.sh && shell_program class/1002-ben.sh
    save roster.csv id,Grade 1001, 1002,
    mark_class() { ninegrid judge --no-sandbox -p class --roster roster.csv --marks up.csv "$TICKET"; }
    for _ in first again; do expect 0 mark_class; done
    same "$(echo up.csv*)" up.csv
    wrong_program class/1002-ben.sh
    expect 1 mark_class
    same "$(cells Grade up.csv.~1~) $(cells Grade up.csv)" "100.00|100.00 100.00|0.00"
}

@test "judge refuses to replace its languages file or a download, under any name" {
    shell_program class/ana.sh && zip_up class.zip class && mv class.zip download
    cat "$TOP/tables/languages.yaml" >languages
    for file in download languages; do
        expect 2 ninegrid judge --no-sandbox --languages languages -p download -o $file "$TICKET"
        says "$file: the report would replace"
    done
}

@test "a file that is paired like a case or an answer is refused" {
    mkdir input output
    echo 'hello world' | tee input/a.txt output/a.txt 01 01.a >/dev/null
    for file in input/a.txt output/a.txt 01; do refuses $file -o $file "$TICKET"; done
}

@test "an empty file or an earlier report of any kind is replaced without a backup" {
    shell_program class/ana.sh
    ninegrid audit --format csv "$TICKET" >audit.csv || true
    ninegrid export -q -o copy "$TICKET" >export.csv
    touch empty.in
    for _ in first again; do
        expect 0 ninegrid grade -o 1.in --html 2.in --junit 3.out --xlsx 4.zip "$FIXTURES"
        expect 0 ninegrid judge --no-sandbox -p class --format excel -o verdicts.csv --marks marks.csv \
            --gradebook programs.csv --html class.html --feedback pages "$TICKET"
    done
    for file in *.csv class.html pages/ana.html 4.zip empty.in; do
        expect 0 ninegrid grade -o "$file" "$TICKET"
        same "$(cells status "$file")" pass
    done
    same "$(find . -name '*~')" ''
}

@test "a replaced report keeps its permissions" {
    umask 022
    ninegrid grade -o report.csv "$TICKET"
    chmod 600 report.csv
    ninegrid grade -o report.csv "$DISPLAY_CASE"
    same "$(stat -c %a report.csv) $(cells solver report.csv)" "600 toggle"
}

@test "two reports cannot go to one place" {
    ln -s r link
    expect 2 ninegrid grade -o r --html link "$TICKET"
    says "is written there too"
    test ! -e r
}

@test "--write-answers=all replaces only an answer or an empty file" {
    for n in {1..7}; do ticket "$n.in"; done
    echo 'Add up the diagonal, and look up the sum.' >1.sol
    printf 'By hand, on the second try,\nwith the old table:\n1 5 6 72\n' >2.sol
    printf '1 5 6 72 # checked twice\n# by two people\n' >3.out
    cat "$TICKET" >4.out
    printf 'a\0b' >5.out
    touch 6.out
    printf 'Output:\r\n1 5 6 72\r\n' >7.out
    copy . ../before
    expect 1 ninegrid grade -v --write-answers=all .
    same "$(grep -c 'not replaced' <<<"$output")" 5
    same "$(diff -rq ../before . | cut -d' ' -f4 | xargs)" "./6.out ./7.out"
    says "./6.out: replaced"
    cmp 7.out "$FIXTURES/lottery/example.out"
}

@test "a pasted example's wrong output is not overruled" {
    { cat "$TICKET" && printf 'Output\n1\n5\n6\n72\n'; } >1.in
    expect 1 ninegrid grade --write-answers .
    column_is expected "1 5 6 72"
    test ! -e 1.out
}

@test "an answer that its case's own glyph rows contradict is not written, and is warned of" {
    cat "$DISPLAY_CASE" >1.in
    expect 1 ninegrid grade --glyphs codevita-2 --write-answers .
    column_is status fail
    has "$(cells detail)" "ninegrid swap"
    test ! -e 1.out
    ninegrid solve --glyphs codevita-2 1.in >1.out
    expect 0 ninegrid grade --glyphs codevita-2 .
    has "$(cells detail)" "warning: "
    expect 1 ninegrid grade --glyphs codevita-2 --strict .
    column_is status error
}

@test "a long list of numbers is no answer to be replaced" {
    ticket 1.in
    seq 18 >1.sol
    expect 1 ninegrid grade --write-answers=all 1.in
    same "$(wc -l <1.sol)" 18
}
