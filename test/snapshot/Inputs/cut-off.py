"""Usage: cut-off.py COMMAND...

Kills the command, a `fep run`, once its pending store holds a batch.
"""

import sqlite3
import subprocess
import sys
import time


def count_batches():
    path = "file:.fep/store.sqlite.pending?mode=ro"
    try:
        store = sqlite3.connect(path, uri=True)
        return store.execute("SELECT count(*) FROM batches").fetchone()[0]
    except sqlite3.Error:
        return 0


with subprocess.Popen(sys.argv[1:]) as fep:
    while not count_batches():
        assert fep.poll() is None, "it ended first"
        time.sleep(0.02)
    fep.kill()
