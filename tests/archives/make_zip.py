"""Usage: make_zip.py ZIP [NAME FILE]... Stores each FILE under exactly the bytes of NAME.

The names are not marked as UTF-8, and the zip says that it is from Windows.
"""

import os
import struct
import sys
import zlib
from pathlib import Path


def make_zip(members: list[tuple[bytes, bytes]]) -> bytes:
    entries = directory = b""
    for name, data in members:
        common = struct.pack(
            "<5H3I2H", 20, 0, 0, 0, 33, zlib.crc32(data), len(data), len(data), len(name), 0
        )
        directory += b"PK\1\2\24\0" + common + struct.pack("<3H2I", 0, 0, 0, 0, len(entries)) + name
        entries += b"PK\3\4" + common + name + data
    count = len(members)
    end = struct.pack("<4H2IH", 0, 0, count, count, len(directory), len(entries), 0)
    return entries + directory + b"PK\5\6" + end


if __name__ == "__main__":
    pairs = zip(sys.argv[2::2], sys.argv[3::2])
    Path(sys.argv[1]).write_bytes(
        make_zip([(os.fsencode(name), Path(file).read_bytes()) for name, file in pairs])
    )
