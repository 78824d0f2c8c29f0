#!/usr/bin/env bats
# --junit, read back by a real parser.
load reports

@test "grade: a suite for each folder, and a test for each row" {
    mixed_cases
    expect 1 ninegrid grade -o report.csv --junit report.xml t/1.in t/第三周 t/[l-z]*.in
    check junitparser <<'END_OF_CHECK'
report = junitparser.JUnitXml.fromfile("report.xml")
counts = [(s.name, s.tests, s.failures, s.errors, s.skipped) for s in report]
assert counts == [("t", 4, 2, 0, 1), ("t/第三周", 3, 2, 1, 0)], counts
assert (report.tests, report.failures, report.errors) == (7, 4, 1)
tests = {test.name: test for suite in report for test in suite}
tags = {"pass": [], "fail": ["Failure"], "error": ["Error"], "solved": ["Skipped"]}
for row in rows("report.csv"):
    test = tests.pop(row["case"])
    assert [type(result).__name__ for result in test.result] == tags[row["status"]]
    assert test.time is not None
    if row["detail"]:
        assert test.result[0].message == test.result[0].text == row["detail"]
assert not tests
END_OF_CHECK
}

@test "any name stays text, and the file stays XML" {
    ticket "$NASTY/$NASTY.in" && echo 0 >"$NASTY/$NASTY.out"
    expect 1 ninegrid grade --junit report.xml -- "$NASTY"
    check junitparser <<'END_OF_CHECK'
[suite] = junitparser.JUnitXml.fromfile("report.xml")
[test] = suite
assert (suite.name, test.classname, test.name) == (nasty, nasty, f"{nasty}/{nasty}.in"), test.name
END_OF_CHECK
}

@test "judge: a suite for each program, and a test for each row" {
    small_class
    expect 1 ninegrid judge -p class -o verdicts.csv --junit report.xml t
    check junitparser <<'END_OF_CHECK'
suites = list(junitparser.JUnitXml.fromfile("report.xml"))
assert [(suite.tests, suite.failures) for suite in suites] == [(3, 0), (3, 3), (1, 1), (3, 2)]
tests = [(suite, test) for suite in suites for test in suite]
for row, (suite, test) in zip(rows("verdicts.csv"), tests, strict=True):
    assert suite.name.endswith(row["program"]) and test.name == (row["case"] or "build")
    assert round(test.time * 1000) == int(row["cpu_ms"] or 0)
    failures = [result.text for result in test.result]
    assert failures == ([] if row["verdict"] == "AC" else [f"{row['verdict']}: {row['detail']}"])
END_OF_CHECK
}
