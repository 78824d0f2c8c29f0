"""Runs two builds of ninegrid on the same generated inputs, and shows where they differ.

Usage: compare.py OLD NEW [FIRST_SEED [SEEDS]]

Only exit statuses and the stable columns are compared. The generator knows what it wrote, so a row
that the old build got wrong may change. Any other difference is a regression.
"""

import csv
import io
import random
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

Files = dict[str, bytes]
Row = dict[str, str]
Truth = dict[str, str | None]  # the expected answer of each case, or None if it is malformed

LOOSE_COLUMNS = {"detail", "note", "cpu_ms", "memory_kib"}
PAYOUTS = [10000, 36, 720, 360, 80, 252, 108, 72, 54, 180, 72, 180, 119, 36, 306, 1080, 144, 1800,
           3600]
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
GLYPHS = ["111001111111101111111111111111", "101001001011111010100001111111",
          "111001111111001111111001111001"]
NAMINGS = [
    ("%.in", "%.out"), ("%.in", "%.ans"), ("%.IN", "%.OUT"), ("%.in", "%.ok"), ("%.in", "%.sol"),
    ("a%.in.txt", "a%.out.txt"), ("input%.txt", "output%.txt"), ("in_%.txt", "ans_%.txt"),
    ("in/%.txt", "out/%.txt"), ("input/input%.txt", "output/output%.txt"), ("%", "%.a"),
    ("inputs/%.txt", "outputs/%.txt"), ("case %.txt", "case %.expected"), ("%.dat", "%.ans"),
    ("g.in.%", "g.out.%"), ("I.%", "O.%"), ("t%/input.txt", "t%/output.txt"),
    ("data_input%.txt", "data_answer%.txt"), ("测试%.in", "测试%.out"),
]
CLUTTER = ["README.md", "notes.txt", "a.out", "input.c", "1.in~", ".DS_Store", "output.log"]
CASE_TITLES = ["Test 3", "Sample Input 1", "# a comment", "Input:", "输入样例：", "Q1", "=====",
               "```", "Example 2", "Case #4:"]
ANSWER_TITLES = ["Sample Output 1-1", "Result 20240105", "Output:", "输出样例：", "Answer",
                 "# expected", "Test 3", "Expected output 12", "```"]
OUTPUT_LABELS = ["Output", "Sample Output 1", "**Output:**", "## Output", "输出：", "Вывод"]
STUDENTS = ["ana", "ben", "cy", "dee", "eve"]
CLASS_LAYOUTS = [
    "{name}.sh", "{name}/main.sh", "{name}_{id}_9{id}_hw.sh", "2026{id}-{name}.sh",
    "{name} Student_{id}_assignsubmission_file/hw.sh", "hw-submissions/hw-{name}/src/main.sh",
    "HW 3_{name}_attempt_2026-12-01-10-00-00_hw.sh",
]


@dataclass
class Result:
    status: int
    rows: dict[str, Row]


def ticket(rng: random.Random) -> tuple[str, str]:
    digits = rng.sample(range(1, 10), 9)
    shown, *scratches = rng.sample(range(9), 4)
    direction = rng.randrange(8)
    grid = [0 if cell == shown else digit for cell, digit in enumerate(digits)]
    lines = [" ".join(map(str, grid[row:row + 3])) for row in (0, 3, 6)]
    lines += [f"{cell // 3 + 1} {cell % 3 + 1}" for cell in scratches] + [str(direction + 1)]
    total = sum(digits[int(cell)] for cell in LINES[direction])
    answer = [digits[cell] for cell in scratches] + [PAYOUTS[total - 6]]
    return "\n".join(lines), "\n".join(map(str, answer))


def display(rng: random.Random) -> tuple[str, str]:
    """A display of 1s, which can be read as nothing else."""
    length = rng.randint(1, 9)
    return "\n".join(GLYPHS + ["001" * length] * 3), "1" * length


def encode(rng: random.Random, text: str, titles: list[str]) -> bytes:
    if rng.random() < 0.4:
        text = rng.choice(titles) + "\n" + text
    text = (text + rng.choice(["\n", "", "\n\n"])).replace("\n", rng.choice(["\n", "\r\n", "\r"]))
    return text.encode(rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "gbk"]))


def cases(rng: random.Random, truth: Truth) -> Files:
    files: Files = {}
    for folder in range(rng.randint(1, 3)):
        case_name, answer_name = (f"f{folder}/{name}" for name in rng.choice(NAMINGS))
        for number in map(str, rng.sample(range(1, 12), rng.randint(1, 4))):
            case, answer = rng.choice([ticket, display])(rng)
            answer += "0" * (rng.random() < 0.15)
            malformed = rng.random() < 0.05
            case += " x" * malformed
            where = rng.random()
            if where < 0.75:
                files[answer_name.replace("%", number)] = encode(rng, answer, ANSWER_TITLES)
            elif where < 0.9:
                case += f"\n{rng.choice(OUTPUT_LABELS)}\n{answer}"
            name = case_name.replace("%", number)
            files[name] = encode(rng, case, CASE_TITLES)
            truth[name] = None if malformed else answer.replace("\n", " ") * (where < 0.9)
        files[f"f{folder}/{rng.choice(CLUTTER)}"] = b"Nothing to see here.\n"
    return files


def store(rng: random.Random, files: Files, path: Path) -> str:
    """Writes FILES in a random order, as a folder or as an archive. Returns its name."""
    members = rng.sample(sorted(files.items()), len(files))
    path = path.with_suffix(rng.choice(["", "", ".zip", ".tar"]))
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as zipped:
            for name, data in members:
                zipped.writestr(name, data)
    elif path.suffix == ".tar":
        with tarfile.open(path, "w") as tar:
            for name, data in members:
                info = tarfile.TarInfo(name)
                info.size = len(data)
                tar.addfile(info, io.BytesIO(data))
    else:
        for name, data in members:
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(data)
    return path.name


def grade_command(rng: random.Random, work: Path, truth: Truth) -> list[str]:
    choices: list[list[str]] = [[], [], ["--strict"], ["--payouts", "ladder"]]
    options = rng.choice(choices)
    return ["grade", *options, store(rng, cases(rng, truth), work / "cases")]


def judge_command(rng: random.Random, work: Path) -> list[str]:
    case, answer = ticket(rng)
    (work / "1.in").write_text(case)
    layout = rng.choice(CLASS_LAYOUTS)
    files = {
        layout.format(name=name, id=101 + STUDENTS.index(name)):
        f"#!/bin/sh\necho '{rng.choice([answer, '0'])}'\n".encode()
        for name in rng.sample(STUDENTS, rng.randint(2, len(STUDENTS)))
    }
    return ["judge", "-p", store(rng, files, work / "class"), "-o", "/dev/null", "--marks", "-",
            "1.in"]


def run(program: str, command: list[str], work: Path) -> Result:
    done = subprocess.run([program, *command], cwd=work, capture_output=True, check=False)
    reader = csv.DictReader(io.StringIO(done.stdout.decode()))
    rows = [{key: cell for key, cell in row.items() if key not in LOOSE_COLUMNS} for row in reader]
    return Result(done.returncode, {next(iter(row.values())): row for row in rows})


def is_right(path: str, row: Row | None, truth: Truth) -> bool:
    """Whether ROW reports what was written. A row of marks always counts as right."""
    name = path.partition("/")[2]
    if name not in truth:
        return not truth or not row
    if row and truth[name] is None:
        return row["status"] == "error"
    return bool(row and row["answer"] and row["expected"] == truth[name])


def compare(old: Result, new: Result, truth: Truth, tally: Counter[str]) -> list[str]:
    if old.status == 2:
        tally["runs that the old build refused"] += 1
        return []
    regressions = []
    for key in sorted(old.rows.keys() | new.rows.keys()):
        before, after = old.rows.get(key), new.rows.get(key)
        if before == after:
            tally["equal rows"] += 1
        elif is_right(key, after, truth) and not is_right(key, before, truth):
            tally["corrected rows"] += 1
        elif is_right(key, before, truth) or (after and after["status"] == "pass"):
            regressions.append(f"{before} became {after}")
        else:
            tally["changed rows that neither build reads as written"] += 1
    if old.rows == new.rows and old.status != new.status:
        regressions.append(f"status {old.status} became {new.status}")
    return regressions


def main(old: str, new: str, first_seed: str = "0", seeds: str = "1000") -> int:
    tally: Counter[str] = Counter()
    for seed in range(int(first_seed), int(first_seed) + int(seeds)):
        rng = random.Random(seed)
        truth: Truth = {}
        with tempfile.TemporaryDirectory() as folder:
            work = Path(folder)
            command = grade_command(rng, work, truth) if seed % 10 else judge_command(rng, work)
            results = run(old, command, work), run(new, command, work)
            for regression in compare(*results, truth, tally):
                print(f"seed {seed}: {' '.join(command)}: {regression}")
                tally["regressions"] += 1
    for name, count in sorted(tally.items()):
        print(f"{count:7} {name}")
    return 1 if tally["regressions"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
