"""Usage: make_rare.py cab|lha FILE... Writes an uncompressed archive that bsdtar cannot write."""

import struct
import sys
from pathlib import Path


def cab(members: dict[bytes, bytes]) -> bytes:
    entries = data = b""
    for name, content in members.items():
        entries += struct.pack("<2I4H", len(content), len(data), 0, 33, 0, 0) + name + b"\0"
        data += content
    entries_at = 44
    block = struct.pack("<I2H", 0, len(data), len(data)) + data
    size = entries_at + len(entries) + len(block)
    header = struct.pack("<4s5I2B5H", b"MSCF", 0, size, 0, entries_at, 0, 3, 1, 1, len(members),
                         0, 0, 0)
    return header + struct.pack("<I2H", entries_at + len(entries), 1, 0) + entries + block


def crc16(data: bytes) -> int:
    crc = 0
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0xA001 if crc & 1 else 0)
    return crc


def lha(members: dict[bytes, bytes]) -> bytes:
    archive = b""
    for name, content in members.items():
        header = struct.pack("<5s3I3B", b"-lh0-", len(content), len(content), 33 << 16, 32, 0,
                             len(name)) + name + struct.pack("<H", crc16(content))
        archive += bytes([len(header), sum(header) % 256]) + header + content
    return archive + b"\0"


if __name__ == "__main__":
    files = {name.encode(): Path(name).read_bytes() for name in sys.argv[2:]}
    sys.stdout.buffer.write({"cab": cab, "lha": lha}[sys.argv[1]](files))
