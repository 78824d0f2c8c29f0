#!/usr/bin/env bats
# An installed copy finds its own parts.
load common

@test "judge works when the program is installed under another name, and then moved" {
    need_sandbox
    # This is what configure makes of --program-prefix=my-.
    MAKEFLAGS='' make -s -C "${BUILD:-$TOP}" install DESTDIR="$PWD/staged" transform='s,^,my-,' >/dev/null
    program=$(find staged -type f -name my-ninegrid -perm -u+x)
    c_program ana.c 'right();'
    expect 0 "$program" judge -p ana.c "$TICKET"
    column_is verdict AC
}
