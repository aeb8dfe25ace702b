"""Makes matrices, or holds a study of them against brute force."""

import csv
import json
import random
import sys
from collections import Counter, defaultdict
from itertools import combinations
from math import isclose
from statistics import mean

dice = random.Random(3)
TESTS = [f"t{n}" for n in range(1, 41)]
BLOCKS = {t: {b for b in range(19) if dice.random() < 0.25} for t in TESTS}
FAULTS = {
    t: {f for f in range(6) if dice.random() < 0.04 * (f + 1)} for t in TESTS
}


def make(path, sets, width):
    with open(path, "w") as file:
        rows = csv.writer(file)
        rows.writerow(["test", *range(width)])
        for test in TESTS:
            rows.writerow([test] + [+(n in sets[test]) for n in range(width)])


def met(sets, suite):
    return set().union(*(sets[test] for test in suite))


def found(suite):
    return len(met(FAULTS, suite))


def suites_by_group():
    groups = defaultdict(lambda: defaultdict(lambda: ([], [])))
    for row in csv.DictReader(open("out/minimization-members.csv")):
        drawn, kept = groups[row["group"]][row["suite"]]
        drawn.append(row["test"])
        if row["kept"] == "true":
            kept.append(row["test"])
    return {name: list(each.values()) for name, each in groups.items()}


def check_suite(name, drawn, kept):
    covered = met(BLOCKS, drawn)
    assert met(BLOCKS, kept) == covered
    for fewer in combinations(drawn, len(kept) - 1):
        assert met(BLOCKS, fewer) != covered
    if name == "block-60":
        sizes = [len(met(BLOCKS, drawn[:n])) for n in range(len(drawn) + 1)]
        assert sizes == sorted(set(sizes)) and sizes[-1] == 12
    else:
        assert name == f"size-{len(set(drawn))}"


def check():
    study = json.load(open("out/minimization.json"))
    groups = suites_by_group()
    assert [group["name"] for group in study["groups"]] == list(groups)
    lost = Counter()
    for group in study["groups"]:
        name, suites = group["name"], groups[group["name"]]
        assert len({frozenset(drawn) for drawn, _ in suites}) == 30
        for drawn, kept in suites:
            check_suite(name, drawn, kept)
            for fault in met(FAULTS, drawn) - met(FAULTS, kept):
                lost[str(fault), name] += 1
        for whole, reduction, measure in (
            ("size", "size_reduction", len),
            ("faults", "effectiveness_reduction", found),
        ):
            before, after = (mean(map(measure, s)) for s in zip(*suites))
            assert isclose(group[whole], before)
            assert isclose(group["minimized_" + whole], after)
            assert isclose(
                group[reduction], 100 * (1 - after / before), abs_tol=1e-9
            )
    assert lost
    assert lost == {(r["fault"], r["group"]): r["lost"] for r in study["lost"]}
    assert lost.total() == sum(row["lost"] for row in study["difficulty"])

    expected = mean(
        mean(map(found, combinations(drawn, len(kept))))
        for drawn, kept in groups["size-12"]
    )
    group = study["groups"][1]
    assert abs(group["random_faults"] - expected) < 0.2
    gain = group["minimized_faults"] - group["random_faults"]
    assert isclose(group["mean_difference"], gain, abs_tol=1e-9)
    assert (group["p_value"] < 0.5) == (gain > 0)


if sys.argv[1] == "make":
    make("blocks.csv", BLOCKS, 20)
    make("faults.csv", FAULTS, 6)
else:
    check()
