#!/usr/bin/env bats
# The limits on a run and on a compiler, in ninegrid-judge(1) and ninegrid-languages(5). Time and
# memory are measured, so those tests keep a margin, and check the exact limit in the message.
# shellcheck disable=SC2016 # the dollars in quotes are for other programs
load limits
load ../cli/class

setup() {
    need_sandbox
    start_afresh
}

# verdicts_are VERDICTS ARGUMENT...: of the programs in c/, of which at least one is not accepted.
verdicts_are() {
    expect 1 ninegrid judge -p c "${@:2}"
    column_is verdict "$1"
}

# A language whose compiler runs the source as a shell script. Its programs are then always right.
script_compiler() {
    save l.yaml 'languages:' '  sh:' '    extensions: [.sh]' '    compile: [sh, "{source}"]' \
        '    run: [printf, "1\n5\n6\n180\n"]'
}

@test "a program may print 8 MiB, and any amount of errors" {
    # The answer has 10 bytes, and trailing space does not matter.
    spaces() { printf '%s' "head -c $1 /dev/zero | tr '\\0' ' '"; }
    answer='printf "1\n5\n6\n180\n"'
    shell_program c/1.sh "$answer; $(spaces $((8 * MIB - 10))); $(spaces $((9 * MIB))) >&2"
    shell_program c/2.sh "$answer; $(spaces $((8 * MIB - 9)))"
    verdicts_are "AC|OLE" --time-limit 10 "$TICKET"
}

@test "the scratch folder holds 64 MiB, in one file or in several" {
    fill() { echo "head -c $2 /dev/zero >$1"; }
    answer='printf "1\n5\n6\n180\n"'
    shell_program c/1.sh "$(fill a $((64 * MIB))) && $answer"
    shell_program c/2.sh "$(fill a $((64 * MIB + 1))) && $answer"
    shell_program c/3.sh "$(fill a $((32 * MIB))) && $(fill b $((32 * MIB))) && $answer"
    shell_program c/4.sh "$(fill a $((32 * MIB))) && $(fill b $((32 * MIB + 1))) && $answer"
    verdicts_are "AC|RE|AC|RE" --time-limit 10 --memory-limit 256 "$TICKET"
}

@test "a program may have 128 processes" {
    c_program ana.c 'int count = 1;
        for (int child; count < 200 && (child = fork()) >= 0; count++)
            if (child == 0) { sleep(20); return 0; }
        printf("%d\n", count);'
    save t/1.in '' && save t/1.out 128
    expect 0 ninegrid judge --solver none --time-limit 10 --memory-limit 1000 -p ana.c t
}

@test "the stack is as large as the memory limit, up to 1 GiB" {
    shell_program ana.sh 'ulimit -s'
    save t/1.in ''
    for limits in 1023:1023 1024:1024 1025:1024; do
        save t/1.out $((${limits#*:} * 1024))
        expect 0 ninegrid judge --solver none --memory-limit "${limits%:*}" -p ana.sh t
    done
}

@test "a ticket gets 64 MiB, and a display or any other case 256 MiB" {
    c_program c/1.c 'hoard(58); right();'
    c_program c/2.c 'hoard(65); right();'
    verdicts_are "AC|MLE" --time-limit 10 "$TICKET"
    prints "over the limit of 64 MiB"
    c_program c/1.c 'hoard(250); puts("17888");'
    c_program c/2.c 'hoard(257); puts("17888");'
    for solver in toggle none; do
        verdicts_are "AC|MLE" --time-limit 10 --solver $solver "$DISPLAY_CASE"
        prints "over the limit of 256 MiB"
    done
}

@test "a ticket gets 0.4 seconds, and a display or any other case 1 second" {
    c_program c/1.c 'while (clock() < 360000); right();'
    c_program c/2.c 'while (clock() < 410000); right();'
    verdicts_are "AC|TLE" "$TICKET"
    prints "over the limit of 400 ms"
    c_program c/1.c 'while (clock() < 950000); puts("17888");'
    c_program c/2.c 'while (clock() < 1010000); puts("17888");'
    for solver in toggle none; do
        verdicts_are "AC|TLE" --solver $solver "$DISPLAY_CASE"
        prints "over the limit of 1000 ms"
    done
}

@test "a program may be idle for three times the time limit plus one second" {
    shell_program c/1.sh 'sleep 1.1; printf "1\n5\n6\n180\n"'
    # Idle time is undercounted on a busy machine, so this one sleeps until it is stopped.
    shell_program c/2.sh 'sleep 30'
    verdicts_are "AC|TLE" -j 2 --time-limit 0.1 "$TICKET"
    prints "idle for more than 1300 ms"
}

@test "Python gets twice the time plus 0.5 seconds, and 32 MiB more" {
    program() { save "c/$1.py" 'import time' "$2" 'print("1\n5\n6\n180")'; }
    program 1 'while time.process_time() < 0.62: pass'
    program 2 'while time.process_time() < 0.71: pass'
    program 3 'hoard = b"x" * (24 << 20)'
    program 4 'hoard = b"x" * (43 << 20)'
    verdicts_are "AC|TLE|AC|MLE" --time-limit 0.1 --memory-limit 10 "$TICKET"
    prints "over the limit of 700 ms"
    prints "over the limit of 42 MiB"
}

@test "a compiler may leave 200 files, including the sources" {
    script_compiler
    save c/1.sh 'touch $(seq 199)'
    save c/2.sh 'touch $(seq 200)'
    verdicts_are "AC|CE" --languages l.yaml "$TICKET"
    prints "more than 200 files"
}

@test "a compiler gets 1 GiB" {
    script_compiler
    save c/1.sh 'dd if=/dev/zero of=/dev/null bs=1010M count=1'
    save c/2.sh 'dd if=/dev/zero of=/dev/null bs=1025M count=1'
    verdicts_are "AC|CE" -j 1 --languages l.yaml "$TICKET"
    prints "over the limit of 1024 MiB"
}
