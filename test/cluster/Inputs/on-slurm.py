"""Runs fep on the Slurm that SLURM_CONF names, and gets in its way."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

OPTIONS = "prog.c --tests work/pool --operators OLLN,ORRN --format json -j 1"
STORE = "a 'store'"
# A user's defaults, each of which would hide fep's tasks or hold up a command.
DEFAULTS = {
    "SQUEUE_ACCOUNT": "other",
    "SQUEUE_LICENSES": "other",
    "SQUEUE_PARTITION": "other",
    "SQUEUE_STATES": "failed",
    "SCANCEL_INTERACTIVE": "true",
    "SCANCEL_PARTITION": "other",
    "SCANCEL_STATE": "suspended",
    "SBATCH_ERROR": "/dev/null",
    "SBATCH_WAIT": "1",
}


def start(*options, store=STORE):
    return subprocess.Popen(
        ["fep", "run", *OPTIONS.split(), "--store", store, *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env={**os.environ, **DEFAULTS},
        # A test's runner may have had it ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def finish(fep, status):
    output, messages = fep.communicate()
    assert fep.returncode == status, messages
    return output, messages


def tasks(*options):
    command = ["squeue", "--noheader", "--array", "--format=%i", *options]
    return subprocess.check_output(command, text=True).split()


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_at_work(task):
    return Path(f"{STORE}/shards/{task}/store.sqlite.pending").exists()


def cells(store):
    command = ["fep", "export", "verdicts", "--store", store]
    return subprocess.check_output(command)


refused = start("--slurm", "3", "--slurm-option=--partition=nowhere")
assert "invalid partition" in finish(refused, 2)[1]
assert not os.path.exists(f"{STORE}/shards")

broken = start("--slurm", "2", "--", "-Dargv=1")
assert "prog.c does not compile" in finish(broken, 3)[1]
wait_for(lambda: not tasks())

interrupted = start("--slurm", "3")
wait_for(lambda: is_at_work(1))
interrupted.send_signal(signal.SIGINT)
finish(interrupted, -signal.SIGINT)
assert not tasks("--states=pending,running")
wait_for(lambda: not tasks())
subprocess.run(["fep", "prune", "--store", STORE], check=True)

fep = start("--slurm", "3", "--fail-under", "1")
wait_for(lambda: is_at_work(2))
(victim,) = (task for task in tasks() if task.endswith("_2"))
subprocess.run(["scancel", "--full", "--signal=KILL", victim], check=True)
output, messages = finish(fep, 0)
assert "shard 2/3 died, and is submitted again" in messages
assert json.loads(output)["complete"]

finish(start(store="whole"), 0)
assert cells(STORE) == cells("whole")

again = json.loads(finish(start("--slurm", "2"), 0)[0])
assert again["cells_reused"] == again["cells"]
