#!/usr/bin/env bats
# Each program is bounded, tries one thing on what the test has set up, and answers only if it
# was stopped. Where it is harmless, the same program must fail without the sandbox.
load common

setup_file() {
    need_sandbox
    # Open to all, so that it is the sandbox and not a permission that keeps programs out.
    OPEN=$(mktemp -d /tmp/ninegrid-test-XXXXXX)
    chmod 777 "$OPEN"
    export OPEN
}

teardown_file() {
    [[ -z ${OPEN-} ]] || rm -rf "$OPEN"
}

confined() {
    expect 0 ninegrid judge -p ana.c "${@:-$TICKET}"
}

only_confined() {
    confined "$@"
    expect 1 ninegrid judge --no-sandbox -p ana.c "${@:-$TICKET}"
}

processes_called() {
    grep -lx "$1" /proc/[0-9]*/comm 2>/dev/null
}

none_called() {
    ! processes_called "$1"
}

@test "a program cannot read answers, other work or the home, even in a folder that is shown" {
    ticket "$OPEN/read/cases/1.in" "$OPEN/read/elsewhere/1.out"
    ln -s ../elsewhere/1.out "$OPEN/read/cases/1.out"
    c_program "$OPEN/read/class/ben.c" 'right();'
    mkdir "$OPEN/read/home" && touch "$OPEN/read/home/secret" "$OPEN/read/tool"
    chmod -R a+rX "$OPEN/read"
    sed "s|/etc/java\*|$OPEN/read|" "$TOP/tables/languages.yaml" >shown.yaml
    for file in elsewhere/1.out cases/1.in class/ben.c home/secret; do
        c_program ana.c "if (!fopen(\"$OPEN/read/$file\", \"r\")) right();"
        arguments=(-p "$OPEN/read/class" "$OPEN/read/cases")
        only_confined "${arguments[@]}"
        HOME=$OPEN/read/home confined --languages shown.yaml "${arguments[@]}"
    done
    c_program ana.c "if (fopen(\"$OPEN/read/tool\", \"r\")) right();"
    confined --languages shown.yaml "$TICKET"
}

@test "nor can its compiler" {
    echo 'right();' >"$OPEN/answer.h"
    c_program ana.c $'\n'"#include \"$OPEN/answer.h\""$'\n'
    expect 1 ninegrid judge -p ana.c "$TICKET"
    column_is verdict CE
    expect 0 ninegrid judge --no-sandbox -p ana.c "$TICKET"
}

@test "it gets none of the judge's environment or open files" {
    c_program ana.c 'int open = 0; for (int fd = 3; fd < 99; fd++) open += fcntl(fd, F_GETFD) >= 0;
        if (!open && !getenv("SECRET") && !fopen("/proc/1/environ", "r")) right();'
    SECRET=1 confined 7<"$TICKET"
}

@test "it writes only in its scratch folder, and only so much" {
    c_program ana.c "if (!fopen(\"$OPEN/written\", \"w\")) right();"
    only_confined
    c_program ana.c 'if (!fopen("/x", "w") && !fopen("/dev/x", "w") && !fopen("../program/x", "w")
        && chmod(argv[0], 0777) && fopen("x", "w") && tmpfile()) right();'
    confined
    c_program ana.c 'static char mib[1 << 20]; char name[9]; int i = 0;
        while (i < 100 && sprintf(name, "%d", i) && write(creat(name, 0600), mib, sizeof mib) > 0) i++;
        if (i < 70) right();'
    confined --time-limit 10 "$TICKET"
}

@test "it cannot reach a port on this machine" {
    start python3 -c '
import socket, time
server = socket.create_server(("127.0.0.1", 0))
print(server.getsockname()[1], flush=True)
time.sleep(60)' >port
    server=$!
    eventually test -s port
    c_program ana.c "struct sockaddr_in to = {AF_INET, htons($(cat port)), {htonl(INADDR_LOOPBACK)}};
        if (connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to)) right();"
    only_confined
    kill "$server"
}

@test "it cannot start processes without bound" {
    c_program ana.c 'int made = 0; for (int i = 0; i < 300; i++) { int child = fork();
        if (child == 0) { sleep(20); return 0; } made += child > 0; }
        if (made > 100 && made < 128) right();'
    confined --time-limit 10 --memory-limit 1000 "$TICKET"
}

@test "it leaves nothing for the next case" {
    for n in 1 2 3; do ticket t/$n.in; done
    c_program ana.c 'if (access("note", F_OK)) right(); creat("note", 0600);'
    confined -j 1 t
    c_program ana.c 'struct stat s; stat(".", &s); if (s.st_mode & 0100) right(); chmod(".", 0600);'
    confined -j 1 t
    c_program ana.c 'if (shmget(7, 9, 0) < 0) right(); shmget(7, 9, IPC_CREAT | 0600);'
    confined -j 1 t
    # With no other process there, there is nobody to signal.
    c_program ana.c 'if (kill(-1, 0)) right(); if (fork() == 0) { setsid(); sleep(20); }'
    confined -j 1 t
}

@test "it cannot stop or hobble its runner, or make a namespace" {
    c_program ana.c 'struct rlimit none = {0, 0}; int runner = getppid(); kill(runner, SIGKILL);
        if (prlimit(runner, RLIMIT_NOFILE, &none, 0) && setpriority(PRIO_PROCESS, runner, 19)
            && unshare(CLONE_NEWUSER)) right();'
    confined
}

@test "nothing outlives a judge that is stopped" {
    name=ng$$
    c_program ana.c "pthread_setname_np(pthread_self(), \"$name\");
        signal(SIGTERM, SIG_IGN); signal(SIGINT, SIG_IGN); if (fork() == 0) setsid(); sleep(40);"
    mkdir scratch
    for way in "INT -q" "TERM -q" "KILL -q" "INT --no-sandbox"; do
        TMPDIR=$PWD/scratch start ninegrid judge "${way#* }" --time-limit 60 -p ana.c "$TICKET"
        eventually processes_called "$name"
        stop "${way% *}" $!
        if [[ $way == KILL* ]]; then eventually none_called "$name"; else none_called "$name"; fi
        same "$(ls scratch)" ""
    done
}

@test "a sandbox that cannot start is an error, and only judge needs one" {
    c_program ana.c 'right();'
    program=$(command -v ninegrid)
    expect 2 env PATH=/nowhere "$program" judge -p ana.c "$TICKET"
    says "bubblewrap"
    expect 0 env PATH=/nowhere "$program" grade "$TICKET"
    printf '#!/bin/sh\necho "bwrap: no namespaces" >&2\nexit 1\n' >"$OPEN/bwrap"
    chmod 755 "$OPEN/bwrap"
    PATH=$OPEN:$PATH expect 2 ninegrid judge -p ana.c "$TICKET"
    says "cannot start the sandbox: bwrap: no namespaces"
    same "$output" ""
}
