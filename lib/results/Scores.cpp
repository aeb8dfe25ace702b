#include "results/Scores.h"

#include "results/Prerequisites.h"

namespace fep {

static Score faultScore(const ScoredRun &Data) {
  Score Met = {Data.run().Faults.size()};
  for (const Fault &F : Data.run().Faults) {
    Met.Covered += F.Tests.anyCommon(Data.Chosen) ? 1 : 0;
    Met.Excluded += F.Tests.none() ? 1 : 0;
  }
  return Met;
}

std::vector<CriterionScore> scoresOf(const ScoredRun &Data,
                                     llvm::ArrayRef<ComponentRef> Within) {
  std::vector<CriterionScore> Rows;
  for (const Criterion &C : allCriteria()) {
    if (llvm::errorToBool(requireCoverage(Data.run(), C)))
      continue;
    Rows.push_back(
        {C.Name, C.Alias,
         scoreOf(Data.requirements(C, Within), Data.Counts, Data.Excluded),
         notMeasured(Data.subject(), C, Within)});
  }
  if (const Criterion &C = uniqueCauseMcdc();
      !llvm::errorToBool(requireCoverage(Data.run(), C)))
    Rows.push_back(
        {C.Name, C.Alias,
         uniqueCauseScore(Data.truthTables(Within), Data.Counts, Data.Excluded),
         notMeasured(Data.subject(), C, Within)});
  if (!Within.empty())
    return Rows;
  if (!Data.run().hasOnlyHistories()) {
    Rows.push_back({"mutation", "", Data.Counts.mutationScore()});
    if (Data.Counts.knowsInfections())
      Rows.push_back({"weak-mutation", "", Data.Counts.weakScore()});
  }
  if (!Data.run().Faults.empty())
    Rows.push_back({"faults", "", faultScore(Data)});
  return Rows;
}

} // namespace fep
