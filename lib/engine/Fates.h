// Settles each mutant's fate with as few cells as it can. A mutant meets the
// tests until one kills it, so only a survivor meets them all.
//
// The mutants are taken in batches, in a seeded order. Wherever the work stops,
// the settled start of that order is a fair sample.

#ifndef FEP_ENGINE_FATES_H
#define FEP_ENGINE_FATES_H

#include "engine/Ledger.h"
#include "engine/Matrix.h"
#include "engine/Pace.h"

namespace fep {

class FateFinder {
public:
  /// \p Rate is a guess at the mutants that can be settled in a second.
  FateFinder(const JudgeContext &On, const VariantMap &Variants,
             const MatrixPlan &Plan, Ledger &Known, double Rate);

  /// How many mutants at the start of the seeded order are settled.
  size_t settledStart() const { return Next; }
  bool isDone() const { return Next == Order.size(); }
  /// Settles the next batch, of at least \p LeastSize mutants if so many are
  /// left. Returns false if the workers were stopped.
  llvm::Expected<bool> settleBatch(Progress &Shown, size_t LeastSize = 0);
  /// Opens again the fates that may rest on a test which has been set aside.
  void reopen();

  /// Whether the mutant has a confirmed kill, or has met every test.
  bool isSettled(unsigned Mutant) const { return IsSettled[Mutant]; }
  /// The settled mutants that live, although a test executes their statement.
  std::vector<size_t> survivors() const;
  double secondsLeft() const;
  /// The tests that take part, likeliest killer for its cost first. With
  /// `StopsAtFirstKill`, the fewest steps come first.
  llvm::ArrayRef<size_t> tests() const { return Tests; }

private:
  struct Batch;
  /// Of the living mutants that a test has reached, how many it killed.
  struct Yield {
    double Kills = 1, Tries = 2;
  };

  void orderTests();
  void skipSettled();
  /// Tells \p Open of the known kills by \p Test at the positions \p Among.
  void takeKnownKills(size_t Test, const llvm::BitVector &Among, Batch &Open);
  llvm::Expected<bool> runWave(const CellsByTest &Wave, Batch &Open);
  llvm::Expected<bool> runLikelyKillers(Batch &Open);
  llvm::Expected<bool> runTests(Batch &Open);
  /// Runs and confirms, until each mutant has a confirmed kill or none.
  llvm::Expected<bool> judge(Batch &Open);

  const JudgeContext &On;
  const VariantMap &Variants;
  const MatrixPlan &Plan;
  Ledger &Known;
  std::vector<size_t> Tests;
  std::vector<Yield> Yields;
  std::vector<unsigned> Order;
  size_t Next = 0;
  /// These three have a bit for each of the program's mutants.
  llvm::BitVector IsSettled, IsKilled, IsExecuted;
  /// For each mutant that this run has killed, the test whose kill it
  /// confirmed.
  std::map<unsigned, size_t> Killers;
  Pace Batches;
};

} // namespace fep

#endif
