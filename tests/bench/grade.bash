# Grading folders.

bench_grade() {
    local jobs
    make_cases
    ninegrid grade -q tree >report.csv
    for jobs in 1 3 16; do
        ninegrid grade -q -j $jobs tree | cmp - report.csv
    done
    race 11 1 'grep -rc x tree' 'ninegrid grade -q tree' 'floor tree/lottery tree/toggle'
    row "grade 100,000 cases in two folders / grep" "${times[1]}" "${times[0]}" ms "0.7"
    row "only read them / grep" "${times[2]}" "${times[0]}" ms ""
    race 11 1 'grep -rc x flat' 'ninegrid grade -q flat' 'floor flat'
    row "grade them in one folder / grep" "${times[1]}" "${times[0]}" ms "0.7"
    row "only read them / grep" "${times[2]}" "${times[0]}" ms ""
    race 3 1 "bash -c 'for f in few/*/*/*.in; do ninegrid solve \$f; done'" 'ninegrid grade -q few'
    row "grade 10,000 cases / a process for each" "${times[1]}" "${times[0]}" ms ""
    row "memory: 100,000 cases in one folder / the cap" "$(peak_mib ninegrid grade flat)" 32 MiB 1
    row "memory: 10,000 folders / 1,000" "$(peak_mib ninegrid grade many)" \
        "$(peak_mib ninegrid grade few)" MiB "no growth"
}
