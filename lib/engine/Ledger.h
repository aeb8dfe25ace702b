// Holds what a run knows of the matrix before its rows are final: the cells of
// earlier runs, the cells judged so far, and what was learnt about the tests.

#ifndef FEP_ENGINE_LEDGER_H
#define FEP_ENGINE_LEDGER_H

#include "engine/Confirmation.h"

namespace fep {

/// The most cells that one call of `Ledger::judge` should get, since each takes
/// memory.
inline constexpr size_t MostCellsAtOnce = 20'000'000;

class Ledger {
public:
  /// \p Earlier gives the cells of earlier runs, and may be null.
  Ledger(const JudgeContext &On, const VariantMap &Variants, KnownRow Earlier);

  /// The verdicts of a test or a case on all of the program's mutants, with
  /// `NotRun` for an unknown one. This serves as a `KnownRow`.
  std::vector<Verdict> row(size_t Test) const;

  /// The positions in \p Mutants of those that \p Test has yet to meet.
  std::vector<size_t> unknownOf(size_t Test,
                                llvm::ArrayRef<unsigned> Mutants) const;

  /// Judges \p Cells, whose positions are in \p Mutants. Keeps their verdicts,
  /// and tells \p Kills of them. Returns false if the workers were stopped.
  llvm::Expected<bool> judge(const CellsByTest &Cells,
                             llvm::ArrayRef<unsigned> Mutants,
                             Confirmation &Kills, Progress &Shown);
  /// Runs \p Kills, which is about \p Mutants and has noted only kills by
  /// \p Tests, and keeps its corrections. Returns false if the workers were
  /// stopped.
  llvm::Expected<bool> confirm(Confirmation &Kills,
                               llvm::ArrayRef<unsigned> Mutants,
                               llvm::ArrayRef<size_t> Tests);
  /// Makes the kills among \p Cells unknown again.
  void forgetKills(const CellsByTest &Cells, llvm::ArrayRef<unsigned> Mutants);

  /// Keeps the rows of \p Found, whose cells are those of all the program's
  /// mutants.
  void keep(const Judged &Found);
  /// Notes all that \p Found says, apart from its verdicts.
  void note(const Judged &Found);
  void note(size_t Test, const Amendment &More);

  bool isOut(size_t Test) const { return Notes[Test].SetAside != nullptr; }
  /// Whether `row` has all the cells of earlier runs.
  bool keepsAllEarlier() const { return MustRunAgain.none(); }
  /// How many tests have had to be set aside.
  size_t countOut() const { return Out; }
  /// \p Test and its cases.
  std::vector<size_t> withCases(size_t Test) const;

  /// By the index of a test that is no case.
  std::vector<Amendment> Notes;
  /// By the index of a test or a case.
  std::vector<EngineUsage> Spent;

private:
  bool lacksCase(size_t Whole, size_t Case) const;
  void setRow(size_t Test, llvm::ArrayRef<Verdict> Cells);

  const JudgeContext &On;
  const VariantMap &Variants;
  KnownRow Earlier;
  /// The tests and cases whose earlier cells do not count.
  llvm::BitVector MustRunAgain;
  /// The rows that have new cells. They are compressed, since a whole matrix
  /// would be too large to hold.
  std::vector<std::string> Rows;
  size_t Out = 0;
};

/// A rough guess at the seconds that a test takes for each mutant that it
/// reaches.
double secondsPerCell(const ReferenceRun &Reference);

} // namespace fep

#endif
