"""Usage: listen.py COMMAND...

Runs the command beside listeners of its own, and prints which of them it
reached. The variables TCP, UDP, PATHNAME, ABSTRACT and TERMINAL give their
addresses.
"""

import os
import select
import socket
import subprocess
import sys
import tempfile

with tempfile.TemporaryDirectory(dir="/tmp") as folder:
    ends = {}
    for name, family, kind, address in [
        ("TCP", socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
        ("UDP", socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
        ("PATHNAME", socket.AF_UNIX, socket.SOCK_STREAM, f"{folder}/socket"),
        ("ABSTRACT", socket.AF_UNIX, socket.SOCK_STREAM, f"\0{folder}"),
    ]:
        ends[name] = end = socket.socket(family, kind)
        end.bind(address)
        if kind == socket.SOCK_STREAM:
            end.listen(1024)
        if family == socket.AF_INET:
            os.environ[name] = str(end.getsockname()[1])
        else:
            os.environ[name] = address.strip("\0")
    ends["TERMINAL"], terminal = os.openpty()
    os.environ["TERMINAL"] = os.ttyname(terminal)

    status = subprocess.run(sys.argv[1:]).returncode
    ready = select.select(ends.values(), [], [], 0)[0]
    reached = [name for name, end in ends.items() if end in ready]
    print("reached:", *reached or ["nothing"])
    sys.exit(status)
