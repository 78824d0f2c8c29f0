"""Solvers written from the statements alone, each with one slip, to try folders of cases with.

Usage: wrong_solvers.py lottery|toggle FOLDER

Prints the names of those that give every N.in in FOLDER the answer in its N.out. The one that is
called "right" has no slip.
"""

import itertools
import math
import sys
from pathlib import Path

PAYS = [10000, 36, 720, 360, 80, 252, 108, 72, 54, 180, 72, 180, 119, 36, 306, 1080, 144, 1800, 3600]
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
EXAMPLE = [
    "111001111111101111111111111111",
    "101001001011111010100001111111",
    "111001111111001111111001111001",
]


def lottery(text: str, slip: str) -> str:
    numbers = [int(word) for word in text.split()]
    grid = numbers[:9]
    zero = grid.index(0)
    if slip != "keeps-zero" and not (slip == "misses-last-cell" and zero == 8):
        grid[zero] = 9 if slip == "zero-is-nine" else 45 - sum(grid)
    cells = [3 * row + column - 4 for row, column in zip(numbers[9:15:2], numbers[10:15:2])]
    direction = min(numbers[15], 7) if slip == "one-diagonal" else numbers[15]
    total = sum(grid[int(cell)] for cell in LINES[direction - 1])
    payout = dict(enumerate(PAYS, 6)).get(total, 0)
    if (slip, payout) in {("mistypes-144", 144), ("mistypes-jackpot", 10000)}:
        payout //= 10
    scratched = [grid[cell] for cell in (sorted(cells) if slip == "sorts" else cells)]
    return "".join(f"{value}\n" for value in [*scratched, payout])


def cut(rows: list[str]) -> list[str]:
    return ["".join(row[x : x + 3] for row in rows) for x in range(0, len(rows[0]), 3)]


def toggle(text: str, slip: str) -> str:
    rows = text.split()
    glyphs = cut(EXAMPLE if slip == "knows-the-glyphs" else rows[:3])
    options = []
    for cell in cut(rows[3:]):
        faults = [[lit for lit, wanted in zip(cell, glyph) if lit != wanted] for glyph in glyphs]
        allowed = [[], ["0"]] if slip == "only-switches-on" else [[], ["0"], ["1"]]
        options.append([digit for digit in range(10) if faults[digit] in allowed])
    if slip == "skips-unreadable":
        options = [digits for digits in options if digits]
    if slip == "no-leading-zero":
        options[0] = [digit for digit in options[0] if digit > 0]
    if not all(options):
        return "Invalid\n"
    count = math.prod(map(len, options))
    if slip == "enumerates" and count > 10**9:
        return "too slow"
    places = (10**power for power in itertools.count())
    total = sum(
        sum(digits) * (count // len(digits)) * place for digits, place in zip(options[::-1], places)
    )
    modulus = {"64-bits": 2**64, "128-bits": 2**128, "99-digits": 10**99}.get(slip, total + 1)
    return f"{total % modulus}\n"


SLIPS = {
    "lottery": "keeps-zero misses-last-cell zero-is-nine one-diagonal mistypes-144 "
    "mistypes-jackpot sorts",
    "toggle": "knows-the-glyphs only-switches-on skips-unreadable no-leading-zero enumerates "
    "64-bits 128-bits 99-digits",
}


def main() -> None:
    solve = {"lottery": lottery, "toggle": toggle}[sys.argv[1]]
    paths = list(Path(sys.argv[2]).glob("*.in"))
    cases = [(path.read_text(), path.with_suffix(".out").read_text()) for path in paths]
    slips = ["right", *SLIPS[sys.argv[1]].split()]
    print(*[slip for slip in slips if all(solve(text, slip) == answer for text, answer in cases)])


main()
