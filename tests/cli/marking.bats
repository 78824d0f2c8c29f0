# Whose work each file is, which row gets its mark, and that the machine does not affect a mark.
load class

# sum STATUS ARGUMENT...: judges on the samples' one case, and leaves the marks in $output.
sum() {
    need_sandbox
    [[ -d marking ]] || copy "$SAMPLES/marking" marking
    expect "$1" ninegrid judge --solver none --marks - -o /dev/null "${@:2}" marking/sum
}

# finds 'AUTHOR,ID,LATE,PROGRAM|...' PATH... [-- OPTION...]: makes a program at each PATH, and checks
# what a dry run finds in the first folder.
finds() {
    local wanted=$1 top=${2%%/*}
    shift
    rm -rf "$top"
    while [[ $# -gt 0 && $1 != -- ]]; do
        save "$1" 'print(input())'
        shift
    done
    expect 0 ninegrid judge --dry-run -p "$top" "${@:2}"
    same "$(tail -n +2 <<<"$output" | tr -d '"' | sed -E 's/,[^,]*,[^,]*$//; s|^(([^,]*,){3}).*/|\1|' |
        paste -sd '|')" "$wanted"
}

@test "each layout gives its authors, ids and programs" {
    finds 'ana,1001,,ana_1001_9001_a.py|ben,1002,yes,ben_LATE_1002_9002_b.py' \
        c/ana_1001_9001_a.py c/ben_LATE_1002_9002_b.py
    finds 'Ana X,11,,a.py|Ben Y,12,,b.py' \
        'c/Ana X_11_assignsubmission_file/a.py' 'c/Ben Y_12_assignsubmission_file/b.py'
    finds 'ana,ana,,HW_ana_attempt_2026-12-02-10-00-00_new.py|ben,ben,,HW_ben_attempt_2026-12-01-10-00-00_b.py' \
        c/HW_ana_attempt_2026-12-0{1-10-00-00_old,2-10-00-00_new}.py c/HW_ben_attempt_2026-12-01-10-00-00_b.py
    finds 'Ana X,501,,new.py' 'c/501-77 - Ana X - Sep 24, 2026 '{'1159 AM/old.py','101 PM/new.py'}
    finds 'ana,ana,,a.py|ben,ben,,b.py' hw-submissions/hw-{ana/a,ben/b}.py
    finds '2026001-ana,2026001,,2026001-ana.py|2026002-ben,2026002,,2026002-ben.py' c/2026001-ana.py c/2026002-ben.py
}

@test "neither a shared year nor the name of the class joins two authors" {
    finds '2026-ana,,,2026-ana.py|2026-ana-maria,,,2026-ana-maria.py' c/2026-ana{,-maria}.py
    finds 'ana,,,ana.py|ben,,,ben.py' cs_101_2026_fall/{ana,ben}.py
    zip -qr cs_101_2026_fall.zip cs_101_2026_fall
    expect 0 ninegrid judge --dry-run -p cs_101_2026_fall.zip
    column_is author 'ana|ben'
}

@test "--layout overrides what the names suggest" {
    finds 'ana_1001_9001_a,,,ana_1001_9001_a.py' c/ana_1001_9001_a.py -- --layout plain
    finds 'c,,,ana.py|c,,,ben.py' c/{ana,ben}.py -- --layout author
    expect 2 ninegrid judge --dry-run -p c --layout moodel
    says "brightspace, numbered, plain or author"
}

@test "the later of two Canvas downloads wins, in either order" {
    save early/ana_1001_9001_old.py 'print(input())'
    save later/ana_1001_9050_new.py 'print(input())'
    for order in 'early later' 'later early'; do
        expect 0 ninegrid judge --dry-run --layout canvas -p "${order% *}" -p "${order#* }"
        column_is program later/ana_1001_9050_new.py
    done
}

@test "a dry run writes no file, and shows roster lines, empty files and authors without a row" {
    save c/ana.py 'print(input())'
    mkdir c/ben && : >c/ben/main.c
    save r.csv Name,Grade zoe, ana,
    expect 1 ninegrid judge --dry-run -p c --roster r.csv --marks m.csv --html p.html --feedback f --cache k
    same "${lines[0]}" author,id,late,program,roster_line,note
    column_is roster_line '3|'
    has "$(cells note)" main.c
    says "no row matches ben"
    same "$(echo *)" 'c r.csv'
}

@test "the samples get the marks that were worked out for them" {
    sum 1 -p marking/teams --roster marking/teams.csv
    column_is Grade '0.00|10.00|10.00|0.00'
    says "matched on the column 'Group'"
    sum 1 -p marking/brightspace --roster marking/brightspace.csv --column 'Lab 1'
    column_is 'Lab 1 Points Grade <Numeric MaxPoints:20>' '20.00|0.00'
    sum 1 -p marking/row-numbers --roster marking/row-numbers.csv
    column_is Grade '|'
    sum 1 -p marking/one-year
    scores_are '2026-alpha 0|2026-alpha-beta 100|2026-gamma 0'
    sum 1 -p marking/cs_101_2026_fall
    scores_are 'alpha 100|beta 0'
    sum 0 -p marking/right -p marking/canvas-parts
    sum 1 -p marking/hinted --gradebook programs.csv
    has "$(cells detail programs.csv)" 'has no return statement'
    has "$(cells detail programs.csv)" 'use fgets()'
}

@test "a team's id is never matched against a person's" {
    copy "$SAMPLES/marking" marking
    cut -d , -f 1-3,5- marking/teams.csv >no-groups.csv
    sum 2 -p marking/teams --roster no-groups.csv
    says 'no-groups.csv:3: this row has the id of Team Blue (12), but another name'
    sum 2 -p marking/translated-teams --roster marking/translated-teams.csv --column Bewertung
    says 'two rows match Gruppe A (11): this one by name, and line 2 by id'
    sum 1 -p marking/translated-teams --roster marking/translated-teams.csv --column Bewertung --id-column Gruppe
    column_is Bewertung '0,00|10,00|10,00|0,00'
}

@test "a column called Group is for teams only in Moodle's worksheet, and never overrides --id-column" {
    sum 1 -p marking/tutor-groups --roster marking/tutor-groups.csv
    column_is Grade '100.00|0.00||'
    sum 1 -p marking/tutor-groups --roster marking/tutor-groups.csv --id-column Name
    column_is Grade '100.00|0.00||'
    sum 1 -p marking/tutor-groups --roster marking/tutor-groups.csv --id-column Group
    column_is Grade '||100.00|100.00'
    sum 1 -p marking/teams --roster marking/teams.csv --id-column Identifier
    column_is Grade '10.00|0.00||'
}

@test "team names are equal only after the system's own changes" {
    sum 1 -p marking/similar-teams --roster marking/similar-teams.csv
    column_is Grade '100.00|0.00'
    shell_program c/teamred_1001_9001_run && wrong_program c/group11_1003_9003_run
    save r.csv Student,ID,Team,Grade 'A,1001,Team Red,' 'B,1002,Team Red,' 'C,1003,Group 11,' 'D,1004,Group 1.2,'
    mark 1 -p c --roster r.csv --id-column Team
    column_is Grade '100.00|100.00|0.00|'
    sed -i 's/1\.2/1.1/' r.csv
    mark 2 -p c --roster r.csv --id-column Team
    says 'r.csv:5: group11 (1003) could be the name on this row or the one on line 4'
}

@test "each member of a GitHub group gets its mark, and a login is not a group" {
    shell_program hw-submissions/hw-team-red/run && wrong_program hw-submissions/hw-ana-1/run
    save r.csv github_username,student_repository_name,group_name,points_awarded,points_available \
        'ana,hw-team-red,Team Red,,30' 'ben,hw-team-red,Team Red,,30' cy,hw-ana-1,Ana,,30 ana-1,hw-blue,Blue,,30
    mark 1 -p hw-submissions --roster r.csv
    column_is points_awarded '30.00|30.00|0.00|'
    cut -d , -f 1,3- r.csv >no-repositories.csv
    mark 1 -p hw-submissions --roster no-repositories.csv
    column_is points_awarded '30.00|30.00||'
}

@test "Moodle's default group is the students who are in no other" {
    shell_program 'm/Default group_assignsubmission_file/run' && wrong_program 'm/Red_11_assignsubmission_file/run'
    for group in 'Default group' ''; do
        save r.csv 'Identifier,Full name,Group,Grade' "Participant 11,Ana X,$group," 'Participant 12,Ben Y,Red,' \
            "Participant 13,Cy Z,$group," 'Participant 14,Di W,Blue,'
        mark 1 -p m --roster r.csv
        column_is Grade '100.00|0.00|100.00|'
    done
}

@test "a mistyped id stops the run, whatever follows the name" {
    sum 2 -p marking/mistyped-id --roster marking/mistyped-id.csv
    says 'mistyped-id.csv:4: two rows match 2026002-gamma-lab1: this one by name, and line 3 by id'
    save r.csv No,Number,Name,Lab,Grade 1,2026001,Ana,lab1, '2,2026002,Ana Maria,lab1,' 3,2026003,Ben,lab1,
    for name in 2026003-ana_lab1 2026003-lab1-Ana 2026001-Ana-Maria-lab1; do
        shell_program $name/$name.sh
        mark 2 -p $name --roster r.csv
        says "two rows match $name"
    done
    shell_program c/2026002-Ana-Maria-lab1.sh && wrong_program c/2026003-benny-1.sh
    mark 1 -p c --roster r.csv
    column_is Grade '|100.00|0.00'
}

@test "a column of partners or tutors never decides a row" {
    shell_program c/ana && wrong_program c/ben && wrong_program c/cy
    save r.csv Name,Partner,Grade ana,ben, ben,ana, Cyril,, di,cy,
    mark 2 -p c --roster r.csv
    says "r.csv:1: the columns 'Partner' and 'Name' disagree about which row is for ana"
    shell_program d/2026001-ana && shell_program d/2026002-ben && wrong_program d/eve
    save r.csv Number,Name,Tutor,Grade 2026001,ana,, 2026002,ben,, 2026003,cy,eve,
    mark 1 -p d --roster r.csv
    column_is Grade '100.00|100.00|'
}

@test "a small id without its zeros needs the author's name, or --id-column" {
    shell_program c/0417-ana && shell_program c/0999-ben && shell_program c/01000-cy
    save r.csv Number,Name,Grade 417,Ana, 999,Someone, 1000,Other,
    mark 1 -p c --roster r.csv
    column_is Grade '100.00||100.00'
    mark 0 -p c --roster r.csv --id-column Number
}

@test "--id-column picks the column, and --never-lower keeps a higher mark" {
    shell_program c/0001-ana
    wrong_program c/0002-ben
    save r.csv Seat,Student,Grade 0002,0001,50 0001,0002,80
    mark 2 -p c --roster r.csv
    mark 1 -p c --roster r.csv --id-column Student --replace-marks
    column_is Grade '100.00|0.00'
    says 'lowered the mark: 0001, 0002: from 80 to 0.00'
    says 'raised the mark: 0002, 0001: from 50 to 100.00'
    mark 1 -p c --roster r.csv --id-column Student --never-lower
    column_is Grade '100.00|80'
    mark 2 -p c --never-lower
    mark 2 -p c --replace-marks
}

@test "a regrade keeps a person's comment, and leaves a locked mark alone" {
    for name in 'Ana X_11' 'Ben Y_12' 'Cy Z_13'; do shell_program "m/${name}_assignsubmission_file/run"; done
    shell_program 'm/Di W_14_assignsubmission_file/run' 'echo "<b>"'
    save r.csv 'Identifier,Full name,Grade,Maximum Grade,Grade can be changed,Feedback comments' \
        'Participant 11,Ana X,0.00,20.00,Yes,' \
        'Participant 12,Ben Y,0.00,20.00,Yes,See me' 'Participant 13,Cy Z,5.00,20.00,No,' \
        'Participant 14,Di W,,20.00,Yes,'
    mark 1 -p m --roster r.csv --replace-marks
    column_is Grade '20.00|20.00|5.00|0.00'
    has "$(cells 'Feedback comments')" '|See me||WA on example.in: '
    prints '&lt;b&gt;'
    says 'left unchanged, locked: Participant 13, Cy Z'
    mark 1 -p m --roster r.csv --replace-marks --shard 1/2
    column_is Grade '20.00|0.00|5.00|'
}

@test "marks and comments that a teacher entered survive a regrade" {
    local comments='WA on 1.in: line 1: printed 0, expected 5. Two days late, so -2.|Appeal upheld||'
    regrade() {
        sum 1 -p marking/hand-marks --roster marking/hand-marks.csv "${@:2}"
        column_is Grade "$1"
        column_is 'Feedback comments' "$comments"
    }
    regrade '7.00|6.00|Excused|10.00'
    says "hand-marks.csv:2: warning: kept the existing mark: Participant 11, Alpha Student: the roster has '7.00', and the new mark is 10.00"
    says 'give --replace-marks'
    regrade '10.00|6.00|Excused|10.00' --never-lower
    regrade '10.00|0.00|Excused|10.00' --replace-marks
    says 'kept the existing comment: Participant 12'
    regrade '10.00|6.00|Excused|10.00' --replace-marks --never-lower
}

@test "only a cell that is wholly a number is replaced, and a kept mark makes the status 1" {
    shell_program c/ana
    for old in A+ Excused EX '7 (late)' 85% 3/10 1.2.2026 7. 1e2; do
        save r.csv Name,Grade "ana,$old"
        mark 1 -p c --roster r.csv --replace-marks
        column_is Grade "$old"
    done
    for old in 0 7,5 -2 100.01 1,000.00; do
        save r.csv Name,Grade "ana,\"$old\""
        mark 1 -p c --roster r.csv
        column_is Grade "$old"
        mark 0 -p c --roster r.csv --replace-marks
        [[ $(cells Grade) == 100[.,]00 ]]
    done
    save r.csv Name,Grade ana,100.0
    mark 0 -p c --roster r.csv
    column_is Grade 100.0
}

@test "a comment changes only with its mark, and only if nobody has edited it" {
    for name in a b c d e f; do shell_program c/$name 'echo "<0>"'; done
    save r.csv 'Name,Grade,Feedback comments' {a,b,c,d,e,f},,
    mark 1 -p c --roster r.csv
    sed -E '/^b/s/WA on.*]/<p>&<\/p>/; /^c/s/]/] See me./; /^d/s/printed/sadly printed/; /^e/s/ \[nine.*]//' \
        <<<"$output" >edited.csv
    for name in a b c d e; do shell_program c/$name; done
    shell_program c/f 'echo 7'
    mark 1 -p c --roster edited.csv --replace-marks
    column_is Grade '100.00|100.00|100.00|100.00|100.00|0.00'
    column_is 'Feedback comments' "||$(cells 'Feedback comments' edited.csv | cut -d '|' -f 3-)"
}

@test "each system's gradebook gets the mark in the right row, on its own scale" {
    shell_program 'm/Ana X_11_assignsubmission_file/run'
    save r.csv 'First name,Surname,ID number,Assignment: Lab 1 (Real)' Ben,Y,11,- Ana,X,12,-
    mark 0 -p m --roster r.csv --column Assignment --points 20
    column_is 'Assignment: Lab 1 (Real)' '-|20.00'

    shell_program hw-submissions/hw-ana-1/run && wrong_program hw-submissions/hw-ben/run
    save r.csv github_username,student_repository_name,points_awarded,points_available \
        ben,hw-ben,,30 ana,hw-ana-1,,30
    mark 1 -p hw-submissions --roster r.csv
    column_is points_awarded '0.00|30.00'

    shell_program g/submission_7/run
    save g/submission_metadata.yml submission_7: '  :submitters:' '  - :name: Cy' '    :email: cy@example.edu'
    save r.csv 'Name,SID,Email,Lab,Lab - Max Points' 'Cy Z,,cy@example.edu,,5.0' 'Cy,9,other@example.edu,,5.0'
    mark 0 -p g --roster r.csv --column Lab
    column_is Lab '5.00|'

    shell_program 'b/HW_ana_attempt_2026-12-01-10-00-00_run'
    save r.csv 'Last Name,Username,HW [Total Pts: 8 Score] |1' X,ana,
    mark 0 -p b --roster r.csv --column HW
    prints X,ana,8.00
}

@test "a column that takes the words of a scale stops the run" {
    shell_program 'm/Ana X_11_assignsubmission_file/run'
    save r.csv 'Identifier,Full name,Grade,Scale' 'Participant 11,Ana X,,"Fail' 'Pass"'
    mark 2 -p m --roster r.csv
    says 'takes the words of a scale'
}

@test "names match across Unicode forms, separate columns and a stated encoding" {
    shell_program $'c/Jose\u0301 Pe\u0301rez/run'
    save r.csv 'First name,Last name,Grade' 'José,Pérez,' 'Ana,X,'
    mark 0 -p c --roster r.csv
    column_is Grade '100.00|'
    shell_program 'd/Иван Петров/run'
    printf 'Name,Grade\nИван Петров,\n' | iconv -t KOI8-R >koi.csv
    expect 0 ninegrid judge -p d --roster koi.csv --encoding KOI8-R --marks out.csv "$TICKET"
    same "$(iconv -f KOI8-R out.csv | tail -n 1)" 'Иван Петров,100.00'
    mark 2 -p d --encoding klingon
}

@test "with a roster, the summary has the notes and the lateness" {
    shell_program c/ana_LATE_1001_9001_run
    save c/ben_1002_9002_essay.txt 'No program.'
    save r.csv Student,ID,Grade Ana,1001, Ben,1002,
    mark 1 -p c --roster r.csv
    says 'ana (1001): late'
    says 'ben (1002): no program among the files'
}

@test "a comment names the folder when every case has the same file name" {
    ticket cases/first/input.txt cases/first/output.txt
    ticket cases/second/input.txt cases/second/output.txt
    wrong_program c/ana
    save r.csv 'Name,Grade,Feedback comments' ana,,
    need_sandbox
    expect 1 ninegrid judge -p c --roster r.csv --marks - -o /dev/null cases
    prints 'WA on first/input.txt'
}

@test "a large file beside a program costs no marks, however deeply it is zipped" {
    shell_program work/run
    head -c 70M /dev/zero >work/video.mp4
    zip_up class/ana.zip work
    zip_up class.zip class
    mark 0 -p class.zip
    scores_are 'ana 100'
}

@test "zips that add up to more than the limit of a run do not stop it" {
    shell_program work/run
    head -c 30M /dev/zero >work/video.mp4
    (cd work && zip -q0 ../one.zip ./*)
    mkdir class
    for n in {10..45}; do ln one.zip "class/student$n.zip"; done
    (cd class && zip -q1 -Z deflate -n : ../class.zip ./*)
    expect 0 ninegrid judge --dry-run -p class.zip
    same "$(grep -c '/run,' <<<"$output")" 36
}

@test "the cache is not used once another language lets programs read more" {
    # Root's sandboxes run as nobody, who cannot enter the test's own folder.
    extra=$(mktemp -d) && chmod 755 "$extra" && echo 180 >"$extra/payout"
    shell_program ana "printf '1\n5\n6\n'; cat $extra/payout"
    save l.yaml languages: '  script: {run: ["{source}"]}' '  other:' '    extensions: [.x]' '    run: [cat]'
    mark 1 -p ana --languages l.yaml --cache cache
    echo "    reads: [$extra]" >>l.yaml
    mark 0 -p ana --languages l.yaml --cache cache
    rm -r "$extra"
}

@test "a missing interpreter stops the run, as a missing compiler does" {
    save c/ana '#!/usr/bin/env no-such-language' 'print 1'
    mark 2 -p c
    says 'no-such-language is not installed'
}

@test "a full disk is the judge's failure, and is not cached" {
    save full.yaml 'format: 1' 'languages:' '  c:' '    extensions: [.c]' '    run: ["{folder}/main"]' \
        "    compile: [sh, -c, 'if [ -e $PWD/full ]; then echo No space left on device >&2; exit 1; fi; gcc -o main \$0', \"{source}\"]"
    c_program ana.c 'right();'
    touch full
    mark 2 -p ana.c --no-sandbox --languages full.yaml --cache cache
    says 'No space left on device; free some space'
    rm full
    mark 0 -p ana.c --no-sandbox --languages full.yaml --cache cache
}

@test "a run that ends near the time limit gets a note, on either side" {
    c_program c/over.c 'while (clock() < CLOCKS_PER_SEC * 108 / 100); right();'
    c_program c/under.c 'while (clock() < CLOCKS_PER_SEC * 88 / 100); right();'
    c_program c/endless.c 'for (;;) clock();'
    c_program c/quick.c 'right();'
    mark 1 -p c --time-limit 1
    scores_are 'endless 0|over 0|quick 100|under 100'
    column_is note '|1 run ended within 20% of the time limit||1 run ended within 20% of the time limit'
}

@test "two shards never give two students one feedback file" {
    shell_program 'c/ana b/run'
    wrong_program 'c/ana_b/run'
    mark 0 -p c --shard 1/2 --feedback one
    says '0 of 1 case is secret'
    mark 1 -p c --shard 2/2 --feedback two
    same "$(echo one/*.html two/*.html)" 'one/ana_b.html two/ana_b.2.html'
}

@test "hints name a swapped row and column, or else what the failing cases share" {
    need_sandbox
    ninegrid generate -q lottery suite
    local start='v = [int(w) for w in open(0).read().split()]
g = [d or 45 - sum(v[:9]) for d in v[:9]]
lines = [(0,1,2), (3,4,5), (6,7,8), (0,3,6), (1,4,7), (2,5,8), (0,4,8), (2,4,6)]
pays = [10000, 36, 720, 360, 80, 252, 108, 72, 54, 180, 72, 180, 119, 36, 306, 1080, 144, 1800, 3600]
pay = pays[sum(g[i] for i in lines[v[15] - 1]) - 6]'
    save c/swapped.py "$start" 'for i in 9, 11, 13: print(g[3 * v[i + 1] + v[i] - 4])' 'print(pay)'
    save c/eight.py "$start" 'for i in 9, 11, 13: print(g[3 * v[i] + v[i + 1] - 4])' 'print(pay + (v[15] == 8))'
    expect 1 ninegrid judge -p c --gradebook - -o /dev/null suite
    has "${lines[1]}" 'hint: every failing case has direction 8'
    has "${lines[2]}" 'hint: the row and the column of each scratch were swapped'
}

@test "without cases, judge says how to make some" {
    shell_program c/ana
    expect 2 ninegrid judge -p c
    says 'ninegrid generate lottery cases'
    expect 0 ninegrid generate lottery cases
}

@test "in generated classes, each mark is on the right row or the run stops" {
    need_sandbox
    python3 "$BATS_TEST_DIRNAME/vary_class.py" "$SAMPLES/marking/sum"
}
