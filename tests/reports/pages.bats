#!/usr/bin/env bats
# The page of grade, in a real browser.
load reports

@test "the page agrees with the CSV, with scripts or without, and fits a phone" {
    mixed_cases
    expect 1 ninegrid grade -o report.csv --html report.html t
    browse report.html <<'END_OF_CHECK'
statuses = [row["status"] for row in rows("report.csv")]
failed = [row for status in ("error", "fail") for row in rows("report.csv") if row["status"] == status]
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
assert card(2, "mark") == ["33472", "00000"]
assert card(3, ".lights .fault") == ["4?"] and len(card(3, ".fault circle")) == 4
assert card(4, ".boxes .fault") == ["[1]scratch 1", "[5]scratch 2", "[0 = 9]"]
assert card(4, ".differs > *") == ["payout", "180", "72"]
assert "1 + 5 + 9 = 15" in card(4, ".working")[0]
assert card(5, ".boxes .fault") == ["[5]scratch 2"]
assert card(1, ".listing mark") == ["x"]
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
    grep -q 'no drawing for [0-9,]* rarer causes' report.html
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
rings = page.each(".card:nth-child(3) circle", "c => [!!c.closest('.fault'), getComputedStyle(c).stroke]")
assert {colour for fault, colour in rings if fault}.isdisjoint(colour for fault, colour in rings if not fault)
assert all(page.texts(".card:nth-child(2) .lights i"))
page.focus("#others th:last-child button")
page.press("Enter")
assert page.texts("#others .path b")[-3:] == ["ones-90.in", "ones-95.in", "ones-100.in"]
END_OF_CHECK
}

@test "each case has its own line, and a group says which case it draws" {
    input=$(xargs <"$TICKET")
    mkdir t
    printf 'Input\n%s\nOutput\n%s\n' "$input" '1 5 6 72' "$input" '1 5 6 72' "$input" '1 5 6 9' >t/s.md
    sed 's/4 5 6/4 x 6/' "$TICKET" >t/a.in
    sed 's/1 2 3/x 2 3/' "$TICKET" >t/b.in
    expect 1 ninegrid grade --solver lottery --html report.html t/s.md t/a.in t/b.in
    browse report.html <<'END_OF_CHECK'
assert page.texts(".members li") == [
    "t/a.in (line 2, column 3)", "t/b.in (line 1, column 1)",
    "t/s.md#1 (line 4, column 7)", "t/s.md#2 (line 8, column 7)",
], page.texts(".members li")
assert page.texts(".why")[2] == "line 12, column 7: payout: expected 9, but sum 15 pays 180"
page.each(".card", "card => card.open = false")
page.focus("[type=search]")
page.type("b.in")
assert page.texts(".members li") == ["t/b.in (line 1, column 1)"]
assert "line" not in page.texts(".card > summary")[0]
assert page.texts(".shown") == ["Only t/a.in is shown below."]
assert page.texts("output") == ["Showing 1 of 5"]
END_OF_CHECK
}

@test "the commonest causes are listed and drawn though they come last, after the errors" {
    ninegrid generate -q toggle t/a --count 1500
    ninegrid generate -q lottery t/b --count 3750
    python3 - <<'END_OF_ANSWERS'
from pathlib import Path
for n, path in enumerate(Path("t/a").rglob("*.out")):
    path.write_text(f"{n}123456789\n")
for path in Path("t/b").rglob("*.out"):
    path.write_text(" ".join(path.read_text().split()[:3] + ["1"]))
END_OF_ANSWERS
    echo 'not a case' >t/z.in
    expect 1 ninegrid grade -o report.csv --html report.html t
    browse report.html <<'END_OF_CHECK'
from collections import Counter
causes = Counter(row["detail"] for row in rows("report.csv") if row["status"] == "fail")
common = {why: count for why, count in causes.items() if count > 1}
cards = page.each(".card", """card => [card.dataset.kind, card.querySelector(".why").textContent,
    parseInt(card.querySelector(".count")?.textContent.replace(",", "") ?? 1), !!card.querySelector(".drawing")]""")
assert cards[0][0] == "error" and len(common) >= 16
top = cards[1:len(common) + 1]
assert {why: count for _, why, count, drawn in top if drawn} == common
assert [card[2] for card in top] == sorted(common.values(), reverse=True)
assert page.texts("#failures h2 small") == [f"the {len(cards):,} commonest of {len(causes) + 1:,} causes"]
listed = page.evaluate("all('.card .path').map(path => path.textContent)")
assert sum(int(n.replace(",", "")) for n in page.texts("#folders td:last-child")) == len(listed)
page.focus("[type=search]")
page.type(next(row["case"] for row in rows("report.csv")[2000:] if row["case"] not in listed))
assert page.texts("output")[0].startswith(f"Showing 0 of {len(listed)}. Some cases were left out")
END_OF_CHECK
}

@test "after Back, the cards are in the order that the menu shows" {
    mixed_cases
    expect 1 ninegrid grade --html report.html t
    browse report.html <<'END_OF_CHECK'
page.focus(".order select")
for _ in range(3):
    page.press("ArrowDown")
page.evaluate("addEventListener('unload', () => {})")
page.open("t/z.in")
page.back()
assert page.each(".order select", "menu => menu.selectedOptions[0].text") == ["cause"]
assert page.texts(".card .path b") == ["11.in", "2.in", "10.in", "unreadable.in", "long.in"]
page.open("report.html")
END_OF_CHECK
}

@test "every printed sheet has the headings of its columns" {
    need pdftotext
    ninegrid generate -q lottery t --count 150
    expect 0 ninegrid grade --html report.html t
    browse report.html <<'END_OF_CHECK'
import re, subprocess
page.print_to_pdf("report.pdf", (8.27, 11.69))
sheets = subprocess.check_output(["pdftotext", "-layout", "report.pdf", "-"], text=True).split("\f")
headed = [bool(re.search("Case +Status +Solver +Table +Answer", sheet)) for sheet in sheets if ".in" in sheet]
assert len(headed) > 2 and all(headed), headed
END_OF_CHECK
}
