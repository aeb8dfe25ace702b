"""Holds a Stryker report against `fep export` and `fep-mutate --emit`.

Usage: stryker.py REPORT VERDICTS EMITTED
"""

import csv
import json
import sys
from pathlib import Path


def offset(units, place):
    """Columns count UTF-16 units, of two bytes each."""
    lines = units.decode("utf-16-le").split("\n")[: place["line"] - 1]
    before = "".join(line + "\n" for line in lines).encode("utf-16-le")
    return len(before) + 2 * (place["column"] - 1)


def mutated(source, mutant):
    units = source.encode("utf-16-le")
    start = offset(units, mutant["location"]["start"])
    end = offset(units, mutant["location"]["end"])
    return (
        units[:start].decode("utf-16-le")
        + mutant["replacement"]
        + units[end:].decode("utf-16-le")
    )


def words(text):
    """An emitted mutant also switches warnings off."""
    quiet = r'_Pragma("clang diagnostic ignored \"-Weverything\"") '
    return text.replace(quiet, "").splitlines()


report, verdicts, emitted = sys.argv[1:]
with open(verdicts, newline="") as table:
    rows = list(csv.DictReader(table))
seen = []
for file in json.loads(Path(report).read_bytes())["files"].values():
    for mutant in file["mutants"]:
        cells = {row["test"]: row[mutant["id"]] for row in rows}
        killers = [test for test in cells if cells[test] in "DCT"]
        assert mutant["killedBy"] == killers, mutant
        assert mutant["coveredBy"] == [t for t in cells if cells[t] != "X"]
        kills = {cells[test] for test in killers}
        if kills:
            statuses = ["Timeout" if kills == {"T"} else "Killed"]
        else:
            alive = "Survived" if mutant["coveredBy"] else "NoCoverage"
            statuses = [alive, "Ignored"]
        assert mutant["status"] in statuses, mutant
        (alone,) = Path(emitted, mutant["id"]).iterdir()
        wanted = alone.read_bytes().decode("utf-8-sig", "replace")
        assert words(mutated(file["source"], mutant)) == words(wanted), mutant
        seen.append(mutant["id"])
assert sorted(seen) == sorted(rows[0].keys() - {"test"})
