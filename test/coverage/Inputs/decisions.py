"""Holds both forms of MC/DC against their definitions, on seeded decisions.

Usage: decisions.py SEED COMMAND [OPTIONS...]
Writes a program and a pool to the current folder, and measures them.
"""

import itertools
import json
import random
import subprocess
import sys
from collections import defaultdict

INPUTS = 80
PROLOGUE = """#include <pthread.h>
#include <setjmp.h>
static const char *bits;
static _Thread_local jmp_buf out;
typedef int decision(int at, int depth);
static int same(int x) { return x; }
static int bit(int at) { return bits[at % 80] - '0'; }
static int leave(void) { longjmp(out, 1); }
static int after(int ignored, int x) { return x; }
"""
EPILOGUE = """
static void *all(void *at) {
  for (volatile unsigned i = 0; i < sizeof each / sizeof *each; i++)
    if (!setjmp(out)) each[i]((long)at, 1);
  return 0;
}
int main(int argc, char **argv) {
  pthread_t other;
  bits = argv[1];
  pthread_create(&other, 0, all, (void *)40);
  all(0);
  switch (argc) { case 9: break; }
  return pthread_join(other, 0);
}
"""


class Left(Exception):
    """A longjmp."""


def tree(dice, size, may_nest=True):
    if size > 1:
        cut = dice.randrange(1, size)
        node = [dice.choice(["&&", "||"]), tree(dice, cut, may_nest),
                tree(dice, size - cut, may_nest)]
        return ["!", node] if dice.random() < 0.2 else node
    kind = dice.choice(["bit"] * 12 + ["again", "leave"]
                       + ["nested"] * may_nest)
    return [kind, tree(dice, 3, False) if kind == "nested"
            else dice.randrange(INPUTS)]


def pairs_of_conditions(dice, count):
    """It has over 2 ** count evaluations."""
    node = None
    for _ in range(count):
        pair = ["||", tree(dice, 1, False), ["bit", dice.randrange(INPUTS)]]
        node = ["&&", node, pair] if node else pair
    return node


def leaves(node):
    if node[0] in ("&&", "||", "!"):
        return [leaf for child in node[1:] for leaf in leaves(child)]
    return [node]


class Program:
    """Each condition has a line of its own, by which it is known."""

    def __init__(self):
        self.text, self.line_of, self.decisions = PROLOGUE, {}, []

    def add(self, number, root):
        self.decisions.append(root)
        self.text += f"static int d{number}(int at, int depth) {{ return "
        self.write(number, root)
        self.text += " ? 1 : 0; }\n"

    def write(self, number, node):
        kind, first = node[:2]
        if kind in ("&&", "||", "!"):
            self.text += "!(" if kind == "!" else "("
            self.write(number, first)
            if kind != "!":
                self.text += f" {kind}"
                self.write(number, node[2])
            self.text += ")"
            return
        self.text += "\n"
        self.line_of[id(node)] = self.text.count("\n") + 1
        if kind == "nested":
            # A negation around a whole value is no part of its decision.
            node[1] = first = first[1] if first[0] == "!" else first
            self.decisions.append(first)
            self.text += "same("
            self.write(number, first)
            self.text += ")"
        elif kind == "again":
            self.text += (f"after(({{ switch (depth) case 1: d{number}(at + 7,"
                          f" 0); 0; }}), bit(at + {first}))")
        elif kind == "leave":
            self.text += (f"({{ switch (bit(at + {first}) + bit(at + 1)) "
                          f"case 0: same(leave()); bit(at + {first}); }})")
        else:
            self.text += f"bit(at + {first})"


def evaluate(root, top, bits, at, depth, log):
    """Adds each evaluation that comes to its end to the log."""
    values = {}

    def bit(offset):
        return bits[(at + offset) % INPUTS] == "1"

    def value(node):
        kind, first = node[:2]
        if kind == "!":
            return not value(first)
        if kind == "&&":
            return value(first) and value(node[2])
        if kind == "||":
            return value(first) or value(node[2])
        if kind == "again" and depth == 1:
            evaluate(top, top, bits, at + 7, 0, log)
        if kind == "leave" and not bit(first) and not bit(1):
            raise Left
        values[id(node)] = (evaluate(first, top, bits, at, depth, log)
                            if kind == "nested" else bit(first))
        return values[id(node)]

    outcome = value(root)
    log.append((root, values, outcome))
    return outcome


def possible(node, values):
    """The outcomes, if the conditions that were skipped could be anything."""
    if node[0] == "!":
        return {not each for each in possible(node[1], values)}
    if node[0] in ("&&", "||"):
        return {a and b if node[0] == "&&" else a or b
                for a in possible(node[1], values)
                for b in possible(node[2], values)}
    return {values[id(node)]} if id(node) in values else {False, True}


def unmasked(log, line_of):
    return {(line_of[leaf], value)
            for root, values, outcome in log
            for leaf, value in values.items()
            if (not outcome) in possible(root, {**values, leaf: not value})}


def shown_by_unique_cause(evaluations):
    shown = set()
    pairs = itertools.combinations(evaluations, 2)
    for (one, first), (other, second) in pairs:
        differing = [leaf for leaf in one.keys() & other.keys()
                     if one[leaf] != other[leaf]]
        if first != second and len(differing) == 1:
            shown.update(differing)
    return len(shown)


def fep(*words):
    return json.loads(subprocess.run(
        ["fep", words[0], "--format", "json", *words[1:]], check=True,
        stdout=subprocess.PIPE).stdout)


def run_test(roots, bits):
    log = []
    for at, root in itertools.product((0, 40), roots):
        try:
            evaluate(root, root, bits, at, 1, log)
        except Left:
            pass
    return log


def check_masking(program, logs):
    places = {row["id"]: (row["line"], row["outcome"] == "true") for row
              in fep("export", "requirements", "--criterion", "mcdc")
              ["requirements"] if row["function"].startswith("d")}
    assert len(places) == 2 * len(program.line_of), len(places)
    matrix = fep("export", "coverage", "--criterion", "mcdc")
    agreed = 0
    for row, log in zip(matrix["rows"], logs, strict=True):
        found = {places[name] for name, cell
                 in zip(matrix["columns"], row["cells"])
                 if cell == "1" and name in places}
        wanted = unmasked(log, program.line_of)
        assert found == wanted, (row["test"], found ^ wanted)
        agreed += len(found)
    return agreed


def check_unique_cause(roots, logs):
    evaluations = defaultdict(lambda: defaultdict(list))
    owners = {id(inner): number for number, root in enumerate(roots)
              for inner in [root] + [leaf[1] for leaf in leaves(root)
                                     if leaf[0] == "nested"]}
    for root, values, outcome in itertools.chain(*logs):
        evaluations[owners[id(root)]][id(root)].append((values, outcome))
    shown = left_out = 0
    for number in range(len(roots)):
        score = fep("show", f"d{number}")["criteria"]["mcdc-unique"]
        if score["not_measured"]:
            left_out += 1
            continue
        wanted = sum(map(shown_by_unique_cause, evaluations[number].values()))
        assert score["covered"] == wanted, (number, score, wanted)
        shown += wanted
    return shown, left_out


def main(seed, command, *options):
    dice = random.Random(int(seed))
    roots = [tree(dice, size) for size in (1, 2, 3, 4, 5, 6, 8, 12) * 3]
    roots += [pairs_of_conditions(dice, count) for count in (6, 11, 32)]
    program = Program()
    for number, root in enumerate(roots):
        program.add(number, root)
    names = ", ".join(f"d{number}" for number in range(len(roots)))
    pool = ["".join("01"[dice.random() < share] for _ in range(INPUTS))
            for share in (0.3, 0.5, 0.8, 0.9) * 6]
    with open("prog.c", "w") as source, open("pool", "w") as tests:
        print(program.text, f"static decision *each[] = {{{names}}};",
              EPILOGUE, file=source)
        print(*pool, sep="\n", file=tests)
    fep(command, "prog.c", "--tests", "pool", *options)
    logs = [run_test(roots, bits) for bits in pool]
    shown, left_out = check_unique_cause(roots, logs)
    print(check_masking(program, logs), "outcomes agree;", shown,
          "by unique cause;", left_out, "by masking alone")


main(*sys.argv[1:])
