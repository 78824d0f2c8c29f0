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
    for folder in judge sandbox suite grade cases report solvers tables archive files text base; do
        nothing_matches "#include \"($above)/" $folder
        above+="|$folder"
    done
}

@test "the sandbox knows nothing of students or puzzles" {
    nothing_matches '#include "(suite|grade|cases|report|solvers)/' sandbox
}

@test "nothing outside solvers/ and cli/ names a puzzle or its tables" {
    nothing_matches 'lottery|toggle|payout|glyph|ticket' \
        base text files archive tables report cases grade suite sandbox judge
}

@test "nothing below cli/ prints a message" {
    nothing_matches '(printf|puts|putc)\(.*\<stderr\>|\<perror\(' \
        base text files archive tables solvers report cases grade suite judge
}

@test "no struct tag has two meanings" {
    same "$(grep -rhoE '\<struct [a-z_]+ \{' "$TOP/src" --include='*.[ch]' | sort | uniq -d)" ''
}
