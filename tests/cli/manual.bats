#!/usr/bin/env bats
# The manual and the README say what the program does.
load common

# The source of a page, without the escapes.
page() {
    find "$MAN" -name "$1" -exec sed -e 's/\\f[BIR]//g; s/\\-/-/g; s/\\(aq/'\''/g; s/\\e/\\/g' {} +
}

options_in() {
    grep -oE -- '--[a-z][a-z-]+' | grep -vxE -- '--(help|usage|version)' | sort -u
}

# Does what an example shows. One that starts "# NAME" is a file to save. In any other, each
# "$ command" is run, and the lines below it must be in its output, up to any "...".
follow_example() {
    local line command='' printed=''
    if [[ $1 == '# '* ]]; then
        line=${1%%$'\n'*}
        echo "$1" >"${line#\# }"
    fi
    [[ $1 == '$ '* ]] || return 0
    while IFS= read -r line; do
        if [[ -z $command && $line != '$ '* ]]; then
            has "$printed" "${line%%...*}" || return
        elif command+=${line#\$ }$'\n' && [[ $line != *\\ ]]; then
            printed=$(HOME=$PWD bash -c "$command" 2>&1 </dev/null) || (($? == 1)) ||
                { echo "$command$printed" && return 1; }
            command=''
            ((++commands))
        fi
    done <<<"$1"
}

# follow_examples START END: every example between those lines of standard input.
follow_examples() {
    local example
    commands=0
    while IFS= read -rd '' example; do
        follow_example "${example%$'\n'}"
    done < <(awk -v start="$1" -v end="$2" \
        '$0 == end && on { printf "%c", 0; on = 0 } on; $0 == start { on = 1 }')
    ((commands > 2))
}

@test "each command has the options in the manual that it has in --help" {
    commands=$(ninegrid --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
    same "$commands" "$(page ninegrid.1 | sed -n '/^.SH COMMANDS/,/^.SH/s/^.SS //p')"
    for command in $commands; do
        same "$(page ninegrid.1 | sed -n "/^.SS $command/,/^.S[SH]/p" | options_in)" \
            "$(ninegrid "$command" --help | options_in)"
    done
}

@test "every option has an entry of its own" {
    same "$(page ninegrid.1 | grep -A 1 '^.TP' | options_in)" \
        "$(for command in grade solve advise generate judge; do ninegrid $command --help; done | options_in)"
}

@test "the manual names every shipped table" {
    for file in "$TOP"/tables/*/*.yaml; do
        has "$(page ninegrid-tables.5)" "$(basename "$file" .yaml)"
    done
}

@test "the examples in ninegrid(1)" {
    need parallel
    need_sandbox
    follow_examples .EX .EE < <(page ninegrid.1)
    page ninegrid.1 | sed -n '/^#!.bin.sh/,/^.EE/p' | sed '$d' >judge.sh
    rm marks-1.csv
    SLURM_ARRAY_TASK_ID=1 sh judge.sh
    same "$(cells author marks-1.csv)" ana
}

@test "the examples in ninegrid-cases(5)" {
    follow_examples .EX .EE < <(page ninegrid-cases.5)
}

@test "the examples in ninegrid-tables(5)" {
    need_sandbox
    follow_examples .EX .EE < <(page ninegrid-tables.5)
}

@test "the examples in the README" {
    need_sandbox
    copy "$FIXTURES" fixtures
    follow_examples '```console' '```' <"$TOP/README.md"
}
