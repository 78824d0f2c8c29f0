#!/usr/bin/env bats
# How a folder records its rules, in ninegrid.yaml and ninegrid.lock.
load ../cli/common
load rules

# The folder p/t, which follows p/tables/mine.yaml and pays 200 for its one ticket.
project() {
    table p/tables/mine.yaml 200
    ticket p/t/1.in p/t/1.out
    ninegrid swap -q --payouts p/tables/mine.yaml p/t >/dev/null
}

@test "generate, swap and export record the same settings and lock, and copy no table" {
    table tables/y26.yaml 200
    ninegrid generate -q --count 1 --payouts y26 lottery generated
    ticket swapped/1.in swapped/1.out
    expect 0 ninegrid export --payouts y26 -o exported swapped
    expect 0 ninegrid swap --payouts y26 swapped
    for folder in generated swapped exported; do
        same "$(files $folder)" "1.in 1.out ninegrid.lock ninegrid.yaml"
        holds $folder/ninegrid.yaml "payouts: ../tables/y26.yaml"
        cmp generated/ninegrid.lock $folder/ninegrid.lock
    done
}

@test "a shipped table is recorded by its name" {
    ninegrid generate -q --count 1 --glyphs pixel-5x7 --toggles 0 toggle t
    same "$(sort t/ninegrid.yaml | xargs)" "glyphs: pixel-5x7 toggles: 0"
    grep -qx 'toggles: 0' t/ninegrid.lock
    grep -q '^glyphs:' t/ninegrid.lock
}

@test "with the shipped default rules, generate and export write neither file" {
    for solver in lottery toggle; do
        ninegrid generate -q --count 1 $solver $solver
        expect 0 ninegrid export -o $solver-copy $solver
        same "$(files $solver) $(files $solver-copy)" "1.in 1.out 1.in 1.out"
    done
}

@test "the lock has complete values, and the same bytes wherever it is made" {
    project
    grep -qx 'format: 1' p/t/ninegrid.lock
    same "$(grep -cE '^ +[0-9]+: [0-9]' p/t/ninegrid.lock)" 19
    grep -qE '^ +15: 200$' p/t/ninegrid.lock
    grep -qE '^ +7: 36$' p/t/ninegrid.lock
    mkdir -p far/away && cd far/away
    LC_ALL=C TZ=Asia/Tokyo project
    cmp p/t/ninegrid.lock ../../p/t/ninegrid.lock
}

@test "an edit after generate fails the cases that it changes, and the summary names swap" {
    table tables/y26.yaml 200
    ninegrid generate -q --payouts y26 lottery t
    changed=$(grep -lx 200 t/*.out | wc -l)
    table tables/y26.yaml 250
    expect 1 ninegrid grade t
    same "$(grep -c ',fail,' <<<"$output")" "$changed"
    has "$(grep -v ': fail: ' <<<"$stderr")" 15
    follow_advice "$stderr"
    expect 0 ninegrid grade t
    same "$(grep -lx 250 t/*.out | wc -l)" "$changed"
}

@test "answers that are written after an edit update the lock, so that a copy passes too" {
    project
    table p/tables/mine.yaml 250
    expect 0 ninegrid grade --write-answers=all p/t
    says "p/t/ninegrid.lock: updated"
    lacks "$stderr" "ninegrid swap"
    copy p/t copied
    expect 0 ninegrid grade copied
    column_is answer "1 5 6 250"
    table p/tables/mine.yaml 300
    rm p/t/1.out
    expect 0 ninegrid grade --write-answers p/t/1.in
    grep -qE '^ +15: 300$' p/t/ninegrid.lock
    same "$(files p/t)" "1.in 1.out ninegrid.lock ninegrid.yaml"
}

@test "the lock keeps the old rules while any answer still needs them" {
    project
    cp p/t/ninegrid.lock before
    table p/tables/mine.yaml 250
    ticket p/t/2.in
    expect 0 ninegrid grade --write-answers p/t/2.in
    says "p/t/ninegrid.lock: warning: not updated"
    cmp before p/t/ninegrid.lock
    holds p/t/1.out "1 5 6 200"
    follow_advice "$stderr"
    holds p/t/1.out "1 5 6 250"
}

@test "answers that are written for an option's table leave the lock and the settings alone" {
    project
    cat p/t/ninegrid.* >before
    expect 0 ninegrid grade --payouts classic --write-answers=all p/t
    cat p/t/ninegrid.* | cmp before -
}

@test "an edit that changes no answer fails nothing" {
    project
    echo '  6: 1' >>p/tables/mine.yaml
    expect 0 ninegrid grade p/t
    lacks "$stderr" "ninegrid swap"
}

@test "a copied or zipped folder uses the lock's values, and says so" {
    project
    expect 0 ninegrid grade p/t
    lacks "$stderr" ninegrid.lock
    rows=$(cut -d , -f 2- <<<"$output")
    copy p/t t && zip -qr t.zip t && tar -czf t.tgz -C t .
    for path in t t/1.in t.zip t.tgz; do
        expect 0 ninegrid grade $path
        same "$(cut -d , -f 2- <<<"$output")" "$rows"
        says ninegrid.lock
    done
}

@test "a folder made with a project's classic.yaml keeps those values when it is copied" {
    table p/tables/classic.yaml 200
    ninegrid generate -q lottery p/generated
    ticket p/swapped/1.in p/swapped/1.out && ninegrid swap -q p/swapped >/dev/null
    copy p/generated generated && copy p/swapped swapped
    expect 0 ninegrid grade generated swapped
    grep -qx 200 generated/*.out
    holds swapped/1.out "1 5 6 200"
}

@test "an edit to a table is not ignored after the classic.yaml that it extends is removed" {
    table p/tables/classic.yaml 180
    project
    rm p/tables/classic.yaml
    table p/tables/mine.yaml 300
    run ! ninegrid grade p/t
}

@test "a shipped table is kept for a folder in a project that hides it" {
    table p/tables/ladder.yaml 200
    table p/tables/classic.yaml 300
    ticket t/1.in t/1.out
    expect 0 ninegrid export --payouts ladder -o p/ladder t
    expect 0 ninegrid export -o p/classic t
    expect 0 ninegrid grade p/ladder p/classic
    column_is answer "1 5 6 1000|1 5 6 180"
}

@test "rules from a parent's settings are recorded in the folder itself" {
    table p/mine.yaml 200
    ticket p/swapped/1.in p/swapped/1.out
    echo 'payouts: mine.yaml' >p/ninegrid.yaml
    expect 0 ninegrid generate lottery p/generated
    expect 0 ninegrid swap p/swapped
    expect 0 ninegrid export -o p/exported p/swapped
    mkdir away
    for folder in generated swapped exported; do
        holds p/$folder/ninegrid.yaml "payouts: ../mine.yaml"
        copy p/$folder away/$folder
        expect 0 ninegrid grade away/$folder
    done
}

@test "the lock comes before tables/ in the current directory, and after the other places" {
    table p/tables/mine.yaml 200
    ticket p/t/1.in p/t/1.out && echo 'payouts: mine' >p/t/ninegrid.yaml
    expect 0 ninegrid swap p/t
    copy p/t t
    table elsewhere/tables/mine.yaml 999
    cd elsewhere
    pays 200 ../t
    table "$XDG_DATA_HOME/ninegrid/tables/mine.yaml" 300
    pays 300 ../t
}

@test "the lock does not stand in for a mistyped name or a malformed table" {
    project
    echo 'payouts: [' >p/tables/mine.yaml
    expect 2 ninegrid grade p/t
    says mine.yaml:
    table p/tables/mine.yaml 200
    sed -i s/mine/mien/ p/t/ninegrid.yaml
    expect 2 ninegrid grade p/t
    says mien
    changes_nothing 2 p/t ninegrid swap p/t
}

@test "a renamed old table does not stop a swap" {
    project
    mv p/tables/mine.yaml p/tables/renamed.yaml
    table p/tables/renamed.yaml 300
    expect 0 ninegrid swap --payouts p/tables/renamed.yaml p/t
    holds p/t/1.out "1 5 6 300"
    expect 0 ninegrid grade p/t
}

@test "a table with no lasting file is recorded as the lock" {
    project
    (cd p && zip -qr ../whole.zip . && zip -qr ../alone.zip t)
    expect 0 ninegrid generate --payouts <(cat p/tables/mine.yaml) lottery piped
    expect 0 ninegrid export -o whole whole.zip
    expect 0 ninegrid export -o alone alone.zip
    for folder in piped whole alone; do
        holds $folder/ninegrid.yaml "payouts: ninegrid.lock"
        grep -qx 200 $folder/*.out
        expect 0 ninegrid grade $folder
        changes_nothing 0 $folder ninegrid swap $folder
    done
    changes_nothing 2 p/t ninegrid swap --payouts <(echo 'extends: ladder') p/t
    expect 0 ninegrid swap --payouts ladder alone
    holds alone/1.out "1 5 6 1000"
}

@test "the lock, the settings and the tables in use are not skipped files" {
    ticket t/1.in t/1.out
    table t/base.yaml 200
    echo 'extends: base' >t/mine.yaml
    expect 0 ninegrid swap --payouts t/mine.yaml t
    expect 0 ninegrid grade t
    says "0 skipped"
    table t/unused.yaml 1
    expect 0 ninegrid grade t
    says "1 skipped"
}

@test "a folder without a lock grades, and gets one at its next swap" {
    ticket t/1.in && echo 1 5 6 1000 >t/1.out && echo 'payouts: ladder' >t/ninegrid.yaml
    changes_nothing 0 t ninegrid grade t
    expect 0 ninegrid swap t
    column_is change unchanged
    grep -qE '^ +15: 1,?000$' t/ninegrid.lock
}

# refused_at LINE: each command gives that line of the lock, and writes nothing.
refused_at() {
    local command
    for command in grade "grade --write-answers=all" swap "swap --payouts ladder" \
        "export -o p/copy"; do
        # shellcheck disable=SC2086 # a command and its options
        changes_nothing 2 p ninegrid $command p/t
        says "p/t/ninegrid.lock:$1"
    done
}

@test "a damaged lock is an error with its line, and nothing is written" {
    project
    table p/tables/mine.yaml 300
    cp p/t/ninegrid.lock good
    line=$(grep -nE '^ +15:' good | cut -d : -f 1)
    for damage in 's/200/lots/' 's/200/-1/' 's/15/25/' 's/15/14/' 's/^ */\t/'; do
        sed "$line$damage" good >p/t/ninegrid.lock
        refused_at "$line:"
    done
    { cat good && echo 'colour: red'; } >p/t/ninegrid.lock
    refused_at "$(wc -l <p/t/ninegrid.lock):"
}

@test "a truncated, empty or conflicted lock is an error" {
    project
    cp p/t/ninegrid.lock good
    sed -E '/^ +15:/,$d' good >p/t/ninegrid.lock
    refused_at ""
    : >p/t/ninegrid.lock
    refused_at ""
    { echo '<<<<<<< HEAD' && cat good && echo ======= && cat good; } >p/t/ninegrid.lock
    refused_at ""
}

@test "a lock from a newer version is an error with its line, whatever else it has" {
    project
    sed -i 's/^format: 1/format: 2\ncolour: red/' p/t/ninegrid.lock
    refused_at "$(grep -n ^format: p/t/ninegrid.lock | cut -d : -f 1):"
    says new
}

@test "a lock that was checked out with CRLF is still read" {
    project
    copy p/t t && sed -i 's/$/\r/' t/*
    expect 0 ninegrid grade t
}
