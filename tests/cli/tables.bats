#!/usr/bin/env bats
load common

@test "the list has every table with its kind, description and place" {
    expect 0 ninegrid tables
    same "$(grep -c '^    /.*\.yaml$' <<<"$output")" "$(find "$TOP"/tables/*/ -name '*.yaml' | wc -l)"
    [[ $output =~ classic\ +payouts\ +"The contest's table" ]]
    same "$(grep -v '^ ' <<<"$output" | grep -E '.{81}')" ""
}

@test "payouts show their chances and the value of a ticket" {
    expect 0 ninegrid tables classic
    # One triple of the 84 adds up to 6, and eight to 15.
    prints "6   1.19%  10,000  ####"
    prints "15   9.52%"
    prints "1484.98"
}

@test "glyphs show the pairs one toggle apart" {
    while read -r name pairs; do
        expect 0 ninegrid tables "$name"
        same "${output##*apart: }" "$pairs"
    done <<END
codevita 0-2 0-6 0-8 2-3 3-5 3-8 4-9
codevita-2 0-2 0-6 0-8 3-6 3-8 4-9
seven-segment 0-8 1-7 3-9 5-6 5-9 6-8 8-9
seven-segment-tailless 0-8 1-7 4-9
END
}

@test "pictures fit 80 columns, and are ASCII in a pipe or an ASCII locale" {
    command="ninegrid tables classic pixel-5x7"
    NO_COLOR=1 LC_ALL=C.UTF-8 expect 0 on_terminal "$command"
    prints "██"
    same "$(LC_ALL=C.UTF-8 grep -E '.{82}' <<<"$output")" ""
    NO_COLOR=1 LC_ALL=C expect 0 on_terminal "$command"
    same "${output//$'\r'/}" "$(LC_ALL=C.UTF-8 $command | LC_ALL=C tr -dc ' -~\n')"
}

@test "names are looked for in NINEGRID_TABLES, then the data folder, then the shipped tables" {
    mkdir -p first second/payouts "$XDG_DATA_HOME/ninegrid/tables"
    pays() { sed "s/15: 180/15: $1/" "$TOP/tables/payouts/classic.yaml" >"$2/classic.yaml"; }
    export NINEGRID_TABLES=first:second
    for place in "$XDG_DATA_HOME/ninegrid/tables" second/payouts first; do
        pays ${#place} "$place"
        same "$(ninegrid solve <"$TICKET" | tail -n 1)" ${#place}
    done
}

@test "an unknown name lists the known ones, and a table of the wrong kind is refused" {
    expect 2 ninegrid solve --payouts clasic "$TICKET"
    says "bullseye, classic, ladder"
    expect 2 ninegrid solve --payouts "$TOP/tables/glyphs/codevita.yaml" "$TICKET"
    says "found a table of glyphs"
}

@test "advise gives the published values, with every tie" {
    expect 0 ninegrid advise --format csv 1../.../...
    same "$(grep yes <<<"$output")" $'scratch,1 3,1677.7854,805337/480,yes\nscratch,3 1,1677.7854,805337/480,yes'
    expect 0 ninegrid advise --format csv 400 000 000
    same "$(grep yes <<<"$output")" "scratch,2 2,1365.0048,286651/210,yes"
    expect 0 ninegrid advise --format csv 9........
    column_is best "no|yes|no|yes|no|yes|no|no"
    prints "1517.7214,212481/140,yes"
    expect 0 ninegrid advise 9........
    same "$(grep -o '\* best \*' <<<"$output" | wc -l)" 3
}

@test "advise rates the lines once four digits show" {
    expect 0 ninegrid advise --format csv --payouts ladder 789/1../...
    prints "line,1,1900.0000,1900/1,yes"
    # The bottom row is three of 2 to 6, so its sum averages 12.
    prints "line,3,700.0000,700/1,no"
}

@test "advise refuses an impossible ticket" {
    while read -r position cause; do
        expect 2 ninegrid advise "$position"
        says "$cause"
    done <<END
11....... 1 appears twice
......... 0 digits
12345.... 5 digits
1.. 3 cells
1...x.... 'x'
END
}

@test "what an editor or a web page did to a table is named, at its line" {
    while IFS='|' read -r edit cause; do
        sed "$edit" "$TOP/tables/payouts/classic.yaml" >pasted.yaml
        expect 2 ninegrid tables pasted.yaml
        says "pasted.yaml:$cause"
    done <<'END'
1s/.*/```yaml/|1: found a Markdown fence
8s/  /\t/|8: found a tab
3s/ /\xC2\xA0/|3: found a no-break
s/: /\xEF\xBC\x9A/; /^payouts/,$d|3: expected ': ', found a full-width colon
END
}

@test "--solver overrides the solver in a settings file" {
    ticket t/1.in t/1.out
    echo 'solver: toggle' >t/ninegrid.yaml
    expect 1 ninegrid grade t
    expect 0 ninegrid grade --solver lottery t
    column_is status pass
}

@test "a parent is found by name or relative to the child, and a lock is complete" {
    mkdir lib
    printf 'extends: classic\npayouts: {15: 200}\n' >lib/base.yaml
    printf 'extends: base.yaml\npayouts:\n  20-24: 5\n  22: 7\n' >lib/mine.yaml
    same "$(ninegrid tables --format csv lib/mine.yaml | sed -n '2p;11p;15,$p' | xargs)" \
        "6,10000 15,200 19,36 20,5 21,5 22,7 23,5 24,5"
    ninegrid generate -q --payouts lib/mine.yaml lottery g
    ninegrid export -q --payouts lib/mine.yaml -o e g >/dev/null
    rm -r lib
    same "$(cat g/ninegrid.lock e/ninegrid.lock | grep -cE '^  [0-9]+:|extends')" 38
    expect 0 ninegrid grade g e
}

@test "a table with an extension in an odd letter case is used, even if a lock could stand in" {
    ticket p/1.in
    mkdir p/tables
    printf 'extends: classic\npayouts: {15: 200}\n' >p/tables/mine.yAmL
    echo 'payouts: mine' >p/ninegrid.yaml
    expect 0 ninegrid swap p
    sed -i s/200/300/ p/tables/mine.yAmL
    has "$(ninegrid grade p)" "1 5 6 300"
    rm p/tables/mine.yAmL
    has "$(ninegrid grade p)" "1 5 6 200"
}

@test "a cycle, and a chain of more than 16 tables, are errors at their line" {
    echo 'extends: classic' >2.yaml
    for n in {3..17}; do printf '\nextends: %s.yaml\n' $((n - 1)) >"$n.yaml"; done
    expect 0 ninegrid tables 16.yaml
    expect 2 ninegrid tables 17.yaml
    says "2.yaml:1:10: the chain of 'extends' is longer than the limit of 16"
    echo 'extends: ./3.yaml' >2.yaml
    expect 2 ninegrid tables 3.yaml
    says "3.yaml:2:10: this table extends itself"
}

@test "a project's tables/ is searched here or beside the settings, and in an archive" {
    ticket p/t/1.in
    mkdir -p p/tables/payouts
    printf 'extends: classic\npayouts: {15: 200}\n' >p/tables/base.yaml
    echo 'extends: base' >p/tables/payouts/mine.yaml
    (cd p && has "$(ninegrid grade --payouts mine t)" "1 5 6 200")
    expect 2 ninegrid grade --payouts mine p/t
    echo 'payouts: mine' >p/ninegrid.yaml
    zip -qr p.zip p
    expect 0 ninegrid grade p/t p.zip
    column_is answer "1 5 6 200|1 5 6 200"
}

@test "another program's files in tables/ do not fail the listing" {
    mkdir tables && echo 'columns: [id]' >tables/users.yaml
    expect 0 ninegrid tables
}

@test "--draw prints a case in the exact form" {
    expect 0 ninegrid tables --draw 17 codevita
    same "$output" "$(head -n 3 "$DISPLAY_CASE" && printf '001111\n001001\n001001\n')"
    ninegrid tables --draw 2026 pixel-5x7 >1.in
    same "$(ninegrid solve --strict --glyphs pixel-5x7 1.in)" 2026
    same "$(ninegrid solve --strict 1.in)" 2026
    expect 1 ninegrid solve --glyphs codevita 1.in
    says "the case's glyphs are 5x7, but those of codevita are 3x3"
    expect 2 ninegrid tables --draw 1x codevita
    expect 2 ninegrid tables --draw 1 classic
    expect 0 ninegrid tables --draw 01 codevita
    says "starts with 0"
}

@test "a font of any size is converted from a case, or from its glyph rows alone" {
    printf 'glyphs:\n' >even.yaml
    for n in {0..9}; do
        echo "  $n: [$((n / 8))1, $((n / 4 % 2))1, $((n / 2 % 2))1, $((n % 2))1]" >>even.yaml
    done
    for font in pixel-5x7:7 pixel-3x5:5 even.yaml:4 codevita:3; do
        for number in 42 1234567890; do
            ninegrid tables --draw $number "${font%:*}" >case.in
            head -n "${font#*:}" case.in >rows.txt
            for file in case.in rows.txt; do
                same "$(ninegrid tables --format csv $file)" \
                    "$(ninegrid tables --format csv "${font%:*}" | grep -v Table:)"
            done
        done
    done
}

@test "the suggested conversion works whatever the file is called, and overwrites nothing" {
    echo mine >new.yaml
    for name in "Bob's table.csv" $'-a\e$b.csv'; do
        ninegrid tables --format csv ladder >"./$name"
        expect 2 ninegrid grade --payouts "./$name" "$TICKET"
        follow_advice "$stderr"
    done
    same "$(cat new.yaml)" mine
    expect 0 ninegrid tables new-2.yaml new-3.yaml
}
