#!/usr/bin/env bats
# What grade may write over, and what it may not.
load common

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

@test "a file is spared for what it holds, under any name" {
    cp "$TOP/tables/payouts/ladder.yaml" t
    refuses t --payouts ./t -o t "$TICKET"
    iconv -f UTF-8 -t UTF-16 "$DISPLAY_CASE" >wide.csv
    head -n 3 "$TICKET" >cut.csv
    echo Invalid >answer.csv
    echo 'toggles: 2' >settings.csv
    zip -q cases.zip wide.csv && mv cases.zip zip.csv
    for file in t *.csv; do refuses "$file" -o "$file" "$TICKET"; done
}

@test "a file that is past recognising is spared for its partner" {
    mkdir input output
    echo 'hello world' | tee input/a.txt output/a.txt 01 01.a >/dev/null
    for file in input/a.txt output/a.txt 01; do refuses $file -o $file "$TICKET"; done
}

@test "an earlier report, other text or an empty file is replaced" {
    for _ in first again; do
        expect 0 ninegrid grade -o 1.in --html 2.in --junit 3.out --xlsx 4.zip "$FIXTURES"
    done
    printf 'author,id,late,lottery,score,note\nana,1,,100,100,\n' >marks.txt
    echo old >old.txt
    touch empty.in
    for file in marks.txt old.txt empty.in; do
        expect 0 ninegrid grade -o $file "$TICKET"
        same "$(cells status $file)" pass
    done
}

@test "two reports cannot go to one place" {
    ln -s r link
    expect 2 ninegrid grade -o r --html link "$TICKET"
    says "goes there too"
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

@test "a pasted example's wrong output is overruled only by =all" {
    { cat "$TICKET" && printf 'Output\n1\n5\n6\n72\n'; } >1.in
    expect 1 ninegrid grade --write-answers .
    column_is expected "1 5 6 72"
    test ! -e 1.out
    expect 0 ninegrid grade --write-answers=all .
    expect 0 ninegrid grade .
}

@test "an answer that its case's own glyph rows contradict is warned of, and not written if strict" {
    cat "$DISPLAY_CASE" >1.in
    expect 1 ninegrid grade --glyphs codevita-2 --strict --write-answers .
    column_is status error
    test ! -e 1.out
    expect 0 ninegrid grade --glyphs codevita-2 --write-answers .
    has "$(cells detail)" "warning: "
    expect 1 ninegrid grade --glyphs codevita-2 --strict .
    column_is status error
}

@test "no report replaces a table that is not YAML, or a program" {
    ninegrid tables --format markdown seven-segment >glyphs.md
    for file in "$SAMPLES"/tables/to-convert/{across.csv,statement.md} glyphs.md \
        "$FIXTURES"/programs/careful/*; do
        cat "$file" >kept
        expect 2 ninegrid grade -o kept "$TICKET"
        cmp kept "$file"
    done
}

@test "a long list of numbers is no answer to be replaced" {
    ticket 1.in
    seq 18 >1.sol
    expect 1 ninegrid grade --write-answers=all 1.in
    same "$(wc -l <1.sol)" 18
}
