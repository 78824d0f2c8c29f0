# Builds odd_disk.c, and runs commands with it preloaded.

setup_file() {
    gcc -O2 -shared -fPIC -o "$BATS_FILE_TMPDIR/odd.so" "$TOP/tests/disks/odd_disk.c"
}

ODD_DISK=(LD_PRELOAD="$BATS_FILE_TMPDIR/odd.so" ASAN_OPTIONS=verify_asan_link_order=0)

# odd VARIABLE=VALUE COMMAND...
odd() {
    env "${ODD_DISK[@]}" "$@"
}
