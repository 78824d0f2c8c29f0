"""Writes work of several shapes, each in a folder called SHAPE-SIZE, in the current folder.

Usage: make_growth.py LOTTERY TOGGLE LADDER SIZE...

LOTTERY and TOGGLE are generated suites, of which LOTTERY uses the payout table LADDER.
"""

import sys
from pathlib import Path

lottery, toggle, ladder = map(Path, sys.argv[1:4])
TICKET, PAYOUT = ((lottery / name).read_text() for name in ("1.in", "1.out"))
DISPLAY, TOTAL = ((toggle / name).read_text() for name in ("1.in", "1.out"))
LOCK = (lottery / "ninegrid.lock").read_text()
TABLE = ladder.read_text()
PROSE = "This line explains the example above it at some length.\n" * 5


def write(path: str, text: str) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def write_case(stem: str) -> None:
    write(f"{stem}.in", TICKET)
    write(f"{stem}.out", PAYOUT)


def write_folders(size: int) -> None:
    for shape in "arguments", "files", "siblings", "nested", "parent":
        write(f"{shape}-{size}/tables/classic.yaml", TABLE)
    for n in range(size):
        write(f"arguments-{size}/{n}/in/1.txt", TICKET)
        write(f"arguments-{size}/{n}/out/1.txt", PAYOUT)
        write(f"siblings-{size}/in{n}/1.txt", TICKET)
        write(f"siblings-{size}/out{n}/1.txt", PAYOUT)
        write(f"nested-{size}/input{n}/in/1.txt", TICKET)
        write(f"nested-{size}/input{n}/out/1.txt", PAYOUT)
        write_case(f"files-{size}/tests/{n}")
        write_case(f"parent-{size}/{n}/a/b/1")
        write(f"parent-{size}/{n}/a/b/ninegrid.yaml", "payouts: classic\n")
        write_case(f"own-{size}/{n}/1")
        write(f"own-{size}/{n}/tables/classic.yaml", TABLE)
        for shape, name in ("shared", "table"), ("missing", "other"):
            write_case(f"{shape}-{size}/{n}/1")
            write(f"{shape}-{size}/{n}/ninegrid.yaml", f"payouts: table{n}\n")
            write(f"{shape}-{size}/{n}/ninegrid.lock", LOCK.replace("ladder", f"table{n}"))
            write(f"{shape}-{size}/tables/{name}{n}.yaml", TABLE)


def statement(case: str, count: int) -> str:
    return "".join(f"Sample Input {n}\n{case}Sample Output {n}\n{TOTAL}{PROSE}" for n in range(count))


def write_texts(size: int) -> None:
    write(f"statement-{size}/1.txt", statement(DISPLAY, size // 2))
    write(f"malformed-{size}/1.in", statement(DISPLAY.rstrip()[:-1] + "\n", size // 2))
    write(f"labels-{size}/1.in", "Output\n" * 150 * size)


for argument in sys.argv[4:]:
    write_folders(int(argument))
    write_texts(int(argument))
