#!/usr/bin/env bats
# Whole classes: authors, hints, the gradebook, languages and shards.
load class

@test "the sample class gets its marks and hints" {
    need_sandbox
    expect 1 ninegrid judge -p "$FIXTURES/programs" --gradebook marks.csv --points 12.5 \
        "$FIXTURES"/{lottery,toggle}
    same "$(cells author marks.csv)" "absent|careful|careful|hasty|hasty|patient"
    same "$(cells verdict marks.csv)" "CE|AC|AC|WA|WA|TLE"
    # The 0 matters in 19 of the 29 tickets, and 3 of the 15 sums pass 64 bits.
    same "$(cells passed marks.csv)" "0|29|15|10|12|13"
    same "$(cells score marks.csv)" "0.00|12.50|12.50|4.31|10.00|10.83"
    prints "hint: the 0 cell was read as 0"
    prints "hint: your sum overflowed a 64-bit integer; use big integers"
    prints "hint: 1$(printf '0%.0s' {1..50}) readings to enumerate"
}

@test "a generated suite catches one mistyped payout" {
    need_sandbox
    ninegrid generate -q lottery t
    sed 's/144/114/' "$FIXTURES/programs/careful/lottery.c" >typo.c
    expect 1 ninegrid judge -p typo.c t
    prints "printed 114, but sum 22 pays 144; hint: the payout for this sum is mistyped"
}

@test "a hint must fit the program's other results" {
    need_sandbox
    ninegrid generate -q lottery t
    while IFS='|' read -r edit hint; do
        sed "$edit" "$FIXTURES/programs/careful/lottery.c" >wrong.c
        expect 1 ninegrid judge -p wrong.c t
        same "$(cells detail | tr '|' '\n' | sed -n 's/.*hint: //p' | sort -u)" "$hint"
    done <<'END'
s/119,/0,/|the payout for this sum is left out
s/252,//; s/3600/3600, 0/|a payout is left out of the table, so each later sum gets the next sum's payout
s/pays\[sum - 6\]/sum/|
END
}

@test "programs get the exact form, however the case is spelt" {
    need_sandbox
    expect 0 ninegrid judge -p "$FIXTURES/programs/careful" "$SAMPLES/forms"
}

@test "nobody is left out, and any file name is just a name" {
    need_sandbox
    shell_program class/ana/lottery.sh
    shell_program class/lottery/ben.sh
    shell_program class/cat/toggle.sh
    mkdir class/dee
    touch class/eve.pdf class/README.md class/.DS_Store class/ana/notes.txt
    ln -s nowhere class/fay.c
    c_program "class/a; \$(touch b).c" 'right();'
    c_program 'class/-o.c' 'right();'
    expect 1 ninegrid judge -p class --gradebook marks.csv "$TICKET"
    same "$(cells author marks.csv)" "'-o|a; \$(touch b)|ana|ben|cat|dee|eve|fay"
    same "$(cells verdict marks.csv)" "AC|AC|AC|AC|CE|CE|CE|CE"
    same "$(cells cases marks.csv)" "1|1|1|1|1|1|1|1"
    expect 0 ninegrid judge -p class/ana/lottery.sh "$TICKET"
    column_is author ana
}

@test "a program whose path names no puzzle is judged on the one that it does better on" {
    shell_program class/ana.sh && shell_program class/ben.sh 'echo 17888'
    expect 0 ninegrid judge --no-sandbox -p class "$TICKET" "$DISPLAY_CASE"
    column_is case "$TICKET|$DISPLAY_CASE"
}

@test "with cases of both puzzles, a missing program is never silent" {
    need_sandbox
    for file in ana/lottery.sh ana/toggle.sh ana/run.sh ben/lottery.sh cy/MyLottery.sh; do
        shell_program class/$file
    done
    touch class/ben/toggle.zip
    expect 1 ninegrid judge -p class "$TICKET" "$DISPLAY_CASE"
    column_is author "ana|ana|ben|ben|cy"
    column_is verdict "AC|WA|AC|CE|AC"
    says "warning: cy has no program for toggle"
}

@test "one author's links and project files change nobody's marks" {
    need_sandbox
    c_program class/ana/main.c 'right();'
    c_program class/stoggler.c 'right();'
    c_program class/ana/build/CMakeFiles/id.c ''
    shell_program class/ana/env/bin/pip && touch class/ana/env/pyvenv.cfg
    mkdir class/ben
    ln -s /usr/include/stdio.h class/ben/stdio.h
    ln -s ../ana/main.c class/ben/z.c
    expect 1 ninegrid judge -p class "$TICKET"
    column_is verdict "AC|CE|AC"
    prints "leads out of the author's folder"
}

@test "a shard's reports in the class folder are not authors" {
    for name in ana nia zoe; do shell_program $name.sh; done
    for k in 1 2; do
        expect 0 ninegrid judge --no-sandbox --shard $k/2 -p . -o a$k.csv "$TICKET"
    done
    same "$(cells author a1.csv) $(cells author a2.csv)" "ana|zoe nia"
}

@test "bad test data runs nothing" {
    ticket t/1.in && echo 1 5 6 72 >t/1.out
    shell_program ana.sh "touch $PWD/ran"
    expect 2 ninegrid judge --no-sandbox -p ana.sh t
    says "t/1.in: fail"
    same "$output" ""
    test ! -e ran
}

@test "a missing compiler is the judge's error" {
    sed 's/\[gcc,/[no-such-cc,/' "$TOP/tables/languages.yaml" >languages.yaml
    c_program ana.c 'right();'
    expect 2 ninegrid judge --no-sandbox --languages languages.yaml -p ana.c "$TICKET"
    says "no-such-cc is not installed"
    same "$output" ""
}

@test "a bad languages file is refused at its line" {
    shell_program ana.sh
    while IFS='|' read -r line cause; do
        printf 'languages:\n  x:\n    %s\n' "$line" >bad.yaml
        expect 2 ninegrid judge --languages bad.yaml -p ana.sh "$TICKET"
        says "bad.yaml:$cause"
    done <<END
run: sh -c x|3:10: expected a list of one or more words, as in [a, b], found 'sh -c x'
run: [sh, "{sorce}"]|3:15: expected a word, with only source
rum: [sh]|3:5: unknown key 'rum'
compile: [sh]|2:3: x needs a 'run' command
END
}

@test "neither report replaces a program or the other" {
    shell_program ana.sh
    cp ana.sh before
    expect 2 ninegrid judge --no-sandbox -p . --gradebook ana.sh "$TICKET"
    cmp ana.sh before
    expect 2 ninegrid judge --no-sandbox -p ana.sh -o new.csv --gradebook ./new.csv "$TICKET"
    test ! -e new.csv
}

@test "--format excel applies to both files" {
    shell_program ana.sh
    expect 0 ninegrid judge --no-sandbox -p ana.sh --format excel -o v.csv --gradebook m.csv "$TICKET"
    same "$(head -n 1 v.csv)" $'\xEF\xBB\xBFauthor,program,case,verdict,cpu_ms,memory_kib,detail\r'
    same "$(tail -n 1 m.csv)" $'ana,ana.sh,lottery,1,1,100.00,AC,\r'
}

@test "a terminal gets progress and a table of scores" {
    printf '#!/bin/sh\nsleep 0.5\n' >ana.sh
    NO_COLOR=1 expect 1 on_terminal "ninegrid judge --no-sandbox -p ana.sh -o v.csv '$TICKET'"
    prints "judging program 1 of 1"
    [[ $output =~ ana\ +lottery\ +0/1\ +0.00\ +WA ]]
}

@test "shards under GNU parallel add up to one whole run" {
    need parallel
    need_sandbox
    ticket tests/1.in && ticket tests/2.in
    for n in {1..9}; do shell_program "class/s$n/a.sh" && shell_program "class/s$n/b.sh" "echo $n"; done
    expect 1 ninegrid judge -p class -o whole.csv --gradebook marks.csv tests
    seq 4 | HOME=$PWD parallel ninegrid judge -q -j1 --shard {}/4 -p class \
        -o 'verdicts-{}.csv' --gradebook 'marks-{}.csv' tests || true
    same "$(awk 'NR == 1 || FNR > 1' marks-*.csv | sort)" "$(sort marks.csv)"
    same "$(awk 'NR == 1 || FNR > 1' verdicts-*.csv | cut -d, -f1-4,7- | sort)" \
        "$(cut -d, -f1-4,7- whole.csv | sort)"
    same "$(cells author marks-2.csv)" "s2|s2|s6|s6"
    expect 0 ninegrid judge --shard 10/10 -p class tests
    same "$output" "author,program,case,verdict,cpu_ms,memory_kib,detail"
}
