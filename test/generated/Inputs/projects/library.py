"""The measured code of a generated project.

All arithmetic is unsigned, every divisor is a constant, and no `return` is
mutated, so no mutant has undefined behaviour.
"""

from dataclasses import dataclass, field

OPERATORS = "OAAN,ORRN,OCNG,SSDL"


@dataclass
class Part:
    """Some functions, and the steps with which a test uses them.

    A step is a C expression that is true if all is well. Each step needs the
    state that the earlier ones have left.
    """

    name: str
    code: str
    steps: list = field(default_factory=list)


def function(signature, *lines):
    return "".join([signature, " {\n", *(f"  {x}\n" for x in lines), "}\n"])


def of_n(name, *lines):
    return function(f"unsigned {name}(unsigned n)", *lines, "return n;")


def pure(k):
    return Part("pure", of_n("scale", f"n = n * {k}u;"),
                [f"scale(7) == {7 * k}"])


def boundary(k):
    return Part("boundary", of_n("clamp", f"if (n > {k}u)", f"  n = {k}u;"),
                [f"clamp({k + 3}) == {k}"])


def lazy_table(k):
    """The case that fills the table checks nothing."""
    code = "static unsigned table[2];\n" + of_n(
        "lookup", "if (!table[0])", f"  table[0] = 1, table[1] = n + {k}u;",
        "n = table[1];")
    return Part("lazy-table", code,
                ["(lookup(5), 1)", f"lookup(0) == {5 + k}"])


def shared_key(k):
    """Any key will do, so long as both cases have the same."""
    code = "static unsigned cell;\n" + of_n("key", f"n = n + {k}u;")
    code += of_n("put", "cell = n ^ key(9);")
    code += function("unsigned get(unsigned n)", "return cell ^ key(n);")
    return Part("shared-key", code, ["(put(4), 1)", "get(9) == 4"])


def counter(k):
    code = "static unsigned count;\n" + of_n(
        "next_id", f"count = count + {k}u;", "n = count;")
    return Part("counter", code,
                ["(next_id(0), 1)", f"next_id(0) == {2 * k}"])


def constructor(k):
    code = "static unsigned origin = 3;\n" + function(
        "__attribute__((constructor)) static void start(void)",
        f"origin = origin * {k}u;")
    code += function("unsigned offset(unsigned n)", "return origin ^ n;")
    return Part("constructor", code, [f"offset(0) == {3 * k}"])


def loop(k):
    """Some of its mutants never end."""
    code = of_n("shrink", f"while (n > {k}u)", "  n = n >> 1;")
    return Part("loop", code, [f"shrink({4 * k}) == {k}"])


def unchecked(k):
    return Part("unchecked", of_n("spare", f"n = n - {k}u;"),
                ["(spare(20), 1)"])


def unused(k):
    return Part("unused", of_n("idle", f"n = n + {k}u;"))


def through_file(k):
    """One test writes what another checks."""
    return Part("file", of_n("stamp", f"n = n + {k}u;"),
                ["write_number(stamp(6))", f"read_number() == {6 + k}"])


def choose_parts(rng):
    kinds = rng.sample(
        [pure, boundary, lazy_table, shared_key, counter, constructor], 2)
    kinds.append(rng.choice([unchecked, unused]))
    # A hang costs seconds.
    if rng.random() < 0.05:
        kinds.append(loop)
    return [kind(rng.randrange(2, 9)) for kind in kinds]


def source(parts):
    return '#include "lib.h"\n' + "".join(part.code for part in parts)


def header(parts):
    lines = [line.replace(" {", ";") for line in source(parts).splitlines()
             if line.startswith("unsigned")]
    return "\n".join(["#ifdef __cplusplus", 'extern "C" {', "#endif", *lines,
                      "#ifdef __cplusplus", "}", "#endif", ""])


def returns(parts):
    """The lines that must have no mutant."""
    return [number for number, line in enumerate(source(parts).splitlines(), 1)
            if line.startswith("  return")]
