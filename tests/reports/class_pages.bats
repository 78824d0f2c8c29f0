#!/usr/bin/env bats
# The page of judge and the students' own pages, in a real browser.
load reports

@test "the page agrees with the CSVs, with scripts or without, and fits a phone" {
    small_class
    expect 1 ninegrid judge -p class -o verdicts.csv --marks marks.csv --html class.html t
    browse class.html <<'END_OF_CHECK'
marks = rows("marks.csv")
runs = [row for row in rows("verdicts.csv") if row["case"]]
for scripts in False, True:
    page.open("class.html", width=360, scripts=scripts)
    assert page.texts("h1") == ["1 of 4 authors got full marks"]
    assert page.texts("#authors tbody th") == [row["author"] for row in marks]
    assert page.texts("#authors tbody .n") == [row["score"] for row in marks]
    assert page.texts("#glance li bdi") == ["leaky", "typo", "王小明"]
    assert page.texts("#glance .path") == ["t/2.in"]
    assert page.texts("#spread dd") == list("20010000001")
    assert page.texts("#cases td:last-child") == ["33%", "33%", "66%"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.evaluate("verdicts.scrollIntoView()")
    cells = "".join(page.each(".matrix td:nth-child(n+3)", "td => td.textContent.length > 1 ? '' : td.textContent.repeat(td.colSpan)"))
    assert cells == "".join("✓" if row["verdict"] == "AC" else row["verdict"][0] for row in runs), cells
    assert page.texts(".card .who bdi") == ["leaky", "typo", "王小明"]
for dark in False, True:
    page.open("class.html", dark=dark)
    assert page.least_contrast() >= 4.5, page.least_contrast()
END_OF_CHECK
}

@test "the commonest mistake is the one that most programs make, and can be searched for" {
    need_sandbox
    ninegrid generate -q lottery t
    mkdir class
    for name in ana ben; do sed 's/144/114/' "$FIXTURES/programs/careful/lottery.c" >class/$name.c; done
    cat "$FIXTURES/programs/hasty/lottery.py" >class/cy.py
    expect 1 ninegrid judge -p class --html class.html t
    browse class.html <<'END_OF_CHECK'
assert "mistyped" in page.texts("#glance .cause")[0]
page.focus("[type=search]")
page.type("mistyped")
assert page.texts("#authors tbody th") == ["ana", "ben"] and page.texts("output") == ["Showing 2 of 3"]
page.focus("#glance li a")
page.press("Enter")
assert page.texts(":target .who bdi") == ["cy"]
END_OF_CHECK
}

@test "authors, output and compilers' messages stay text" {
    small_class
    script_program "class/$NASTY.sh" "echo '</td><img src=y>'"
    expect 1 ninegrid judge -p class --html class.html --feedback pages t
    browse class.html <<'END_OF_CHECK'
assert any(name.startswith(nasty[:50]) for name in page.texts("#authors bdi"))
everything = ""
for name in ["class.html"] + ["pages/" + name for name in os.listdir("pages")]:
    page.open(name)
    assert page.evaluate("document.querySelectorAll('img, oops').length") == 0
    everything += page.evaluate("document.body.textContent") if name != "class.html" else ""
for text in nasty[:50], "</td><img src=y>", "<b>out</b>", "<i>error</i>", "<oops>":
    assert text in everything, text
END_OF_CHECK
}

@test "a student's page shows their mistake, and nothing of anyone else" {
    small_class
    expect 1 ninegrid judge -p class --feedback pages t
    same "$(LC_ALL=C ls pages)" $'00417-ana.html\nleaky.html\ntypo.html\n王小明.html'
    run -1 grep -E '00417|leaky|typo' pages/王小明.html
    browse pages/王小明.html <<'END_OF_CHECK'
assert page.texts("h1") == ["You scored 33.33 of 100"]
assert page.texts("tbody .badge") == []
page.evaluate("document.querySelector('.fold').open = true")
assert page.texts("tbody .badge") == ["WA", "WA", "AC"]
assert page.texts(".listing pre")[0].split() == open("t/2.in").read().split()
assert page.texts(".answers tr:last-child > *") == ["payout", "10000", "180"]
assert "sum 6 pays 10000" in page.texts(".working")[0].replace(",", "")
END_OF_CHECK
}

@test "a secret case gives away nothing but its verdict, even to a program that echoes it" {
    small_class
    rm t/1.* t/2.*
    expect 1 ninegrid judge -p class --feedback pages t
    for page in leaky 王小明; do
        text=$(sed '/<style>/,/<\/style>/d' "pages/$page.html")
        has "$text" "a secret case"
        run -1 grep -E "top|3,?600|$(head -n 1 t/secret/top.in)" <<<"$text"
    done
}

@test "every author gets a safe file name of their own, and any other file is backed up" {
    need_sandbox
    ticket 1.in 1.out
    for name in 'a b' 'a_b' 'A B' -rf con 'x:*?'; do script_program "class/$name.sh" true; done
    expect 1 ninegrid judge -p class --feedback pages 1.in
    same "$(find pages -type f -printf '%f\n' | tr '[:upper:]' '[:lower:]' | LC_ALL=C sort | xargs)" \
        "_rf.html a_b.2.html a_b.3.html a_b.html con_.html x___.html"
    expect 1 ninegrid judge -p class --feedback pages 1.in
    echo mine >pages/con_.html
    expect 1 ninegrid judge -p class --feedback pages 1.in
    same "$(cat pages/con_.html.~1~)" mine
}

@test "the hint for a slow run says nothing of a secret case" {
    need_sandbox
    mkdir -p t/secret
    cat "$DISPLAY_CASE" >t/1.in
    cat "$FIXTURES/toggle/sum-of-100-digits.in" >t/secret/2.in
    expect 1 ninegrid judge --time-limit 0.1 -p "$FIXTURES/programs/patient/toggle.py" --feedback pages t
    prints "to enumerate"
    grep -q '1 secret case' pages/*.html
    run -1 grep -E 'Hint|0000000000' pages/*.html
}

@test "no other report may go among the students' pages" {
    small_class
    mkdir pages
    expect 2 ninegrid judge -p class --feedback pages --html pages/leaky.html t
    same "$(ls -A pages)" ''
}

# A class of 30 on both puzzles. Six share one unknown bug, two a typo, and two handed in nothing.
class_of_30() {
    need_sandbox
    ninegrid generate -q lottery t/lottery
    ninegrid generate -q toggle t/toggle --count 5
    for n in {10..29}; do script_program "class/student$n/lottery.sh" "echo $n"; done
    for name in José b c d e f; do script_program "class/$name/lottery.sh" 'echo 1 2 3 4 5'; done
    mkdir class/{g,h,absent1,absent2}
    for name in g h; do sed 's/144/114/' "$FIXTURES/programs/careful/lottery.c" >class/$name/lottery.c; done
    # shellcheck disable=SC2016
    (echo Name,Grade && ls class && echo 'Only Listed') | sed '2,$s/$/,/' >roster.csv
    SOURCE_DATE_EPOCH=86400 expect 1 ninegrid judge -q -p class --roster roster.csv --marks marks.csv -o /dev/null \
        --html class.html --feedback pages t
}

@test "a class's page groups shared wrong output, lists absentees apart, and agrees with each student's" {
    class_of_30
    browse class.html <<'END_OF_CHECK'
assert page.texts("time") == ["1970-01-02"]
assert "the same wrong output" in page.texts("#causes .cause")[1]
assert page.texts("#causes tbody tr:nth-child(2) a") == ["José", "b", "c", "d", "e", "f"]
assert not any("absent" in name for name in page.texts("#glance li bdi"))
assert [name.strip(", ") for name in page.texts("#absent bdi")] == ["absent1", "absent2", "Only Listed"]
assert "AC accepted" in page.texts("#authors .key")[0]
assert "(lottery: 0)" in page.texts("#authors tbody small")
page.evaluate("verdicts.scrollIntoView()")
assert page.texts(".matrix thead span")[0] == "1.in"
assert page.each(".matrix td.bad", "td => td.colSpan").count(1) >= 26 * len(page.texts(".matrix thead span"))
page.focus("[type=search]")
page.type("jose")
assert page.texts("#authors tbody th") == ["José"] and len(page.texts("#causes .cause")) == 1
page.evaluate("document.querySelector('#failures .card:not([hidden])').open = true")
teachers = page.texts("#failures .listing pre")
page.open("pages/José.html", width=360)
assert page.texts(".listing pre") == teachers and len(teachers) == 1
assert page.texts(".notice") == ["No program for toggle was found among your files."]
END_OF_CHECK
}

@test "a class of 30 prints on a few sheets of A4 or Letter, with its notes" {
    need pdftotext
    class_of_30
    browse class.html <<'END_OF_CHECK'
import subprocess
for inches in (8.27, 11.69), (8.5, 11):
    page.print_to_pdf("class.pdf", inches)
    sheets = subprocess.check_output(["pdftotext", "-layout", "class.pdf", "-"], text=True).split("\f")[:-1]
    assert len(sheets) <= 10, len(sheets)
    assert "The spread of scores" in sheets[0] and "90+" in sheets[0]
    assert any("Note" in sheet and "no program" in sheet for sheet in sheets)
END_OF_CHECK
}

@test "a student's page shows one case for each mistake, under their own file's name" {
    small_class
    # shellcheck disable=SC2016
    script_program class/twice.sh 'read -r first _; [ "$first" = 1 ] && exit 3; echo 0'
    printf '9 2 3\n4 5 6\n7 8 0\n1 1\n2 2\n2 3\n7\n' >t/3.in
    expect 1 ninegrid judge -p class --feedback pages t
    browse pages/twice.html <<'END_OF_CHECK'
assert page.texts(".card .who") == ["ended with an error on 1.in", "wrong answer on 3.in", "wrong answer on 1 secret case"]
page.open("pages/typo.html")
assert "typo.c:1:" in page.texts(".listing pre")[0] and "program/" not in page.texts("main")[0]
END_OF_CHECK
}

@test "a report and the folder of pages cannot share a name, and nothing is replaced" {
    small_class
    expect 1 ninegrid judge -p class/typo.c -o old.csv t
    cp old.csv before.csv
    for folder in new new/ new/pages; do
        expect 2 ninegrid judge -p class -o old.csv --marks new --feedback $folder t
        says "new: it cannot be both"
        cmp before.csv old.csv
    done
}

@test "failures that share only a verdict are never the commonest mistake" {
    need_sandbox
    ninegrid generate -q lottery t
    for n in 11 12 13; do
        script_program class/wrong$n.sh "echo $n"
        script_program class/crash$n.sh "exit $n"
    done
    expect 1 ninegrid judge -p class --html unrelated.html t
    sed 's/144/114/' "$FIXTURES/programs/careful/lottery.c" >class/typo.c
    expect 1 ninegrid judge -p class --html known.html t
    for name in ana ben; do script_program class/$name.sh 'echo 14'; done
    expect 1 ninegrid judge -p class --html shared.html t
    browse unrelated.html <<'END_OF_CHECK'
assert page.texts("#glance section:nth-child(2) p")[0] == "None was recognised."
page.open("known.html")
assert "mistyped" in page.texts("#glance .cause")[0]
page.open("shared.html")
assert "the same wrong output" in page.texts("#glance .cause")[0]
END_OF_CHECK
}

@test "a verdict's button shows everyone who got it on any case, and counts them" {
    small_class
    printf '9 2 3\n4 5 6\n7 8 0\n1 1\n2 2\n2 3\n7\n' >t/3.in
    # shellcheck disable=SC2016
    script_program class/later.sh 'read -r first _; [ "$first" = 9 ] && exit 3; echo 0'
    expect 1 ninegrid judge -p class --html class.html t
    browse class.html <<'END_OF_CHECK'
assert page.texts("#filters label") == ["all", "AC 1", "WA 2", "RE 2", "CE 1"]
page.evaluate("document.querySelector('[value=RE]').click()")
assert page.texts("output") == ["Showing 2 of 5"]
assert page.texts("#causes .cause") == ["ended with an error"]
page.evaluate("verdicts.scrollIntoView()")
for names in "#authors tbody th", ".card .who bdi", ".matrix tbody th":
    assert page.texts(names) == ["later", "leaky"], names
END_OF_CHECK
}

@test "the counts on a class's page agree, and a tie is not cut in silence" {
    class_of_30
    browse class.html <<'END_OF_CHECK'
# The 26 scripts pass nothing. The two with a typo have no toggle, so they too are under half.
assert page.texts("#glance section:first-child .aside") == [
    "21 other authors also scored 0.",
    "30 authors scored under half, including 2 who handed in nothing.",
]
assert sum(map(int, page.texts("#spread dd")[:5])) == 30
assert page.texts(".lead")[0].endswith("Accepted: 0 of 28 programs.")
assert page.texts("#absent")[0].endswith("leave out 1 student found only on the roster.")
END_OF_CHECK
}

@test "five authors who need help are all named, and a sixth is counted only if tied" {
    small_class
    for n in 1 2 3; do script_program class/zero$n.sh "echo $n"; done
    expect 1 ninegrid judge -p class --html five.html t
    script_program class/zero4.sh 'echo 4'
    expect 1 ninegrid judge -p class --html six.html t
    browse five.html <<'END_OF_CHECK'
assert page.texts("#glance section:first-child .aside") == ["6 authors scored under half."]
page.open("six.html")
assert page.texts("#glance section:first-child .aside")[0] == "1 other author also scored 0."
END_OF_CHECK
}

@test "messages of compilers, linkers and runs name the student's own file" {
    need_sandbox
    ticket 1.in 1.out
    mkdir -p class/{syntax,crash,link,assert,words}
    echo 'print(1' >class/syntax/lottery.py
    echo 'print(1 // 0)' >class/crash/lottery.py
    echo 'int absent(void); int main(void) { return absent(); }' >class/link/lottery.c
    printf '#include <assert.h>\nint main(void) { assert(0); }\n' >class/assert/lottery.c
    echo 'import sys; sys.exit("see domain.py: not main.py")' >class/words/lottery.py
    expect 1 ninegrid judge -p class --feedback pages 1.in
    has "$(cat pages/syntax.html)" '(lottery.py, line 1)'
    has "$(cat pages/crash.html)" 'File &quot;lottery.py&quot;, line 1'
    has "$(cat pages/link.html)" 'lottery.c:('
    has "$(cat pages/assert.html)" 'lottery.c:2'
    run -1 grep -E 'main\.(py|c)|program/' pages/{syntax,crash,link,assert}.html
    has "$(cat pages/words.html)" 'see domain.py: not main.py'
}

@test "a student is told the real reason why a file is not a program" {
    need_sandbox
    ticket t/1.in t/1.out
    cat "$DISPLAY_CASE" >t/2.in
    mkdir -p class/{empty,blank,idle,imported}
    for name in empty blank idle; do echo 'print(1)' >class/$name/lottery.py; done
    : >class/empty/toggle.py
    printf ' \r\n\n' >class/blank/toggle.py
    echo 'def solve(): pass' >class/idle/toggle.py
    echo 'import toggle; toggle.show()' >class/imported/lottery.py
    echo 'def show(): print(1)' >class/imported/toggle.py
    expect 1 ninegrid judge -p class --feedback pages t
    has "$(cat pages/empty.html)" 'found toggle.py, but it is empty'
    has "$(cat pages/blank.html)" 'found toggle.py, but it is empty'
    has "$(cat pages/idle.html)" 'found toggle.py, but it has no entry point'
    has "$(cat pages/imported.html)" 'found toggle.py, but it is only a helper file'
}

@test "a student's page prints on one sheet, unless the list of verdicts is opened" {
    need pdftotext
    need_sandbox
    ninegrid generate -q lottery t --count 100
    mkdir class
    sed 's/144/114/' "$FIXTURES/programs/careful/lottery.c" >class/ana.c
    expect 1 ninegrid judge -p class -o verdicts.csv --feedback pages t
    browse pages/ana.html <<'END_OF_CHECK'
import subprocess
def sheets(inches: tuple[float, float]) -> list[str]:
    page.print_to_pdf("ana.pdf", inches)
    return subprocess.check_output(["pdftotext", "-layout", "ana.pdf", "-"], text=True).split("\f")[:-1]
wrong = sum(row["verdict"] == "WA" for row in rows("verdicts.csv"))
for inches in (8.27, 11.69), (8.5, 11):
    [sheet] = sheets(inches)
    assert f"Failures: wrong answer on {wrong} case" in sheet and "mistyped" in sheet, sheet
page.evaluate("document.querySelector('.fold').open = true")
assert "".join(sheets((8.5, 11))).count("accepted") > 100 - wrong
END_OF_CHECK
}

@test "no column of authors by cases overprints another, and every verdict is there" {
    need_sandbox
    for n in {1..100}; do ticket "t/$n.in" "t/$n.out"; done
    script_program class/ana.sh 'echo 0'
    expect 1 ninegrid judge -q -p class -o /dev/null --html 100.html t
    expect 1 ninegrid judge -q -p class -o /dev/null --html 41.html t/{1..41}.in
    expect 1 ninegrid judge -q -p class -o /dev/null --html 40.html t/{1..40}.in
    browse 100.html <<'END_OF_CHECK'
for cases, tables in (100, 3), (41, 2), (40, 1):
    # A4 is this wide within its margins.
    page.open(f"{cases}.html", width=717)
    page.call("Emulation.setEmulatedMedia", media="print")
    assert page.texts(".matrix thead span") == [f"{n}.in" for n in range(1, cases + 1)]
    assert page.texts(".matrix td.bad") == ["W"] * cases
    assert not any(page.each(".matrix :is(th, td)", "cell => cell.scrollWidth > cell.clientWidth"))
    assert max(page.each(".matrix", "table => table.getBoundingClientRect().right")) <= 717
    assert len(page.texts(".matrix")) == tables
END_OF_CHECK
}
