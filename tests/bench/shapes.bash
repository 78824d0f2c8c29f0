# Cases in other forms than the exact one, and the other reports, in memory.

# Makes tickets and displays, and copies of the tickets in three other forms.
make_shapes() {
    ninegrid generate -q lottery plain --count 20000
    ninegrid generate -q toggle pixels --count 20000 --glyphs pixel-5x7
    cp -r plain titled && sed -i '1i Test case' titled/*.in
    cp -r plain malformed && sed -i '$s/.*/x/' malformed/*.in
    cp -r plain pasted && sed -i '1i Sample Input' pasted/*.in
    for answer in pasted/*.out; do
        printf 'Sample Output\n%s\n' "$(<"$answer")" >>"${answer%.out}.in"
    done
    rm pasted/*.out
}

# against_grep WHAT FOLDER COMMAND: ninegrid's COMMAND on FOLDER.
against_grep() {
    race 7 1 "grep -rc x $2" "ninegrid $3 -q $2"
    row "$1 / grep" "${times[1]}" "${times[0]}" ms ""
}

bench_shapes() (
    enter_memory
    make_shapes
    against_grep "grade 20,000 tickets with titles" titled grade
    against_grep "grade them as pasted examples" pasted grade
    against_grep "grade them with a mistake in each" malformed grade
    against_grep "write a page of them, nearly all failing" plain "grade --payouts ladder --html r.html"
    against_grep "write a workbook of them" plain "grade --xlsx r.xlsx"
    against_grep "grade 20,000 displays in 5x7 glyphs" pixels grade
    against_grep "audit them" pixels audit
)
