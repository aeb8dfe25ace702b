#!/usr/bin/env python3
"""Measures `fep generate` against a subject's whole pool.

It starts from a seeded sample of the pool, and counts how many of the mutants
that only the whole pool kills are killed by the new tests.
"""

import argparse
import csv
import io
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

Change = tuple[str, str, str, str, str]


def fep(folder: Path, *words: str) -> str:
    return subprocess.run(["fep", *words], cwd=folder, check=True, text=True,
                          errors="replace", capture_output=True).stdout


def killed(folder: Path, store: str) -> set[Change]:
    rows = csv.DictReader(
        io.StringIO(fep(folder, "export", "mutants", "--store", store)))
    # Ids depend on the path of the source, which is another in each copy.
    return {(row["line"], row["column"], row["operator"], row["original"],
             row["replacement"]) for row in rows if row["status"] == "killed"}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("subject", type=Path,
                        help="a folder as fep-bench takes it")
    parser.add_argument("--whole", type=Path,
                        help="a store of the whole pool, to spare that run")
    parser.add_argument("--tests", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=120,
                        help="the budget, on one core")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--beside", metavar="COMMAND",
                        help="a shell command in place of fep generate; it "
                        "reads $POOL, and writes $OUTPUT within $BUDGET")
    parser.add_argument("flags", nargs="*", help="compiler flags, after --")
    return parser.parse_intermixed_args()


def measure(options: argparse.Namespace, folder: Path) -> dict[str, object]:
    whole = next(folder / name for name in ("universe", "tests.pool")
                 if (folder / name).exists())
    lines = [line for line in whole.read_bytes().splitlines()
             if line.strip() and not line.startswith(b"#")]
    start, new = folder / "start.pool", folder / "new.pool"
    start.write_bytes(b"\n".join(random.Random(options.seed).sample(
        lines, min(options.tests, len(lines)))) + b"\n")

    def run(pool: Path, store: str) -> set[Change]:
        fep(folder, "run", *sorted(path.name for path in folder.glob("*.c")),
            "--tests", pool.name, "--store", store, "--operators", "proteum",
            "--workdir", "inputs" if (folder / "inputs").is_dir() else ".",
            "--first-kill", "--", *options.flags)
        return killed(folder, store)

    by_pool = (killed(folder, str(options.whole.resolve())) if options.whole
               else run(whole, "whole"))
    before = run(start, ".fep")
    figures: dict[str, object] = {"subject": options.subject.name}
    if options.beside:
        subprocess.run(options.beside, shell=True, cwd=folder, check=True,
                       env={**os.environ, "POOL": start.name,
                            "OUTPUT": new.name,
                            "BUDGET": str(options.seconds)})
        figures["tests"] = new.read_bytes().count(b"\n")
    else:
        made = json.loads(fep(folder, "generate", "--output", new.name, "-j1",
                              f"--budget={options.seconds}s", "--format=json",
                              f"--seed={options.seed}"))
        figures |= {"candidates": made["candidates"], "proved": made["proved"],
                    "tests": len(made["tests"]),
                    "faults": [each["fault"] for each in made["faults"]]}
    start.write_bytes(start.read_bytes() + new.read_bytes())
    after = run(start, ".fep")
    wanted = by_pool - before
    return figures | {
        "wanted": len(wanted), "missed": len(wanted - after),
        "percent": round(100 * len(wanted & after) / max(len(wanted), 1), 1),
        "beyond_pool": len(after - by_pool)}


def main() -> None:
    options = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "subject"
        shutil.copytree(options.subject, folder)
        json.dump(measure(options, folder), sys.stdout)
        print()


if __name__ == "__main__":
    main()
