"""Prints a line for each mutant in .fep, with a verdict for each test.

    prog.c:7: '<' becomes '>' [ORRN] D0X

The letters are those of `fep export verdicts`, and `-` is a cell not run.
"""

import json
import subprocess


def export(what):
    command = ["fep", "export", what, "--format", "json"]
    return json.loads(subprocess.check_output(command))


rows = [row["cells"].replace(" ", "-") for row in export("verdicts")["rows"]]
for mutant, *cells in zip(export("mutants")["mutants"], *rows, strict=True):
    line = "{file}:{line}: '{original}' becomes '{replacement}' [{operator}]"
    print(line.format(**mutant), "".join(cells))
