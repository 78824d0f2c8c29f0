#!/usr/bin/env bats
# Where a table is found.
load ../cli/common
load rules

@test "a project's edited classic.yaml takes effect, and the summary gives its path" {
    ninegrid generate -q lottery p/t
    mkdir p/tables
    sed 's/15: 180/15: 200/' "$TOP/tables/payouts/classic.yaml" >p/tables/classic.yaml
    expect 1 ninegrid grade p/t
    prints "sum 15 pays 200"
    says "p/tables/classic.yaml"
    lacks "$stderr" warning
}

@test "a project's table hides a shipped one, whatever the letter case of its extension" {
    ticket p/t/1.in
    for extension in YAML yAml ymL; do
        table p/tables/classic.$extension 200
        pays 200 p/t
        (cd p && pays 200 --payouts classic t)
        rm p/tables/classic.$extension
    done
}

@test "the summary gives no path for a shipped table" {
    ticket t/1.in
    expect 0 ninegrid grade --payouts ladder t
    lacks "$stderr" ladder.yaml
}

@test "the places are searched in order" {
    ticket p/q/t/1.in && echo 'payouts: ladder' >p/q/t/ninegrid.yaml
    export NINEGRID_TABLES=$PWD/first:$PWD/second
    places=(first second p/q/t/tables p/q/tables/payouts p/tables "$XDG_DATA_HOME/ninegrid/tables")
    for n in "${!places[@]}"; do table "${places[n]}/ladder.yaml" "$n"; done
    table elsewhere/tables/ladder.yaml 99
    for n in "${!places[@]}"; do
        (cd elsewhere && pays "$n" ../p/q/t)
        rm "${places[n]}/ladder.yaml"
    done
    cd elsewhere
    pays 1000 ../p/q/t
}

@test "tables/ in the current directory is the last resort for a name in the settings" {
    ticket t/1.in && echo 'payouts: mine' >t/ninegrid.yaml
    table elsewhere/tables/mine.yaml 200
    expect 2 ninegrid grade t
    cd elsewhere
    pays 200 ../t
}

@test "a name in an option is looked up from the current directory" {
    ticket a/t/1.in
    table a/tables/mine.yaml 200
    table b/tables/mine.yaml 300
    mkdir b/below && cd b/below
    pays 300 --payouts mine ../../a/t
}

@test "the default table is looked up from each case's folder" {
    ticket a/t/1.in && table a/tables/classic.yaml 200
    ticket b/t/1.in && table b/tables/classic.yaml 300
    ticket c/t/1.in
    expect 0 ninegrid grade a/t b/t c/t
    column_is answer "1 5 6 200|1 5 6 300|1 5 6 180"
    cd a
    pays 180 ../c/t
    pays 300 ../b/t/1.in
}

@test "a project's codevita.yaml is the default for a display alone, and not for own glyph rows" {
    display_alone p/t/1 && display p/t/2
    font p/tables/codevita.yaml
    expect 1 ninegrid grade p/t
    column_is answer "Invalid|17888"
}

@test "a name in the settings is looked up from the file's real folder" {
    ticket a/t/1.in && echo 'payouts: mine' >a/t/ninegrid.yaml
    table a/tables/mine.yaml 200
    table b/tables/mine.yaml 300
    ln -s ../a/t b/t
    cd b
    pays 200 t
}

@test "a parent's settings are not looked up from the case's folder" {
    ticket p/t/1.in && echo 'payouts: mine' >p/ninegrid.yaml
    table p/tables/mine.yaml 200
    table p/t/tables/mine.yaml 300
    pays 200 p/t
}

@test "extends is looked up from the table, whatever the current directory is" {
    ticket a/t/1.in a/t/1.out
    table a/tables/base.yaml 200
    table b/tables/base.yaml 999
    echo 'extends: base' >a/year.yaml
    (cd a && ninegrid swap -q --payouts year.yaml t)
    cd b
    changes_nothing 0 ../a/t ninegrid swap ../a/t
    holds ../a/t/1.out "1 5 6 200"
}

@test "extends tries NINEGRID_TABLES, then the table's own folder, then tables/" {
    ticket 1.in
    table variable/base.yaml 1
    table p/own/base.yaml 2
    table p/own/tables/base.yaml 3
    table p/tables/base.yaml 4
    echo 'extends: base' >p/own/year.yaml
    NINEGRID_TABLES=variable pays 1 --payouts p/own/year.yaml 1.in
    pays 2 --payouts p/own/year.yaml 1.in
    rm p/own/base.yaml
    pays 3 --payouts p/own/year.yaml 1.in
    rm p/own/tables/base.yaml
    pays 4 --payouts p/own/year.yaml 1.in
}

@test "a table that is reached through a link finds its parent" {
    ticket 1.in
    table real/base.yaml 200
    table links/base.yaml 999
    ln -s ../real/year.yaml links/year.yaml
    for parent in base base.yaml; do
        echo "extends: $parent" >real/year.yaml
        pays 200 --payouts links/year.yaml 1.in
    done
}

@test "a table may extend the table that it hides, at several levels" {
    ticket p/q/t/1.in
    printf 'extends: classic\npayouts:\n  6: 1\n' | install -D /dev/stdin p/q/tables/classic.yaml
    pays 180 p/q/t
    table p/tables/classic.yaml 200
    pays 200 p/q/t
    lacks "$stderr" warning
}

@test "tables that extend each other are still an error" {
    ticket 1.in
    table tables/one.yaml 1 two
    table tables/two.yaml 2 one
    expect 2 ninegrid grade --payouts one 1.in
    table tables/own.yaml 1 own
    expect 2 ninegrid grade --payouts own 1.in
}

@test "advise reads ninegrid.yaml, and an option overrides it" {
    classic=$(ninegrid advise 123/4../...)
    ladder=$(ninegrid advise --payouts ladder 123/4../...)
    [[ $classic != "$ladder" ]]
    echo 'payouts: ladder' >ninegrid.yaml
    mkdir below && cd below
    same "$(ninegrid advise 123/4../...)" "$ladder"
    same "$(ninegrid advise --payouts classic 123/4../...)" "$classic"
}

@test "solve reads no ninegrid.yaml for standard input" {
    echo 'payouts: ladder' >ninegrid.yaml
    same "$(ninegrid solve <"$TICKET" | xargs)" "1 5 6 180"
}
