#!/usr/bin/env bats
# The page of grade, in a real browser.
load reports

@test "the page agrees with the CSV, with scripts or without, and fits a phone" {
    mixed_cases
    expect 1 ninegrid grade -o report.csv --html report.html t
    browse report.html <<'END_OF_CHECK'
statuses = [row["status"] for row in rows("report.csv")]
failed = [row for row in rows("report.csv") if row["status"] in ("fail", "error")]
for scripts in False, True:
    page.open("report.html", width=360, scripts=scripts)
    assert page.texts("h1") == ["4 of 7 cases failed, and 1 could not be checked"]
    assert page.texts("#totals b") == [str(statuses.count(s)) for s in ("pass", "fail", "solved", "error")]
    assert page.texts("#folders tbody td") == "t 1 2 1 0 t/第三周 0 2 0 1".split()
    assert page.texts("#tables li > b") == ["classic", "inline"]
    assert page.texts(".card .path") == [row["case"] for row in failed]
    assert page.texts(".card .why") == [row["detail"] for row in failed]
    assert page.texts("#others .path") == ["t/1.in", "t/z.in"]
    assert len(page.texts("#filters")) == scripts
    assert page.evaluate("document.documentElement.scrollWidth") == 360
END_OF_CHECK
}

@test "a failure is drawn with its faulty part marked, beside the difference" {
    mixed_cases
    expect 1 ninegrid grade --html report.html t
    browse report.html <<'END_OF_CHECK'
card = lambda number, part: page.texts(f".card:nth-child({number}) {part}")
assert card(1, "mark") == ["33472", "00000"]
assert card(2, ".lights .fault") == ["4?"] and len(card(2, ".fault circle")) == 4
assert card(3, ".boxes .fault") == ["[1]scratch 1", "[5]scratch 2", "[0 = 9]"]
assert card(3, ".differs > *") == ["payout", "180", "72"]
assert "1 + 5 + 9 = 15" in card(3, ".working")[0]
assert card(4, ".boxes .fault") == ["[5]scratch 2"]
assert card(5, ".listing mark") == ["x"]
END_OF_CHECK
}

@test "filtering and sorting work by keyboard" {
    mixed_cases
    expect 1 ninegrid grade --html report.html t
    browse report.html <<'END_OF_CHECK'
shown = lambda: page.texts("[data-kind] .path b")
page.focus("#others th button")
page.press("Enter")
page.press("Enter")
page.focus(".order select")
page.press("ArrowDown")
page.press("ArrowDown")
assert shown() == ["11.in", "long.in", "unreadable.in", "2.in", "10.in", "z.in", "1.in"], shown()
page.focus("[type=search]")
page.type("第三周 BUT")
assert shown() == ["2.in", "10.in"] and page.texts("output") == ["Showing 2 of 7"]
assert not page.texts("#others")
page.evaluate("search.select()")
page.type("t/")
page.press("Tab")
page.press("ArrowRight")
assert shown() == ["1.in"]
END_OF_CHECK
}

@test "names, descriptions and the contents of files stay text" {
    ticket "$NASTY/$NASTY.in" && echo 0 >"$NASTY/$NASTY.out"
    ticket "$NASTY/$NASTY-2.in"
    printf '1 2 3\n4 </pre><script>alert(1)</script>\n' >"$NASTY/bad.in"
    sed "s|^description:.*|description: '</summary><img src=y>'|" "$TOP/tables/payouts/ladder.yaml" >'<u>.yaml'
    expect 1 ninegrid grade --solver lottery --payouts './<u>.yaml' --html report.html -- "$NASTY"
    browse report.html <<'END_OF_CHECK'
assert page.texts(".kind code") == page.texts("#folders .path") == [nasty]
assert f"{nasty}/{nasty}.in" in page.texts(".card .path")
assert page.texts("#others .path") == [f"{nasty}/{nasty}-2.in"]
assert page.texts("#tables summary") == ["</summary><img src=y>"]
assert "</pre><script>alert(1)</script>" in page.texts(".listing pre")[0]
assert page.evaluate("document.querySelectorAll('img, u, script').length") == 1
END_OF_CHECK
}

@test "a large run keeps room for each status and folder, and still counts every case" {
    python3 - "$TICKET" <<'END_OF_CASES'
import os, shutil, sys
for n in range(2500):
    os.makedirs(f"t/{n // 10}", exist_ok=True)
    shutil.copyfile(sys.argv[1], f"t/{n // 10}/{n}.in")
END_OF_CASES
    echo 0 >t/249/2499.out
    expect 1 ninegrid grade -o /dev/null --html report.html t
    browse report.html <<'END_OF_CHECK'
listed = page.texts("[data-kind] .path")
assert len(listed) == 1201 and listed[:2] == ["t/249/2499.in", "t/0/0.in"] and "t/199/1991.in" in listed
assert "1 of 1 fail, 1,200 of 2,499 solved." in page.texts(".notice")[0]
assert page.texts("#totals b") == ["0", "1", "2,499", "0"]
assert page.texts("#folders tbody tr:first-child td") == ["t/249", "0", "1", "9", "0", "1"]
assert page.texts("#folders tbody tr:last-child td") == ["50 other folders", "0", "0", "500", "0", "2"]
END_OF_CHECK
}

@test "huge answers and thousands of drawings still make a small page" {
    ninegrid generate -q toggle t --count 2100
    python3 -c 'print(("001" * 300000 + "\n") * 3)' >t/0.in
    echo 7 >t/0.out
    expect 1 ninegrid grade --toggles 3 -o /dev/null --html report.html t
    (($(wc -c <report.html) < 8000000))
    grep -q 'only the first [0-9,]* are drawn' report.html
}

@test "text can be read in light and in dark, and paper gets every failure unfolded" {
    mixed_cases
    for n in {20..30}; do ticket "t/$n.in" && echo "1 5 6 $n" >"t/$n.out"; done
    expect 1 ninegrid grade --html report.html t
    browse report.html <<'END_OF_CHECK'
for dark in False, True:
    page.open("report.html", dark=dark)
    assert page.least_contrast() >= 4.5, page.least_contrast()
    assert (page.luminances("body")[0][1] < 0.1) == dark
page.open("report.html", scripts=False)
assert len(page.texts(".exhibit")) == 10
page.call("Emulation.setEmulatedMedia", media="print")
assert len(page.texts(".exhibit")) == 16
assert page.texts("#tables dd")[:2] == ["pays", "10000"]
END_OF_CHECK
}

@test "a table that a drawing calls for is told from the glyphs that a case brings" {
    mkdir t && cat "$DISPLAY_CASE" >t/1.in && printf ' _ \n _|\n|_ \n' >t/2.in
    expect 0 ninegrid grade --html report.html t
    browse report.html <<'END_OF_CHECK'
assert page.texts("#tables li > b") == ["inline", "seven-segment"]
assert len(page.texts("#tables .aside")) == 1 and len(page.texts("#tables summary")) == 1
END_OF_CHECK
}

@test "after a swap, each changed payout has one card, and a search finds it even after Back" {
    ninegrid generate -q lottery t --count 200
    echo 'not a ticket' >t/z.in
    expect 1 ninegrid grade --payouts ladder -o report.csv --html report.html t
    browse report.html <<'END_OF_CHECK'
failed = [row for row in rows("report.csv") if row["status"] == "fail"]
assert sorted(page.texts("[data-kind=fail] .why")) == sorted({row["detail"] for row in failed})
page.focus("[type=search]")
page.type("ladder")
assert len(page.texts("[data-kind=fail]")) == len({row["detail"] for row in failed})
page.evaluate("search.select()")
page.type("sum 7 pays")
wanted = [f"Showing {sum('sum 7 pays' in row['detail'] for row in failed)} of 201"]
assert page.texts("output") == wanted
page.evaluate("addEventListener('unload', () => {})")
page.open("t/z.in")
page.back()
assert page.texts("output") == wanted
page.open("report.html")
END_OF_CHECK
}

@test "one malformed case is listed among thousands of failures" {
    ninegrid generate -q toggle t --count 3000
    echo 'not a display' >t/z.in
    expect 1 ninegrid grade --toggles 3 -o /dev/null --html report.html t
    browse report.html <<<'assert page.texts("[data-kind=error] .path") == ["t/z.in"]'
}

@test "the headline tells written answers and errors from passes and failures" {
    ticket t/1.in
    expect 0 ninegrid grade --write-answers --html report.html t
    grep -q '<h1 class="neutral">Wrote the answers of 1 of 1 case' report.html
    echo 1 2 x >t/1.in
    expect 1 ninegrid grade --html report.html t
    grep -q '<h1 class="bad">1 of 1 case could not be checked' report.html
}

@test "an error shows the faulty line, in an answer file, a long row or a file with CR line ends" {
    ticket t/1.in && printf '1\n5\nsax\n180\n' >t/1.out
    sed 's/4 5 6/4 x 6/' "$TICKET" | tr '\n' '\r' >t/2.in
    python3 -c 'print("001" * 3000 + "\n" + "001" * 2000 + "7" + "01" + "001" * 999 + "\n" + "001" * 3000)' >t/3.in
    expect 1 ninegrid grade --html report.html t
    browse report.html <<'END_OF_CHECK'
assert page.texts(".listing h4") == ["Answer file", "Input", "Input"]
assert [text[:3] for text in page.texts(".listing mark")] == ["sax", "x", "701"]
assert page.each(".listing .fault", "i => i.dataset.line") == ["3", "2", "2"]
END_OF_CHECK
}

@test "only an unreadable position is red, and long sums sort by size" {
    mixed_cases
    for length in 90 100 95; do
        python3 -c "print(('001' * $length + '\n') * 3)" >"t/ones-$length.in"
    done
    expect 1 ninegrid grade --html report.html t
    browse report.html <<'END_OF_CHECK'
rings = page.each(".card:nth-child(2) circle", "c => [!!c.closest('.fault'), getComputedStyle(c).stroke]")
assert {colour for fault, colour in rings if fault}.isdisjoint(colour for fault, colour in rings if not fault)
assert all(page.texts(".card:nth-child(1) .lights i"))
page.focus("#others th:last-child button")
page.press("Enter")
assert page.texts("#others .path b")[-3:] == ["ones-90.in", "ones-95.in", "ones-100.in"]
END_OF_CHECK
}
