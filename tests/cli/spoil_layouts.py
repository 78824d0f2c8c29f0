"""Spoils each answer of each sample layout in turn, and checks that grade never exits with 0.

Usage: spoil_layouts.py LAYOUTS
"""

import random
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path


def status(folder: Path) -> int:
    return subprocess.run(["ninegrid", "grade", folder], capture_output=True, check=False).returncode


def is_answer(path: Path) -> bool:
    """An answer to either puzzle has at most four values, and a case has more."""
    values = path.read_bytes().split()
    return 1 <= len(values) <= 4 and all(v.isdigit() or v == b"Invalid" for v in values)


def is_case(path: Path) -> bool:
    values = path.read_bytes().split()
    return len(values) > 4 and all(value.isdigit() for value in values)


def spoil(path: Path, rng: random.Random) -> None:
    values = path.read_text().split()
    values[rng.randrange(len(values))] = str(rng.randrange(10**6, 10**7))
    path.write_text("\n".join(values) + "\n")


def is_noticed(folder: Path, path: Path, change: Callable[[Path], None]) -> bool:
    original = path.read_bytes()
    change(path)
    noticed = status(folder) != 0
    path.write_bytes(original)
    return noticed


def main() -> int:
    rng = random.Random(1)
    missed = []
    for layout in sorted(Path(sys.argv[1]).iterdir()):
        folder = Path(layout.name)
        shutil.copytree(layout, folder, copy_function=shutil.copyfile)
        subprocess.run(["chmod", "-R", "u+w", folder], check=True)
        assert status(folder) == 0, folder
        files = [path for path in sorted(folder.rglob("*")) if path.is_file()]
        files = [path for path in files if not path.name.endswith((".bak", "~"))]
        answers = [path for path in files if is_answer(path)]
        assert len(answers) >= 3, folder
        missed += [p for p in answers if not is_noticed(folder, p, lambda p: spoil(p, rng))]
        for path in filter(is_case, files):
            path.unlink()
        if status(folder) != 1:
            missed.append(folder)
    print(*missed, sep="\n")
    return 1 if missed else 0


sys.exit(main())
