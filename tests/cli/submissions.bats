#!/usr/bin/env bats
# Which files make a program, and that nothing one author hands in touches another.
load class

RIGHT='"1\n5\n6\n180\n"'
C_MAIN='int main(void) { right(); }'
C_RIGHT="void right(void) { printf($RIGHT); }"
PY_RIGHT="def right(): print($RIGHT)"

each_has_one_accepted_program() {
    mark 0 -p "$1"
    same "$(cells note | tr -d '|')" ''
    same "$(verdicts author)" "$(cells author)"
}

@test "the sample projects" {
    need javac
    each_has_one_accepted_program "$CLASSES/projects"
}

@test "C and C++ in several files" {
    need g++
    save c/includes/main.c '#include "right.c"' "$C_MAIN" && save c/includes/right.c "$C_RIGHT"
    save c/folders/src/main.c '#include "Right.H"' "$C_MAIN"
    save c/folders/include/right.h 'void right(void);' && save c/folders/lib/right.c '#include "right.h"' "$C_RIGHT"
    save c/above/src/a.c '#include "../right.h"' "$C_MAIN" && save c/above/right.h "$C_RIGHT"
    save c/windows/a.c '#include "inc\right.h"' "$C_MAIN" && save c/windows/inc/right.h.txt "$C_RIGHT"
    save c/stray/a.c "$C_RIGHT" "$C_MAIN" && save c/stray/scratch.c 'not C at all'
    save c/copies/a.c "$C_MAIN" && save c/copies/right.c "$C_RIGHT" '// int main() {}' && save c/copies/old/right.c "$C_RIGHT"
    save c/cxx/a.cpp '#include "b.hpp"' "$C_MAIN" && save c/cxx/b.hpp 'void right();' && save c/cxx/b.cc '#include <cstdio>' "$C_RIGHT"
    save c/mixed/a.cpp 'void right();' "$C_MAIN" && save c/mixed/b.c '#include <stdio.h>' "$C_RIGHT"
    each_has_one_accepted_program c
}

@test "Python in several files" {
    save c/module/hw.py 'import sys, out' 'out.right()' && save c/module/out.py "$PY_RIGHT" 'if __name__ == "__main__": print(0)'
    save c/package/hw.py 'from lib import (' '    out,' ')' 'out.right()' && save c/package/lib/out.py "$PY_RIGHT"
    save c/package/lib/__init__.py 'import os'
    save c/rooted/src/hw.py 'from src.out import right' 'right()' && save c/rooted/src/out.py "$PY_RIGHT"
    save c/tested/hw.py "$PY_RIGHT" 'input(); right()' && save c/tested/test_hw.py 'import unittest, hw'
    each_has_one_accepted_program c
}

@test "a program that a script of its author imports is still a program" {
    save c/ana/hw.py "$PY_RIGHT" 'if __name__ == "__main__": input(); right()'
    save c/ana/demo.py 'import hw' 'print(0)'
    mark 1 -p c
    scores_are "ana 100"
    column_is note "several programs: the best of 2 counts"
}

@test "Java in packages, with a helper that has a main of its own" {
    need javac
    main='public static void main(String[] a)'
    save c/ana/src/main/java/hw/App.java 'package hw; import util.Out;' "public class App { $main { Out.right(); } }"
    save c/ana/src/main/java/util/Out.java 'package util;' "public class Out { $main {}" \
        "public static void right() { System.out.print($RIGHT); } }"
    save c/ana/src/test/java/hw/AppTest.java 'import org.junit.Test; class AppTest {}'
    each_has_one_accepted_program c
}

@test "each of two programs gets its own helpers" {
    save c/ana/week1/main.c "$C_MAIN" && save c/ana/week1/out.c "$C_RIGHT"
    save c/ana/week2/main.c "$C_MAIN" && save c/ana/week2/sum.c 'void right(void) { puts("17888"); }'
    mark 0 -p c "$DISPLAY_CASE"
    same "$(cells lottery) $(cells toggle)" "100.00 100.00"
}

@test "tests, scripts and stale binaries earn nothing, but test.c may be the program" {
    c_program c/stale/hw.c 'right();' && gcc -o c/stale/a.out c/stale/hw.c && c_program c/stale/hw.c ''
    c_program c/tester/test.c 'getchar(); right();' && shell_program c/tester/run.sh ./a.out && save c/tester/Makefile all:
    shell_program c/starter/test.sh && save c/starter/tests/test_hw.py "print($RIGHT)" && save c/starter/hw.py 'input()'
    save c/typo/hw.c 'int mian() {}'
    mark 1 -v -p c
    scores_are "stale 0|starter 0|tester 100|typo 0"
    column_is note "|||did not compile"
    says "a.out: skipped: it was compiled from the source beside it"
}

@test "a source may be saved as text, or in UTF-16 with no mark" {
    mkdir c
    echo "print($RIGHT)" >c/ana.py.txt
    echo "print($RIGHT) # é" | iconv -f UTF-8 -t UTF-16BE >c/ben.py
    mark 2 -p c
    says --encoding
    mark 0 -p c --encoding UTF-16BE
    scores_are "ana 100|ben 100"
}

@test "archives are opened three deep, and a faulty one is its author's row" {
    shell_program x/a.sh && zip_up y/1.zip x && zip_up x/2.tar y && zip_up c/three.zip x
    mkdir x && cp c/three.zip x && zip_up c/four.zip x
    head -c 100 c/three.zip >c/cut.zip
    shell_program a.sh && zip -q -P word c/locked.zip a.sh
    shell_program c/spare/a.sh && cp c/cut.zip c/spare/old.zip
    mark 1 -p c
    scores_are "cut 0|four 0|locked 0|spare 100|three 100"
    same "$(verdicts verdict)" "CE|CE|CE|AC|AC"
    has "$(verdicts detail)" "only 3 deep"
    has "$(verdicts detail)" encrypted
    prints "spare,,,100.00,100.00,\"old.zip: it cannot be read"
    mark 2 -p c/cut.zip
}

@test "what cannot be read is one author's loss" {
    need_sandbox
    for name in ana ben/a cy/a dee/a; do shell_program c/$name.sh; done
    mkdir c/dee/locked && mkfifo c/dee/pipe.c c/eve.c
    chmod 0 c/ben c/cy/a.sh c/dee/locked
    expect 1 unprivileged ninegrid judge -p c -o v.csv --marks - "$TICKET"
    chmod -R u+rwx c
    scores_are "ana 100|ben 0|cy 0|dee 100|eve 0"
    has "$(cells detail v.csv)" "found a.sh, but it cannot be read: Permission denied"
}

@test "long paths, tangled links and crowds of files stop nobody" {
    long=$(printf 'x%.0s' {1..200})
    for name in deep loops zipped; do shell_program c/$name/a.sh; done
    (cd c/deep && for _ in {1..30}; do mkdir "$long" && cd "$long" && touch a.h; done)
    for i in {1..12}; do
        mkdir "c/loops/$i"
        for j in {1..12}; do ln -s "../$j" "c/loops/$i/$j"; done
    done
    ln -s . c/self && ln -s . c/src && ln -s .. c/loops/up
    python3 - <<'END'
import zipfile
with zipfile.ZipFile("c/names.zip", "w") as z:
    z.writestr("y" * 300 + "/" + "z" * 300 + ".c", '#include "a.h"\nint main() { puts(A); }')
    z.writestr("y" * 300 + "/a.h", '#define A "1 5 6 180"')
with zipfile.ZipFile("c/huge.zip", "w", zipfile.ZIP_DEFLATED) as z:
    z.writestr("a.c", " " * (65 << 20))
with zipfile.ZipFile("c/crowd.zip", "w") as z:
    for i in range(10_001):
        z.writestr(f"{i}.h", "")
END
    for i in {1..30}; do wrong_program "c/many/$i.sh"; done
    shell_program c/many/main.sh
    mark 1 -p c
    scores_are "crowd 0|deep 100|huge 0|loops 100|many 100|names 100|zipped 100"
    prints "only 20 of 31 programs were judged"
}

@test "a program of 100 files is complete, and a larger one gets a note" {
    save c/ana/main.py 'import part99'
    for i in {1..98}; do save "c/ana/part$i.py" 'def unused(): pass' && echo "import part$i" >>c/ana/main.py; done
    save c/ana/part99.py 'def show(): print(1, 5, 6, 180, sep="\n")'
    echo 'part99.show()' >>c/ana/main.py
    mark 0 -p c
    column_is note ""
    save c/ana/part100.py 'def unused(): pass' && echo 'import part100' >>c/ana/main.py
    note='main.py was judged without some of its files, because a program may have only 100'
    mark 1 -p c
    column_is note "$note"
    expect 1 ninegrid judge -p c "$TICKET"
    says "$note"
}

@test "no report replaces what a student handed in" {
    shell_program c/ana/a.sh && save c/ana/a.h '#define A' && save c/ben.pdf '%PDF'
    shell_program x/a.sh && zip_up c/cy.zip x
    cp -r c before
    for file in ana/a.h ben.pdf cy.zip; do
        expect 2 ninegrid judge --no-sandbox -p c --marks c/$file "$TICKET"
    done
    diff -r before c
    for _ in 1 2; do
        expect 0 ninegrid judge --no-sandbox -p c/ana/a.sh -p c/cy.zip --marks c/ana/marks "$TICKET"
    done
}

@test "a machine that cannot read archives gives nobody a zero for it" {
    shell_program c/ana.sh && shell_program ben/main.sh && zip_up c/ben.zip ben
    mkdir lib && touch lib/libarchive.so.{13..20}
    LD_LIBRARY_PATH=$PWD/lib mark 2 -p c
    says "cannot load a required library"
}

@test "a script that imports the program does not take its place, and nor does an environment" {
    right='input(); print(1, 5, 6, 180, sep="\n")'
    save c/ana/lottery.py "$right" && save c/ana/debug.py 'import lottery' 'print(0)'
    save c/ben/main.py "$right" && save c/ben/pyvenv.cfg '' && wrong_program c/ben/bin/pip
    save cy/main.py "$right" && mkdir -p cy/venv/lib/site-packages
    (cd cy/venv/lib/site-packages && touch {1..10001}.py) && zip_up c/cy.zip cy
    mark 1 -p c
    scores_are "ana 100|ben 100|cy 100"
    [[ $(verdicts program) != *pip* ]]
}
