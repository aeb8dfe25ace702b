#include "generate/OrdinaryRun.h"

#include "engine/Matrix.h"
#include "sandbox/View.h"
#include "support/Error.h"
#include "llvm/Support/FileSystem.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

OrdinaryRun::OrdinaryRun(Prepared &Ready, InputFolder Files)
    : Ready(Ready), Files(std::move(Files)) {
  for (const ReferenceRun &Each : Ready.Surveyed.References) {
    for (const auto &[Path, IsOpened] : Each.Read.value_or(Reads()))
      UsualPaths.insert(Path);
    for (const auto &[Path, Digest] : Each.Run.Files)
      UsualPaths.insert(Path);
  }
}

/// A random argument may happen to name any file or folder.
bool OrdinaryRun::staysAtHome(const ReferenceRun &Reference) const {
  const auto IsStrangeRead = [&](const Reads::value_type &Read) {
    const auto &[Path, IsOpened] = Read;
    const std::string Plain = std::filesystem::path(Path).lexically_normal();
    const bool LeadsToFiles = !IsOpened && isWithin(Files.Path, Plain);
    return !UsualPaths.contains(Path) && !isWithin(Plain, Files.Path) &&
           !LeadsToFiles && Path != "/dev/null" && llvm::sys::fs::exists(Path);
  };
  const auto IsStrangeWrite = [&](const std::string &Path) {
    return !UsualPaths.contains(Path) && Path.starts_with("../") &&
           !isWithin(Path, Files.Name);
  };
  return (!Reference.Read || llvm::none_of(*Reference.Read, IsStrangeRead)) &&
         llvm::none_of(llvm::make_first_range(Reference.Run.Files),
                       IsStrangeWrite);
}

/// Drops \p Problem if it only says that \p T is unfit.
static llvm::Error unlessAbout(const Test &T, llvm::Error Problem) {
  return llvm::handleErrors(
      std::move(Problem), [&](std::unique_ptr<Failure> Why) -> llvm::Error {
        if (llvm::StringRef(Why->Cause).contains("'" + T.Name + "'"))
          return llvm::Error::success();
        return {std::move(Why)};
      });
}

/// Adds the tests that are fit to `Ready` and to \p Fit.
llvm::Error OrdinaryRun::surveyAll(llvm::ArrayRef<Test> Tests,
                                   llvm::ArrayRef<Input> Inputs,
                                   std::vector<ProvenTest> &Fit) {
  llvm::Expected<Survey> Found = survey(Ready.Program, Tests, Ready.workers());
  if (!Found && Tests.size() == 1)
    return unlessAbout(Tests.front(), Found.takeError());
  // One test that passes a limit ends the survey of all.
  if (const size_t Half = Tests.size() / 2; !Found) {
    llvm::consumeError(Found.takeError());
    if (llvm::Error Problem =
            surveyAll(Tests.take_front(Half), Inputs.take_front(Half), Fit))
      return Problem;
    return surveyAll(Tests.drop_front(Half), Inputs.drop_front(Half), Fit);
  }
  for (auto [T, Own, Reference] :
       llvm::zip_equal(Tests, Inputs, Found->References))
    if (Reference.takesPart() && Reference.Run.Status.Signal == 0 &&
        staysAtHome(Reference)) {
      Ready.Tests.push_back(T);
      Ready.Surveyed.References.push_back(std::move(Reference));
      Fit.push_back({Own, T.Line});
    }
  return llvm::Error::success();
}

llvm::Error OrdinaryRun::addKills(llvm::ArrayRef<unsigned> Mutants,
                                  std::vector<ProvenTest> &Fit) const {
  std::vector<std::vector<unsigned>> Timeouts(Fit.size());
  std::set<unsigned> SurelyKilled;
  const auto Take = [&](size_t Test, const History &Past,
                        llvm::ArrayRef<Verdict> Row,
                        const MutantDependencies &) {
    if (!Past.SetAside.empty())
      return llvm::Error::success();
    Fit[Test].Covered = Past.Covered;
    for (const unsigned Mutant : Mutants)
      if (Row[Mutant] == Verdict::TimedOut) {
        Timeouts[Test].push_back(Mutant);
      } else if (isKill(Row[Mutant])) {
        Fit[Test].Kills.push_back(Mutant);
        SurelyKilled.insert(Mutant);
      }
    return llvm::Error::success();
  };
  llvm::Error Problem =
      fillMatrix(Ready.judgeContext(), {Mutants}, {Take}).takeError();
  // To have no steady test is no failure here.
  if (Problem && llvm::any_of(Fit, [](const ProvenTest &Each) {
        return Each.hasHistory();
      }))
    return Problem;
  llvm::consumeError(std::move(Problem));
  for (auto [Each, Slow] : llvm::zip_equal(Fit, Timeouts)) {
    llvm::copy_if(Slow, std::back_inserter(Each.Kills), [&](unsigned Mutant) {
      return !SurelyKilled.contains(Mutant);
    });
    llvm::sort(Each.Kills);
  }
  llvm::erase_if(Fit,
                 [](const ProvenTest &Each) { return !Each.hasHistory(); });
  return llvm::Error::success();
}

llvm::Expected<std::vector<ProvenTest>>
OrdinaryRun::judge(llvm::ArrayRef<Input> Inputs,
                   llvm::ArrayRef<unsigned> Mutants) {
  std::vector<Test> Tests;
  for (const Input &Each : Inputs) {
    if (llvm::Error Problem = Files.place(Each).moveInto(Tests.emplace_back()))
      return Problem;
    Tests.back().Name = fmt::format("new{}", Tests.size());
  }
  Ready.Tests.clear();
  Ready.Surveyed.References.clear();
  std::vector<ProvenTest> Fit;
  if (!Tests.empty())
    if (llvm::Error Problem = surveyAll(Tests, Inputs, Fit))
      return Problem;
  if (!Fit.empty())
    if (llvm::Error Problem = addKills(Mutants, Fit))
      return Problem;
  return Fit;
}

} // namespace fep
