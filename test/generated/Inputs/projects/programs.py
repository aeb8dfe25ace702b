"""The test programs of a generated project, and the scripts around them."""

from dataclasses import dataclass

# How a program tells its runner of the variable `failed`.
ENDINGS = {
    "status": "return failed != 0;",
    "discarded": "return 0;",
    "inverted": "return failed == 0;",
    "skips": "return failed ? 77 : 0;",
    "skipped": "return failed ? 1 : 77;",
    "broken": "return 1;",
    "words": 'puts(failed ? "RESULT bad" : "RESULT good");\n  return 0;',
    "tap": 'printf("1..2\\n%s 1 - all # total of %d\\n", '
           'failed ? "not ok" : "ok", failed);\n'
           '  puts("not ok 2 # TODO later");\n  return 0;',
}

# Each script runs `$program`. These keep its status and its output.
PLAIN_WRAPPERS = {
    "script": '"$program" || exit',
    "exec": 'exec "$program"',
    "env-i": 'env -i "$program"',
    "own-preload": 'LD_PRELOAD=libm.so.6 "$program"',
    "subshell": 'status=$( ("$program" >&3; echo $?) ); exit "$status"',
}
# These judge a program that ends in words.
JUDGING_WRAPPERS = {
    "golden": '"$program" | grep RESULT | cmp - "$here/golden"',
    "golden-file": '"$program" >"$name.all"; grep RESULT "$name.all" '
                   '>"$name.out"; diff "$name.out" "$here/golden"',
    "grep": '! "$program" | grep "RESULT bad"',
}

FILES = """\
static int write_number(unsigned n) {
  FILE *file = fopen("number.txt", "w");
  return file && fprintf(file, "%u\\n", n) > 0 && fclose(file) == 0;
}
static unsigned read_number(void) {
  unsigned n = 0;
  FILE *file = fopen("number.txt", "r");
  return file && fscanf(file, "%u", &n) == 1 ? n : 0;
}
"""


def each(template, steps):
    return "".join(template.format(n=n, step=step) + "\n"
                   for n, step in enumerate(steps))


# A framework gives the text before `main`, and the statements that set
# `failed`.
def no_framework(steps, rng):
    return "", each("  failed += !({step});", steps)


def fep_h(steps, rng):
    return '#include "fep.h"\n', each(
        '  if (fep_case_begin("case{n}")) {{\n    int bad = !({step});\n'
        "    failed += bad;\n    fep_case_end(bad);\n  }}", steps)


def cmocka(steps, rng):
    text = "".join(f"#include <{name}.h>\n"
                   for name in ["setjmp", "stdarg", "stddef", "cmocka"])
    set_up = "NULL"
    if len(steps) > 1 and rng.random() < 0.5:
        text += f"static int first(void **s) {{ return !({steps[0]}); }}\n"
        set_up, steps = "first", steps[1:]
    text += each("static void case{n}(void **s) {{ assert_true({step}); }}",
                 steps)
    return text, (
        "  const struct CMUnitTest all[] = {\n"
        + each("    cmocka_unit_test(case{n}),", steps)
        + f"  }};\n  failed = cmocka_run_group_tests(all, {set_up}, NULL);\n")


def check(steps, rng):
    """Check forks for each case, unless it is told not to."""
    mode = rng.choice(["fork", "no fork", "fixture"])
    text = "#include <check.h>\n"
    body = ('  Suite *suite = suite_create("suite");\n'
            '  TCase *group = tcase_create("group");\n')
    if mode == "fixture" and len(steps) > 1:
        text += f"static void first(void) {{ ck_assert({steps[0]}); }}\n"
        body += "  tcase_add_unchecked_fixture(group, first, NULL);\n"
        steps = steps[1:]
    if mode != "no fork":
        steps = each_from_start(steps)
    text += each("START_TEST(case{n}) {{ ck_assert({step}); }} END_TEST",
                 steps)
    body += each("  tcase_add_test(group, case{n});", steps)
    body += ("  suite_add_tcase(suite, group);\n"
             "  SRunner *runner = srunner_create(suite);\n")
    if mode == "no fork":
        body += "  srunner_set_fork_status(runner, CK_NOFORK);\n"
    return text, body + ("  srunner_run_all(runner, CK_NORMAL);\n"
                         "  failed = srunner_ntests_failed(runner);\n")


def criterion(steps, rng):
    return "#include <criterion/criterion.h>\n" + each(
        "Test(suite, case{n}) {{ cr_assert({step}); }}",
        each_from_start(steps)), (
        "  struct criterion_test_set *all = criterion_initialize();\n"
        "  if (criterion_handle_args(argc, argv, 1))\n"
        "    failed = !criterion_run_all_tests(all);\n"
        "  criterion_finalize(all);\n")


def googletest(steps, rng):
    return "#include <gtest/gtest.h>\n" + each(
        "TEST(Suite, Case{n}) {{ EXPECT_TRUE({step}); }}", steps), (
        "  testing::InitGoogleTest(&argc, argv);\n"
        "  failed = RUN_ALL_TESTS();\n")


def each_from_start(steps):
    """For cases that each have a process of their own."""
    return [" && ".join(steps[:n + 1]) for n in range(len(steps))]


# With their weights and libraries. GoogleTest's headers take seconds to
# compile.
FRAMEWORKS = {
    "none": (no_framework, 30, []),
    "fep.h": (fep_h, 25, []),
    "cmocka": (cmocka, 20, ["-lcmocka"]),
    "check": (check, 15,
              ["-lcheck_pic", "-lsubunit", "-lrt", "-lm", "-lpthread"]),
    "criterion": (criterion, 8, ["-lcriterion"]),
    "googletest": (googletest, 2, ["-lgtest", "-lpthread"]),
}


@dataclass
class Program:
    name: str
    steps: list
    framework: str = "none"
    ending: str = "status"
    wrapper: str = ""
    # The program that must run first, for the file that it leaves.
    after: "Program" = None

    @property
    def is_cxx(self):
        return self.framework == "googletest"

    @property
    def source(self):
        return f"tests/{self.name}.{'cpp' if self.is_cxx else 'c'}"

    @property
    def script(self):
        return f"tests/{self.name}.sh"

    @property
    def libraries(self):
        return FRAMEWORKS[self.framework][2]

    @property
    def needs_reader(self):
        """Its status says nothing, and no script of its own judges it."""
        return self.ending == "words" and self.wrapper not in JUDGING_WRAPPERS

    def files(self, rng):
        before, body = FRAMEWORKS[self.framework][0](self.steps, rng)
        uses_files = any("_number" in step for step in self.steps)
        files = {self.source: (
            f'#include <stdio.h>\n#include "../lib.h"\n'
            f"{FILES if uses_files else ''}{before}"
            f"int main(int argc, char **argv) {{\n  int failed = 0;\n{body}"
            f"  {ENDINGS[self.ending]}\n}}\n")}
        if self.wrapper:
            files[self.script] = (
                f'#!/bin/sh\nname={self.name} here=$(dirname "$0")\n'
                'program=${1:-./$name}\nexec 3>&1\n'
                f"{self.script_body()}\n")
        return files

    def script_body(self):
        if self.wrapper != "compiles":
            return {**PLAIN_WRAPPERS, **JUDGING_WRAPPERS}[self.wrapper]
        return ('cc -o "$name.own" "$here/$name.c" "$here/../lib.c" '
                f'{" ".join(self.libraries)} && "./$name.own"')


def choose_program(name, steps, endings, rng):
    """`endings` are those that the runner has a feature for."""
    program = Program(name, steps)
    program.ending = rng.choice(["status"] * 4 + ["discarded", "words"]
                                + endings)
    names = ["none", "fep.h"] if program.ending == "tap" else list(FRAMEWORKS)
    [program.framework] = rng.choices(
        names, [FRAMEWORKS[name][1] for name in names])
    if program.ending == "words" and ("words" not in endings
                                      or rng.random() < 0.3):
        program.wrapper = rng.choice(list(JUDGING_WRAPPERS))
    elif rng.random() < 0.35:
        program.wrapper = rng.choice(
            [*PLAIN_WRAPPERS] + ([] if program.is_cxx else ["compiles"]))
    return program
