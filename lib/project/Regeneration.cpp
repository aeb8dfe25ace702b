#include "project/Regeneration.h"

#include "contract/case_events.h"
#include "project/Runners.h"
#include "support/Text.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

static constexpr const char *RenewPrograms =
    R"sh(find "$FEP_ROOT/src" "$FEP_ROOT/out" -type f -perm -u+x -exec sh -c '
  for file; do [ "$(head -c 4 "$file" | tail -c 3)" != ELF ] || echo "$file"; done
' sh {} + 2>/dev/null | xargs -r -d '\n' touch
)sh";

/// This script is for a recipe that compiles its generator itself, or does not
/// depend on it. It touches all C files, newest first. A generated source is
/// then older than the sources of its generator, and is made again.
static constexpr const char *RenewSources =
    R"sh([ ! -f ../out/build.ninja ] || ninja -C ../out -t clean
now=$(date +%s%N)
find . -name '*.c' -type f -printf '%T@ %p\n' | sort -rn | while read -r _ file; do
  now=$((now + 1))
  touch -d "@${now%?????????}.${now#"${now%?????????}"}" "$file"
done
)sh";

std::vector<Test> regenerationTests(const Workspace &In,
                                    llvm::ArrayRef<std::string> Build) {
  std::vector<Test> Tests;
  for (std::string Script : {RenewPrograms, RenewSources}) {
    for (const std::string &Command : Build)
      Script += "(" + Command + "\n) || exit\n";
    Script +=
        R"sh([ "$FEP_HAS_MUTANT" != 1 ] || for test; do (eval "$test") || exit; done)sh";
    Test &Made = Tests.emplace_back(
        makeTest("the build", {"/bin/sh", "-c", Script, "sh"}, In.sources()));
    Made.Line = "the build again, and with a mutant the tests after it";
    Made.Command.Environment = {"MAKEFLAGS=", "FEP_ROOT=" + In.root(),
                                "FEP_JOBS=1", FEP_NO_CASES_VARIABLE "=1"};
  }
  return Tests;
}

std::string asShellCommand(const Test &T, const std::string &WorkFolder) {
  return fmt::format(
      "cd {} && exec env {} {} {}",
      shellWord(
          (std::filesystem::path(WorkFolder) / T.Command.Directory).native()),
      shellCommand(T.Command.Environment), shellWord(T.Command.Executable),
      shellCommand(T.Arguments));
}

} // namespace fep
