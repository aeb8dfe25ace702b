"""Usage: same-as-printed.py PRINTED STORE

Fails unless today's fep reads from STORE all that a release printed for it.
PRINTED is that release's record, as make-stores.sh writes it. Today's fep may
add files, columns of tables and keys of JSON, but no rows.
"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path

# The checksum of model.json also covers the keys that were added since.
NOT_COMPARED = {"checksum"}


def parse(path):
    if path.suffix == ".json":
        return json.loads(path.read_text())
    heading, *rows = csv.reader(path.open(newline=""))
    # In a matrix, each column is a result, so none may be added.
    if path.name in ("mutants.csv", "tests.csv", "statements.csv"):
        return [dict(zip(heading, row)) for row in rows]
    return [heading, *rows]


def differences(then, now, place):
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then.keys() - NOT_COMPARED:
            yield from differences(
                then[key], now.get(key, "(missing)"), f"{place}.{key}"
            )
    elif isinstance(then, list) and isinstance(now, list):
        yield from differences(len(then), len(now), f"the length of {place}")
        for index, pair in enumerate(zip(then, now)):
            yield from differences(*pair, f"{place}[{index}]")
    elif then != now:
        yield f"{place} was {then!r}, and is {now!r}"


printed, store = sys.argv[1:]
with tempfile.TemporaryDirectory() as folder:
    then, now = Path(folder, "then"), Path(folder, "now")
    subprocess.check_call(["split-file", printed, then])
    fep = ["fep", "--store", store]
    subprocess.check_call([*fep, "export", "bundle", "--output", now])
    (now / "score.json").write_bytes(
        subprocess.check_output([*fep, "score", "--format", "json"])
    )
    assert (then / "model.json").exists()
    found = [
        line
        for path in sorted(then.iterdir())
        for line in differences(parse(path), parse(now / path.name), path.name)
    ]
sys.exit("\n".join(found) or 0)
