#!/usr/bin/env bats
# Examples and drawings as they are copied from a page.
load common

# pasted FILE INPUT_LABEL OUTPUT_LABEL OUTPUT: the example ticket, between labels.
pasted() {
    { printf '%b' "$2" && cat "$TICKET" && printf '%b' "$3" "$4"; } >"$1"
}

@test "under any label, the output that follows is the answer: right or wrong" {
    while IFS='|' read -r before label after; do
        pasted 1.in "$before" "$label" "1\n5\n6\n180\n$after"
        pasted 2.in "$before" "$label" "1\n5\n6\n72\n$after"
        expect 1 ninegrid grade 1.in 2.in
        column_is status "pass|fail"
    done <<'END'
|Output\n|
Input: |Output: |
Sample Input 1\n|\nsample output :\n|Explanation\n1 + 5 + 9 is 15, which pays 180.\n
### 输入样例：\n```in\n|```\n### 输出样例：\n```out\n|```\n代码长度限制 16 KB\n
inputCopy\n|outputCopy\n|Note\nSee 3 above.\n
Входные данные\n|Выходные данные\n|
예제 입력 1\n|예제 출력 1\n|
入力例 1\n|出力例 1\n|
Entrada\n|Saída\n|
END
}

@test "Chinese labels are read in GBK too" {
    pasted 1.txt '输入样例：\n' '输出样例：\n' '1\n5\n6\n72\n'
    iconv -t GBK 1.txt >1.in
    expect 1 ninegrid grade --encoding GBK 1.in
    column_is expected "1 5 6 72"
}

@test "Markdown that closes after an output is not part of it" {
    pasted 1.in '' '**Output: ' '1 5 6 180**\n'
    pasted 2.in '' 'Output: `' '1 5 6 180`\n'
    expect 0 ninegrid grade 1.in 2.in
    column_is status "pass|pass"
}

@test "an answer file comes before the pasted output" {
    pasted 1.in '' 'Output\n' '1\n5\n6\n180\n'
    echo 1 5 6 72 >1.out
    expect 1 ninegrid grade 1.in
    column_is expected "1 5 6 72"
}

@test "a second example is not dropped in silence" {
    pasted one '' 'Output\n' '1\n5\n6\n180\n'
    { cat one && echo Input && cat one; } >1.in
    expect 0 ninegrid grade 1.in
    column_is case "1.in#1|1.in#2"
    expect 1 ninegrid solve 1.in
    says "1.in:14:1: found a second example"
    echo 1 5 6 180 >1.out
    expect 1 ninegrid grade 1.in
    column_is status error
}

@test "a drawing alone is read with seven-segment, under any margin" {
    for margin in '' '    ' $'\t'; do
        printf '%s\n' "$margin _  _ " "$margin _| _|" "$margin|_  _|" >23.in
        expect 0 ninegrid grade 23.in
        column_is table seven-segment
        column_is answer 52
    done
}

@test "two displays in one file are an error" {
    entry=('    _  _     _  _  _  _  _ ' '  | _| _||_||_ |_   ||_||_|' '  ||_  _|  | _||_|  ||_| _|' '')
    printf '%s\n' "${entry[@]}" "${entry[@]}" >two.in
    expect 1 ninegrid grade two.in
    prints "nothing may follow it"
}

@test "a lost top row is taken as empty, with a warning if the display is then Invalid" {
    printf '  ||_|\n  |  |\n' >14.in
    printf '| ||_|\n _  _ \n' >invalid.in
    expect 0 ninegrid grade 14.in invalid.in
    # The 1 may be a 7.
    column_is answer "88|Invalid"
    [[ $(cells detail) == '|warning: '*'top row'* ]]
}

@test "nor is one that has no label for its input" {
    for between in 'Example 2:\n' '\nTest 2\n' '~~~\n~~~\n'; do
        pasted 1.in 'Input:\n' 'Output:\n' "1\n5\n6\n180\n$between$(cat "$TICKET")\nOutput: 0\n"
        expect 1 ninegrid grade 1.in
        [[ $(cells status) == pass\|@(fail|error) ]]
    done
}

@test "a short answer on its label's line counts, and a label with no output is an error" {
    { cat "$DISPLAY_CASE" && echo 'Expected output 113'; } >1.in
    { cat "$DISPLAY_CASE" && echo 'Output: 17888.'; } >2.in
    pasted 3.in '' 'Output:\n' ''
    pasted 4.in '输入样例:\n' '结尾无空行\n输出样例:\n' '1\n5\n6\n180\n结尾无空行\n'
    expect 1 ninegrid grade .
    column_is status "fail|pass|error|pass"
}

@test "a comment that could be a label is a comment wherever the case needs it to be" {
    pasted 1.in '## Output is in 1.out\n' '' ''
    pasted 2.in '# Output\n' '' ''
    sed '4i # answer' "$TICKET" >3.in
    pasted 4.in '' '# Output\n' ''
    expect 0 ninegrid grade .
    column_is answer "1 5 6 180|1 5 6 180|1 5 6 180|1 5 6 180"
}

@test "a drawing that lost its leading spaces, or a top row with bars in it, gets a warning" {
    printf '\n|_|\n|\n' >4.in
    printf '\n|  |\n|  |\n' >11.in
    printf '  | _| _|\n  ||_  _|\n' >123.in
    expect 0 ninegrid grade .
    same "$(grep -c 'warning: ' <<<"$output")" 3
}
