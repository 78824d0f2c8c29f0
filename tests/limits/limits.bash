# Each test in this folder takes one limit that the manual states, and tries the last value that is
# allowed and the first that is not. These limits are tested elsewhere:
#
#   1,000 examples in a file              cli/statements.bats
#   a display of 1,000,000 digits         cli/solve.bats
#   a chain of 16 tables                  cli/tables.bats
#   an author's archives, three deep      cli/submissions.bats
#   20% around the time limit             cli/marking.bats
#   about 5 MB of drawings on a page      reports/pages.bats
#   15 digits in --format excel           unit/text.c
#
# Three limits take a minute or more to cross, and have no test: the rows of a sheet, a compiler's
# 30 seconds, and the time that a program may spend waiting for a busy machine.
load ../cli/common

export MIB=$((1024 * 1024))

# repeat COUNT TEXT
repeat() { python3 -c 'import sys; print(sys.argv[2] * int(sys.argv[1]), end="")' "$@"; }

# pad FILE SIZE: adds spaces until the file has SIZE bytes.
pad() {
    local missing=$(($2 - $(stat -c %s "$1")))
    repeat "$missing" ' ' >>"$1"
}

# ones COUNT: a display on which every position can only be read as 1.
ones() {
    local row
    row=$(repeat "$1" 001)
    printf '%s\n' "$row" "$row" "$row"
}

# tickets FOLDER COUNT [ANSWER]: copies of the example ticket, by default with the right answer.
tickets() {
    mkdir -p "$1"
    python3 - "$TICKET" "$1" "$2" "${3-1 5 6 180}" <<'END'
import shutil, sys
ticket, folder, count, answer = sys.argv[1:]
for n in range(1, int(count) + 1):
    shutil.copyfile(ticket, f"{folder}/{n}.in")
    with open(f"{folder}/{n}.out", "w") as file:
        print(answer, file=file)
END
}

# occurs COUNT PATTERN [FILE]: the number of matches in FILE, or on standard input.
occurs() { same "$(grep -oE -- "$2" "${3--}" | wc -l)" "$1"; }

# lacks TEXT PART
lacks() {
    [[ $1 != *"$2"* ]] || { echo "found:  $1"$'\n'"not wanted in it: $2" && false; }
}
