"""Usage: agree.py MUTANTS FILE...

Measures a sample of each program's mutants with every engine. Each must give
the same cells with one job as with two, and where the engines differ,
`fep verify` must find no cell wrong. A first line `// flags:` gives the flags.
"""

import json
import re
import subprocess
import sys
from pathlib import Path


def fep(*words):
    return subprocess.run(["fep", *words], stdout=subprocess.PIPE)


def measure(program, engine, jobs):
    given = re.match(r"// flags: ([ -~]*)", Path(program).read_text("latin1"))
    flags = given[1].split() if given else ["-std=gnu17"]
    options = ["--tests", "pool", "--operators", "all", "--no-equivalence"]
    options += ["--sample", sys.argv[1], "--engine", engine, "-j", jobs]
    options += ["--store", engine]
    fep("run", program, *options, "--", *flags).check_returncode()
    return fep("export", "verdicts", "--store", engine).stdout


Path("pool").write_text("< /dev/null\n" * 2)
for program in sys.argv[2:]:
    cells = {}
    for engine in "snapshot", "fork", "exec":
        cells[engine] = measure(program, engine, "1")
        assert b"D" in cells[engine], program
        assert cells[engine] == measure(program, engine, "2"), program
    for engine in cells if len(set(cells.values())) > 1 else []:
        options = ["--store", engine, "--sample", sys.argv[1]]
        report = json.loads(fep("verify", *options, "--format", "json").stdout)
        assert report["wrong"] == 0, (program, report)
