"""Writes a class of 60 distinct lottery programs, in the styles that students use. 54 are right.

Usage: make_class.py FOLDER
"""

import itertools
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Template

PAYS = [10000, 36, 720, 360, 80, 252, 108, 72, 54, 180, 72, 180, 119, 36, 306, 1080, 144, 1800, 3600]
NUMBERS = {
    "pays": ", ".join(map(str, PAYS)),
    "pairs": ", ".join(f"{{{total}, {pay}}}" for total, pay in enumerate(PAYS, 6)),
    "first": "0, 3, 6, 0, 1, 2, 0, 2",
    "step": "1, 1, 1, 3, 3, 3, 4, 2",
}

C_FAMILY = Template("""$opening
int first[] = {$first}, step[] = {$step};
$table

int next_number() { int n; $read; return n; }
void show(int n) { $write; }

int main()
{
    $declare
    for (int i = 0; i < 9; i++) $grid[i] = next_number();
    $missing
    for (int i = 0; i < 9; i++) if ($grid[i] == 0) $grid[i] = missing;
    for (int i = 0; i < 3; i++) {
        int row = next_number(), column = next_number();
        show($grid[3 * row + column - 4]);
    }
    int line = next_number() - 1, sum = 0;
    for (int i = 0; i < 3; i++) sum += $grid[first[line] + i * step[line]];
    show($payout);
    return 0;
}
""")

JAVA = Template("""import java.util.Scanner;

public class Main {
    static int[] pays = {$pays}, first = {$first}, step = {$step};

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[] $grid = new int[9];
        int missing = 45, sum = 0;
        for (int i = 0; i < 9; i++) missing -= $grid[i] = in.nextInt();
        for (int i = 0; i < 9; i++) if ($grid[i] == 0) $grid[i] = missing;
        for (int i = 0; i < 3; i++) System.out.println($grid[3 * in.nextInt() + in.nextInt() - 4]);
        int line = in.nextInt() - 1;
        for (int i = 0; i < 3; i++) sum += $grid[first[line] + i * step[line]];
        System.out.println(pays[sum - 6]);
    }
}
""")

PYTHON = Template("""shown = [int(word) for _ in range(3) for word in input().split()]
$grid = [digit or 45 - sum(shown) for digit in shown]
for _ in range(3):
    row, column = map(int, input().split())
    print($grid[3 * row + column - 4])
line = int(input()) - 1
print([$pays][sum($grid[[$first][line] + i * [$step][line]] for i in range(3)) - 6])
""")

Choices = list[dict[str, str]]

NAMES: Choices = [{"grid": name} for name in ("grid", "a", "cells", "card", "board")]
STDIO: Choices = [{"read": 'scanf("%d", &n)', "write": 'printf("%d\\n", n)'}]
STREAMS: Choices = [{"read": "cin >> n", "write": "cout << n << endl"}]
ARRAY: Choices = [{"table": "int pays[] = {$pays};", "payout": "pays[sum - 6]"}]
MAP: Choices = [{"table": "map<int, int> pays = {$pairs};", "payout": "pays[sum]"}]
LOOP: Choices = [
    {
        "declare": "int $grid[9], missing = 45;",
        "missing": "for (int i = 0; i < 9; i++) missing -= $grid[i];",
    }
]
VECTOR: Choices = [
    {
        "declare": "vector<int> $grid(9);",
        "missing": "int missing = 45 - accumulate($grid.begin(), $grid.end(), 0);",
    }
]


def including(*lists: str) -> Choices:
    """An opening for each list of headers."""
    lines = ("".join(f"#include <{header}>\n" for header in each.split()) for each in lists)
    return [{"opening": text + "using namespace std;\n" * ("stdio.h" not in text)} for text in lines]


def variants(template: Template, *choices: Choices) -> Iterator[str]:
    for picked in itertools.product(NAMES, *choices):
        blanks = NUMBERS | {key: value for choice in picked for key, value in choice.items()}
        yield Template(template.substitute(blanks)).substitute(blanks)


def main() -> None:
    everything = including("bits/stdc++.h")
    streams = including("iostream cstdio", "iostream cstdio algorithm vector")
    kinds = [
        (24, "cpp", variants(C_FAMILY, everything, STREAMS + STDIO, ARRAY + MAP, LOOP + VECTOR)),
        (18, "cpp", variants(C_FAMILY, streams, STREAMS + STDIO, ARRAY, LOOP)),
        (10, "c", variants(C_FAMILY, including("stdio.h", "stdio.h math.h"), STDIO, ARRAY, LOOP)),
        (4, "java", variants(JAVA)),
        (4, "py", variants(PYTHON)),
    ]
    programs = [(end, text) for n, end, texts in kinds for text in itertools.islice(texts, n)]
    # Four with <bits/stdc++.h> and two with <iostream> do not compile.
    for numbers, slip in ((0, 1, 24), "int tries = 0"), ((2, 3, 25), "tries = 0;"):
        for number in numbers:
            programs[number] = "cpp", programs[number][1].replace("return 0;", slip + "\n    return 0;")
    assert len(set(programs)) == 60
    folder = Path(sys.argv[1])
    folder.mkdir()
    for number, (end, text) in enumerate(programs):
        # Seven shares no factor with 60, so this mixes the languages, as a class list does.
        (folder / f"student{number * 7 % 60:02}.{end}").write_text(text)


main()
