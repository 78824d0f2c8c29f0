#!/usr/bin/env bats
# The limits on what an author hands in, in ninegrid-classes(5) and ninegrid-languages(5).
load limits
load ../cli/class

# headers FOLDER COUNT: empty files that are kept as sources.
headers() {
    mkdir -p "$1"
    seq -f "$1/%g.h" "$2" | xargs touch
}

# c_files FOLDER COUNT: a program of COUNT files.
c_files() {
    mkdir -p "$1"
    local n
    for ((n = 1; n < $2; n++)); do echo "int part$n;" >"$1/part$n.c"; done
    echo 'int main(void) {}' >"$1/main.c"
}

@test "an author may have 10,000 files and folders" {
    shell_program c/at/z.sh && headers c/at/include 9998
    cp -al c/at c/over && touch c/over/include/0.h
    mark 1 -p c
    scores_are "at 100|over 0"
    has "<$(cells note)" "<|"
    prints "only 10000 files"
}

@test "an author's archive may have 10,000 files" {
    python3 - <<'END'
import os, zipfile
os.mkdir("c")
for name, count in ("at", 10_000), ("over", 10_001):
    with zipfile.ZipFile(f"c/{name}.zip", "w") as archive:
        for n in range(count - 1):
            archive.writestr(f"{n}.h", "")
        archive.writestr("z.sh", "#!/bin/sh\necho 1 5 6 180\n")
END
    mark 1 -p c
    scores_are "at 100|over 0"
    prints "limit of 10000 files"
}

@test "an author may have 64 MiB of sources, in a folder or in an archive" {
    for name in at over; do shell_program c/$name/z.sh && pad c/$name/z.sh 100; done
    touch c/at/a.h && pad c/at/a.h $((64 * MIB - 100))
    ln c/at/a.h c/over/a.h && pad c/over/z.sh 101
    truncate -s 65M c/at/video.mp4
    for name in at over; do zip -q -1 -j c/zipped_$name.zip c/$name/{a.h,z.sh}; done
    mark 1 -p c
    scores_are "at 100|over 0|zipped_at 100|zipped_over 0"
    prints "sources are limited to 64 MiB"
    prints "more than the limit of 64 MiB"
}

@test "an author may have 20 programs" {
    for n in {1..20}; do shell_program "c/ana/$n.sh" && echo "# $n" >>"c/ana/$n.sh"; done
    mark 0 -p c --layout plain
    occurs 20 AC <<<"$(verdicts verdict)"
    lacks "$output" "only 20"
    shell_program c/ana/21.sh
    mark 0 -p c --layout plain
    occurs 20 AC <<<"$(verdicts verdict)"
    prints "only 20 of 21 programs were judged"
}

@test "a program may have 100 files" {
    # This language has no compiler to wait for. Its programs print how many files they have.
    cat >count.yaml <<'END'
languages:
  c:
    extensions: [.c]
    entry: [main(]
    run: [sh, -c, 'find "$0" -name "*.c" | wc -l', "{folder}"]
END
    c_files c/at 100
    c_files c/over 101
    save t/1.in '' && save t/1.out 100
    need_sandbox
    expect 0 ninegrid judge --solver none --languages count.yaml --layout author -p c/at t
    save t/1.out 51
    expect 0 ninegrid judge --solver none --languages count.yaml --layout author -p c/over t
}

@test "an id in a name has at least four digits" {
    shell_program four/1001-ana.sh && shell_program four/1002-ben.sh
    mark 0 -p four
    column_is id "1001|1002"
    shell_program three/101-ana.sh && shell_program three/102-ben.sh
    mark 0 -p three
    column_is id "|"
}
