#!/usr/bin/env bats
# Completion offers what the program takes. Each line is typed into a real shell.
load common

# offers SHELL LINE: the words that Tab lists or fills in, sorted, on one line.
offers() {
    python3 "$BATS_TEST_DIRNAME/press_tab.py" "$1" "$TOP/src/cli/completion" "$2" | sort -u | xargs
}

# both LINE WORDS: the shells offer just those.
both() {
    same "$(offers bash "$1")" "$2"
    need zsh
    same "$(offers zsh "$1")" "$2"
}

@test "commands" {
    both 'ninegrid ' 'advise audit export generate grade help judge solve swap tables'
    both 'ninegrid help g' 'generate grade'
}

@test "every option of every command" {
    for command in $(commands); do
        both "ninegrid $command --" \
            "$(ninegrid "$command" --usage | grep -oE -- '--[a-z-]+' | sort -u | xargs)"
    done
}

@test "tables of the option's kind, and table files" {
    touch mine.yaml notes.txt
    both 'ninegrid grade --payouts ' 'bullseye classic ladder mine.yaml'
    both 'ninegrid solve --glyphs=pixel-' 'pixel-3x5 pixel-5x7'
    both 'ninegrid tables c' 'classic codevita codevita-2'
}

@test "the name of a table is never run" {
    mkdir -p "$XDG_DATA_HOME/ninegrid/tables"
    # shellcheck disable=SC2016 # the name is meant as it stands
    cp "$TOP/tables/payouts/ladder.yaml" "$XDG_DATA_HOME"/ninegrid/tables/'$(>ran).yaml'
    both 'ninegrid tables cl' classic
    [[ ! -e ran ]]
}

@test "each word that is offered for an option is one that the program asks for" {
    for option in 'grade --format' 'grade --solver' 'tables --format' 'export --layout' 'judge --layout'; do
        # shellcheck disable=SC2086 # a command and its option
        expect 2 ninegrid $option=x
        wanted=$(sed -n 's/.*expected \(.*\), found.*/\1/p' <<<"$stderr" | grep -oE '[a-z]+' | grep -vx or | sort | xargs)
        both "ninegrid $option " "$wanted"
    done
    both 'ninegrid generate ' 'lottery toggle'
    both 'ninegrid grade --write-answers=' all
}

@test "files and folders" {
    mkdir class && touch cases.zip
    both 'ninegrid judge -p c' 'cases.zip class'
    both 'ninegrid judge --cache c' class
    both 'ninegrid grade --write-answers ca' cases.zip
}
