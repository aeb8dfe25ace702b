#!/usr/bin/env python3
"""Times and sizes the commands that read a store, on a generated one.

The store is imported from a seeded matrix that is shaped like a program's.
Each function has some ways to run, of which a few are common and most are
rare, and a test takes one way through each function that it calls.
"""

import argparse
import hashlib
import os
import random
import re
import resource
import shutil
import subprocess
import sys
from itertools import accumulate
from pathlib import Path

STATEMENTS_IN_FUNCTION = 12
MUTANTS_IN_STATEMENT = 25
MUTANTS_IN_FUNCTION = STATEMENTS_IN_FUNCTION * MUTANTS_IN_STATEMENT
WAYS = 60
# How many of a statement's mutants differ in the tests that kill them.
KINDS = 6
KILL_CHANCES = [0, 0.02, 0.1, 0.3, 0.6, 0.9, 1]

IMPORT = "import kills.csv mutants.csv --times times.csv --replace"
COMMANDS = [
    "score",
    "estimate",
    "estimate --sample-tests 10%",
    "report --all",
    "report --html out",
    "report --sarif out",
    "report --lcov out",
    "report --markdown out",
    "check --baseline out --update-baseline",
    "compare .fep",
    "show t1",
    "show m7",
    "show p.c:1",
    "minimize --time-limit 1",
    "minimize --algorithm greedy",
    "minimize --algorithm hgs",
    "minimize --confidence 0.95 --time-limit 1",
    "select",
    "select --max-tests {half}",
    "select --confidence 0.95",
    "prioritize",
    "prioritize --cost time",
    "prioritize --by additional-coverage",
    "prioritize --by additional-fep",
    "prioritize --by total-kills",
    "export kills --output out",
    "export mutants --format json",
    "export tests --format json",
    "export bundle --output bundle",
    "import bundle --store copy --replace",
]


def ways_of_function(dice: random.Random) -> list[str]:
    """The cells of the function's mutants, for each way that it can run."""
    ways = [""] * WAYS
    for _ in range(STATEMENTS_IN_FUNCTION):
        reach = dice.choice([1, 1, 0.5, 0.1])
        chances = dice.choices(KILL_CHANCES, k=KINDS)
        kinds = dice.choices(range(KINDS), k=MUTANTS_IN_STATEMENT)
        for way in range(WAYS):
            cells = [",X"] * KINDS
            if dice.random() < reach:
                cells = [",1" if dice.random() < c else ",0" for c in chances]
            ways[way] += "".join(cells[kind] for kind in kinds)
    return ways


def write_tables(tests: int, functions: int, seed: int) -> None:
    dice = random.Random(seed)
    mutants = range(functions * MUTANTS_IN_FUNCTION)
    columns = []
    for _ in range(functions):
        weights = [1 / rank**2 for rank in range(1, WAYS + 1)]
        uncalled = dice.choice([0, 0.5, 2, 20])
        columns.append(dice.choices(
            [*ways_of_function(dice), ",X" * MUTANTS_IN_FUNCTION],
            cum_weights=list(accumulate([*weights, uncalled])), k=tests))
    with open("kills.csv", "w") as kills:
        print("test", *(f"m{m}" for m in mutants), sep=",", file=kills)
        for test, row in enumerate(zip(*columns)):
            print(f"t{test}" + "".join(row), file=kills)
    Path("mutants.csv").write_text("id,file,line\n" + "".join(
        f"m{m},p.c,{m // MUTANTS_IN_STATEMENT + 1}\n" for m in mutants))
    Path("times.csv").write_text("test,seconds\n" + "".join(
        f"t{t},{dice.uniform(0.001, 0.01):.6f}\n" for t in range(tests)))


def measure(fep: str, command: str, most_seconds: int) -> bool:
    """Prints the cost and a digest of the output. False on a failure."""
    Path("out").unlink(missing_ok=True)
    with open("printed", "w+b") as printed:
        child = subprocess.Popen(
            [fep, *command.split()], stdout=printed, stderr=printed,
            preexec_fn=lambda: resource.setrlimit(
                resource.RLIMIT_CPU, (most_seconds, most_seconds)))
        _, child.returncode, usage = os.wait4(child.pid, 0)
        printed.seek(0)
        digest = hashlib.file_digest(printed, "sha256").hexdigest()[:8]
    print(f"{usage.ru_utime + usage.ru_stime:7.2f}",
          f"{usage.ru_maxrss >> 10:8}",
          f" {'failed' if child.returncode else digest:8} ", command,
          flush=True)
    return child.returncode == 0


def main() -> None:
    line = argparse.ArgumentParser(description=__doc__)
    line.add_argument("folder", help="keeps the store for later calls")
    line.add_argument("--fep", default="build/bin/fep")
    line.add_argument("--tests", type=int, default=1000)
    line.add_argument("--mutants", type=int, default=3000,
                      help=f"rounded up to whole {MUTANTS_IN_FUNCTION}s")
    line.add_argument("--seed", type=int, default=0)
    line.add_argument("--only", default="", metavar="REGEX",
                      help="the commands to measure")
    line.add_argument("--most-seconds", type=int, default=600,
                      help="the CPU time after which a command fails")
    asked = line.parse_args()
    if not (found := shutil.which(asked.fep)):
        line.error(f"there is no program {asked.fep}; give --fep")
    fep = os.path.abspath(found)
    home = Path(asked.folder, f"{asked.tests}-{asked.mutants}-{asked.seed}")
    home.mkdir(parents=True, exist_ok=True)
    os.chdir(home)

    print("  cpu_s  peak_mb  printed   command")
    if not Path(".fep/store.sqlite").exists():
        write_tables(asked.tests, -(-asked.mutants // MUTANTS_IN_FUNCTION),
                     asked.seed)
        if not measure(fep, IMPORT, asked.most_seconds):
            sys.exit(f"the import failed; see {os.getcwd()}/printed")
        Path("kills.csv").unlink()
    for command in COMMANDS:
        if re.search(asked.only, command):
            measure(fep, command.format(half=asked.tests // 2 + 1),
                    asked.most_seconds)


main()
