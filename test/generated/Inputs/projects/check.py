#!/usr/bin/env python3
"""Holds every fate that `fep run` gives on generated projects against
`fep verify`, with the fep that is in PATH."""

import argparse
import collections
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from project import Project


def fep(folder, *arguments):
    """Returns the JSON that it prints, or else its errors."""
    words = ["fep", *arguments, "-j1", "--format", "json"]
    done = subprocess.run(words, cwd=folder, text=True, capture_output=True,
                          errors="replace", stdin=subprocess.DEVNULL)
    with open(f"{folder}.log", "a") as log:
        log.write(f"$ {shlex.join(words)}\n{done.stderr}{done.stdout}")
    if done.returncode in (0, 1) and done.stdout:
        return json.loads(done.stdout), None
    errors = [line for line in done.stderr.splitlines() if "error" in line]
    return None, f"fep {arguments[0]} exits with {done.returncode}: " + (
        errors[0] if errors else "")


def problem_of(project, seed, folder, totals):
    """What is wrong, or None. Adds the project's fates to `totals`."""
    run, error = fep(folder, "run", "--seed", str(seed), *project.options())
    if error:
        return error
    verified, error = fep(folder, "verify", "--sample", str(run["mutants"]))
    if error:
        return error
    fates = verified["fates"]
    totals.update({key: run[key]
                   for key in ["mutants", "killed", "survived", "uncovered"]})
    totals["wrong fates"] += fates["wrong"]
    # No mutant has undefined behaviour, so that is no excuse.
    differing = [each for each in verified["differences"]
                 if each["class"] != "budget"]
    if differing:
        first = max(differing, key=lambda each: each["is_fate"])
        return ("{class} {what} of {operator} at line {line} on '{test}': "
                "stored {stored}, stand-alone {stand_alone}").format(
                    what="fate" if first["is_fate"] else "cell", **first)
    if fates["agree"] != run["mutants"]:
        return f"{fates['agree']} of {run['mutants']} fates were judged"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int, help="how many projects")
    parser.add_argument("--keep", type=Path, default="failed", metavar="DIR",
                        help="for the projects that fail, and their logs")
    args = parser.parse_args()
    fep_h = Path(shutil.which("fep")).resolve().parents[1] / "include/fep.h"
    totals = collections.Counter()
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(args.first, args.first + args.count):
            project = Project(seed)
            folder = Path(scratch, str(seed))
            project.write(folder, fep_h, scratch)
            problem = problem_of(project, seed, folder, totals)
            print(f"{seed}: {'FAILED' if problem else 'right'}:",
                  *project.features, flush=True)
            if problem:
                failures += 1
                print(f"  {problem}", flush=True)
                # A store holds its project's path, so it would not work there.
                shutil.copytree(folder, args.keep / str(seed),
                                ignore=shutil.ignore_patterns(".fep"),
                                dirs_exist_ok=True)
                shutil.copy(f"{folder}.log", args.keep)
            shutil.rmtree(folder)
    times = os.times()
    print(f"{failures} of {args.count} projects failed;",
          ", ".join(f"{count} {key}" for key, count in totals.items()) + ";",
          f"{times.children_user + times.children_system:.0f} CPU seconds")
    return failures != 0


if __name__ == "__main__":
    sys.exit(main())
