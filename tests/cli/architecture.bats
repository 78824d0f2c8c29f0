#!/usr/bin/env bats
# What src/README.md says of the source is so.
load common

# sources FOLDER...: the C files below these folders of src/.
sources() {
    (cd "$TOP/src" && find "$@" -name '*.[ch]')
}

# nothing_matches PATTERN FOLDER...
nothing_matches() {
    local files
    mapfile -t files < <(sources "${@:2}")
    ((${#files[@]} > 0))
    same "$(cd "$TOP/src" && grep -niE "$1" "${files[@]}")" ''
}

@test "includes run down the list of folders, never up" {
    above=cli
    for folder in judge batch report solvers tables files base; do
        nothing_matches "#include \"($above)/" $folder
        above+="|$folder"
    done
}

@test "the sandbox knows nothing of students or puzzles" {
    nothing_matches '#include "(judge/(class|marking)|batch|report|solvers)/' judge/sandbox
}

@test "nothing outside solvers/ and cli/ names a puzzle or its tables" {
    nothing_matches 'lottery|toggle|payout|glyph|ticket' base files tables report batch judge
}

@test "nothing below cli/ prints a message" {
    nothing_matches '(printf|puts|putc)\(.*\<stderr\>|\<perror\(' \
        base files tables solvers report batch judge/class judge/marking "$TOP"/src/judge/*.c
}
