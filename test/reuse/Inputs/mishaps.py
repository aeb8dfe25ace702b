"""Usage: mishaps.py kill|fill

Kills a run at 20 seeded moments, or fills its disk. The same command must then
finish with the cells of a run that was left alone.
"""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Path("tmp").mkdir()
os.environ["TMPDIR"] = os.path.abspath("tmp")


def command(store):
    options = "--tests work/pool --operators OLLN,ORRN --format json -j 1"
    return ["fep", "run", "prog.c", *options.split(), "--store", store]


def finish(store):
    summary = json.loads(subprocess.check_output(command(store)))
    export = ["fep", "export", "verdicts", "--store", store]
    return subprocess.check_output(export), summary["cells_reused"]


def can_read(store):
    score = ["fep", "score", "--store", store]
    read = subprocess.run(score, capture_output=True, text=True)
    assert read.returncode == 0 or "no results" in read.stderr, read.stderr
    return read.returncode == 0


def kill_at(index, share, ending):
    store = f"store-{index}"
    with subprocess.Popen(command(store), stdout=subprocess.DEVNULL) as fep:
        time.sleep(share * seconds)
        fep.send_signal(ending)
    had_batch = can_read(store)
    cells, reused = finish(store)
    assert cells == unbroken
    assert (reused > 0) == had_batch
    return had_batch


def fill():
    Path("disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=4m", "disk", "disk"]
    subprocess.run(mount, check=True)
    full = subprocess.Popen(command("disk/store"), stderr=subprocess.PIPE)
    while not can_read("disk/store"):
        assert full.poll() is None, "it ended first"
    with open("/dev/zero", "rb") as zeros, open("disk/filler", "wb", 0) as out:
        # Each commit frees its journal.
        while full.poll() is None:
            try:
                shutil.copyfileobj(zeros, out, 4096)
            except OSError:
                time.sleep(0.01)
    assert full.returncode == 2
    assert b"disk is full" in full.stderr.read()
    assert can_read("disk/store")
    os.remove("disk/filler")
    cells, reused = finish("disk/store")
    assert cells == unbroken and reused > 0


start = time.monotonic()
unbroken, _ = finish("unbroken")
seconds = time.monotonic() - start
if sys.argv[1] == "fill":
    fill()
else:
    draw = random.Random(1)
    endings = [signal.SIGKILL] * 3 + [signal.SIGTERM]
    moments = [(i, draw.random(), draw.choice(endings)) for i in range(20)]
    with ThreadPoolExecutor(4) as threads:
        assert any(list(threads.map(kill_at, *zip(*moments))))
