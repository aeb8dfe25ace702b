"""Usage: interrupted.py SIGNAL [COMMAND...]

Starts `fep run` on a program that sleeps. Once that has started its child,
runs COMMAND, and then sends SIGNAL to fep. Fails if any process outlives it.
"""

import os
import signal
import subprocess
import sys
import time
import uuid
from pathlib import Path

# Workers have fep's command line, and the program has the pool's line.
mark = uuid.uuid4().hex


def marked_programs():
    names = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            words = path.read_text(errors="replace")
        except OSError:
            continue
        if mark in words:
            names.append(words.split("\0")[0])
    return names


def wait_for(condition):
    deadline = time.monotonic() + 40
    while not condition():
        assert time.monotonic() < deadline, marked_programs()
        time.sleep(0.05)


Path(mark).write_text(mark)
os.makedirs("tmp", exist_ok=True)
source = Path(__file__).with_name("sleeper.c")
fep = subprocess.Popen(
    ["fep", "run", source, "--tests", mark, "--operators", "STRP"],
    env=os.environ | {"TMPDIR": os.path.abspath("tmp")},
)
try:
    wait_for(lambda: marked_programs().count("sleeper") == 2)
    if sys.argv[2:]:
        subprocess.run(sys.argv[2:], check=True)
finally:
    fep.send_signal(signal.Signals[sys.argv[1]])
assert fep.wait() == -signal.Signals[sys.argv[1]], fep.returncode
wait_for(lambda: not marked_programs())
