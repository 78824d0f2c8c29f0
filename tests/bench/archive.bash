# Grading a zip.

bench_archive() {
    make_cases
    zip -qr tree.zip tree
    race 7 1 'bsdtar -xOf tree.zip' 'ninegrid grade -q tree.zip'
    row "grade a zip of 100,000 cases / bsdtar -xOf" "${times[1]}" "${times[0]}" ms 1.6
}
