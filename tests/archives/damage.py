"""Usage: damage.py ARCHIVE... Damages each at every byte, by a change and by a cut.

Each damaged copy must be refused, have an error row, or grade exactly as the whole one does.
"""

import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory


def grade(name: str, data: bytes) -> tuple[int, bytes]:
    with TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(data)
        done = subprocess.run(
            ["ninegrid", "grade", name], cwd=folder, capture_output=True, timeout=60, check=False
        )
    return done.returncode, done.stdout


def damaged(data: bytes) -> Iterator[tuple[str, bytes]]:
    for at, byte in enumerate(data):
        yield f"byte {at} changed", data[:at] + bytes([byte ^ 1 << at % 8]) + data[at + 1 :]
        if at % 8 == 0:
            yield f"cut at {at}", data[:at]


def faults(path: Path) -> Iterator[str]:
    data = path.read_bytes()
    whole = grade(path.name, data)
    assert whole[0] == 0, whole
    copies = dict(damaged(data))
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(lambda copy: grade(path.name, copy), copies.values())
        for how, (status, report) in zip(copies, results):
            noticed = (status, report) == (2, b"") or (status == 1 and b",error," in report)
            if not noticed and (status, report) != whole:
                yield f"{path}, {how}: status {status}: {report!r}"


if __name__ == "__main__":
    found = [fault for argument in sys.argv[1:] for fault in faults(Path(argument))]
    sys.exit("\n".join(found) if found else 0)
