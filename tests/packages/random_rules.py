"""Checks the programs in packages for random rules. Usage: random_rules.py SEED"""

import json
import random
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "rules"))
import reference

ACCEPT, REJECT = 42, 43
MAX_POSITIONS = 50
GCC = ["gcc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]
# The width and height of a glyph, and the number of toggles.
FONTS = [(16, 16, 3), (3, 3, 0), (2, 4, 1), (4, 3, 8)]


def run(*command: str | Path, text: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def succeed(*command: str | Path, text: str = "") -> str:
    result = run(*command, text=text)
    assert result.returncode == 0, result
    return result.stdout


def build(name: str, puzzle: str, *options: str) -> list[str]:
    """Exports a package, compiles its programs and returns its cases."""
    succeed("ninegrid", "generate", *options, puzzle, f"{name}-data/secret")
    succeed("ninegrid", "export", "--layout", "kattis", "-o", name, f"{name}-data")
    succeed("ninegrid", "grade", f"{name}/problem_statement/problem.md")
    succeed(*GCC, "-o", f"{name}.solve", f"{name}/submissions/accepted/solution.c")
    succeed(*GCC, "-o", f"{name}.validate", f"{name}/input_validators/validate.c")
    return [path.read_text() for path in sorted(Path(name).glob("data/*/*.in"))]


def check_solution(name: str, cases: list[str], rules: reference.Rules) -> None:
    for text in cases:
        Path("case").write_text(text)
        wanted = reference.read_case(Path("case")).solve(rules)
        found = " ".join(succeed(f"./{name}.solve", text=text).split())
        assert found == wanted, (name, text, found, wanted)


def mutants(rng: random.Random, cases: list[str], alphabet: str) -> list[str]:
    first = cases[0]
    result = [first[:-1], first + "\n", first + "1\n", "0" + first, first.replace("\n", "\r\n")]
    for _ in range(20):
        text = rng.choice(cases)
        at = rng.randrange(len(text))
        result.append(text[:at] + rng.choice(alphabet) + text[at + 1 :])
        result.append(text[:at] + rng.choice(["", "0", " ", "\n"]) + text[at + rng.randrange(2) :])
    return result


def check_validator(name: str, cases: list[str], others: list[str]) -> None:
    """Every case is valid. One of the others is valid if audit finds no fault in it."""
    for text in cases:
        assert run(f"./{name}.validate", text=text).returncode == ACCEPT, (name, text)
    for text in others:
        Path(name, "other.in").write_text(text)
        faults = audit_faults(f"{name}/other.in")
        status = run(f"./{name}.validate", text=text).returncode
        assert status == (REJECT if faults else ACCEPT), (name, text, status, faults)


def audit_faults(path: str) -> list[str]:
    """Returns the problems that audit finds in an input that has no answer file."""
    result = run("ninegrid", "audit", "--strict", path)
    assert result.returncode == 1, result
    problems = [line for line in result.stdout.splitlines() if line.startswith("  problem: ")]
    return [line for line in problems if not line.endswith("with no answer")]


def check_lottery(rng: random.Random, name: str) -> None:
    payouts = {total: rng.randrange(10 ** rng.randint(1, 12)) for total in range(6, 25)}
    payouts[rng.randint(6, 24)] = 10**12
    entries = "".join(f"  {total}: {prize}\n" for total, prize in payouts.items())
    Path(f"{name}.yaml").write_text("payouts:\n" + entries)
    cases = build(name, "lottery", "--seed", str(rng.randrange(1000)), "--payouts", f"{name}.yaml")
    check_solution(name, cases, reference.Rules(payouts, None, 1))
    check_validator(name, cases, mutants(rng, cases, "0123456789"))


def draw(glyphs: list[reference.Glyph]) -> str:
    return "".join("".join(row) + "\n" for row in zip(*glyphs))


def random_font(rng: random.Random, width: int, height: int) -> list[reference.Glyph]:
    font: list[reference.Glyph] = []
    while len(font) < 10:
        glyph = tuple("".join(rng.choices("01", k=width)) for _ in range(height))
        if glyph not in font:
            font.append(glyph)
    return font


def check_toggle(rng: random.Random, name: str, width: int, height: int, toggles: int) -> None:
    font = random_font(rng, width, height)
    entries = "".join(f"  {digit}: {json.dumps(glyph)}\n" for digit, glyph in enumerate(font))
    Path(f"{name}.yaml").write_text("glyphs:\n" + entries)
    cases = build(name, "toggle", "--glyphs", f"{name}.yaml", "--toggles", str(toggles))
    longest = rng.choices(font[1:], k=MAX_POSITIONS)
    cases.append(draw(font) + draw(longest))
    check_solution(name, cases, reference.Rules({}, None, toggles))
    displays = [[*longest, font[1]], [font[0], font[1]], [font[0]]]
    others = [draw(font) + draw(display) for display in displays]
    others += [draw([font[1], *font[1:]]) + draw([font[2]]), draw([font[2]])]
    check_validator(name, cases, others + mutants(rng, cases, "01"))


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    for n in range(2):
        check_lottery(rng, f"lottery{n}")
    for n, shape in enumerate(FONTS):
        check_toggle(rng, f"toggle{n}", *shape)


if __name__ == "__main__":
    main()
