#!/usr/bin/env bats
# The upgrade steps in NEWS work, starting from what a release stored or a script did.
load ../cli/class

stored() { copy "$TOP/tests/released/written/$1" "$1"; }

@test "a project's table that hides a shipped one is listed, and can be renamed" {
    ticket t/1.in t/1.out && save tables/classic.yaml 'extends: classic' 'payouts: {15: 1}'
    expect 1 ninegrid grade t
    expect 0 ninegrid tables
    prints "tables/classic.yaml"
    prints "(hidden by the one above)"
    mv tables/classic.yaml tables/draft.yaml
    expect 0 ninegrid grade t
}

@test "an older folder can follow the original table, and a new one can have a copy" {
    stored project && cd project
    expect 0 ninegrid swap --payouts y26 generated
    sed -i s/9000/8000/ tables/y26.yaml
    expect 1 ninegrid grade generated
    ninegrid generate -q --payouts y26 lottery new
    ninegrid tables --format yaml y26 >new/payouts.yaml
    expect 0 ninegrid swap --payouts new/payouts.yaml new
    same "$(cat new/ninegrid.yaml)" "payouts: payouts.yaml"
}

@test "in/ and out/ are swapped through the folder that has both" {
    ticket p/in/1.txt p/out/1.txt
    expect 1 ninegrid swap --payouts ladder p/in
    expect 0 ninegrid swap --payouts ladder p
    same "$(xargs <p/out/1.txt)" "1 5 6 1000"
}

@test "a wrong answer is replaced by --write-answers=all or --replace-answers" {
    ticket t/1.in && echo 9 9 9 180 >t/1.out
    expect 1 ninegrid swap t
    expect 1 ninegrid export -o copy t
    expect 0 ninegrid export --replace-answers -o copy t
    expect 0 ninegrid grade --write-answers=all t
    cmp t/1.out copy/1.out
}

@test "an export is exported again by naming its table" {
    ninegrid generate -q --payouts ladder lottery t && ninegrid export -q -o t.zip t >/dev/null
    expect 1 ninegrid export -o copy t.zip
    expect 0 ninegrid export --payouts ladder -o copy t.zip
    diff -r t copy
}

@test "export without --redraw, and swap in place of --write-answers, change the glyphs" {
    stored toggle
    expect 2 ninegrid export --redraw --glyphs pixel-3x5 -o copy toggle
    expect 0 ninegrid export --glyphs pixel-3x5 -o copy toggle
    expect 1 ninegrid grade --glyphs seven-segment --write-answers=all toggle
    expect 0 ninegrid swap --glyphs pixel-3x5 toggle
    diff -r toggle copy
}

@test "--payouts classic makes advise ignore the settings" {
    classic=$(ninegrid advise 1../.../...)
    echo 'payouts: ladder' >ninegrid.yaml
    [[ $(ninegrid advise 1../.../...) != "$classic" ]]
    same "$(ninegrid advise --payouts classic 1../.../...)" "$classic"
}

@test "a statement passes once its sample is corrected, or its table or stray text is deleted" {
    stale=$SAMPLES/statements/own-table/sample-is-stale.md
    expect 1 ninegrid grade "$stale"
    sed 's/^180$/200/' "$stale" >corrected.md
    grep -v '^|' "$stale" >no-table.md
    sed 's/Ouput/Output/' "$SAMPLES/statements/unchecked/misspelt-label.txt" >label.txt
    expect 1 ninegrid grade corrected.md no-table.md label.txt
    column_is status "pass|pass|fail"
}

@test "an unchecked answer can be excluded, and a pasted output deleted" {
    ticket t/1.in t/1.out && echo 5 >t/old.out
    expect 1 ninegrid grade t
    expect 0 ninegrid grade --exclude old.out t
    { cat "$TICKET" && echo 'Output: 1 5 6 999'; } >pasted.in
    expect 1 ninegrid grade --write-answers=all pasted.in
    sed -i '$d' pasted.in
    expect 0 ninegrid grade --write-answers=all pasted.in
    cmp pasted.out t/1.out
}

@test "public cases give a student details, and one folder gives two files one author" {
    need_sandbox
    ticket secret/1.in secret/1.out && ticket public/1.in public/1.out
    wrong_program class/2026001-ana-v1.sh && wrong_program class/2026001-ana-v2.sh
    wrong_program class/2026002-ben.sh
    expect 1 ninegrid judge -p class/2026002-ben.sh -o details.csv public
    has "$(cells detail details.csv)" "printed 0"
    mark 1 -p class
    same "$(cells id)" "||2026002"
    mkdir class/2026001-ana && mv class/2026001-ana-* class/2026001-ana
    mark 1 -p class
    same "$(cells id)" "2026001|2026002"
}

@test "a package whose statement and programs are the setter's own can be swapped" {
    ticket data/sample/1.in data/sample/1.out && ninegrid generate -q lottery data/secret
    ninegrid export -q --layout kattis -o package data >/dev/null
    cmp package/data/sample/*.in "$TICKET"
    expect 2 ninegrid swap --payouts ladder package
    follow_advice "$stderr"
    rm package/problem_statement/problem.{md,html}
    for own in problem_statement/problem.en.tex input_validators/validate.c submissions/accepted/solution.c; do
        echo 'My own' >package/$own
    done
    expect 0 ninegrid swap --payouts ladder package
}
