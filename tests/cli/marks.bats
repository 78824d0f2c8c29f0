#!/usr/bin/env bats
# Scores, the marks of each author, and the file to upload.
# tests/released/sessions/classes.txt has rosters in legacy code pages.
load class

upload() {
    need_sandbox
    expect "$1" ninegrid judge -o verdicts.csv --marks upload "${@:2}" "$TICKET"
}

@test "weights count in scores, and not in counts" {
    need_sandbox
    ticket t/sample/1.in && ticket t/easy.in
    for n in 1 2; do save t/hard/deeper/$n.in '123 456 780 1 1 2 2 2 3 1'; done
    save t/sample/ninegrid.yaml 'weight: 0' && save t/hard/ninegrid.yaml 'weight: 4'
    shell_program ana.sh
    expect 1 ninegrid judge -p ana.sh -o v.csv --gradebook - t
    same "$(cells passed) $(cells cases) $(cells score)" "2 4 11.11"
    expect 0 ninegrid judge -p ana.sh -o v.csv --gradebook - t/sample
    column_is score 100.00
    says "every case has weight 0"
}

@test "each puzzle has its best score, and the mark is their mean" {
    shell_program c/ana/a.sh && shell_program c/ana/b.sh 'echo 17888'
    shell_program c/ben/lottery.sh && wrong_program c/ben/lottery2.sh
    wrong_program c/cy/a.sh && shell_program c/cy/b.sh
    save c/dee/toggle.c 'int main(' && mkdir c/eve
    mark 1 -p c --points 15 "$DISPLAY_CASE"
    same "$(head -n 1 <<<"$output")" author,id,late,lottery,toggle,score,note
    column_is lottery "15.00|15.00|15.00|0.00|0.00"
    column_is toggle "15.00|0.00|0.00|0.00|0.00"
    column_is score "15.00|7.50|7.50|0.00|0.00"
    same "$(cells note | tr '|' '\n')" "
no program for toggle; several programs for lottery: the best of 2 counts

did not compile for toggle; no program for lottery
nothing handed in"
}

@test "cases that no program could all pass stop the run" {
    ticket t/1.in && ticket t/other/1.in && save t/other/ninegrid.yaml 'payouts: ladder'
    shell_program ana.sh "touch $PWD/ran"
    expect 2 ninegrid judge --no-sandbox -p ana.sh t
    says "t/other/1.in: this case and t/1.in use different payouts"
    mkdir -p d/other && cp "$DISPLAY_CASE" d/1.in && cp "$DISPLAY_CASE" d/other/1.in
    save d/other/ninegrid.yaml 'toggles: 2'
    expect 2 ninegrid judge --no-sandbox -p ana.sh d
    says "use different toggles"
    test ! -e ran
    save t/other/ninegrid.yaml "payouts: $TOP/tables/payouts/classic.yaml"
    expect 1 ninegrid judge --no-sandbox -p ana.sh t
}

@test "tickets that scratch the cell that shows get one warning" {
    for n in 1 2; do save t/$n.in '123 456 780 3 3 2 2 2 3 7'; done
    shell_program ana.sh 'echo 9 5 6 180'
    expect 0 ninegrid judge --no-sandbox -p ana.sh t
    same "$(grep -c 'scratches the cell that is already visible' <<<"$stderr")" 1
}

@test "--solver none gives programs the bytes, and compares with the answer file" {
    need_sandbox
    mkdir t && printf 'a  b\r\n\xFF' >t/1.in && printf '\xEF\xBB\xBF61 20 20 62 0d 0a ff\r\n' >t/1.out
    shell_program c/AC-toggle.sh 'od -An -tx1 | cut -c 2-'
    shell_program c/PE.sh 'od -An -tx1'
    shell_program c/WA.sh 'echo 61 20 62'
    expect 1 ninegrid judge --solver none -p c --marks m.csv t
    column_is verdict "AC|PE|WA"
    prints "line 1: printed 61 20 62, expected 61 20 20 62 0d 0a ff"
    same "$(cells none m.csv)" "100.00|100.00|0.00"
    c_program big.c 'hoard(300);'
    expect 1 ninegrid judge --solver none -p big.c t
    prints "over the limit of 256 MiB"
    echo 2 >t/2.in
    expect 2 ninegrid judge -q --solver none -p c t
    says "t/2.in"
}

@test "a zip from Canvas and its roster give a file to upload" {
    need javac
    bsdtar -a -cf submissions.zip -C "$CLASSES/canvas" .
    upload 1 -p submissions.zip --roster "$CLASSES/canvas.csv" --column Lottery
    diff upload <(sed -E '3,5s/,,([0-9]*)$/,100.00,\1/; 6,7s/,,([0-9]*)$/,0.00,\1/' "$CLASSES/canvas.csv")
    says "canvas.csv:8: left unchanged, excused: Student, Excused"
}

@test "Moodle's roster also gets the first failure" {
    upload 1 -p "$CLASSES/moodle" --roster "$CLASSES/moodle.csv"
    same "$(cells Grade upload)" "100.00|0.00|100.00"
    has "$(cells 'Feedback comments' upload)" "|WA on example.in: scratch 1: printed"
    same "$(head -n 1 upload)" "$(head -n 1 "$CLASSES/moodle.csv")"
}

@test "Blackboard's roster stays UTF-16, and can be written again" {
    for _ in 1 2; do
        upload 1 -p "$CLASSES/blackboard" --roster "$CLASSES/blackboard.xls" --column 'hw 3'
    done
    cmp upload <(iconv -f UTF-16 "$CLASSES/blackboard.xls" |
        sed '2s/Needs Grading/100.00/; 3s/Needs Grading/0.00/' | iconv -f UTF-8 -t UTF-16)
}

@test "a comment tells nothing of a secret case" {
    need_sandbox
    ticket t/secret/giveaway.in
    save r.csv 'Name,Grade,Feedback comments' ana,, ben,,Seen
    shell_program c/ana.sh 'echo Got: 1 5 6 180' && wrong_program c/ben.sh
    cd t/secret
    expect 1 ninegrid judge -p ../../c --roster ../../r.csv --marks - -o /dev/null .
    [[ $(cells 'Feedback comments') == 'WA on a secret case [ninegrid '??????']|Seen' ]]
    [[ $output != *giveaway* && $output != *Got* ]]
}

@test "rows and authors that are left over are named, and the authors make the status 1" {
    save r.csv Name,Grade,'Maximum Grade' ana,,20 zoe,7,20
    shell_program c/ana.sh
    upload 0 -p c --roster r.csv
    says "r.csv:3: left unchanged, with no submission: zoe"
    same "$(cells Grade upload)" "20.00|7"
    shell_program c/zoey.sh
    rm upload
    upload 1 -q -p c --roster r.csv --points 20
    same "$stderr" "r.csv: warning: no row matches zoey, so their mark was not written"
    same "$(cells Grade upload)" "20.00|7"
}

@test "a faulty roster stops the run before it starts, and is never replaced" {
    shell_program c/ana.sh "touch $PWD/ran"
    save r.csv Name,Grade ana, ana,
    upload 2 --no-sandbox -p c --roster r.csv
    says "r.csv:3: two rows match ana: this one and line 2"
    upload 2 --no-sandbox -p c --roster missing.csv
    save r.csv Name,Grade ana,7
    expect 2 ninegrid judge --no-sandbox -p c --roster r.csv --marks ./r.csv "$TICKET"
    expect 2 ninegrid judge --no-sandbox -p c --roster r.csv "$TICKET"
    upload 2 --no-sandbox -p c --column Grade
    same "$(ls) $(cells Grade r.csv)" $'c\nr.csv 7'
}

@test "an id in a guessed column must not contradict the author's name" {
    shell_program 'm/Ana X_11_assignsubmission_file/a.sh' && wrong_program 'm/Ben Y_12_assignsubmission_file/a.sh'
    save r.csv Name,Group,Grade 'Cy Z,T11,' 'Di W,T12,' 'Ana X,T1,' 'Ben Y,T2,'
    mark 1 -p m --roster r.csv
    column_is Grade "||100.00|0.00"
    shell_program n/2026002-王五.sh && shell_program n/2026001-张三.sh
    save r.csv 学号,姓名,Grade 2026001,张三, 2026002,李四, 2026003,王五,
    mark 2 -p n --roster r.csv
    says "two rows match"
}

@test "the column that was filled is named, and the start of a header ends no number early" {
    shell_program c/ana.sh
    save r.csv 'Name,HW 10 (78),HW 2 (79)' 'ana,7,5'
    mark 2 -p c --roster r.csv --column 'HW 1'
    mark 0 -p c --roster r.csv --column 'HW 2' --replace-marks
    says "filled 1 cell of the column 'HW 2 (79)', replacing 1 other mark"
}

@test "Moodle's maximum is checked in any language" {
    shell_program 'm/Ana X_11_assignsubmission_file/a.sh'
    save r.csv 'ID;Name;Bewertung;Bestwertung' 'Teilnehmer/in11;Ana X;;10,00'
    mark 0 -p m --roster r.csv --column Bewertung
    prints "Ana X;10,00;10,00"
    mark 0 -p m --roster r.csv --column Bewertung --points 100
    says "the column is out of 10, but --points is 100"
}

@test "judging one author again keeps everyone else's marks in a backup" {
    need_sandbox
    shell_program c/ana.sh && shell_program c/ben.sh
    for _ in first again; do
        expect 0 ninegrid judge -p c --marks m.csv --gradebook g.csv -o v.csv "$TICKET"
    done
    same "$(echo ./*~)" './*~'
    expect 0 ninegrid judge -q -p c/ben.sh --marks m.csv --gradebook g.csv -o v.csv "$TICKET"
    says 'm.csv: warning: the existing file was renamed to m.csv.~1~'
    same "$(echo ./*~)" './g.csv.~1~ ./m.csv.~1~'
    same "$(cells author m.csv.~1~) $(cells author g.csv.~1~) $(cells author m.csv)" 'ana|ben ana|ben ben'
}

@test "the default column is called exactly Grade" {
    shell_program c/ana.sh
    save r.csv 'Name,Graded Survey (55),Lab (56)' ana,,
    mark 2 -p c --roster r.csv
    says "r.csv:1: no column is called 'Grade'; give --column one of 'Name', 'Graded Survey (55)', 'Lab (56)'"
    mark 0 -p c --roster r.csv --column 'Graded Survey'
    prints ana,100.00,
    save r.csv 'Name,Graded Survey (55),Grade' ana,,
    mark 0 -p c --roster r.csv
    prints ana,,100.00
}

@test "Moodle's course gradebook needs --points, in any language" {
    shell_program c/ana.sh
    for header in 'Assignment: Lab 1 (Real)' 'Aufgabe: Lab 1 (Punkte)' '作业：Lab 1（实数）'; do
        save r.csv "Name,$header" ana,-
        mark 2 -p c --roster r.csv --column "$header"
        says "r.csv:1: the roster does not state the maximum mark for the column '$header'; give it with --points"
        mark 0 -p c --roster r.csv --column "$header" --points 20
        prints ana,20.00
    done
}
