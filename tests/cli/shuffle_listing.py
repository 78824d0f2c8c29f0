"""Grades random sets of confusable names in two orders, and beside an unrelated folder.

Usage: shuffle_listing.py TICKET
"""

import io
import random
import subprocess
import sys
import tarfile
from pathlib import Path

FOLDERS = ["", "", "", "in/", "out/", "input/", "expected/"]
NAMES = ["input.txt", "output.txt", "output.expected", "input.out", "input.in", "1.in", "1.out",
         "1.ans", "1.txt", "1.ok", "1", "1.a", "A.in", "a.in", "a.OUT", "in_in.txt", "out_in.txt",
         "out_out.txt", "in.in", "out.in", "out.out", "in1.txt", "ans1.txt", "ans1.out"]
CONTENTS = [Path(sys.argv[1]).read_bytes(), b"1 5 6 180\n", b"1 5 6 72\n"]


def random_files(rng: random.Random, top: str) -> dict[str, bytes]:
    return {top + rng.choice(FOLDERS) + rng.choice(NAMES): rng.choice(CONTENTS) for _ in range(20)}


def rows(rng: random.Random, files: dict[str, bytes]) -> list[str]:
    """The rows for the folder t/. A tar is listed in the order of its members."""
    with tarfile.open("cases.tar", "w") as tar:
        for name, data in rng.sample(sorted(files.items()), len(files)):
            info = tarfile.TarInfo(name)
            info.size = len(data)
            tar.addfile(info, io.BytesIO(data))
    done = subprocess.run(["ninegrid", "grade", "--require-answers", "cases.tar"],
                          capture_output=True, text=True, check=False)
    return [row for row in done.stdout.splitlines() if row.startswith("cases.tar/t/")]


for seed in range(100):
    generator = random.Random(seed)
    own = random_files(generator, "t/")
    first = rows(generator, own)
    assert first, f"seed {seed}: no rows"
    assert rows(generator, own) == first, f"seed {seed}: the order matters"
    assert rows(generator, own | random_files(generator, "u/")) == first, f"seed {seed}: u/ matters"
