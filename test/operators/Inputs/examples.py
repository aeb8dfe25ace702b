"""Holds the examples in the table on standard input against their operators.

It works in the current folder.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

# What docs/operators.md says that the examples assume.
PROGRAM = """
int total, table[4], *cursor;
struct span { int lo, hi; } origin;
int example(void) {
  int a, b, v[4], w[4], m[4][4], *p, *q;
  struct span s, t;
  %s
}
"""
PRAGMA = re.compile(r'_Pragma\("(\\.|[^"])*"\)')
TOKEN = re.compile(r"\w+|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S")


def tokens(text):
    return TOKEN.findall(PRAGMA.sub("", text))


def holds(example):
    name = example["operator"]
    Path("a.c").write_text(PROGRAM % example["before"])
    subprocess.run(
        ["fep-mutate", "a.c", "--operators", name, "--emit", name],
        stdout=subprocess.DEVNULL,
        check=True,
    )
    mutants = [tokens(path.read_text()) for path in Path(name).glob("*/a.c")]
    return tokens(PROGRAM % example["after"]) in mutants


errors = [
    "{operator} does not turn `{before}` into `{after}`".format(**example)
    for example in json.load(sys.stdin)["operators"]
    if not holds(example)
]
if errors:
    sys.exit("\n".join(errors))
