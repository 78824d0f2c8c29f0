# Swapping both tables, which rewrites nearly every file.

bench_swap() {
    local round exported=() swapped=()
    make_cases
    for round in 1 2 3; do
        cp -r tree swapped && sync
        race 1 1 'ninegrid export -q --payouts ladder --glyphs pixel-3x5 -o copy tree'
        exported[round]=${times[0]}
        sync
        race 1 1 'ninegrid swap --payouts ladder --glyphs pixel-3x5 swapped'
        swapped[round]=${times[0]}
        rm -r copy
        ((round == 3)) || rm -r swapped
    done
    row "swap both tables of 100,000 cases / export them" \
        "$(printf '%s\n' "${swapped[@]}" | sort -g | sed -n 2p)" \
        "$(printf '%s\n' "${exported[@]}" | sort -g | sed -n 2p)" ms ""
    row "memory: swap them back / the cap" \
        "$(peak_mib ninegrid swap --payouts classic --glyphs codevita swapped)" 64 MiB 1
    rm -r swapped
}
