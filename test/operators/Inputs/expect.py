"""Holds the mutants on standard input against the comments of a C file.

    show(a + b); // `+` => `-` `*`, `b` => `0` (killed) `1`
                 // `a` => `...`

A comment that starts with a backtick gives the mutants of its line, or of the
last line with code: each original, and after `=>` its replacements. `...`
stands for any text. A line with no such comment must have no mutants.

With --measured, a mutant must have the status that follows it in parentheses,
and at least one must be killed.
"""

import argparse
import json
import re
import sys
from collections import namedtuple

Mutant = namedtuple("Mutant", "line original replacement status")
QUOTED = re.compile(r"`([^`]*)`(?: (=>)| \((\w+)\))?")


def expectations(path):
    with open(path) as source:
        for number, text in enumerate(source, 1):
            code, _, comment = text.partition("// ")
            if code.strip():
                line, original = number, None
            if not comment.startswith("`"):
                continue
            for quoted, arrow, status in QUOTED.findall(comment):
                if arrow:
                    original = quoted
                else:
                    yield Mutant(line, original, quoted, status)


def matches(pattern, text):
    return re.fullmatch(".*".join(map(re.escape, pattern.split("..."))), text)


def is_same_edit(wanted, made):
    return (
        wanted.line == made.line
        and matches(wanted.original, made.original)
        and matches(wanted.replacement, made.replacement)
    )


def differences(expected, mutants, measured):
    """Yields each mutant that is amiss, and how."""
    left = list(mutants)
    for wanted in expected:
        made = next((m for m in left if is_same_edit(wanted, m)), None)
        if not made:
            yield wanted, "is missing"
            continue
        left.remove(made)
        if measured and wanted.status not in ("", made.status):
            yield made, f"is {made.status}, not {wanted.status}"
    for made in left:
        yield made, "is not expected"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("source")
    parser.add_argument("--measured", action="store_true")
    args = parser.parse_args()

    mutants = [
        Mutant(*map(row.get, Mutant._fields))
        for row in json.load(sys.stdin)["mutants"]
    ]
    errors = [
        f"line {m.line}: `{m.original}` => `{m.replacement}` {how}"
        for m, how in differences(
            expectations(args.source), mutants, args.measured
        )
    ]
    if args.measured and all(m.status != "killed" for m in mutants):
        errors.append("no mutant is killed")
    if errors:
        sys.exit("\n".join(errors))


main()
