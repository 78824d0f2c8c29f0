# What the tests of reports share.
load ../cli/common

# Text that would be markup, a formula or a broken file, if it were not kept as text.
# shellcheck disable=SC2016
export NASTY=$'=1<img src=x onerror="document.title=1">&amp;\'"]]>_x0041_\e\xff\xef\xbf\xbf'
export NASTY_SHOWN='=1<img src=x onerror="document.title=1">&amp;'\''"]]>_x0041_\x1b\xff\xef\xbf\xbf'

# check MODULE: runs the Python on standard input, with rows(FILE) to read a CSV report. Debian's
# modules are there only for Debian's own Python.
check() {
    local python
    local -x PYTHONPATH=$BATS_TEST_DIRNAME
    for python in /usr/bin/python3 python3 ''; do
        [[ -n $python ]] || skip "the Python module $1 is not installed"
        "$python" -c "import importlib.util as u; exit(not u.find_spec('$1'))" 2>/dev/null && break
    done
    {
        echo "import csv, os, $1"
        echo "csv.field_size_limit(1 << 30)"
        echo "rows = lambda path: list(csv.DictReader(open(path, encoding='utf-8', newline='')))"
        echo "nasty = os.environ['NASTY_SHOWN']"
        cat
    } | "$python" -B -
}

# browse PAGE: runs the Python on standard input with `page` open on it. Afterwards, the page that
# is open must have raised no error and asked for nothing but itself.
browse() {
    need chromium
    check browser <<END_OF_CHECK
import atexit
page = browser.Browser()
atexit.register(page.close)
page.open("$1")
$(cat)
assert len(page.seen("Network.requestWillBeSent")) == 1, page.seen("Network.requestWillBeSent")
assert not page.seen("Runtime.exceptionThrown") + page.seen("Log.entryAdded"), page.events
END_OF_CHECK
}

# Cases of every status, in t/ and the folders below it.
mixed_cases() {
    ticket t/1.in t/1.out
    ticket t/第三周/2.in && echo 1 5 6 72 >t/第三周/2.out
    ticket t/第三周/10.in && echo 1 4 6 180 >t/第三周/10.out
    sed 's/4 5 6/4 x 6/' "$TICKET" >t/第三周/11.in
    cat "$FIXTURES/toggle/sum-past-64-bits.in" >t/long.in
    echo 5334933493349334900000 >t/long.out
    cat "$FIXTURES/toggle/example-2-invalid.in" >t/unreadable.in
    echo 12 >t/unreadable.out
    cat "$DISPLAY_CASE" >t/z.in
}

# script_program FILE BODY: a student's program, as a shell script.
script_program() {
    mkdir -p "$(dirname -- "$1")"
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
}

# A class in class/ and three tickets in t/, of which the last is secret.
small_class() {
    need_sandbox
    ticket t/1.in t/1.out
    cat "$FIXTURES/lottery/lowest-sum.in" >t/2.in
    mkdir t/secret class
    cat "$FIXTURES/lottery/highest-sum.in" >t/secret/top.in
    cat "$FIXTURES/programs/careful/lottery.c" >class/00417-ana.c
    script_program class/王小明.sh 'printf "1\n5\n6\n180\n"'
    # shellcheck disable=SC2016
    script_program class/leaky.sh 'echo "<b>out</b>" $(cat); echo "<i>error</i>" $(cat) >&2; exit 3'
    echo 'int main(void) { return <oops>; }' >class/typo.c
}
