"""Writes a matrix of 20 tests; each argument is a mutant's kills."""

import sys

TESTS = 20
counts = list(map(int, sys.argv[1:]))
names = [f"m{n}" for n in range(len(counts))]
with open("mutants.csv", "w") as file:
    file.write("id,file,line\n" + "".join(f"{m},p.c,1\n" for m in names))
with open("kills.csv", "w") as file:
    print("test", *names, sep=",", file=file)
    for test in range(TESTS):
        cells = (+((test + 5 * n) % TESTS < k) for n, k in enumerate(counts))
        print(f"t{test}", *cells, sep=",", file=file)
