#include "RunCommandLine.h"

#include "common/CommonOptions.h"
#include "model/Operator.h"
#include "report/Text.h"
#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace fep {

using Words = std::vector<std::string>;

/// The name of a set, if \p Names are one.
static std::string operatorList(const Words &Names) {
  const std::string List = llvm::join(Names, ",");
  if (const auto Own = llvm::expectedToOptional(parseOperators(List)))
    for (const std::string &Set : setsOf(Own->front()))
      if (llvm::expectedToOptional(parseOperators(Set)) == Own)
        return Set;
  return List;
}

/// The program is named after the first. None if it was built elsewhere.
static Words filesOf(const Results &Run) {
  Words Files;
  for (const Compilation &Each : Run.Subject.Compilations)
    Files.push_back(Each.File);
  const auto Others =
      std::ranges::stable_partition(Files, [&](llvm::StringRef File) {
        return llvm::sys::path::stem(File) == Run.From.ProgramName;
      });
  return Others.begin() == Files.begin() ? Words() : Files;
}

std::string runCommandLine(const Results &Run, const std::string &Store) {
  const Origin &From = Run.From;
  Words Line = From.Pool.empty() ? Words() : filesOf(Run);
  if (Line.empty() && !From.Pool.empty()) {
    Line = {"--program", From.ProgramName};
  } else {
    Line.insert(Line.end(), {"--operators", operatorList(From.Operators)});
    llvm::append_range(Line, From.Choice);
  }
  if (!From.Pool.empty())
    Line.insert(Line.end(),
                {"--tests", From.Pool, "--workdir", From.WorkFolder});
  if (From.Seed != 0)
    Line.push_back("--seed=" + std::to_string(From.Seed));
  const bool IsHere = From.Project == currentFolder();
  if (realPath(Store) != From.Project + "/" + DefaultStore)
    Line.insert(Line.end(), {"--store", IsHere ? Store : realPath(Store)});
  if (!From.Flags.empty())
    Line.emplace_back("--");
  llvm::append_range(Line, From.Flags);
  return (IsHere ? "" : "cd " + shellWord(From.Project) + " && ") + "fep run " +
         llvm::join(llvm::map_range(Line, shellWord), " ");
}

} // namespace fep
