# What the command-line tests share. `make check` sets top_srcdir, BIN and MAN; by default they
# suit `bats tests/cli` in a tree that was built in place.
bats_require_minimum_version 1.5.0

export TOP=${top_srcdir:-$BATS_TEST_DIRNAME/../..}
export FIXTURES=$TOP/fixtures SAMPLES=$TOP/tests/samples
export TICKET=$FIXTURES/lottery/example.in DISPLAY_CASE=$FIXTURES/toggle/example-1.in
export MAN=${MAN:-$TOP/man} PATH=${BIN:-$TOP}:$PATH

# Gives a test an empty folder, and none of the user's settings.
start_afresh() {
    unset NINEGRID_TABLES NO_COLOR
    export XDG_DATA_HOME=$BATS_TEST_TMPDIR/data LC_ALL=C.UTF-8
    mkdir "$BATS_TEST_TMPDIR/work"
    cd "$BATS_TEST_TMPDIR/work" || return
}

setup() { start_afresh; }

# The system's Python starts several times faster than a version manager's shim for it.
python3() { PATH=/usr/bin:$PATH command python3 "$@"; }
export -f python3

# expect STATUS COMMAND...: runs it, leaving $output and $stderr.
expect() {
    run --separate-stderr "${@:2}"
    echo "ran: ${*:2}"$'\n'"$output"$'\n'"$stderr" | cut -c 1-400 | tail -n 40
    same "$status" "$1"
}

same() {
    [[ $1 == "$2" ]] || { echo "found:  $1"$'\n'"wanted: $2" && false; }
}

# has TEXT PART
has() {
    [[ $1 == *"$2"* ]] || { echo "found:  $1"$'\n'"wanted in it: $2" && false; }
}

# prints TEXT, says TEXT: it is somewhere in standard output, or standard error.
prints() { has "$output" "$1"; }
says() { has "$stderr" "$1"; }

# cells COLUMN [FILE]: that column of the last report, or of FILE, by a real CSV reader.
cells() {
    { if [[ $# == 2 ]]; then cat "$2"; else echo "$output"; fi; } | python3 -c '
import csv, io, sys
csv.field_size_limit(1 << 30)
rows = csv.DictReader(io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", newline=""))
sys.stdout.buffer.write("|".join(row[sys.argv[1]] for row in rows).encode())' "$1"
}

# column_is COLUMN CELLS: the cells of the last report, with | between them.
column_is() { same "$(cells "$1")" "$2"; }

# Copies with write permission, which the source tree lacks under distcheck.
copy() {
    cp -R "$1" "$2" && chmod -R u+w "$2"
}

# ticket PATH [ANSWER_PATH]: the statement's example, and its answer.
ticket() {
    mkdir -p "$(dirname -- "$1")" "$(dirname -- "${2-.}")"
    cat "$TICKET" >"$1"
    [[ $# == 1 ]] || printf '1\n5\n6\n180\n' >"$2"
}

# Runs a command for which permissions count, even as root.
unprivileged() {
    if [[ $EUID == 0 ]]; then
        setpriv --bounding-set=-dac_override,-dac_read_search "$@"
    else
        "$@"
    fi
}

# Runs a command line on a terminal.
on_terminal() {
    TERM=xterm script -qec "$1" /dev/null </dev/null
}

# Waits up to 20 seconds for a command to succeed.
eventually() {
    for _ in {1..400}; do
        "$@" && return
        sleep 0.05
    done
    false
}

# Starts a command in the background with Ctrl-C enabled, as it is at a prompt. Sets $!.
start() {
    env --default-signal=INT "$@" 3>&- &
}

# stop SIGNAL PID: it must end by that signal.
stop() {
    local ended=0
    kill -s "$1" "$2"
    wait "$2" || ended=$?
    same "$ended" $((128 + $(kill -l "$1")))
}

# The commands that --help lists, but for help itself.
commands() {
    ninegrid --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' | grep -vx help
}

need() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

need_sandbox() {
    bwrap --unshare-all --ro-bind / / --proc /proc true 2>/dev/null || skip "bwrap cannot start here"
}

# c_program FILE BODY: a C program, in which right() prints the answer to the example ticket
# and hoard(N) fills N MiB.
c_program() {
    mkdir -p "$(dirname -- "$1")"
    {
        echo '#define _GNU_SOURCE'
        printf '#include <%s.h>\n' errno fcntl pthread sched signal stdio stdlib string sys/mman \
            sys/mount sys/resource sys/shm sys/stat sys/syscall sys/wait time unistd arpa/inet
        printf '%s\n' 'void right(void) { fputs("1\n5\n6\n180\n", stdout); fflush(stdout); }' \
            'void hoard(int mib) { explicit_bzero(malloc(mib << 20), mib << 20); }' \
            "int main(int argc, char **argv) { $2 }"
    } >"$1"
}

# follow_advice TEXT: runs the last ninegrid command that TEXT suggests, as a user would paste it.
follow_advice() {
    local command
    command=$(grep -oP '(^  |with: )\Kninegrid .*' <<<"$1" | tail -n 1)
    [[ -n $command ]]
    expect 0 bash -c "$command"
}
