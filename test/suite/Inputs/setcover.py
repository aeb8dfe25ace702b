"""Holds fep minimize against the optima of the set cover instances.

Usage: setcover.py FOLDER [INSTANCE THAT NEEDS NO PROOF]...
"""

import csv
import json
import subprocess
import sys
from pathlib import Path


def read(path, form):
    """Returns each test's cost, and each requirement's tests."""
    numbers = iter(map(int, path.read_text().split()))

    def take(count):
        return [next(numbers) for _ in range(count)]

    if form == "steiner":
        tests, requirements = take(2)
        return [1] * tests, [set(take(3)) for _ in range(requirements)]
    requirements, tests = take(2)
    costs = take(tests)
    return costs, [set(take(next(numbers))) for _ in range(requirements)]


def minimize(costs, requirements, seconds):
    with open("matrix.csv", "w") as matrix, open("costs.csv", "w") as prices:
        print("test", *range(len(requirements)), sep=",", file=matrix)
        print("test,cost", file=prices)
        for test, cost in enumerate(costs, 1):
            cells = (int(test in each) for each in requirements)
            print(test, *cells, sep=",", file=matrix)
            print(test, cost, sep=",", file=prices)
    command = "fep minimize --matrix matrix.csv --cost costs.csv --format json"
    words = [*command.split(), "--time-limit", seconds]
    return json.loads(subprocess.check_output(words))


folder = Path(sys.argv[1])
for row in csv.DictReader((folder / "optima.csv").open()):
    name, optimum = row["instance"], int(row["optimum"])
    costs, requirements = read(folder / f"{name}.txt", row["format"])
    must_prove = name not in sys.argv[2:]
    best = minimize(costs, requirements, "600" if must_prove else "1")
    chosen = set(map(int, best["tests"]))
    assert all(chosen & each for each in requirements), name
    assert sum(costs[test - 1] for test in chosen) == optimum, name
    assert best["lower_bound"] <= best["cost"] == optimum, name
    assert best["optimal"] or not must_prove, name
    print(name, optimum, best["optimal"], flush=True)
