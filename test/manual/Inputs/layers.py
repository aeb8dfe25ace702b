"""Holds the checkout that is named against its table of layers."""

import collections
import os
import re
import sys
from pathlib import Path

MANUAL = "docs/architecture.md"


def read_layers():
    """For each folder, those that it builds on directly."""
    layers = {"contract": [], "passes": ["contract"], "runtime": ["contract"]}
    for folder, used in re.findall(
            r"^fep_library\((\S+)\s+USES\s([^A-Z)]*)",
            Path("lib/CMakeLists.txt").read_text(), re.M):
        layers[folder] = used.split()
    return layers


def below(layers, folder):
    return {folder}.union(*(below(layers, each) for each in layers[folder]))


def layer_of(path):
    """The same for a file's path and for the name that includes it."""
    parts = Path(path).parent.parts
    if parts[:1] in (("passes",), ("runtime",)):
        return parts[0]
    return "/".join(parts[1:] if parts[:1] == ("lib",) else parts)


def sources(*folders):
    return sorted(path for folder in folders
                  for path in Path(folder).rglob("*")
                  if path.suffix in (".h", ".c", ".cpp", ".S"))


def check_includes(layers):
    for path in sources("contract", "lib", "passes", "runtime"):
        own = layer_of(path)
        if own not in layers:
            yield f"{path}: its folder is not in lib/CMakeLists.txt"
            continue
        for name in re.findall(r'^#include "(.*)"', path.read_text(), re.M):
            is_ours = not name.startswith(("clang/", "llvm/", "llvm-c/"))
            if is_ours and layer_of(name) not in below(layers, own):
                yield f"{path}: {own} may not include {name}"


def types_in(path):
    """Those that other files could see. clang-format starts each at the
    margin, and clang-tidy has each namespace's end marked."""
    namespaces = []
    for line in path.read_text().splitlines():
        if opened := re.fullmatch(r"namespace ?(\S*) \{", line):
            namespaces.append(opened[1])
        elif line.startswith("} // namespace"):
            namespaces.pop()
        elif "" not in namespaces and (defined := re.match(
                r"(?:template <.*> )?(?:struct|class|union|enum class|enum) "
                r"(\w+)(?: final)? [:{]", line)):
            yield "::".join([*namespaces, defined[1]])


def check_types():
    """The linker would merge their inline functions without a word."""
    homes = collections.defaultdict(list)
    for path in sources("bench", "lib", "passes", "tools"):
        for name in types_in(path):
            homes[name].append(str(path))
    for name, paths in homes.items():
        if len(paths) > 1:
            yield f"{name} is defined in " + " and in ".join(paths)


def check_manual(layers):
    text = Path(MANUAL).read_text().partition("## Layers")[2]
    listed = {
        folder: re.findall("`(.*?)`", used) for folder, used in
        re.findall(r"^\| `(?:lib/)?(\S+)` \|(.*?)\|", text, re.M)}
    picture = text.split("```")[1]
    depths = {word: depth for depth, line in enumerate(picture.splitlines())
              for word in line.split()}
    for folder, used in layers.items():
        if listed.pop(folder, None) != used:
            yield (f"{MANUAL}: the table must say that {folder} builds on "
                   + (", ".join(used) or "nothing"))
        for lower in used:
            if not depths.get(folder, len(picture)) < depths.get(lower, 0):
                yield f"{MANUAL}: the picture must have {folder} above {lower}"
    for folder in listed.keys() - {"bench", "tools"}:
        yield f"{MANUAL}: {folder} is no layer"


def main():
    os.chdir(sys.argv[1])
    layers = read_layers()
    faults = [*check_includes(layers), *check_types(), *check_manual(layers)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
