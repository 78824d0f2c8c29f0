#!/usr/bin/env bats
# swap and export: moving cases to other tables.
load common

# The example ticket has the sum 15.
mine() {
    printf 'extends: classic\npayouts:\n  15: %s\n' "${1:-200}" >mine.yaml
}

# display PATH: the example display, 1 {2,7} {0,3,8} {3,5}, with its answer.
display() {
    mkdir -p "$(dirname "$1")"
    cat "$DISPLAY_CASE" >"$1.in"
    echo 17888 >"$1.out"
}

@test "only the answers that change are rewritten, and a dry run gives the same report" {
    mine
    ticket t/1.in t/1.out
    cp "$FIXTURES"/lottery/lowest-sum.* t
    ticket t/new.in
    display t/x
    chmod 640 t/1.out
    copy t before
    untouched=$(stat -c '%i %y' t/*.in t/lowest-sum.out t/x.out)
    expect 0 ninegrid swap -n --payouts mine.yaml t
    preview=$output
    diff -r before t
    expect 0 ninegrid swap --payouts mine.yaml t
    same "$output" "$preview"
    same "${lines[0]}|${lines[1]}" "case,change,old,new,detail|t/1.in,answer,1 5 6 180,1 5 6 200,"
    column_is change "answer|unchanged|unchanged|unchanged"
    same "$(stat -c '%i %y' t/*.in t/lowest-sum.out t/x.out)" "$untouched"
    same "$(stat -c %a t/1.out) $(cat t/ninegrid.yaml)" "640 payouts: ../mine.yaml"
    same "$(find t -type f | wc -l)" 9
    expect 0 ninegrid grade --strict t
}

@test "with no option it accepts an edit to the table, and grade names that command" {
    mine
    ticket "Bob's/1.in" "Bob's/1.out"
    expect 1 ninegrid grade --payouts mine.yaml "Bob's"
    follow_advice "$stderr"
    mine 300
    expect 1 ninegrid grade "Bob's/1.in"
    follow_advice "$stderr"
    same "$(xargs <"Bob's/1.out")" "1 5 6 300"
}

@test "grade suggests no swap for a failure that no table explains" {
    mine
    ticket t/1.in && echo 1 5 7 200 >t/1.out
    expect 1 ninegrid grade --payouts mine.yaml t
    [[ $stderr != *swap* ]]
    echo 1 5 6 181 >t/1.out
    expect 1 ninegrid grade t
    [[ $stderr != *swap* ]]
}

@test "other keys, comments, line ends and the encoding of the settings are kept" {
    ticket t/1.in
    while IFS='|' read -r before after; do
        printf '%b' "$before" >t/ninegrid.yaml
        expect 0 ninegrid swap --payouts ladder t
        cmp t/ninegrid.yaml <(printf '%b' "$after")
    done <<'END'
# é\npayouts: 'classic'  # was\nweight: 2\n|# é\npayouts: ladder  # was\nweight: 2\n
# only a comment|# only a comment\npayouts: ladder\n
\xef\xbb\xbf  weight: 2 # w\r\n...\r\n|\xef\xbb\xbf  weight: 2 # w\r\n  payouts: ladder\r\n...\r\n
{weight: 2}\n|{payouts: ladder, weight: 2}\n
---\nweight: 2|---\nweight: 2\npayouts: ladder\n
payouts: "ladder"\n|payouts: "ladder"\n
\xff\xfe#\0\n\0|\xff\xfe#\0\n\0p\0a\0y\0o\0u\0t\0s\0:\0 \0l\0a\0d\0d\0e\0r\0\n\0
END
}

@test "a subfolder that chooses the rule stops the swap, and so does a linked folder" {
    mine
    ticket t/1.in t/1.out
    ticket t/own/1.in t/own/1.out && echo 'payouts: classic' >t/own/ninegrid.yaml
    ticket t/weighted/1.in t/weighted/1.out && echo 'weight: 0' >t/weighted/ninegrid.yaml
    ticket elsewhere/1.in elsewhere/1.out && ln -s ../elsewhere t/z
    echo 'payouts: classic' >ninegrid.yaml
    expect 1 ninegrid swap --payouts mine.yaml t
    column_is change "answer|skipped|answer|skipped"
    follow_advice "$stderr"
    expect 0 ninegrid swap --payouts mine.yaml --exclude z t
    column_is change "answer|unchanged|answer"
    expect 0 ninegrid grade t
}

@test "a case is skipped, and its files kept, if text would be lost or a failure hidden" {
    mine
    echo 1 2 3 >malformed.in
    ticket titled.in && printf 'Sample Output 1\n1 5 6 180\n' >titled.out
    ticket commented.in && printf '# by hand\n1 5 6 180\n' >commented.out
    { cat "$TICKET" && echo 'Output: 1 5 6 180'; } >pasted.in
    ticket wrong.in && echo 1 5 6 181 >wrong.out
    display heading && sed -i '1i Example 1' heading.in
    display invalid && echo Invalid >invalid.out
    ticket shared.in shared.out && sed 's/^7$/2/' "$TICKET" >sharer.in && ln shared.out sharer.out
    mkdir t && mv ./*.in ./*.out t && copy t before
    expect 1 ninegrid swap --payouts mine.yaml --glyphs seven-segment t
    same "$(grep -c ',skipped,' <<<"$output")" 9
    diff -r before t
}

@test "answers that fit another table say which" {
    ninegrid generate -q --payouts ladder lottery t && rm t/ninegrid.*
    expect 1 ninegrid swap --payouts bullseye t
    says "they fit the table ladder"
}

@test "settings that rely on a lock say so if it is missing" {
    ninegrid generate -q --payouts <(echo 'extends: ladder') lottery t
    expect 0 ninegrid grade t
    rm t/ninegrid.lock
    expect 2 ninegrid grade t
    says "t/ninegrid.yaml:1:10: the payouts are meant to be in ninegrid.lock"
}

@test "a title in a file that needs no change does no harm" {
    ticket t/1.in t/1.out && sed -i '1i Example 1' t/1.in
    expect 0 ninegrid swap --payouts ladder t
    same "$(xargs <t/1.out) $(head -n 1 t/1.in)" "1 5 6 1000 Example 1"
}

@test "a generated suite goes through fonts of every size, and keeps its Invalid cases" {
    ninegrid generate -q toggle t
    invalid=$(grep -l Invalid t/*.out)
    for font in seven-segment pixel-5x7 pixel-3x5 seven-segment-hooked codevita-2; do
        expect 0 ninegrid swap --glyphs $font t
        if [[ $stderr == *"do not pass"* ]]; then follow_advice "$stderr"; else ninegrid audit t; fi
        expect 0 ninegrid grade -q --strict t
        same "$stderr$(grep -l Invalid t/*.out)" "$invalid"
        expect 0 ninegrid swap --glyphs $font t
        same "$(grep -c ',unchanged,' <<<"$output")" 36
    done
    for copy in complete*; do expect 0 ninegrid audit --strict "$copy"; done
}

@test "a display alone is redrawn from the table that applied before" {
    mkdir t && printf '    _ \n|_|  |\n  |  |\n' >t/1.in
    ninegrid solve t/1.in >t/1.out
    expect 0 ninegrid swap --glyphs pixel-5x7 t
    cmp t/1.in <(ninegrid tables --draw 47 pixel-5x7)
    same "$(cat t/1.out)" 47
}

@test "glyphs that were named by hand are applied, whatever their size" {
    display t/1
    echo 'glyphs: pixel-5x7' >t/ninegrid.yaml
    expect 1 ninegrid grade t
    follow_advice "$stderr"
    column_is change redrawn
    expect 0 ninegrid grade --strict t
}

@test "an unreadable position that cannot be drawn is skipped" {
    # Each of the 16 patterns of 2x2 lights is within one toggle of one of these.
    printf 'glyphs:\n' >small.yaml
    for n in {0..9}; do
        echo "  $n: [$((n / 8))$((n / 4 % 2)), $((n / 2 % 2))$((n % 2))]" >>small.yaml
    done
    mkdir t && cp "$FIXTURES"/toggle/example-2-invalid.* t
    expect 1 ninegrid swap --glyphs small.yaml t
    prints "no such position can be drawn"
    expect 1 ninegrid export --glyphs small.yaml -o copy "$FIXTURES"/toggle/example-2-invalid.in
}

@test "--toggles changes the answers and not the displays" {
    mkdir t && ninegrid tables --draw 17 codevita >t/1.in && echo 17 >t/1.out
    ninegrid swap -q t >/dev/null
    expect 0 ninegrid swap --toggles 0 t
    same "$(cat t/ninegrid.yaml t/1.out | xargs)" "toggles: 0 17"
}

@test "export writes what swap does" {
    ninegrid generate -q toggle t
    expect 0 ninegrid export -q --glyphs seven-segment -o copy t
    ninegrid swap -q --glyphs seven-segment t >/dev/null
    diff -r t copy
}

@test "a failure or a signal leaves the old folder" {
    ninegrid generate -q --count 3000 toggle t
    copy t before
    chmod 444 t/2000.in
    expect 2 unprivileged ninegrid swap --glyphs pixel-5x7 t
    says "t/2000.in: cannot write it"
    says "not carried out"
    chmod 644 t/2000.in
    expect 2 bash -c 'ninegrid swap --glyphs pixel-5x7 t >/dev/full'
    # Nobody reads the report, so the swap waits with its files half written.
    mkfifo report && exec 7<>report
    start ninegrid swap --glyphs pixel-5x7 t >report
    eventually compgen -G 't/.ninegrid-*' >/dev/null
    stop INT $!
    diff -r before t
}

@test "an archive, a file, and a table from a pipe are refused" {
    ticket t/1.in t/1.out && zip -qr t.zip t
    for path in t.zip t/1.in missing; do expect 2 ninegrid swap --payouts ladder $path; done
    expect 2 ninegrid swap --payouts <(echo 'extends: ladder') t
    says "save it in a file"
    same "$(find t -type f | wc -l)" 2
}

@test "--write-answers all explains the =" {
    expect 2 ninegrid grade --write-answers all "$FIXTURES"
    says "--write-answers=all"
}
