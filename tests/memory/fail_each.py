"""Runs a command again and again, with each of its allocations failing in turn.

Usage: fail_each.py LIBRARY COMMAND...

Each run starts in a copy of the current folder. It must do just what an undisturbed run does, or
end with status 2 and a message, leaving each file as it was or as it should become.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

BATCH = 20
MEASUREMENT = re.compile(rb'time="[0-9.]+"|(?<=,[A-Z]{2}),[0-9]+,[0-9]+,')


@dataclass
class Run:
    status: int
    output: bytes
    errors: bytes
    files: dict[str, bytes]
    disturbed: bool


def content(path: Path) -> bytes:
    """What the file holds, less what changes from run to run."""
    if not zipfile.is_zipfile(path):
        return MEASUREMENT.sub(b"", path.read_bytes())
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if name != "docProps/core.xml"]
        return b"".join(name.encode() + archive.read(name) for name in names)


def files_in(folder: str) -> dict[str, bytes]:
    paths = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {os.path.relpath(path, folder): content(path) for path in paths}


def run(allocation: int) -> Run:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as flag:
        shutil.copytree(".", folder, dirs_exist_ok=True)
        failing = {
            "LD_PRELOAD": sys.argv[1],
            "FAIL_ALLOCATION": str(allocation),
            "FAILED_FD": str(flag.fileno()),
        }
        done = subprocess.run(
            sys.argv[2:],
            cwd=folder,
            env=os.environ | failing,
            pass_fds=[flag.fileno()],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=120,
            check=False,
        )
        output = MEASUREMENT.sub(b"", done.stdout)
        return Run(done.returncode, output, done.stderr, files_in(folder), flag.tell() > 0)


def disturbed_runs() -> list[Run]:
    """One for each allocation, until the command ends without reaching the one that fails."""
    runs: list[Run] = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        while not runs or runs[-1].disturbed:
            runs += pool.map(run, range(len(runs) + 1, len(runs) + BATCH + 1))
    return [found for found in runs if found.disturbed]


def fault(found: Run, right: Run, before: dict[str, bytes]) -> str:
    if found.status != 2:
        for part in "status", "output", "files":
            if getattr(found, part) != getattr(right, part):
                return f"another {part}, with status {found.status}"
        return ""
    for name in before.keys() | found.files.keys():
        if found.files.get(name) not in (before.get(name), right.files.get(name)):
            return f"{name} is lost, spoilt or left behind"
    return "" if found.errors else "no message"


def main() -> int:
    before = files_in(".")
    right = run(0)
    assert right.status in (0, 1), right.errors
    runs = disturbed_runs()
    faults = 0
    for number, found in enumerate(runs, 1):
        if reason := fault(found, right, before):
            print(f"allocation {number}: {reason}: {found.errors[-200:]!r}")
            faults += 1
    refused = sum(found.status == 2 for found in runs)
    print(f"{len(runs)} allocations failed in turn: {refused} gave status 2, {faults} did harm")
    return 0 if refused > 0 and faults == 0 else 1


sys.exit(main())
