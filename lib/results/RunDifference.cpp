#include "results/RunDifference.h"

#include "llvm/ADT/STLExtras.h"
#include <map>

namespace fep {

RunDifference compareRuns(const ScoredRun &Then, const ScoredRun &Now) {
  std::map<size_t, Fate> Old;
  for (const auto &[Index, Today] : llvm::enumerate(
           recognize(Then.subject().identities(), Now.subject().identities())))
    if (Today.Found)
      Old[*Today.Found] = Then.Counts.fate(Index);
  RunDifference Found;
  Found.Gone = Then.subject().Mutants.size();

  for (size_t Index = 0; Index < Now.subject().Mutants.size(); ++Index) {
    const Fate Is = Now.Counts.fate(Index);
    const auto Was = Old.find(Index);
    if (Was == Old.end()) {
      ++Found.Added;
      if (isAlive(Is))
        Found.NewSurvivors.push_back(Index);
      continue;
    }
    --Found.Gone;
    if (isAlive(Was->second) && Is == Fate::Killed)
      Found.NewlyKilled.push_back(Index);
    else if (Was->second == Fate::Killed && isAlive(Is))
      Found.NewlySurviving.push_back(Index);
  }
  return Found;
}

} // namespace fep
