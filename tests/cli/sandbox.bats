#!/usr/bin/env bats
# Each program is bounded, tries one thing on what the test has set up, and answers only if it
# was stopped. Where it is harmless, the same program must fail without the sandbox.
# shellcheck disable=SC2016 # the dollars in quotes are for other programs
load common

setup() {
    need_sandbox
    start_afresh
}

setup_file() {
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
    grep -qsx "$1" /proc/[0-9]*/comm
}

none_called() {
    ! processes_called "$1"
}

# Answers if it could write between 60 and 70 MiB, of the 100 that it tries.
scratch_filler() {
    c_program "$1" 'static char mib[1 << 20]; char name[9]; int i = 0;
        while (i < 100 && sprintf(name, "%d", i) && write(creat(name, 0600), mib, sizeof mib) > 0) i++;
        if (i > 60 && i < 70) right();'
}

# fake_bwrap SCRIPT: puts it first on PATH.
fake_bwrap() {
    local folder=$OPEN/bin$BATS_TEST_NUMBER
    mkdir -p "$folder"
    printf '#!/bin/sh\n%s\n' "$1" >"$folder/bwrap"
    chmod 755 "$folder" "$folder/bwrap"
    PATH=$folder:$PATH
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
    scratch_filler ana.c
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

@test "its last words are kept, however much it said before" {
    c_program ana.c 'for (int i = 0; i < 9000; i++) fputs("thinking\n", stderr);
        fputs("error: out of ideas\n", stderr); return 1;'
    expect 1 ninegrid judge -p ana.c "$TICKET"
    prints "error: out of ideas"
}

@test "it cannot stop or hobble its runner, or make a namespace" {
    c_program ana.c 'struct rlimit none = {0, 0}; int runner = getppid(); kill(runner, SIGKILL);
        if (prlimit(runner, RLIMIT_NOFILE, &none, 0) && setpriority(PRIO_PROCESS, runner, 19)
            && unshare(CLONE_NEWUSER)) right();'
    confined
}

@test "each rule of the filter refuses its call" {
    # The arguments are wrong on purpose, so a call that gets through does nothing.
    cat >calls <<'END'
shmget, IPC_PRIVATE, 0, 0
semget, IPC_PRIVATE, -1, 0
msgget, 0x6e696e65, 0
mq_open, 0, 0, 0, 0
add_key, 0, 0, 0, 0, 0
request_key, 0, 0, 0, 0
keyctl, -1
memfd_create, 0, 0
socket, -1, 0, 0
io_uring_setup, 0, 0
unshare, -1
clone, CLONE_NEWUSER | CLONE_FS, 0, 0, 0, 0
clone3, 0, 0
setpriority, -1, 0, 0
sched_setaffinity, 0, 0, 0
sched_setscheduler, -1, 0, 0
sched_setattr, 0, 0, 0
ioprio_set, -1, 0, 0
prlimit64, getppid(), -1, 0, 0
END
    same "$(cut -d, -f1 calls)" \
        "$(sed -n 's/.*SCMP_SYS(\([a-z0-9_]*\)).*/\1/p' "$TOP/src/sandbox/runner/filter.c")"
    while read -r call; do
        c_program "class/${call%%,*}.c" "if (syscall(SYS_$call) < 0 && errno == ENOSYS) right();"
    done <calls
    expect 0 ninegrid judge -p class "$TICKET"
    # A kernel may be built without some of the others.
    expect 1 ninegrid judge --no-sandbox -p class/socket.c -p class/clone.c -p class/prlimit64.c "$TICKET"
    column_is verdict "WA|WA|WA"
}

@test "the filter leaves threads, child processes and a program's own limits alone" {
    c_program ana.c 'pthread_t thread; int pair[2]; struct rlimit few = {9, 9};
        if (!pthread_create(&thread, 0, (void *)getpid, 0) && !pthread_join(thread, 0)
            && !system("true") && !socketpair(AF_UNIX, SOCK_STREAM, 0, pair)
            && !prlimit(0, RLIMIT_NOFILE, &few, 0)) right();'
    confined
}

@test "the calls of a 32-bit processor do not get past the filter" {
    [[ $(uname -m) == x86_64 ]] || skip "this is not x86-64"
    c_program ana.c 'int call = 20; asm volatile("int $0x80" : "+a"(call)); right();'
    expect 1 ninegrid judge -p ana.c "$TICKET"
    # A kernel without 32-bit calls stops the program itself, with another signal.
    if ninegrid judge -q --no-sandbox -p ana.c "$TICKET"; then prints "Bad system call"; fi
}

@test "only a program that is asleep is idle" {
    # Until its child ends, the caller of this waits in the kernel, as it would for a slow disk.
    c_program class/held-up.c 'if (syscall(SYS_clone, CLONE_VFORK | CLONE_PARENT | SIGCHLD, 0, 0, 0, 0) == 0)
        { usleep(1800000); _exit(0); } right();'
    c_program class/sleeps.c 'usleep(1800000); right();'
    c_program class/waits-for-a-sleeper.c 'if (vfork() == 0) { sleep(9); _exit(0); } right();'
    expect 1 ninegrid judge -j 3 --time-limit 0.1 -p class "$TICKET"
    column_is verdict "AC|TLE|TLE"
}

@test "right programs stay right while another run judges one that forks" {
    for n in {1..40}; do ticket "t/$n.in"; done
    c_program ana.c 'right();'
    name=ngf$$
    c_program forks.c 'pthread_setname_np(pthread_self(), "'"$name"'");
        for (int i = 0; i < 30 && fork(); i++) continue;
        alarm(10); for (;;) if (fork() == 0) _exit(0); else wait(0);'
    processor=$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)
    start taskset -c "$processor" ninegrid judge -q -j 1 --memory-limit 500 -p forks.c t >/dev/null
    eventually processes_called "$name"
    expect 0 taskset -c "$processor" ninegrid judge -j 8 --time-limit 0.05 -p ana.c t
    stop TERM $!
}

@test "a bubblewrap without --size serves as well" {
    fake_bwrap 'for word; do
        [ "$word" != --size ] || { echo "bwrap: Unknown option --size" >&2; exit 1; }
    done
    exec '"$(command -v bwrap)"' "$@"'
    for n in 1 2; do ticket t/$n.in; done
    scratch_filler class/fills.c
    c_program class/notes.c 'if (access("/tmp/note", F_OK) && creat("/tmp/note", 0600) > 0) right();'
    c_program class/powerless.c 'if (umount2("/scratch", MNT_DETACH) && errno == EPERM
        && mount(0, "/scratch", 0, MS_REMOUNT, "size=99m") && !fopen("/x", "w")
        && !fopen("/proc/1/environ", "r")) right();'
    expect 0 ninegrid judge -j 1 --time-limit 10 -p class t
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
    while IFS='|' read -r cause cure; do
        fake_bwrap "echo \"bwrap: $cause\" >&2; exit 1"
        expect 2 ninegrid judge -p ana.c "$TICKET"
        says "cannot start the sandbox: bwrap: $cause; "
        says "$cure"
        same "$output" ""
    done <<'END'
loopback: Failed RTM_NEWADDR: Operation not permitted|bwrap-userns-restrict
setting up uid map: Permission denied|bwrap-userns-restrict
Creating new namespace failed: nesting depth or /proc/sys/user/max_*_namespaces exceeded (ENOSPC)|user.max_user_namespaces
Creating new namespace failed: Resource temporarily unavailable|ulimit -u
No permissions to create new namespace|container
Can't mount proc on /newroot/proc: Operation not permitted|systempaths=unconfined
Unknown option --perms|0.5 or later
something new|DIAGNOSTICS
END
}

@test "the cause that is named is not just that --size is missing" {
    c_program ana.c 'right();'
    fake_bwrap 'case " $* " in
        *" --size "*) echo "bwrap: Unknown option --size" ;;
        *) echo "bwrap: loopback: Failed RTM_NEWADDR" ;;
    esac; exit 1'
    expect 2 ninegrid judge -p ana.c "$TICKET"
    says "AppArmor"
}
