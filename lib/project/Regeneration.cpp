#include "project/Regeneration.h"

#include "project/Runners.h"
#include "report/Text.h"
#include "runtime/announce.h"
#include <fmt/core.h>

namespace fep {

static std::string asCommand(const Test &T) {
  return fmt::format(
      "(cd {} && exec env {} {} {})", shellWord(T.Command.Directory),
      shellCommand(T.Command.Environment), shellWord(T.Command.Executable),
      shellCommand(T.Arguments));
}

ListedTest regenerationTest(const Workspace &In,
                            llvm::ArrayRef<std::string> Build,
                            llvm::ArrayRef<std::string> Environment,
                            llvm::ArrayRef<TestRunner> Runners) {
  // Objects and programs follow from the other files, and the build's own
  // records change with every build.
  std::string Script = R"sh(state() {
  find "$FEP_ROOT" -name .git -prune -o -name CMakeFiles -prune -o -type f ! -perm -u+x \
    ! -name '*.[aod]' ! -name '*.log' ! -name '.ninja_*' -exec cksum {} + | sort | cksum
}
before=$(state)
find "$FEP_ROOT/src" "$FEP_ROOT/out" -type f -perm -u+x -exec sh -c '
  for file; do [ "$(head -c 4 "$file" | tail -c 3)" != ELF ] || echo "$file"; done
' sh {} + 2>/dev/null | xargs -r -d '\n' touch
)sh";
  for (const std::string &Command : Build)
    Script += "(" + Command + "\n) || exit\n";

  Script += "[ \"$(state)\" != \"$before\" ] || exit 0\n";
  for (const TestRunner &Each : Runners)
    Script += asCommand(Each.Whole ? *Each.Whole : Each.Tests.front().Direct) +
              " || exit\n";

  Test Made = makeTest("the build", {"/bin/sh", "-c", Script}, In.sources());
  Made.Line =
      "the build's own programs again, and the tests if they make other files";
  Made.Command.Environment = {"MAKEFLAGS=", "FEP_ROOT=" + In.root(),
                              "FEP_JOBS=1", FEP_NO_CASES_VARIABLE "=1"};
  llvm::append_range(Made.Command.Environment, Environment);
  return {.Direct = std::move(Made), .IsTentative = true};
}

} // namespace fep
