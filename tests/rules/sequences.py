"""Runs random sequences of commands on folders of cases, and checks them against reference.py.

Usage: sequences.py FIRST_SEED COUNT

Each seed starts with two projects whose tables have the same names and different values. After
every step, these properties must hold:

1. A folder gives the same rows from any directory, and after it is copied or zipped.
2. After a table is edited, grade fails on every case whose answer the edit changes.
3. swap changes everything or nothing, and grade passes after status 0.
4. No command turns a wrong answer into a pass, unless it is told to.

A failure prints the steps as shell commands, and keeps the files.
"""

import csv
import io
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import reference
from reference import DEFAULT_RULES, SHIPPED, Display, Font, Glyph, Rules, Ticket

STEPS = 40
SIZES = [(3, 3), (3, 4), (2, 5), (3, 5), (4, 4), (5, 7)]
SHIPPED_PAYOUTS = ["classic", "ladder", "bullseye"]
SHIPPED_FONTS = ["codevita", "seven-segment", "seven-segment-hooked", "pixel-3x5", "pixel-5x7"]

# A project's tables, and what each extends. A project has no classic.yaml until a step writes it.
PAYOUT_TABLES = {
    "tables/base.yaml": None,
    "tables/year.yaml": "base",
    "extra/deep/prizes.yaml": "../../tables/year.yaml",
    "extra/deep/bonus.yaml": "prizes",
    "extra/tweak.yaml": "classic",
    "tables/classic.yaml": "classic",
}
FONT_TABLES = {"tables/font.yaml": None, "tables/stem.yaml": None, "extra/hook.yaml": "stem"}

Row = dict[str, str]


@dataclass
class Folder:
    path: Path
    made_with: Rules
    archive: Path | None = None  # If this is set, path holds what the archive holds.

    def cases(self) -> list[Path]:
        return sorted(self.path.rglob("*.in"))

    def has_lock(self) -> bool:
        return (self.path / "ninegrid.lock").exists()


@dataclass(frozen=True)
class Choice:
    """Rules, and the files that their tables come from."""

    rules: Rules
    files: dict[str, Path]

    def with_setting(self, key: str, value: str, place: Path) -> "Choice":
        """A table that cannot be found leaves the values as they are."""
        if key == "toggles":
            return Choice(replace(self.rules, toggles=int(value)), self.files)
        path = reference.find_table(value, place)
        if not path:
            return self
        if key == "payouts":
            rules = replace(self.rules, payouts=reference.read_payouts(path))
        else:
            rules = replace(self.rules, glyphs=reference.read_font(path))
        return Choice(rules, self.files | {key: path})


def in_force(folder: Folder) -> Choice:
    settings = {"payouts": "classic", "toggles": "1"}
    path = folder.path / "ninegrid.yaml"
    if path.exists():
        for line in path.read_text().splitlines():
            key, value = line.split(": ")
            settings[key] = value.strip("'\"")
    # A folder that is copied away from its project's classic.yaml keeps those values.
    if settings["payouts"] == "classic" and folder.has_lock():
        if reference.find_table("classic", folder.path) == SHIPPED / "payouts/classic.yaml":
            del settings["payouts"]
    choice = Choice(folder.made_with, {})
    if "glyphs" not in settings:
        choice = Choice(replace(folder.made_with, glyphs=None), {})
    for key, value in settings.items():
        choice = choice.with_setting(key, value, folder.path)
    return choice


def answer_of(case: Path) -> str:
    return " ".join(case.with_suffix(".out").read_text().split())


def contents(folder: Path) -> dict[Path, bytes | None]:
    return {path: path.read_bytes() if path.is_file() else None for path in folder.rglob("*")}


def rule_keys(folder: Folder) -> list[str]:
    """Returns the settings that matter to the folder's cases."""
    kinds = {type(reference.read_case(case)) for case in folder.cases()}
    keys = []
    if Ticket in kinds:
        keys += ["payouts"]
    if Display in kinds:
        keys += ["glyphs", "toggles"]
    return keys


def same_rules(folder: Folder, first: Rules, second: Rules) -> bool:
    return all(getattr(first, key) == getattr(second, key) for key in rule_keys(folder))


def can_move(case: Path, old: Rules, new: Rules, any_payout: bool) -> bool:
    puzzle = reference.read_case(case)
    answer = answer_of(case)
    if any_payout and isinstance(puzzle, Ticket):
        return answer.split()[:3] == puzzle.solve(new).split()[:3]
    return answer in (puzzle.solve(old), puzzle.solve(new))


def check_same_number(before: Display, after: Display, old: Rules, new: Rules) -> None:
    """Each position must still show its digit, or still show none."""
    old_font = before.font(old)
    for was, now in zip(before.positions(old), after.positions(new), strict=True):
        distances = [reference.distance(was, old_font[digit]) for digit in range(10)]
        nearest = {digit for digit in range(10) if distances[digit] == min(distances)}
        digits = reference.readings(now, after.font(new), new.toggles)
        if min(distances) > new.toggles:
            assert not digits, "an unreadable position became readable"
        else:
            assert nearest.intersection(digits), "a position lost its digit"


def check_moved(before: Ticket | Display, case: Path, old: Rules, new: Rules) -> None:
    after = reference.read_case(case)
    assert answer_of(case) == after.solve(new), f"{case} has a wrong answer"
    if isinstance(before, Ticket):
        assert after == before, f"{case} is a different ticket"
        return
    assert isinstance(after, Display)
    if after.own_glyphs:
        assert after.own_glyphs == before.font(new), f"{case} has the wrong glyph rows"
    if before.own_glyphs:
        assert after.own_glyphs, f"{case} lost its glyph rows"
    elif before.solve(old) == answer_of(case):
        # A display alone need not be redrawn if its answer is right under the new glyphs.
        return
    check_same_number(before, after, old, new)


class Sequence:
    def __init__(self, seed: int, root: Path, outcomes: Counter[str]) -> None:
        self.random = random.Random(seed)
        self.root = root
        self.outcomes = outcomes
        self.projects = [root / "A", root / "B"]
        self.places = [root / "A", root / "A/2027/final", root / "B", root / "other"]
        self.directory = root / "A"
        self.folders: list[Folder] = []
        self.log = [f"cd {self.directory}"]
        for place in self.places:
            place.mkdir(parents=True)
        for project in self.projects:
            for name in [*PAYOUT_TABLES, *FONT_TABLES]:
                if name != "tables/classic.yaml":
                    self.write_table(project, name)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def new_path(self, places: list[Path]) -> Path:
        return self.random.choice(places) / f"t{len(self.log)}"

    def any_folder(self) -> Folder:
        return self.random.choice([folder for folder in self.folders if not folder.archive])

    def argument(self, path: Path) -> str:
        if self.chance(0.2):
            return str(path)
        return os.path.relpath(path, self.directory)

    def run(self, status: int, *words: str) -> list[Row]:
        self.log.append(f"ninegrid {' '.join(words)}")
        result = subprocess.run(
            ["ninegrid", *words], cwd=self.directory, capture_output=True, text=True, timeout=60
        )
        printed = result.stdout + result.stderr
        assert result.returncode == status, f"status {result.returncode}, not {status}\n{printed}"
        return list(csv.DictReader(io.StringIO(result.stdout)))

    # Tables and rules

    def random_glyphs(self, width: int, height: int) -> list[Glyph]:
        """Returns ten different glyphs. Most are near another, so that toggles matter."""
        count = width * height
        patterns = [self.random.getrandbits(count)]
        while len(patterns) < 10:
            pattern = self.random.choice(patterns)
            for light in self.random.sample(range(count), self.random.randint(1, 4)):
                pattern ^= 1 << light
            if pattern not in patterns:
                patterns.append(pattern)
        texts = [f"{pattern:0{count}b}" for pattern in patterns]
        return [tuple(text[y : y + width] for y in range(0, count, width)) for text in texts]

    def font_entries(self, name: str) -> dict[int, str]:
        # Only the hook has a lit bottom row, so it never equals a glyph that it inherits.
        if name == "tables/stem.yaml":
            font = dict(enumerate((*glyph, "000") for glyph in self.random_glyphs(3, 3)))
        elif name == "extra/hook.yaml":
            font = {self.random.randrange(10): (*self.random_glyphs(3, 3)[0], "010")}
        else:
            font = dict(enumerate(self.random_glyphs(*self.random.choice(SIZES))))
        return {digit: str(list(glyph)).replace("'", '"') for digit, glyph in font.items()}

    def write_table(self, project: Path, name: str) -> None:
        if name in FONT_TABLES:
            key, parent, entries = "glyphs", FONT_TABLES[name], self.font_entries(name)
        else:
            key, parent = "payouts", PAYOUT_TABLES[name]
            if name == "tables/classic.yaml" and self.chance(0.5):
                parent = None
            totals = self.random.sample(range(6, 25), 7 if parent else 19)
            entries = {total: str(self.random.randrange(5000)) for total in totals}
        lines = [f"extends: {parent}"] if parent else []
        lines += [f"{key}:", *(f"  {entry}: {value}" for entry, value in entries.items())]
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text("\n".join(lines) + "\n")

    def random_value(self, key: str) -> str:
        if key == "toggles":
            return str(self.random.randrange(3))
        if key == "payouts":
            names, files = [*SHIPPED_PAYOUTS, "base", "year"], list(PAYOUT_TABLES)
        else:
            names, files = [*SHIPPED_FONTS, "font", "stem"], list(FONT_TABLES)
        paths = [self.argument(project / file) for project in self.projects for file in files]
        values = self.random.choice([names, paths])
        return self.random.choice([v for v in values if reference.find_table(v, self.directory)])

    def random_options(self, keys: list[str], choice: Choice) -> tuple[list[str], Choice]:
        options = []
        for key in keys:
            if self.chance(0.3 if key == "toggles" else 0.55):
                value = self.random_value(key)
                options += [f"--{key}", value]
                choice = choice.with_setting(key, value, self.directory)
        return options, choice

    # Checks

    def check_grade(self, folder: Folder) -> list[Row]:
        """Compares each row with the reference, and returns the rows without their paths."""
        rules = in_force(folder).rules
        answers = {case: reference.read_case(case).solve(rules) for case in folder.cases()}
        right = all(answer == answer_of(case) for case, answer in answers.items())
        argument = self.argument(folder.archive or folder.path)
        rows = self.run(0 if right else 1, "grade", argument)
        assert len(rows) == len(answers), "grade found a different number of cases"
        for row in rows:
            case = folder.path / os.path.relpath(row.pop("case"), argument)
            if answers[case] is None:
                assert row["status"] != "pass" or row["answer"] == "Invalid", f"{case}: {row}"
                continue
            status = "pass" if answers[case] == answer_of(case) else "fail"
            assert (row["status"], row["answer"]) == (status, answers[case]), f"{case}: {row}"
        return rows

    def check_recorded(self, folder: Folder, chosen: Choice) -> None:
        """The folder must pass, and must follow the chosen files so that later edits apply."""
        recorded = in_force(folder)
        assert same_rules(folder, recorded.rules, chosen.rules), "other rules were recorded"
        for key in rule_keys(folder):
            file = chosen.files.get(key)
            if file and not file.is_relative_to(SHIPPED):
                assert recorded.files.get(key) == file, f"the folder does not follow {file}"
        if not same_rules(folder, chosen.rules, DEFAULT_RULES):
            assert folder.has_lock(), "there is no lock"
        assert not list(folder.path.rglob(".*")), "a temporary file was left"
        assert all(row["status"] == "pass" for row in self.check_grade(folder))

    def check_copy(self, original: Folder, copy: Folder) -> None:
        rows = self.check_grade(copy)
        rules = in_force(copy).rules
        if same_rules(copy, rules, in_force(original).rules):
            assert rows == self.check_grade(original), "the copy has different rows"
        if copy.archive:
            assert same_rules(copy, rules, original.made_with), "the zip has different rules"

    # Steps

    def generate(self) -> None:
        solver = self.random.choice(["lottery", "toggle"])
        folder = Folder(self.new_path(self.places), DEFAULT_RULES)
        keys = ["payouts"] if solver == "lottery" else ["glyphs", "toggles"]
        options, chosen = self.random_options(keys, in_force(folder))
        options += ["--count", "6", "--seed", str(self.random.randrange(1000))]
        self.run(0, "generate", *options, solver, self.argument(folder.path))
        folder.made_with = chosen.rules
        self.check_recorded(folder, chosen)
        self.folders.append(folder)
        if solver == "toggle" and self.chance(0.6):
            self.add_displays_alone(folder)

    def add_displays_alone(self, folder: Folder) -> None:
        font: Font = folder.made_with.glyphs or reference.DEFAULT_FONT
        for name in ["alone1", "alone2"]:
            number = str(self.random.randrange(1, 1000))
            rows = ["".join(parts) for parts in zip(*(font[int(digit)] for digit in number))]
            answer = Display(None, rows).solve(folder.made_with)
            (folder.path / f"{name}.in").write_text("\n".join(rows) + "\n")
            (folder.path / f"{name}.out").write_text(f"{answer}\n")
            self.log.append(f"# {folder.path}/{name}.in is {number}, with no glyph rows")

    def bring_old_folder(self) -> None:
        """Adds a folder of both puzzles that has no settings and no lock."""
        folder = Folder(self.new_path(self.places), DEFAULT_RULES)
        made = self.new_path([self.root / "other/old"])
        for solver in ["lottery", "toggle"]:
            self.run(0, "generate", "--count", "4", solver, str(made / solver))
        self.log.append(f"mv {made} {folder.path}")
        made.rename(folder.path)
        self.add_displays_alone(folder)
        self.check_grade(folder)
        self.folders.append(folder)

    def edit_table(self) -> None:
        project = self.random.choice(self.projects)
        name = self.random.choice([*PAYOUT_TABLES, *FONT_TABLES, "tables/classic.yaml"])
        followed = [
            file
            for file in in_force(self.any_folder()).files.values()
            if file.is_relative_to(project)
        ]
        if followed and self.chance(0.7):
            name = str(self.random.choice(followed).relative_to(project))
        before = [in_force(folder).rules for folder in self.folders]
        self.log.append(f"# edit {project / name}")
        self.write_table(project, name)
        for folder, rules in zip(self.folders, before):
            if not same_rules(folder, rules, in_force(folder).rules):
                self.outcomes["an edit reached a folder"] += 1
                self.check_grade(folder)

    def spoil_answer(self) -> None:
        folder = self.any_folder()
        case = self.random.choice(folder.cases())
        values = answer_of(case).split()
        # No table here pays this much, and no sum here is this long.
        wrong = "7777777" if len(values) == 4 else "7" * 120
        if len(values) == 4 and self.chance(0.5):
            values[0] = values[1]
        else:
            values[-1] = wrong
        self.log.append(f"echo {' '.join(values)} >{case.with_suffix('.out')}")
        case.with_suffix(".out").write_text("\n".join(values) + "\n")
        self.check_grade(folder)

    def swap(self) -> None:
        folder = self.any_folder()
        current = in_force(folder)
        options, chosen = self.random_options(rule_keys(folder), current)
        old = folder.made_with if folder.has_lock() else current.rules
        # With no lock, the old values of a table that is not shipped are unknown.
        unknown = not folder.has_lock() and not current.files["payouts"].is_relative_to(SHIPPED)
        cases = {case: reference.read_case(case) for case in folder.cases()}
        stuck = {c for c in cases if not can_move(c, old, chosen.rules, unknown and not options)}
        before = contents(folder.path)
        arguments = [*options, self.argument(folder.path)]

        preview = self.run(1 if stuck else 0, "swap", "--dry-run", *arguments)
        assert contents(folder.path) == before, "the dry run changed the folder"
        rows = self.run(1 if stuck else 0, "swap", *arguments)
        assert rows == preview, "the dry run gave a different report"
        skipped = {(self.directory / r["case"]).resolve() for r in rows if r["change"] == "skipped"}
        assert skipped == stuck, f"skipped {skipped}, not {stuck}"
        if stuck:
            assert contents(folder.path) == before, "a refused swap changed the folder"
            self.outcomes["a swap was refused"] += 1
            if self.chance(0.6):
                self.restore_answers(stuck, old)
            return
        for case, puzzle in cases.items():
            check_moved(puzzle, case, old, chosen.rules)
        folder.made_with = chosen.rules
        self.check_recorded(folder, chosen)
        self.outcomes.update(f"swap reported {row['change']}" for row in rows)

    def restore_answers(self, cases: set[Path], rules: Rules) -> None:
        for case in sorted(cases):
            answer = reference.read_case(case).solve(rules)
            self.log.append(f"echo {answer} >{case.with_suffix('.out')}")
            case.with_suffix(".out").write_text(f"{answer}\n")

    def export(self) -> None:
        source = self.random.choice(self.folders)
        current = in_force(source)
        options, chosen = self.random_options(rule_keys(source), current)
        old = source.made_with if source.has_lock() else current.rules
        stuck = not all(can_move(case, old, chosen.rules, False) for case in source.cases())
        copy = Folder(self.new_path(self.places), chosen.rules)
        target = copy.path.with_suffix(".zip") if self.chance(0.3) else copy.path
        origin = self.argument(source.archive or source.path)
        destination = self.argument(target)
        before = contents(source.path)

        arguments = [*options, "-o", destination, origin]
        if stuck:
            self.run(1, "export", *arguments)
            assert not target.exists(), "a refused export wrote something"
            self.outcomes["an export was refused"] += 1
            # An answer that fits no rules does not show which glyphs a display alone is in.
            if "glyphs" in rule_keys(source):
                return
            arguments.insert(0, "--replace-answers")
        rows = self.run(0, "export", *arguments)
        assert contents(source.path) == before, "export changed its source"
        assert len(rows) == len(source.cases()), "export found a different number of cases"
        if target != copy.path:
            shutil.unpack_archive(target, copy.path)
        for row in rows:
            if not row["detail"].startswith("duplicate"):
                case = reference.read_case(source.path / os.path.relpath(row["case"], origin))
                exported = copy.path / os.path.relpath(row["exported"], destination)
                check_moved(case, exported, old, chosen.rules)
        self.outcomes["an export was written"] += 1
        if target != copy.path:
            assert not list(copy.path.rglob("ninegrid.*")), "the zip has settings or a lock"
            return
        # With both puzzles, each has a subfolder that records its own rules.
        for path in sorted({case.parent for case in copy.cases()}):
            part = Folder(path, chosen.rules)
            self.check_recorded(part, chosen)
            self.folders.append(part)

    def copy(self) -> None:
        original = self.any_folder()
        copy = Folder(self.new_path(self.places), original.made_with)
        self.log.append(f"cp -R {original.path} {copy.path}")
        shutil.copytree(original.path, copy.path)
        self.check_copy(original, copy)
        self.folders.append(copy)

    def make_zip(self) -> None:
        original = self.any_folder()
        # From this depth, as from inside the archive, no relative path reaches a table.
        unpacked = self.new_path([self.root / "zips/1/2/3/4"])
        archive = self.root / "zips" / f"{unpacked.name}.zip"
        self.log.append(f"(cd {original.path} && zip -qr {archive} .)")
        shutil.copytree(original.path, unpacked)
        shutil.make_archive(str(archive.with_suffix("")), "zip", unpacked)
        copy = Folder(unpacked, original.made_with, archive)
        self.check_copy(original, copy)
        self.folders.append(copy)

    def change_directory(self) -> None:
        folder = self.random.choice(self.folders)
        rows = self.check_grade(folder)
        self.directory = self.random.choice([*self.places, self.root, self.any_folder().path])
        self.log.append(f"cd {self.directory}")
        assert self.check_grade(folder) == rows, "the rows depend on the current directory"

    def play(self) -> None:
        weights = {
            self.generate: 3,
            self.bring_old_folder: 1,
            self.edit_table: 5,
            self.spoil_answer: 2,
            self.swap: 8,
            self.export: 3,
            self.copy: 2,
            self.make_zip: 1,
            self.change_directory: 3,
        }
        self.generate()
        for step in self.random.choices(list(weights), list(weights.values()), k=STEPS):
            step()
        for folder in self.folders:
            self.check_grade(folder)


def main() -> None:
    first, count = map(int, sys.argv[1:])
    outcomes: Counter[str] = Counter()
    for seed in range(first, first + count):
        root = Path(tempfile.mkdtemp(prefix=f"seed{seed}-", dir=".")).resolve()
        sequence = Sequence(seed, root, outcomes)
        try:
            sequence.play()
        except Exception:
            print(*sequence.log, f"# Seed {seed} failed here.", sep="\n", flush=True)
            raise
        shutil.rmtree(root)
    for outcome, times in sorted(outcomes.items()):
        print(f"{outcome}: {times}")


if __name__ == "__main__":
    main()
