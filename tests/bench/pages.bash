# The web pages of the largest runs: their size, the time to open them, and the memory to write them.

# page_rows WHAT FILE
page_rows() {
    row "page of $1 / the cap" "$(awk '{ print $1 / 1e6 }' <<<"$(stat -c %s "$2")")" 8 MB 1
    row "open it / the cap" "$(python3 -B "$top/tests/bench/open_page.py" "$2")" 2000 ms 1
}

bench_pages() {
    local n failing=(ninegrid grade -q --payouts ladder --toggles 2 --html page.html)
    make_cases
    row "memory: a page of 100,000 failures / of 10,000" "$(peak_mib "${failing[@]}" many)" \
        "$(peak_mib "${failing[@]}" few)" MiB "no growth"
    "${failing[@]}" tree >output || true
    page_rows "100,000 failures" page.html
    mkdir three-hundred
    for n in {1..300}; do
        echo "#!/bin/sh"$'\n'"echo $n" >"three-hundred/student-$n.sh"
    done
    ninegrid generate -q lottery both/lottery
    ninegrid generate -q toggle both/toggle
    mkdir three-hundred/{lottery,toggle}
    cp three-hundred/*.sh three-hundred/lottery
    mv three-hundred/*.sh three-hundred/toggle
    ninegrid judge -q -p three-hundred --html class.html both >output || true
    page_rows "a failing class of 300" class.html
}
