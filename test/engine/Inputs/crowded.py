"""Usage: crowded.py N COMMAND...

Runs the command on one core. N other processes spin there meanwhile.
"""

import os
import subprocess
import sys

os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
# The kernel may share a core evenly among sessions, so each gets its own.
spin = ["timeout", "60", "sh", "-c", "while :; do :; done"]
spinners = [
    subprocess.Popen(spin, start_new_session=True)
    for _ in range(int(sys.argv[1]))
]
try:
    sys.exit(subprocess.call(sys.argv[2:]))
finally:
    for spinner in spinners:
        spinner.terminate()
        spinner.wait()
