# Judging a class of 60, where the time goes to compiling.

# What a teaching assistant would write, to be run under xargs. It has no sandbox and no limits.
write_script() {
    cat >mark <<'END'
#!/bin/bash
PATH=/usr/bin:/bin
d=$(mktemp -d -p .)
case $1 in
*.c) gcc -std=gnu17 -O2 -o $d/main $1 -lm || exit 1; run=$d/main ;;
*.cpp) g++ -std=gnu++20 -O2 -o $d/main $1 || exit 1; run=$d/main ;;
*.py) run="python3 $1" ;;
*.java) cp $1 $d/Main.java
    javac -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -d $d $d/Main.java || exit 1
    run="java -XX:+UseSerialGC -XX:-UsePerfData -XX:ActiveProcessorCount=1 -Xms16m -Xmn8m -Xss64m -cp $d Main" ;;
esac
for f in suite/*.in; do $run <$f | cmp -s - ${f%.in}.out || exit 1; done
echo passed
END
    chmod +x mark
}

# The milliseconds that the processors have stood idle, added up.
idle_ms() {
    awk -v tick="$(getconf CLK_TCK)" '$1 == "cpu" { printf "%d\n", ($5 + $6) * 1000 / tick }' /proc/stat
}

# timed COMMAND...: sets took and idle, in ms. Some programs fail, so its status is ignored.
timed() {
    local start=${EPOCHREALTIME/./} idle_before
    idle_before=$(idle_ms)
    "$@" >output 2>errors || true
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
    (($(grep -c passed output) == 54))
    timed ninegrid judge -p class suite
    grep -q '54 accepted, 6 not' errors
    row "judge a class of 60 / a parallel script" "$took" "$script" ms 0.7
    row "time with every core busy / all of it" $((took - idle)) "$took" ms ""
    timed ninegrid judge -q -p class --cache cache suite
    first=$took
    timed ninegrid judge -q -p class --cache cache suite
    row "judge it again with --cache / the first time" "$took" "$first" ms 0.05
}
