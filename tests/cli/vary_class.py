"""Judges seeded classes in each layout, varies them, and checks each mark against the truth.

Usage: vary_class.py CASES, where the answer to the one case is 5.
"""

import csv
import io
import random
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = ["Ana", "Ana Maria", "Ben", "Ben Li", "Li", "José", "Cy", "Di Wu", "Wu", "Eve"]
DOWNLOADS = ["class", "cs_101_2026_fall", "2026-lab", "2026001-tutor", "submissions"]

# For each layout: the path of a student's program, the roster's header, and a student's row.
LAYOUTS = [
    ("{login}_{id}_9{id}_run", "Student,ID,Grade", "{name},{id},"),
    ("{name}_{id}_assignsubmission_file/run", "Identifier,Full name,Grade", "Participant {id},{name},"),
    ("HW_{login}_attempt_2026-12-01-10-00-00_run", "Name,Username,Grade", "{name},{login},"),
    ("{id}-77 - {name} - Sep 24, 2026 101 PM/run", "Name,Email,Grade", "{name},{login}@example.edu,"),
    ("202{id}-{login}/run", "Number,Name,Grade", "202{id},{name},"),
    ("{name}/run", "Name,Room,Grade", "{name},{id},"),
]


def check(rng: random.Random, layout: tuple[str, str, str], truth: dict[str, bool]) -> None:
    path, header, row = layout
    download = Path(rng.choice(DOWNLOADS))
    rows = {}
    for name, right in truth.items():
        blanks = {"name": name, "login": name.lower().replace(" ", ""), "id": 1001 + NAMES.index(name)}
        program = download / path.format(**blanks)
        program.parent.mkdir(parents=True, exist_ok=True)
        program.write_text(f"#!/bin/sh\necho {5 if right else 0}\n")
        rows[name] = row.format(**blanks)
    order = rng.sample(list(truth), len(truth))
    Path("roster.csv").write_text("\n".join([header] + [rows[name] for name in order]) + "\n")
    given = shutil.make_archive(str(download), "zip", download) if rng.random() < 0.5 else str(download)
    options = ["--solver", "none", "--roster", "roster.csv", "--marks", "-", "-o", "/dev/null"]
    command = ["ninegrid", "judge", "-p", given, *options, sys.argv[1]]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    found = [cells["Grade"] for cells in csv.DictReader(io.StringIO(result.stdout))]
    wanted = ["100.00" if truth[name] else "0.00" for name in order]
    assert found == wanted, (given, path, order, found, wanted, result.stderr)
    shutil.rmtree(download)


def main() -> None:
    for seed in range(2 * len(LAYOUTS)):
        rng = random.Random(seed)
        truth = {name: rng.random() < 0.5 for name in rng.sample(NAMES, 5)}
        for size in range(2, len(truth) + 1):
            check(rng, LAYOUTS[seed % len(LAYOUTS)], dict(list(truth.items())[:size]))


main()
