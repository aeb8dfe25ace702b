#include "verify/LoneMutants.h"

#include "model/Rendering.h"
#include "verify/ProjectTrials.h"
#include "verify/StandAloneRunner.h"

namespace fep {
namespace {

class LoneMutants {
public:
  LoneMutants(Results SoFar, ScratchFolder Scratch, unsigned Jobs)
      : SoFar(std::move(SoFar)), Scratch(std::move(Scratch)),
        Pool(this->SoFar, {}, Jobs, this->Scratch),
        Project(this->SoFar, this->Scratch.path(), Jobs) {}

  llvm::Error setUp(std::optional<Clock::time_point> Deadline) {
    Project.setDeadline(Deadline);
    if (llvm::Error Problem = checkBuildable(SoFar, "build single mutants of"))
      return Problem;
    return isProject() ? Project.setUp()
                       : Pool.builder(Flavor::AsMeasured).takeError();
  }

  /// A mutant that does not compile keeps its kill.
  llvm::Expected<bool> fails(unsigned Index, size_t Test) {
    const Mutant &Change = SoFar.Subject.Mutants[Index];
    llvm::Expected<Verdict> Cell =
        isProject() ? tryInProject(Change, Test) : tryWithPool(Change, Test);
    if (!Cell)
      return Cell.takeError();
    return *Cell != Verdict::Survived;
  }

private:
  bool isProject() const { return SoFar.From.isProject(); }

  /// All tests run, since one may need what another leaves.
  llvm::Expected<Verdict> tryInProject(const Mutant &Change, size_t Test) {
    if (!Trials.contains(&Change)) {
      const std::vector<SourceFile> Patch =
          renderStandAlone(SoFar.Subject, Change);
      llvm::Expected<TrialResult> Result = Project.run(Patch);
      if (Result && Result->Whole == Verdict::TimedOut)
        Result = Project.run(Patch, {.IsThorough = true});
      if (!Result)
        return Result.takeError();
      Trials[&Change] = {Result->Whole, Result->ByTest, {}};
    }
    const SuiteResult &Known = Trials[&Change];
    return Known.ByTest.contains(Test) ? Known.ByTest.at(Test) : Known.Whole;
  }

  llvm::Expected<Verdict> tryWithPool(const Mutant &Change, size_t Test) {
    if (HaveReferences.insert(Test).second)
      if (llvm::Error Problem = Pool.runOriginal(Test))
        return Problem;
    auto Seen = Pool.observe(CellToRun{&Change, Test}, Flavor::AsMeasured);
    if (!Seen)
      return Seen.takeError();
    return Seen->front().Result;
  }

  const Results SoFar;
  const ScratchFolder Scratch;
  StandAloneRunner Pool;
  std::set<size_t> HaveReferences;
  ProjectTrials Project;
  std::map<const Mutant *, SuiteResult> Trials;
};

} // namespace

llvm::Expected<LoneJudge>
makeLoneJudge(Results SoFar, unsigned Jobs,
              std::optional<Clock::time_point> Deadline) {
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  const auto Judge = std::make_shared<LoneMutants>(std::move(SoFar),
                                                   std::move(*Scratch), Jobs);
  if (llvm::Error Problem = Judge->setUp(Deadline))
    return Problem;
  return LoneJudge(std::bind_front(&LoneMutants::fails, Judge));
}

} // namespace fep
