# Ten times the work must take at most 15 times as long, whatever shape the work has.

# grows WHAT SHAPE ARGUMENT...: a row for ninegrid with the ARGUMENTs, in the two folders of SHAPE.
# An argument can be a shell pattern, which is expanded before the time is taken.
grows() {
    local size commands=()
    for size in 200 2000; do
        # shellcheck disable=SC2068 # The patterns are meant to be expanded.
        commands+=("env -C $2-$size ninegrid $(cd "$2-$size" && echo ${@:3})")
    done
    # A command that cannot run would look fast.
    ${commands[0]} >output 2>&1 || (($? == 1))
    race 1 3 "${commands[@]}"
    row "$1" "${times[1]}" "${times[0]}" ms 15
}

bench_growth() (
    enter_memory
    ninegrid generate -q lottery lottery --payouts ladder
    ninegrid generate -q toggle toggle
    python3 "$top/tests/bench/make_growth.py" lottery toggle "$top/tables/payouts/ladder.yaml" 200 2000
    grows "grade 2,000 folders, each an argument / 200" arguments grade '*/in'
    grows "2,000 cases, each file an argument / 200" files grade 'tests/*'
    grows "2,000 sibling folders of inputs and answers / 200" siblings grade .
    grows "2,000 input folders, each with in/ and out/ / 200" nested grade .
    grows "2,000 folders with their own table / 200" own grade .
    grows "2,000 folders with a table three levels up / 200" parent grade .
    grows "2,000 folders whose table is only in the lock / 200" missing grade .
    grows "2,000 folders with different tables in one tables/ / 200" shared grade .
    grows "audit those / 200" shared audit .
    grows "plan a swap of those / 200" shared swap --dry-run .
    grows "write a page of those / 200" shared grade -o ../page.html .
    grows "grade 1,000 malformed examples in a statement / 100" malformed grade .
    grows "plan new glyphs for 1,000 examples in a statement / 100" statement swap --dry-run --glyphs pixel-3x5 .
    grows "grade 2 MB of Output lines / 200 KB" labels grade .
)
