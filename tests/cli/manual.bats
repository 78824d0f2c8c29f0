#!/usr/bin/env bats
# The manual and the README say what the program does.
load common

# The source of a page, without the escapes.
page() {
    find "$MAN" -name "$1" -exec sed -e 's/\\f[BIR]//g; s/\\-/-/g; s/\\(aq/'\''/g; s/\\(ti/~/g; s/\\&//g; s/\\e/\\/g' {} +
}

options_in() {
    grep -oE -- '--[a-z][a-z-]+' | grep -vxE -- '--(help|usage|version)' | sort -u
}

# shows_all_of PRINTED SHOWN: "..." in SHOWN stands for the rest of a line. Alone on a line, it stands
# for one or more lines. Nothing else may be left out.
shows_all_of() {
    python3 -c '
import re, sys
printed, shown = (text.splitlines() for text in sys.argv[1:])
pattern = "".join(
    r"(?:.*\n)+" if line.strip() == "..." else re.escape(line).replace(r"\.\.\.", ".*") + r"\n"
    for line in shown
)
if not re.fullmatch(pattern, "".join(line + "\n" for line in printed)):
    sys.exit("\n".join(["printed:", *printed[:40], "shown:", *shown]))' "$1" "$2"
}

# Does what an example shows. One that starts "# NAME" is a file to save. In any other, each
# "$ command" is run, and the lines below it must be its output and its messages.
follow_example() {
    local line command='' printed='' shown=''
    if [[ $1 == '# '* ]]; then
        line=${1%%$'\n'*}
        echo "$1" >"${line#\# }"
    fi
    [[ $1 == '$ '* ]] || return 0
    while IFS= read -r line; do
        if [[ -z $command && $line != '$ '* ]]; then
            shown+=$line$'\n'
        elif command+=${line#\$ }$'\n' && [[ $line != *\\ ]]; then
            shows_all_of "$printed" "$shown" || return
            printed=$(HOME=$PWD MAKEFLAGS='' bash -c "$command" 2>&1 </dev/null) || (($? == 1)) ||
                { echo "$command$printed" && return 1; }
            command='' shown=''
        fi
    done <<<"$1"
    shows_all_of "$printed" "$shown"
}

# follow_examples START END: every example between those lines of standard input.
follow_examples() {
    local example
    while IFS= read -rd '' example; do
        follow_example "${example%$'\n'}" || return
    done < <(awk -v start="$1" -v end="$2" \
        '$0 == end && on { printf "%c", 0; on = 0 } on; $0 == start { on = 1 }')
}

# What a teacher has at hand, and ninegrid-classes(5) starts from.
download_a_class() {
    (cd "$SAMPLES/classes/canvas" && zip -q "$OLDPWD/submissions.zip" ./*) &&
        cat "$SAMPLES/classes/canvas.csv" >canvas.csv && ninegrid generate -q lottery tests
}

# examples_of PAGE: follows them in a folder of their own.
examples_of() {
    mkdir "$1" && cd "$1" || return
    [[ $1 != ninegrid-classes.5 ]] || download_a_class || return
    follow_examples .EX .EE < <(page "$1")
}

@test "each command has a page, with an entry for each option in its --help and no other" {
    for command in $(commands); do
        same "$(page "ninegrid-$command.1" | grep -A 1 '^.TP' | options_in)" \
            "$(ninegrid "$command" --help | grep -E '^ +-' | cut -c 1-29 | options_in)"
    done
}

@test "ninegrid(1) leads to every other page" {
    while IFS= read -r name; do
        has "$(page ninegrid.1)" ".BR ${name%.*} (${name##*.})"
    done < <(find "$MAN" -name 'ninegrid-*.[15]' -printf '%f\n')
}

@test "man -k finds the words that people search for" {
    need lexgrog
    names=$(find "$MAN" -name 'ninegrid*.[15]' -exec lexgrog {} +)
    for word in lottery toggle cactpot csv payout glyph sandbox junit; do
        has "${names,,}" "$word"
    done
}

@test "help is --help" {
    same "$(ninegrid help)" "$(ninegrid --help)"
    for command in $(commands); do
        same "$(ninegrid help "$command")" "$(ninegrid "$command" --help)"
    done
}

@test "a mistyped command gets the nearest one, and a folder gets grade" {
    for pair in grdae:grade Judge:judge table:tables gen:generate advice:advise; do
        expect 2 ninegrid "${pair%:*}"
        says "did you mean '${pair#*:}'?"
    done
    expect 2 ninegrid help slove
    says "did you mean 'solve'?"
    mkdir grades
    for word in grades frobnicate; do
        expect 2 ninegrid "$word"
        says "run 'ninegrid grade FOLDER'"
    done
}

@test "a wrong option is echoed with its escapes and changes of direction made harmless" {
    for command in '' $(commands); do
        expect 2 ninegrid ${command:+"$command"} $'--a\e[2J\xe2\x80\xaeb'
        says '--a\x1b[2J\xe2\x80\xaeb'
    done
}

@test "the manual names every shipped table" {
    for file in "$TOP"/tables/*/*.yaml; do
        has "$(page ninegrid-tables.5)" "$(basename "$file" .yaml)"
    done
}

# PAGE=ninegrid-grade.1 picks one.
@test "the examples in every page" {
    need parallel
    need_sandbox
    failed=''
    while IFS= read -r name; do
        (examples_of "$name") || failed+=" $name"
    done < <(find "$MAN" -name "${PAGE:-ninegrid*.[15]}" ! -name ninegrid-classes.5 -printf '%f\n')
    same "$failed" ''
}

@test "the examples that mark a class" {
    need zip
    need g++
    need javac
    need_sandbox
    examples_of ninegrid-classes.5
}

@test "the examples in the README" {
    need_sandbox
    copy "$FIXTURES" fixtures
    follow_examples '```console' '```' <"$TOP/README.md"
}
