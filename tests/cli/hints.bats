#!/usr/bin/env bats
# Hints for real programs. tests/unit/hints.c weighs the known mistakes.
load class

# hints_are 'AUTHOR WORDS'...: in order; an author with no words has no hint.
hints_are() {
    local author detail
    while IFS=$'\t' read -r author detail; do
        same "$author" "${1%% *}"
        if [[ $1 == *' '* ]]; then has "${detail#*hint: }" "${1#* }" && has "$detail" hint:; else [[ $detail != *hint:* ]]; fi || return
        shift
    done < <(paste <(cells author | tr '|' '\n') <(cells detail | tr '|' '\n'))
    same $# 0
}

judge() {
    need_sandbox
    expect 1 ninegrid judge -o v.csv --gradebook - "$@"
}

@test "the sample habits are rejected, and named" {
    judge -p "$CLASSES/habits" "$TICKET"
    column_is verdict "CE|CE|RE|WA|RE|WA"
    hints_are "conio conio.h" "cxx-named-c C++ in a .c file" "exits-1 non-zero" "prompts prompts" \
        "waits-for-enter input()" "writes-a-file writes to a named file"
}

@test "other spellings of those habits" {
    need g++
    c_program c/a-scanf-s.c 'int n; scanf_s("%d", &n);'
    save c/b-void.c '#include <stdio.h>' 'void main() { printf("%d\n5\n6\n180\n", 1); }'
    save c/c-void.cpp 'void main() {}'
    c_program c/d-freopen.c 'freopen("in.txt", "r", stdin); printf("%d", getchar());'
    c_program c/e-fopen.c 'int n; fscanf(fopen("in.txt", "r"), "%d", &n);'
    save c/f-open.py 'open("input.txt")'
    save c/g-write.py 'print(1, file=open("output.txt", "w"))'
    save c/h-chinese.py 'input("请输入第1行：")' 'print("1\n5\n6\n金币180")'
    save c/i-streams.c 'int main() { std::cout << 1; }'
    judge -p c "$TICKET"
    hints_are "a-scanf-s scanf_s" "b-void void main" "c-void int main" "d-freopen standard input" \
        "e-fopen standard input" "f-open standard input" "g-write standard output" "h-chinese prompts" \
        "i-streams C++"
}

@test "a habit that is not the cause is not named" {
    c_program c/comment.c '/* using namespace std; scanf_s(); <conio.h> */ typo'
    c_program c/guarded.c $'\n#ifndef ONLINE_JUDGE\nfreopen("in", "r", stdin);\n#endif\nputs("0");'
    c_program c/if-there.c 'if (fopen("in", "r")) freopen("in", "r", stdin); puts("0");'
    shell_program c/prompts-wrongly.sh 'echo Enter: 1 5 6 1800'
    shell_program c/wrong-exit.sh 'echo 0; exit 1'
    judge -p c "$TICKET"
    hints_are comment guarded if-there prompts-wrongly wrong-exit
}

@test "an uncaught exception is shown in its own words" {
    need g++
    need javac
    save c/a.py 'import sys' 'class Stuck(BaseException): pass' \
        'print("error: noise\n" * 2000, file=sys.stderr)' 'raise Stuck("no way out")'
    save c/b.cpp '#include <stdexcept>' 'int main() { throw std::out_of_range("no such cell"); }'
    save c/c.java 'class C { public static void main(String[] a) { throw new Error("no row", new Exception()); } }'
    judge -p c "$TICKET"
    prints "Stuck: no way out"
    prints "'std::out_of_range': no such cell"
    prints "java.lang.Error: no row"
}

@test "a constant output, a sleep and an endless loop are no known mistake" {
    need_sandbox
    ninegrid generate -q toggle t
    shell_program c/invalid.sh 'echo Invalid' && shell_program c/zero.sh 'echo 0'
    expect 1 ninegrid judge -p c t
    [[ $output != *hint:* ]]
    shell_program d/sleeps.sh 'sleep 9' && c_program d/spins.c 'for (;;);'
    expect 1 ninegrid judge --time-limit 0.05 -p d "$DISPLAY_CASE" "$FIXTURES"/toggle/sum-of-100-digits.in
    column_is verdict "TLE|TLE|TLE|TLE"
    [[ $output != *hint:* ]]
}

@test "a payout that is off by one is not blamed on the 0" {
    need_sandbox
    ninegrid generate -q lottery t
    sed 's/- 6\]/- 7]/' "$FIXTURES/programs/careful/lottery.c" >ana.c
    expect 1 ninegrid judge -p ana.c t
    prints ",WA,"
    [[ $output != *"the 0 cell"* ]]
}

@test "a file that only the author's own machine opens is not blamed, and a sign can be a prompt" {
    save c/local.c '#include <stdio.h>' 'int main(void) {' '#ifdef LOCAL' 'setbuf(stdout, 0);' \
        'freopen("in.txt", "r", stdin);' 'freopen("out.txt", "w", stdout);' '#endif' 'getchar(); }'
    c_program c/device.c 'fgetc(fopen("/dev/stdin", "r")); puts("0");'
    shell_program c/sign.sh 'printf "> > > 1\n5\n6\n180\n"'
    need_sandbox
    expect 1 ninegrid judge -p c "$TICKET"
    [[ $output != *"named file"* ]]
    prints "prompts or other words"
}
