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

@test "settings that reach older cases get a warning" {
    ticket t/mine.in
    expect 0 ninegrid generate --payouts ladder lottery t
    says "warning: the new ninegrid.yaml applies"
}
