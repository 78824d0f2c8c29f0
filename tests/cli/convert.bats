#!/usr/bin/env bats
# Tables from statements and spreadsheets, back to them, and side by side.
load common

PASTES=$SAMPLES/tables/to-convert

# converts_to TABLE FILE: FILE becomes commented YAML with the values of TABLE.
converts_to() {
    ninegrid tables --format yaml "$2" >made.yaml
    grep -q '^#' made.yaml
    same "$(ninegrid tables made.yaml | tail -n +2)" "$(ninegrid tables "$1" | tail -n +2)"
}

@test "every paste converts: as it is, in UTF-16, with CRLF, and under a title" {
    for file in "$PASTES"/*; do
        table=classic
        [[ $file != *.in ]] || table=codevita
        converts_to $table "$file"
        sed '1s/^\xef\xbb\xbf//' "$file" >plain
        sed 's/\r*$/\r/' plain | iconv -f UTF-8 -t UTF-16 >wide.txt
        converts_to $table wide.txt
        { printf 'Prizes for week 3, 2027\n\n' && cat plain; } | converts_to $table -
    done
}

@test "any separator, and any number of column pairs" {
    pairs=$(sed -n 's/^ *\([0-9]*\): *\([0-9,]*\).*/\1 \2/p' "$TOP/tables/payouts/classic.yaml" | tr -d ,)
    for separator in ',' ';' $'\t' ' ' '|'; do
        for cells in 2 4 6 10 38; do
            xargs -n $cells <<<"$pairs" | tr ' ' "$separator" >table.txt
            converts_to classic table.txt
        done
    done
}

@test "an ambiguous number, or a missing or repeated sum, is an error with its line" {
    while IFS='|' read -r edit message; do
        sed "$edit" "$PASTES/pasted.txt" >t.txt
        expect 2 ninegrid tables --format yaml t.txt
        same "$output" ''
        [[ $stderr =~ ^t.txt:$message ]]
    done <<'END'
s/1,080/1.080/|7:.*1\.080
s/10,000/10,00/|2:.*10,00
/^15/d|[0-9]+:.*15
s/^9/8/|5:.*8
s/^9\t360/9/|5:
END
}

@test "every shipped table goes to CSV, Markdown and YAML, and comes back the same" {
    for file in "$TOP"/tables/*/*.yaml; do
        for format in csv markdown yaml; do
            ninegrid tables --format $format "$file" >"out.$format"
            converts_to "$file" "out.$format"
            same "$(grep ^description made.yaml)" "$(ninegrid tables --format yaml "$file" | grep ^description)"
        done
    done
}

@test "anywhere else, such a file gets the command that converts it" {
    cat "$PASTES/statement.md" >prizes.md
    expect 2 ninegrid grade --payouts ./prizes.md "$TICKET"
    says "ninegrid tables --format yaml"
    expect 2 ninegrid tables ./prizes.md
    says "ninegrid tables --format yaml"
}

@test "--compare gives each difference, and both values under best play" {
    sed 's/13: *72/13: 6868/' "$TOP/tables/payouts/classic.yaml" >lucky.yaml
    expect 0 ninegrid tables --compare classic lucky.yaml
    same "$(grep -cE '^ *[0-9]+ .*%' <<<"$output")" 1
    [[ $output =~ 13\ .*\ 72\ +6,868 && $output =~ 1484\.98\ +2708\.69 ]]
    expect 0 ninegrid tables --compare seven-segment seven-segment-tailless
    prints "0-8 1-7 3-9 5-6 5-9 6-8 8-9"
    prints "0-8 1-7 4-9"
    expect 2 ninegrid tables --compare classic codevita
}

@test "a glyph table shows the pairs that the contest's example confuses" {
    expect 0 ninegrid tables codevita
    for pair in 2-7 0-3 3-8 3-5; do
        has "${output#*can be read as}" $pair
    done
}

@test "a settings file is called one" {
    echo 'payouts: ladder' >ninegrid.yaml
    expect 2 ninegrid tables ninegrid.yaml
    says "settings"
}

@test "across, a second row of numbers or a gap is an error, and not another table" {
    { cat "$PASTES/across.csv" && sed -n '2s/10000/5000/p' "$PASTES/across.csv"; } >two.csv
    expect 2 ninegrid tables --format yaml two.csv
    says two.csv:3:
    sed '1s/\r*$/;/; 2s/;72;54/;;54/; 2s/\r*$/;19267/' "$PASTES/across.csv" >gap.csv
    expect 2 ninegrid tables --format yaml gap.csv
    [[ $stderr == gap.csv:2:*"sum 13"* ]]
}

@test "a spreadsheet's decimals, and a column of notes, do no harm" {
    ninegrid tables --format csv classic | tail -n +2 >plain.csv
    # shellcheck disable=SC2016 # these are sed scripts
    for edit in '2,$s/$/.00/' '1s/$/,note/; 2s/$/,"jackpot, 1 in 84"/; 5s/$/,was 300/' \
        's/,/ /; 2s/$/ the jackpot 2 years running/' '2,$s/$/.0,1.19%/'; do
        sed "$edit" plain.csv >mine.csv
        same "$(ninegrid tables --format csv mine.csv)" "$(cat plain.csv)"
    done
    for edit in '2s/$/.50/' '3s/$/.000/' '3s/$/,40/'; do
        sed "$edit" plain.csv >mine.csv
        expect 2 ninegrid tables --format csv mine.csv
    done
}

@test "a table is found among other text and numbers" {
    for file in "$SAMPLES"/tables/among-other-text/* "$SAMPLES/statements/ticket.md"; do
        converts_to classic "$file"
    done
}

@test "in any layout, the text around a table does not change it" {
    ninegrid tables --format csv classic | tail -n +3 | tr , ' ' >down
    xargs -n 1 <down >cell-per-line
    sed G down >double-spaced
    sed 's/^/ * /' down >comment
    sed '10a Sum Prize (part 2)' down >halves
    for column in 1 2; do cut -d ' ' -f $column down | xargs; done >across
    sed 's/ /: /' down | paste -sd , | sed 's/,/, /g; s/.*/{&}/' >one-line
    for table in down cell-per-line double-spaced comment halves across one-line "$PASTES"/*.{md,txt}; do
        for text in $'Limit\n16 KB\n400 ms' "Sample"$'\n'"$(cat "$TICKET")" $'Output\n2\n4\n8\n200' \
            "Code"$'\n'"$(seq 40)" 'a, b; c | 7, 8; 9 | 10'; do
            printf '%s\nPrizes\n%s\n%s\n' "$text" "$(cat "$table")" "$text" >statement.txt
            converts_to classic statement.txt
        done
    done
}

@test "two tables that differ are an error with both lines" {
    sed '/Once more/,$s/| 15 | 180/| 15 | 200/' "$SAMPLES/tables/among-other-text/printed-twice.md" >two.md
    expect 2 ninegrid tables --format yaml two.md
    says "lines 3 and 41 differ: sum 15 pays 180 in one and 200 in the other"
    { cat "$PASTES/pasted.txt" && sed 's/;720;/;721;/' "$PASTES/across.csv"; } >both.txt
    expect 2 ninegrid tables --format yaml both.txt
    says "lines 2 and 12 differ: sum 8"
}

@test "15 sums are an incomplete table, and 14 are no table" {
    ninegrid tables --format csv classic | tail -n +3 >rows.csv
    expect 2 ninegrid tables --format yaml - < <(head -n 15 rows.csv)
    says "sum 21 is missing"
    expect 2 ninegrid tables --format yaml - < <(head -n 14 rows.csv)
    says "found no table"
}

@test "a file with no table is called that" {
    {
        printf 'STARTFONT 2.1\nSIZE 8 75 75\nFONTBOUNDINGBOX 6 8 0 -1\nCHARS 10\n'
        for code in {48..57}; do
            printf 'STARTCHAR U+%d\nENCODING %d\nDWIDTH 6 0\nBBX 6 8 0 -1\nBITMAP\n' "$code" "$code"
            printf '%s\n' 00 10 10 20 18 F8 10 00 ENDCHAR
        done
    } >font.bdf
    seq 100 >numbers.txt
    for file in font.bdf numbers.txt "$TICKET"; do
        expect 2 ninegrid tables --format yaml "$file"
        says "found no table"
    done
}

@test "two different sets of glyph rows are an error, and a repeated set is not" {
    for font in codevita codevita seven-segment; do
        echo Input && ninegrid tables --draw 12 $font && printf 'Output\n12\n'
    done >three.txt
    expect 2 ninegrid tables --format csv three.txt
    same "$output" ''
    says "three.txt:20: these glyph rows differ from those on line 2"
    expect 0 ninegrid tables --format csv - < <(head -n 18 three.txt)
    same "$output" "$(ninegrid tables --format csv codevita | tail -n +2)"
    same "$stderr" ''
}

@test "spaces for dark lights convert as dots do" {
    for font in codevita:3 seven-segment:3 pixel-3x5:5 pixel-5x7:7; do
        ninegrid tables --draw 2027 "${font%:*}" >case.in
        for edit in 'y/10/# /' 'y/10/# /; s/ *$//' 'y/0/ /'; do
            sed "$edit" case.in >spaces.txt
            converts_to "${font%:*}" spaces.txt
            head -n "${font#*:}" spaces.txt >rows.txt
            converts_to "${font%:*}" rows.txt
        done
        ninegrid tables --format csv "${font%:*}" | tr . ' ' >cells.csv
        converts_to "${font%:*}" cells.csv
    done
}
