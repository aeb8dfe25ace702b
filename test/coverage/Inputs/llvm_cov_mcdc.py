"""Holds `mcdc-unique` against llvm-cov's MC/DC, decision by decision.

Usage: llvm_cov_mcdc.py CLANG SOURCE POOL WORK_FOLDER [FLAGS...]
Prints each difference, and then the counts. It writes to the current folder.
"""

import json
import os
import subprocess
import sys
from collections import Counter


def output_of(*command):
    return subprocess.run(command, check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def fep(*words):
    return json.loads(output_of("fep", *words, "--format", "json"))


def ours():
    """Counts each line, number of conditions and number that are shown."""
    found = Counter()
    for row in fep("export", "requirements")["requirements"]:
        if row["kind"] == "decision":
            table = fep("show", row["id"])["decisions"][0]
            found[row["line"], len(table["conditions"]),
                  table["unique_cause"]] += 1
    return Counter({key: n for key, n in found.items() if key[1] > 1})


def theirs(pool, folder):
    here = os.getcwd()
    with open(pool, encoding="latin-1") as tests:
        for number, arguments in enumerate(tests.read().split("\n")):
            if not arguments or arguments.startswith("#"):
                continue
            subprocess.run(
                f"exec '{here}/profiled' {arguments}".encode("latin-1"),
                shell=True, cwd=folder, stdin=subprocess.DEVNULL,
                capture_output=True,
                env={"LLVM_PROFILE_FILE": f"{here}/profiles/{number}"})
    output_of("llvm-profdata", "merge", "profiles", "-o", "profile")
    report = json.loads(output_of("llvm-cov", "export", "profiled",
                                  "-instr-profile", "profile"))
    return Counter((record[0], len(record[-1]), sum(record[-1]))
                   for function in report["data"][0]["functions"]
                   for record in function["mcdc_records"])


def main(clang, source, pool, folder, *flags):
    output_of(clang, "-fprofile-instr-generate", "-fcoverage-mapping", "-w",
              "-fcoverage-mcdc", source, "-o", "profiled", "-lm", *flags)
    output_of("fep", "record", source, "--tests", pool, "--workdir", folder,
              "--criterion", "mcdc", "--", *flags)
    found, wanted = ours(), theirs(pool, folder)
    for who, extra in ("fep", found - wanted), ("cov", wanted - found):
        for line, conditions, shown in extra.elements():
            print(f"only {who}: line {line}, {shown} of {conditions}")
    print((found & wanted).total(), "of", wanted.total(), "agree")


main(*sys.argv[1:])
