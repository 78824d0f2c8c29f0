"""Replaces secret cases one at a time, and checks that students see no difference.

A student's page and comment are compared whenever that student's verdicts stay the same. Only the
name of a known mistake on a secret case may change.

Usage: vary_secrets.py TOP PUZZLE, where TOP is the source tree and PUZZLE may be none.
"""

import collections
import csv
import difflib
import html
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

TOP, PUZZLE = Path(sys.argv[1]), sys.argv[2]
SECRET_NAMES = ["a-hidden/1", "a-hidden/2", "Secrets/1", "z_private/1"]
ROUNDS, CHANGES = 3, 5

CHECKSUM = "n=$(cksum); n=${n%% *};"
SCRIPTS = {
    "echo": "cat",
    "echo-error": "tr '\\n' ' ' >&2; exit 1",
    "echo-words": "echo You typed:; cat",
    "exit-status": CHECKSUM + "exit $((n % 100 + 1))",
    "signal": CHECKSUM + "kill -$((n % 2 ? 11 : 6)) $$",
    "spin": CHECKSUM + "while [ $((n % 4)) = 0 ]; do :; done; echo $n",
    "remember": "cat >>/tmp/log; cat /tmp/log",
    "guess-then-fail": "echo Invalid; exit 1",
    "guess-with-prompt": "echo Sum: Invalid",
}

# For each puzzle: an author, a C program among the fixtures, and a change to make in it.
MUTANTS: dict[str, list[tuple[str, str, str, str]]] = {
    "lottery": [
        ("mistyped", "careful/lottery.c", "180", "108"),
        ("shifted", "careful/lottery.c", "- 6]", "- 7]"),
    ],
    "toggle": [
        ("overflow", "hasty/toggle.c", "", ""),
        ("never-invalid", "hasty/toggle.c", '"Invalid"', '"No"'),
        ("no-toggles", "hasty/toggle.c", "<= 1", "<= 0"),
    ],
    "none": [],
}


class Case(NamedTuple):
    text: str
    answer: str


class View(NamedTuple):
    verdicts: list[str]
    text: str


def known_mistakes() -> list[str]:
    sources = "".join(path.read_text() for path in TOP.glob("src/solvers/*/mistakes.c"))
    hints = re.findall(r'\.hint =((?:\s*"[^"]*")+)', sources)
    return ["".join(re.findall(r'"([^"]*)"', hint)) for hint in hints]


def write_class() -> None:
    programs = {f"{author}.sh": f"#!/bin/sh\n{body}\n" for author, body in SCRIPTS.items()}
    for author, fixture, old, new in MUTANTS[PUZZLE]:
        source = (TOP / "fixtures/programs" / fixture).read_text()
        assert old in source, (fixture, old)
        programs[f"{author}.c"] = source.replace(old, new)
    Path("class").mkdir()
    for name, source in programs.items():
        Path("class", name).write_text(source)
    rows = "".join(f"{Path(name).stem},,\n" for name in programs)
    Path("roster.csv").write_text("Name,Grade,Feedback comments\n" + rows)


def make_pool(rng: random.Random) -> list[Case]:
    if PUZZLE == "none":
        lists = [rng.sample(range(1, 10), rng.randint(1, 6)) for _ in range(30)]
        sums = [Case(" ".join(map(str, numbers)) + "\n", f"{sum(numbers)}\n") for numbers in lists]
        return sums + [Case(f"{letter}\n", "Invalid\n") for letter in "abcdefghij"]
    subprocess.run(["ninegrid", "generate", "-q", PUZZLE, "pool"], check=True)
    paths = sorted(Path("pool").glob("*.in"))
    return [Case(path.read_text(), path.with_suffix(".out").read_text()) for path in paths]


def write_case(name: str, case: Case) -> None:
    path = Path("cases", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".in").write_text(case.text)
    path.with_suffix(".out").write_text(case.answer)


def without_mistakes(page: str, comment: str) -> str:
    known = known_mistakes()
    # The checksum at the end depends only on the text before it.
    comment = comment.rpartition(" [ninegrid ")[0]
    cards = html.unescape(page).split('<div class="card">')
    for hint in known:
        paragraph = f'<p class="hint"><b>Hint</b> {hint}</p>'
        cards = [card if "Right answer" in card else card.replace(paragraph, "") for card in cards]
        comment = comment.replace(f"on a secret case; hint: {hint}", "on a secret case")
    return "\n".join(cards + [comment])


def judge() -> dict[str, View]:
    command = ["ninegrid", "judge", "-p", "class", "--solver", PUZZLE, "--time-limit", "0.05"]
    command += ["--cache", "cache", "--roster", "roster.csv", "--marks", "-"]
    command += ["--feedback", "pages", "-o", "verdicts.csv", "cases"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 1, result.stderr
    runs = list(csv.DictReader(Path("verdicts.csv").read_text().splitlines()))
    views = {}
    for row in csv.DictReader(result.stdout.splitlines()):
        author = row["Name"]
        verdicts = [run["verdict"] for run in runs if run["author"] == author]
        assert verdicts and "CE" not in verdicts, (author, verdicts)
        page = Path("pages", f"{author}.html").read_text()
        comment = html.unescape(row["Feedback comments"])
        views[author] = View(verdicts, without_mistakes(page, comment))
    return views


def compare(before: dict[str, View], after: dict[str, View]) -> list[str]:
    """Returns the authors who could be compared."""
    authors = [author for author in before if before[author].verdicts == after[author].verdicts]
    for author in authors:
        old, new = before[author].text.splitlines(), after[author].text.splitlines()
        assert old == new, "\n".join(difflib.unified_diff(old, new, author, author, n=0))
    return authors


def main() -> None:
    rng = random.Random(1)
    write_class()
    pool = make_pool(rng)
    compared: collections.Counter[str] = collections.Counter()
    for number in range(ROUNDS):
        public_names = [f"public/{index}" for index in range(3 * number)]
        for name in public_names + SECRET_NAMES:
            write_case(name, rng.choice(pool))
        before = judge()
        for _ in range(CHANGES):
            write_case(rng.choice(SECRET_NAMES), rng.choice(pool))
            after = judge()
            compared.update(compare(before, after))
            before = after
        shutil.rmtree("cases")
    assert all(compared[author] >= ROUNDS for author in before), compared


main()
