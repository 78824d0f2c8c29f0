# Judging a class of 60, where the time goes to compiling.

# shipped_options COMMAND NEXT: what languages.yaml first gives COMMAND, up to the word NEXT.
shipped_options() {
    tr -d '\n,' <"$top/tables/languages.yaml" | grep -oP "\[\Q$1\E \K[^]]*?(?= $2 )" | sed -n 1p
}

# What a teaching assistant would write, to be run under xargs. It has no sandbox and no limits.
write_script() {
    cat >mark <<END
#!/bin/bash
PATH=/usr/bin:/bin
d=\$(mktemp -d -p .)
case \$1 in
*.c) gcc $(shipped_options gcc -o) -o \$d/main \$1 -lm; run=\$d/main ;;
*.cpp) g++ $(shipped_options g++ -o) -o \$d/main \$1; run=\$d/main ;;
*.py) run="python3 \$1" ;;
*.java) cp \$1 \$d/Main.java; javac $(shipped_options javac -encoding) -d \$d \$d/Main.java
    run="java $(shipped_options java -cp) -cp \$d Main" ;;
esac
for f in suite/*.in; do \$run <\$f | cmp -s - \${f%.in}.out || exit 1; done
END
    chmod +x mark
}

# The milliseconds that the processors have stood idle, added up.
idle_ms() {
    awk -v tick="$(getconf CLK_TCK)" '$1 == "cpu" { printf "%d\n", ($5 + $6) * 1000 / tick }' /proc/stat
}

# timed COMMAND...: it must succeed. Sets took and idle, in ms.
timed() {
    local start=${EPOCHREALTIME/./} idle_before
    idle_before=$(idle_ms)
    "$@" >output
    took=$(((${EPOCHREALTIME/./} - start) / 1000))
    idle=$(($(idle_ms) - idle_before))
}

bench_class() {
    local took idle script first
    ninegrid generate -q lottery suite
    python3 "$top/tests/bench/make_class.py" class
    write_script
    timed xargs -P "$(nproc)" -n 1 ./mark < <(printf '%s\n' class/*)
    script=$took
    timed ninegrid judge -q -p class suite
    row "judge a class of 60 / a parallel script" "$took" "$script" ms 0.6
    row "time with every core busy / all of it" $((took - idle)) "$took" ms ""
    timed ninegrid judge -q -p class --cache cache suite
    first=$took
    timed ninegrid judge -q -p class --cache cache suite
    row "judge it again with --cache / the first time" "$took" "$first" ms 0.05
}
