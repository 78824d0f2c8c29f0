#!/usr/bin/env bats
# File systems that are not like ours.
load ../cli/common
load odd_disk

@test "a short read is not the end of a file" {
    # Each digit is a faultless 1, and with no toggles the display reads as itself.
    python3 -c 'print(("001" * 8000 + "\n") * 3, end="")' >1.in
    python3 -c 'print("1" * 8000)' >1.out
    zip -q0 t.zip 1.in 1.out
    for longest in 65512 4096 1000; do
        expect 0 odd LONGEST_READ=$longest ninegrid grade --toggles 0 1.in t.zip
        column_is status "pass|pass"
    done
}

@test "files are written with neither link nor RENAME_NOREPLACE, and still replace nothing" {
    expect 0 odd NO_LINKS=1 ninegrid generate lottery t --count 2
    rm t/2.out
    # The second name finds the answer there already.
    expect 0 odd NO_LINKS=1 ninegrid grade -j 1 --write-answers t/2.in t/2.in
    says "2 pass, 0 fail, 0 solved, 0 error; 0 skipped; wrote 1 answer file"
    same "$(find t -type f | sort | xargs)" "t/1.in t/1.out t/2.in t/2.out"
    expect 0 ninegrid grade --strict --require-answers t
}

@test "a listing that fails part of the way is an error" {
    ticket a/1.in a/1.out && ticket b/in/1.in b/out/1.out
    expect 1 odd FAILING_LIST=1.out ninegrid grade a b/in
    column_is status "error|error"
    prints "Input/output error"
}
