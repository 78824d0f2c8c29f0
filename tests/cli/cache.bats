#!/usr/bin/env bats
# --cache. Without the sandbox, a program and its compiler can note each time that they are run.
load common

# A class of two and two cases, in a language whose compiler is a script in this folder.
noisy_class() {
    ticket t/1.in
    sed '$s/.*/3/' "$TICKET" >t/2.in
    mkdir class
    for name in ana ben; do
        echo "echo $name >>'$PWD/notes'; echo 1 5 6 180; echo noise >&2" >class/$name.sh
    done
    printf '#!/bin/sh\necho cc >>"%s/notes"; cp "$@"\n' "$PWD" >cc
    chmod +x cc
    echo 1.0 >version
    cat >l.yaml <<END
languages:
  shell:
    extensions: [.sh]
    headers: [.inc]
    entry: [echo]
    compile: ["$PWD/cc", "{source}", built]
    run: [sh, "{folder}/built"]
    version: [cat, "$PWD/version"]
END
}

# work_is NOTES [OPTION...]: judges the class, and checks what had to be compiled and run.
work_is() {
    : >notes
    run --separate-stderr ninegrid judge --no-sandbox --languages l.yaml --cache cache -p class "${@:2}" t
    echo "$stderr"
    ((status < 2))
    same "$(sort notes | xargs)" "$1"
}

entries() {
    find cache -type f ! -name CACHEDIR.TAG | sort
}

EVERYTHING="ana ana ben ben cc cc"

@test "a second run does no work, and writes the same reports" {
    noisy_class
    work_is "$EVERYTHING" --gradebook first.csv
    first=$output
    column_is verdict "PE|WA|PE|WA"
    work_is "" --gradebook second.csv
    same "$output" "$first"
    cmp first.csv second.csv
    work_is "" --strict --points 7 -j 3
}

@test "a changed source, helper or case costs only its own work" {
    noisy_class
    work_is "$EVERYTHING"
    echo '# late' >>class/ben.sh
    work_is "ben ben cc"
    sed '$s/.*/1/' "$TICKET" >t/3.in
    work_is "ana ben"
    sed -i '$s/.*/2/' t/3.in
    work_is "ana ben"
    rm t/3.in
    mkdir class/ana && mv class/ana.sh class/ana/
    work_is ""
    echo 1 >class/ana/a.inc
    work_is "ana ana cc"
    echo 2 >class/ana/a.inc
    work_is "ana ana cc"
    mv class/ana/{a,b}.inc
    work_is "ana ana cc"
}

@test "a changed limit runs everything again, but compiles nothing" {
    noisy_class
    work_is "$EVERYTHING"
    work_is "ana ana ben ben" --time-limit 3
    work_is "ana ana ben ben" --memory-limit 99
}

@test "a changed language, compiler or ninegrid is noticed" {
    noisy_class
    work_is "$EVERYTHING"
    printf '  # A comment.\n  other: {extensions: [.x], run: [x]}\n' >>l.yaml
    work_is ""
    sed -i 's/\[sh,/[sh, -e,/' l.yaml
    work_is "$EVERYTHING"
    echo '# new' >>cc
    work_is "$EVERYTHING"
    echo 1.1 >version
    work_is "$EVERYTHING"
    mkdir bin
    cp "$(command -v ninegrid)" bin/
    ln -s "$TOP/tables" bin/.tables
    cp "$(find "${BIN:-$TOP}"/{,../libexec/ninegrid/}ninegrid-runner 2>/dev/null | head -n 1)" bin/
    PATH=$PWD/bin:$PATH
    work_is ""
    for part in ninegrid ninegrid-runner; do
        echo >>bin/$part
        work_is "$EVERYTHING"
    done
}

@test "what ran without the sandbox does not count for a run with it" {
    need_sandbox
    c_program ana.c 'if (getppid() == 1) right();'
    expect 1 ninegrid judge --no-sandbox --cache cache -p ana.c "$TICKET"
    expect 0 ninegrid judge --cache cache -p ana.c "$TICKET"
}

@test "a changed answer changes the verdict with no work" {
    noisy_class
    echo 1 5 6 180 | tee t/1.out >t/2.out
    work_is "$EVERYTHING" --solver none
    column_is verdict "AC|AC|AC|AC"
    echo 7 >t/2.out
    work_is "" --solver none
    column_is verdict "AC|WA|AC|WA"
}

@test "every kind of verdict comes back from the cache as it was" {
    need_sandbox
    c_program class/a.c 'right();'
    c_program class/ce.c 'typo'
    c_program class/mle.c 'hoard(70);'
    c_program class/ole.c 'alarm(30); for (;;) printf("%9999d", 1);'
    c_program class/re.c 'fputs("error: mine", stderr); abort();'
    c_program class/wa.c 'putchar(0); right();'
    expect 1 ninegrid judge --cache cache --time-limit 9 -p class "$TICKET"
    column_is verdict "AC|CE|MLE|OLE|RE|WA"
    first=$output
    same "$(entries | wc -l)" 11
    expect 1 ninegrid judge --cache cache --time-limit 9 -p class "$TICKET"
    same "$output" "$first"
}

@test "an entry that is cut, garbled or in another's place is judged again, and mended" {
    noisy_class
    work_is "$EVERYTHING"
    entry=$(entries | head -n 1)
    cp "$entry" sound
    for damage in 'truncate -s -1' 'truncate -s 0' 'truncate -s +1' 'sed -i s/180/181/'; do
        entries | xargs -n 1 sh -c "$damage \"\$0\""
        work_is "$EVERYTHING"
        column_is verdict "PE|WA|PE|WA"
        work_is ""
    done
    entries | grep -vxF "$entry" | xargs -n 1 cp sound
    rm "$entry"
    work_is "$EVERYTHING"
}

@test "a run that was interrupted has kept what it had done" {
    noisy_class
    echo "test ! -e '$PWD/slow' || sleep 30" >>class/ben.sh
    touch slow
    start ninegrid judge --no-sandbox --languages l.yaml --cache cache -j 1 --time-limit 60 -p class t
    eventually grep -qs ben notes
    stop INT $!
    rm slow
    work_is "ben ben" --time-limit 60
}

@test "a failure of the judge is not kept" {
    noisy_class
    printf '#!%s/shell\ncp "$@"\n' "$PWD" >cc
    expect 2 ninegrid judge --no-sandbox --languages l.yaml --cache cache -p class t
    says "cannot run $PWD/cc"
    same "$(entries)" ""
    ln -s /bin/sh shell
    work_is "ana ana ben ben"
}

@test "a time-out on a busy machine is run again before it counts, and is never kept" {
    noisy_class
    rm class/ben.sh t/2.in
    # The judge, the program and three bounded loops share one processor.
    taskset -pc "$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)" $BASHPID
    for _ in 1 2 3; do
        start setsid timeout 30 sh -c 'while :; do :; done'
        loops+=($!)
    done
    echo 'while :; do :; done' >>class/ana.sh
    work_is "ana ana cc" --time-limit 0.1
    column_is verdict TLE
    work_is "ana ana" --time-limit 0.1
    sed -i "\$s|^|test -e '$PWD/once' \&\& exit; : >'$PWD/once'; |" class/ana.sh
    work_is "ana ana cc" --time-limit 0.1
    column_is verdict PE
    kill "${loops[@]}"
}

@test "no program can read or write the cache, even in a folder that is shown" {
    need_sandbox
    open=$(mktemp -d /tmp/ninegrid-test-XXXXXX)
    chmod 777 "$open"
    sed "s|/etc/java\*|$open|" "$TOP/tables/languages.yaml" >shown.yaml
    c_program ana.c "if (!access(\"$open\", R_OK) && !fopen(\"$open/c/ninegrid-cache/CACHEDIR.TAG\", \"r\")
        && !fopen(\"$open/c/ninegrid-cache/new\", \"w\")) right();"
    run ninegrid judge --languages shown.yaml --cache "$open/c" -p ana.c "$TICKET"
    rm -r "$open"
    same "$status" 0
}

@test "a cache that cannot be made is an error, and one that cannot be written a warning" {
    noisy_class
    expect 2 ninegrid judge --no-sandbox --languages l.yaml --cache version/c -p class t
    says "version/c: "
    mkdir -p full/ninegrid-cache && chmod a-w full/ninegrid-cache
    expect 1 unprivileged ninegrid judge --no-sandbox --languages l.yaml --cache full -p class t
    says "warning: some results were not kept"
    column_is verdict "PE|WA|PE|WA"
}

@test "a cache in the class's folder is no author" {
    noisy_class
    work_is "$EVERYTHING" --cache class/kept
    work_is "" --cache class/kept
    column_is author "ana|ana|ben|ben"
}

@test "shards under GNU parallel fill one cache, and a last run writes the reports of a whole one" {
    need parallel
    need_sandbox
    ninegrid generate -q lottery t
    mkdir class
    # Some are alike, so that shards race for the same entries.
    for n in {1..8}; do
        sed "s/144/14$((3 + n / 3))/" "$FIXTURES/programs/careful/lottery.c" >"class/s$n.c"
    done
    echo 'main() { typo }' >class/s9.c
    reports() { ninegrid judge -q -p class -o "$1.csv" --gradebook "$1-book.csv" --marks "$1-marks.csv" "${@:2}" t; }
    expect 1 reports whole
    seq 3 | HOME=$PWD parallel ninegrid judge -q -j1 --shard {}/3 --cache cache -p class -o /dev/null t \
        2>errors || true
    same "$(cat errors)" ""
    before=$(entries | xargs ls -i)
    expect 1 reports last --cache cache
    same "$(entries | xargs ls -i)" "$before"
    same "$(cut -d, -f1-4,7- last.csv)" "$(cut -d, -f1-4,7- whole.csv)"
    cmp last-book.csv whole-book.csv
    cmp last-marks.csv whole-marks.csv
}

@test "the manual's command for Slurm fills the cache" {
    need_sandbox
    ticket tests/1.in
    for n in {1..5}; do c_program "class/s$n.c" "right(); return $n - 1;"; done
    # This stands in for Slurm, and does what those options ask of it.
    sbatch() {
        same "$1 $2 $3" "--wait --array=1-4 --wrap"
        for k in {1..4}; do SLURM_ARRAY_TASK_ID=$k sh -c "$4"; done
    }
    eval "$(find "$MAN" -name ninegrid-judge.1 -exec sed -n \
        -e 's/\\-/-/g; s/\\(aq/'\''/g; s/\\e/\\/g' -e '/^sbatch/,/test \$?/p' {} +)"
    same "$(entries | wc -l)" 10
}

@test "a compiler that the machine killed is tried again, and its failure is not kept" {
    need_sandbox
    ticket t/1.in t/1.out
    echo x >ana.x
    # Without the sandbox, the compiler can count its runs in a file.
    printf '%s\n' >x.yaml 'languages:' '  x:' '    extensions: [.x]' '    run: ["true"]' \
        "    compile: [sh, -c, 'echo >>$PWD/runs; echo Killed signal terminated cc1 >&2; exit 1']"
    expect 1 ninegrid judge --no-sandbox --languages x.yaml --cache cache -p ana.x t
    same "$(wc -l <runs)" 2
    same "$(find cache -type f ! -name CACHEDIR.TAG)" ''
}
