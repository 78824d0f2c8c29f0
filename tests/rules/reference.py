"""A plain second implementation of the tables, their lookup and the two puzzles.

It follows the manual and shares nothing with the program. It never reads ninegrid.lock.
"""

import os
import re
from dataclasses import dataclass
from pathlib import Path

SHIPPED = Path(os.environ.get("TOP", Path(__file__).parents[2])).resolve() / "tables"
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

Glyph = tuple[str, ...]
Font = dict[int, Glyph]
Payouts = dict[int, int]


@dataclass(frozen=True)
class Rules:
    payouts: Payouts
    glyphs: Font | None  # None if no table is named
    toggles: int


def find_table(name: str, place: Path, extended_by: Path | None = None) -> Path | None:
    """Looks up a name or a path that is written in the folder PLACE."""
    if "/" in name or name.endswith(".yaml"):
        candidates = [place / name]
    else:
        folders = [place] if extended_by else []
        folders += [folder / "tables" for folder in [place, *place.parents]]
        folders += [SHIPPED / "payouts", SHIPPED / "glyphs"]
        candidates = [folder / f"{name}.yaml" for folder in folders]
    for candidate in candidates:
        if candidate.is_file() and candidate.resolve() != extended_by:
            return candidate.resolve()
    return None


def read_entries(path: Path) -> dict[int, str]:
    """Returns the text of each entry, including those that the table inherits."""
    text = path.read_text()
    entries = {}
    extends = re.search(r"^extends: (.*)", text, re.MULTILINE)
    if extends:
        parent = find_table(extends[1], path.parent, path)
        assert parent, f"{path} has no parent"
        entries = read_entries(parent)
    for key, value in re.findall(r"^  (\d+): (\[[^]]*]|.*)", text, re.MULTILINE):
        entries[int(key)] = value
    return entries


def read_payouts(path: Path) -> Payouts:
    return {total: int(text.replace(",", "")) for total, text in read_entries(path).items()}


def read_font(path: Path) -> Font:
    lights = str.maketrans("#_|. ", "11100")
    return {
        digit: tuple(re.findall(r'"(.*?)"', text.translate(lights)))
        for digit, text in read_entries(path).items()
    }


DEFAULT_RULES = Rules(read_payouts(SHIPPED / "payouts/classic.yaml"), None, 1)
DEFAULT_FONT = read_font(SHIPPED / "glyphs/codevita.yaml")


def size(font: Font) -> tuple[int, int]:
    return len(font[0][0]), len(font[0])


def cut(rows: list[str], width: int) -> list[Glyph]:
    return [tuple(row[x : x + width] for row in rows) for x in range(0, len(rows[0]), width)]


def distance(first: Glyph, second: Glyph) -> int:
    return sum(a != b for a, b in zip("".join(first), "".join(second), strict=True))


def readings(position: Glyph, font: Font, toggles: int) -> list[int]:
    return [digit for digit in range(10) if distance(position, font[digit]) <= toggles]


@dataclass(frozen=True)
class Ticket:
    numbers: list[int]

    def solve(self, rules: Rules) -> str:
        cells = self.numbers[:9]
        missing = 45 - sum(cells)
        grid = [cell or missing for cell in cells]
        scratches = zip(self.numbers[9:15:2], self.numbers[10:15:2])
        digits = [grid[3 * row + column - 4] for row, column in scratches]
        total = sum(grid[cell] for cell in LINES[self.numbers[15] - 1])
        return " ".join(map(str, [*digits, rules.payouts[total]]))


@dataclass(frozen=True)
class Display:
    own_glyphs: Font | None
    rows: list[str]

    def font(self, rules: Rules) -> Font:
        return rules.glyphs or self.own_glyphs or DEFAULT_FONT

    def positions(self, rules: Rules) -> list[Glyph]:
        return cut(self.rows, size(self.font(rules))[0])

    def fits(self, font: Font) -> bool:
        if self.own_glyphs:
            return size(self.own_glyphs) == size(font)
        width, height = size(font)
        return len(self.rows) == height and len(self.rows[0]) % width == 0

    def solve(self, rules: Rules) -> str | None:
        """Returns None if the glyphs have the wrong size for this display."""
        font = self.font(rules)
        if not self.fits(font):
            return None
        total = 0
        count = 1
        for position in self.positions(rules):
            digits = readings(position, font, rules.toggles)
            if not digits:
                return "Invalid"
            total = 10 * len(digits) * total + count * sum(digits)
            count *= len(digits)
        return str(total)


def read_case(path: Path) -> Ticket | Display:
    """Reads the statement's exact form, or a display alone that is less than 20 lights wide."""
    text = path.read_text()
    if " " in text:
        return Ticket([int(word) for word in text.split()])
    rows = text.split()
    if len(rows[0]) < 20:
        return Display(None, rows)
    height = len(rows) // 2
    return Display(dict(enumerate(cut(rows[:height], len(rows[0]) // 10))), rows[height:])
