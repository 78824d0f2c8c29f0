#!/usr/bin/env bats
# --xlsx, read back by a real reader.
load reports

@test "grade: the sheet has the CSV's cells, as text, under a frozen header" {
    mixed_cases
    expect 1 ninegrid grade -o report.csv --xlsx report.xlsx t
    check openpyxl <<'END_OF_CHECK'
book = openpyxl.load_workbook("report.xlsx")
assert book.sheetnames == ["cases"]
sheet = book["cases"]
header, *cells = sheet.values
assert [dict(zip(header, (cell or "" for cell in row))) for row in cells] == rows("report.csv")
assert "5334933493349334933472" in [cell.value for cell in sheet["E"]]
assert sheet.freeze_panes == "A2" and sheet.auto_filter.ref == "A1:G8"
widths = sheet.column_dimensions
assert len("5334933493349334933472") < widths["E"].width < 30 and widths["G"].width < 82
END_OF_CHECK
}

@test "a name is never a formula, a number or markup" {
    ticket "$NASTY" && ticket 00417 && ticket '<r><t>x</t></r>'
    expect 0 ninegrid grade --xlsx report.xlsx -- "$NASTY" 00417 '<r><t>x</t></r>'
    check openpyxl <<'END_OF_CHECK'
from openpyxl.utils.escape import unescape
cells = openpyxl.load_workbook("report.xlsx")["cases"]["A"][1:]
found = [(unescape(cell.value), cell.data_type) for cell in cells]
assert found == [(nasty, "s"), ("00417", "s"), ("<r><t>x</t></r>", "s")], found
END_OF_CHECK
}

@test "a sum that no cell can hold is cut, with a note and a warning" {
    python3 -c 'print(("001" * 40000 + "\n") * 3)' >long.in
    expect 0 ninegrid grade -o report.csv --xlsx report.xlsx long.in
    says "report.xlsx: warning: 1 of its cells were truncated"
    check openpyxl <<'END_OF_CHECK'
cell = openpyxl.load_workbook("report.xlsx")["cases"]["E2"].value
answer = rows("report.csv")[0]["answer"]
digits, note = cell.split("... ")
assert len(cell) <= 32767 and len(digits) > 32000 and answer.startswith(digits)
assert "truncated" in note and str(len(answer)) in note
END_OF_CHECK
}

@test "a workbook with holes in it never replaces the old one" {
    ninegrid generate -q toggle t --count 300
    ninegrid grade -o /dev/null --xlsx report.xlsx t
    cat report.xlsx >old
    # The finished workbook is within this limit, but the library's own temporary files are not.
    (($(wc -c <old) < 40000))
    expect 2 bash -c 'ulimit -f 40; ninegrid grade -o /dev/null --xlsx report.xlsx t'
    says "report.xlsx: cannot write the report"
    cmp old report.xlsx
}

@test "judge: marks, programs and verdicts, with scores and counts as numbers" {
    small_class
    expect 1 ninegrid judge -p class -o verdicts.csv --gradebook programs.csv --marks marks.csv \
        --xlsx report.xlsx t
    check openpyxl <<'END_OF_CHECK'
book = openpyxl.load_workbook("report.xlsx")
assert book.sheetnames == ["marks", "programs", "verdicts"]
numbers = {"lottery", "score", "passed", "cases", "cpu_ms", "memory_kib"}
for sheet in book:
    header, *cells = sheet.values
    for found, row in zip(cells, rows(f"{sheet.title}.csv"), strict=True):
        assert list(header) == list(row)
        typed = [None if not text else float(text) if name in numbers else text for name, text in row.items()]
        assert list(found) == typed, (found, typed)
assert book["marks"]["B2"].value == "00417"
END_OF_CHECK
}
