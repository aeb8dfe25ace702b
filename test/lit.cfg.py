import os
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
config.substitutions += [
    ("%clang", config.clang),
    ("%plugins", config.fep_plugins),
    ("%examples", str(checkout / "examples")),
    ("%shared", str(shared)),
]
if shared.is_dir():
    config.available_features.add("shared")
