#!/usr/bin/env bats
load common

no_stray_files() {
    same "$(find . -name '.ninegrid-*')" ""
}

@test "a file that cannot be read costs one row" {
    ticket z.in z.out
    mkfifo a-pipe.in
    ln -s /dev/zero b-device.in
    ln -s nowhere c-dead.in
    ln -s d-loop.in d-loop.in
    ln -s . e-folder-loop
    ticket f-private.in && chmod 0 f-private.in
    ticket g-private/1.in && chmod 0 g-private
    truncate -s 8G h-huge.in
    ticket i-answer.in && mkfifo i-answer.out
    expect 1 unprivileged ninegrid grade .
    chmod 700 g-private
    column_is status "error|error|error|error|error|error|error|error|error|pass"
    prints "found a pipe"
    prints "found a device"
    prints "broken link"
    prints "Permission denied"
    prints "limit of 64 MiB"
}

@test "a file that vanishes during the run costs one row" {
    ninegrid generate -q lottery t --count 4000
    # The report fills the pipe long before the last case is read.
    ninegrid grade -j 1 t | { read -r _ && rm t/3999.in && tail -n 2; } >rows
    has "$(cat rows)" "t/3999.in,,,error,,,No such file"
    has "$(cat rows)" "t/4000.in,lottery,classic,pass"
}

@test "any file name comes through a CSV reader" {
    for name in '=1+1' 'a,b' 'c"d' $'e\nf' $'g\xff\e[0m'; do ticket "$name.in"; done
    expect 0 ninegrid grade -- *
    has "$(cells case)" "'=1+1.in"
    has "$(cells case)" $'a,b.in|c"d.in|e\nf.in|g\\xff\\x1b[0m.in'
}

@test "a failed write leaves the old report and the old answer" {
    ninegrid generate -q toggle t
    echo old >report.csv
    expect 2 bash -c 'ulimit -f 1; ninegrid grade -o report.csv t'
    same "$(cat report.csv)" old
    python3 -c 'print(("001" * 5000 + "\n") * 3)' >long.in
    echo 1 >long.out
    expect 2 bash -c 'ulimit -f 1; ninegrid grade --write-answers=all long.in'
    says "long.out: cannot write the answer"
    same "$(cat long.out)" 1
    no_stray_files
}

@test "a full disk is status 2, and so is a closed pipe, quietly" {
    expect 2 ninegrid grade -o /dev/full "$FIXTURES"
    says "No space left"
    ninegrid generate -q lottery t --count 3000
    expect 2 bash -o pipefail -c 'ninegrid grade t | head -n 1'
    same "$stderr" ""
}

@test "Ctrl-C or SIGTERM leaves the old report and no stray file" {
    ticket t/1.in
    mkfifo table.yaml
    exec 4<>table.yaml
    for signal in INT TERM; do
        echo old >report.csv
        # It waits for the table, with the new report already begun.
        start ninegrid grade --payouts table.yaml -o report.csv t
        eventually compgen -G '.ninegrid-*'
        stop $signal $!
        same "$(cat report.csv)" old
        no_stray_files
    done
}

@test "-o takes devices and links" {
    ticket 1.in
    expect 0 ninegrid grade -o /dev/stdout 1.in
    column_is status solved
    expect 0 ninegrid grade -o /dev/null 1.in
    test -c /dev/null
    ln -s real.csv link.csv
    expect 0 ninegrid grade -o link.csv 1.in
    same "$(cells status real.csv)" solved
}

@test "-o never replaces a case, an answer or a table" {
    ticket t/1.in t/1.out
    echo 'toggles: 1' >t/ninegrid.yaml
    ln -s t/1.in link
    copy t before
    for target in t/1.in t/1.out link t/ninegrid.yaml; do
        expect 2 ninegrid grade -o $target t
        says "would replace"
    done
    expect 2 ninegrid grade -o t/1.in "$TICKET"
    expect 2 ninegrid grade -o t/1.out "$TICKET"
    diff -r before t
    for _ in first again; do expect 0 ninegrid grade -o report.out t; done
}

@test "thousands of folders need few open files" {
    python3 -c '
import os, shutil, sys
for n in range(2000):
    os.mkdir(str(n))
    shutil.copyfile(sys.argv[1], "%d/1.in" % n)' "$TICKET"
    ticket "$(printf 'd/%.0s' {1..128})1.in"
    expect 0 bash -c 'ulimit -n 64; ninegrid grade -j 100 .'
    says "2001 solved"
}

@test "each limit is named, under a cap of 1 GiB" {
    [[ -n ${SANITIZE-} ]] || ulimit -v 1048576
    ticket "$(printf 'd/%.0s' {1..130})1.in"
    expect 1 ninegrid grade d
    prints "limit of 128"
    expect 1 ninegrid solve </dev/zero
    says "limit of 64 MiB"
    python3 -c 'print(("001" * 7000000 + "\n") * 3)' >long.in
    expect 1 ninegrid solve long.in
    says "limit of 1,000,000"
    truncate -s 8G huge.yaml
    python3 -c 'print("[" * 500000)' >deep.yaml
    sed 's/"###"/"#################"/' "$TOP/tables/glyphs/codevita.yaml" >wide.yaml
    expect 2 ninegrid tables huge.yaml deep.yaml wide.yaml
    says "limit of 1 MiB"
    says "limit of 32"
    says "limit of 16 x 16"
}
