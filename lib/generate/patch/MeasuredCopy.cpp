#include "generate/patch/MeasuredCopy.h"

#include "engine/Matrix.h"
#include "project/Layout.h"
#include "run/Preparation.h"
#include "run/ProjectTests.h"

namespace fep {

llvm::Expected<std::vector<Test>>
MeasuredCopy::buildWith(std::vector<SourceFile> Files, Theatre &Into) {
  Again.Replacements = std::move(Files);
  std::vector<Test> Tests;
  const auto Stop = [&](Prepared &Built) -> llvm::Expected<bool> {
    const Provenance &From = Built.From;
    Into.Measured = Built.Program;
    Into.Workers = {From.WorkFolder, Built.Jobs};
    Into.Sources =
        From.WorkFolder + "/src" + Layout::of(From.Built.Environment).Nesting;
    Tests = std::move(Built.Tests);
    return false;
  };
  if (llvm::Error Problem = prepare(Again, Stop).takeError())
    return Problem;
  return Tests;
}

llvm::Expected<MeasuredCopy::Trial>
MeasuredCopy::tryWith(std::vector<SourceFile> Files,
                      const std::set<std::string> &Ids) {
  Again.Replacements = std::move(Files);
  Again.From.BudgetSeconds.reset();
  Again.SetsAsideFailing = true;
  std::unique_ptr<Prepared> Ready;
  if (llvm::Error Problem = prepare(Again).moveInto(Ready))
    return Problem;
  Trial Found;
  for (const auto &[T, Reference] :
       llvm::zip_equal(Ready->Tests, Ready->Surveyed.References))
    if (Reference.SetAside == FailsWithoutMutant)
      Found.Failing.push_back(T);
  if (!Found.Failing.empty())
    return Found;
  const std::vector<Mutant> &Mutants = Ready->Whole.Subject.Mutants;
  MatrixPlan Plan = {{}, /*StopsAtFirstKill=*/true};
  for (const auto &[Index, M] : llvm::enumerate(Mutants))
    if (Ids.contains(M.Id))
      Plan.Mutants.push_back(Index);
  const auto Take = [&](size_t Test, const History &Past,
                        llvm::ArrayRef<Verdict> Row,
                        const MutantDependencies &) {
    if (Past.SetAside.empty() && !Ready->Tests[Test].CaseOf)
      for (const unsigned Index : Plan.Mutants)
        if (isKill(Row[Index]))
          Found.Killed.insert(Mutants[Index].Id);
    return llvm::Error::success();
  };
  if (llvm::Error Problem =
          fillMatrix(Ready->judgeContext(), Plan, {Take}).takeError())
    return Problem;
  return Found;
}

} // namespace fep
