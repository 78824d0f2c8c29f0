#!/usr/bin/env bats
load common

@test "suites and random cases pass --strict" {
    for solver in lottery toggle; do
        expect 0 ninegrid generate $solver suite-$solver --seed 7
        expect 0 ninegrid generate $solver more-$solver --seed 7 --count 200
        same "$(diff -r suite-$solver more-$solver | grep -v '^Only in more')" ""
    done
    expect 0 ninegrid grade --strict .
    says "473 pass"
}

@test "an independent solution agrees with the answers" {
    ninegrid generate -q toggle t
    for file in t/*.in; do
        python3 "$FIXTURES/programs/careful/toggle.py" <"$file" | cmp - "${file%.in}.out"
    done
}

@test "a seed decides every byte" {
    for folder in a b; do ninegrid generate -q toggle $folder --seed 3; done
    ninegrid generate -q toggle c --seed 4
    diff -r a b
    expect 1 diff -rq a c
}

@test "nothing is overwritten" {
    mkdir t && echo mine >t/30.out
    expect 2 ninegrid generate lottery t
    says "30.out"
    same "$(ls t) $(cat t/30.out)" "30.out mine"
}

@test "a folder made with other tables carries them" {
    mkdir mine
    sed 's/6: 10,000/6: 7/' "$TOP/tables/payouts/classic.yaml" >mine/odd.yaml
    NINEGRID_TABLES=mine ninegrid generate -q lottery made/l --payouts odd
    for toggles in 0 2; do ninegrid generate -q toggle made/t$toggles --glyphs pixel-5x7 --toggles $toggles; done
    rm -r mine && mv made moved
    expect 0 ninegrid grade --strict moved
    says "109 pass"
    same "$(tail -n 1 moved/l/1.out)" 7
}

@test "a suite passes if the user's own glyphs have the default's name" {
    mkdir mine && cp "$TOP/tables/glyphs/codevita.yaml" mine
    NINEGRID_TABLES=mine ninegrid generate -q toggle t
    expect 0 ninegrid grade --strict --require-answers t
    NINEGRID_TABLES=mine ninegrid export -q -o copy "$FIXTURES/toggle"
    expect 0 ninegrid grade --require-answers copy
}

@test "settings that reach older cases get a warning" {
    ticket t/mine.in
    expect 0 ninegrid generate --payouts ladder lottery t
    says "warning: the new ninegrid.yaml applies"
}

@test "no generated ticket, and none in fixtures/, scratches the cell that shows" {
    ninegrid generate -q lottery t --count 300
    ninegrid generate -q lottery b --payouts bullseye --seed 2
    for file in t/*.in b/*.in "$FIXTURES"/lottery/*.in "$FIXTURES"/swapped/{ladder,own-payouts}/*.in; do
        read -rd '' -a n <"$file" || true
        for i in 9 11 13; do
            [[ ${n[3 * ${n[i]%,} + n[i + 1] - 4]} != 0 ]] || { echo "$file" && false; }
        done
    done
}

@test "a count that leaves gaps is pointed out" {
    expect 0 ninegrid generate lottery few --count 18
    says "leave gaps, which 'ninegrid audit' lists; for example, no case has sum 24."
    expect 0 ninegrid generate lottery all --count 37
    same "$stderr" "all: wrote 37 lottery cases (seed 1)"
}

@test "a table from a folder above is recorded, and later edits to it apply" {
    printf 'extends: classic\npayouts: {6: 1}\n' >mine.yaml
    echo 'payouts: mine.yaml' >ninegrid.yaml
    expect 0 ninegrid generate -q lottery t
    same "$stderr$(cat t/ninegrid.yaml)" "payouts: ../mine.yaml"
    sed -i 's/6: 1/6: 2/' mine.yaml
    expect 1 ninegrid grade t
}

@test "a full disk leaves no part of a suite" {
    need_sandbox
    bwrap --help | grep -q -- --size || skip "this bwrap cannot size a tmpfs"
    mkdir small
    for pages in 5 6; do
        expect 0 bwrap --dev-bind / / --size $((pages * $(getconf PAGESIZE))) --tmpfs "$PWD/small" \
            sh -c 'ninegrid generate lottery small; echo $?; ls -A small'
        says "No space left"
        same "${lines[*]}" 2
    done
}
