"""The build files of a generated project.

Each function gets a `Project`, adds files to it, and notes which features of
its runner it has used.
"""

import json

# Fails a program whose output says so. It serves Meson and Automake.
READER = """\
#!/bin/sh
output=$("$@")
status=$?
printf '%s\\n' "$output"
case $output in *"RESULT bad"*) exit 1 ;; esac
exit $status
"""

DRIVER = """\
#!/bin/sh
while [ "$1" != -- ]; do
  case $1 in --log-file) log=$2 ;; --trs-file) trs=$2 ;; esac
  shift 2
done
shift
"$@" >"$log" 2>&1
if grep -q 'RESULT good' "$log"; then result=PASS; else result=FAIL; fi
echo ":test-result: $result" >"$trs"
"""

CONFIGURE_AC = """\
AC_INIT([generated], [1])
AM_INIT_AUTOMAKE([foreign no-dependencies subdir-objects])
AM_MAINTAINER_MODE
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AC_PROG_CC
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
"""


def command(program, top="."):
    if program.wrapper:
        return f"sh {top}/{program.script} ./{program.name}"
    return f"./{program.name}"


def link(program, library, top=".", cc="cc"):
    return " ".join(["c++" if program.is_cxx else cc, "-o", program.name,
                     f"{top}/{program.source}", library, *program.libraries])


def recipe_line(project, program, top, has_bash):
    line = command(program, top)
    if program.ending == "inverted":
        return f"! {line}"
    if program.needs_reader:
        return f"{line} | grep 'RESULT good'"
    if program.ending == "broken":
        return line
    return project.pick("line", {
        "plain": line, "silent": f"@{line}", "ignored": f"-{line}",
        "or-true": f"{line} || true",
        "loop": f"for i in 1 2; do {line} || exit 1; done",
        # Only the Makefile's own shell and flags make these fail.
        "piped": f"{line} | cat" if has_bash else line,
        "followed": f"{line}; echo done"})


def make(project):
    is_recursive = project.maybe("recursive", 0.25)
    top = ".." if is_recursive else "."
    target = project.pick("target", {"check": "check", "test": "test"})
    shell = project.pick("shell", {
        "default": "", "plain": "", "errexit": ".SHELLFLAGS = -ec\n",
        "bash": "SHELL = /bin/bash\n.SHELLFLAGS = -o pipefail -c\n"})
    library, rule, flags = project.pick("library", {
        "object": ("lib.o", "$(CC) -c $<", ""),
        "archive": ("lib.a", "$(CC) -c $< && ar rcs $@ lib.o", ""),
        "shared": ("libgenerated.so", "$(CC) -shared -fPIC -o $@ $<",
                   " '-Wl,-rpath,$$ORIGIN'")})
    text = f"{shell}all: {library}\n{library}: {top}/lib.c\n\t{rule}\n"
    is_one_recipe = project.maybe("one-recipe", 0.4)
    needs, recipe = [], ""
    for program in project.programs:
        build = link(program, library + flags, top, "$(CC)")
        lines = f"\t{recipe_line(project, program, top, 'bash' in shell)}\n"
        if project.maybe("compiler-in-recipe", 0.2):
            lines, own = f"\t{build}\n{lines}", [library]
        else:
            text += (f"{program.name}: {top}/{program.source} {library}\n"
                     f"\t{build}\n")
            own = [program.name]
        if is_one_recipe and program.ending != "broken":
            needs += own
            recipe += lines
            continue
        if program.after:
            own.append(f"run-{program.after.name}")
        if project.maybe("stamp", 0.15):
            lines += "\t@touch $@\n"
        text += f"run-{program.name}: {' '.join(own)}\n{lines}"
        needs.append(f"run-{program.name}")
        if program.ending == "broken":
            # It may be named after its program or its target.
            project.skipped.append(f"*{program.name}")
    text += f".PHONY: {target}\n{target}: {' '.join(needs)}\n{recipe}"
    if is_recursive:
        project.files["tests/Makefile"] = text
        text = f"all {target}:\n\t$(MAKE) -C tests $@\n"
    project.files["Makefile"] = text


def configure(project):
    make(project)
    project.files["Makefile.in"] = (
        project.files.pop("Makefile") + "export CFLAGS = @CFLAGS@\n")
    project.files["configure"] = (
        "#!/bin/sh\nsed 's/@CFLAGS@/-O1/' Makefile.in >Makefile\n")


def autotools(project):
    # The kind of a test goes by its extension.
    text = ("TEST_EXTENSIONS = .sh .tap .driven .read .run\n"
            "TAP_LOG_DRIVER = env AM_TAP_AWK=awk $(SHELL) ./tap-driver.sh\n"
            "DRIVEN_LOG_DRIVER = $(SHELL) tests/driver\n"
            "READ_LOG_COMPILER = $(SHELL) tests/reader\n"
            "check_PROGRAMS =\nTESTS =\nXFAIL_TESTS =\n")
    if project.maybe("log-compiler", 0.25):
        text += "LOG_COMPILER = env -i\n"
    project.files.update({"tests/driver": DRIVER, "tests/reader": READER})
    logs = {}
    for program in project.programs:
        extension = ".sh" if program.wrapper else ""
        if program.ending == "tap":
            extension = ".tap"
        elif program.after:
            # Automake writes no rule for a log that has one, unless the rule
            # of an extension serves.
            extension = ".run"
        elif program.needs_reader:
            extension = project.pick("words", {"driver": ".driven",
                                               "compiler": ".read"})
        built = test = program.name + extension
        if program.wrapper:
            built, test = program.name, f"tests/{program.name}{extension}"
            project.files[test] = project.files.pop(program.script)
        logs[program.name] = test.removesuffix(extension) + ".log"
        variable = built.replace(".", "_")
        text += (f"check_PROGRAMS += {built}\nTESTS += {test}\n"
                 f"{variable}_SOURCES = {program.source} lib.c\n"
                 f"{variable}_LDADD = {' '.join(program.libraries)}\n")
        if program.ending == "inverted":
            text += f"XFAIL_TESTS += {test}\n"
        if program.ending == "broken":
            project.skipped.append(test)
        if program.after:
            text += f"{logs[program.name]}: {logs[program.after.name]}\n"
    project.files["Makefile.am"] = text


def cmake(project):
    languages = "C CXX" if project.has_cxx else "C"
    kind = project.pick("library", {"static": "STATIC", "shared": "SHARED"})
    text = (f"cmake_minimum_required(VERSION 3.20)\n"
            f"project(generated {languages})\nenable_testing()\n"
            f"add_library(generated {kind} lib.c)\n")
    for program in project.programs:
        name = program.name
        words = name
        if program.wrapper:
            words = (f"sh ${{CMAKE_SOURCE_DIR}}/{program.script} "
                     f"$<TARGET_FILE:{name}>")
        text += (f"add_executable({name} {program.source})\n"
                 f"target_link_libraries({name} generated "
                 f"{' '.join(program.libraries)})\n"
                 f"add_test(NAME {name} COMMAND {words})\n")
        own = {"inverted": "WILL_FAIL ON", "skips": "SKIP_RETURN_CODE 77",
               "skipped": "SKIP_RETURN_CODE 77"}.get(program.ending, "")
        if program.needs_reader:
            own = project.pick("words", {
                "pass": 'PASS_REGULAR_EXPRESSION "RESULT go+d"',
                "fail": 'FAIL_REGULAR_EXPRESSION "never;RESULT bad\\n"',
                "skip": 'SKIP_REGULAR_EXPRESSION "RESULT bad"'})
        if program.ending == "broken":
            if project.maybe("disabled", 0.3):
                own = "DISABLED ON"
            else:
                project.skipped.append(name)
        if program.after and project.maybe("fixture", 0.6):
            text += (f"set_tests_properties({program.after.name} "
                     "PROPERTIES FIXTURES_SETUP number)\n")
            own += " FIXTURES_REQUIRED number"
        elif program.after:
            own += f" DEPENDS {program.after.name}"
        if own:
            text += f"set_tests_properties({name} PROPERTIES {own})\n"
    project.files["CMakeLists.txt"] = text


def meson(project):
    languages = "'c', 'cpp'" if project.has_cxx else "'c'"
    kind = project.pick("library", {"static": "static", "shared": "shared"})
    text = (f"project('generated', {languages})\n"
            f"lib = {kind}_library('generated', 'lib.c')\n")
    setup = ""
    if any(program.needs_reader for program in project.programs):
        project.files["tests/reader"] = READER
        setup += ", exe_wrapper: [find_program('tests/reader')]"
    for program in project.programs:
        name = program.name
        text += (f"{name} = executable('{name}', '{program.source}', "
                 f"link_with: lib, link_args: {program.libraries})\n")
        words = name
        if program.wrapper:
            words = f"find_program('{program.script}'), args: [{name}]"
        words += {"inverted": ", should_fail: true",
                  "tap": ", protocol: 'tap'"}.get(program.ending, "")
        if program.ending == "broken" and project.maybe("excluded", 0.5):
            words += ", suite: 'off'"
            setup += ", exclude_suites: ['off']"
        elif program.ending == "broken":
            project.skipped.append(name)
        text += f"test('{name}', {words})\n"
    if setup:
        project.note("test-setup")
        text += f"add_test_setup('usual', is_default: true{setup})\n"
    project.files["meson.build"] = text


def fep_toml(project):
    build = ["cc -c lib.c"]
    tests = []
    for program in project.programs:
        line = command(program)
        if program.ending == "inverted":
            line = f"! {line}"
        if program.needs_reader:
            line += " | grep 'RESULT good'"
        if program.ending == "broken":
            project.skipped.append(line)
        if project.maybe("compiler-in-test", 0.15) and not project.skipped:
            line = f"{link(program, 'lib.o')} && {line}"
        else:
            build.append(link(program, "lib.o"))
        if program.after:
            line = f"{tests.pop()} && {line}"
        tests.append(line)
    project.files["fep.toml"] = (
        f"build = {json.dumps(build)}\ntest = {json.dumps(tests)}\n")


# With their weights, and the endings of programs that their runners can judge.
# The slower to configure are the rarer.
SYSTEMS = {
    "make": (make, 28, ["inverted", "words"]),
    "configure": (configure, 10, ["inverted", "words"]),
    "autotools": (autotools, 13, ["inverted", "words", "skips", "tap"]),
    "cmake": (cmake, 22, ["inverted", "words", "words", "skips"]),
    "meson": (meson, 12, ["inverted", "words", "skips", "tap"]),
    "fep.toml": (fep_toml, 15, ["inverted", "words"]),
}
