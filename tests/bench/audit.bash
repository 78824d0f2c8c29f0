# Auditing streams: it takes little more time than grading, and keeps only a fingerprint of each case.

bench_audit() {
    make_cases
    race 7 1 'ninegrid grade -q tree' 'ninegrid audit -q tree'
    row "audit 100,000 cases / grade" "${times[1]}" "${times[0]}" ms 2
    race 7 1 'ninegrid grade -q --payouts ladder tree' 'ninegrid audit -q --payouts ladder tree'
    row "the same with another table" "${times[1]}" "${times[0]}" ms 2
    row "memory: audit them in one folder / the cap" "$(peak_mib ninegrid audit flat)" 64 MiB 1
}
