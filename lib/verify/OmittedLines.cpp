#include "verify/OmittedLines.h"

#include "project/TestRunner.h"
#include "support/Files.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

/// Make's shell reads this script, whose arguments are `-c` and a line.
static constexpr const char *LineFilter = R"sh(fep_has() {{
  case "
$1
" in *"
$2
"*) ;; *) return 1 ;; esac
}}
if fep_has {} "$2" && ! fep_has {} "$2"; then exit 0; fi
fep_line=$2
set --
eval "$fep_line"
)sh";

llvm::Expected<std::string> omitLines(const ProjectCopy &Copy,
                                      const Results &Stored,
                                      const std::set<size_t> &Omitted) {
  struct OfTarget {
    std::string Omitted, Kept;
  };
  std::map<std::string, OfTarget> Targets;
  // The lines have the paths of the run's workspace.
  const std::string Root = Copy.workspace().root();
  for (const auto &[Index, T] : llvm::enumerate(Stored.Tests))
    if (const auto [Target, Command] =
            llvm::StringRef(T.Name).split(GroupSeparator);
        !T.CaseOf && !Command.empty() &&
        Target.find_first_of(" \t\n#$%:;=(),") == llvm::StringRef::npos) {
      OfTarget &Lines = Targets[Target.str()];
      (Omitted.contains(Index) ? Lines.Omitted : Lines.Kept) +=
          llvm::join(llvm::split(T.Line, Stored.From.WorkFolder), Root) + "\n";
    }
  std::string Rules;
  for (const auto &[Target, Lines] : Targets) {
    if (Lines.Omitted.empty())
      continue;
    const std::string Script =
        fmt::format("{}/omit-lines-{}", Root, Rules.size());
    if (llvm::Error Problem =
            writeFile(Script, fmt::format(LineFilter, shellWord(Lines.Omitted),
                                          shellWord(Lines.Kept))))
      return Problem;
    Rules += fmt::format(
        "$(patsubst $(CURDIR)/%,%,{}): private .SHELLFLAGS = {} -c\n",
        std::filesystem::path(Copy.placeOf(Target)).lexically_normal().native(),
        Script);
  }
  const std::string File = Root + "/omitted-lines.mk";
  if (llvm::Error Problem = writeFile(File, Rules))
    return Problem;
  return File;
}

} // namespace fep
