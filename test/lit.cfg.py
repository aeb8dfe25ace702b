import os
import subprocess
import sys
import threading
from pathlib import Path

import lit.formats
from lit.TestRunner import TimeoutHelper

checkout = Path(__file__).resolve().parent.parent
# Real subjects and published data, which are no part of the repository.
shared = checkout.parent / "shared"

config.name = "fep"
config.test_format = lit.formats.ShTest()
config.test_source_root = str(checkout / "test")
config.suffixes = [".c", ".ll", ".test"]
config.excludes = ["Inputs"]

# Several times what the slowest test takes on a busy machine. lit needs psutil
# to end a test, and `scripts/test` takes the Python that has it.
if lit_config.maxIndividualTestTimeIsSupported[0]:
    lit_config.maxIndividualTestTime = int(lit_config.params.get("limit", 900))
else:
    lit_config.warning("tests have no time limit: this Python lacks psutil")


def start_as_daemon(helper, start=TimeoutHelper.startTimer):
    """After an error of its own shell, such as a missing command, lit leaves
    the timer running. It does not wait for one that a daemon has started."""
    starter = threading.Thread(target=start, args=[helper], daemon=True)
    starter.start()
    starter.join()


TimeoutHelper.startTimer = start_as_daemon

inputs = checkout / "test" / "Inputs"
# The `python3` of PATH may be a version manager's, which is slow to start and
# changes the environment. So tests get the one that runs lit.
python = Path(config.fep_build, "test", "python", "python3")
python.parent.mkdir(exist_ok=True)
if not python.is_symlink():
    python.symlink_to(sys.executable)
tools = [config.fep_tools, inputs / "strict", python.parent, config.llvm_tools]
config.environment["PATH"] = os.pathsep.join(
    [*map(str, tools), config.environment["PATH"]]
)
# Or a test that runs twice to compare the cells would compare them with
# themselves.
config.environment["FEP_FRESH"] = "1"
config.environment["XDG_STATE_HOME"] = f"{config.fep_build}/test/state"
config.substitutions += [
    # Enters an empty folder, or one with the test's `#--- NAME` parts.
    ("%{scratch}", "rm -rf %t && mkdir %t && cd %t"),
    ("%{split}", "rm -rf %t && split-file %s %t && cd %t"),
    # Runs a command that must exit with N, and sends its messages to the pipe.
    # From LLVM 22 on, a replacement cannot refer to a group of its pattern.
    *(
        (f"%{{exits {n}}}", f"""sh -c '"$@" 2>&1; test $? = {n}' exits""")
        for n in range(10)
    ),
    # A pool of one test, which has no arguments.
    ("%{one-test}", f"--tests '{inputs}/one-test.pool'"),
    ("%{cells}", f"python3 '{inputs}/cells.py'"),
    # Every mutant in the store compiles alone, and then gets the same verdict.
    (
        "%{verified}",
        "fep verify --format json"
        " | jq -e '.mutants > 0 and .differences == [] or error'",
    ),
    # The folder of the stores that release 0.1.0 wrote.
    ("%{released}", f"'{checkout}/test/released/Inputs/0.1.0'"),
    ("%{interrupted}", f"python3 '{inputs}/interrupted.py'"),
    # Opens a page in Chromium, and runs a module of steps on it.
    ("%{browse}", f"node '{inputs}/browse.js'"),
    ("%node_modules", str(checkout / "node_modules")),
    ("%node", "node"),
    ("%clang", config.clang),
    ("%llvm_headers", config.llvm_headers),
    ("%plugins", config.fep_plugins),
    ("%checkout", str(checkout)),
    ("%examples", str(checkout / "examples")),
    ("%shared", str(shared)),
]

# Debian does not package Unity; the source of cJSON has it in tests/unity.
if unity := os.environ.get("UNITY_DIR"):
    config.available_features.add("unity")
    config.substitutions.append(("%unity", unity))

# These keep a check from passing by accident; see Inputs/strict.
command_start = r"(?:^|(?<=[|&;] )|(?<=\d\) )) *"
outside_quotes = r"""(?=(?:[^'"]|'[^']*'|"[^"]*")*$)"""
config.substitutions += [
    (f"{command_start}not {outside_quotes}", "strict-not "),
    (f"{command_start}(?=diff |cmp ){outside_quotes}", "strict-compare "),
]
# lit's own shell has no `set -e`, and would go on after a failure.
config.stop_at_failure = (rf"(?<!\\); {outside_quotes}", " && ")
config.substitutions.append(config.stop_at_failure)

probe = ["unshare", "-rm", "mount", "-t", "tmpfs", "hidden", str(inputs)]
if subprocess.run(probe, capture_output=True).returncode == 0:
    config.available_features.add("namespaces")
if shared.is_dir():
    config.available_features.add("shared")
