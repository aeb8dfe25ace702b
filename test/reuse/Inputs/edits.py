"""Usage: edits.py SEED ENGINE

Makes random edits of every kind to a program and all around it. After each,
the results of a run that reuses cells must be those of a fresh one.
"""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

draw = random.Random(int(sys.argv[1]))
FUNCTIONS = 6


def small():
    return draw.randrange(4)


def body(index):
    """Each has a branch that only a mutant takes."""
    terms = ["SCALE", "bias", "shared", "LOW", "(word)(n * 99)", "linked()"]
    terms += ["loaded()", "(char)(n + 200) / 99", "FLAG", "setting()"]
    terms += [f"f{other}(n)" for other in range(index)]
    usual, rare = draw.choices(terms + ['digit("extra")'], k=2)
    if index == 0:
        rare = " + ".join(terms + ['digit("extra")'])
    return f"if (n > 50) n += {rare}; return n + {usual} + {small()};"


def test():
    return f"{draw.randrange(FUNCTIONS)} {draw.choice('abc')}"


# Each kind of edit draws one of these anew.
CHOICES = {
    "macro": small,
    "static": small,
    "global": small,
    "enumerator": small,
    "type": lambda: draw.choice(["unsigned char", "unsigned short"]),
    "define": small,
    "flag": lambda: draw.choice(["-funsigned-char", "-fsigned-char"]),
    "compiler": lambda: draw.choice(["", "-ftrapv", "-funsigned-char"]),
    "archive": small,
    "library": small,
    "input": small,
    "extra": small,
    "variable": small,
    "comment": small,
    "operators": lambda: draw.choice(["ORRN", "ORRN,OAAN", "ORRN,VGSR"]),
    "pool": lambda: [test() for _ in range(4)],
}
CHOICES |= {f"f{i}": lambda i=i: body(i) for i in range(FUNCTIONS)}
state = {name: choose() for name, choose in CHOICES.items()}
clang = shutil.which(sys.argv[3])


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)


def compile_plain(name, value, *flags):
    source = f"unsigned {name}(void) {{ return {value}; }}"
    command = [clang, "-xc", "-", *flags]
    subprocess.run(command, input=source, text=True, check=True)


def lay_out():
    functions = "\n".join(
        f"static unsigned f{i}(unsigned n) {{ {state[f'f{i}']} }}"
        for i in range(FUNCTIONS)
    )
    table = ", ".join(f"f{i}" for i in range(FUNCTIONS))
    write(
        "head.h",
        f"#define SCALE {state['macro']}\ntypedef {state['type']} word;\n",
    )
    write(
        "prog.c",
        "// Moved.\n" * state["comment"]
        + f"""#include "head.h"
#include <stdio.h>
#include <stdlib.h>
enum {{ LOW = {state["enumerator"]} }};
static unsigned bias = {state["static"]};
unsigned shared = {state["global"]}, linked(void), loaded(void);
static unsigned digit(const char *name) {{
  return fgetc(fopen(name, "r")) & 7;
}}
static unsigned setting(void) {{ return atoi(getenv("SETTING")); }}
{functions}
static unsigned (*const table[])(unsigned) = {{{table}}};
int main(int argc, char **argv) {{ // fep: disable-function
  return table[atoi(argv[1])](digit(argv[2])) % 2;
}}
""",
    )
    write("work/pool", "\n".join(["0 a", *state["pool"]]))
    for name, value in zip("abc", [state["input"], 1, 2]):
        write(f"work/{name}", str(value))
    write("work/extra", str(state["extra"]))
    write("cc", f'#!/bin/sh\nexec {clang} "$@" {state["compiler"]}\n')
    os.chmod("cc", 0o755)
    compile_plain("linked", state["archive"], "-c", "-fPIC", "-olinked.o")
    subprocess.run(["ar", "rcD", "liblinked.a", "linked.o"], check=True)
    compile_plain("loaded", state["library"], "-shared", "-olibloaded.so")


def fep(*words):
    environment = os.environ | {
        "SETTING": str(state["variable"]),
        "FEP_CLANG": os.path.abspath("cc"),
    }
    return subprocess.check_output(["fep", *words], env=environment)


def run(store, *options):
    summary = fep(
        *["run", "prog.c", "--tests", "work/pool", "--store", store, *options],
        *["--engine", sys.argv[2], "--operators", state["operators"], "-j1"],
        *["--format", "json", "--", f"-DFLAG={state['define']}"],
        state["flag"],
        *["-L.", "-llinked", "-lloaded", f"-Wl,-rpath,{os.getcwd()}"],
    )
    tables = ["verdicts", "mutants"]
    results = [fep("export", table, "--store", store) for table in tables]
    return json.loads(summary)["cells_reused"], results


lay_out()
run("kept")
reused = 0
for kind in draw.sample(list(CHOICES), len(CHOICES)):
    old = state[kind]
    while state[kind] == old:
        state[kind] = CHOICES[kind]()
    lay_out()
    cells, results = run("kept")
    print(kind, old, "to", state[kind], "keeps", cells)
    assert results == run("fresh", "--fresh")[1]
    reused += cells > 0
assert reused >= 5, reused
