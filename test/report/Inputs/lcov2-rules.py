"""Holds a tracefile against the rules of lcov 2, which lcov 1 does not check.

Usage: lcov2-rules.py FILE
"""

import sys
from collections import Counter, defaultdict


class Sums:
    """What all tests do in one source file."""

    def __init__(self):
        self.starts = defaultdict(set)
        self.calls = Counter()
        self.lines = Counter()
        self.taken = Counter()
        self.counts = defaultdict(list)


def read(path):
    files = defaultdict(Sums)
    for record in open(path):
        tag, _, rest = record.rstrip("\n").partition(":")
        fields = rest.split(",")
        assert not record.startswith("#"), "lcov 2.0 takes no comments"
        if tag == "SF":
            sums = files[rest]
        elif tag == "FN":
            sums.starts[fields[1]].add(int(fields[0]))
        elif tag == "FNDA":
            sums.calls[fields[1]] += int(fields[0])
        elif tag == "DA":
            sums.lines[int(fields[0])] += int(fields[1])
        elif tag == "BRDA":
            sums.taken[int(fields[0])] += fields[3] == "1"
            sums.counts[tuple(fields[:3])].append(fields[3])
    return files


def faults(sums):
    calls = Counter()
    for name, starts in sums.starts.items():
        if len(starts) > 1:
            yield f"{name} starts on several lines"
        calls[min(starts)] += sums.calls[name]
    starts = sorted(calls)
    for start, end in zip(starts, [*starts[1:], sys.maxsize]):
        if start not in sums.lines:
            yield f"the function on line {start} has no line count"
        own = [n for line, n in sums.lines.items() if start <= line < end]
        if any(own) != (calls[start] > 0):
            yield f"the function on line {start} disagrees with its lines"
    for line, taken in sums.taken.items():
        if line not in sums.lines or (taken > 0) != (sums.lines[line] > 0):
            yield f"line {line} disagrees with its branches"
    for branch, counts in sums.counts.items():
        if "1" in counts and "0" in counts[: counts.index("1")]:
            yield f"lcov 2.5 would miscount the branch {branch}"


files = read(sys.argv[1])
assert files, "there are no records"
found = [f"{path}: {each}" for path in files for each in faults(files[path])]
sys.exit("\n".join(found) or 0)
