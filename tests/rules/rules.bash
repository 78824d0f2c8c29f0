# What the tests of a folder's rules share.

# table PATH PAYOUT [PARENT]: a table that pays PAYOUT for 15, the sum of the example ticket.
table() {
    mkdir -p "$(dirname -- "$1")"
    printf 'extends: %s\npayouts:\n  15: %s\n' "${3:-classic}" "$2" >"$1"
}

# pays PAYOUT ARGUMENT...: grade finds that payout for the only ticket, whether or not it passes.
pays() {
    run --separate-stderr ninegrid grade "${@:2}"
    echo "$stderr"
    column_is answer "1 5 6 $1"
}

# holds FILE TEXT: the file's words.
holds() { same "$(xargs <"$1")" "$2"; }

# display PATH: the example display with its glyph rows, in PATH.in, and its answer.
display() {
    mkdir -p "$(dirname -- "$1")"
    cat "$DISPLAY_CASE" >"$1.in"
    echo 17888 >"$1.out"
}

# display_alone PATH: a 4 with no glyph rows. In codevita, it reads as 4 or 9.
display_alone() {
    mkdir -p "$(dirname -- "$1")"
    printf '101\n111\n001\n' >"$1.in"
    echo 13 >"$1.out"
}

# font PATH: codevita, with a 4 and a 9 that are far from its own and from every other digit.
font() {
    mkdir -p "$(dirname -- "$1")"
    printf '%s\n' 'extends: codevita' glyphs: \
        '  4: ["#..", "#..", "#.."]' '  9: ["...", ".#.", "..."]' >"$1"
}

# changes_nothing STATUS FOLDER COMMAND...
changes_nothing() {
    local before=$BATS_TEST_TMPDIR/unchanged
    rm -rf "$before"
    cp -a "$2" "$before"
    expect "$1" "${@:3}"
    diff -r --no-dereference "$before" "$2"
    chmod -R u+rwX "$before"
}

# lacks TEXT PART
lacks() {
    [[ $1 != *"$2"* ]] || { echo "found:  $1"$'\n'"not wanted in it: $2" && false; }
}

# files FOLDER: the names of everything in it.
files() { find "$1" -mindepth 1 -printf '%P\n' | LC_ALL=C sort | xargs; }
