#include "analysis/adequacy/Pie.h"

#include "model/Perturbation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace fep {

std::optional<Fraction> PerturbedVariable::propagation() const {
  if (Cells.Infections == 0)
    return std::nullopt;
  return Fraction{Cells.Kills, Cells.Infections};
}

Propagations::Propagations(const Results &Run, const llvm::BitVector &Chosen)
    : Run(Run), Chosen(Chosen), IsWhole(Run.wholePrograms()),
      InCases(statementsInCases(Run, Chosen)),
      Variables(Run.Subject.statements().size()) {
  for (const auto &[Index, M] : llvm::enumerate(Run.Subject.Mutants)) {
    if (!isPerturbation(M) || !M.Owner)
      continue;
    std::vector<PerturbedVariable> &Own = Variables[*M.Owner];
    auto Same = llvm::find_if(Own, [&, &M = M](const PerturbedVariable &V) {
      const Mutant &First = Run.Subject.Mutants[V.Perturbations.front()];
      return First.Where == M.Where && First.Original == M.Original;
    });
    if (Same == Own.end())
      Own.push_back({{Index}});
    else
      Same->Perturbations.push_back(Index);
  }
}

void Propagations::add(size_t Test, llvm::ArrayRef<Verdict> Row) {
  if (!Chosen[Test])
    return;
  for (const unsigned Statement :
       Run.Histories[Test].Covered[ComponentKind::Statement].set_bits()) {
    if (IsWhole[Test] && InCases[Statement])
      continue;
    for (PerturbedVariable &V : Variables[Statement]) {
      const uint32_t Before = V.Cells.Infections;
      for (const size_t Perturbation : V.Perturbations)
        V.Cells.add(Row[Perturbation]);
      V.Tests += V.Cells.Infections > Before ? 1 : 0;
    }
  }
}

std::optional<double> Pie::sensitivity() const {
  if (Execution && Exposure.Fep)
    return Execution->value() * Exposure.Fep->value();
  return Exposure.Tests == 0 ? std::optional(0.0) : std::nullopt;
}

static std::optional<Fraction> leastOf(llvm::ArrayRef<Chance> Chances) {
  if (Chances.empty())
    return std::nullopt;
  return std::ranges::min(Chances, {},
                          [](const Chance &C) { return C.Value.value(); })
      .Value;
}

/// The interval of the least of several true chances. The lower end misses only
/// if that of the truly least chance does. The upper end misses if that of any
/// chance does, so the chances share \p Tail there.
static Interval boundsOfLeast(llvm::ArrayRef<Chance> Chances, double Tail) {
  // With the same number of tests, a higher chance has higher ends. So only the
  // least chance for each number matters.
  llvm::SmallDenseMap<unsigned, double> LeastByTests;
  for (const auto &[Value, Tests] : Chances) {
    double &Least = LeastByTests.try_emplace(Tests, 1).first->second;
    Least = std::min(Least, Value.value());
  }
  const double Shared = Tail / static_cast<double>(Chances.size());
  Interval Bounds = {1, 1};
  for (const auto &[Tests, Least] : LeastByTests) {
    Bounds.Low = std::min(Bounds.Low, intervalOfRate(Least, Tests, Tail).Low);
    Bounds.High =
        std::min(Bounds.High, intervalOfRate(Least, Tests, Shared).High);
  }
  return Bounds;
}

/// max(0, A - (1 - B)).
static Fraction overlap(Fraction A, Fraction B) {
  const uint64_t Whole = A.Denominator * B.Denominator;
  const uint64_t Sum =
      A.Numerator * B.Denominator + B.Numerator * A.Denominator;
  return {Sum - std::min(Sum, Whole), Whole};
}

Pie estimatePie(Estimate Statement, size_t AllTests,
                llvm::ArrayRef<Chance> Infections,
                llvm::ArrayRef<Chance> Propagations, Fraction Confidence,
                bool IsSampled) {
  Pie Found = {std::nullopt, leastOf(Infections), leastOf(Propagations),
               Statement};
  if (AllTests > 0)
    Found.Execution = Fraction{Statement.Tests, AllTests};
  Estimate &E = Found.Exposure;
  if (!Found.Infection || !Found.Propagation) {
    if (E.Fep)
      E.State = Status::NoMutants;
    E.Fep.reset();
    E.HitNumber.reset();
    return Found;
  }
  const Interval Infected = boundsOfLeast(Infections, IntervalTail / 2);
  const Interval Shown = boundsOfLeast(Propagations, IntervalTail / 2);
  E.setFep(overlap(*Found.Infection, *Found.Propagation),
           {IsSampled ? 0 : std::max(0.0, Infected.Low + Shown.Low - 1),
            std::max(0.0, Infected.High + Shown.High - 1)},
           Confidence);
  return Found;
}

std::vector<Pie> estimatePies(const Program &Subject, const Tally &Counts,
                              const Propagations &Perturbed,
                              const Estimator &With) {
  const std::vector<Estimate> Basic = estimateStatements(Subject, Counts, With);
  const bool IsSampled =
      Counts.unsampledShare() > 0 || Counts.count(Fate::NotRun) > 0;
  std::vector<Pie> All;
  for (const std::vector<size_t> &Mutants : mutantsByOwner(Subject)) {
    const size_t Statement = All.size();
    std::vector<Chance> Infections;
    for (const size_t Mutant : Mutants)
      if (const Trials Own = Counts.trials(Mutant);
          Own.Runs > 0 && isCounted(Mutant, Counts, With))
        Infections.push_back({{Own.Infections, Own.Runs}, Own.Runs});
    std::vector<Chance> Shown;
    for (const PerturbedVariable &V : Perturbed.after(Statement))
      if (const std::optional<Fraction> Own = V.propagation())
        Shown.push_back({*Own, V.Tests});
    All.push_back(estimatePie(Basic[Statement], Counts.tests(), Infections,
                              Shown, With.Confidence, IsSampled));
  }
  return All;
}

} // namespace fep
