"""Makes the project of a seed."""

import functools
import random
import shutil
import subprocess
from pathlib import Path

import library
from programs import Program, choose_program
from systems import CONFIGURE_AC, SYSTEMS


class Project:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        [self.system] = rng.choices(
            list(SYSTEMS), [weight for _, weight, _ in SYSTEMS.values()])
        write_build, _, endings = SYSTEMS[self.system]
        self.features = [self.system]
        # The patterns of `--skip-tests`.
        self.skipped = []
        self.parts = library.choose_parts(rng)
        self.programs = self.choose_programs(endings)
        for part in self.parts:
            self.note(part.name)
        self.files = {"lib.c": library.source(self.parts),
                      "lib.h": library.header(self.parts),
                      "tests/golden": "RESULT good\n"}
        for program in self.programs:
            self.files.update(program.files(rng))
            self.note("+".join(filter(None, [
                program.framework, program.ending, program.wrapper])))
        write_build(self)

    def choose_programs(self, endings):
        rng = self.rng
        groups = [[] for _ in range(rng.choice([1, 1, 2]))]
        for number, part in enumerate(self.parts):
            groups[number % len(groups)] += part.steps
        programs = [choose_program(f"t{number}", steps, endings, rng)
                    for number, steps in enumerate(groups)]
        # Its configure script, which all projects share, knows only C.
        for program in programs:
            if self.system == "autotools" and program.is_cxx:
                program.framework = "cmocka"
        extra = rng.random()
        # Meson has no way to order tests.
        if extra < 0.2 and self.system != "meson":
            part = library.through_file(rng.randrange(2, 9))
            self.parts.append(part)
            writer = Program("writer", part.steps[:1])
            programs += [writer,
                         Program("checker", part.steps[1:], after=writer)]
        elif extra > 0.85:
            # It would kill mutants, if it were not set aside.
            part = self.parts[0]
            may_skip = "skips" in endings and rng.random() < 0.5
            ending = "skipped" if may_skip else "broken"
            programs.insert(0, Program("aside", part.steps, ending=ending))
        return programs

    @property
    def has_cxx(self):
        return any(program.is_cxx for program in self.programs)

    def note(self, feature):
        if feature not in self.features:
            self.features.append(feature)

    def maybe(self, feature, chance):
        if self.rng.random() >= chance:
            return False
        self.note(feature)
        return True

    def pick(self, feature, choices):
        name = self.rng.choice(list(choices))
        self.note(f"{feature}={name}")
        return choices[name]

    def options(self):
        """Those of `fep run`."""
        lines = ",".join(map(str, library.returns(self.parts)))
        options = ["--operators", library.OPERATORS, "--per-statement", "1",
                   "--exclude-lines", f"lib.c:{lines}", "--no-equivalence"]
        if self.skipped:
            options += ["--skip-tests", ",".join(self.skipped)]
        return options

    def write(self, folder, fep_h, cache):
        """`cache` is a folder for what all projects share."""
        if self.system == "autotools":
            shutil.copytree(configure_script(cache), folder)
        for name, text in self.files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
            if text.startswith("#!"):
                path.chmod(0o755)
        shutil.copy(fep_h, Path(folder, "tests"))
        if self.system == "autotools":
            subprocess.run(["automake"], cwd=folder, check=True)
            shutil.rmtree(Path(folder, "autom4te.cache"))


@functools.cache
def configure_script(cache):
    """A folder in which only `automake` is left to run."""
    folder = Path(cache, "autotools")
    folder.mkdir()
    (folder / "configure.ac").write_text(CONFIGURE_AC)
    (folder / "Makefile.am").write_text("TESTS =\n")
    subprocess.run(["autoreconf", "-i"], cwd=folder, check=True,
                   capture_output=True)
    return folder
