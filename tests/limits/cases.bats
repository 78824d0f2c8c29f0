#!/usr/bin/env bats
# The limits on cases, folders and archives, in ninegrid-cases(5), and on what the commands print.
load limits

# pack ARCHIVE NAME SIZE COUNT: a tar.gz with COUNT files of SIZE zeros, and then the example
# ticket. A {} in NAME is the file's number. Gzip members can be joined, so each is compressed once.
pack() {
    python3 - "$TICKET" "$@" <<'END'
import functools, gzip, pathlib, sys, tarfile
ticket, archive, name, size, count = sys.argv[1:]

@functools.cache
def header(name: str, size: int) -> bytes:
    info = tarfile.TarInfo(name)
    info.size = size
    return gzip.compress(info.tobuf())

@functools.cache
def body(data: bytes) -> bytes:
    return gzip.compress(data + bytes(-len(data) % 512), 1) if data else b""

zeros = bytes(int(size))
case = pathlib.Path(ticket).read_bytes().ljust(512)
with open(archive, "wb") as file:
    for n in range(int(count)):
        file.write(header(name.format(n), len(zeros)) + body(zeros))
    file.write(header("ticket.in", len(case)) + body(case) + body(bytes(1024)))
END
}

@test "a case may have 64 MiB, in a file, in an archive or on standard input" {
    ticket 1.in && pad 1.in $((64 * MIB))
    cp 1.in 2.in && pad 2.in $((64 * MIB + 1))
    zip -q -1 t.zip 1.in 2.in
    expect 1 ninegrid grade 1.in 2.in t.zip
    column_is status "solved|error|solved|error"
    occurs 2 "limit of 64 MiB" <<<"$output"
    expect 0 ninegrid solve <1.in
    same "$output" $'1\n5\n6\n180'
    expect 1 ninegrid solve <2.in
    says "limit of 64 MiB"
}

@test "an answer file may have 64 MiB" {
    ticket 1.in 1.out && pad 1.out $((64 * MIB))
    ticket 2.in 2.out && pad 2.out $((64 * MIB + 1))
    expect 1 ninegrid grade 1.in 2.in
    column_is status "pass|error"
    prints "limit of 64 MiB"
}

@test "folders may be nested 128 deep, on the disk or in an archive" {
    ticket "at/$(repeat 128 d/)1.in"
    ticket "over/$(repeat 129 d/)1.in"
    tar -cf at.tar -C at d
    tar -cf over.tar -C over d
    expect 1 ninegrid grade at over at.tar over.tar
    column_is status "solved|error|solved|error"
    occurs 2 "limit of 128" <<<"$output"
}

@test "the archives of a run may hold 1 GiB together" {
    # Each archive has a ticket of 512 bytes. The first two add up to 1 GiB.
    pack a.tgz '{}.out' $((64 * MIB)) 15
    pack b.tgz '{}.out' $((64 * MIB - 2 * 512)) 1
    echo >1.in && tar -cf c.tar 1.in
    expect 2 ninegrid grade a.tgz b.tgz c.tar
    same "$stderr" "c.tar: the archive holds more than the limit of 1024 MiB"
}

@test "the archives of a run may hold 1,000,000 files together" {
    # Copies of one file count too, and are the quickest to write. Each archive adds a ticket.
    pack a.tgz 1.out 0 999999
    pack b.tgz 1.out 0 0
    expect 2 ninegrid grade a.tgz b.tgz
    same "$stderr" "b.tgz: the archive has more than the limit of 1000000 files"
}

@test "a display of 50 digits follows the statement, and one of 51 gets a warning" {
    for n in 50 51; do { head -n 3 "$DISPLAY_CASE" && ones $n; } >$n.in; done
    expect 0 ninegrid grade 50.in 51.in
    column_is answer "$(repeat 50 1)|$(repeat 51 1)"
    has "<$(cells detail)" "<|warning: "
    expect 1 ninegrid grade --strict 50.in 51.in
    column_is status "solved|error"
}

@test "a ticket's digits, scratches and direction have the statement's ranges" {
    echo 1 2 3 4 5 6 7 9 0 1 2 2 1 3 3 1 >low.in
    echo 1 2 3 4 5 6 7 9 0 1 2 2 1 3 3 8 >high.in
    expect 0 ninegrid grade low.in high.in
    column_is answer "2 4 8 10000|2 4 8 180"
    for edit in 's/9/10/' 's/0 1 2/0 0 2/' 's/0 1 2/0 1 0/' 's/3 3 1/4 3 1/' 's/3 3 1/3 4 1/' \
        's/1$/0/' 's/1$/9/'; do
        sed "$edit" low.in >bad.in
        expect 1 ninegrid grade --solver lottery bad.in
        column_is status error
    done
}

@test "solve --words writes 15 digits in English, and 16 as digits" {
    expect 0 ninegrid solve --words --toggles 0 <(ninegrid tables --draw 999999999999999 codevita)
    has "<$output" "<nine hundred"
    prints trillion
    expect 0 ninegrid solve --words --toggles 0 <(ninegrid tables --draw 1000000000000000 codevita)
    same "$output" 1000000000000000
}

@test "solve --explain lists 100 readings, but not 105" {
    # With nine toggles, each position can be read as any digit.
    expect 0 ninegrid solve --explain --toggles 9 <(ones 2)
    prints "100 readings:"
    prints " 98 99"
    # The nearest count above is 105, from positions with 3, 5 and 7 candidates.
    {
        echo glyphs:
        for n in {0..9}; do echo "  $n: ['$(repeat "$n" 1)$(repeat $((9 - n)) 0)']"; done
    } >bars.yaml
    echo 101010001100000000111000000 >105.in
    expect 0 ninegrid solve --explain --glyphs bars.yaml --toggles 3 105.in
    prints "105 readings."
}

@test "solve --explain goes through 100 digits, and summarises 101" {
    expect 0 ninegrid solve --explain <(ones 100)
    prints "Position 100 "
    expect 0 ninegrid solve --explain <(ones 101)
    prints "101 with 1 candidate"
    lacks "$output" "Position 100 "
}

@test "advise takes one to four visible digits" {
    expect 2 ninegrid advise .../.../...
    for visible in 1../.../... 123/.../...; do
        expect 0 ninegrid advise --format csv $visible
        prints $'\nscratch,'
    done
    expect 0 ninegrid advise --format csv 123/4../...
    prints $'\nline,'
    expect 2 ninegrid advise 123/45./...
}

@test "an audit lists five cases for each fault" {
    tickets t 5 '1 5 6 0'
    expect 1 ninegrid audit t
    occurs 5 't/[0-9]\.in.*payout' <<<"$output"
    lacks "$output" " more"
    tickets t 6 '1 5 6 0'
    expect 1 ninegrid audit t
    occurs 5 't/[0-9]\.in.*payout' <<<"$output"
    prints "1 more"
}
