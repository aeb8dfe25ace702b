#include "generate/Polish.h"

#include "analysis/suite/Cover.h"
#include "generate/search/Shrink.h"
#include "support/Packing.h"
#include "support/Progress.h"

namespace fep {

static std::vector<unsigned> killsOf(llvm::ArrayRef<ProvenTest> Tests) {
  std::set<unsigned> All;
  for (const ProvenTest &Each : Tests)
    All.insert(Each.Kills.begin(), Each.Kills.end());
  return {All.begin(), All.end()};
}

std::vector<ProvenTest> fewestOf(std::vector<ProvenTest> Tests) {
  CoverProblem Problem;
  std::map<unsigned, llvm::BitVector> Killers;
  for (const auto &[Index, Each] : llvm::enumerate(Tests)) {
    // Between suites of as many tests, the bytes decide.
    Problem.Costs.push_back(1 + static_cast<double>(Each.Own.size()) /
                                    MostInputBytes);
    for (const unsigned Mutant : Each.Kills)
      Killers.try_emplace(Mutant, Tests.size()).first->second.set(Index);
  }
  for (llvm::BitVector &Column : llvm::make_second_range(Killers))
    Problem.Requirements.push_back({std::move(Column)});
  std::vector<ProvenTest> Chosen;
  for (const unsigned Index : searchedCover(std::move(Problem)).Tests)
    Chosen.push_back(std::move(Tests[Index]));
  std::ranges::stable_sort(Chosen, std::greater(), [](const ProvenTest &Each) {
    return Each.Kills.size();
  });
  std::set<unsigned> Killed;
  for (ProvenTest &Each : Chosen)
    llvm::erase_if(Each.Kills, [&](unsigned Mutant) {
      return !Killed.insert(Mutant).second;
    });
  llvm::erase_if(Chosen,
                 [](const ProvenTest &Each) { return Each.Kills.empty(); });
  return Chosen;
}

/// The smallest input found that seems to have the kills of \p Start, and on
/// which the original has no fault.
static llvm::Expected<Input> shrinkKiller(Sandbox &Box, const PolishTools &With,
                                          const ProvenTest &Start) {
  const size_t MostCuts = With.On.UsesSnapshots ? 48 : 6;
  const auto Holds =
      [&](llvm::ArrayRef<Input> Tries) -> llvm::Expected<llvm::BitVector> {
    auto Found = tryInputs(Box, With.On, {Tries, Start.Kills, FEP_KEEP_KILLED});
    if (!Found)
      return Found.takeError();
    llvm::BitVector KillsAll(Tries.size());
    for (const Trial &Each : Found->Trials)
      KillsAll[Each.Input] = Each.Kills == Start.Kills;
    return KillsAll;
  };
  llvm::Expected<std::vector<Input>> Steps = shrink(Start.Own, Holds, MostCuts);
  if (!Steps)
    return Steps.takeError();
  for (const Input &Each : llvm::reverse(llvm::drop_begin(*Steps))) {
    llvm::Expected<std::string> Fault = With.Checker.faultOn(Box, Each);
    if (!Fault)
      return Fault.takeError();
    if (Fault->empty())
      return Each;
  }
  return Start.Own;
}

llvm::Expected<std::vector<ProvenTest>> polish(std::vector<ProvenTest> Tests,
                                               const PolishTools &With) {
  const std::vector<ProvenTest> Few = fewestOf(std::move(Tests));
  std::map<size_t, Input> Shrunk;
  Progress Shown("Shrinking the tests", Few.size(), "tests");
  if (llvm::Error Problem = runJobs(
          With.Workers, Few.size(),
          [&](Sandbox &Box, size_t Index) -> llvm::Expected<std::string> {
            llvm::Expected<Input> Small = shrinkKiller(Box, With, Few[Index]);
            if (!Small)
              return Small.takeError();
            return pack(*Small);
          },
          [&](size_t Index, llvm::StringRef Reply) {
            Shown.advance();
            if (unpack(Reply, Shrunk[Index]); Shrunk[Index] == Few[Index].Own)
              Shrunk.erase(Index);
            return llvm::Error::success();
          }))
    return Problem;
  Shown.erase();

  std::vector<Input> Inputs;
  std::vector<ProvenTest> Replaced;
  for (auto &[Index, Small] : Shrunk) {
    Inputs.push_back(std::move(Small));
    Replaced.push_back(Few[Index]);
  }
  auto All = With.Judge.judge(Inputs, killsOf(Replaced));
  if (!All)
    return All;
  // A test stays as it was if its shrunk form has lost a kill.
  const std::vector<unsigned> Killed = killsOf(*All);
  for (const ProvenTest &Each : Few)
    if (!std::ranges::includes(Killed, Each.Kills))
      All->push_back(Each);
  return fewestOf(std::move(*All));
}

} // namespace fep
