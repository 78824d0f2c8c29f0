"""Checks that grade never gives status 0 to a statement that has a wrong answer.

Usage: spoil_statements.py FIRST_SEED COUNT

Each seed builds a statement in a random accepted form, with answers from the reference solver. It
must pass. With any one answer spoiled, that example must fail. If the labels of that example are
also damaged, the status must still not be 0.
"""

import csv
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from reference import DEFAULT_FONT, DEFAULT_RULES, Display, Ticket

LABELS = [
    ("Sample Input {}", "Sample Output {}"),
    ("Example {}\nInput", "Output"),
    ("**Input:**", "**Output:**"),
    ("### 输入样例 {}：", "### 输出样例 {}："),
    ("# Input {} (hard)", "# Output {} (hard)"),
    ("Sample Input {} (easy)", "Sample Output {} (easy)"),
    ("inputCopy", "outputCopy"),
]
DAMAGED_INPUT_LABELS = ["Another one:", "Sample Inptu {}", "Eingabe"]
DAMAGED_OUTPUT_LABELS = ["", "Sample Ouput {}", "Ausgabe:", "## Sortie", "It prints"]
PROSE = ["", "Explanation\nAdd up 3 of the digits.", "Time limit\n400 ms"]
# The line above the statement, its margin, and the line below it.
COMMENTS = [
    ("", "", ""),
    ("", "", ""),
    ("/*", "", "*/\nint main(void) { return 0; }"),
    ("/**", " * ", " */\nclass A {}"),
    ('"""', "    ", '"""\nprint(1)'),
    ("<!--", "", "-->"),
    *(("", margin, "main()") for margin in ["// ", "//", "# ", "-- ", "% ", "> ", "> > ", ";; "]),
]


@dataclass(frozen=True)
class Example:
    input_label: str
    rows: list[str]
    output_label: str
    answer: list[str]


@dataclass(frozen=True)
class Style:
    fence: str
    line_end: str
    between_values: str
    prose: str
    comment: tuple[str, str, str]


def make_ticket(rng: random.Random) -> tuple[list[str], str]:
    cells = rng.sample(range(1, 10), 9)
    visible, *scratched = rng.sample(range(9), 4)
    cells[visible] = 0
    lines = [cells[:3], cells[3:6], cells[6:]]
    lines += [[cell // 3 + 1, cell % 3 + 1] for cell in scratched]
    lines += [[rng.randint(1, 8)]]
    answer = Ticket([number for line in lines for number in line]).solve(DEFAULT_RULES)
    return [" ".join(map(str, line)) for line in lines], answer


def draw(digits: list[int]) -> list[str]:
    return ["".join(DEFAULT_FONT[digit][y] for digit in digits) for y in range(3)]


def make_display(rng: random.Random) -> tuple[list[str], str]:
    # The digits differ, because rows of nothing but # are taken for a rule across the page.
    rows = draw(rng.sample(range(1, 10), rng.randint(2, 6)))
    if rng.random() < 0.3:
        rows = ["100" + row for row in rows]
    answer = Display(None, rows).solve(DEFAULT_RULES)
    assert answer
    if rng.random() < 0.7:
        rows = draw(list(range(10))) + rows
    lights = str.maketrans("10", rng.choice(["10", "#."]))
    return [row.translate(lights) for row in rows], answer


def write(examples: list[Example], style: Style) -> str:
    parts = ["Problem 7", "Input", "A puzzle, as described above.", "Output", "Its answer."]
    for number, example in enumerate(examples, 1):
        parts += [example.input_label.format(number), style.fence, *example.rows, style.fence]
        parts += [example.output_label.format(number), style.fence]
        parts += [style.between_values.join(example.answer), style.fence, style.prose]
    above, margin, below = style.comment
    lines = "\n".join(filter(None, parts)).replace("\n", style.line_end).split("\n")
    return "\n".join([above, *((margin + line).rstrip() for line in lines), below]) + "\n"


def spoil(answer: list[str], rng: random.Random) -> list[str]:
    if answer == ["Invalid"]:
        return [str(rng.randint(0, 999))]
    if len(answer) == 1 and rng.random() < 0.3:
        return ["Invalid"]
    at = rng.randrange(len(answer))
    return [*answer[:at], str(int(answer[at]) % 9 + 1), *answer[at + 1 :]]


def grade(text: str, path: Path) -> tuple[int, list[str]]:
    path.write_text(text, encoding="utf-8")
    run = subprocess.run(["ninegrid", "grade", path], capture_output=True, text=True, check=False)
    return run.returncode, [row["status"] for row in csv.DictReader(run.stdout.splitlines())]


def check(seed: int, path: Path) -> None:
    rng = random.Random(seed)
    input_label, output_label = rng.choice(LABELS)
    style = Style(
        rng.choice(["", "```"]),
        rng.choice(["\n", "\n\n"]),
        rng.choice(["\n", " "]),
        rng.choice(PROSE),
        rng.choice(COMMENTS),
    )
    cases = [rng.choice([make_ticket, make_display])(rng) for _ in range(rng.randint(1, 3))]
    examples = [Example(input_label, rows, output_label, answer.split()) for rows, answer in cases]
    text = write(examples, style)
    assert grade(text, path) == (0, ["pass"] * len(examples)), f"seed {seed}:\n{text}"

    for at, example in enumerate(examples):
        wrong = replace(example, answer=spoil(example.answer, rng))
        text = write([*examples[:at], wrong, *examples[at + 1 :]], style)
        statuses = ["fail" if i == at else "pass" for i in range(len(examples))]
        assert grade(text, path) == (1, statuses), f"seed {seed}:\n{text}"

        wrong = replace(
            wrong,
            input_label=rng.choice([input_label, *DAMAGED_INPUT_LABELS]),
            output_label=rng.choice([output_label, *DAMAGED_OUTPUT_LABELS]),
        )
        text = write([*examples[:at], wrong, *examples[at + 1 :]], style)
        assert grade(text, path)[0] == 1, f"seed {seed}:\n{text}"


def main() -> None:
    first, count = map(int, sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            check(seed, Path(folder) / "statement.md")


if __name__ == "__main__":
    main()
