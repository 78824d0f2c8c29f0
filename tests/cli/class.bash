# What the tests of whole classes share.
load ../cli/common

export CLASSES=$SAMPLES/classes

# shell_program FILE [BODY]: by default it prints the answer to the example ticket.
shell_program() {
    mkdir -p "$(dirname -- "$1")"
    printf '#!/bin/sh\n%s\n' "${2-printf '1\n5\n6\n180\n'}" >"$1"
}

wrong_program() { shell_program "$1" 'echo 0'; }

# save FILE LINE...
save() {
    mkdir -p "$(dirname -- "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# zip_up ZIP FOLDER: what is in FOLDER, which is then removed.
zip_up() {
    mkdir -p "$(dirname -- "$1")"
    bsdtar -a -cf "$1" -C "$2" . && rm -r "$2"
}

# mark STATUS ARGUMENT...: judges on the example ticket, and leaves the marks in $output.
mark() {
    need_sandbox
    expect "$1" ninegrid judge --marks - -o "$BATS_TEST_TMPDIR/verdicts.csv" "${@:2}" "$TICKET"
}

# scores_are 'AUTHOR ID SCORE|...': of the last marks, in whole points.
scores_are() {
    same "$(python3 -c '
import csv, sys
rows = csv.DictReader(sys.stdin)
print("|".join(" ".join(filter(None, [r["author"], r["id"], r["score"].removesuffix(".00")])) for r in rows))
' <<<"$output")" "$1"
}

verdicts() { cells "$1" "$BATS_TEST_TMPDIR/verdicts.csv"; }
