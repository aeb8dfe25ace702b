#include "run/SurvivorSearch.h"

#include "model/Perturbation.h"
#include "llvm/ADT/Sequence.h"

namespace fep {

Comparison SurvivorSearch::compare(std::vector<size_t> Survivors, bool AreAll) {
  if (Request.SkipsEquivalence)
    return {};
  const Program &Subject = Ready.Whole.Subject;
  llvm::erase_if(Survivors, [&](size_t Index) {
    return isPerturbation(Subject.Mutants[Index]);
  });
  const std::vector<Twin> Kept = Known.takeCompared(Survivors, AreAll);
  if (!Search) {
    const auto All = llvm::seq(Subject.Mutants.size());
    Search.emplace(
        SearchRequest{Subject, Ready.From, Ready.Program.Executable, Ready.Jobs,
                      Request.deadline().value_or(Clock::time_point::max())},
        AreAll ? Survivors : std::vector<size_t>(All.begin(), All.end()));
  }
  Search->add(Survivors);
  Comparison Found = Search->found();
  llvm::append_range(Found.Twins, Kept);
  addProofs(Found.Twins, Known.proofs());
  return Found;
}

void SurvivorSearch::warnOfGaps() const {
  if (Search)
    Search->warnOfGaps();
}

} // namespace fep
