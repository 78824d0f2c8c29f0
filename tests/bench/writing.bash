# Writing 20,000 cases, in memory and on the disk.

# time_once NAME COMMAND: adds the command's time to the file NAME.ms.
time_once() {
    sync --file-system .
    race 1 1 "$2"
    echo "${times[0]}" >>"$1.ms"
}

median_of() {
    sort -g "$1.ms" | awk '{ ms[NR] = $1 } END { print ms[int((NR + 1) / 2)] }'
}

# writing_rows WHERE ROUNDS: measures in the current folder.
writing_rows() {
    for _ in $(seq "$2"); do
        time_once generate 'ninegrid generate -q lottery made --count 20000'
        time_once cp 'cp -r made copied'
        time_once export 'ninegrid export -q -o exported made'
        time_once sed "find copied -name *.out -exec sed -i s/0/1/ {} +"
        time_once swap "ninegrid swap -q --payouts ladder made"
        # A command that failed would look fast.
        grep -q ladder made/ninegrid.yaml
        rm -r made copied exported
    done
    row "generate 20,000 cases $1 / cp -r" "$(median_of generate)" "$(median_of cp)" ms 1
    row "export them / cp -r" "$(median_of export)" "$(median_of cp)" ms 1
    row "swap their payouts / sed -i" "$(median_of swap)" "$(median_of sed)" ms 1
}

bench_writing() (
    writing_rows "on the disk" 1
    enter_memory
    writing_rows "in a tmpfs" 3
    ninegrid generate -q lottery both/lottery --count 50000
    ninegrid generate -q toggle both/toggle --count 50000
    row "memory: swap both tables of 100,000 cases / the cap" \
        "$(peak_mib ninegrid swap --payouts ladder --glyphs pixel-3x5 both)" 64 MiB 1
)
