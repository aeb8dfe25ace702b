"""Checks that the file `total` or `additional` is in order of that FEP."""

import json
import sys
from collections import Counter
from pathlib import Path

how = sys.argv[1]
mutants = json.loads(Path("mutants.json").read_text())["mutants"]
owners = [mutant["owner"] for mutant in mutants]
sizes = Counter(owners)
shares = {}
for row in json.loads(Path("kills.json").read_text())["rows"]:
    kills = Counter(s for s, cell in zip(owners, row["cells"]) if cell == "1")
    shares[row["test"]] = {s: kills[s] / sizes[s] for s in kills if s}

missed = dict.fromkeys(sizes, 1)


def gain(test):
    return sum(missed[s] * share for s, share in shares[test].items())


order = Path(how).read_text().split()
assert sorted(order) == sorted(shares)
for place, test in enumerate(order):
    assert gain(test) > max(map(gain, order[place:])) - 1e-6, test
    if how == "additional":
        for statement, share in shares[test].items():
            missed[statement] *= 1 - share
