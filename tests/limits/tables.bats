#!/usr/bin/env bats
# The limits in ninegrid-tables(5) and ninegrid-tables(1).
load limits

# yaml_of_size FILE SIZE TEXT: TEXT, followed by a long comment.
yaml_of_size() {
    printf '%s\n#' "$3" >"$1"
    pad "$1" "$2"
}

# glyph_table WIDTH HEIGHT: the first row of each digit has that many lit lights.
glyph_table() {
    python3 - "$@" <<'END'
import sys
width, height = map(int, sys.argv[1:])
print("glyphs:")
for digit in range(10):
    print(f"  {digit}:", [("#" * digit).ljust(width, ".")] + ["#" * width] * (height - 1))
END
}

@test "a payout is from 0 to 10^12" {
    ticket 1.in
    for payout in 0 1000000000000; do
        echo "payouts: {default: $payout}" >t.yaml
        expect 0 ninegrid grade --payouts t.yaml 1.in
        column_is answer "1 5 6 $payout"
    done
    # Exact expected values of the largest payouts must not overflow.
    expect 0 ninegrid tables t.yaml
    prints "worth 1000000000000.00"
    for payout in -1 1000000000001; do
        echo "payouts: {default: $payout}" >t.yaml
        expect 2 ninegrid tables t.yaml
        says "t.yaml:1:20: "
    done
}

@test "a sum is from 6 to 24" {
    for sums in 6 24 6-24; do
        echo "payouts: {default: 1, $sums: 2}" >t.yaml
        expect 0 ninegrid tables t.yaml
    done
    for sums in 5 25 5-24 6-25; do
        echo "payouts: {default: 1, $sums: 2}" >t.yaml
        expect 2 ninegrid tables t.yaml
        says "t.yaml:1:23: "
    done
}

@test "a glyph may be 16 by 16" {
    glyph_table 16 16 >t.yaml
    ninegrid tables --draw 9081726354 t.yaml >1.in
    expect 0 ninegrid solve --glyphs t.yaml --toggles 0 1.in
    same "$output" 9081726354
    glyph_table 17 16 >wide.yaml
    glyph_table 16 17 >tall.yaml
    for table in wide.yaml tall.yaml; do
        expect 2 ninegrid tables $table
        says "limit of 16 x 16"
    done
}

@test "a weight is from 0 to 1,000,000" {
    ticket t/1.in
    for weight in 0 1000000; do
        echo "weight: $weight" >t/ninegrid.yaml
        expect 0 ninegrid grade t
    done
    for weight in -1 1000001; do
        echo "weight: $weight" >t/ninegrid.yaml
        expect 2 ninegrid grade t
        says "ninegrid.yaml:1:9: "
    done
}

@test "a table may have 1 MiB" {
    yaml_of_size t.yaml "$MIB" 'extends: classic'
    expect 0 ninegrid tables t.yaml
    pad t.yaml $((MIB + 1))
    expect 2 ninegrid tables t.yaml
    says "limit of 1 MiB"
}

@test "a text to convert may have 1 MiB" {
    for sum in {6..24}; do echo "$sum $((sum * 100))"; done >t.txt
    pad t.txt "$MIB"
    expect 0 ninegrid tables --format yaml t.txt
    prints "24: 2400"
    pad t.txt $((MIB + 1))
    expect 2 ninegrid tables --format yaml t.txt
    says "limit of 1 MiB"
}

@test "a settings file may have 1 MiB" {
    ticket t/1.in
    yaml_of_size t/ninegrid.yaml "$MIB" 'payouts: ladder'
    expect 0 ninegrid grade t
    column_is table ladder
    pad t/ninegrid.yaml $((MIB + 1))
    expect 2 ninegrid grade t
    says "limit of 1 MiB"
}

@test "a lock may have 1 MiB" {
    ninegrid generate -q --count 1 --payouts ladder lottery t
    yaml_of_size t/ninegrid.lock "$MIB" "$(<t/ninegrid.lock)"
    expect 0 ninegrid grade t
    pad t/ninegrid.lock $((MIB + 1))
    expect 2 ninegrid grade t
    says "limit of 1 MiB"
}

@test "a languages file may have 1 MiB" {
    echo 'echo 1 5 6 180' >ana.sh
    yaml_of_size l.yaml "$MIB" 'languages: {sh: {extensions: [.sh], run: [sh, "{source}"]}}'
    expect 0 ninegrid judge --no-sandbox --languages l.yaml -p ana.sh "$TICKET"
    pad l.yaml $((MIB + 1))
    expect 2 ninegrid judge --no-sandbox --languages l.yaml -p ana.sh "$TICKET"
    says "limit of 1 MiB"
}

@test "YAML is read 32 levels deep" {
    # No valid file is this deep, so at the limit the error is about the key's value instead.
    echo "payouts: $(repeat 31 '[')$(repeat 31 ']')" >t.yaml
    expect 2 ninegrid tables t.yaml
    says "t.yaml:1:10: expected"
    echo "payouts: $(repeat 32 '[')$(repeat 32 ']')" >t.yaml
    expect 2 ninegrid tables t.yaml
    says "t.yaml:1:41: nested deeper than the limit of 32"
}
