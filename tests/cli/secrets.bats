#!/usr/bin/env bats
# What feedback pages and roster comments keep from students.
load class

vary_secrets() {
    need_sandbox
    SOURCE_DATE_EPOCH=0 python3 "$BATS_TEST_DIRNAME/vary_secrets.py" "$TOP" "$1"
}

@test "changing a secret ticket changes nothing that a student sees" { vary_secrets lottery; }
@test "changing a secret display changes nothing that a student sees" { vary_secrets toggle; }
@test "changing a secret case of another problem changes nothing that a student sees" { vary_secrets none; }

# sum_case NAME INPUT
sum_case() { save "$1.in" "$2" && save "$1.out" 5; }

# judge ARGUMENT...: judges the programs in c/, and leaves ana's comment in $output.
judge() {
    need_sandbox
    save r.csv 'Name,Grade,Feedback comments' ana,,
    expect 1 ninegrid judge -p c --roster r.csv --marks - --feedback pages -o verdicts.csv "$@"
}

# secret_count COUNT FOLDER...: with one case in each folder, COUNT of them are secret.
secret_count() {
    for folder in "${@:2}"; do sum_case "t/$folder/1" 1; done
    wrong_program c/ana.sh
    judge --solver none t
    says "$1 of $(($# - 1)) cases are secret"
}

@test "a folder is secret if its name has one of three words" {
    secret_count 12 secret SECRETS hidden Hidden_tests tests-private privates 'my hidden cases' \
        hidden2 HiddenTests testsPrivate IOSecret.d secret/deep/down
}

@test "a longer word does not make a folder secret" {
    secret_count 0 secretary SECRETARY unhidden privateer privacy sec/ret
}

@test "a case is secret in a secret archive, through a link, or if its answer is" {
    sum_case z/1 leak1 && zip_up hidden-tests.zip z
    sum_case private/2 leak2 && mkdir t && ln -s ../private/2.{in,out} t
    sum_case private/3 leak3 && mv private/3.in t && ln -s ../private/3.out t
    shell_program c/ana.sh cat
    judge --solver none hidden-tests.zip t
    says '3 of 3 cases are secret'
    run -1 grep leak pages/ana.html
}

@test "a page has the input and the messages of only the cases that it draws" {
    for n in {10..29}; do sum_case "t/$n" "input$n"; done
    shell_program c/ana.sh 'cat >&2; exit 1'
    judge --solver none t
    same "$(grep -o 'input[0-9][0-9]' pages/ana.html | sort -u)" input10
    same "$(grep -c '<tr><td class="n">.*RE' pages/ana.html)" 20
}

@test "a page draws at most five cases of a program that fails in six ways" {
    for n in {1..6}; do sum_case "t/$n" "input$n"; done
    # shellcheck disable=SC2016
    shell_program c/ana.sh 'read -r line; echo "$line" >&2; case $line in
        *1) echo 0 ;; *2) exit 1 ;; *3) echo 5; echo EOFError >&2; exit 1 ;;
        *4) echo 5; exit 1 ;; *5) echo 5; kill -11 $$ ;;
        *6) echo FileNotFound "$line" >&2; exit 1 ;; esac'
    judge --solver none t
    same "$(grep -o 'input[0-9]' pages/ana.html | sort -u | xargs)" 'input1 input2 input3 input4 input5'
}

# invalid_displays FOLDER: two displays whose answer is Invalid, and t/1.in, whose answer is not.
invalid_displays() {
    mkdir -p c "$1"
    cat "$DISPLAY_CASE" >t/1.in
    (head -n 3 "$DISPLAY_CASE" && printf '%s\n' 101 000 000) >"$1/2.in"
    (head -n 3 "$DISPLAY_CASE" && printf '%s\n' 101101 000000 000000) >"$1/3.in"
    sed 's/"Invalid"/"No"/' "$FIXTURES/programs/hasty/toggle.c" >c/ana.c
}

@test "only the teacher is told what the failing secret cases have in common" {
    invalid_displays t/secret
    judge t
    [[ $(cells 'Feedback comments') == 'WA on a secret case [ninegrid '??????']' ]]
    has "$(cells detail verdicts.csv)" 'hint: every failing case is Invalid'
    run -1 grep Invalid pages/ana.html
}

@test "a hint about the failing public cases makes no claim about a secret one" {
    invalid_displays t/open
    mkdir t/secret && cp t/open/2.in t/secret
    judge t
    has "$(cells 'Feedback comments')" 'hint: every failing public case is Invalid'
}

@test "a known mistake is named even if every case is secret" {
    ninegrid generate -q toggle hidden
    mkdir c && cat "$FIXTURES/programs/hasty/toggle.c" >c/ana.c
    judge hidden
    has "$(cells 'Feedback comments')" 'WA on a secret case; hint: your sum overflowed'
    same "$(grep -o 'your sum overflowed' pages/ana.html)" 'your sum overflowed'
}
