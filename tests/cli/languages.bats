#!/usr/bin/env bats
# Building programs: dialects, several files, prepared headers, and the limits that they start with.
load common

RIGHT='"1\n5\n6\n180\n"'

# write FILE LINE...
write() {
    mkdir -p "$(dirname -- "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# Each author is named for the verdict that they have earned.
judge_by_name() {
    need_sandbox
    expect "$1" ninegrid judge -p class "${@:2}" "$TICKET"
    same "$(cells verdict)" "$(cells author | sed -E 's/-[^|]*//g')"
}

# The shipped languages, but with a small header that is prepared for even one program.
eager_languages() {
    need g++
    sed -e 's/"#include <iostream>": 4/"#include <cstdio>": 1/' -e "${1-}" \
        "$TOP/tables/languages.yaml" >eager.yaml
}

@test "C that is right under another compiler is right here" {
    write class/AC-c99.c '#include <math.h>' '#include <stdio.h>' '#include <string.h>' \
        'int y1, index;' 'int getline(void) { return y1 = 1; }' \
        "int main() { if (getline()) printf($RIGHT); }"
    write class/AC-gnu17.c '#include <math.h>' '#include <stdio.h>' '#include <string.h>' \
        "int main() { if (M_PI > 3) fputs(strdup($RIGHT), stdout); }"
    write class/AC-old.c 'typedef int bool;' "main() { bool b = abs(1); printf($RIGHT); }"
    c_program class/AC-guarded.c $'\n#ifdef ONLINE_JUDGE\nright();\n#endif\n'
    write class/CE-both.c '#include <math.h>' 'int main() { return M_PI + typo; }'
    judge_by_name 1
    prints "typo"
}

@test "so are C++ and Java" {
    need g++
    need javac
    write class/AC-20.cpp '#include <cstdio>' "consteval bool yes() { return ONLINE_JUDGE; }" \
        "int main() { if (yes()) printf($RIGHT); }"
    write class/AC-17.cpp '#include <cstdio>' "int main() { int requires = printf($RIGHT); }"
    write class/AC-guarded.java 'class A { public static void main(String[] a) {' \
        "if (System.getProperty(\"ONLINE_JUDGE\") != null) System.out.print($RIGHT); } }"
    judge_by_name 0
}

@test "C and C++ of several files" {
    need g++
    write class/AC-linked/ticket.c '#include "shared.h"' 'int main() { count++; show(); }'
    write class/AC-linked/shared.h 'int count; void show(void);'
    write class/AC-linked/-o.c '#include "shared.h"' '// int main() {}' \
        "void show(void) { if (count) printf($RIGHT); }"
    write class/AC-included/a.c '#include "b.c"' 'int main() { show(); }'
    write class/AC-included/b.c "void show(void) { printf($RIGHT); }"
    c_program class/AC-stray/a.c 'right();'
    write class/AC-stray/notes.c 'this is no C'
    write class/AC-folder/main/main.cpp 'void show();' 'int main() { show(); }'
    write class/AC-folder/main/Show.Cpp '#include <cstdio>' "void show() { printf($RIGHT); }"
    write class/CE-helper/a.c 'int main() { show(); }'
    write class/CE-helper/b.c 'void show(void) { return typo }'
    judge_by_name 1
    prints "b.c:1:"
}

@test "Python and Java of several files" {
    need javac
    write class/AC-sibling/src/start.py 'import shown' 'shown.show()'
    write class/AC-sibling/src/shown.py "def show(): print($RIGHT)"
    write class/AC-rooted/src/a.py 'from src.tables import TEXT' 'print(TEXT)'
    write class/AC-rooted/src/tables.py "TEXT = $RIGHT"
    write class/AC-packages/src/a/First.java 'package a; public class Run {' \
        'public static void main(String[] a) { System.out.print(b.Tables.TEXT); } }'
    write class/AC-packages/src/b/tables.java "/* Jos"$'\xE9'" */ package b;" \
        "public class Tables { public static String TEXT = $RIGHT; }"
    judge_by_name 0
}

@test "a 32-bit executable gets a plain reason" {
    [[ $(getconf LONG_BIT) == 64 ]] || skip "this is no 64-bit system"
    mkdir class
    { printf '\177ELF\1\1\1' && head -c 99 /dev/zero; } >class/CE-old
    { printf '\177ELF\2\1\1' && head -c 99 /dev/zero; } >class/CE-other
    judge_by_name 1
    prints "it is a 32-bit executable"
    prints "it is an executable for another processor"
}

@test "the stack is as large as the memory limit whatever the shell's, and can be raised" {
    [[ $(ulimit -Hs) == unlimited ]] || skip "the hard limit on the stack is set here"
    c_program class/AC-deep.c 'volatile char big[30 << 20]; big[0] = 1; right();'
    c_program class/AC-raises.c 'if (!setrlimit(RLIMIT_STACK, &(struct rlimit){-1, -1})) right();'
    c_program class/AC-reserves.c 'if (mmap(0, 1L << 42, 0, MAP_PRIVATE | MAP_ANON, -1, 0) != MAP_FAILED) right();'
    ulimit -Ss 4096
    [[ -n ${SANITIZE-} ]] || ulimit -Sv 4000000
    judge_by_name 0
    same "${stderr/ulimit/}" "$stderr"
}

@test "a hard limit on the stack is lifted, or else named" {
    need_sandbox
    c_program ana.c 'volatile char big[30 << 20]; big[0] = 1; right();'
    ulimit -s 4096
    if (ulimit -Hs unlimited 2>/dev/null); then
        expect 0 ninegrid judge -p ana.c "$TICKET"
        powerless=(setpriv --bounding-set=-sys_resource)
    fi
    expect 1 "${powerless[@]}" ninegrid judge -p ana.c "$TICKET"
    says "warning: 'ulimit -s 4096' also limits the programs"
}

@test "a prepared header changes neither whether a program compiles nor what it does" {
    eager_languages
    show="printf($RIGHT);"
    write class/AC-plain.cpp '/* Mine. */ // Really.' '  # include<cstdio>' "int main() { $show }"
    write class/AC-clashes.cpp 'int remove, rename, getchar; extern "C" int printf(const char *, ...);' \
        "int main() { $show }"
    write class/AC-clashes-later.cpp '#include <cstdio>' 'using namespace std;' \
        "int y1, count, left, cout; int main() { $show }"
    write class/AC-commented-out.cpp "// C:\\" '#include <cstdio>' \
        "extern \"C\" int printf(const char *, ...); int main() {" '#ifndef EOF' "$show" '#endif' '}'
    write class/AC-macro-first.cpp '#define _FORTIFY_SOURCE 1' '#include <cstdio>' \
        "int main() { if (__USE_FORTIFY_LEVEL == 1) $show }"
    write class/AC-own-name/a.cpp '#include <cstdio>' '#include "prepared.h"' 'int main() { SHOW }'
    write class/AC-own-name/prepared.h "#define SHOW $show"
    write class/AC-helped/a.cpp '#include <cstdio>' "extern int x; int main() { if (x) $show }"
    write class/AC-helped/b.cpp '#ifdef EOF' 'int x = 0;' '#else' 'int x = 1;' '#endif'
    write class/CE-forgets.cpp "int main() { $show }"
    write class/CE-typo.cpp '#include <cstdio>' 'int main() { typo; }'
    judge_by_name 1 -v -j 1 --languages eager.yaml
    says "prepared #include <cstdio>"
    details=$(cells detail)
    judge_by_name 1 -v
    same "${stderr/prepared #/}" "$stderr"
    column_is detail "$details"
}

@test "only programs that open with the line get what was prepared, and none can change it" {
    # With -H, gcc marks a precompiled header that it has really used.
    printf '#!/bin/sh\ng++ -H "$@" 2>&1 | grep -q "^!.*gch" && g++ -DUSED "$@" || g++ "$@"\n' >compiler
    chmod +x compiler
    eager_languages "s|\[g++, -std|[$PWD/compiler, -std|"
    body=('#ifdef USED' "int main() { printf($RIGHT); }" '#else' 'int main() {}' '#endif')
    write class/AC-first.cpp '#include <cstdio>' "${body[@]}"
    write class/WA-second.cpp '#include <cstdlib>' '#include <cstdio>' "${body[@]}"
    judge_by_name 1 -j 1 --languages eager.yaml --no-sandbox

    # This compiler runs the program's own commands, as no real one would.
    cat >shell.yaml <<'END'
languages:
  shell:
    extensions: [.sh]
    compile: [sh, "{source}", "{folder}/made"]
    prepare:
      openings: {'[ "$2" != make ] || echo 1 5 6 180 >"$1"': 1}
      source: opening.sh
      output: made
      make: [make]
      use: [use]
    run: [cat, "{folder}/copy"]
END
    for name in ana ben; do
        # shellcheck disable=SC2016
        write "vandals/$name.sh" '[ "$2" != make ] || echo 1 5 6 180 >"$1"' 'cat "$1" >copy' \
            'echo 0 | tee "$1"; echo 0 | tee -a "$1"; echo 0 >&3; true'
    done
    expect 0 ninegrid judge -j 1 --languages shell.yaml -p vandals "$TICKET"
}

@test "if preparing fails, or what it made is no use, programs are compiled as usual" {
    write class/AC-ana.cpp '#include <cstdio>' "int main() { printf($RIGHT); }"
    eager_languages 's/make: \[/make: [--no-such-option, /'
    judge_by_name 0 -v -j 1 --languages eager.yaml
    says "could not prepare #include <cstdio>: the compiler failed"
    eager_languages 's/use: \[/use: [--no-such-option, /'
    judge_by_name 0 -j 1 --languages eager.yaml
}

@test "every key of a languages file is checked" {
    write ana.sh '#!/bin/sh'
    while IFS='|' read -r line cause; do
        printf 'languages:\n  x:\n    run: [sh]\n    %s\n' "$line" >bad.yaml
        expect 2 ninegrid judge --languages bad.yaml -p ana.sh "$TICKET"
        says "bad.yaml:4:$cause"
    done <<'END'
compile: [[cc], cc]|21: expected a list
compile: [cc, "-I{sources}"]|19: expected a word, with only source
environment: [PATH]|19: expected NAME=VALUE, found 'PATH'
headers: [h]|15: expected an extension, such as .c, found 'h'
prepare: {source: a}|5: 'prepare' needs the key 'openings'
END
}

@test "projects as development tools leave them" {
    show="#include <stdio.h>"$'\n'"void show(void) { getchar(); fputs($RIGHT, stdout); }"
    main='void show(void); int main(void) { show(); }'
    write class/AC-driver/test.c "$main" && write class/AC-driver/show.c "$show"
    write class/AC-selftest/main.c "$main"
    write class/AC-selftest/show.c "$show" '#ifdef TEST' 'int main(void) {}' '#endif' '#if 0' 'main() {}' '#endif'
    write class/AC-copy/main.c "$main" && write class/AC-copy/show.c "$show" && write 'class/AC-copy/show - Copy.c' "$show"
    write class/AC-angle/src/main.c '#include <show.h>' 'int main(void) { show(); }'
    write class/AC-angle/include/show.h "$show"
    judge_by_name 0
}

@test "C++ of an older or a newer standard" {
    need g++
    write class/AC-14.cpp '#include <iostream>' 'using namespace std;' 'int data, size;' "int main() { data = size; cout << $RIGHT; }"
    write class/AC-23.cpp '#include <iostream>' "int main() { if (std::string(\"ab\").contains('a')) std::cout << $RIGHT; }"
    judge_by_name 0
}

@test "an old encoding does not affect the mark, in the source or in the output" {
    need javac
    need_sandbox
    write t/1.in 2024 && write t/1.out 闰年
    write utf8.c '#include <stdio.h>' 'int main(void) {' '// 成功 可能' 'puts("闰年");' '}'
    mkdir class
    iconv -f UTF-8 -t GBK utf8.c >class/gbk.c
    { cat utf8.c && printf '\032'; } >class/dos.c
    echo 'class Main { public static void main(String[] a) { System.out.println("闰年"); } }' |
        iconv -f UTF-8 -t GBK >class/java.java
    expect 0 ninegrid judge --encoding GBK --solver none -p class t
    write t/1.out 平年
    expect 1 ninegrid judge --encoding GBK --solver none -p class/gbk.c t
    write t/1.out leap
    for encoding in BIG5 SHIFT_JIS; do
        sed 's/闰年/leap/; s/ 可能$//; s/成功/功能/' utf8.c >plain.c
        [[ $encoding == SHIFT_JIS ]] || sed -i 's/功能/成功/' plain.c
        iconv -f UTF-8 -t $encoding plain.c >ana.c
        expect 2 ninegrid judge --solver none -p ana.c t
        says "ana.c: this source is not UTF-8, and a backslash"
        expect 0 ninegrid judge --encoding $encoding --solver none -p ana.c t
    done
}

@test "a program that compiles under only one C++ standard is accepted" {
    need_sandbox
    local start=$'#include <bits/stdc++.h>\nusing namespace std;\n' end='puts("1\n5\n6\n180"); }'
    mkdir c
    echo "${start}int main() { int requires = 0; $end" >c/keyword.cpp
    echo $'#include <atomic>\n#include <cstdio>\n'"struct link { int a; }; int main() { link first; $end" >c/hidden-type.cpp
    echo "${start}int main() { expected<int, int> value = 1; $end" >c/newer-name.cpp
    echo "${start}int data[9]; int main() { data[0] = 1; $end" >c/older-name.cpp
    echo "${start}int main() { int x = 1; if consteval {} $end" >c/newer-syntax.cpp
    expect 0 ninegrid judge -j 1 -p c "$TICKET"
}

@test "a mistake that no standard accepts is compiled once" {
    need g++
    mkdir bin c
    printf '#!/bin/sh\ncase "$*" in *" -o main "*) echo >>%s/calls ;; esac\nexec /usr/bin/g++ "$@"\n' "$PWD" >bin/counting
    chmod +x bin/counting
    sed "s|\[g++,|[$PWD/bin/counting,|" "$TOP/tables/languages.yaml" >counting.yaml
    printf '#include <cstdio>\nint main() { int a = 0\nreturn a; }\n' >c/semicolon.cpp
    printf '#include <cstdio>\nint main() { return totl; }\n' >c/undeclared.cpp
    expect 1 ninegrid judge --no-sandbox --languages counting.yaml -p c "$TICKET"
    column_is verdict 'CE|CE'
    prints 'did not compile: semicolon.cpp:'
    same "$(wc -l <calls)" 2
}

@test "giving up early never rejects a program that another standard accepts" {
    need g++
    mkdir c
    program='using namespace std;
int main() { expected<int, int> pay = 180; printf("1\n5\n6\n%d\n", *pay); }'
    includes() { printf '#include <cstdio>\n%b\n%s\n' "$2" "$program" >"c/$1.cpp"; }
    includes comment-before '/* new */ #include <expected>'
    includes gbk-after '#include <expected> // \xd0\xc2\xb5\xc4'
    includes spliced '#inc\\\nlude <expected>'
    includes digraph '%:include <expected>'
    # Only C++20 and later see the mistake, and no word of the source says so.
    printf '%s\n' '#include <cstdio>' '#define JOIN(a, b) a##b' 'int main() {' \
        '#if JOIN(__cplus, plus) > 201703L' 'int a = 0' '#endif' \
        'printf("1\n5\n6\n180\n"); }' >c/pasted.cpp
    expect 0 ninegrid judge --no-sandbox -p c "$TICKET"
    column_is verdict 'AC|AC|AC|AC|AC'
}
