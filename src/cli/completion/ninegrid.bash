# Completion for bash. Commands, options and tables are asked of the program, so they cannot drift.

# Offers each line of standard input that starts with the word being typed. Not by compgen -W,
# which would run any $(...) in the name of a table.
_ninegrid_offer() {
    local line
    while IFS= read -r line; do
        [[ $line != "$word"* ]] || COMPREPLY+=("$line")
    done
}

_ninegrid_commands() {
    "$program" help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
}

# The options of the command, as in "-o, --output=FILE".
_ninegrid_options() {
    "$program" help ${command:+"$command"} 2>/dev/null | grep -oE '^ {2,6}(-., )?--[^ ]+'
}

# _ninegrid_tables [KIND]
_ninegrid_tables() {
    "$program" tables 2>/dev/null | awk -v kind="${1-}" '/^[^ ]/ && (!kind || $2 == kind) { print $1 }'
    compgen -f -- "$word" | grep -iE '\.ya?ml$'
    compgen -d -- "$word"
}

# What may follow an OPTION whose help calls it VALUE.
_ninegrid_values() {
    case $command:$1=$2 in
    *=TABLE) _ninegrid_tables "${1#--}" ;;
    *=DIR) compgen -d -- "$word" ;;
    *=FILE | *=PATH | *=DEST) compgen -f -- "$word" ;;
    tables:--format=*) printf '%s\n' yaml csv markdown ;;
    *:--format=*) printf '%s\n' csv excel ;;
    judge:--layout=*) printf '%s\n' auto canvas moodle blackboard gradescope github brightspace numbered plain author ;;
    *:--layout=*) printf '%s\n' flat kattis ;;
    *:--write-answers=*) echo all ;;
    judge:--solver=*) printf '%s\n' lottery toggle none ;;
    *:--solver=*) printf '%s\n' lottery toggle ;;
    esac
}

_ninegrid_arguments() {
    case $command in
    '' | help) _ninegrid_commands ;;
    tables) _ninegrid_tables ;;
    advise) ;;
    generate)
        if [[ " ${COMP_WORDS[*]:2:COMP_CWORD-2} " =~ \ (lottery|toggle)\  ]]; then
            compgen -d -- "$word"
        else
            _ninegrid_values --solver NAME
        fi
        ;;
    *) compgen -f -- "$word" ;;
    esac
}

_ninegrid() {
    local program=${1/#\~/$HOME} word=$2 before=$3 command='' joined='' option
    COMPREPLY=()
    ((COMP_CWORD == 1)) || command=${COMP_WORDS[1]}
    # Bash splits --payouts=cl into three words.
    [[ ${COMP_WORDS[COMP_CWORD]} != = ]] || joined=yes word=''
    [[ $before != = ]] || joined=yes before=${COMP_WORDS[COMP_CWORD - 2]}

    while read -r option; do
        if [[ $option =~ ^((-.),\ )?(--[a-z-]+)(\[?)=([^]]+) ]] &&
            [[ $before == "${BASH_REMATCH[2]}" || $before == "${BASH_REMATCH[3]}" ]] &&
            [[ $joined || ! ${BASH_REMATCH[4]} ]]; then
            _ninegrid_offer < <(_ninegrid_values "${BASH_REMATCH[3]}" "${BASH_REMATCH[5]}")
            return
        fi
    done < <(_ninegrid_options)
    if [[ $word == -* ]]; then
        _ninegrid_offer < <(_ninegrid_options | grep -oE -- '--[a-z-]+')
    else
        _ninegrid_offer < <(_ninegrid_arguments)
    fi
}

complete -o filenames -F _ninegrid ninegrid
