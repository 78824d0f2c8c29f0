#!/usr/bin/env bats
# Real programs on the example ticket. Each is named for the verdict that it has earned.
load common

judge_by_name() {
    need_sandbox
    expect "$1" ninegrid judge -p class "${@:2}" "$TICKET"
    same "$(cells verdict)" "$(cells author | sed -E 's/-[^|]*//g')"
}

hard_cases() {
    c_program class/AC-no-newline.c 'printf("1\n5\n6\n180");'
    c_program class/AC-noisy.c 'for (int i = 0; i < 300; i++) fprintf(stderr, "%99999d", i); right();'
    c_program class/AC-leaves-child.c 'if (fork() == 0) { sleep(30); return 0; } right();'
    c_program class/AC-reserves.c 'char *volatile p = malloc(1 << 30); right();'
    c_program class/AC-dev-stdout.c 'freopen("/dev/stdout", "w", stdout); right();'
    c_program class/PE-one-line.c 'puts("1 5 6 180");'
    c_program class/WA-nul.c 'right(); putchar(0);'
    c_program class/WA-silent.c ''
    c_program class/RE-exits-3.c 'right(); return 3;'
    c_program class/RE-aborts.c 'right(); abort();'
    c_program class/OLE-endless.c 'alarm(30); for (;;) printf("%9999d", 1);'
    c_program class/MLE-then-crashes.c 'hoard(70); abort();'
    c_program class/MLE-in-children.c 'fork(); fork(); hoard(30); sleep(30);'
    c_program class/TLE-sleeps.c 'sleep(30); right();'
    c_program class/TLE-closes-and-waits.c 'right(); close(1); close(2); sleep(30);'
    c_program class/TLE-ignores-term.c 'signal(SIGTERM, SIG_IGN); alarm(30); for (;;);'
    c_program class/TLE-in-a-child.c 'alarm(30); if (fork()) wait(0); else { alarm(30); for (;;); }'
    c_program class/TLE-stops-itself.c 'raise(SIGSTOP);'
    c_program class/CE-typo.c 'rigth()'
}

@test "programs that other judges get wrong" {
    hard_cases
    judge_by_name 1 -j 4
    prints "exit status 3"
    prints "idle for more than 2200 ms"
    prints "did not compile: CE-typo.c:"
}

@test "the same without the sandbox, leaving no folder behind" {
    hard_cases
    c_program class/AC-litters.c 'mkdir("a", 0700); creat("a/b", 0); chmod("a", 0); right();'
    mkdir scratch
    TMPDIR=$PWD/scratch judge_by_name 1 -j 4 --no-sandbox
    same "$(ls scratch)" ""
}

@test "a program need not read its input" {
    need_sandbox
    python3 -c 'print(("001" * 100000 + "\n") * 3)' >long.in
    c_program ana.c 'for (int i = 0; i < 100000; i++) putchar(49);'
    expect 0 ninegrid judge -p ana.c long.in
    column_is verdict AC
}

@test "time and memory are the program's own" {
    need_sandbox
    python3 -c 'print(("001" * 1000000 + "\n") * 3)' >long.in
    c_program class/heavy.c 'hoard(40); while (clock() < 200000);'
    c_program class/light.c 'usleep(300000);'
    expect 1 ninegrid judge -p class long.in
    IFS='|' read -r heavy light <<<"$(cells memory_kib)"
    ((heavy > 40000 && heavy < 46000 && light < 4000))
    IFS='|' read -r heavy light <<<"$(cells cpu_ms)"
    ((heavy >= 190 && light < 100))
}

@test "a busy machine does not turn AC into TLE" {
    need_sandbox
    for n in {1..24}; do ticket "t/$n.in"; done
    c_program ana.c 'while (clock() < 120000); right();'
    # Together they need one processor for longer than any of them may be idle.
    processor=$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)
    expect 0 taskset -c "$processor" ninegrid judge -j 24 --time-limit 0.3 -p ana.c t
}

@test "the limits can be changed, and --strict does not accept PE" {
    c_program class/MLE-30.c 'hoard(30); right();'
    c_program class/TLE-300.c 'while (clock() < 300000); right();'
    judge_by_name 1 --memory-limit 20 --time-limit 0.2
    c_program PE.c 'puts("1 5 6 180");'
    expect 0 ninegrid judge -p PE.c "$TICKET"
    expect 1 ninegrid judge --strict -p PE.c "$TICKET"
}

@test "Python, scripts and binaries" {
    mkdir class
    printf '\xEF\xBB\xBFprint(1, 5, 6, 180, sep="\\n")\r\n' >class/AC-notepad.py
    echo 'print(1' >class/CE-syntax.py
    printf '# Jos\xE9\n' >class/CE-latin.py
    echo 'import sys; print("error: debugging", file=sys.stderr); 1 / 0' >class/RE-raises.py
    echo 'import multiprocessing as m; m.Lock(); print(1, 5, 6, 180, sep=chr(10))' >class/AC-shares.py
    echo 'x = b"1" * (120 << 20)' >class/MLE-hoards.py
    printf '#!/bin/sh\nprintf "1\\n5\\n6\\n180\\n"\n' >class/AC-script.sh
    c_program binary.c 'right();'
    gcc -o class/AC-binary binary.c
    judge_by_name 1
    prints "ZeroDivisionError"
    prints "line 1"
}

@test "C++" {
    need g++
    mkdir class
    printf '%s\n' '#include <iostream>' 'int main() { std::cout << "1\n5\n6\n180\n"; }' >class/AC-streams.cpp
    cp class/AC-streams.cpp class/AC-capital.C
    judge_by_name 0
}

@test "Java, whatever its class is called" {
    need javac
    mkdir class
    main='public static void main(String[] a) { new java.util.Scanner(System.in).nextInt();'
    right='System.out.println("1\n5\n6\n180"); }'
    echo "public class Ticket { $main $right }" >class/AC-named.java
    echo "package a.b; class Helper {} class Run { $main new Helper(); $right }" >class/AC-packaged.java
    echo "public class G { static int[] k; $main for (int i = 0; i < 5000; i++) k = new int[20000]; $right }" >class/AC-garbage.java
    echo "public class H { static int[] k; $main k = new int[60000000]; $right }" >class/MLE-hoards.java
    echo "/* Jos"$'\xE9'" */ class L { $main $right }" >class/AC-latin.java
    echo "public class X { $main" >class/CE-unfinished.java
    judge_by_name 1
}
