import os
import subprocess
from pathlib import Path

import lit.formats

checkout = Path(__file__).resolve().parent.parent
# Real subjects and published data, which are no part of the repository.
shared = checkout.parent / "shared"

config.name = "fep"
config.test_format = lit.formats.ShTest()
config.test_source_root = str(checkout / "test")
config.suffixes = [".c", ".ll", ".test"]
config.excludes = ["Inputs"]

config.environment["PATH"] = os.pathsep.join(
    [config.fep_tools, config.llvm_tools, config.environment["PATH"]]
)
# Or a test that runs twice to compare the cells would compare them with
# themselves.
config.environment["FEP_FRESH"] = "1"
inputs = checkout / "test" / "Inputs"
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
        "fep verify --format json | jq -e '.differences == [] or error'",
    ),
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
probe = ["unshare", "-rm", "mount", "-t", "tmpfs", "hidden", str(inputs)]
if subprocess.run(probe, capture_output=True).returncode == 0:
    config.available_features.add("namespaces")
if shared.is_dir():
    config.available_features.add("shared")
