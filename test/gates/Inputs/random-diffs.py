"""Usage: random-diffs.py SEED EDITS

Commits a small project with its baseline, and then tries random edits of its
code, header and tests. After each, the gate of --diff is held against that of
a fresh whole run. Which code has changed is worked out here, from the text.
"""

import copy
import difflib
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

draw = random.Random(int(sys.argv[1]))
MACROS = {"SCALE": ["((v) * 2)", "((v) + 3)", "((v) > 4 ? (v) : 4)"]}
MACROS["LIMIT"] = ["3", "5", "(2 + 4)"]


def statement(index):
    term = draw.choice(
        [
            "n",
            "SCALE(n)",
            "half(n)",
            *(f"f{other}(n)" for other in range(index)),
        ]
    )
    return draw.choice(
        [
            [f"r = r + {term};"],
            [f"r = r * 2 + {draw.randrange(3)};"],
            [
                f"if (n > {draw.choice(['LIMIT', '2', '20'])})",
                f"  r = r + {term};",
            ],
            ["if (n == 7)", "  return r;"],
        ]
    )


def check(project):
    """A function, its argument, and how much of its result is looked at."""
    return (
        draw.randrange(len(project["code"])),
        draw.randrange(9),
        draw.choice([2, 99]),
    )


def edit(project):
    code, tests = project["code"], project["tests"]
    index = draw.randrange(len(code))
    body, checks = code[index], tests[draw.choice(sorted(tests))]
    place = draw.randrange(len(body))
    kind = draw.choice(
        "replace insert copy delete function macro inline comment "
        "check uncheck weaken untest".split()
    )
    if kind == "replace":
        body[place] = statement(index)
    elif kind in ("insert", "copy"):
        body.insert(
            place, draw.choice(body) if kind == "copy" else statement(index)
        )
    elif kind == "delete" and len(body) > 1:
        del body[place]
    elif kind == "function":
        code.append([statement(len(code))])
    elif kind == "macro":
        name = draw.choice(sorted(MACROS))
        project[name] = draw.choice(MACROS[name])
    elif kind == "inline":
        project["half"] = draw.choice(["n - 1", "n / 3", "n * 0"])
    elif kind == "comment":
        project["comments"] += 1
    elif kind == "check":
        checks.append(check(project))
    elif kind == "uncheck" and len(checks) > 1:
        checks.pop(draw.randrange(len(checks)))
    elif kind == "weaken":
        checks[:] = [
            (function, argument, 1) for function, argument, _ in checks
        ]
    elif kind == "untest" and len(tests) > 1:
        del tests[draw.choice(sorted(tests))]
    return kind


def library(project):
    header = [f"#define SCALE(v) {project['SCALE']}"]
    header += [f"#define LIMIT {project['LIMIT']}"]
    header += [
        "static inline int half(int n) {",
        f"  return {project['half']};",
        "}",
    ]
    code = ["// A comment."] * project["comments"] + ['#include "lib.h"']
    for index, body in enumerate(project["code"]):
        header.append(f"int f{index}(int n);")
        code += [f"int f{index}(int n) {{", "  int r = 1;"]
        code += [f"  {line}" for lines in body for line in lines]
        code += ["  return r;", "}"]
    return {"lib.h": header, "lib.c": code}


def results_of(calls):
    """The tests pass, since they expect what the plain program gives."""
    prints = "".join(f'printf("%d ", {call});' for call in calls)
    source = (
        f'#include <stdio.h>\n#include "lib.c"\nint main(void) {{{prints}}}'
    )
    compiler = [sys.argv[3], "-I.", "-xc", "-", "-o", "../plain"]
    subprocess.run(compiler, input=source, text=True, check=True)
    return dict(
        zip(calls, subprocess.check_output("../plain", text=True).split())
    )


def write(project):
    for name, lines in library(project).items():
        Path(name).write_text("\n".join(lines) + "\n")
    shutil.rmtree("tests", ignore_errors=True)
    Path("tests").mkdir()
    calls = {
        name: [
            f"f{function}({argument}) % {seen}"
            for function, argument, seen in own
        ]
        for name, own in project["tests"].items()
    }
    expected = results_of(sum(calls.values(), []))
    for name, own in calls.items():
        wrong = "".join(
            f"  if ({c} != {expected[c]}) return 1;\n" for c in own
        )
        Path(f"tests/{name}.c").write_text(
            f'#include "../lib.h"\nint main(void) {{\n{wrong}}}\n'
        )
    build = ["cc -c lib.c"] + [
        f"cc -o {name} tests/{name}.c lib.o" for name in calls
    ]
    Path("fep.toml").write_text(
        f"build = {json.dumps(build)}\n"
        f"test = {json.dumps([f'./{name}' for name in calls])}\n"
        'operators = "SSDL,OAAN,ORRN"\n'
    )


def fep(*words):
    done = subprocess.run(
        ["fep", *words, "--format", "json"], capture_output=True, text=True
    )
    assert done.returncode < 2, done.stderr
    return done.returncode, json.loads(done.stdout)


def mutants(store):
    return fep("export", "mutants", "--store", store)[1]["mutants"]


def changed_lines(before, after):
    """Git may take either of two equal lines for the new one, so those are
    left out."""
    old, new = library(before), library(after)
    macros = [name for name in MACROS if before[name] != after[name]]
    places = set()
    for name, lines in new.items():
        matcher = difflib.SequenceMatcher(
            None, old[name], lines, autojunk=False
        )
        for tag, _, _, first, end in matcher.get_opcodes():
            for number, line in enumerate(lines[first:end], first + 1):
                is_new = tag != "equal" and line not in old[name]
                if is_new or any(macro in line for macro in macros):
                    places.add((name, number))
    return places


def git(*words):
    who = ["-c", "user.name=test", "-c", "user.email=test@invalid"]
    subprocess.run(
        ["git", *who, *words], check=True, stdout=subprocess.DEVNULL
    )


base = {name: texts[0] for name, texts in MACROS.items()}
base |= {"half": "n / 2", "comments": 0}
base["code"] = [[statement(index) for _ in range(3)] for index in range(3)]
base["tests"] = {name: [check(base) for _ in range(3)] for name in "ab"}
GATE = ["--baseline", "fep.baseline"]
write(base)
fep("run", *GATE, "--update-baseline")
were_killed = {
    each["id"] for each in mutants(".fep") if each["status"] == "killed"
}
git("init", "-q")
git("add", "-A")
git("commit", "-qm", "base")

answers = set()
for _ in range(int(sys.argv[2])):
    edited = copy.deepcopy(base)
    kinds = [edit(edited) for _ in range(draw.choice([1, 1, 2]))]
    write(edited)
    history = draw.choice(["whole", "whole", "narrowed", "none"])
    if history == "narrowed":
        fep("run", "--sample", "5")
    shutil.rmtree("../empty", ignore_errors=True)
    store = "../empty" if history == "none" else ".fep"
    answer, diff = fep("run", "--diff", "HEAD", "--store", store, *GATE)
    whole_answer, whole = fep("run", "--fresh", "--store", "../whole", *GATE)
    changed = changed_lines(base, edited)
    required = {
        each["id"]
        for each in mutants("../whole")
        if each["id"] in whole["new_mutants"]
        and (
            each["id"] in were_killed
            or (each["file"], each["line"]) in changed
        )
    }
    print(kinds, history, answer, whole_answer, len(required), flush=True)
    assert required <= set(diff["new_mutants"]) <= set(whole["new_mutants"])
    assert answer == bool(diff["new_mutants"])
    assert whole_answer == bool(whole["new_mutants"])
    answers.add(answer)
assert answers == {0, 1}, "these edits try only one of the gate's answers"
