"""Usage: stored-text.py FOLDER...

Prints every file below the folders, and each zstd frame in them unpacked:
those in a database's rows, and those that lie whole in its free pages.
"""

import ctypes
import re
import sqlite3
import sys
from pathlib import Path

zstd = ctypes.CDLL("libzstd.so.1")
zstd.ZSTD_findFrameCompressedSize.restype = ctypes.c_ssize_t
zstd.ZSTD_decompress.restype = ctypes.c_ssize_t
unpacked = ctypes.create_string_buffer(1 << 24)


def show(data):
    sys.stdout.buffer.write(data + b"\n")
    for start in re.finditer(rb"\x28\xb5\x2f\xfd", data):
        rest = data[start.start():]
        size = zstd.ZSTD_findFrameCompressedSize(rest, len(rest))
        if size > 0:
            size = zstd.ZSTD_decompress(unpacked, len(unpacked), rest, size)
            sys.stdout.buffer.write(ctypes.string_at(unpacked, max(size, 0)))


files = [p for top in sys.argv[1:] for p in Path(top).rglob("*")]
assert files
for path in filter(Path.is_file, files):
    data = path.read_bytes()
    show(data)
    if data.startswith(b"SQLite format 3"):
        store = sqlite3.connect(f"file:{path}?immutable=1", uri=True)
        for (blob,) in store.execute(
            "select cast(basis as blob) from lineages union all "
            "select cast(footprint as blob) from footprints"
        ):
            show(blob)
