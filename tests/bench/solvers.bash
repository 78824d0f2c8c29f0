# Solving one large case, best play, and generating.

make_displays() {
    python3 - <<'END'
for digits in 100000, 1000000:
    with open(f"{digits}.in", "w") as display:
        for row in "001111111111", "000001111010", "001011111111":
            print(row * (digits // 4), file=display)
END
}

bench_solvers() {
    make_displays
    race 5 1 'ninegrid solve 100000.in' 'ninegrid solve 1000000.in'
    row "solve 1,000,000 digits / 100,000" "${times[1]}" "${times[0]}" ms 30
    row "memory: 1,000,000 digits / the cap" "$(peak_mib ninegrid solve 1000000.in)" 128 MiB 1
    race 5 50 'ninegrid --version' 'ninegrid advise 1........' 'ninegrid tables classic'
    row "advise an opening / --version" "${times[1]}" "${times[0]}" ms 3
    row "tables classic / --version" "${times[2]}" "${times[0]}" ms 40
    row "memory: generate 100,000 / 1,000" "$(peak_mib ninegrid generate toggle more --count 100000)" \
        "$(peak_mib ninegrid generate toggle fewer --count 1000)" MiB "no growth"
}
