#!/usr/bin/env bats
# Whose work is whose: each system's download, other folders, and one author judged again.
load class

# sample_gives FOLDER LAYOUT SCORES: as it is, wrapped, and zipped with and without itself inside.
sample_gives() {
    mkdir wrapper && copy "$CLASSES/$1" "wrapper/$1"
    bsdtar -a -cf with.zip -C wrapper "$1"
    bsdtar -a -cf without.zip -C "wrapper/$1" .
    for class in "wrapper/$1/" wrapper with.zip without.zip; do
        mark 1 --cache cache -p "$class"
        scores_are "$3"
        says "authors in $2"
    done
    rm -r wrapper
}

@test "Canvas" {
    need javac
    sample_gives canvas "a Canvas download" \
        "alphastudent 1001 100|alphastudent 1005 0|betastudent 1002 100|deltastudent 1004 0|gammastudent 1003 100"
    column_is late "||yes||"
    column_is note "|||no program among the files|"
}

@test "Moodle, in folders and flat" {
    for class in moodle moodle-flat; do
        sample_gives $class "a Moodle download" "Alpha Student 11 100|Béta Student 12 0|Gamma J. Student 13 100"
    done
}

@test "Moodle: the default group has no id" {
    shell_program 'folders/Default group_assignsubmission_file/a.sh'
    wrong_program 'folders/Team Red_11_assignsubmission_file/a.sh'
    shell_program 'flat/Default group_assignsubmission_file_a.sh'
    wrong_program 'flat/Team Red_11_assignsubmission_file_a.sh'
    for class in folders flat; do
        mark 1 -p $class
        scores_are "Default group 100|Team Red 11 0"
        rm -r $class/Team*
        mark 0 -p $class
        scores_are "Default group 100"
        says "in a Moodle download"
    done
}

@test "Blackboard, Gradescope, GitHub Classroom and numbered names" {
    sample_gives blackboard "a Blackboard download" "Alpha Student alpha 100|Beta Student beta 0"
    sample_gives gradescope "a Gradescope export" "Alpha Student 00417 100|Beta Student 00418 0"
    sample_gives github "a GitHub Classroom download" "alpha alpha 100|beta beta 0"
    sample_gives numbered "a folder of numbered names" "2026001-学生甲 2026001 100|2026002-学生乙 2026002 0"
}

@test "Canvas: odd names, anonymous marking, and every file of an attempt" {
    shell_program c/o_neil2_1001_9001_my_1_2_hw.sh
    shell_program c/_1002_9002_a.sh
    shell_program c/LATE_anon_x7Kq2_9003_a.sh
    shell_program c/worse_1004_9004_a-1.sh && wrong_program c/worse_1004_10005_a-2.sh
    wrong_program c/better_1005_9005_a-1.sh && shell_program c/better_1005_9006_a-2.sh
    save c/linker_LATE_1006_link.html '<a>'
    save c/sheet_1007_9007_marks.csv a,b
    shell_program c/by-mail.sh && save c/notes.pdf '%PDF'
    mark 1 -p c
    scores_are "1002 1002 100|anon_x7Kq2 x7Kq2 100|better 1005 100|by-mail 100|linker 1006 0|o_neil2 1001 100|sheet 1007 0|worse 1004 100"
    column_is late "|yes|||yes|||"
}

@test "Canvas: numbered helpers keep their names, and numbered parts may be two programs" {
    save c/ana_1001_9001_main-1.c '#include "out.h"' '#include "part-2.h"' 'int main() { puts(A B); }'
    save c/ana_1001_9002_out-1.h '#define A "1\n5\n"'
    save c/ana_1001_9003_part-2.h '#define B "6\n180"'
    save c/ben_1002_9004_main-3.py 'import out'
    save c/ben_1002_9005_out-3.py 'print(1, 5, 6, 180, sep="\n")'
    mark 0 -p c
    shell_program d/cy_1003_9006_hw-1.sh && shell_program d/cy_1003_9007_hw-2.sh 'echo 17888'
    mark 0 -p d --layout canvas "$DISPLAY_CASE"
    scores_are "cy 1003 100"
}

@test "names that only look like a download's are left alone" {
    shell_program dated/ana_2026_12_01.sh && wrong_program dated/ben_2026_12_01.sh
    mark 1 -p dated
    scores_are "ana_2026_12_01 100|ben_2026_12_01 0"
    shell_program year/2026-ana.sh && wrong_program year/2026-anabel.sh
    mark 1 -p year
    scores_are "2026-ana 100|2026-anabel 0"
    for name in ana ben; do shell_program problems/$name/1072.sh && shell_program problems/$name/1073.sh; done
    mark 0 -p problems
    scores_are "ana 100|ben 100"
}

@test "one number and one name are one author, in any number of files" {
    shell_program c/2026001-ana-lottery.sh && shell_program c/2026001-ana-toggle.sh 'echo 17888'
    shell_program c/2026002_lottery.sh && save c/2026002.pdf '%PDF'
    mark 0 -p c "$DISPLAY_CASE"
    same "$(cells id) $(cells score)" "2026001|2026002 100.00|50.00"
    shell_program d/2026003-Lottery-cy.sh && shell_program d/2026003-toggle-cy.sh 'echo 17888'
    mark 0 -p d "$DISPLAY_CASE"
    same "$(cells id) $(cells score)" "2026003 100.00"
}

@test "Blackboard: underscores in a user's name, and a worse last attempt" {
    at=_attempt_2026-12-0
    shell_program "b/HW_3_j_doe${at}1-10-00-00_a.sh" && wrong_program "b/HW_3_j_doe${at}2-10-00-00_b.sh"
    shell_program "b/HW_3_k_doe${at}1-10-00-00_a.sh"
    mark 1 -p b
    scores_are "j_doe j_doe 0|k_doe k_doe 100"
    printf '姓名: 学生 (甲) (k_doe)\r\n' | iconv -f UTF-8 -t UTF-16 >"b/HW_3_k_doe${at}1-10-00-00.txt"
    save "b/HW_3_lee${at}1-10-00-00.txt" 'Name: Lee (lee)'
    mark 1 -p b
    scores_are "Lee lee 0|j_doe j_doe 0|学生 (甲) k_doe 100"
    column_is note "nothing handed in||"
}

@test "Gradescope: partners, history, no student id, and a damaged list" {
    shell_program g/submission_9/a.sh && wrong_program g/submission_10/a.sh && shell_program g/submission_11/a.sh
    save g/submission_metadata.yml '---' \
        'submission_9: {":submitters": [{":name": &n Ana, ":sid": 7}, {":email": b@x.edu, ":name": Ben, ":sid": 8}]}' \
        'submission_10:' '  :history:' '  - :submitters: [{":name": Old, ":sid": 1}]' '    :name: no' \
        '  :submitters:' '  - :name: *n' '    :sid: 7' \
        'submission_11:' '  :submitters:' '  - :name: Cy' '    :sid:' '    :email: c@x.edu'
    mark 1 -p g
    scores_are "Ana 7 0|Ben 8 100|Cy c@x.edu 100"
    echo 'a: [' >>g/submission_metadata.yml
    mark 2 -p g
    says "g/submission_metadata.yml:"
}

@test "downloads of two sections, of two puzzles, and beside their own zip" {
    shell_program one/ana_1001_9001_a.sh && zip_up sections/monday.zip one
    shell_program sections/friday/ben_1002_9002_a.sh && save sections/roster.csv a,b
    mark 0 -p sections
    scores_are "ana 1001 100|ben 1002 100"
    shell_program both/lottery/ana_1001_9001_a.sh && shell_program both/toggle/ana_1001_9002_a.sh 'echo 17888'
    mark 0 -p both --layout canvas "$DISPLAY_CASE"
    scores_are "ana 1001 100"
    bsdtar -a -cf submissions.zip -C sections/friday . && mv submissions.zip sections/friday
    mark 0 -p sections/friday
    scores_are "ben 1002 100"
}

@test "a student's own archive cannot speak for another student" {
    wrong_program c/ben.sh
    shell_program x/ben_1002_9002_a.sh && zip_up c/ana.zip x
    shell_program x/ben.sh && zip_up c/main.zip x
    mark 1 -p c
    scores_are "ana 100|ben 0|c 100"
}

@test "in other folders, the author is the first name that is somebody's" {
    for file in a.silva.sh b.silva/lottery.sh Lottery/cy.sh lottery/dee/src/main.sh src/eve.sh; do
        shell_program c/$file
    done
    shell_program x/hw/a.sh && zip_up c/fay.tar.gz x
    touch c/lottery/README.md c/Readme.zh.txt c/roster.xlsx c/ninegrid.yaml
    mark 0 -p c
    scores_are "a.silva 100|b.silva 100|cy 100|dee 100|eve 100|fay 100"
    bsdtar -a -cf c.zip c
    mark 0 -p c.zip
    scores_are "a.silva 100|b.silva 100|cy 100|dee 100|eve 100|fay 100"
}

@test "an author who is judged again keeps their name" {
    copy "$CLASSES/projects/two-sources" ana && save ana/notes.pdf '%PDF' && shell_program ana/test.sh true
    for path in ana ana/ ana/.; do
        mark 0 -p $path
        scores_are "ana 100"
    done
    mv ana/main.c ana/hw.c && bsdtar -a -cf ben.zip ana
    mark 0 -p ana -p ben.zip
    scores_are "ana 100|ben 100"
    shell_program class/cy/solution.sh && shell_program class/dee/src/hw.sh && shell_program class/2026001-eve/hw.sh
    mark 0 -p class/cy/solution.sh -p class/dee -p class/2026001-eve
    scores_are "2026001-eve 2026001 100|cy 100|dee 100"
    cd class/cy
    mark 0 -p solution.sh
    scores_are "cy 100"
}

@test "and in a download, their id" {
    while IFS='|' read -r path scores; do
        mark 0 --cache cache -p "$CLASSES/$path"
        scores_are "$scores"
    done <<'END'
canvas/gammastudent_1003_9004_hw3.zip|gammastudent 1003 100
moodle/Alpha Student_11_assignsubmission_file_|Alpha Student 11 100
moodle/Gamma J. Student_13_assignsubmission_file/hw.zip|Gamma J. Student 13 100
blackboard/HW 3_alpha_attempt_2026-12-02-09-00-00_ticket.c|Alpha Student alpha 100
gradescope/assignment_55_export/submission_701|Alpha Student 00417 100
github/hw3-submissions/hw3-alpha/src/main.c|alpha alpha 100
numbered/2026001-学生甲.zip|2026001-学生甲 2026001 100
END
}

@test "names that people choose are not taken for Canvas's, which would make one student of all" {
    for name in lottery_2026_12_01 L1_072_1_ticket; do
        shell_program "$name/ana/$name.sh" && wrong_program "$name/ben/$name.sh"
        mark 1 -p "$name"
        scores_are "ana 100|ben 0"
    done
}

@test "several programs that would all be one Canvas user's need --layout" {
    shell_program a/cs_101_1001_a.sh && wrong_program a/cs_101_1002_b.sh
    shell_program b/ana/hw_300_2026_final.sh && wrong_program b/ben/hw_300_2026_final.sh
    shell_program c/ana/cs_101_1001_a.sh && wrong_program c/ben/cs_101_1002_b.sh
    cp -r a d && shell_program d/zoe.sh
    for class in a b c d; do
        mark 2 -p $class
        says "give --layout canvas if they are, or --layout plain"
    done
    mark 2 -p a/cs_101_1001_a.sh -p a/cs_101_1002_b.sh
    mark 1 -p a --layout plain
    scores_are "cs_101_1001_a 100|cs_101_1002_b 0"
    for class in b c; do
        mark 1 -p $class --layout plain
        scores_are "ana 100|ben 0"
    done
    mark 1 -p a --layout canvas
    scores_are "cs 101 100"
}

@test "a prefix that a whole class shares is not taken for the name of several Canvas users" {
    shell_program c/cs_101_1001_a.sh && wrong_program c/cs_102_1003_c.sh
    mark 1 -p c
    scores_are "cs 101 100|cs 102 0"
    wrong_program c/cs_101_1002_b.sh
    mark 2 -p c
    says "2 programs are named as if they were all by the Canvas user 101"
    mark 1 -p c --layout plain
    scores_are "cs_101_1001_a 100|cs_101_1002_b 0|cs_102_1003_c 0"
}

@test "one Canvas user's only program needs no --layout, however many files it has" {
    save c/ben_1002_9004_main-3.py 'import out' 'out.show()'
    save c/ben_1002_9005_out-3.py 'def show(): print(1, 5, 6, 180, sep="\n")'
    for i in {1..7}; do save "c/ben_1002_901${i}_figure$i.png" x; done
    mark 0 -p c
    scores_are "ben 1002 100"
}

@test "one file that is named as in another system does not change the layout" {
    shell_program c/ana_1001_9001_a.sh && wrong_program c/ben_1002_9002_a.sh
    shell_program 'c/eve_1003_9003_HW_eve_attempt_2026-12-01-10-00-00_a.sh'
    shell_program c/fay_1004_9004_x_11_assignsubmission_file_a.sh
    mark 1 -p c
    scores_are "ana 1001 100|ben 1002 0|eve 1003 100|fay 1004 100"
}

@test "attempts that their names do not put in order are all judged, in any order of -p" {
    for folder in 'Ana_11_assignsubmission_file' 'hw-submissions/hw-ana'; do
        rm -rf one two
        shell_program "one/$folder/a.sh" && wrong_program "two/$folder/a.sh"
        mark 1 -p one -p two
        column_is score 100.00
        before="$output $(verdicts program)"
        mark 1 -p two -p one
        same "$output $(verdicts program)" "$before"
    done
}

@test "a later attempt replaces an earlier one only if it has a program, in any order of -p" {
    while IFS='|' read -r early late; do
        for file in report.txt empty.py helper.c wrong.sh; do
            rm -rf one two
            shell_program "one/${early}a.sh"
            save "two/$late$file" 'int helper(void) { return 0; }'
            wanted=(0 100.00)
            [[ $file != empty.py ]] || : >"two/$late$file"
            [[ $file != wrong.sh ]] || { wrong_program "two/$late$file" && wanted=(1 0.00); }
            for order in 'one two' 'two one'; do
                mark "${wanted[0]}" -p "${order% *}" -p "${order#* }"
                column_is score "${wanted[1]}"
            done
        done
    done <<'END'
501-77 - Ana - Sep 24, 2026 101 PM/|501-77 - Ana - Sep 24, 2026 103 PM/
HW_ana_attempt_2026-12-01-10-00-00_|HW_ana_attempt_2026-12-02-10-00-00_
END
}

@test "a number never joins two different names" {
    shell_program dated/20260924_student_ana.sh && wrong_program dated/20260924_student_ben.sh
    save dated/20260924_student_cy.pdf x && wrong_program dated/20260925_student_di.sh
    mark 1 -p dated
    scores_are "20260924_student_ana 100|20260924_student_ben 0|20260924_student_cy 0|20260925_student_di 20260925 0"
    shell_program c/2026001.sh && wrong_program c/2026001-ana.sh && shell_program c/2026002-ben.sh
    mark 1 -p c
    column_is id "||2026002"
}

@test "a document does not take a student's number away" {
    shell_program c/2026002-cy.sh && save c/2026002-a-report.pdf x
    shell_program c/2026003-张三.sh && save c/2026003-张三.docx x
    mark 1 -p c
    scores_are "2026002-a-report 0|2026002-cy 2026002 100|2026003-张三 2026003 100"
}

@test "the pages of an earlier run are no author" {
    shell_program c/ana.sh && shell_program c/ben.sh
    mark 0 -p c --feedback c/pages
    mark 0 -p c
    scores_are "ana 100|ben 100"
}

@test "Brightspace: dates with the day first are put in order" {
    wrong_program 'c/501-77 - Ana - 30 September, 2026 926 PM/a.sh'
    shell_program 'c/501-77 - Ana - 1 October, 2026 926 AM/a.sh'
    shell_program 'c/502-77 - Ben - 9 May, 2026 926 PM/a.sh'
    wrong_program 'c/502-77 - Ben - 10 May, 2026 926 PM/a.sh'
    mark 1 -p c
    scores_are "Ana 501 100|Ben 502 0"
}
