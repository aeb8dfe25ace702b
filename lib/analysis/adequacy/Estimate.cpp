#include "analysis/adequacy/Estimate.h"

#include "llvm/ADT/STLExtras.h"
#include <map>

namespace fep {

llvm::StringRef name(Status S) {
  static constexpr llvm::StringRef Names[] = {
      "uncovered",  "unobserved", "short",  "adequate",
      "no-mutants", "observed",   "not-run"};
  return Names[static_cast<size_t>(S)];
}

static constexpr llvm::StringRef MethodNames[] = {"basic", "collapsed", "weak",
                                                  "mixture"};

llvm::StringRef name(Method How) {
  return MethodNames[static_cast<size_t>(How)];
}

Method methodNamed(llvm::StringRef Name) {
  return static_cast<Method>((llvm::find(MethodNames, Name) - MethodNames) %
                             std::ssize(MethodNames));
}

llvm::StringRef name(Remedy R) {
  return R == Remedy::Input ? "input" : "assertion";
}

std::optional<Remedy> remedyFor(size_t Mutant, const Tally &Counts) {
  const Fate Own = Counts.fate(Mutant);
  if (Own == Fate::Uncovered)
    return Remedy::Input;
  if (Own != Fate::Survived || !Counts.knowsInfections())
    return std::nullopt;
  return isInfected(Counts.furthest(Mutant)) ? Remedy::Assertion
                                             : Remedy::Input;
}

void Estimate::setFep(Fraction Value, Interval Bounds, Fraction Confidence) {
  Fep = Value;
  FepBounds = Bounds;
  HitNumber = hitNumber(Value, Confidence);
  HitBounds = hitInterval(Bounds, Confidence);
  State = Value.Numerator == 0 ? Status::Unobserved
          : Tests < HitNumber  ? Status::Short
                               : Status::Adequate;
}

void Estimate::setRange(llvm::ArrayRef<WeightedChance> Chances,
                        double SampleSize, const Estimator &With) {
  // No number of tests is known to expose a survivor.
  std::map<double, double> Weights;
  for (const auto [Chance, Weight] : Chances)
    if (Chance > 0 && Weight > 0)
      Weights[Chance] += Weight;
  Range.reset();
  if (Weights.empty())
    return;
  Range = {Weights.begin()->first, Weights.rbegin()->first};
  if (With.How != Method::Mixture)
    return;
  std::vector<WeightedChance> Seen, Lows, Highs;
  for (const auto [Chance, Weight] : Weights) {
    const Interval Bounds = intervalOfRate(Chance, SampleSize);
    Seen.push_back({Chance, Weight});
    Lows.push_back({Bounds.Low, Weight});
    Highs.push_back({Bounds.High, Weight});
  }
  HitNumber = hitNumberOfMixture(Seen, With.Confidence).value_or(UINT32_MAX);
  HitBounds = {hitNumberOfMixture(Highs, With.Confidence).value_or(1),
               hitNumberOfMixture(Lows, With.Confidence)};
  State = Tests < HitNumber ? Status::Short : Status::Adequate;
}

/// The mutants as \p How counts them.
static std::vector<Trials> seenBy(Method How, llvm::ArrayRef<Trials> Mutants) {
  std::vector<Trials> Seen;
  // For `Collapsed`, the one mutant that stands for each of the two classes.
  Trials NeverKilled;
  Trials AlwaysKilled;
  for (Trials M : Mutants) {
    if (How == Method::Weak)
      M.Kills = M.Infections;
    if (How != Method::Collapsed || (M.Kills > 0 && M.Kills < M.Runs))
      Seen.push_back(M);
    else if (Trials &Class = M.Kills == 0 ? NeverKilled : AlwaysKilled;
             M.Runs > Class.Runs)
      Class = M;
  }
  Seen.insert(Seen.end(), {NeverKilled, AlwaysKilled});
  llvm::erase_if(Seen, [](const Trials &M) { return M.Runs == 0; });
  return Seen;
}

static Fraction ratio(llvm::ArrayRef<Trials> Mutants, uint32_t Trials::*Part,
                      uint32_t Trials::*Whole) {
  Fraction Sums = {0, 0};
  for (const Trials &M : Mutants) {
    Sums.Numerator += M.*Part;
    Sums.Denominator += M.*Whole;
  }
  return Sums;
}

/// The interval of an FEP. It allows for two errors: the tests are a sample of
/// all inputs, and the mutants may be a sample of the statement's mutants.
static Interval boundsOf(double Fep, llvm::ArrayRef<Trials> Seen,
                         unsigned Tests, Method How, const IntervalBasis &On) {
  const Interval OverTests =
      On.ByTest ? intervalOfMean(Fep,
                                 How == Method::Weak ? On.ByTest->Infections
                                                     : On.ByTest->Kills,
                                 static_cast<double>(Seen.size()))
                : intervalOfRate(Fep, Tests);
  if (On.Unsampled == 0)
    return OverTests;
  Spread Own;
  for (const Trials &M : Seen)
    Own.add(Fraction{M.Kills, M.Runs}.value());
  return combined(Fep, OverTests, intervalOfMean(Fep, Own, 1), On.Unsampled);
}

/// Widens the interval of a collapsed FEP. One more test could take any mutant
/// out of its class. That mutant would then count for itself, with nearly no
/// kills or nearly all.
static Interval allowForLeavers(Interval Bounds, size_t Seen,
                                llvm::ArrayRef<Trials> Mutants) {
  const auto Hidden = [&](auto IsInClass) {
    const auto Members =
        static_cast<double>(llvm::count_if(Mutants, IsInClass));
    return std::max(0.0, Members - 1);
  };
  const double Never = Hidden([](const Trials &M) { return M.Kills == 0; });
  const double Always =
      Hidden([](const Trials &M) { return M.Kills == M.Runs; });
  const auto Count = static_cast<double>(Seen);
  return {Bounds.Low * Count / (Count + Never),
          (Bounds.High * Count + Always) / (Count + Always)};
}

Estimate estimate(llvm::ArrayRef<Trials> Mutants, unsigned Tests,
                  const Estimator &With, const IntervalBasis &On) {
  Estimate E;
  E.Mutants = Mutants.size();
  E.Survivors =
      llvm::count_if(Mutants, [](const Trials &M) { return M.Kills == 0; });
  E.Tests = Tests;
  E.State = Tests == 0       ? Status::Uncovered
            : E.Mutants == 0 ? Status::NoMutants
                             : Status::Unobserved;
  if (const std::vector<Trials> Seen = seenBy(With.How, Mutants);
      !Seen.empty()) {
    const Fraction Fep = ratio(Seen, &Trials::Kills, &Trials::Runs);
    Interval Bounds = boundsOf(Fep.value(), Seen, Tests, With.How, On);
    if (With.How == Method::Collapsed)
      Bounds = allowForLeavers(Bounds, Seen.size(), Mutants);
    E.setFep(Fep, Bounds, With.Confidence);
    std::vector<WeightedChance> Chances;
    for (const Trials &M : Seen)
      Chances.push_back({Fraction{M.Kills, M.Runs}.value()});
    E.setRange(Chances, Tests, With);
  }
  return E;
}

static bool isUnrun(size_t Mutant, const Tally &Counts) {
  return (Counts.furthest(Mutant) == Verdict::NotRun && Counts.tests() > 0) ||
         (Counts.hasGaps(Mutant) && !isKill(Counts.furthest(Mutant)));
}

bool isCounted(size_t Mutant, const Tally &Counts, const Estimator &With) {
  return !isUnrun(Mutant, Counts) &&
         (Counts.fate(Mutant) != Fate::Equivalent || !With.ExcludesEquivalents);
}

std::vector<std::vector<size_t>> mutantsByOwner(const Program &Subject) {
  std::vector<std::vector<size_t>> Owned(Subject.statements().size());
  for (const auto &[Index, M] : llvm::enumerate(Subject.Mutants))
    if (M.Owner)
      Owned[*M.Owner].push_back(Index);
  return Owned;
}

static std::optional<Remedy> remedyFor(Status State, size_t Uninfected,
                                       size_t Unpropagated) {
  // If nothing is killed, any infection shows that no test checks the state.
  if (Unpropagated > 0 &&
      (State == Status::Unobserved || Unpropagated >= Uninfected))
    return Remedy::Assertion;
  if (Uninfected > 0 || State == Status::Uncovered || State == Status::Short)
    return Remedy::Input;
  return std::nullopt;
}

/// \p Alive are those of \p Counted that are neither killed nor equivalent.
static void addInfections(Estimate &E, llvm::ArrayRef<Trials> Counted,
                          llvm::ArrayRef<Trials> Alive) {
  const size_t Infected =
      llvm::count_if(Alive, [](const Trials &M) { return M.Infections > 0; });
  E.Unpropagated = Infected;
  E.Uninfected = Alive.size() - Infected;
  E.Lacks = remedyFor(E.State, Alive.size() - Infected, Infected);
  if (!E.Fep)
    return;
  E.Infection = ratio(Counted, &Trials::Infections, &Trials::Runs);
  if (E.Infection->Numerator > 0)
    E.Propagation = ratio(Counted, &Trials::Kills, &Trials::Infections);
}

/// Scales a mutant's trials up to all \p Tests. A mutant that ends its program
/// meets none of the later cases. It should still weigh as much as any other,
/// with the rates of the cases that it did meet.
static Trials overAllTests(Trials Met, unsigned Tests) {
  if (Met.Runs == 0 || Met.Runs >= Tests)
    return Met;
  const auto Scaled = [&](uint64_t Count) {
    return static_cast<uint32_t>(llvm::divideNearest(Count * Tests, Met.Runs));
  };
  return {Scaled(Met.Kills), Tests, Scaled(Met.Infections)};
}

Estimate estimateAmong(llvm::ArrayRef<size_t> Mutants,
                       llvm::ArrayRef<Trials> Found, unsigned Tests,
                       const Tally &Counts, const Estimator &With,
                       const CountsByTest *ByTest) {
  std::vector<Trials> Counted;
  std::vector<Trials> Alive;
  size_t Equivalents = 0;
  size_t Unrun = 0;
  for (const auto [Mutant, Cells] : llvm::zip_equal(Mutants, Found)) {
    if (isCounted(Mutant, Counts, With)) {
      Counted.push_back(overAllTests(Cells, Tests));
      if (Counts.fate(Mutant) == Fate::Equivalent)
        ++Equivalents;
      else if (Cells.Kills == 0)
        Alive.push_back(Cells);
    } else if (isUnrun(Mutant, Counts)) {
      ++Unrun;
    } else if (With.How == Method::Weak && Cells.Infections > 0) {
      // This mutant is left out, but the counts by test include its infections.
      // So they cannot be used.
      ByTest = nullptr;
    }
  }
  const double RunShare =
      Unrun == 0 ? 1 : Fraction{Counted.size(), Counted.size() + Unrun}.value();
  Estimate E = estimate(Counted, Tests, With,
                        {ByTest, 1 - (1 - Counts.unsampledShare()) * RunShare});
  E.Equivalents = Equivalents;
  // A run that was cut short may have left out just the mutants that tests
  // kill.
  const bool LacksKills =
      E.State == Status::Unobserved &&
      llvm::any_of(Mutants, std::bind_front(&Tally::hasGaps, &Counts));
  if ((E.State == Status::NoMutants && Unrun > 0) || LacksKills ||
      (Counts.awaitsTests() && Counted.empty()))
    E.State = Status::NotRun;
  // A mutant that met no test after its killer would make FEP look high.
  const bool IsBiased =
      Counts.stoppedAtKills() || llvm::any_of(Mutants, [&](size_t Mutant) {
        return Counts.hasGaps(Mutant) && isCounted(Mutant, Counts, With);
      });
  if (IsBiased && E.Survivors < E.Mutants) {
    E.State = Status::Observed;
    E.Fep.reset();
    E.HitNumber.reset();
    E.Range.reset();
  }
  if (Counts.knowsInfections())
    addInfections(E, Counted, Alive);
  return E;
}

/// Lets \p Tests generated tests count in all of \p E but its FEP.
static void addGenerated(Estimate &E, llvm::ArrayRef<size_t> Mutants,
                         unsigned Tests, const Tally &Counts,
                         const Estimator &With) {
  E.Tests += Tests;
  E.Survivors = 0;
  size_t Uninfected = 0, Unpropagated = 0;
  for (const size_t Mutant : Mutants) {
    const Fate Own = Counts.fate(Mutant);
    E.Survivors +=
        isCounted(Mutant, Counts, With) && Own != Fate::Killed ? 1 : 0;
    if (isAlive(Own))
      ++(isInfected(Counts.furthest(Mutant)) ? Unpropagated : Uninfected);
  }
  if (E.State == Status::NotRun)
    return;
  E.State = E.Mutants == 0                    ? Status::NoMutants
            : E.Survivors == E.Mutants        ? Status::Unobserved
            : !E.Fep || E.Fep->Numerator == 0 ? Status::Observed
            : E.Tests < E.HitNumber           ? Status::Short
                                              : Status::Adequate;
  E.Uninfected = Uninfected;
  E.Unpropagated = Unpropagated;
  E.Lacks = remedyFor(E.State, Uninfected, Unpropagated);
}

std::vector<Estimate> estimateStatements(const Program &Subject,
                                         const Tally &Counts,
                                         const Estimator &With) {
  std::vector<Estimate> Estimates;
  for (const std::vector<size_t> &Mutants : mutantsByOwner(Subject)) {
    std::vector<Trials> Found;
    for (const size_t Mutant : Mutants)
      Found.push_back(Counts.trials(Mutant));
    const size_t Statement = Estimates.size();
    const unsigned Generated = Counts.generatedExecutions(Statement);
    Estimates.push_back(estimateAmong(Mutants, Found,
                                      Counts.executions(Statement) - Generated,
                                      Counts, With, &Counts.byTest(Statement)));
    if (Generated > 0)
      addGenerated(Estimates.back(), Mutants, Generated, Counts, With);
  }
  return Estimates;
}

} // namespace fep
