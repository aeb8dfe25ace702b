"""Makes a pool, or holds a study's suites against `fep score`."""

import csv
import json
import subprocess
import sys
from collections import defaultdict
from itertools import product
from math import isclose
from pathlib import Path
from statistics import mean


def fep(*words):
    return subprocess.check_output(["fep", *words], text=True)


def scores(suite):
    Path("suite").write_text("\n".join(suite))
    result = fep("score", "--suite", "suite", "--format", "json")
    return json.loads(result)["criteria"]


def check():
    study = json.loads(Path("out/dataflow.json").read_text())
    suites = defaultdict(list)
    for row in csv.DictReader(open("out/dataflow-members.csv")):
        suites[row["adequate_for"], int(row["suite"])].append(row["test"])
    pool = json.loads(fep("score", "--format", "json"))["criteria"]
    assert len(study["suites"]) == len(suites) == 10
    missed = []
    for row in study["suites"]:
        own = row["adequate_for"]
        other = "all-uses" if own == "mutation" else "mutation"
        suite = suites[own, row["suite"]]
        got = scores(suite)
        assert got[own]["covered"] == pool[own]["covered"]
        assert scores(suite[1:])[own]["covered"] < got[own]["covered"]
        met, most = got[other], pool[other]["covered"]
        feasible = met["total"] - met["excluded"]
        assert isclose(row["score"], 100 * met["covered"] / feasible)
        assert isclose(row["score_of_pool"], 100 * met["covered"] / most)
        if own == "all-uses":
            missed.append(most - met["covered"])
    assert isclose(mean(missed), sum(r["alive"] for r in study["survivors"]))
    assert isclose(
        study["results"][0]["score"],
        mean(row["score"] for row in study["suites"][:5]),
    )


if sys.argv[1] == "make":
    sides = product("01235", repeat=3)
    Path("pool").write_text("\n".join(map(" ".join, sides)))
else:
    check()
