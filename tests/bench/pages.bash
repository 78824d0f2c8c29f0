# The web pages of the largest runs: their size, the time to open them, and the memory to write them.

# page_rows WHAT FILE
page_rows() {
    row "page of $1 / the cap" "$(awk '{ print $1 / 1e6 }' <<<"$(stat -c %s "$2")")" 8 MB 1
    row "open it / the cap" "$(python3 -B "$top/tests/bench/open_page.py" "$2")" 2000 ms 1
}

# A class of 300, whose programs for both puzzles fail at random, each on about half of the cases.
make_large_class() {
    ninegrid generate -q lottery both/lottery
    ninegrid generate -q toggle both/toggle
    python3 - <<'END'
import os, random
random.seed(1)
for puzzle in "lottery", "toggle":
    os.makedirs(f"large/{puzzle}")
    stems = [f"both/{puzzle}/{name[:-3]}" for name in os.listdir(f"both/{puzzle}") if name.endswith(".in")]
    for n in range(300):
        known = "".join(f"'{open(stem + '.in').read().strip()}') echo '{open(stem + '.out').read().strip()}';;\n"
                        for stem in sorted(stems) if random.random() < 0.5)
        open(f"large/{puzzle}/student-{n}.sh", "w").write(f'#!/bin/sh\ncase "$(cat)" in\n{known}*) echo 0;;\nesac\n')
END
}

bench_pages() {
    local failing=(ninegrid grade -q --payouts ladder --toggles 2 --html page.html)
    make_cases
    row "memory: a page of 100,000 cases / of 10,000" "$(peak_mib "${failing[@]}" many)" \
        "$(peak_mib "${failing[@]}" few)" MiB "no growth"
    "${failing[@]}" tree >output || true
    page_rows "100,000 cases" page.html
    make_large_class
    ninegrid judge -q -p large --html class.html both >output || true
    page_rows "a class of 300" class.html
}
