#include "analysis/adequacy/Weights.h"

#include "llvm/ADT/STLExtras.h"
#include <cmath>

namespace fep {

void WeightedTrials::add(Verdict Cell, double Weight) {
  if (Cell == Verdict::NotRun)
    return;
  Kills += isKill(Cell) ? Weight : 0;
  Infections += isInfected(Cell) ? Weight : 0;
  Runs += Weight;
  Squares += Weight * Weight;
}

/// Rounds to twelve places, so that a weighted 0.7 has the hit number of an
/// exact one.
static Fraction asFraction(double Share) {
  constexpr uint64_t Scale = 1'000'000'000'000;
  return {std::clamp<uint64_t>(std::llround(Share * Scale), Share > 0 ? 1 : 0,
                               Scale),
          Scale};
}

void reweigh(Estimate &Of, llvm::ArrayRef<WeightedTrials> Mutants,
             llvm::ArrayRef<double> Weights, const Estimator &With) {
  std::vector<WeightedChance> Chances;
  double Exposed = 0, Infected = 0, Killed = 0, Whole = 0, SampleSize = 0;
  for (const auto &[M, Weight] : llvm::zip_equal(Mutants, Weights)) {
    if (M.Runs == 0)
      continue;
    Chances.push_back(
        {(With.How == Method::Weak ? M.Infections : M.Kills) / M.Runs, Weight});
    Exposed += Weight * Chances.back().Chance;
    Infected += Weight * M.Infections / M.Runs;
    Killed += Weight * M.Kills / M.Runs;
    Whole += Weight;
    // Kish's effective size of a weighted sample.
    SampleSize = std::max(SampleSize, M.Runs * M.Runs / M.Squares);
  }
  if (Whole == 0) {
    Of = {Of.Mutants,
          Of.Survivors,
          Of.Equivalents,
          Of.Tests,
          {},
          {},
          SampleSize > 0 ? Status::NoMutants : Status::Uncovered};
    return;
  }
  const Fraction Fep = asFraction(Exposed / Whole);
  Of.setFep(Fep, intervalOfRate(Fep.value(), SampleSize), With.Confidence);
  Of.setRange(Chances, SampleSize, With);
  if (!Of.Infection)
    return;
  Of.Infection = asFraction(Infected / Whole);
  Of.Propagation = Infected > 0 ? std::optional(asFraction(Killed / Infected))
                                : std::nullopt;
}

WeightedTally::WeightedTally(const Results &Run, const llvm::BitVector &Chosen)
    : Run(Run), Chosen(Chosen), IsWhole(Run.wholePrograms()),
      InCases(statementsInCases(Run, Chosen)),
      Owned(mutantsByOwner(Run.Subject)), Own(Run.Subject.Mutants.size()),
      ByPrograms(Own) {}

void WeightedTally::add(size_t Test, llvm::ArrayRef<Verdict> Row,
                        double Weight) {
  if (!Chosen[Test])
    return;
  for (const unsigned Statement :
       Run.Histories[Test].Covered[ComponentKind::Statement].set_bits())
    for (const size_t Mutant : Owned[Statement])
      if (!IsWhole[Test] || !InCases[Statement])
        Own[Mutant].add(Row[Mutant], Weight);
      else if (isKill(Row[Mutant]))
        ByPrograms[Mutant].add(Row[Mutant], Weight);
}

WeightedTrials WeightedTally::trials(size_t Mutant) const {
  const WeightedTrials &Cases = Own[Mutant], &Others = ByPrograms[Mutant];
  if (Cases.Kills > 0)
    return Cases;
  return {Others.Kills, Cases.Infections + Others.Infections,
          Cases.Runs + Others.Runs, Cases.Squares + Others.Squares};
}

} // namespace fep
