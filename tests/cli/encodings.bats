#!/usr/bin/env bats
# Text that is not UTF-8 is read in the stated encoding, or is refused where it would matter.
load class

ADVICE="--encoding, or with a line such as 'encoding: GBK' in ninegrid.yaml"

gbk() { printf '%s' "$1" | iconv -f UTF-8 -t GBK; }
make_zip() { python3 "$TOP/tests/archives/make_zip.py" "$@"; }

@test "a stored GBK folder gives errors with the line to add, and that line fixes it" {
    copy "$TOP/tests/samples/gbk" t
    expect 1 ninegrid grade t
    column_is status "pass|error|error|error"
    same "$(grep -cF -e "$ADVICE" <<<"$output")" 3
    grep -o "encoding: [A-Z]*" <<<"$output" | head -n 1 >t/ninegrid.yaml
    expect 1 ninegrid grade t
    column_is status "pass|fail|pass|pass"
    column_is expected "1 5 6 180|1 5 6 72|1 5 6 180|1 5 6 180"
}

@test "an answer below an undecoded label is never left unchecked" {
    for below in $'输出：\n1 5 6 72' '输出：1 5 6 72' '答案：１ ５ ６ ７２' $'说明\n\n输出：8'; do
        { echo Input && cat "$TICKET" && echo && gbk "$below"; } >1.in
        expect 1 ninegrid grade 1.in
        column_is status error
        prints "$ADVICE"
    done
    ticket t/1.in t/1.out
    gbk '输出：1 5 6 72' >t/1.ans
    expect 1 ninegrid grade t
    column_is status error
    prints "$ADVICE"
}

@test "undecoded titles, comments and prose need no option" {
    { gbk $'第一组\n' && cat "$TICKET" && gbk $'# 说明 1\n'; } >1.in
    gbk $'答案\n1 5 6 180\n' >1.out
    { echo Input && cat "$TICKET" && printf 'Output\n1 5 6 180\n\nLe r\xe9sultat est 180\n'; } >2.in
    expect 0 ninegrid grade .
    column_is status "pass|pass"
}

@test "each folder has its own encoding, and the option overrides it" {
    ticket t/a/1.in && ticket t/b/1.in && ticket t/b/2.in
    echo 'encoding: GBK' >t/ninegrid.yaml
    echo 'encoding: CP1251' >t/b/ninegrid.yaml
    gbk '输出：1 5 6 180' >t/a/1.out
    echo 'Вывод: 1 5 6 180' | tee t/b/2.out | iconv -t CP1251 >t/b/1.out
    expect 0 ninegrid grade t
    column_is status "pass|pass|pass"
    expect 1 ninegrid grade --encoding ASCII t
    column_is status "error|error|pass"
}

@test "an unknown encoding is refused, and so is one that drops bytes" {
    for name in klingon '' GBK//IGNORE '[GBK]'; do
        expect 2 ninegrid solve --encoding "$name" "$TICKET"
        says "iconv -l"
        echo "encoding: $name" >ninegrid.yaml
        ticket 1.in
        expect 2 ninegrid grade 1.in
        says "ninegrid.yaml:1:"
        rm ninegrid.yaml
    done
}

@test "solve and tables take the option" {
    { gbk '输入：' && cat "$TICKET"; } >1.in
    expect 0 ninegrid solve --encoding GBK 1.in
    same "$output" $'1\n5\n6\n180'
    ninegrid tables --format csv classic | iconv -t UTF-16LE >wide.csv
    expect 2 ninegrid tables --format csv wide.csv
    says --encoding
    expect 0 ninegrid tables --format csv --encoding UTF-16LE wide.csv
    same "$output" "$(ninegrid tables --format csv classic)"
    echo 'encoding: UTF-16LE' >ninegrid.yaml
    expect 0 ninegrid tables --format csv wide.csv
    same "$output" "$(ninegrid tables --format csv classic)"
}

@test "swap records the option and keeps each file's encoding" {
    mkdir t
    { gbk '输入：' && cat "$TICKET"; } | iconv -f GBK -t UTF-16LE >t/1.in
    printf '1\n5\n6\n180\n' | iconv -t UTF-16LE >t/1.out
    ninegrid tables --format yaml classic | sed 's/\b180\b/181/' >new.yaml
    expect 0 ninegrid swap --encoding UTF-16LE --payouts ./new.yaml t
    cmp t/1.out <(printf '1\n5\n6\n181\n' | iconv -t UTF-16LE)
    expect 0 ninegrid grade t
    column_is status pass
}

@test "swap does not override a subfolder's encoding" {
    ticket t/a/1.in t/a/1.out
    echo 'encoding: BIG5' >t/a/ninegrid.yaml
    expect 1 ninegrid swap --encoding GBK t
    [[ ! -e t/ninegrid.yaml ]]
}

@test "a zip's names are kept as bytes, or decoded by the settings above it" {
    mkdir d
    make_zip d/t.zip $'Zo\xeb Fran\xe7oise.in' "$TICKET"
    expect 0 ninegrid grade d/t.zip
    column_is case 'd/t.zip/Zo\xeb Fran\xe7oise.in'
    echo 'encoding: CP1252' >ninegrid.yaml
    expect 0 ninegrid grade d/t.zip
    column_is case 'd/t.zip/Zoë Françoise.in'
}

@test "a backslash that may be half of a character never divides a name" {
    # In GBK, the second byte of both 乗 and 俓 is that of a backslash.
    make_zip flat.zip "$(gbk 乗1.in)" "$TICKET" "$(gbk 俓1.in)" "$TICKET"
    expect 2 ninegrid grade flat.zip
    says "flat.zip: "
    says "$ADVICE"
    expect 0 ninegrid grade --encoding GBK flat.zip
    column_is case 'flat.zip/乗1.in|flat.zip/俓1.in'
    make_zip deep.zip "$(gbk t/乗1.in)" "$TICKET"
    expect 0 ninegrid grade deep.zip
    has "$(cells case)" '\1.in'
    make_zip sjis.zip "$(printf 表 | iconv -t SHIFT_JIS)\\1.in" "$TICKET"
    expect 0 ninegrid grade --encoding SHIFT_JIS sjis.zip
    column_is case 'sjis.zip/表/1.in'
}

@test "a roster that is matched on ids keeps its bytes with no option" {
    shell_program c/20240001.sh
    printf 'ID,Name,Grade\n20240001,Zo\xeb,\n' >r.csv
    mark 0 -p c --roster r.csv
    same "$output" $'ID,Name,Grade\n20240001,Zo\xeb,100.00'
}

@test "Moodle's id is confirmed by the ASCII letters of an undecoded name" {
    local header='Identifier,Full name,Grade,Maximum Grade'
    shell_program 'c/Zoë Ng_11_assignsubmission_file_/a.sh'
    printf '%s\nParticipant 11,Zo\xeb Ng,,100.00\n' "$header" >r.csv
    mark 0 -p c --roster r.csv
    prints $'Zo\xeb Ng,100.00,100.00'
    printf '%s\nParticipant 11,Ren\xe9 Ng,,100.00\n' "$header" >r.csv
    mark 2 -p c --roster r.csv
    says "$ADVICE"
}

@test "a name or a header that must be matched needs the encoding" {
    shell_program c/Zoë.sh
    printf 'Name,Grade\nZo\xeb,\n' >r.csv
    mark 2 -p c --roster r.csv
    says "r.csv: no row matches"
    says "$ADVICE"
    gbk $'Name,成绩\nana,\n' >h.csv
    mark 2 -p c --roster h.csv --column 成绩
    says "$ADVICE"
    shell_program $'d/Zo\xeb.sh'
    printf 'Name,Grade\nZoë,\n' >u.csv
    mark 2 -p d --roster u.csv
    says "$ADVICE"
    echo 'encoding: CP1252' >ninegrid.yaml
    mark 0 -p c --roster r.csv
    same "$output" $'Name,Grade\nZo\xeb,100.00'
    mark 0 -p d --roster u.csv
    same "$output" $'Name,Grade\nZoë,100.00'
}

@test "undecoded names that differ only in the case of a second byte are not merged" {
    shell_program $'c/\x81A.sh'
    printf 'Name,Grade\n\x81a,\n' >r.csv
    mark 2 -p c --roster r.csv --id-column Name
    says "$ADVICE"
}

@test "a source needs the encoding only if the answers are not ASCII" {
    need_sandbox
    shell_program c/ana.sh "$(gbk $'# 注释\nread -r x; echo "$x"')"
    save t/1.in leap && save t/1.out leap
    expect 0 ninegrid judge --solver none -p c t
    save t/1.in "$(gbk 闰年)" && save t/1.out "$(gbk 闰年)"
    expect 2 ninegrid judge --solver none -p c t
    says "t/1.out: this answer is not UTF-8"
    echo 'encoding: GBK' >t/ninegrid.yaml
    expect 0 ninegrid judge --solver none -p c t
    save d/ana.py "$(gbk $'# coding: gbk\nprint("闰年")')"
    expect 2 ninegrid judge --solver none -p d t
    says "d/ana.py: this source is not UTF-8"
    expect 0 ninegrid judge --encoding GBK --solver none -p d t
}
