"""Runs `fep generate`, and sends SIGINT once it has begun to confirm kills."""

import signal
import subprocess
import time
from pathlib import Path

# lit ignores the signal, which its children would inherit.
signal.signal(signal.SIGINT, signal.SIG_DFL)
fep = subprocess.Popen(["fep", "generate", "-o", "more.pool", "--budget=5m"])
try:
    while fep.poll() is None and not any(Path().glob("more.pool.files/*")):
        time.sleep(0.05)
finally:
    fep.send_signal(signal.SIGINT)
assert fep.wait() == -signal.SIGINT, fep.returncode
