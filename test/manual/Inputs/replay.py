"""Runs the commands of a page's `console` blocks, and checks what they print.

Usage: replay.py PAGE

All commands run in one shell. In the page's output, `...` stands for any text
within a line, and a line of it alone for any lines.
"""

import re
import subprocess
import sys
from pathlib import Path

END = "\x1e"


def steps(page):
    """Each command, with the lines that follow it."""
    for block in re.findall(r"^```console\n(.*?)^```$", page, re.M | re.S):
        for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, *shown = step.splitlines()
            yield command, shown


def pattern(shown):
    return "".join(
        r"(?:.*\n)*?"
        if line == "..."
        else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in shown
    )


def main(path):
    wanted = list(steps(Path(path).read_text()))
    assert wanted, f"{path} has no command"
    script = "".join(f"{command}\nprintf '{END}'\n" for command, _ in wanted)
    outputs = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", script],
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout.split(END)
    for (command, shown), output in zip(wanted, outputs):
        if not re.fullmatch(pattern(shown), output):
            sys.exit(f"{path} is out of date:\n$ {command}\n{output}")


main(sys.argv[1])
