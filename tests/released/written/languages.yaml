# The languages that `ninegrid judge` knows.
# To add one, copy this file and give it to --languages; ninegrid-tables(5) has the rules.
#
# Commands are lists of arguments, never read by a shell. They run in an empty scratch folder.
# {source} is the program's file. {folder} holds it, and all that `compile` wrote.
# A program may use (the time limit x time-factor + extra-ms) and (the memory limit + extra-mib).
format: 1
languages:
  c:
    extensions: [.c]
    compile: [gcc, -O2, -w, -o, main, "{source}", -lm]
    run: ["{folder}/main"]

  c++:
    extensions: [.cpp, .cc, .cxx, .c++, .C]
    compile: [g++, -O2, -w, -o, main, "{source}"]
    run: ["{folder}/main"]

  python:
    extensions: [.py]
    # Only checks the syntax, so that a file that cannot run is CE, as in any other language.
    compile:
      - python3
      - -I
      - -c
      - |
        import sys, tokenize
        try:
            compile(tokenize.open(sys.argv[1]).read(), "main.py", "exec")
        except (SyntaxError, ValueError) as error:
            sys.exit(type(error).__name__ + ": " + str(error))
      - "{source}"
    run: [python3, -I, "{source}"]
    time-factor: 2
    extra-ms: 500
    extra-mib: 32

  # {class} is the public class, and {main} the class to run, with its package.
  # The small first heap keeps garbage from counting as memory used.
  java:
    extensions: [.java]
    source: "{class}.java"
    compile: [javac, -J-XX:+UseSerialGC, -J-XX:-UsePerfData, -J-XX:TieredStopAtLevel=1,
              -encoding, "{encoding}", -nowarn, -d, ., "{source}"]
    run: [java, -XX:+UseSerialGC, -XX:-UsePerfData, -XX:ActiveProcessorCount=1,
          -Xms16m, -Xmn8m, -Xss64m, -cp, "{folder}", "{main}"]
    reads: [/etc/java*]
    time-factor: 2
    extra-ms: 1,000
    extra-mib: 128

  # The language without extensions takes every other binary or #! script.
  executable:
    run: ["{source}"]
