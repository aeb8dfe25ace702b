#include "run/Freestanding.h"

#include "project/Runners.h"
#include "project/Unmeasurable.h"
#include "run/ProjectTests.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"

namespace fep {

/// The names of those of \p Tests that pass, and that fail once \p Programs
/// cannot be started. A build may also make such a program and never run it, as
/// it does an image for a device.
static llvm::Expected<std::vector<std::string>>
testsThatStart(const Prepared &Ready, llvm::ArrayRef<Test> Tests,
               llvm::ArrayRef<std::string> Programs) {
  std::vector<std::string> Words = {"chmod", "a-x"};
  llvm::append_range(Words, Programs);
  const Test Disabling = makeTest("", Words, Ready.From.WorkFolder);
  std::vector<Test> Both;
  for (const Test &T : Tests)
    Both.insert(Both.end(), {T, runAfter(&Disabling, T)});
  Target Once = withTimeFor(Ready.Tests.size(), Ready.Program);
  Once.OnlyRecords = true;
  llvm::Expected<Survey> Found = survey(Once, Both, Ready.workers());
  if (!Found)
    return Found.takeError();
  std::vector<std::string> Names;
  for (const auto &[Index, T] : llvm::enumerate(Tests))
    if (Found->References[2 * Index].Run.Status !=
        Found->References[2 * Index + 1].Run.Status)
      Names.push_back(T.Name);
  return Names;
}

llvm::Error refuseFreestanding(const Prepared &Ready) {
  const std::vector<std::string> Programs =
      freestandingBelow(Ready.From.WorkFolder);
  if (Programs.empty())
    return llvm::Error::success();
  const Roads &Project = *Ready.Project;
  std::vector<Test> Listed;
  std::map<size_t, std::vector<size_t>> ByRunner;
  for (const size_t Index : wholeTestsOf(Ready.judgeContext())) {
    Listed.push_back(Ready.Tests[Index]);
    if (const auto Which = Project.find(Listed.back().Name);
        Which && Project.hasRunner(*Which))
      ByRunner[Which->Runner].push_back(Which->Index);
  }
  std::vector<std::string> Names;
  if (llvm::Error Problem =
          testsThatStart(Ready, Listed, Programs).moveInto(Names))
    return Problem;
  if (!Names.empty() && Names.size() == Listed.size())
    return cannotMeasureFreestanding(Programs);
  if (!Names.empty())
    return cannotMeasureFreestanding(
        Programs,
        {"to go on without the kills of its tests, add: --skip-tests " +
         printable(shellWord(llvm::join(Names, ",")))});

  // A recipe of make's that runs only such a program is not even listed.
  std::vector<Test> Wholes;
  for (const auto &[Runner, Own] : ByRunner)
    Wholes.push_back(Project.wholeOf(Runner, Own));
  if (llvm::Error Problem =
          testsThatStart(Ready, Wholes, Programs).moveInto(Names))
    return Problem;
  if (Names.empty())
    return llvm::Error::success();
  return cannotMeasureFreestanding(
      Programs,
      {"to go on without its kills, name other tests than those of '" +
       printable(Names.front()) + "' in fep.toml"});
}

} // namespace fep
