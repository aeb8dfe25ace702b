#include "Commands.h"
#include "project/BuildPlans.h"
#include "project/Config.h"
#include "support/Files.h"
#include "support/Table.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>

namespace fep {
namespace {

class InitCommand final : public Command {
public:
  void declare(Options &Line) override { Line.example("fep init"); }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;
};

} // namespace

static std::string configText(const std::vector<std::string> &Systems) {
  const std::string Build =
      Systems.empty()
          ? R"(# No build system was found. These commands run in a copy of this folder,
# where cc, gcc, clang and $CC build with mutants.
# build = "cc -o run-tests *.c tests/*.c"
# test = "./run-tests"
)"
          : fmt::format(
                R"(# Found: {}. fep takes the first that builds and has tests.
# build-system = "{}"
# configure-options = []
# test = "./run-tests"        # in place of the tests that it finds
)",
                llvm::join(Systems, ", "), Systems.front());
  return "# For 'fep run'. Its flags override these keys, which have their "
         "names.\n\n" +
         Build + R"(# skip-tests = ["slow-*"]

operators = "default"
# exclude-files = ["vendor"]
# exclude-functions = ["log_*"]
# exclude-calls = ["log_*"]
# exclude-kinds = ["logging", "allocation-failure"]
# timeout = 60                # seconds, for one test with no mutant

# [[tests]]                   # one test for each file
# command = "./run-tests {}"
# files = "*.c"

# [environment]
# CFLAGS = "-O1"
)";
}

llvm::Expected<ExitCode> InitCommand::run(const CommonOptions &Common) {
  if (llvm::sys::fs::exists(ConfigPath))
    return badInput(fmt::format("there is a {} already", ConfigPath),
                    {"edit it, or remove it first"});
  std::vector<std::string> Systems;
  for (const BuildPlan &Plan :
       llvm::expectedToOptional(plansFor(currentFolder(), {}))
           .value_or(std::vector<BuildPlan>()))
    if (!llvm::is_contained(Systems, Plan.System->Name))
      Systems.emplace_back(Plan.System->Name);
  if (llvm::Error Problem =
          writeFile(currentFolder() + "/" + ConfigPath, configText(Systems)))
    return Problem;
  if (Common.Output == Format::Text)
    llvm::outs() << fmt::format("Wrote {}. Next: {}\n", ConfigPath,
                                Systems.empty() ? "give it your commands"
                                                : "fep run");
  else
    printRecord(llvm::outs(), Common.Output,
                {{"file", ConfigPath}, {"build_systems", Systems}});
  return ExitCode::Done;
}

std::unique_ptr<Command> makeInitCommand() {
  return std::make_unique<InitCommand>();
}

} // namespace fep
