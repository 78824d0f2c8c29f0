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
