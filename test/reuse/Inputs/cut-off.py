"""Usage: cut-off.py COMMAND...

Kills the command, a `fep run`, once a reader finds results of it.
"""

import subprocess
import sys
import time

read = ["fep", "score", "--store", ".fep/store.sqlite.pending"]
with subprocess.Popen(sys.argv[1:]) as fep:
    while subprocess.run(read, capture_output=True).returncode != 0:
        assert fep.poll() is None, "it ended first"
        time.sleep(0.05)
    fep.kill()
