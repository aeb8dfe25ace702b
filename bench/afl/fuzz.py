#!/usr/bin/env python3
"""Usage: new_tests.py SUBJECT --beside 'afl/fuzz.py FLAGS...'

Runs AFL++, with its log of comparisons, from the tests of $POOL for $BUDGET
seconds. Writes its whole corpus to $OUTPUT as a pool.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

WORK = Path("inputs" if Path("inputs").is_dir() else ".")


def seed_of(line: str) -> bytes:
    words, contents = [], b""
    given = shlex.split(re.sub(r"(^| )<", " < ", line))
    while given:
        word = given.pop(0)
        if word == "<":
            contents = (WORK / given.pop(0)).read_bytes()
        elif os.path.isfile(WORK / word):
            words.append("@")
            contents = (WORK / word).read_bytes()
        else:
            words.append(word)
    head = "".join(word + "\0" for word in words)
    return head.encode("latin-1") + b"\n" + contents


def line_of(test: bytes, name: str) -> str:
    head, end, contents = test.partition(b"\n")
    if not end or b"\r" in head:
        return ""
    (WORK / name).write_bytes(contents)
    words = head.decode("latin-1").split("\0")[:-1]
    line = shlex.join(name if word == "@" else word for word in words)
    return f"{line} < {name}\n"


def build(program: str, environment: dict[str, str]) -> None:
    sources = [str(path) for path in Path().glob("*.c")]
    objects = [source.removesuffix(".c") + ".o" for source in sources]
    driver = str(Path(__file__).with_name("main.c"))
    for words in (
        # Optimization would remove branches, and the corpus would be poorer.
        ["-c", "-Dmain=subject_main", *sources, *sys.argv[1:], "-O0"],
        [driver, *objects, "-lm", "-o", program],
    ):
        subprocess.run(["afl-clang-fast", *words], check=True,
                       env=os.environ | environment, stdout=subprocess.DEVNULL)


def main() -> None:
    build("fuzzed", {})
    build("logged", {"AFL_LLVM_CMPLOG": "1"})
    Path("seeds").mkdir()
    pool = Path(os.environ["POOL"]).read_text("latin-1")
    for index, line in enumerate(pool.removesuffix("\n").split("\n")):
        Path(f"seeds/{index}").write_bytes(seed_of(line))
    subprocess.run(
        ["afl-fuzz", "-i", "seeds", "-o", "found", "-V", os.environ["BUDGET"],
         "-c", "./logged", "--", "./fuzzed"],
        check=True, stdout=subprocess.DEVNULL,
        env=os.environ | dict.fromkeys(
            ["AFL_NO_AFFINITY", "AFL_SKIP_CPUFREQ", "AFL_NO_UI",
             "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES"], "1"))
    corpus = sorted(Path("found/default/queue").glob("id*"))
    Path(os.environ["OUTPUT"]).write_text(
        "".join(line_of(path.read_bytes(), f"afl{index}")
                for index, path in enumerate(corpus)), "latin-1")


if __name__ == "__main__":
    main()
