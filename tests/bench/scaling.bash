# Judging ten times the work should take at most about ten times as long.

# wrong_program FILE LINES: a program that fails every case, padded to that many more lines.
wrong_program() {
    { echo 'int main(void) { return 0; }' && seq -f 'int unused%05g = 1;' "$2"; } >"$1"
}

# canvas_class FOLDER COUNT: a download, and its roster FOLDER.csv.
canvas_class() {
    local id
    mkdir "$1"
    echo Student,ID,Grade >"$1.csv"
    for ((id = 10001; id <= 10000 + $2; id++)); do
        echo 'print(input())' >"$1/student${id}x_${id}_9${id}_main.py"
        echo "Student $id,$id,"
    done >>"$1.csv"
}

bench_scaling() {
    local lines commands=()
    ninegrid generate -q lottery failed --count 1000
    for lines in 1 1000 10000; do
        wrong_program "wrong$lines.c" $lines
        commands+=("ninegrid judge -p wrong$lines.c --cache hints failed")
        ${commands[-1]} -q -o /dev/null || (($? == 1))
    done
    race 5 1 "${commands[@]}"
    row "hints for a 20 KB program / a one-line program" "${times[1]}" "${times[0]}" ms 1.5
    row "hints for a 200 KB program / a 20 KB program" "${times[2]}" "${times[1]}" ms 10
    canvas_class canvas2000 2000
    canvas_class canvas20000 20000
    race 5 1 'ninegrid judge --dry-run -p canvas2000 --roster canvas2000.csv' \
        'ninegrid judge --dry-run -p canvas20000 --roster canvas20000.csv'
    row "find and match 20,000 Canvas authors / 2,000" "${times[1]}" "${times[0]}" ms 15
}
