#!/usr/bin/env bats
# Files as people have them. In tests/samples, ".line-N" in a name is the line to be reported.
load common

line_in_name() {
    [[ $1 =~ \.line-([0-9]+) ]] && echo "${BASH_REMATCH[1]}"
}

@test "every spelling passes silently" {
    expect 0 ninegrid grade "$SAMPLES/forms"
    same "$(grep -c ',pass,.*,$' <<<"$output")" "$(find "$SAMPLES/forms" -name '*.in' | wc -l)"
}

@test "a broken promise is a warning, and an error under --strict" {
    expect 0 ninegrid grade "$SAMPLES/warned"
    same "$(grep -c ',pass,.*warning: ' <<<"$output")" 5
    expect 1 ninegrid grade --strict "$SAMPLES/warned"
    column_is status "error|error|error|error|error"
}

@test "--strict holds cases and answers to the byte" {
    for n in 1 2 3 4; do ticket $n.in $n.out; done
    sed -i 's/$/\r/' 2.in
    truncate -s -1 3.out
    sed -i '2s/$/ /' 4.in
    expect 1 ninegrid grade --strict .
    column_is status "pass|error|error|error"
    prints "line 2, column 6: expected a line end, found a space"
}

@test "every malformed case is an error at its line" {
    for file in "$SAMPLES"/refused/*.in; do
        expect 1 ninegrid grade "$file"
        prints ",error,,,\"line $(line_in_name "$file" || true)"
    done
}

@test "every layout gives three passes in natural order" {
    for folder in "$SAMPLES"/layouts/*; do
        cd "$folder"
        expect 0 ninegrid grade .
        column_is status "pass|pass|pass"
        same "$(cells case | tr -dc '0-9|' | sed -E 's/(^|\|)0/\1/g')" "1|2|10"
    done
}

@test "a file is a case by its content, even with a mistake; a lone answer is an error" {
    ticket good.txt
    sed '$s/7/9/' "$TICKET" >mistaken
    echo "Due on 3 May, 10 marks" >notes.txt
    echo 5 >lost.out
    expect 1 ninegrid grade .
    column_is case "./good.txt|./lost.out|./mistaken"
    column_is status "solved|error|error"
    says "lost.out: error: an answer file with no case"
}

@test "a malformed answer file is an error that names it" {
    ticket 1.in
    printf '1\n5\n6\n18o\n' >1.out
    expect 1 ninegrid grade .
    prints "line 4, column 1: expected a whole number, found '18o' (in the answer file 1.out)"
}

@test "every spelling of a table means the same" {
    for name in classic codevita; do
        for file in "$SAMPLES/tables/same-as-$name"/*; do
            same "$(ninegrid tables "$file" | tail -n +2)" "$(ninegrid tables $name | tail -n +2)"
        done
    done
}

@test "every bad table is refused at its line, before any case is read" {
    for file in "$SAMPLES"/tables/refused/*; do
        name=${file##*/}
        expect 2 ninegrid grade "--${name%%-*}" "$file" "$FIXTURES"
        same "$output" ""
        [[ $stderr =~ ^"$file":$(line_in_name "$file" || echo '[0-9]+'): ]]
    done
}

@test "a line that starts with a word is a title" {
    for title in 'L1-072 刮刮彩票' 第1组 'No. 3' T1 Q1: '====== Test 1 ========================'; do
        same "$({ echo "$title" && cat "$TICKET"; } | ninegrid solve | xargs)" "1 5 6 180"
    done
}

@test "glyph rows in unknown marks are not taken for a title" {
    for edit in 'y/10/X./' 's/1/█/g; s/0/·/g' 's/^/row: /' 's/.../& /g; y/10/ab/'; do
        sed "1,3{$edit}" "$DISPLAY_CASE" >odd.in
        expect 1 ninegrid solve odd.in
        says "odd.in:1:"
    done
}

@test "a drawn 1 is a display" {
    same "$(printf '\n  |\n  |\n' | ninegrid solve --glyphs seven-segment)" 8
}

@test "nothing that looks like test data is skipped in silence" {
    ticket sample_input_1.txt sample_result_1.txt
    ticket readme.in readme.out
    head -n 3 "$TICKET" >cut.txt
    expect 1 ninegrid grade .
    column_is status "error|pass|solved|error"
    says "sample_result_1.txt: error: an answer file with no case"
}
