#include "run/Freestanding.h"

#include "project/Unmeasurable.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"

namespace fep {

/// Whether the test may start programs that fep has not seen.
static bool mayRunUnseen(const ReferenceRun &Reference) {
  return !Reference.Read && Reference.Fastest == Engine::Exec;
}

llvm::Error refuseFreestanding(const Prepared &Ready) {
  const std::string &Root = Ready.From.WorkFolder;
  std::map<std::string, std::set<std::string>> TestsByFile;
  bool IsAnyUnseen = false;
  size_t Count = 0;
  for (const auto &[T, Reference] :
       llvm::zip_equal(Ready.Tests, Ready.Surveyed.References)) {
    if (T.CaseOf || !Reference.takesPart())
      continue;
    ++Count;
    IsAnyUnseen |= mayRunUnseen(Reference);
    TestsByFile[T.Command.Executable].insert(T.Name);
    for (const auto &[Path, IsOpened] : Reference.Read.value_or(Reads()))
      TestsByFile[Path].insert(T.Name);
  }

  std::vector<std::string> Programs;
  std::set<std::string> Tests;
  for (const auto &[Path, Names] : TestsByFile)
    if (Path.starts_with(Root + "/") && isFreestanding(Path)) {
      Programs.push_back(Path);
      Tests.insert(Names.begin(), Names.end());
    }
  if (!Programs.empty() && Tests.size() < Count)
    return cannotMeasureFreestanding(
        Programs,
        {"to go on without the kills of its tests, add: --skip-tests " +
         printable(shellWord(llvm::join(Tests, ",")))});
  if (!Programs.empty())
    return cannotMeasureFreestanding(Programs);
  if (IsAnyUnseen && !(Programs = freestandingBelow(Root)).empty())
    return cannotMeasureFreestanding(
        Programs, {"or leave it out of the build: fep cannot see here whether "
                   "a test starts it"});
  return llvm::Error::success();
}

} // namespace fep
