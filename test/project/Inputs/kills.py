"""Prints each test of the store, with its kills or why it is set aside."""

import json
import subprocess


def export(what):
    command = ["fep", "export", what, "--format", "json"]
    return json.loads(subprocess.check_output(command))


table = subprocess.check_output(["fep", "export", "verdicts"], text=True)
cells = dict(line.split(",", 1) for line in table.splitlines())
for test in export("tests")["tests"]:
    row = cells.get(test["test"], "").split(",")
    kills = "".join(cell for cell in row if cell in ("C", "D", "T"))
    print(f"{test['test']}: {test['set_aside'] or kills or 'none'}")
