// All that scores and estimates need of a matrix, gathered a row at a time, so
// that the matrix itself never has to fit in memory.

#ifndef FEP_ANALYSIS_ADEQUACY_TALLY_H
#define FEP_ANALYSIS_ADEQUACY_TALLY_H

#include "analysis/adequacy/Interval.h"
#include "model/Results.h"

namespace fep {

/// Whether the mutant parted from the original, and so is weakly killed.
constexpr bool isInfected(Verdict V) { return V >= Verdict::Survived; }

/// Counts of one mutant's cells, among the tests that execute its statement.
struct Trials {
  uint32_t Kills = 0;
  /// Cells that were run: all of them, in a complete run.
  uint32_t Runs = 0;
  /// Cells in which the mutant is infected. Every kill counts here too.
  uint32_t Infections = 0;

  void add(Verdict Cell) {
    Kills += isKill(Cell) ? 1 : 0;
    Runs += Cell != Verdict::NotRun ? 1 : 0;
    Infections += isInfected(Cell) ? 1 : 0;
  }
};

/// How many of a statement's mutants each of its tests kills and infects.
struct CountsByTest {
  Spread Kills;
  Spread Infections;
};

/// What a set of tests makes of a mutant.
enum class Fate : uint8_t { Killed, Survived, Uncovered, Equivalent, NotRun };

/// `killed`, `survived`, `uncovered`, `equivalent` or `not-run`.
llvm::StringRef name(Fate F);

constexpr bool isAlive(Fate F) {
  return F == Fate::Survived || F == Fate::Uncovered;
}

/// How much of one criterion a set of tests meets.
struct Score {
  size_t Total = 0;
  size_t Covered = 0;
  /// How many of `Total` no test could meet.
  size_t Excluded = 0;

  /// `Covered` as a percentage of what can be met, or nothing if that is none.
  std::optional<double> percent() const;
};

/// The statements that a case among the tests \p Chosen executes.
llvm::BitVector statementsInCases(const Results &Run,
                                  const llvm::BitVector &Chosen);

class Tally {
public:
  explicit Tally(const Program &Subject);
  /// A tally that also knows how \p Run was made, such as whether its mutants
  /// were sampled.
  explicit Tally(const Results &Run);

  /// Counts one test. The order of tests makes no difference.
  ///
  /// For a program that has cases, \p LeftToCases has the statements that those
  /// cases execute. There the program counts as a trial only of the mutants
  /// that it kills and that no other test does.
  void add(const History &Past, llvm::ArrayRef<Verdict> Row,
           const llvm::BitVector &LeftToCases = {});
  /// Like `add`, for a test that counts in everything but the trials.
  void addGenerated(const History &Past, llvm::ArrayRef<Verdict> Row);
  /// For a run that was cut short: notes the cells of \p Row that were not run.
  /// Call this for each test that is no case.
  void noteGaps(llvm::ArrayRef<Verdict> Row);
  /// For such a run, after the last test: limits the score to the settled start
  /// of the run's seeded order. Kills settle sooner than survivors, so the
  /// mutants beyond it are no fair sample.
  void limitToSample(const Results &Run);
  /// Whether the run ended before the mutant had met all of its tests.
  bool hasGaps(size_t Mutant) const { return Gaps[Mutant] || AwaitsTests; }
  /// Whether some test has not been run at all, so that only kills are known.
  bool awaitsTests() const { return AwaitsTests; }
  /// Whether some mutant is neither killed nor known to live.
  bool hasOpenFates() const;
  /// Whether the run gave a mutant no test after its first killer.
  bool stoppedAtKills() const { return StoppedAtKills; }
  /// Whether the cells tell which survivors were infected. An imported matrix
  /// of kills does not.
  bool knowsInfections() const { return KnowsInfections; }
  /// The share of a statement's mutants that sampling left out before the run,
  /// or 1 if that is not known.
  double unsampledShare() const { return UnsampledShare; }
  /// Takes a mutant out of the score, unless a test kills it.
  void setEquivalent(size_t Mutant) { Equivalent.set(Mutant); }

  size_t tests() const { return Tests; }
  uint64_t cellsReached() const { return CellsReached; }
  /// How many tests execute a statement.
  unsigned executions(size_t Statement) const {
    return static_cast<unsigned>(ByTest[Statement].Kills.Count) +
           generatedExecutions(Statement);
  }
  unsigned generatedExecutions(size_t Statement) const {
    return ByGenerated[Statement];
  }
  Trials trials(size_t Mutant) const;
  const CountsByTest &byTest(size_t Statement) const {
    return ByTest[Statement];
  }
  /// The highest verdict in a mutant's column: how near it came to a kill.
  Verdict furthest(size_t Mutant) const { return Furthest[Mutant]; }
  Fate fate(size_t Mutant) const;
  size_t count(Fate F) const;

  bool covers(ComponentRef Which) const {
    return Covered[Which.Kind][Which.Index];
  }
  /// The mutation score, among the mutants that were run or a fair sample of
  /// them. Its total is 0 if the run awaits tests.
  Score mutationScore() const;
  /// The score if the tests that the run awaits kill nothing more.
  Score leastScore() const;
  /// The mutation score if an infection counts as a kill.
  Score weakScore() const;

private:
  /// A range of consecutive mutants that belong to one statement.
  struct Span {
    size_t Begin;
    size_t End;
  };

  void addFates(const History &Past, llvm::ArrayRef<Verdict> Row);
  void addStatement(unsigned Statement, const Verdict *Cells);

  /// For each statement, the ranges of its mutants.
  std::vector<llvm::SmallVector<Span, 1>> Spans;
  size_t Tests = 0;
  bool StoppedAtKills = false;
  bool KnowsInfections = true;
  double UnsampledShare = 0;
  uint64_t CellsReached = 0;
  PerKind<llvm::BitVector> Covered;
  std::vector<CountsByTest> ByTest;
  std::vector<unsigned> ByGenerated;
  std::vector<Verdict> Furthest;
  std::vector<uint32_t> Kills;
  std::vector<uint32_t> Runs;
  std::vector<uint32_t> Infections;
  /// For each mutant, its kills by whole programs in statements that are left
  /// to their cases.
  std::vector<uint32_t> OtherKills;
  llvm::BitVector Equivalent;
  llvm::BitVector Gaps;
  /// The mutants that the score may count.
  llvm::BitVector Sample;
  bool AwaitsTests = false;
};

} // namespace fep

#endif
