#!/usr/bin/env bats
# Archives as arguments of grade.
load ../cli/common

ANSWER=$FIXTURES/lottery/example.out

make_zip() { python3 "$BATS_TEST_DIRNAME/make_zip.py" "$@"; }

# overwrite FILE OFFSET BYTES
overwrite() { printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }

# refused ARCHIVE WHY
refused() {
    expect 2 ninegrid grade "$TICKET" "$1"
    same "$output" ""
    says "$1: "
    says "$2"
}

@test "an archive of any kind is graded as the folder it holds" {
    copy "$SAMPLES/layouts" l
    ninegrid grade -v l >folder.csv 2>folder.txt
    for name in a.zip a.tar a.tgz a.tar.bz2 a.tar.xz a.tar.zst a.7z a.cpio; do
        bsdtar -acf $name l
        expect 0 ninegrid grade -v $name
        same "${output//$name\//}" "$(cat folder.csv)"
        same "${stderr//$name\//}" "$(cat folder.txt)"
    done
    mv a.zip download
    expect 0 ninegrid grade download/l/usaco download/l/dmoj/grid.in.2
    column_is status "pass|pass|pass|pass"
    expect 2 ninegrid grade download/missing
    says "no such file or folder"
}

@test "its settings and tables apply, over those of the folder it is in" {
    ticket t/a/1.in && ticket t/b/1.in && ticket t/c/1.in
    sed 's/15: 180/15: 7/' "$TOP/tables/payouts/classic.yaml" >t/mine.yaml
    echo 'payouts: ../mine.yaml' >t/a/ninegrid.yaml
    echo 'payouts: classic' >t/b/ninegrid.yaml
    (cd t && zip -qr ../t.zip .) && rm -r t
    echo 'payouts: ladder' >ninegrid.yaml
    expect 0 ninegrid grade t.zip
    column_is answer "1 5 6 7|1 5 6 180|1 5 6 1000"
    expect 0 ninegrid grade t.zip/a/1.in
    column_is answer "1 5 6 7"
    echo 'payout: x' >bad.yaml
    make_zip bad.zip 1.in "$TICKET" ninegrid.yaml bad.yaml
    expect 2 ninegrid grade bad.zip
    says "bad.zip/ninegrid.yaml:1:1: unknown key"
}

@test "nothing in it can name a file outside it" {
    cp "$TOP/tables/payouts/ladder.yaml" outside.yaml
    for table in ../outside.yaml "$PWD/outside.yaml"; do
        echo "payouts: $table" >settings
        make_zip t.zip 1.in "$TICKET" ninegrid.yaml settings
        expect 2 ninegrid grade t.zip
        says "target is not in the archive"
    done
    ticket outside.in && mkdir t && ticket t/real.in
    ln -s ../outside.in t/1.in && ln -s "$TICKET" t/2.in && ln -s 3.in t/3.in
    ln -s real.in t/4.in && ln t/real.in t/5.in
    tar -C t -cf t.tar .
    expect 1 ninegrid grade t.tar
    column_is status "error|error|error|solved|solved|solved"
    printf '#mtree\n./1.in type=file contents=%s\n' "$TICKET" >list.tar
    refused list.tar "cannot be read"
}

@test "names that climb out or start at the root are kept inside" {
    make_zip t.zip ../1.in "$TICKET" /abs/2.in "$TICKET" a/../../3.in "$TICKET" ./b//4.in "$TICKET"
    expect 0 ninegrid grade t.zip
    column_is case "t.zip/1.in|t.zip/a/3.in|t.zip/abs/2.in|t.zip/b/4.in"
}

@test "two different files of one name are an error, and equal ones are not" {
    echo 1 5 6 72 >wrong
    make_zip t.zip 1.in "$TICKET" 1.out wrong 1.out "$ANSWER" 2.in "$TICKET" 2.in "$TICKET"
    expect 1 ninegrid grade t.zip
    column_is status "error|solved"
    prints "two different files of this name"
    make_zip t.zip a "$TICKET" a/1.in "$TICKET"
    refused t.zip "a file and a folder of one name"
}

@test "names are UTF-8, else in the stated encoding, in any locale; a backslash divides only after that" {
    # In GB18030, the second byte of 乗 is that of a backslash.
    make_zip raw.zip "$(printf '测试\\乗.in' | iconv -f UTF-8 -t GB18030)" "$TICKET" '数据\1.in' "$TICKET"
    python3 -c 'import sys, zipfile; zipfile.ZipFile("marked.zip", "w").write(sys.argv[1], "\u6d4b.in")' "$TICKET"
    for locale in C C.UTF-8; do
        LC_ALL=$locale expect 0 ninegrid grade --encoding GB18030 raw.zip marked.zip
        column_is case "raw.zip/数据/1.in|raw.zip/测试/乗.in|marked.zip/测.in"
    done
}

@test "a bad checksum is status 2, even in a file that is no case" {
    head -c 9000 /dev/zero >picture.png
    make_zip t.zip 1.out "$ANSWER" 1.in "$TICKET"
    overwrite t.zip 35 2
    refused t.zip "damaged"
    make_zip t.zip p.png picture.png 1.in "$TICKET"
    overwrite t.zip 8000 x
    refused t.zip "p.png"
}

@test "a changed digit in a gzip is noticed" {
    cat "$DISPLAY_CASE" >1.in && echo 17888 >1.out
    tar -cf - 1.in 1.out | python3 -c '
import gzip, sys
sys.stdout.buffer.write(gzip.compress(sys.stdin.buffer.read(), 0).replace(b"17888", b"17889"))' >t.tgz
    refused t.tgz "incorrect data check"
}

@test "an archive that is cut between two files is not whole" {
    ticket 1.in 1.out
    tar -cf - 1.in 1.out | head -c 1024 >t.tar
    refused t.tar truncated
    gzip t.tar
    refused t.tar.gz truncated
    zip -q inner.zip 1.in 1.out
    head -c -30 inner.zip >t.zip
    refused t.zip truncated
    make_zip outer.zip inner.zip inner.zip 2.in "$TICKET"
    head -c $((39 + $(wc -c <inner.zip))) outer.zip >t.zip
    refused t.zip truncated
}

@test "no changed byte and no cut gives another report" {
    ticket 1.in 1.out
    zip -qX t.zip 1.in 1.out
    for name in t.tgz t.tar.xz t.7z; do bsdtar -acf $name 1.in 1.out; done
    python3 "$BATS_TEST_DIRNAME/damage.py" t.*
}

@test "an empty file, or one that is no archive, is status 2" {
    touch empty.zip
    refused empty.zip "the file is empty"
    echo '<html>Please log in</html>' >page.zip
    refused page.zip "cannot be read"
    gzip <"$TICKET" >1.in.gz
    refused 1.in.gz "cannot be read"
}

@test "encrypted or Deflate64 entries are status 2" {
    ticket 1.in 1.out
    zip -qP secret t.zip 1.in 1.out
    refused t.zip "encrypted"
    make_zip t.zip 1.in "$TICKET"
    overwrite t.zip 8 '\x09'
    overwrite t.zip $((34 + $(wc -c <"$TICKET") + 10)) '\x09'
    refused t.zip "deflation-64-bit"
}

@test "a huge entry costs one row, under a cap of 1 GiB" {
    python3 - "$TICKET" <<'END'
import sys, zipfile
with zipfile.ZipFile("t.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
    with archive.open("1.in", "w") as entry:
        for _ in range(1024):
            entry.write(bytes(1 << 20))
    archive.write(sys.argv[1], "2.in")
END
    [[ -n ${SANITIZE-} ]] || ulimit -v 1048576
    expect 1 ninegrid grade t.zip
    column_is status "error|solved"
    prints "limit of 64 MiB"
}

@test "an archive in a folder is skipped, and none is written into or over" {
    ticket t/1.in
    zip -qr t/old.zip t
    expect 0 ninegrid grade -v t
    says "t/old.zip: skipped"
    copy t before
    expect 2 ninegrid grade --write-answers t t/old.zip
    says "cannot write into the archive"
    expect 2 ninegrid grade -o t/old.zip t/old.zip
    diff -r before t
}

@test "a command that opens no archive does not load the library" {
    ticket t/1.in && zip -qr t.zip t
    same "$(LD_DEBUG=files ninegrid grade t 2>&1 | grep -c libarchive)" 0
    LD_DEBUG=files ninegrid grade t.zip 2>&1 | grep -q libarchive
}

@test "a tar with a stretch of zeros where a case was is damaged" {
    for n in 1 2 3; do ticket t/$n.in t/$n.out; done
    tar --sort=name -cf t.tar t
    dd if=/dev/zero of=t.tar bs=1 count=2048 conv=notrunc seek="$(grep -abo t/2.in t.tar | cut -d: -f1)"
    gzip -k t.tar
    for file in t.tar t.tar.gz; do
        expect 2 ninegrid grade $file
        says "damaged"
    done
}

@test "Zip64, a gzip of several members, iso, cab, lha and ar are read completely" {
    ticket 1.in 1.out
    ticket 2.in && echo 1 5 6 72 >2.out
    files=(1.in 1.out 2.in 2.out)
    zip -q -fz a.zip "${files[@]}"
    grep -qa $'PK\6\6' a.zip
    tar -cf - "${files[@]}" | split -b 1536 --filter gzip >a.tgz
    bsdtar --format iso9660 -cf a.iso "${files[@]}"
    bsdtar --format argnu -cf a.ar "${files[@]}"
    python3 "$BATS_TEST_DIRNAME/make_rare.py" cab "${files[@]}" >a.cab
    python3 "$BATS_TEST_DIRNAME/make_rare.py" lha "${files[@]}" >a.lzh
    for name in a.*; do
        expect 1 ninegrid grade "$name"
        column_is status "pass|fail"
    done
}

@test "an archive with more than a million files is refused" {
    python3 -c '
import sys
def entry(name):
    return b"070707%018o%012o%06o%017o%06o%011o%s\0" % (0o100644, 0, 1, 0, len(name) + 1, 0, name)
sys.stdout.buffer.write(entry(b"1.in") * 1000001 + entry(b"TRAILER!!!"))' | gzip -1 >a.cpio.gz
    refused a.cpio.gz "more than the limit of 1000000 files"
}
