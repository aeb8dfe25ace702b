#include "study/experiments/FaultSets.h"

#include "analysis/suite/BitMatrix.h"

namespace fep {

static std::vector<unsigned> drawMutants(const StudySubject &Of, bool OnlyTough,
                                         Draws::Random Random) {
  constexpr size_t Most = 200;
  std::vector<unsigned> Fit;
  for (const auto &[Index, M] : llvm::enumerate(Of.Mutants))
    if (Of.Known.Items[Index].Tests.any() &&
        (!OnlyTough ||
         (M.Cells.Kills > 0 && uint64_t{5} * M.Cells.Kills < M.Cells.Runs)))
      Fit.push_back(Index);
  llvm::shuffle(Fit.begin(), Fit.end(), Random);
  Fit.resize(std::min(Fit.size(), Most));
  llvm::sort(Fit);
  return Fit;
}

FaultSet::FaultSet(const StudySubject &Of, llvm::StringRef Name, uint64_t Seed)
    : Name(Name) {
  if (isOfMutants())
    Items = drawMutants(Of, Name == "tough", randomFor(Seed, Name));
  else if (const Goal *Real = Of.Known.named(FaultGoal))
    Items = Real->Items;
  ByTest = transpose(Items.size(), Of.Tests.size(), [&](size_t Row) -> auto & {
    return Of.Known.Items[Items[Row]].Tests;
  });
  for (const llvm::BitVector &Found : ByTest)
    CountsByTest.push_back(Found.count());
  double Sum = 0;
  for (const unsigned Index : Items) {
    const auto Own = Of.FaultFacts.find(Of.Known.Items[Index].Id);
    Sum +=
        Costs.emplace_back(Own == Of.FaultFacts.end() ? 1 : Own->second.Cost);
  }
  for (double &Cost : Costs)
    Cost /= Sum > 0 ? Sum : 1;
}

size_t FaultSet::revelationsBy(llvm::ArrayRef<unsigned> Tests) const {
  size_t Count = 0;
  for (const unsigned Test : Tests)
    Count += CountsByTest[Test];
  return Count;
}

std::vector<size_t>
FaultSet::firstRevelations(llvm::ArrayRef<unsigned> Order) const {
  llvm::BitVector Found(Items.size());
  std::vector<size_t> Places;
  for (size_t Place = 0; Place < Order.size() && Places.size() < Items.size();
       ++Place)
    if (ByTest[Order[Place]].test(Found))
      Places.resize((Found |= ByTest[Order[Place]]).count(), Place);
  return Places;
}

double FaultSet::costShareOf(const llvm::BitVector &Found) const {
  double Share = 0;
  for (const unsigned Fault : Found.set_bits())
    Share += Costs[Fault];
  return Share;
}

llvm::BitVector FaultSet::foundBy(llvm::ArrayRef<unsigned> Tests) const {
  llvm::BitVector Found(Items.size());
  for (const unsigned Test : Tests)
    Found |= ByTest[Test];
  return Found;
}

std::string FaultSet::absence(const StudySubject &Of) const {
  return Of.Name + ": the fault set '" + Name + "' is left out, since " +
         (!isOfMutants() ? "there are no faults; add them with 'fep faults "
                           "DIR', or to a matrix with --faults."
          : Of.Mutants.empty() ? "there are no mutants."
          : Name == "tough"    ? "no mutant's own FEP is between 0 and 0.2."
                               : "no mutant is killed.");
}

} // namespace fep
