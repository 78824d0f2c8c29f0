#!/usr/bin/env bats
# Moving cases to new rules, with swap, export and --write-answers.
load ../cli/common
load ../disks/odd_disk
load rules

# Which answers a swap accepts

@test "a plain swap keeps a wrong answer, and --write-answers=all replaces it" {
    ticket t/1.in
    for answer in "9 9 9 180" "1 5 6 181"; do
        echo "$answer" >t/1.out
        changes_nothing 1 t ninegrid swap t
        column_is change skipped
        says "--write-answers=all"
    done
    expect 0 ninegrid grade --write-answers=all t
    holds t/1.out "1 5 6 180"
}

@test "after an edit, swap does the same with and without the option" {
    table mine.yaml 200
    ticket t/1.in t/1.out && ticket t/2.in t/2.out
    expect 0 ninegrid swap --payouts mine.yaml t
    table mine.yaml 300
    echo 1 5 6 299 >t/2.out
    changes_nothing 1 t ninegrid swap t
    changes_nothing 1 t ninegrid swap --payouts mine.yaml t
    echo 1 5 6 300 >t/2.out
    copy t plain
    expect 0 ninegrid swap --payouts mine.yaml t
    column_is change "answer|unchanged"
    expect 0 ninegrid swap plain
    diff -r t plain
    holds t/1.out "1 5 6 300"
}

@test "without a lock, the old rules are those that applied before the command" {
    ticket t/1.in t/1.out && echo 'payouts: ladder' >t/ninegrid.yaml
    changes_nothing 1 t ninegrid swap --payouts bullseye t
    echo 1 5 6 1000 >t/1.out
    expect 0 ninegrid swap --payouts bullseye t
    holds t/1.out "1 5 6 5000"
}

@test "with unknown old rules, a plain swap accepts only what a table can explain" {
    table mine.yaml 200
    ticket t/1.in && echo 'payouts: ../mine.yaml' >t/ninegrid.yaml
    for answer in "9 9 9 180" "1 6 5 200" "1 5 6"; do
        echo "$answer" >t/1.out
        changes_nothing 1 t ninegrid swap t
    done
    echo 1 5 6 123 >t/1.out
    expect 0 ninegrid swap t
    holds t/1.out "1 5 6 200"
}

@test "with unknown old glyphs, a plain swap accepts a new sum but not Invalid" {
    display_alone t/1 && echo 'glyphs: ../font.yaml' >t/ninegrid.yaml
    font font.yaml
    changes_nothing 1 t ninegrid swap t
    column_is change skipped
    sed -i '/4:/d' font.yaml
    expect 0 ninegrid swap t
    holds t/1.out 4
}

@test "a project's payout table does not explain a wrong sum of a display" {
    table tables/classic.yaml 200
    display t/1 && echo 17889 >t/1.out
    changes_nothing 1 t ninegrid swap t
}

@test "after the font is edited, a display alone is redrawn from the lock's glyphs" {
    echo 'extends: codevita' >font.yaml
    display_alone t/1
    expect 0 ninegrid swap --glyphs font.yaml t
    display_alone t/1
    font font.yaml
    expect 1 ninegrid grade t
    expect 0 ninegrid swap t
    column_is change redrawn
    same "$(tail -n 3 t/1.in | xargs)" "100 100 100"
    holds t/1.out 4
}

# All or nothing

@test "one skipped case stops the swap, whose report is that of the dry run" {
    ticket t/1.in t/1.out && echo 1 2 3 >t/2.in
    changes_nothing 1 t ninegrid swap --dry-run --payouts ladder t
    preview=$output
    changes_nothing 1 t ninegrid swap --payouts ladder t
    same "$output" "$preview"
    column_is change "answer|skipped"
    says "--exclude"
}

@test "--exclude is not recorded" {
    ticket t/1.in t/1.out && ticket t/old/1.in t/old/1.out
    expect 0 ninegrid swap --payouts ladder --exclude old t
    holds t/ninegrid.yaml "payouts: ladder"
    expect 1 ninegrid grade t
    expect 0 ninegrid grade --exclude old t
}

@test "--pair is recorded" {
    ticket t/cases/first t/keys/first
    expect 0 ninegrid swap --payouts ladder --pair 'cases/%=keys/%' t
    expect 0 ninegrid grade --require-answers t
    column_is expected "1 5 6 1000"
}

@test "a subfolder that chooses the rule is skipped, and the summary gives its command" {
    table tables/y26.yaml 200
    table tables/y27.yaml 300
    ninegrid generate -q --payouts y26 lottery 2027/lottery
    changes_nothing 1 2027 ninegrid swap --payouts y27 2027
    same "$(grep -c ',skipped,' <<<"$output")" 37
    follow_advice "$stderr"
    grep -qx 300 2027/lottery/*.out
    expect 0 ninegrid swap --payouts y27 2027
    expect 0 ninegrid grade 2027
}

@test "a subfolder that chooses another rule is swapped with its parent" {
    ticket t/own/1.in t/own/1.out && display t/own/2
    expect 0 ninegrid swap --toggles 0 t/own
    expect 0 ninegrid swap --payouts ladder t
    holds t/own/1.out "1 5 6 1000"
    expect 0 ninegrid grade t
    expect 0 ninegrid swap --payouts bullseye t
    holds t/own/1.out "1 5 6 5000"
}

@test "a plain swap updates the locks of subfolders" {
    table mine.yaml 200
    ninegrid generate -q --payouts mine.yaml lottery t/lottery
    for payout in 300 400; do
        table mine.yaml $payout
        expect 0 ninegrid swap t
        grep -qx $payout t/lottery/*.out
    done
    rm mine.yaml
    expect 0 ninegrid grade t
}

@test "swap writes nothing through a link to a folder outside" {
    ticket p/t/in/1.in p/answers/1.out && ln -s ../answers p/t/out
    changes_nothing 1 p ninegrid swap --payouts ladder p/t
    column_is change skipped
    ticket q/t/1.in q/t/1.out
    ticket q/shared/1.in q/shared/1.out && ln -s ../shared q/t/linked
    changes_nothing 1 q ninegrid swap --payouts ladder q/t
    column_is change "answer|skipped"
}

@test "a linked folder inside the folder is swapped" {
    ticket t/in/1.in t/store/1.out && ln -s store t/out
    expect 0 ninegrid swap --payouts ladder t
    holds t/store/1.out "1 5 6 1000"
}

@test "a redrawn case may be as large as grade reads, and no larger" {
    {
        echo glyphs:
        for digit in {0..9}; do
            echo "  $digit: |"
            for row in {0..15}; do
                printf '    %016d\n' $((row == digit ? 1111 : 0))
            done
        done
    } >large.yaml
    # With N digits, the new case has 16 * 161 + 16 * (16 * N + 1) bytes. The limit is 64 MiB.
    ones() {
        python3 -c 'import sys; print(("001" * int(sys.argv[1]) + "\n") * 3, end="")' "$1" >t/1.in
    }
    mkdir t && ones 262134
    changes_nothing 1 t ninegrid swap --glyphs large.yaml t
    column_is change skipped
    ones 262133
    ninegrid swap -q --glyphs large.yaml t >/dev/null
    ninegrid grade -q t >/dev/null
}

# Interruptions

# The folder t, with copies of it before and after a swap to ladder.
before_and_after() {
    ticket before/1.in before/1.out && ticket before/2.in before/2.out
    ticket before/below/3.in before/below/3.out
    copy before t && copy before after
    ninegrid swap -q --payouts ladder after >/dev/null
}

is_stopped() { [[ $(cut -d ' ' -f 3 "/proc/$1/stat") == T ]]; }

# same_cases FOLDER: t has the same files, apart from a lock that a plain swap may have added.
same_cases() { diff -r -x ninegrid.lock "$1" t; }

@test "a second swap stops while the first is running" {
    before_and_after
    for rename in 1 3; do
        rm -r t && copy before t
        start "${ODD_DISK[@]}" STOP_AT_RENAME=$rename ninegrid swap -q --payouts ladder t >/dev/null
        first=$!
        eventually is_stopped $first
        run --separate-stderr timeout 20 ninegrid swap --payouts bullseye t
        kill -s CONT $first
        wait $first
        same "$status" 2
        diff -r after t
    done
}

@test "a swap of a subfolder stops while its parent is being swapped" {
    before_and_after
    start "${ODD_DISK[@]}" STOP_AT_RENAME=1 ninegrid swap -q --payouts ladder t >/dev/null
    first=$!
    eventually is_stopped $first
    run --separate-stderr timeout 20 ninegrid swap --payouts bullseye t/below
    kill -s CONT $first
    wait $first
    same "$status" 2
    diff -r after t
}

@test "a swap that is killed while it writes is discarded by the next" {
    before_and_after
    expect 137 odd KILL_AT_WRITE=2 ninegrid swap --payouts ladder t
    expect 2 ninegrid grade t
    says unfinished
    expect 0 ninegrid swap t
    same_cases before
}

@test "a swap that is killed at any rename is finished by the next" {
    before_and_after
    for rename in {1..20}; do
        rm -r t && copy before t
        run odd KILL_AT_RENAME="$rename" ninegrid swap --payouts ladder t
        [[ $status != 0 ]] || break
        same "$status" 137
        for path in t t/1.in t/below .; do
            expect 2 ninegrid grade $path
            says unfinished
        done
        changes_nothing 2 t ninegrid export -o copy t
        wanted=after
        # The swap may not have been ready if it has replaced nothing yet.
        diff -rq -x .ninegrid-swap before t && wanted=either
        expect 0 ninegrid swap t
        diff -r after t || { same $wanted either && same_cases before; }
        expect 0 ninegrid grade t
    done
    ((rename > 5))
    diff -r after t
}

@test "finishing a swap can itself be interrupted, and a dry run does not finish it" {
    before_and_after
    expect 137 odd KILL_AT_RENAME=3 ninegrid swap --payouts ladder t
    changes_nothing 2 t ninegrid swap --dry-run t
    expect 137 odd KILL_AT_RENAME=2 ninegrid swap t
    mv t moved
    expect 0 ninegrid swap moved
    diff -r after moved
}

@test "after a failed rename, the folder is unchanged or the next swap finishes it" {
    before_and_after
    for rename in {1..20}; do
        rm -r t && copy before t
        run --separate-stderr odd NO_LINKS=1 FAILING_RENAME="$rename" \
            ninegrid swap --payouts ladder t
        [[ $status != 0 ]] || break
        same "$status" 2
        says "Input/output error"
        if diff -rq before t; then continue; fi
        lacks "$stderr" "nothing was changed"
        expect 2 ninegrid grade t
        expect 0 ninegrid swap t
        diff -r after t
    done
    ((rename > 5))
    diff -r after t
}

# What a rewritten file keeps

@test "a rewritten file keeps its line ends and encoding" {
    for form in 'UTF-8||\r\n' 'UTF-8||\r' 'UTF-8|\xef\xbb\xbf|\n' 'UTF-16LE|\xef\xbb\xbf|\r\n' \
        'UTF-16BE|\xef\xbb\xbf|\n'; do
        IFS='|' read -r encoding mark end <<<"$form"
        encode() {
            { printf '%b' "$mark" && sed -z "s/\n/$end/g" "$1"; } | iconv -f UTF-8 -t "$encoding"
        }
        rm -rf plain t && mkdir t
        ticket plain/1.in plain/1.out && display plain/2
        for file in {1,2}.{in,out}; do encode "plain/$file" >"t/$file"; done
        expect 0 ninegrid swap --payouts ladder --glyphs pixel-3x5 plain
        expect 0 ninegrid swap --payouts ladder --glyphs pixel-3x5 t
        column_is change "answer|redrawn"
        for file in {1,2}.{in,out}; do cmp "t/$file" <(encode "plain/$file"); done
    done
}

@test "a rewritten file keeps its mode" {
    ticket t/1.in t/1.out && display t/2 && echo 'weight: 2' >t/ninegrid.yaml
    chmod 600 t/1.out && chmod 775 t/2.in && chmod 640 t/ninegrid.yaml
    expect 0 ninegrid swap --payouts ladder --glyphs pixel-3x5 t
    same "$(stat -c %a t/1.out t/2.in t/ninegrid.yaml | xargs)" "600 775 640"
}

@test "a rewritten file keeps its ACL, and gains none from its folder" {
    need setfacl
    ticket t/1.in t/1.out && ticket t/2.in t/2.out
    chmod 600 t/1.out && chmod 640 t/2.out
    setfacl -m u:12345:rw t/1.out || skip "this file system has no ACLs"
    setfacl -d -m u:54321:rw t
    before=$(getfacl -n t/*.out)
    expect 0 ninegrid swap --payouts ladder t
    same "$(getfacl -n t/*.out)" "$before"
    expect 0 ninegrid grade --write-answers=all --payouts bullseye t
    holds t/1.out "1 5 6 5000"
    same "$(getfacl -n t/*.out)" "$before"
}

@test "two answer files that agree are both rewritten" {
    ticket t/1.in t/1.out && cp t/1.out t/1.ans
    expect 0 ninegrid swap --payouts ladder t
    holds t/1.ans "1 5 6 1000"
    holds t/1.out "1 5 6 1000"
    echo 1 5 6 7 >t/1.out
    changes_nothing 1 t ninegrid swap --payouts bullseye t
}

@test "a dry run fails where the real run lacks permission" {
    ticket t/below/1.in t/below/1.out && echo 'weight: 2' >t/ninegrid.yaml
    ninegrid swap -q --payouts bullseye t >/dev/null
    for path in t t/below t/below/1.out t/ninegrid.yaml t/ninegrid.lock; do
        chmod a-w $path
        changes_nothing 2 t unprivileged ninegrid swap --dry-run --payouts ladder t
        changes_nothing 2 t unprivileged ninegrid swap --payouts ladder t
        chmod -R u+w "$BATS_TEST_TMPDIR"
    done
    chmod a-w t/below/1.in
    expect 0 unprivileged ninegrid swap --dry-run --payouts ladder t
}

# The report

@test "a terminal shows unchanged rows only with -v" {
    ticket t/moved.in t/moved.out && display t/kept
    expect 0 on_terminal "ninegrid swap -n --payouts ladder t"
    prints moved.in
    lacks "$output" kept.in
    expect 0 on_terminal "ninegrid swap -n -v --payouts ladder t"
    prints kept.in
    expect 0 on_terminal "ninegrid swap -n --format csv --payouts ladder t"
    prints kept.in
}

@test "the summary counts the different sets of glyph rows that a font replaces" {
    display t/1 && display t/2
    ninegrid tables --draw 12 seven-segment >t/3.in
    ninegrid tables --draw 12 codevita-2 >t/4.in
    expect 0 ninegrid swap --glyphs pixel-3x5 t
    grep -E '\b3 (different )?sets' <<<"$stderr"
}

# export and --write-answers

@test "export refuses answers that fit another table, and names it" {
    ninegrid generate -q --payouts ladder lottery L
    expect 0 ninegrid export -o L.zip L
    changes_nothing 1 . ninegrid export --layout kattis -o pkg L.zip
    says ladder
    says --replace-answers
    expect 0 ninegrid export --payouts ladder -o kept L.zip
    diff -r L kept
    expect 0 ninegrid export --replace-answers -o replaced L.zip
    expect 0 ninegrid grade --payouts classic replaced
}

@test "one wrong answer stops an export" {
    ticket t/1.in && echo 9 9 9 180 >t/1.out && display t/2
    changes_nothing 1 . ninegrid export -o copy t
    changes_nothing 1 . ninegrid export --payouts ladder -o copy.zip t
    says --replace-answers
}

@test "export moves answers from the lock's values to the edited table" {
    table mine.yaml 200
    ticket t/1.in t/1.out && ninegrid swap -q --payouts mine.yaml t >/dev/null
    table mine.yaml 300
    changes_nothing 0 t ninegrid export -o copy t
    holds copy/1.out "1 5 6 300"
}

@test "export always redraws a case that has its own glyph rows, as swap does" {
    ninegrid generate -q toggle t
    invalid=$(grep -l Invalid t/*.out | wc -l)
    expect 0 ninegrid export --glyphs seven-segment -o copy t
    same "$(grep -l Invalid copy/*.out | wc -l)" "$invalid"
    expect 0 ninegrid swap --glyphs seven-segment t
    diff -r t copy
    expect 2 ninegrid export --redraw --glyphs seven-segment -o other t
}

@test "export redraws a display alone only if its answer fits the old glyphs and not the new" {
    font font.yaml
    display_alone t/1
    # This is a 9 of the new font, with a faulty light.
    printf '000\n010\n010\n' >t/2.in && echo 9 >t/2.out
    expect 0 ninegrid export --glyphs font.yaml -o copy t
    same "$(tail -qn 3 copy/1.in copy/1.out | xargs)" "100 100 100 4"
    same "$(tail -qn 3 copy/2.in copy/2.out | xargs)" "000 010 010 9"
}

@test "an exported 5x7 zip has only cases, and grades with no option" {
    ninegrid generate -q toggle t
    expect 0 ninegrid export --glyphs pixel-5x7 -o t.zip t
    same "$(bsdtar -tf t.zip | grep -cvE '\.(in|out)$')" 0
    expect 0 ninegrid grade --strict --require-answers t.zip
    says "36 pass"
}

@test "--write-answers never contradicts a case's own glyph rows" {
    display t/1
    changes_nothing 1 t ninegrid grade --glyphs seven-segment --write-answers=all t
    column_is status fail
    has "$(cells detail)" swap
    rm t/1.out
    changes_nothing 1 t ninegrid grade --glyphs seven-segment --write-answers t
    has "$(cells detail)" swap
    expect 0 ninegrid grade --glyphs codevita --write-answers t
    holds t/1.out 17888
}

@test "--write-answers never replaces a number with Invalid for a display alone" {
    font font.yaml
    display_alone t/1
    changes_nothing 1 t ninegrid grade --glyphs font.yaml --write-answers=all t
    column_is status fail
    has "$(cells detail)" swap
    rm t/1.out
    expect 0 ninegrid grade --glyphs font.yaml --write-answers t
    holds t/1.out Invalid
}
