#!/usr/bin/env bats
# Whole problem statements, with any number of examples.
load common

ONE='1 2 3 4 5 6 7 8 0 1 1 2 2 2 3 7'
TWO='9 8 7 6 0 4 3 2 1 3 3 1 2 2 1 3'

# gives STATUSES: the statement on standard input has rows with these statuses.
gives() {
    cat >s.md
    run --separate-stderr ninegrid grade s.md
    echo "$output"
    column_is status "$1"
}

@test "the sample statements" {
    cd "$SAMPLES/statements"
    expect 1 ninegrid grade ticket.md display.txt ticket-after-code.txt second-is-wrong.txt
    column_is case "$(printf '%s|' {ticket.md,display.txt}\#{1,2} ticket-after-code.txt second-is-wrong.txt\#1)second-is-wrong.txt#2"
    column_is status "pass|pass|pass|pass|pass|pass|fail"
}

@test "examples on one line, or on the lines of their labels, are all read" {
    gives "pass|fail" <<<"Input: $ONE Output: 1 5 6 180 Input: $TWO Output: 1 8 6 999"
    gives "pass|fail" <<<"Example 1: $ONE Output: 1 5 6 180"$'\n'"Example 2: $TWO Output: 1 8 6 999"
    gives "solved|pass" <<<$'Input\n'"$ONE"$'\nInput\n'"$TWO"$'\nOutput\n1 8 6 10000'
}

@test "prose, constraints and figures near the labels are ignored" {
    gives "pass|pass" <<END
Input
1 <= row, column <= 3
Output: 4 lines, as below.
For example:
1 2 3
4 5 6
7 8 0
is a ticket.

**Sample Input 1**
$ONE
Note that the last line has no newline.
**Sample Output 1**
1 5 6 180

Explanation: we read
$ONE
and then 1 + 5 + 9 = 15, so
Answer: 180
输入样例 1
$ONE
输出样例 1-1
1 5 6 180
END
}

@test "a mistake in a labelled example, or a case outside any, is an error row" {
    good=$'Input\n'"$ONE"$'\nOutput\n1 5 6 180\n'
    for bad in $'Input\n1 2 3\n4 x 6\n7 8 0\n1 1 2 2 2 3 7' $'Input\n1 2 3' "Input: ${TWO/7/x}" \
        $'Input\n1 2 3\nfour five sixx\n7 8 0 1 1 2 2 2 3 7' $'Input\nlost\nOutput\n1 8 6 10000' \
        $'Input\n'"$TWO"$'\nAusgabe\n1 8 6 999' $'Input\n'"$TWO"$'\nOutput\nlots' \
        $'Now try this one:\n'"$TWO" $'For example, take\n'"$TWO"; do
        gives "pass|error" <<<"$good$bad"
        gives "error|pass" <<<$'Sum | Coins\n6 | 10,000\n\nRead on.\n'"$bad"$'\n'"$good"
    done
}

@test "an answer that cannot be checked is an error, and is not overwritten" {
    copy "$SAMPLES/statements/unchecked" t
    expect 1 ninegrid grade t/{label-with-a-remark.md,misspelt-label.txt,no-labels.md,not-written-yet.md}
    column_is status "pass|fail|error|pass|error|pass|error"
    says "misspelt-label.txt:10:1:"
    says "not-written-yet.md:15:1:"
    mv t/misspelt-label.txt 1.in
    expect 1 ninegrid grade --write-answers=all 1.in
    same "$(echo 1.*)" 1.in
    display=$(cat "$DISPLAY_CASE")
    for answer in $'Sample Ouput\nInvalid' 'Ausgabe: 8' 'Sample Ouput 17889' $'Note\nSee above.\nOutput\n1788O'; do
        gives error <<<$'Input\n'"$display"$'\n'"$answer"
    done
}

@test "a repeated case is an error only if it has an answer of its own" {
    good=$'Input\n'"$ONE"$'\nOutput\n1 5 6 180\nAs we saw:\n'"$ONE"
    gives pass <<<"$good"$'\n1 + 5 + 9 = 15'
    gives "pass|error" <<<"$good"$'\n\n1 5 6 999'
    gives "pass|error" <<<"$good"$'\ngives\n1 5 6 999'
}

@test "a sample's label needs a case, but a heading does not" {
    good=$'Sample Input 1\n'"$ONE"$'\nSample Output 1\n1 5 6 180\n'
    for promise in 'Sample Input 2' '输入样例' '# Input 2 (hard)' $'Example 2\nInput\nto follow'; do
        gives "pass|error" <<<"$good$promise"
    done
    gives "error|pass" <<<$'Sample Input 0\n'"$good"
    gives "solved|error" <<<"$ONE"$'\nSample Input 2'
    gives pass <<<$'Input\nA ticket.\nOutput\nIts prize.\n## Sample inputs\n入力例 1\n'"$good"$'Notes\nExample 1\nEasy.'
    gives "solved|solved" <<<$'Input\n'"$ONE"$'\nPart 2\nInput\n'"$(cat "$DISPLAY_CASE")"$'\nPart 3'
}

@test "HTML is refused, but a tag in Markdown is not" {
    for page in $'<!DOCTYPE html>\nInput\n'"$ONE" '<h3>Input</h3><pre class="in"><code>'"$ONE"'</code></pre>'; do
        gives error <<<"$page"
        prints "save the page as text"
    done
    gives pass <<<$'<h1>Tickets</h1>\nInput\n'"$ONE"$'\nOutput\n1 5 6 180'
}

@test "spoiling any one answer of any statement never leaves status 0" {
    python3 -B "$BATS_TEST_DIRNAME/../rules/spoil_statements.py" "${FIRST_SEED:-1}" "${SEEDS:-200}"
}

@test "a statement in a comment is read" {
    expect 0 ninegrid grade "$SAMPLES"/statements/in-comments/*
    column_is status "pass|pass|pass"
    for margin in '# ' '## ' '-- ' '% ' '> > ' '>' '//' '/// ' '//! ' ';; ' $'\t * ' '> // '; do
        printf '%s\n' Input "$ONE" '' Output '1 5 6 180' Input "$TWO" 'Output: 1 8 6 999' |
            sed "s,^,$margin," | gives "pass|fail"
    done
    for closer in '*/' '"""' "'''" '-->'; do
        gives pass <<<$'Input\n'"$(cat "$DISPLAY_CASE")"$'\nOutput\n17888'"$closer"$'\nx = 1'
        gives pass <<<$'Input\n'"$ONE"$'\nOutput\n1 5 6 180\n'"$closer"$'\n36, 720'
        gives solved <<<$'Input\n'"$ONE"$'\n'"$closer"$'\nint main() {}'
    done
}

@test "a position counts the margin" {
    gives error <<<$'/*\n * Input\n * 1 2 3\n * 4 x 6\n * 7 8 0 1 1 2 2 2 3 7\n */'
    says "s.md:4:6:"
}

@test "lights and comments are not margins" {
    # Every row of this 0 starts with a light and a space.
    zero=$'# # #\n# . #\n# # #'
    glyphs=$(head -n 3 "$DISPLAY_CASE" | tr 10 '#.' | sed 's/./& /g')
    gives solved <<<$'# Input\n'"$glyphs"$'\n# the display\n'"$zero"
    column_is answer 16 # 0 + 2 + 6 + 8
    for margin in '# ' '// ' ' * '; do
        printf 'Input\n%s\nOutput\n16\n' "$zero" | sed "s,^,$margin," | gives pass
        printf 'Input\n _  _\n _| _|\n|_  _|\nOutput\n52\n' | sed "s,^,$margin," | gives pass
    done
    gives error <<<$'* 1 1 1\n* 1 0 1\n* 1 1 1'
    gives solved <<<$'# Input before the edit:\n# Input\n# '"$TWO"$'\n'"$ONE"
    column_is answer "1 5 6 180"
    gives error <<<$'1 2 3 4 5 6 7 8 0\n1 1\n// 2 2\n2 3\n7'
}

@test "a display with every light lit is a case, and a rule across the page is not" {
    eight=$'###\n###\n###' # 0 + 3 + 8
    gives pass <<<$'Input\n'"$eight"$'\n## Output\n11'
    gives "pass|error" <<<$'Input\n'"$ONE"$'\nOutput\n1 5 6 180\nAnother\n'"$eight"$'\ngives\n99'
    gives pass <<<$'###\n###\nInput\n'"$ONE"$'\n###\nOutput\n1 5 6 180\nThe end\n'"$eight"
    gives solved <<<"$eight"$'\nA title\n'"$ONE"
}

@test "an answer file may have a margin, as its case may" {
    for margin in '> ' '// ' ' * '; do
        sed "s,^,$margin," "$TICKET" >1.in
        printf '1\n5\n6\n180\n' | sed "s,^,$margin," >1.out
        expect 0 ninegrid grade 1.in
        column_is status pass
    done
    echo '- 1 5 6 180' >1.out
    expect 1 ninegrid grade 1.in
}

@test "glyph rows above the label of a display are not dropped" {
    sed '4i Input:' "$DISPLAY_CASE" | gives error
}

@test "a statement in a folder stays skipped, and is never rewritten" {
    mkdir t && ticket t/1.in t/1.out
    cat "$SAMPLES/statements/ticket.md" >t/README.md
    cat "$SAMPLES/statements/ticket-after-code.txt" >t/notes.txt
    expect 0 ninegrid grade t
    column_is case t/1.in
    cat "$SAMPLES/statements/display.txt" "$SAMPLES/statements/second-is-wrong.txt" >t/2.in
    copy t before
    expect 1 ninegrid grade --write-answers=all t
    expect 1 ninegrid swap --glyphs pixel-3x5 t
    column_is change "unchanged|skipped|skipped|unchanged|skipped"
    diff -r -x ninegrid.yaml before t
}

@test "audit, export and judge take each example" {
    need_sandbox
    cat "$SAMPLES/statements/ticket.md" >s.md
    expect 1 ninegrid audit s.md
    prints "lottery: 2 cases"
    expect 0 ninegrid export -o t s.md
    column_is case "s.md#1|s.md#2"
    same "$(xargs <t/2.in)" "$TWO"
    c_program ana.c 'right();'
    expect 1 ninegrid judge -p ana.c s.md
    same "$(cells case) $(cells verdict)" "s.md#1|s.md#2 AC|WA"
}

@test "a number beside a label is the answer, with its sign" {
    ninegrid tables --draw 4 pixel-5x7 >4.txt
    while IFS='|' read -r label wanted; do
        cat 4.txt - <<<"$label" >pasted.in
        cat 4.txt >file.in && echo "$label" >file.out
        run --separate-stderr ninegrid grade --glyphs pixel-5x7 pasted.in file.in
        column_is status "$wanted|$wanted"
    done <<'END'
Output 4|pass
Expected output 4|pass
Answer - 4|pass
Answer -4|error
Sample Output 4|error
Output: 4 # easy|pass
END
}

@test "every Chinese label is read in GBK" {
    echo 'encoding: GBK' >ninegrid.yaml
    for label in 答案: 结果: 输出：; do
        printf '%s\n%s 1 5 6 72\n' "$ONE" "$label" | iconv -t GBK | gives fail
    done
}

@test "a short answer file says how many values it has" {
    ticket 1.in && echo 180 >1.out
    expect 1 ninegrid grade 1.in
    column_is detail "the answer file has 1 value; expected 4"
}

@test "spaces that may be dark lights or separators are an error that gives both readings" {
    printf '  #  #  #\n%.0s' 1 2 3 >1.in
    gives error <1.in
    prints "gives 11 if its spaces are ignored, and 111 if they are dark lights"
    printf '# # #\n%.0s' 1 2 3 | gives solved
}

@test "a file has at most 1,000 examples" {
    yes "Input: $ONE" | head -n 5000 >s.md
    expect 1 ninegrid grade s.md
    says "1000 solved, 1 error"
}

@test "1,000 examples with answers are read, and 1,001 are an error in every command" {
    mkdir t
    yes $'Input\n'"$ONE"$'\nOutput\n1 5 6 180' | head -n 4000 >t/1.in
    expect 0 ninegrid grade t
    says "1000 pass"
    expect 1 ninegrid audit t
    prints "lottery: 1000 cases"
    expect 0 ninegrid export -o all t
    says "wrote 1 case; left out 0 faulty and 999 duplicates"
    expect 0 ninegrid swap t
    printf 'Input\n%s\nOutput\n1 5 6 180\n' "$ONE" >>t/1.in
    for command in grade audit 'export -o more' swap; do
        # shellcheck disable=SC2086
        expect 1 ninegrid $command t
        has "$output$stderr" "limit of 1,000 examples"
    done
}

@test "pages of figures are ignored, and a flood of them is an error and not a hang" {
    good=$'Input\n'"$ONE"$'\nOutput\n1 5 6 180\nFigures'
    { echo "$good" && yes $'101\n' | head -n 1000; } | gives pass
    { echo "$good" && yes $'101\n' | head -n 1000000; } | gives "pass|error"
}

@test "thousands of output labels do not make it hang" {
    ticket 1.in && yes Output | head -n 50000 >1.out
    ticket 2.in && yes '# Output' | head -n 50000 >>2.in
    ticket 3.in && { echo 'Output: 1 5 6 180' && yes '## Output 5 or more' | head -n 50000; } >>3.in
    expect 1 timeout 60 ninegrid grade .
    column_is status "error|solved|pass"
}

@test "a rule above a ticket is a title, though it could be a row of lights" {
    for rule in ────────────────────────────── '______________ Case 1 ______________'; do
        { echo "$rule" && cat "$TICKET"; } | gives solved
    done
}
