"""Judges seeded classes in each layout, varies them, and checks each mark against the truth.

Usage: vary_class.py CASES [SEEDS], where the answer to the one case is 5.

Each mark must be on the right row. If the roster or a file name is misleading, the run may stop
instead, but --id-column must then give the right marks, unless an id is mistyped.
"""

import csv
import io
import random
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

NAMES = ["Ana", "Ana Maria", "Ben", "Ben Li", "Li", "José", "Cy", "Di Wu", "Wu", "Eve"]
TEAMS = ["Team Red", "Team Blue", "Group 1.1", "Group 11", "1001", "1002", "Ben", "R&D"]
DOWNLOADS = ["class", "cs_101_2026_fall", "2026-lab", "2026001-tutor", "submissions"]
EXTRA_HEADERS = ["Group", "group_name", "Tutor", "Partner", "Seat", "Room"]


@dataclass(frozen=True)
class Layout:
    path: str  # of an author's program
    columns: dict[str, str]  # the roster's headers, and what a student's row has under each
    key: str  # the column for --id-column
    has_teams: bool = False
    may_stop: bool = False  # even when nothing is misleading
    has_typed_ids: bool = False


MOODLE = {"Identifier": "Participant {id}", "Full name": "{name}"}
MOODLE_TEAM = "{moodle_team}_{team_id}_assignsubmission_file/run"
LAYOUTS = [
    Layout("{login}_{id}_9{id}_run", {"Student": "{name}", "ID": "{id}"}, "ID"),
    Layout("{name}_{id}_assignsubmission_file/run", MOODLE, "Identifier"),
    Layout("HW_{login}_attempt_2026-12-01-10-00-00_run", {"Name": "{name}", "Username": "{login}"}, "Username"),
    Layout("{id}-77 - {name} - Sep 24, 2026 101 PM/run", {"Name": "{name}", "Email": "{login}@example.edu"}, "Name"),
    Layout("202{id}-{login}-lab1/run", {"Number": "202{id}", "Name": "{name}"}, "Number", has_typed_ids=True),
    Layout("{name}/run", {"Name": "{name}", "Desk": "{id}"}, "Name"),
    Layout("hw-submissions/hw-{login}/run", {"github_username": "{login}"}, "github_username"),
    Layout(MOODLE_TEAM, {**MOODLE, "Group": "{team}"}, "Group", has_teams=True),
    Layout(MOODLE_TEAM, {**MOODLE, "Gruppe": "{team}"}, "Gruppe", has_teams=True, may_stop=True),
    Layout("hw-submissions/hw-{slug}/run", {"github_username": "{login}", "group_name": "{team}"}, "group_name", True),
]


def blanks(name: str, team: str) -> dict[str, str]:
    """A team's id is also some student's id, as it can be in Moodle."""
    return {
        "name": name,
        "login": name.lower().replace(" ", ""),
        "id": str(1001 + NAMES.index(name)),
        "team": team,
        "team_id": str(1001 + TEAMS.index(team)),
        "moodle_team": team.replace("&", ""),
        "slug": team.lower().replace(" ", "-").replace(".", "-").replace("&", "-"),
    }


def write_roster(rng: random.Random, layout: Layout, students: list[dict[str, str]], extras: int) -> None:
    """The extra columns have the names and numbers of other students."""
    columns = {header: [cell.format(**s) for s in students] for header, cell in layout.columns.items()}
    unused = [header for header in EXTRA_HEADERS if header not in columns]
    # In a system's own file of teams, that system's header for teams cannot mean anything else.
    if "github_username" in columns and "group_name" in unused:
        unused.remove("group_name")
    if "Gruppe" in columns:
        unused.remove("Group")
    for header in rng.sample(unused, extras):
        cell = rng.choice(["{name}", "{login}", "{id}", "202{id}", "{team}"])
        columns[header] = [cell.format(**rng.choice(students)) if rng.random() < 0.7 else "" for _ in students]
    with open("roster.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([[*columns, "Grade"], *([*row, ""] for row in zip(*columns.values()))])


def write_downloads(rng: random.Random, programs: dict[str, bool]) -> list[str]:
    """Splits the programs between up to two downloads, each of which may be zipped.

    The other download may have a wrong attempt of the same name, which must never count.
    """
    shutil.rmtree("downloads", ignore_errors=True)
    folders = [Path("downloads", name) for name in rng.sample(DOWNLOADS, rng.choice([1, 2]))]
    folders = folders[: max(1, len(programs) // 2)]
    for number, (path, right) in enumerate(programs.items()):
        own = folders[number % len(folders)]
        for folder in folders if rng.random() < 0.3 else [own]:
            program = folder / path
            program.parent.mkdir(parents=True, exist_ok=True)
            program.write_text(f"#!/bin/sh\necho {5 if right and folder == own else 0}\n")
    return [shutil.make_archive(str(f), "zip", f) if rng.random() < 0.5 else str(f) for f in folders]


def judge(downloads: list[str], *options: str) -> list[str] | None:
    """Returns the column of marks, or None if the run stopped and asked for --id-column."""
    command = ["ninegrid", "judge", "--solver", "none", "--roster", "roster.csv", "--marks", "-", "-o", "/dev/null"]
    command += [f"--program={download}" for download in downloads]
    result = subprocess.run([*command, *options, sys.argv[1]], capture_output=True, text=True, check=False)
    if result.returncode == 2:
        assert not result.stdout and "--id-column" in result.stderr, result.stderr
        return None
    return [cells["Grade"] for cells in csv.DictReader(io.StringIO(result.stdout))]


def check(rng: random.Random, layout: Layout, extras: int) -> None:
    teams = rng.sample(TEAMS, 4)
    students = [blanks(name, rng.choice(teams)) for name in rng.sample(NAMES, 7)]
    paths = [layout.path.format(**student) for student in students]
    programs = {path: rng.random() < 0.5 for path in paths[: rng.randint(2, 5)]}
    order = rng.sample(range(len(students)), len(students))
    write_roster(rng, layout, [students[i] for i in order], extras)
    marks = {path: "100.00" if right else "0.00" for path, right in programs.items()}
    wanted = [marks.get(paths[i], "") for i in order]
    downloads = write_downloads(rng, programs)
    context = (programs, Path("roster.csv").read_text(encoding="utf-8"), downloads, wanted)

    found = judge(downloads)
    if len(downloads) > 1:
        assert judge(downloads[::-1]) == found, context
    if found is None:
        assert extras > 0 or layout.may_stop, context
    else:
        assert found == wanted, (found, context)
    assert judge(downloads, "--id-column", layout.key) == wanted, context

    if layout.has_typed_ids and extras == 0:
        mistyped = layout.path.format(**{**students[0], "id": students[-1]["id"]})
        programs[mistyped] = programs.pop(paths[0])
        assert judge(write_downloads(rng, programs)) is None, (mistyped, context)


def main() -> None:
    seeds = int(sys.argv[2]) if len(sys.argv) > 2 else 6 * len(LAYOUTS)
    for seed in range(seeds):
        check(random.Random(seed), LAYOUTS[seed % len(LAYOUTS)], extras=seed // len(LAYOUTS) % 3)


main()
