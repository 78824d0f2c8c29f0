# Grading a zip, and what the commands that open no archive pay for being able to.

# Builds the first release from the history, as release/ninegrid. False outside a clone.
build_release() {
    mkdir release
    git -C "$top" archive d6eb314 2>/dev/null | tar -x -C release 2>/dev/null &&
        (cd release && autoreconf -i && ./configure && MAKEFLAGS='' make -j"$(nproc)") >output 2>&1
}

bench_archive() {
    local ticket=$top/fixtures/lottery/example.in
    make_cases
    zip -qr tree.zip tree
    race 7 1 'bsdtar -xOf tree.zip' 'ninegrid grade -q tree.zip'
    row "grade a zip of 100,000 cases / bsdtar -xOf" "${times[1]}" "${times[0]}" ms 1.6
    build_release || return 0
    race 9 100 "release/ninegrid solve $ticket" "ninegrid solve $ticket"
    row "solve a ticket / the first release" "${times[1]}" "${times[0]}" ms 1.3
}
