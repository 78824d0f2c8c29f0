# Judging one small program on many cases: the cost of a run in the sandbox.

bench_judge() {
    ninegrid generate -q lottery thousand --count 1000
    cp "$top/fixtures/programs/careful/lottery.c" .
    gcc -O2 -o prog lottery.c
    ninegrid judge -q -p lottery.c -o /dev/null thousand
    race 5 1 "bash -c 'for f in thousand/*.in; do ./prog <\$f | cmp -s - \${f%.in}.out; done'" \
        'ninegrid judge -p lottery.c thousand'
    row "judge 1,000 cases / a shell loop" "${times[1]}" "${times[0]}" ms 0.5
}
