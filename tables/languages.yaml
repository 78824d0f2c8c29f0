# The languages that `ninegrid judge` knows.
# To add one, copy this file and give it to --languages; ninegrid-languages(5) has the rules.
#
# Commands are lists of arguments, never read by a shell. They run in an empty scratch folder.
# {source} is the file with the entry point, and {sources} is that file and its helpers.
# {folder} holds them, and all that `compile` wrote.
# A program may use (the time limit x time-factor + extra-ms) and (the memory limit + extra-mib).
format: 1
languages:
  # M_PI and strdup need gnu17, while a global called y1 or index needs c99.
  # With -fpermissive and -fcommon, new versions of gcc accept what old ones did.
  # -fsigned-char makes `char` the same on ARM as on the x86 machines that contests use.
  c:
    extensions: [.c]
    headers: [.h, .inc]
    comments: [//, "/* */"]
    entry: [main(]
    compile:
      - [gcc, -std=gnu17, -O2, -w, -fpermissive, -fcommon, -fsigned-char, -DONLINE_JUDGE,
         -o, main, "-idirafter{folder}", "{sources}", -lm]
      - [gcc, -std=c99, -O2, -w, -fpermissive, -fcommon, -fsigned-char, -DONLINE_JUDGE,
         -o, main, "-idirafter{folder}", "{sources}", -lm]
    run: ["{folder}/main"]
    version: [gcc, --version]

  # Each standard took names that older programs use: C++17 data and size, C++20 requires and lerp.
  # Until gcc 13, most headers brought <cstdint> with them.
  c++:
    extensions: [.cpp, .cc, .cxx, .c++, .C]
    headers: [.h, .hpp, .hh, .hxx, .inc, .inl, .ipp, .tpp]
    comments: [//, "/* */"]
    entry: [main(]
    compile:
      - [g++, -std=gnu++20, -O2, -w, -fsigned-char, -DONLINE_JUDGE, -o, main,
         "-idirafter{folder}", "{sources}"]
      - [g++, -std=gnu++17, -O2, -w, -fsigned-char, -DONLINE_JUDGE, -include, cstdint, -o, main,
         "-idirafter{folder}", "{sources}"]
      - [g++, -std=gnu++23, -O2, -w, -fsigned-char, -DONLINE_JUDGE, -o, main,
         "-idirafter{folder}", "{sources}"]
      - [g++, -std=gnu++14, -O2, -w, -fsigned-char, -DONLINE_JUDGE, -include, cstdint, -o, main,
         "-idirafter{folder}", "{sources}"]
    # Two mistakes are wrong under every standard: a missing semicolon or brace, and a name that no
    # header declares. That holds only if every standard sees the same program, with no word that
    # they disagree on. So the compiler preprocesses it under each, and awk separates the result
    # into the program's own text and that of the system's headers.
    give-up:
      - sh
      - -c
      - |
        export LC_ALL=C
        error=$(grep -a -m 1 ': error: ' | sed "s/.*: error: //; s/‘/'/g; s/’/'/g")
        next='return|if|else|for|while|do|break|continue|cin|cout|printf|scanf|std|}'
        syntax="expected (',' or )?';' before '($next)'( token)?|expected '}' at end of input"
        name=$(echo "$error" | sed -n "s/^'\([a-zA-Z]\w*\)' was not declared in this scope.*/\1/p")
        [ -n "$name" ] || echo "$error" | grep -qxE "$syntax" || exit 1
        : >headers
        for year in 20 17 23 14; do
            case $year in 1?) first='-include cstdint' ;; *) first= ;; esac
            g++ -std=gnu++$year -O2 -w -fsigned-char -DONLINE_JUDGE $first "-idirafter$0" \
                -E -dD "$@" >all || exit 1
            awk '
                /^# [0-9]+ "/ { theirs = $3 ~ /^"[\/<]/; next }
                theirs { print >>"headers"; next }
                NF { $1 = $1; print }' all >$year || exit 1
            cmp -s 20 $year || exit 1
        done
        words='requires|concept|co_\w+|char8_t|consteval|constinit|import|module|register|throw'
        tr '\n' ' ' <20 | grep -aqE "\<($words)\>|\<auto *[({]" && exit 1
        [ -z "$name" ] || ! grep -aqw "$name" headers
      - "{folder}"
      - "{sources}"
    prepare:
      openings:
        "#include <bits/stdc++.h>": 3
        "#include <iostream>": 4
      source: prepared.h
      output: prepared.h.gch
      make: [-c, -o, "{folder}/prepared.h.gch"]
      use: [-include, "{folder}/prepared.h"]
    run: ["{folder}/main"]
    version: [g++, --version]

  # Any file that can do something is a program, unless another imports it.
  python:
    extensions: [.py]
    comments: ["#"]
    entry: [print, input, open, import, __import__]
    # Only checks the syntax, so that a file that cannot run is CE, as in any other language.
    compile:
      - python3
      - -I
      - -c
      - |
        import sys, tokenize
        try:
            compile(tokenize.open(sys.argv[1]).read(), sys.argv[1], "exec")
        except (SyntaxError, ValueError) as error:
            sys.exit(type(error).__name__ + ": " + str(error))
      - "{source}"
    run: [python3, -s, -B, "{source}"]
    environment: ["PYTHONPATH={folder}"]
    version: [python3, -VV]
    time-factor: 2
    extra-ms: 500
    extra-mib: 32

  # {class} is the public class, and {main} the class to run, with its package.
  # The small first heap keeps garbage from counting as memory used.
  java:
    extensions: [.java]
    comments: [//, "/* */"]
    entry: [void main(]
    source: "{class}.java"
    compile: [javac, -J-XX:+UseSerialGC, -J-XX:-UsePerfData, -J-XX:TieredStopAtLevel=1,
              -encoding, "{encoding}", -nowarn, -d, ., "{sources}"]
    run: [java, -XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=1,
          -Xms16m, -Xmn8m, -Xss64m, -DONLINE_JUDGE=true, -cp, "{folder}", "{main}"]
    version: [java, -XX:-UsePerfData, -version]
    reads: [/etc/java*]
    time-factor: 2
    extra-ms: 1,000
    extra-mib: 128

  # The language without extensions takes every other binary or #! script.
  executable:
    run: ["{source}"]
