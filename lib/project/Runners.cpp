#include "project/Runners.h"

#include "contract/case_events.h"
#include "project/Libtool.h"
#include "project/Pool.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include <filesystem>
#include <fmt/core.h>
#include <fstream>

namespace fep {

Test makeTest(std::string Name, llvm::ArrayRef<std::string> Words,
              const std::string &Folder) {
  std::string Program = Words.front();
  if (const auto Found = llvm::sys::findProgramByName(Program))
    Program = *Found;
  return {
      std::move(Name),
      shellCommand(Words),
      Words.drop_front().vec(),
      std::nullopt,
      {(std::filesystem::path(Folder) / Program).lexically_normal(), Folder}};
}

bool FoundTests::hasTests() const {
  return llvm::any_of(
      Runners, [](const TestRunner &Each) { return !Each.Tests.empty(); });
}

/// Whether the shell \p Words is an ordinary one, which just starts a simple
/// command and does not wrap it in anything.
static bool isPlainShell(llvm::ArrayRef<llvm::StringRef> Words) {
  const bool IsFoundByEnv = Words.size() > 1 && Words.front().ends_with("/env");
  return llvm::is_contained(
      {"sh", "ash", "bash", "dash", "ksh", "zsh"},
      llvm::sys::path::filename(Words[IsFoundByEnv ? 1 : 0]));
}

/// Moves the plain assignments at the start of \p Line to \p Variables.
static std::string withoutAssignments(llvm::StringRef Line,
                                      std::vector<std::string> &Variables) {
  static const llvm::Regex Assignment(
      "^ *([A-Za-z_][A-Za-z0-9_]*=[-A-Za-z0-9_./:,+=]*) +");
  for (llvm::SmallVector<llvm::StringRef> Parts; Assignment.match(Line, &Parts);
       Line = Line.drop_front(Parts[0].size()))
    Variables.emplace_back(Parts[1]);
  return Line.str();
}

Test makeShellTest(std::string Name, const std::string &Line,
                   const std::string &Folder, const std::string &Shell) {
  llvm::SmallVector<llvm::StringRef> ShellWords;
  llvm::SplitString(Shell, ShellWords);
  std::vector<std::string> Words(ShellWords.begin(), ShellWords.end());
  Words.insert(Words.end(), {"-c", Line});
  std::vector<std::string> Assigned, Variables;
  const std::string Rest = withoutAssignments(Line, Assigned);
  // The parser of pools accepts just the simple commands, but it expands
  // nothing. So the line must have nothing to expand.
  if (const auto Parsed = llvm::expectedToOptional(parsePool(Rest, ""));
      Parsed && isPlainShell(ShellWords) &&
      Line.find_first_of("$`*?[{~<\n") == std::string::npos) {
    const std::vector<std::string> &Simple = Parsed->front().Arguments;
    if (llvm::is_contained(Simple.front(), '/') &&
        !llvm::is_contained(Simple.front(), '=')) {
      // Only a shell runs a script that does not name its interpreter.
      const std::string Path = std::filesystem::path(Folder) / Simple.front();
      char Start[2] = {};
      std::ifstream(Path).read(Start, sizeof Start);
      if (llvm::is_contained({"#!", "\177E"}, std::string(Start, sizeof Start)))
        std::tie(Words, Variables) = std::tie(Simple, Assigned);
    }
  }
  Test Made = makeTest(std::move(Name), Words, Folder);
  skipLibtoolItself(Made);
  Made.Line = Line;
  Made.Command.Environment = std::move(Variables);
  return Made;
}

std::vector<std::string> ownVariables(std::vector<std::string> Environment) {
  llvm::erase_if(Environment, [](llvm::StringRef Variable) {
    const auto [Name, Value] = Variable.split('=');
    const char *Ours = std::getenv(Name.str().c_str());
    return (Ours && Value == Ours) || Name.starts_with("FEP_") ||
           Name.starts_with("MAKE") ||
           llvm::is_contained({"_", "CCACHE_DISABLE", "MFLAGS", "OLDPWD", "PWD",
                               "SHELL", "SHLVL"},
                              Name);
  });
  return Environment;
}

Test runAfter(llvm::ArrayRef<const Test *> Earlier, Test Last) {
  if (Earlier.empty())
    return Last;
  std::string Script;
  for (const Test *Step : Earlier) {
    Script += fmt::format(
        "(cd {} && exec env {} {} {} {}) >/dev/null 2>&1; ",
        shellWord(Step->Command.Directory),
        shellCommand(Step->Command.Environment), FEP_NO_CASES_VARIABLE "=1",
        shellWord(Step->Command.Executable), shellCommand(Step->Arguments));
    Last.Command.IsExclusive |= Step->Command.IsExclusive;
  }
  Last.Arguments.insert(Last.Arguments.begin(),
                        {"-c", Script + "exec \"$@\"", "sh",
                         std::exchange(Last.Command.Executable, "/bin/sh")});
  return Last;
}

} // namespace fep
